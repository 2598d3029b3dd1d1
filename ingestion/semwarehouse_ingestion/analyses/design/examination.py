"""Asks of a column whether it clusters the text, or is a source whose share changes."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.design.sample import Sample
from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.slicing import Slice, slice_numbers
from semwarehouse_ingestion.stats import confounding, units

MAX_DOCUMENTS = 5000
DOCUMENTS_PER_CLUSTER = 25
# With fewer values, a column is better compared within than counted by.
MIN_CLUSTERS = 20
MAX_PERIODS = 10


@dataclass(frozen=True)
class Examination:
    """`documents` has one of each set of near copies, with its `row` among all."""

    sample: Sample
    documents: pl.DataFrame

    def levels(self, values: pl.Series) -> Integers:
        return units.levels_of(values).gather(self.documents["row"]).to_numpy()

    def within(self, values: pl.Series) -> "Examination":
        """As if the column were a --control."""
        mixes = pl.struct("stratum", level=pl.Series(self.levels(values))).rank("dense")
        return replace(self, documents=self.documents.with_columns(stratum=mixes.cast(pl.Int64)))

    def by(self, values: pl.Series) -> "Examination":
        """With the column's clusters as the units whose dates are independent."""
        names = units.clusters_of(values).gather(self.documents["row"])
        dated = pl.coalesce(names.rank("dense").cast(pl.UInt64), "unit")
        return replace(self, documents=self.documents.with_columns(dated=dated))

    def clusters(self, values: pl.Series) -> int:
        """How many values several documents share, if those write alike. Otherwise 0."""
        if values.dtype.is_float():
            return 0
        names = units.clusters_of(values).gather(self.documents["row"])
        rows = self._independent(names.rank("dense"), "unit").with_columns(band=self._bands(values))
        rows = rows.filter(pl.col("level").count().over("level") > 1)
        if (count := rows["level"].n_unique()) < MIN_CLUSTERS or _restates_date(rows):
            return 0
        # Whole clusters, in the random order of their first documents.
        place = pl.int_range(pl.len())
        rows = rows.filter(place.over("level") < DOCUMENTS_PER_CLUSTER)
        rows = rows.sort(pl.col("row").first().over("level"), "row").head(MAX_DOCUMENTS)
        return count * self._texts_differ(rows)

    def is_mixture(self, values: pl.Series) -> bool:
        levels = pl.Series(self.levels(values))
        rows, dated = (
            self._independent(levels, by).head(MAX_DOCUMENTS) for by in ("unit", "dated")
        )
        level, period, stratum = dated.select("level", "period", "stratum").to_numpy().T
        return (
            1 < rows["level"].n_unique() <= min(units.MAX_STRATA, len(rows) // 2)
            and not _restates_date(rows)
            and confounding.mix_changes(level, period, stratum)
            and self._texts_differ(rows.with_columns(band=0))
        )

    def _bands(self, values: pl.Series) -> pl.Expr:
        """Documents of much the same length or score are alike without being a cluster."""
        return pl.lit(units.levels_of(values) * units.is_measure(values)).gather(pl.col("row"))

    def _independent(self, levels: pl.Series, unit: str) -> pl.DataFrame:
        """Where whole units share a level, one document stands for each."""
        rows = self.documents.with_columns(level=levels.cast(pl.Int64))
        is_nested = rows.select(unit, "level").n_unique() == rows[unit].n_unique()
        return rows.filter(pl.col(unit).is_first_distinct()) if is_nested else rows

    def _texts_differ(self, rows: pl.DataFrame) -> bool:
        vectors = confounding.profiles(self.sample.corpus.stream(rows), self.sample.repeats())
        cells = rows.select(
            pl.struct("time", pl.col("month") // 12, "stratum", "band").rank("dense")
        )
        return confounding.texts_differ(vectors, rows["level"].to_numpy(), cells.to_numpy().ravel())


def _restates_date(rows: pl.DataFrame) -> bool:
    """Whether each value has a stretch of dates to itself, as a decade or a session has."""
    spans = rows.group_by("level").agg(first=pl.col("date").min(), last=pl.col("date").max())
    spans = spans.sort("first")
    return bool((spans["first"][1:] > spans["last"][:-1]).all())


def in_periods(documents: pl.DataFrame, slices: list[Slice]) -> pl.DataFrame:
    number = slice_numbers(documents, slices)
    return documents.with_row_index("row").with_columns(
        dated="unit",
        time=np.array([slice_.time for slice_ in slices])[number],
        period=number * min(MAX_PERIODS, len(slices)) // len(slices),
    )
