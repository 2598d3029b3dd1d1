"""Reads the cleaned text of some of a corpus's documents, from the token files."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow.parquet as pq

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.corpus.corpus import TOKENS, Corpus, Selection

BYTES_PER_BATCH = 2**21


@dataclass(frozen=True)
class Texts:
    corpus: Corpus
    token_folders: list[Path]
    settings: TextSettings

    def of(self, documents: pl.DataFrame) -> Iterator[pl.DataFrame]:
        """Rows with `shard` and `shard_row` get their `text`, a few megabytes at a time."""
        batch: list[pl.DataFrame] = []
        for rows in documents.partition_by("shard"):
            batch.append(rows.with_columns(text=self._read(rows["shard"][0], rows["shard_row"])))
            if sum(part["text"].str.len_bytes().sum() for part in batch) >= BYTES_PER_BATCH:
                yield pl.concat(batch, rechunk=True)
                batch = []
        if batch:
            yield pl.concat(batch, rechunk=True)

    def sample(self, tokens: int, fewest: int = 1) -> pl.DataFrame:
        """Documents drawn at random, with about so many tokens in all, for `of`."""
        documents = self.corpus.documents(Selection(), "shard", "shard_row", "length")
        enough = documents["length"].cum_sum().search_sorted(tokens)
        return documents.head(max(enough + 1, fewest))

    def _read(self, shard: int, rows: pl.Series) -> pl.Series:
        """Only the row groups that hold the rows are unpacked."""
        with pq.ParquetFile(self.token_folders[shard] / TOKENS) as file:
            groups = range(file.num_row_groups)
            sizes = np.array([file.metadata.row_group(group).num_rows for group in groups])
            group_of = np.searchsorted(np.cumsum(sizes), rows.to_numpy(), side="right")
            table = file.read_row_groups(np.unique(group_of).tolist(), ["text"], use_threads=False)
        skipped = np.cumsum(sizes * ~np.isin(groups, group_of))
        return pl.Series(table["text"].take(rows.to_numpy() - skipped[group_of]))
