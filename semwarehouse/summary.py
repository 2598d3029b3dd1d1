"""What a finished build says: what it holds, what needs care, and what to try."""

import os
from collections.abc import Iterator

from semwarehouse.database import Database
from semwarehouse_ingestion.printing import shell_argument

MAX_NAMED = 8
UNTESTED = {
    "slices": "Not tested: these slices, which have too few documents: {names}.",
    "triples": "Not tested: {names}; coordinate_trends.note says why.",
    "pairs": "Not tested: {names}, which have too few {units} in the same slices{within}.",
}


def summary_lines(database: Database, model: str | None) -> Iterator[str]:
    name = database.model(model)
    totals = database.select("totals", model=name).row(0, named=True)
    folder = shell_argument(
        min(os.path.relpath(database.file.parent), str(database.file.parent), key=len)
    )
    held = "vectors only"
    if totals["has_text"]:
        held = f"{totals['documents']:,} documents, {totals['tokens']:,} tokens"
    yield (
        f"Model {name} in {folder}: {held}, {totals['slices']} slices from {totals['first']} to "
        f"{totals['last']}."
    )
    yield from database.select("adjustments", model=name)["reason"]
    yield from warning_lines(database, name)
    yield from finding_lines(database, name)
    yield "Try:"
    for query in database.select("queries_to_try", model=name)["query"]:
        yield f"  semwarehouse query {folder} {_for_shell(query)}"
    words = database.select("changed_words", model=name, limit=1)["changed"].item()
    yield from (f"  semwarehouse word {folder} {shell_argument(word)}" for word in words)
    yield f"  semwarehouse report {folder} --out report.html"


def finding_lines(database: Database, model: str) -> Iterator[str]:
    """What changed, and what was not tested, which is not the same as nothing found."""
    totals = database.select("totals", model=model).row(0, named=True)
    words = database.select("changed_words", model=model, limit=MAX_NAMED).row(0, named=True)
    if not totals["has_text"]:
        yield "Nothing was tested, as the tests need text. Any of these may be chance."
        yield f"Vectors that moved most: {', '.join(words['highest'])}"
        return
    units = f"values of {totals['cluster']}" if totals["cluster"] else "independent documents"
    within = f" within values of {totals['controls']}" if totals["controls"] else ""
    if not words["tested"]:
        yield (
            f"Nothing was tested: no word is in enough {units} to compare its slices{within}. "
            "A test needs four or more of like size, and many more to find anything."
        )
        return
    if words["notable"]:
        yield f"Changed most, and more than chance explains: {', '.join(words['changed'])}"
        yield "{notable:,} of {tested:,} tested words changed moderately or more.".format(**words)
    elif words["found"]:
        yield "No word changed more than slightly; drift_rankings has the slight changes."
    else:
        yield "No word changed more than chance explains."
    if untested := words["ranked"] - words["tested"]:
        yield f"Not tested: {untested:,} of {words['ranked']:,} ranked words, in too few {units}."
    left_out = database.select("untested", model=model)
    for kind, sentence in UNTESTED.items():
        if names := left_out.filter(kind=kind)["name"].to_list():
            yield sentence.format(names=_some(names), units=units, within=within)


def warning_lines(database: Database, model: str) -> Iterator[str]:
    totals = database.select("totals", model=model).row(0, named=True)
    if outside := totals["outside"]:
        yield f"{outside:,} documents are outside the chosen years, and were left out."
    if rejected := totals["rejected"]:
        yield f"Warning: {rejected:,} rows were rejected and left out; see rejected_documents."
    for reason, count, kept in database.select("repeats", model=model).iter_rows():
        fate = "kept" if kept else "counted once"
        yield f"Warning: {reason} in {count:,} documents, {fate}; see repeated_documents."
    for message in database.select("corpus_warnings", model=model)["message"]:
        yield f"Warning: {message}"
    if absent := database.select("absent_words", model=model)["word"].to_list():
        yield f"Warning: these tracked words do not occur in the corpus: {_some(absent)}."
    warned = database.select("slice_warnings", model=model)
    for label, warning in warned.head(MAX_NAMED // 2).iter_rows():
        yield f"Warning: slice {label}: {warning}"
    if others := warned["slice"].to_list()[MAX_NAMED // 2 :]:
        yield f"Warning: see slices.warning for {_some(others)} too."


def _some(names: list[str]) -> str:
    more = len(names) - MAX_NAMED
    return ", ".join(names[:MAX_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def _for_shell(query: str) -> str:
    """Double quotes read better around SQL's single ones, where a shell takes them literally."""
    return shell_argument(query) if set(query) & set('"$`\\!') else f'"{query}"'
