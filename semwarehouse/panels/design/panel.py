"""What the build allowed for, what may mislead in the corpus, and what could not be tested."""

from collections.abc import Iterator

from semwarehouse.database import Database
from semwarehouse.panels import wording
from semwarehouse.panels.panel import Panel
from semwarehouse.panels.wording import some

UNTESTED = {
    "slices": "Not tested: these slices, which have too few documents: {names}.",
    "triples": "Not tested: {names}; coordinate_trends.note says why.",
    "pairs": "Not tested: {names}, which have too few {units} in the same slices{within}.",
}


def notes(database: Database, model: str) -> list[str]:
    return database.select("adjustments", model=model)["reason"].to_list()


def warnings(database: Database, model: str) -> Iterator[str]:
    for message in database.select("corpus_warnings", model=model)["message"]:
        yield f"Warning: {message}"


def findings(database: Database, model: str) -> Iterator[str]:
    if not database.select("changed_words", model=model, limit=1)["tested"].item():
        return
    totals = database.select("totals", model=model).row(0, named=True)
    units, within = wording.units(totals), wording.within(totals)
    left_out = database.select("untested", model=model)
    for kind, sentence in UNTESTED.items():
        if names := left_out.filter(kind=kind)["name"].to_list():
            yield sentence.format(names=some(names), units=units, within=within)


PANEL = Panel(notes=notes, warnings=warnings, findings=findings)
