"""Reads the cleaned text of some of a corpus's documents, from the token files."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import polars as pl
import pyarrow.parquet as pq

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.corpus.corpus import TOKENS, Corpus, Selection
from semwarehouse_ingestion.row_groups import read_groups_of
from semwarehouse_ingestion.text.spans import Spans
from semwarehouse_ingestion.text.tokens import locate_tokens

BYTES_PER_BATCH = 2**21


@dataclass(frozen=True)
class Texts:
    corpus: Corpus
    token_folders: list[Path]
    settings: TextSettings

    def of(self, documents: pl.DataFrame, *more: str) -> Iterator[pl.DataFrame]:
        """Rows with `shard` and `shard_row` get their `text`, a few megabytes at a time.

        `more` may name `spans`, which `locate` reads.
        """
        batch: list[pl.DataFrame] = []
        for rows in documents.partition_by("shard"):
            folder = self.token_folders[rows["shard"][0]]
            batch.append(rows.hstack(_read(folder, rows["shard_row"], ["text", *more])))
            if sum(part["text"].str.len_bytes().sum() for part in batch) >= BYTES_PER_BATCH:
                yield pl.concat(batch, how="diagonal", rechunk=True)
                batch = []
        if batch:
            yield pl.concat(batch, how="diagonal", rechunk=True)

    def sample(self, tokens: int, fewest: int = 1) -> pl.DataFrame:
        """Documents drawn at random, with about so many tokens in all, for `of`."""
        documents = self.corpus.documents(Selection(), "shard", "shard_row", "length")
        enough = documents["length"].cum_sum().search_sorted(tokens)
        return documents.head(max(enough + 1, fewest))


def _read(folder: Path, rows: pl.Series, columns: list[str]) -> pl.DataFrame:
    """Those of the columns that the token file has."""
    with pq.ParquetFile(folder / TOKENS) as file:
        table, places = read_groups_of(file, rows.to_numpy(), columns)
    return pl.DataFrame(table.take(places))


def locate(rows: pl.DataFrame, settings: TextSettings) -> Spans:
    """Token files of formats 1 and 2 have no `spans`, so their `text` is tokenized again."""
    if "spans" in rows.columns and not rows["spans"].has_nulls():
        return Spans.unpack(rows["spans"], rows["text"])
    return locate_tokens(rows["text"], settings)
