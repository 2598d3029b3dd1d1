"""Finds the header of a grid of cells, below any titles and export notes."""

from collections.abc import Iterable, Sequence

from semwarehouse_ingestion.readers.columns import column_key, header_keys
from semwarehouse_ingestion.readers.table import Rows
from semwarehouse_ingestion.records import Rejection

SEARCHED_ROWS = 50
_CODE_FENCE = ["```"]


def find_header(
    rows: Sequence[Sequence[str]], expected: frozenset[str]
) -> tuple[tuple[int, int], int]:
    """How much the best row looks like a header, and its index.

    That is the first row with the most expected names. Without any, it is the first full row.
    """
    filled = [[cell for cell in row if cell.strip()] for row in rows]
    names = [len({column_key(cell[:100]) for cell in row} & expected) for row in filled]
    widths = [len(row) for row in filled]
    usual = max(set(widths) - {0}, key=lambda width: (widths.count(width), width), default=0)
    if not usual:
        return (0, 0), 0
    if most := max(names):
        # "Date,2024-01-31" above a wider table is a note, although it holds an expected name.
        best = [index for index, count in enumerate(names) if count == most]
        index = next((i for i in best if most > 1 or widths[i] >= usual), best[0])
        return (most, widths[index]), index
    return (0, usual), next(index for index, width in enumerate(widths) if width >= usual)


def grid_columns(header: Sequence[str]) -> list[str]:
    return header_keys(header) if any(cell.strip() for cell in header) else []


def grid_rows(name: str, grid: Iterable[Sequence[str]], header: Sequence[str], index: int) -> Rows:
    """The rows below the header, numbered as a spreadsheet numbers them."""
    keys = header_keys(header)
    width = len(keys)
    # A data frame's row numbers are saved as a first column without a name.
    drop_first = width > 1 and not header[0].strip()
    for number, cells in enumerate(grid, 1):
        if number <= index + 1 or not any(map(str.strip, cells)) or cells == _CODE_FENCE:
            continue
        if len(cells) > width and any(map(str.strip, cells[width:])):
            reason = (
                f"{len(cells)} cells where the header has {width}: "
                "put quotes around a text that holds the separator"
            )
            yield Rejection(name, number, reason)
            continue
        record: dict[str, object] = dict(zip(keys, cells, strict=False))
        if drop_first and cells[0].isdecimal():
            del record[keys[0]]
        yield number, record
