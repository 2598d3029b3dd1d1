"""Reads the sample that every test draws on: units of evidence, strata and repeated passages."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.corpus.corpus import Corpus, Selection, read_repeats
from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.stats import units

SAMPLE = "sample.parquet"
DESIGN = "design.json"
ORIGINALS = "originals.npy"
PASSAGES = "passages.parquet"


class Applied(NamedTuple):
    """The names of what the tests allow for, whether the user or the build chose it."""

    clusters: list[str]
    controls: list[str]
    # Each has its own units and strata, without the build's choices that would hide its groups.
    splits: list[str]


def split_file(number: int) -> str:
    return f"split_{number}.parquet"


@dataclass(frozen=True)
class Sample:
    corpus: Corpus
    folder: Path
    # The column whose groups are compared, if any.
    split: str | None = None

    def design(self) -> Applied:
        return Applied(**json.loads((self.folder / DESIGN).read_bytes()))

    def documents(self, *more: str | pl.Expr) -> pl.DataFrame:
        """The corpus's documents, with `unit`, `unit_1`... and a `stratum`, which counts from 0."""
        return self.corpus.documents(Selection(), *more).hstack(self._drawn())

    def units(self) -> NDArray[np.uint64]:
        """[document, clustering]: its unit of evidence in each. A finding must hold in all.

        The clustering with the fewest effective units comes first.
        """
        return self._drawn().select("^unit.*$").to_numpy()

    def cells(self) -> NDArray[np.uint64]:
        """The intersection of the clusterings: documents that share a unit in all of them."""
        return units.intersection(self.units())

    def units_and_cells(self) -> NDArray[np.uint64]:
        """`units` and, if there are several, `cells`: the order of `multiway_variance`."""
        each = self.units()
        return each if each.shape[1] == 1 else np.c_[each, units.intersection(each)]

    def units_of(self, column: str) -> NDArray[np.uint64]:
        """As --cluster would make them."""
        hashes = self.corpus.documents(Selection())["hash"]
        return units.units_of(self.corpus.column(column), hashes, self.originals())

    def repeats(self) -> NDArray[np.uint8]:
        """`bits[p >> 3] >> (p & 7) & 1` is set if token p is of a passage counted elsewhere."""
        return read_repeats(self.folder)

    def originals(self) -> Integers:
        """For each document, the row of the one that counts among its near copies."""
        return np.asarray(np.load(self.folder / ORIGINALS), np.int64)

    def _drawn(self) -> pl.DataFrame:
        name = SAMPLE if self.split is None else split_file(self.design().splits.index(self.split))
        return pl.read_parquet(self.folder / name, glob=False)
