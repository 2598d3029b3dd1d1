"""What all the pages of one model share: its rows, its stories and its charts' specifications."""

import math
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from semwarehouse import queries
from semwarehouse.database import Database
from semwarehouse.panels.story import Stories
from semwarehouse.queries import Row
from semwarehouse_ingestion.printing import shell_argument

if TYPE_CHECKING:
    from semwarehouse.charts.figure import Figure

Page = dict[str, Any]

DIGITS = 4
MAX_PERIODS = 12
NEW_WORDS = 24
LISTED_GAPS = 300
# Examples are most of a report's size, so a long list of words has fewer from each end.
MANY_WORDS = 6_000
# Times are large beside their differences, and a fitted line must stay straight.
UNROUNDED = ("time", "fitted")


class Site:
    def __init__(self, database: Database, model: str, is_live: bool) -> None:
        self.database, self.model, self.is_live = database, model, is_live
        self.slices = self.rows("chart_slices")
        self.has_text = bool(self.rows("totals")["has_text"].item())
        self.templates: dict[str, dict[str, Any]] = {}
        self._partitions: dict[tuple[str, ...], dict[tuple[Any, ...], pl.DataFrame]] = {}

    @cached_property
    def stories(self) -> Stories:
        """Those of every word that a report has a page for."""
        words = pl.concat([self.rows("report_words", every=False)["word"], self.new_words["word"]])
        words = words.unique(maintain_order=True)
        each = 2 if len(words) <= MANY_WORDS else 1
        return Stories(
            self.database,
            self.model,
            words.to_list(),
            periods=MAX_PERIODS,
            examples=each,
            is_batch=True,
        )

    @cached_property
    def new_words(self) -> pl.DataFrame:
        """The foremost, but for numbers: a year is always new."""
        new = self.rows("report_frequencies").filter(verdict="new")
        return new.filter(~pl.col("word").str.contains(r"^\d")).head(NEW_WORDS)

    def stories_of(self, word: str, encoder: str = "corpus", all_periods: bool = False) -> Stories:
        if not self.is_live:
            return self.stories
        periods = None if all_periods else MAX_PERIODS
        return Stories(self.database, self.model, [word], encoder, periods)

    @cached_property
    def about(self) -> Page:
        """What the browser needs for every page."""
        file = self.database.file
        return {
            "name": file.parent.name,
            "model": self.model,
            "slices": self.slices.select("slice", "time").to_dicts(),
            "most_periods": MAX_PERIODS,
            "has_text": self.has_text,
            "has_groups": len(self.rows("report_pairs")) > 0,
            "omissions": self.stories.omissions,
            "settings": self.rows("model_settings").row(0, named=True),
            "templates": self.templates,
        }

    def rows(self, query: str, **params: Any) -> pl.DataFrame:
        return queries.select(self.database, query, {"model": self.model, **params})

    def part(self, query: str, **key: str) -> pl.DataFrame | None:
        """The rows with these values, of a query that runs once for all the triples or pairs."""
        if (name := (query, *key)) not in self._partitions:
            rows = self.rows(query, triple=None, pair=None, limit=LISTED_GAPS)
            self._partitions[name] = rows.partition_by(*key, as_dict=True)
        return self._partitions[name].get(tuple(key.values()))

    def sql(self, query: str, **params: Any) -> str:
        return queries.statement(query, {"model": self.model, **params})

    def table(self, query: str, **params: Any) -> Page:
        return table(self.rows(query, **params).iter_rows(named=True), self.sql(query, **params))

    def figure(self, kind: str, figure: "Figure", sql: str) -> Page | None:
        """Figures of a kind share a specification, which the browser fills with rows and labels."""
        rows = figure.rows if isinstance(figure.rows, list) else figure.rows.to_dicts()
        if not rows:
            return None
        if kind not in self.templates:
            self.templates[kind] = figure.template()
        columns = {name: [_rounded(name, row[name]) for row in rows] for name in rows[0]}
        return {"kind": kind, "labels": figure.labels._asdict(), "columns": columns, "sql": sql}

    def command(self, name: str, *words: str, takes_model: bool = False) -> str:
        """A command on this warehouse. A report is shared, so it gives only the folder's name."""
        folder = self.database.file.parent
        if not self.is_live:
            folder = Path(folder.name)
        elif folder.is_relative_to(Path.cwd()):
            folder = folder.relative_to(Path.cwd())
        flags = []
        if takes_model and self.model != self.database.primary_model:
            flags += ["--model", self.model]
        if any(word.startswith("-") for word in (str(folder), *words)):
            flags.append("--")
        return " ".join(map(shell_argument, ["semwarehouse", name, *flags, str(folder), *words]))


def table(rows: Iterable[Row], sql: str | None) -> Page:
    return {
        "rows": [{k: _rounded(k, value) for k, value in row.items()} for row in rows],
        "sql": sql,
    }


def _rounded(name: str, value: Any) -> Any:
    if not isinstance(value, float):
        return value
    if not math.isfinite(value):
        return None
    return round(value, DIGITS + 1) if name in UNROUNDED else float(f"{value:.{DIGITS}g}")
