"""Reads the sample that every test draws on: units of evidence, strata and repeated passages."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.corpus.corpus import Corpus, Selection, read_repeats
from semwarehouse_ingestion.records import Integers

SAMPLE = "sample.parquet"
ORIGINALS = "originals.npy"
PASSAGES = "passages.parquet"


@dataclass(frozen=True)
class Sample:
    corpus: Corpus
    folder: Path

    def documents(self, *more: str | pl.Expr) -> pl.DataFrame:
        """The corpus's documents, with their `unit` and their `stratum`, which counts from 0."""
        drawn = pl.read_parquet(self.folder / SAMPLE, glob=False)
        return self.corpus.documents(Selection(), *more).hstack(drawn)

    def units(self) -> NDArray[np.uint64]:
        """[document, clustering]: its unit of evidence in each. A finding must hold in all."""
        drawn = pl.read_parquet(self.folder / SAMPLE, glob=False)
        return drawn.select("^unit.*$").to_numpy()

    def repeats(self) -> NDArray[np.uint8]:
        """`bits[p >> 3] >> (p & 7) & 1` is set if token p is of a passage counted elsewhere."""
        return read_repeats(self.folder)

    def originals(self) -> Integers:
        """For each document, the row of the one that counts among its near copies."""
        return np.asarray(np.load(self.folder / ORIGINALS), np.int64)
