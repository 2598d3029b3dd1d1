"""Which documents were left out, or repeat others."""

from collections.abc import Iterator

from semwarehouse.database import Database
from semwarehouse.panels.panel import Panel


def warnings(database: Database, model: str) -> Iterator[str]:
    totals = database.select("totals", model=model).row(0, named=True)
    if outside := totals["outside"]:
        yield f"{outside:,} documents are outside the chosen years, and were left out."
    if rejected := totals["rejected"]:
        yield f"Warning: {rejected:,} rows were rejected and left out; see rejected_documents."
    for reason, count, kept in database.select("repeats", model=model).iter_rows():
        fate = "kept" if kept else "counted once"
        yield f"Warning: {reason} in {count:,} documents, {fate}; see repeated_documents."


PANEL = Panel(warnings=warnings, plots={"authorship": ""})
