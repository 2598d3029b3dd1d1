"""What a finished build says: what it has, what needs care, what it found and what to try."""

import os
from collections.abc import Iterator

from semwarehouse.database import Database
from semwarehouse.panels.panel import panels
from semwarehouse_ingestion.printing import shell_argument


def summary_lines(database: Database, model: str | None) -> Iterator[str]:
    name = database.model(model)
    totals = database.select("totals", model=name).row(0, named=True)
    folder = shell_argument(
        min(os.path.relpath(database.file.parent), str(database.file.parent), key=len)
    )
    contents = "vectors only"
    if totals["has_text"]:
        contents = f"{totals['documents']:,} documents, {totals['tokens']:,} tokens"
    span = f"{totals['slices']} slices from {totals['first']} to {totals['last']}"
    yield f"Model {name} in {folder}: {contents}, {span if totals['slices'] > 1 else 'one slice'}."
    yield from note_lines(database, name)
    yield from warning_lines(database, name)
    yield from finding_lines(database, name)
    yield "Try:"
    for query in database.select("queries_to_try", model=name)["query"]:
        yield f"  semwarehouse query {folder} {_for_shell(query)}"
    words = database.select("changed_words", model=name, limit=1)["changed"].item()
    yield from (f"  semwarehouse word {folder} {shell_argument(word)}" for word in words)
    yield f"  semwarehouse report {folder} --out report.html"


def note_lines(database: Database, model: str) -> list[str]:
    """What the build chose, and allowed for."""
    return [line for panel in panels().values() for line in panel.notes(database, model)]


def warning_lines(database: Database, model: str) -> list[str]:
    return [line for panel in panels().values() for line in panel.warnings(database, model)]


def finding_lines(database: Database, model: str) -> list[str]:
    """What changed, and what was not tested, which is not the same as nothing found."""
    return [line for panel in panels().values() for line in panel.findings(database, model)]


def _for_shell(query: str) -> str:
    """Double quotes read better around SQL's single ones, where a shell takes them literally."""
    return shell_argument(query) if set(query) & set('"$`\\!') else f'"{query}"'
