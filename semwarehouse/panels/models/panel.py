"""Which slices of a model need care."""

from collections.abc import Iterator

from semwarehouse.database import Database
from semwarehouse.panels.panel import Panel
from semwarehouse.panels.wording import some

MAX_WARNINGS = 4


def warnings(database: Database, model: str) -> Iterator[str]:
    warned = database.select("slice_warnings", model=model)
    for label, warning in warned.head(MAX_WARNINGS).iter_rows():
        yield f"Warning: slice {label}: {warning}"
    if others := warned["slice"].to_list()[MAX_WARNINGS:]:
        yield f"Warning: see slices.warning for {some(others)} too."


PANEL = Panel(warnings=warnings, plots={"corpus_size": "", "training": ""})
