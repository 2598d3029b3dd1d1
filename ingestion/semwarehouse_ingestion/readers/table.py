"""What every table format gives: frames of text cells, which can be read more than once."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import TypeVar

import polars as pl

from semwarehouse_ingestion.readers import limits
from semwarehouse_ingestion.readers.known_exports import recognize

# A source's columns are named in lower case, so ours, in capitals, cannot clash with them.
# A row's file, its number as its user sees it, and why it cannot be used.
FILE, ROW, REASON = "FILE", "ROW", "REASON"
LEMMAS = "LEMMAS"

FRAME_ROWS = 20_000
FRAME_CHARACTERS = 4_000_000
# A frame has a cost of its own, so those below this many bytes are joined.
SMALL_FRAME = 1_000_000

# A row's number, and its cells by column key.
Record = tuple[int | None, dict[str, str]]
Notify = Callable[[str], None]
_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Table:
    name: str
    # Each frame has ROW, and perhaps FILE, REASON and LEMMAS.
    # Later frames may have more columns.
    source: Callable[[], Iterable[pl.DataFrame]]
    # The rows to make documents of, where other tasks have the rest. All rows settle how.
    share: "Table | None" = None
    # The same rows with at least these columns, where the format can read them alone.
    narrowed: "Callable[[Sequence[str]], Table] | None" = None

    @cached_property
    def _started(self) -> tuple[list[pl.DataFrame], list[Iterator[pl.DataFrame]]]:
        frames = self._named_frames()
        first = next(frames, pl.DataFrame(schema={ROW: pl.Int64, FILE: pl.String}))
        return [first, *islice(frames, len(first) == 1)], [frames]

    def _named_frames(self) -> Iterator[pl.DataFrame]:
        for frame in self.source():
            names = pl.Series(FILE, [self.name]).new_from_index(0, len(frame))
            yield frame if FILE in frame else frame.hstack([names])

    @property
    def is_one_row(self) -> bool:
        return sum(map(len, self._started[0])) == 1

    @property
    def first(self) -> pl.DataFrame:
        """The first rows, by which columns are chosen."""
        return self._started[0][0]

    @cached_property
    def columns(self) -> list[str]:
        """Empty for a file that holds nothing."""
        return cell_keys(self.first)

    def frames(self) -> Iterator[pl.DataFrame]:
        """The first pass carries on from `first`, so that a small file is read only once."""
        first, unread = self._started
        for frame in chain(first, unread.pop()) if unread else self._named_frames():
            absent = set(self.columns).difference(frame.columns)
            yield with_constants(frame, dict.fromkeys(sorted(absent)))

    def frames_with(self, keys: Sequence[str]) -> Iterator[pl.DataFrame]:
        return (self.narrowed(keys) if self.narrowed else self).frames()

    def changed(self, change: Callable[[pl.DataFrame], pl.DataFrame]) -> "Table":
        share = self.share and self.share.changed(change)
        return Table(self.name, lambda: map(change, self.frames()), share)


def cell_keys(frame: pl.DataFrame) -> list[str]:
    return [key for key in frame.columns if not "A" <= key[0] <= "Z"]


def with_constants(frame: pl.DataFrame, cells: Mapping[str, str | None]) -> pl.DataFrame:
    constants = [pl.lit(value, pl.String).alias(key) for key, value in cells.items()]
    return frame.with_columns(constants) if constants else frame


def batched(
    items: Iterable[_Item], size_of: Callable[[_Item], int], enough: int = FRAME_CHARACTERS
) -> Iterator[list[_Item]]:
    """As many items as fill a frame."""
    batch: list[_Item] = []
    size = 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= enough or len(batch) >= FRAME_ROWS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def records_table(name: str, records: Callable[[], Iterable[Record]]) -> Table:
    def frames() -> Iterator[pl.DataFrame]:
        for batch in batched(records(), lambda record: sum(map(len, record[1].values()))):
            rows, cells = zip(*batch, strict=True)
            yield pl.DataFrame([pl.Series(ROW, rows, pl.Int64), *cell_columns(name, cells)])

    return Table(name, frames)


def cell_columns(file: str, rows: Iterable[dict[str, str]]) -> list[pl.Series]:
    keys = list(dict.fromkeys(chain.from_iterable(rows)))
    if (export := recognize(keys)) and export.unused:
        keys = [key for key in keys if not export.unused.search(key)]
    if len(keys) > limits.COLUMNS:
        raise limits.too_wide(file)
    return [text_column(key, [row.get(key, "") for row in rows]) for key in keys]


def text_column(key: str, cells: Iterable[str]) -> pl.Series:
    # Text that was cut short in the middle of an emoji holds half a character.
    return pl.Series(key, [cell.encode(errors="replace") for cell in cells], pl.Binary).cast(
        pl.String
    )
