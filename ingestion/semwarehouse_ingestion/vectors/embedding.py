"""Vector files: as trained (NumPy, in the cache) and as aligned (Parquet, for anyone)."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow.compute as pc
import pyarrow.parquet as pq

from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.row_groups import read_groups_of

ALIGNED = "vectors.parquet"
MAX_ANCHORS = 5000


@dataclass(frozen=True)
class Embedding:
    """Row i of `vectors` belongs to words[i]. The most frequent word comes first.

    Trained word2vec vectors are float16, and all others float32.
    """

    words: pl.Series
    vectors: Vectors

    @classmethod
    def load(cls, folder: Path) -> "Embedding":
        words = pl.read_parquet(folder / "words.parquet", glob=False)["word"]
        return cls(words, np.load(folder / "vectors.npy", mmap_mode="r"))

    def save(self, folder: Path) -> None:
        self.words.to_frame("word").write_parquet(folder / "words.parquet")
        np.save(folder / "vectors.npy", self.vectors)

    def rows_of(self, words: pl.Series) -> Integers:
        """Each word's row, or -1."""
        return rows_in(self.words, words)

    def anchors(self, base: "Embedding") -> tuple[Integers, Integers]:
        """The rows, in each, of the base's most frequent words that both have."""
        rows = self.rows_of(base.words)
        base_rows = np.flatnonzero(rows >= 0)[:MAX_ANCHORS]
        return rows[base_rows], base_rows

    def to_frame(self, **labels: str | int) -> pl.DataFrame:
        vectors = pl.Series(
            np.asarray(self.vectors, np.float32), dtype=pl.Array(pl.Float32, self.vectors.shape[1])
        )
        rows = pl.DataFrame({"word": self.words, "vector": vectors})
        return rows.select(*(pl.lit(v).alias(name) for name, v in labels.items()), pl.all())


def aligned_words(folder: Path) -> pl.Series:
    with pq.ParquetFile(folder / ALIGNED) as file:
        return pl.Series(file.read(["word"], use_threads=False)["word"], dtype=pl.String)


def read_aligned(folder: Path, words: Sequence[str] | pl.Series) -> tuple[Integers, Vectors]:
    """The places in `words` of those that the slice has, and their [seed, word] vectors."""
    with pq.ParquetFile(folder / ALIGNED) as file:
        keys = file.read(["seed", "word"], use_threads=False)
        # Each seed in turn has the same words, in the same order.
        seeds = np.argsort(keys["seed"].unique().to_numpy()) if len(keys) else np.zeros(1, np.int64)
        count = len(keys) // len(seeds)
        found = rows_in(pl.Series(keys["word"][:count]), pl.Series(words, dtype=pl.String))
        rows = seeds[:, None] * count + found[found >= 0]
        # The frequent words come first, so most row groups of a large slice need not be decoded.
        read, places = read_groups_of(file, rows, ["vector"])
    vectors = pc.list_flatten(read["vector"]).to_numpy().reshape(-1, read["vector"].type.list_size)
    return np.flatnonzero(found >= 0), vectors[places]


def rows_in(words: pl.Series, wanted: pl.Series) -> Integers:
    """The first row in `words` of each wanted word, or -1."""
    rows = pc.index_in(wanted.to_arrow(), words.to_arrow()).fill_null(-1)
    return np.asarray(rows.to_numpy(), np.int64)
