"""CSV and TSV, with commas, semicolons, tabs or bars."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, takewhile, tee

import polars as pl

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.readers import limits
from semwarehouse_ingestion.readers.columns import DATE_NAMES, TEXT_NAMES, Expected, column_key
from semwarehouse_ingestion.readers.dates import DateError, read_date
from semwarehouse_ingestion.readers.decoding import read_lines
from semwarehouse_ingestion.readers.entries import Entry
from semwarehouse_ingestion.readers.formats.header import SEARCHED_ROWS, find_header, grid_frames
from semwarehouse_ingestion.readers.table import Table

_SEPARATORS = ",\t;|"
# Tables with these are mostly written without quoting, so that a quote is just a character.
_SELDOM_QUOTED = "\t|"
# As R's write.table makes it by default.
_SPACED_HEADER = re.compile(r'"[^"]+"( "[^"]+")+\n')
_HAS_YEAR = re.compile(r"\d{4}")
_SHORT_DATE = re.compile(r"[-\d/.]*\d{4}[-\d/.]*\n?|\d\d?([-/.])\w{1,3}\1\d\d\n?")
_ESCAPED = re.compile(r'\\([\\"])')
_TRIAL_LINES = 2000


def find_layout(
    entry: Entry, encoding: str | None, expected: Expected
) -> tuple[str, int, list[str]]:
    """The separator, the number of lines above the header, and the names in its first line."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.DOCUMENT_CHARACTERS))
    # The header is sought line by line, so that a stray quote cannot hide it.
    head = [line[:100_000] for line in islice(read_lines(entry, encoding), SEARCHED_ROWS)]
    marks = " " if head and _SPACED_HEADER.fullmatch(head[0]) else _SEPARATORS
    grids = {mark: _split_each(head, mark) for mark in marks}
    trials = {mark: find_header(grid, expected) for mark, grid in grids.items()}
    separator = max(trials, key=lambda mark: trials[mark][0])
    index = trials[separator][1]
    return separator, index, grids[separator][index] if head else []


def delimited_table(entry: Entry, encoding: str | None, expected: Expected) -> Table:
    separator, index, _ = find_layout(entry, encoding, expected)

    def lines() -> Iterator[str]:
        return islice(read_lines(entry, encoding), index, None)

    def frames() -> Iterator[pl.DataFrame]:
        rows = _records(entry.name, _with_doubled_quotes(lines, separator), separator, index)
        header, first = next(rows, []), list(islice(rows, SEARCHED_ROWS))
        if _has_row_names(header, first, separator, lines):
            header = ["", *header]
        return grid_frames(chain(first, rows), header, index)

    return Table(entry.name, frames)


def _split_each(lines: list[str], separator: str) -> list[list[str]]:
    return [next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines]


def _has_row_names(
    header: list[str], rows: list[list[str]], separator: str, lines: Callable[[], Iterator[str]]
) -> bool:
    """R writes a name before each row, and none above them."""
    rows = [cells for cells in rows if cells]
    if {len(cells) for cells in rows} != {len(header) + 1}:
        return False
    if _has_dates_shifted(header, rows):
        return True
    names = [cells[0] for cells in rows]
    is_counted = names == [str(number) for number in range(1, len(rows) + 1)]
    # Otherwise the extra cell may be the rest of a text that has a comma.
    is_sure = is_counted or separator in _SELDOM_QUOTED or next(lines()).startswith('"')
    return is_sure and len(set(names)) == len(names) and any(row[-1] for row in rows)


def _has_dates_shifted(header: list[str], rows: list[list[str]]) -> bool:
    """Not a date after the text, which the text's own comma would shift too."""
    keys = takewhile(lambda key: key not in TEXT_NAMES, map(column_key, header[:2]))
    places = [at for at, key in enumerate(keys) if key in DATE_NAMES]
    return any(
        all(_is_date(row[at + 1]) and not _is_date(row[at]) for row in rows) for at in places
    )


