"""What the build looks at when it chooses a design: the documents' dates, units and profiles."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.design.sample import Sample
from semwarehouse_ingestion.corpus.corpus import Selection
from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.slicing import Slice, slice_numbers
from semwarehouse_ingestion.stats.profiles import Profiles

MAX_PERIODS = 10


@dataclass(frozen=True)
class Survey:
    """Of `sample`, only the repeats and the originals need exist yet."""

    sample: Sample
    slices: list[Slice]

    @cached_property
    def documents(self) -> pl.DataFrame:
        """In the corpus's order, which is random. A `period` is a run of slices."""
        documents = self.sample.corpus.documents(Selection(), "file", "row")
        number, count = slice_numbers(documents, self.slices), len(self.slices)
        return documents.with_columns(
            slice=number,
            year=pl.col("month") // 12,
            time=np.array([slice_.time for slice_ in self.slices])[number],
            period=number * min(MAX_PERIODS, count) // count,
            tokens=pl.col("end") - pl.col("start"),
        )

    @cached_property
    def profiles(self) -> Profiles:
        return Profiles.fit(self.sample.corpus.stream(self.documents), self.sample.repeats())

    @cached_property
    def originals(self) -> Integers:
        """One row of each set of near copies."""
        return np.flatnonzero(self.sample.originals() == np.arange(len(self.documents)))

    @cached_property
    def pool(self) -> Integers:
        """The originals whose profiles are at hand."""
        return self.originals[self.originals < len(self.profiles.pool)]

    def pooled(self, values: pl.Series) -> pl.Series:
        return values.filter(self._is_pooled)

    @cached_property
    def _is_pooled(self) -> pl.Series:
        return pl.Series(np.bincount(self.pool, minlength=len(self.documents)) > 0)

    def column(self, name: str) -> np.ndarray:
        return self.documents[name].to_numpy()

    def cells(self, strata: Integers, by_year: bool = True) -> Integers:
        """Documents are compared with those of their slice, year and stratum."""
        keys = pl.struct("slice", pl.col("year") * by_year, stratum=pl.Series(strata))
        return self.documents.select(keys.rank("dense").cast(pl.Int64) - 1).to_numpy().ravel()
