"""Vector files: as trained (NumPy, in the cache) and as aligned (Parquet, for anyone)."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from semwarehouse_ingestion.records import Integers, Vectors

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
        rows = self.words.to_frame("word").with_row_index("row")
        found = words.to_frame("word").join(rows, on="word", how="left", maintain_order="left")
        return found["row"].cast(pl.Int64).fill_null(-1).to_numpy()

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


def read_aligned(folder: Path, words: Sequence[str] | pl.Series) -> tuple[pl.Series, Vectors]:
    """Those of `words` that the slice has, in the given order, and their [seed, word] vectors."""
    wanted = pl.Series("word", words, pl.String).to_frame().with_row_index("order")
    rows = (
        pl.scan_parquet(folder / ALIGNED, glob=False)
        .select("seed", "word", "vector")
        .join(wanted.lazy(), on="word")
        .sort("seed", "order")
        .collect()
    )
    seeds = max(rows["seed"].n_unique(), 1)
    vectors = rows["vector"].to_numpy()
    found = len(rows) // seeds
    return rows["word"].head(found), vectors.reshape(seeds, found, vectors.shape[1])
