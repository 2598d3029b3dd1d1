"""Reads a model's indexed corpus: its vocabulary, its documents and their word ids.

The ids file holds each batch in turn, in order of date, so a slice of a batch is one run of it.
An addition only appends: it changes no word's id and no token's place.
"""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import polars as pl
import xxhash
from numpy.typing import NDArray

from semwarehouse_ingestion.corpus import word_index
from semwarehouse_ingestion.records import Integers, TokenStream
from semwarehouse_ingestion.slicing import Slice

WORDS = "words.parquet"
DOCUMENTS = "documents.parquet"
COLUMNS = "columns.parquet"
# The columns of decimal numbers as they were written, which their type does not keep.
DECIMALS = "decimals.parquet"
IDS = "ids.int32"
TOKENS = "tokens.parquet"
REPEAT_BITS = "repeats.bits"
FIELD = "field "


@dataclass(frozen=True)
class Selection:
    """Some of a corpus's documents, named in a way that is small enough to send to a worker."""

    slice: Slice | None = None
    batch: int | None = None
    # A split column and one of its values.
    group: tuple[str, str] | None = None
    # A cap, which is shared out evenly among the years.
    max_tokens: int | None = None
    # Which of how many random parts. Copies of a text are in the same one.
    part: tuple[int, int] | None = None

    def predicate(self) -> pl.Expr:
        chosen = pl.lit(True)
        if self.slice is not None:
            chosen &= self.slice.contains()
        if self.batch is not None:
            chosen &= pl.col("batch") == self.batch
        if self.group is not None:
            chosen &= field(self.group[0]) == self.group[1]
        if self.part is not None:
            chosen &= pl.col("hash") % self.part[1] == self.part[0]
        return chosen


def field(name: str) -> pl.Expr:
    """One of the source's other columns, as text. `Corpus.scan` must be given the expression."""
    return pl.col(FIELD + name)


def with_has_day(tokens: pl.LazyFrame) -> pl.LazyFrame:
    """Token files of format 1 do not say whether a date had its day."""
    known = "has_day" in tokens.collect_schema()
    return tokens if known else tokens.with_columns(has_day="has_month")


def content_digest(documents: pl.DataFrame) -> str:
    """The same for the same tokens, whatever else the corpus holds."""
    return xxhash.xxh3_128_hexdigest(documents["hash"].to_numpy().tobytes())


@dataclass(frozen=True)
class Corpus:
    folder: Path

    @property
    def tokens(self) -> int:
        return (self.folder / IDS).stat().st_size // 4

    def words(self) -> pl.DataFrame:
        """word, count and best_rank. A word's id is its row.

        The first batch's words come first, in order of their counts in it, and then each later
        batch's new words.
        """
        return _words(self.folder / WORDS, (self.folder / WORDS).stat().st_mtime_ns).clone()

    def by_frequency(self) -> pl.DataFrame:
        """`words` with their `id`, the most frequent first. Imported words have no counts."""
        return _by_frequency(self.folder / WORDS, (self.folder / WORDS).stat().st_mtime_ns).clone()

    def places_of(self, word_id: int) -> Integers:
        """Where the word occurs in the ids file, ascending."""
        return word_index.places_of(self.folder, self.ids, word_id)

    @property
    def ids(self) -> NDArray[np.int32]:
        return np.memmap(self.folder / IDS, np.int32, mode="r")

    def scan(self, *used: str | pl.Expr) -> pl.LazyFrame:
        """The documents, in order of their tokens' hash, so that file order never matters.

        They have every `field` that is among the `used` expressions.
        """
        roots = {name for e in used if isinstance(e, pl.Expr) for name in e.meta.root_names()}
        fields = [self._text(n.removeprefix(FIELD)).alias(n) for n in roots if n.startswith(FIELD)]
        documents = pl.scan_parquet(self.folder / DOCUMENTS, glob=False)
        if not fields:
            return documents
        return pl.concat([documents, pl.LazyFrame(fields)], how="horizontal")

    def columns(self) -> pl.DataFrame:
        """The source's other columns, typed, with a row for each row of `scan` if there are any."""
        return pl.read_parquet(self.folder / COLUMNS, glob=False)

    def column(self, name: str, file: str = COLUMNS) -> pl.Series:
        # By its place, as polars would read a name such as "*" as a pattern.
        columns = pl.scan_parquet(self.folder / file, glob=False)
        return (
            columns.select(pl.nth(columns.collect_schema().names().index(name)))
            .collect()
            .to_series()
        )

    def _text(self, name: str) -> pl.Series:
        column = self.column(name)
        return self.column(name, DECIMALS) if column.dtype.is_float() else column.cast(pl.String)

    def column_names(self) -> list[str]:
        return list(pl.scan_parquet(self.folder / COLUMNS, glob=False).collect_schema())

    def documents(self, selection: Selection, *more: str | pl.Expr) -> pl.DataFrame:
        always = ["hash", "month", "date", "start", "end"]
        columns = [*always, *(c for c in more if not (isinstance(c, str) and c in always))]
        predicate = selection.predicate()
        if selection.group is None and len(columns) == len(always):
            file = self.folder / DOCUMENTS
            source = _places(file, file.stat().st_mtime_ns).lazy()
        else:
            source = self.scan(predicate, *more)
        chosen = source.filter(predicate).select(columns).collect()
        return _even_sample(chosen, selection.max_tokens) if selection.max_tokens else chosen

    def stream(self, documents: pl.DataFrame) -> TokenStream:
        starts, ends = (documents[edge].to_numpy(writable=True) for edge in ("start", "end"))
        return TokenStream(self.ids, starts, ends)


@lru_cache(maxsize=1)
def _places(file: Path, modified: int) -> pl.DataFrame:
    """Kept, as each slice's documents are asked for in turn."""
    columns = ["hash", "month", "date", "start", "end", "batch"]
    return pl.read_parquet(file, columns=columns, glob=False)


@lru_cache(maxsize=1)
def _words(file: Path, modified: int) -> pl.DataFrame:
    """Kept, as nearly every task reads the words, and many more than once."""
    return pl.read_parquet(file, glob=False)


@lru_cache(maxsize=1)
def _by_frequency(file: Path, modified: int) -> pl.DataFrame:
    word = pl.when(pl.col("count").is_not_null()).then("word")
    return _words(file, modified).with_row_index("id").sort(-pl.col("count"), word, "id")


def _even_sample(documents: pl.DataFrame, tokens: int) -> pl.DataFrame:
    """Each year's first documents, which are a random sample. A small year is taken whole."""
    length = pl.col("end") - pl.col("start")
    before = documents.select(length.cum_sum().over(pl.col("month") // 12) - length).to_series()
    order = np.argsort(before.to_numpy(), kind="stable")
    lengths = documents.select(length).to_series().to_numpy()[order]
    return documents[np.sort(order[np.cumsum(lengths) - lengths < tokens])]


def read_repeats(folder: Path) -> NDArray[np.uint8]:
    """A bit for each token, set where it repeats a passage that is counted elsewhere."""
    return np.asarray(np.memmap(folder / REPEAT_BITS, np.uint8, mode="r"))
