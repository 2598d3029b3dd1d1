"""Finds the header of a grid of cells, below any titles and export notes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

import polars as pl

from semwarehouse_ingestion.readers.columns import Expected, column_key, header_keys
from semwarehouse_ingestion.readers.known_exports import recognize
from semwarehouse_ingestion.readers.table import REASON, ROW, batched

SEARCHED_ROWS = 50
_CODE_FENCE = "```"
_VALUE = re.compile(r"[-\d/.,:_]*\d[-\d/.,:_]*")


def find_header(rows: Sequence[Sequence[str]], expected: Expected) -> tuple[tuple[int, ...], int]:
    """How much the best row looks like a header, and its index.

    That is the row with the columns that the user named, or else the first full row that has a
    known name and no number. Without a known name, it is the first full row.
    """
    filled = [[column_key(cell[:100]) for cell in row if cell.strip()] for row in rows]
    widths = [len(keys) for keys in filled]
    usual = max(set(widths) - {0}, key=lambda width: (widths.count(width), width), default=0)

    def score(index: int) -> tuple[int, ...]:
        keys, width = set(filled[index]), widths[index]
        names = len(keys & expected.known) + (2 if recognize(keys) else 0)
        # "Date,2024-01-31" is a note, and a row of data may have a cell that says Article.
        has_value = any(map(_VALUE.fullmatch, keys))
        if not names or (has_value and names == 1):
            return 0, 0, 0, 0, usual * (width >= usual)
        is_full = names > 1 or width + (not rows[index][0].strip()) >= usual
        is_sure = is_full and width > 1 and not has_value
        place = SEARCHED_ROWS - index if is_sure else 0
        return len(keys & expected.asked), place, names, is_full, width

    if not usual:
        return (0,), 0
    index = max(range(len(rows)), key=score)
    return score(index), index


def grid_frames(
    rows: Iterable[Sequence[str]], header: Sequence[str], index: int
) -> Iterator[pl.DataFrame]:
    """The rows below the header, numbered as a spreadsheet numbers them."""
    if not any(map(str.strip, header)):
        return
    keys = header_keys(header)
    first = index + 2
    export = recognize(keys)
    # The garbage collector stops tracking a tuple of strings, but would scan lists again and again.
    for batch in batched(map(tuple, rows), lambda cells: sum(map(len, cells))):
        frame = _frame(batch, keys, first, has_index=len(keys) > 1 and not header[0].strip())
        if export and export.labels:
            frame = frame.remove(pl.col(export.id).str.contains(export.labels))
        yield frame
        first += len(batch)
    if first == index + 2:
        yield pl.DataFrame(schema={**dict.fromkeys(keys, pl.String), ROW: pl.Int64})


def _frame(
    rows: Sequence[Sequence[str]], keys: list[str], first: int, has_index: bool
) -> pl.DataFrame:
    width = len(keys)
    ours = [pl.int_range(first, first + len(rows), eager=True).alias(ROW)]
    if max(map(len, rows)) > width:
        reasons = [_overflow(cells, width) for cells in rows]
        ours.append(pl.Series(REASON, reasons, pl.String))
        rows = [[] if why else cells[:width] for cells, why in zip(rows, reasons, strict=True)]
    # The row of keys gives every column its place, however short the other rows are.
    cells = [pl.Series(key, column, pl.String) for key, *column in zip_longest(keys, *rows)]
    frame = pl.DataFrame([*cells, *ours])
    is_filled = [pl.col(key).str.contains(r"\S") for key in frame.columns if key != ROW]
    is_filled[0] &= pl.col(keys[0]) != _CODE_FENCE
    frame = frame.filter(pl.any_horizontal(is_filled))
    if has_index:
        # A data frame's row numbers are saved as a first column without a name.
        return frame.with_columns(pl.col(keys[0]).str.replace(r"^\d+$", ""))
    return frame


def _overflow(cells: Sequence[str], width: int) -> str | None:
    if not any(map(str.strip, cells[width:])):
        return None
    return (
        f"{len(cells)} cells where the header has {width}: "
        "put quotes around a text that holds the separator"
    )
