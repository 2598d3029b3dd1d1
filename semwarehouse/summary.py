"""What a finished build says: what it holds, what needs care, and what to try."""

import os
import shlex
from collections.abc import Iterator

from semwarehouse.database import Database

MOST_NAMED = 8


def summary_lines(database: Database, model: str | None) -> Iterator[str]:
    name = database.model(model)
    totals = database.select("totals", model=name).row(0, named=True)
    folder = shlex.quote(
        min(os.path.relpath(database.file.parent), str(database.file.parent), key=len)
    )
    yield (
        f"Model {name} in {folder}: {totals['documents']:,} documents, {totals['tokens']:,} "
        f"tokens, {totals['slices']} slices from {totals['first']} to {totals['last']}."
    )
    yield from warning_lines(database, name)
    words = database.select("changed_words", model=name, limit=MOST_NAMED)["word"].to_list()
    if words:
        yield f"Changed most, and more than chance explains: {', '.join(words)}"
    else:
        yield "No word changed more than chance explains."
    yield "Try:"
    for query in database.select("queries_to_try", model=name)["query"]:
        yield f"  semwarehouse query {folder} {_for_shell(query)}"
    yield from (f"  semwarehouse word {folder} {shlex.quote(word)}" for word in words[:1])
    yield f"  semwarehouse report {folder} --out report.html"


def warning_lines(database: Database, model: str) -> Iterator[str]:
    totals = database.select("totals", model=model).row(0, named=True)
    if outside := totals["outside"]:
        yield f"{outside:,} documents are outside the chosen years, and were left out."
    if rejected := totals["rejected"]:
        yield f"Warning: {rejected:,} rows were rejected and left out; see rejected_documents."
    for reason, count, kept in database.select("repeats", model=model).iter_rows():
        fate = "kept" if kept else "counted once"
        yield f"Warning: {reason} in {count:,} documents, {fate}; see repeated_documents."
    if absent := database.select("absent_words", model=model)["word"].to_list():
        yield f"Warning: these tracked words do not occur in the corpus: {_some(absent)}."
    warned = database.select("slice_warnings", model=model)
    for label, warning in warned.head(MOST_NAMED // 2).iter_rows():
        yield f"Warning: slice {label}: {warning}"
    if others := warned["slice"].to_list()[MOST_NAMED // 2 :]:
        yield f"Warning: see slices.warning for {_some(others)} too."


def _some(names: list[str]) -> str:
    more = len(names) - MOST_NAMED
    return ", ".join(names[:MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def _for_shell(query: str) -> str:
    """Double quotes read better around SQL's single ones, where a shell takes them literally."""
    return shlex.quote(query) if set(query) & set('"$`\\!') else f'"{query}"'
