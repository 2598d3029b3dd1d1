"""The words that a model's warehouse says something about, and how much."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import polars as pl

VOCABULARY = "vocabulary.parquet"

Role = Literal["is_published", "is_described", "is_neighbor", "is_ranked", "is_tracked"]


@dataclass(frozen=True)
class Vocabulary:
    """One row a published word, the most frequent first, with its `id`, `count` and roles.

    Published words have their vectors in the warehouse. Described ones also have stored
    neighbours and usages. A neighbour is a word that may appear as one today: `pools` lists the
    batches after which it could.
    """

    folder: Path

    def table(self) -> pl.DataFrame:
        return pl.read_parquet(self.folder / VOCABULARY, glob=False)

    def words(self, role: Role) -> pl.Series:
        return self.table().filter(role)["word"]
