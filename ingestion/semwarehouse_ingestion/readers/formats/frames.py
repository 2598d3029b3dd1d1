"""Parquet and Arrow files, and polars frames."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import IO, Any

import numpy as np
import polars as pl

from semwarehouse_ingestion.engine.scans import WHOLE, Part
from semwarehouse_ingestion.readers import limits
from semwarehouse_ingestion.readers.cells import cell_text
from semwarehouse_ingestion.readers.columns import column_key, header_keys
from semwarehouse_ingestion.readers.entries import Entry, UnreadableError
from semwarehouse_ingestion.readers.table import (
    FRAME_CHARACTERS,
    FRAME_ROWS,
    ROW,
    SMALL_FRAME,
    Table,
    batched,
    text_column,
)

_PANDAS_INDEX = "__index_level_0__"


def frame_table(frame: pl.DataFrame) -> Table:
    return _table("data frame", lambda: _slices(frame))


def parquet_table(entry: Entry, part: Part) -> Table:
    import pyarrow.parquet as pq

    def frames(part: Part, keys: Sequence[str], stream: IO[bytes]) -> Iterator[pl.DataFrame]:
        file = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        names = [name for name in file.schema_arrow.names if column_key(name) in keys]
        only = names if keys and len(names) == len(keys) else None
        for group in _groups(file.metadata, part):
            facts = file.metadata.row_group(group)
            rows = _frame_rows(facts.total_byte_size, facts.num_rows)
            batches = file.iter_batches(FRAME_ROWS if only else rows, [group], only, False)
            yield from map(pl.DataFrame, batches)
        yield pl.DataFrame(file.schema_arrow.empty_table()).select(only or pl.all())

    def whole(keys: Sequence[str]) -> Table:
        return _file_table(entry, "Parquet", partial(frames, WHOLE, keys))

    table = replace(whole(()), narrowed=whole)
    if part == WHOLE:
        return table
    with entry.open() as stream:
        facts = pq.read_metadata(stream)
    before = sum(facts.row_group(group).num_rows for group in range(_groups(facts, part).start))
    share = _file_table(entry, "Parquet", partial(frames, part, ()))
    return replace(table, share=share.changed(lambda rows: rows.with_columns(pl.col(ROW) + before)))


def _groups(facts: Any, part: Part) -> range:
    groups = range(facts.num_row_groups)
    sizes = np.array([facts.row_group(group).total_byte_size for group in groups], np.int64)
    return groups[part.rows(sizes)]


def arrow_table(entry: Entry) -> Table:
    """Hugging Face's data sets are in the stream format, and Feather files in the other."""

    def frames(stream: IO[bytes]) -> Iterator[pl.DataFrame]:
        from pyarrow import ipc

        if entry.head(6) == b"ARROW1":
            file = ipc.open_file(stream)
            batches = map(file.get_batch, range(file.num_record_batches))
        else:
            batches = file = ipc.open_stream(stream)
        size = 0
        for batch in batches:
            if (size := size + batch.nbytes) > entry.allowance:
                raise limits.too_expanded(entry.name)
            batch.validate(full=True)
            yield from _slices(pl.DataFrame(batch))
        yield pl.DataFrame(file.schema.empty_table())

    return _file_table(entry, "Arrow", frames)


def _file_table(
    entry: Entry, format_name: str, read: Callable[[IO[bytes]], Iterator[pl.DataFrame]]
) -> Table:
    def frames() -> Iterator[pl.DataFrame]:
        import pyarrow as pa

        with entry.open_seekable() as stream:
            try:
                for parts in batched(
                    read(stream), lambda part: int(part.estimated_size()), SMALL_FRAME
                ):
                    yield pl.concat(parts)
            except (pa.ArrowException, pl.exceptions.PolarsError, OSError) as error:
                reason = f"is damaged or is not {format_name} ({str(error).strip()})."
                raise UnreadableError(entry.name, f"{reason} Export it again.") from error

    return _table(entry.name, frames)


def _slices(frame: pl.DataFrame) -> Iterable[pl.DataFrame]:
    rows = _frame_rows(int(frame.estimated_size()), frame.height)
    return frame.iter_slices(rows) if frame.height else [frame]


def _frame_rows(size: int, rows: int) -> int:
    return max(1, min(FRAME_ROWS, FRAME_CHARACTERS * rows // max(size, 1)))


def _table(name: str, frames: Callable[[], Iterable[pl.DataFrame]]) -> Table:
    def numbered() -> Iterator[pl.DataFrame]:
        first = 1
        for frame in frames():
            rows = pl.int_range(first, first + frame.height, eager=True).alias(ROW)
            yield pl.DataFrame([*_plain(name, frame), rows])
            first += frame.height

    return Table(name, numbered)


def _plain(name: str, frame: pl.DataFrame) -> Iterator[pl.Series]:
    columns = [
        (label, series)
        for column in frame.iter_columns()
        if column.name != _PANDAS_INDEX
        for label, series in _flattened(column.name, column)
    ]
    keys = header_keys(label for label, _ in columns)
    for key, (label, series) in zip(keys, columns, strict=True):
        try:
            yield _as_text(series.alias(key))
        except pl.exceptions.PolarsError as error:
            reason = f"column {label} cannot be read as text ({error}). Convert or drop it."
            raise UnreadableError(name, reason) from error


def _flattened(label: str, column: pl.Series) -> Iterator[tuple[str, pl.Series]]:
    if column.dtype == pl.Struct:
        for member in column.struct.unnest().iter_columns():
            yield from _flattened(f"{label}.{member.name}", member)
    else:
        yield label, column


def _as_text(column: pl.Series) -> pl.Series:
    kind = column.dtype
    if kind == pl.Datetime:
        return column.dt.to_string("%Y-%m-%d %H:%M:%S").str.strip_suffix(" 00:00:00")
    if kind.is_float() and np.isnan(column.to_numpy()).any():
        return column.fill_nan(None).cast(pl.String)
    if kind.is_nested() or kind in (pl.Object, pl.Duration, pl.Time):
        return text_column(column.name, (cell_text(cell, column.name) for cell in column.to_list()))
    return column.cast(pl.String)
