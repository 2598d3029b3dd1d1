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

# The column of a row that quotes the corpus.
QUOTED = "snippet"
DIGITS = 4
MAX_PERIODS = 12
NEW_WORDS = 24
# Examples are most of a report's size, so a long list of words has fewer from each end.
MANY_WORDS = 6_000
# Times are large beside their differences, and a fitted line must stay straight.
UNROUNDED = ("time", "fitted", "year")


class Site:
    def __init__(self, database: Database, model: str, is_live: bool) -> None:
        self.database, self.model, self.is_live = database, model, is_live
        self.slices = self.rows("chart_slices")
        self.totals = self.rows("totals").row(0, named=True)
        self.has_text = bool(self.totals["has_text"])
        self.templates: dict[str, dict[str, Any]] = {}
        self._whole: dict[str, pl.DataFrame] = {}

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
    def groups(self) -> list[Row]:
        """The groups of every split, each with the name and the colour that it has everywhere."""
        from semwarehouse.panels.groups.charts import named_groups

        return named_groups(self.rows("split_groups")).to_dicts()

    @cached_property
    def columns(self) -> list[Row]:
        """The source's own columns that vary, each with its `type` and its number of `values`."""
        return self.rows("document_columns").to_dicts()

    @cached_property
    def about(self) -> Page:
        """What the browser needs for every page."""
        file = self.database.file
        return {
            "name": file.parent.name,
            "model": self.model,
            "slices": self.slices.select("slice", "time", "first_year", "last_year").to_dicts(),
            "max_periods": MAX_PERIODS,
            "has_text": self.has_text,
            "groups": self.groups,
            "columns": self.columns if self.is_live else [],
            "omissions": self.stories.omissions,
            "settings": self.rows("model_settings").row(0, named=True),
        }

    def rows(self, query: str, **params: Any) -> pl.DataFrame:
        return queries.select(self.database, query, {"model": self.model, **params})

    def whole(self, query: str) -> pl.DataFrame:
        """The rows of all triples and pairs of groups, which are read once."""
        if query not in self._whole:
            self._whole[query] = self.rows(query, triple=None, pair=None)
        return self._whole[query]

    def sql(self, query: str, **params: Any) -> str:
        return queries.statement(query, {"model": self.model, **params})

    def table(self, query: str, **params: Any) -> Page:
        return table(self.rows(query, **params).iter_rows(named=True), self.sql(query, **params))

    def figure(self, kind: str | None, figure: "Figure", sql: str) -> Page | None:
        """Figures of a kind share their specifications, which the browser fills with rows and
        labels. One of no kind has its own."""
        rows = figure.rows if isinstance(figure.rows, list) else figure.rows.to_dicts()
        if not rows:
            return None
        names = [name for name in rows[0] if name != QUOTED]
        columns = {name: [_rounded(name, row[name]) for row in rows] for name in names}
        packed = {"labels": figure.labels._asdict(), "columns": columns, "sql": sql}
        if kind is None:
            return packed | {"templates": figure.templates()}
        if kind not in self.templates:
            self.templates[kind] = figure.templates()
        return packed | {"kind": kind}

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
    if name in UNROUNDED:
        return round(value, DIGITS + 1)
    # A date in years keeps its fraction.
    return round(value, 1) if abs(value) >= 1000 else float(f"{value:.{DIGITS}g}")