def _with_doubled_quotes(lines: Callable[[], Iterator[str]], separator: str) -> Iterator[str]:
    r"""PostgreSQL, Spark and R can write a quote as \". It may as well be a cell that ends in a
    backslash, so the first one is settled by which reading leaves fewer broken rows."""
    rest = lines()
    for number, line in enumerate(rest):
        if '\\"' in line:
            end = number + _TRIAL_LINES
            plain = _broken_rows(islice(lines(), end), separator)
            escaped = _broken_rows(map(_doubled, islice(lines(), end)), separator)
            yield from map(_doubled if escaped < plain else str, chain([line], rest))
            return
        yield line


def _doubled(line: str) -> str:
    return _ESCAPED.sub(lambda escape: '""' if escape[1] == '"' else "\\", line)


def _broken_rows(lines: Iterable[str], separator: str) -> int:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    widths: Counter[int] = Counter()
    errors = 0
    while True:
        try:
            widths.update(map(len, filter(None, reader)))
        except csv.Error:
            errors += 1
        else:
            return errors + widths.total() - max(widths.values(), default=0)


def _records(name: str, lines: Iterator[str], separator: str, row: int) -> Iterator[list[str]]:
    """Parse strictly, because a lenient parser lets one stray quote swallow the rows after it."""
    returned: Iterator[str] = iter(())
    width = 0
    while True:
        ahead, behind = tee(chain(returned, lines))
        reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
        done = 0
        try:
            for cells in reader:
                count, done = reader.line_num - done, reader.line_num
                if count == 1 and (len(cells) >= width or separator not in _SELDOM_QUOTED):
                    next(behind)
                elif _are_whole_rows(taken := list(islice(behind, count)), separator, width):
                    is_bare = True
                    break
                width = width or len(cells)
                row += 1
                yield cells if len(cells) <= width else _rejoined(cells, separator, width)
            else:
                return
        except csv.Error as error:
            if "field limit" in str(error) and separator not in _SELDOM_QUOTED:
                raise limits.too_long(f"{name}, row {row + 1} (is a quote left open?)") from None
            taken = list(islice(behind, reader.line_num - done))
            is_bare = separator == "\t" or (
                separator == "|" and _are_whole_rows(taken[:2], separator, width)
            )
        row += 1
        if is_bare:
            yield taken[0].removesuffix("\n").split(separator)
        else:
            yield _with_stray_quote(f"{name}, row {row}", taken, separator)
        returned = iter([*taken[1:], *returned])


def _rejoined(cells: list[str], separator: str, width: int) -> list[str]:
    r"""MySQL and Hive write no quotes, and a comma in a text as \,"""
    joined = "\0".join(cells).replace("\\\0", f"{separator} ").split("\0")
    return joined if len(joined) == width else cells


def _are_whole_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether lines that quotes would make one row are rows by themselves."""
    rows = [line.split(separator) for line in lines if line != "\n"]
    if width < 2 or not rows or min(map(len, rows)) < width:
        return False
    if separator == "\t" or len(lines) == 1:
        return max(map(len, rows)) == width
    # The lines of a quoted text may have enough commas by chance, but not a date in one place.
    return any(all(_is_date(cells[at]) for cells in rows) for at in range(width))


def _is_date(cell: str) -> bool:
    with suppress(DateError):
        return bool(_HAS_YEAR.search(cell) and read_date(cell, day_first=True))
    return bool(_SHORT_DATE.fullmatch(cell))


def _with_stray_quote(place: str, lines: list[str], separator: str) -> list[str]:
    if len(lines) == 1:
        # The quote closes too early, as in: "Peace" is a word. That is safe if the row ends here.
        with suppress(csv.Error):
            cells = _split_each([lines[0].removesuffix("\n") + "\n"], separator)[0]
            if not cells[-1].endswith("\n"):
                return cells
    raise SemwarehouseError(
        f"{place}: a quote opens a cell and is not closed, so the rows after it cannot be told "
        'apart. Close it, and write a quote inside a quoted cell twice ("").'
    )
