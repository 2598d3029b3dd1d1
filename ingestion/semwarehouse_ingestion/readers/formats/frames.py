"""Parquet files and polars frames."""

from collections.abc import Callable, Iterable, Iterator
from itertools import repeat

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from semwarehouse_ingestion.readers.columns import header_keys
from semwarehouse_ingestion.readers.entries import Entry, UnreadableError
from semwarehouse_ingestion.readers.table import Rows, Table

_BATCH_BYTES = 8_000_000
_BATCH_ROWS = 8192
_PANDAS_INDEX = "__index_level_0__"


def frame_table(frame: pl.DataFrame) -> Table:
    rows = _batch_rows(int(frame.estimated_size()), frame.height)
    return _table("data frame", frame.clear(), lambda: frame.iter_slices(rows))


def parquet_table(entry: Entry) -> Table:
    def frames() -> Iterator[pl.DataFrame]:
        """The columns without rows, then the rows in batches."""
        with entry.open_seekable() as stream:
            try:
                file = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
                yield pl.DataFrame(pa.Table.from_batches([], file.schema_arrow))
                for group in range(file.num_row_groups):
                    facts = file.metadata.row_group(group)
                    rows = _batch_rows(facts.total_byte_size, facts.num_rows)
                    yield from map(
                        pl.DataFrame, file.iter_batches(rows, [group], use_threads=False)
                    )
            except (pa.ArrowException, pl.exceptions.PolarsError, OSError) as error:
                reason = f"is damaged or is not Parquet ({str(error).strip()}). Export it again."
                raise UnreadableError(entry.name, reason) from error

    return _table(entry.name, next(frames()), frames)


def _batch_rows(size: int, rows: int) -> int:
    return max(1, min(_BATCH_ROWS, _BATCH_BYTES * rows // max(size, 1)))


def _table(name: str, empty: pl.DataFrame, frames: Callable[[], Iterable[pl.DataFrame]]) -> Table:
    def rows() -> Rows:
        first = 1
        for frame in frames():
            plain = _plain(name, frame)
            cells = zip(*(column.to_list() for column in plain.iter_columns()), strict=True)
            yield from enumerate(map(dict, map(zip, repeat(plain.columns), cells)), first)
            first += frame.height

    return Table(name, _plain(name, empty).columns, rows)


def _plain(name: str, frame: pl.DataFrame) -> pl.DataFrame:
    columns = [
        (label, series)
        for column in frame.iter_columns()
        if column.name != _PANDAS_INDEX
        for label, series in _flattened(column.name, column)
    ]
    keys = header_keys(label for label, _ in columns)
    converted = []
    for key, (label, series) in zip(keys, columns, strict=True):
        try:
            converted.append(_as_text(series).alias(key))
        except pl.exceptions.PolarsError as error:
            reason = f"column {label} cannot be read as text ({error}). Convert or drop it."
            raise UnreadableError(name, reason) from error
    return pl.DataFrame(converted)


def _flattened(label: str, column: pl.Series) -> Iterator[tuple[str, pl.Series]]:
    if column.dtype == pl.Struct:
        for member in column.struct.unnest().iter_columns():
            yield from _flattened(f"{label}.{member.name}", member)
    else:
        yield label, column


def _as_text(column: pl.Series) -> pl.Series:
    """Convert in bulk what would be slow, or out of range, as Python objects."""
    kind = column.dtype
    if kind == pl.Datetime:
        return column.dt.to_string("%Y-%m-%d %H:%M:%S").str.strip_suffix(" 00:00:00")
    if kind.is_float():
        return column.fill_nan(None).cast(pl.String)
    if kind.is_numeric() or kind in (pl.Boolean, pl.Date, pl.Binary):
        return column.cast(pl.String)
    return column
