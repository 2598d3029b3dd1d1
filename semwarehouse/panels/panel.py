"""What a panel is, and the panels that there are: one for each folder here."""

from __future__ import annotations

import pkgutil
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from semwarehouse.database import Database
    from semwarehouse.panels.site import Page, Site
    from semwarehouse.panels.story import Story
    from semwarehouse.queries import Row

# Of sections and sentences, and so of whose headline is used. Any other folder comes last.
ORDER = (
    "senses",
    "drift",
    "counts",
    "collocates",
    "neighbors",
    "frequencies",
    "groups",
    "documents",
    "design",
    "triples",
    "models",
    "usages",
)


def _nothing(*_: object) -> tuple[()]:
    return ()


def _none(*_: object) -> None:
    return None


@dataclass(frozen=True)
class Panel:
    """Every part is optional.

    A word's section is its `title` and `sentences`. On a page it also has the rows of `query`,
    and `word_chart(story)` of the folder's charts.py. That file is imported only to draw, as Altair
    is slow to load; its class `Plots`, if any, adds methods to `wh.plot`.
    """

    title: str = ""
    # A file of sql/*/queries with a column `word`. A column that quotes the corpus is named
    # `snippet`, by which a report knows to limit it.
    query: str | None = None
    sentences: Callable[[Story], Iterable[str]] = _nothing
    # In place of that general layout: the data for SECTIONS.<folder> in the folder's layout.js.
    layout: Callable[[Site, Story], Page | None] | None = None
    # For the terminal's table of a word: some columns of each slice.
    columns: Callable[[Story], Mapping[str, Row] | None] = _none

    # The opening of a word's story. The first panel to give a headline is heard.
    headline: Callable[[Story], str | None] = _none
    details: Callable[[Story], Iterable[str]] = _nothing

    # Lines on a whole model, for the build's summary and the overview.
    notes: Callable[[Database, str], Iterable[str]] = _nothing
    warnings: Callable[[Database, str], Iterable[str]] = _nothing
    findings: Callable[[Database, str], Iterable[str]] = _nothing

    # For `semwarehouse plot`: each method of its `Plots`, and the words that it takes.
    plots: Mapping[str, str] = field(default_factory=dict)


@cache
def panels() -> dict[str, Panel]:
    folders = [each.name for each in pkgutil.iter_modules([Path(__file__).parent]) if each.ispkg]
    folders.sort(key=lambda name: ORDER.index(name) if name in ORDER else len(ORDER))
    return {name: import_module(f"{__package__}.{name}.panel").PANEL for name in folders}


def charts_of(feature: str) -> ModuleType | None:
    name = f"{__package__}.{feature}.charts"
    return import_module(name) if find_spec(name) else None
