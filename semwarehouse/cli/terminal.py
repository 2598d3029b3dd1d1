"""Text and tables on stdout. Corpus text is never read as markup or as control codes."""

import re
import sys
from collections.abc import Iterable

import polars as pl
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
MOST_ROWS = 2000
MOST_ITEMS = 8
# A narrower column than this is read more easily as a list.
NARROWEST_WRAPPED = 24


def printable(text: str) -> str:
    return CONTROL_CODES.sub("\N{REPLACEMENT CHARACTER}", text)


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line))


def print_table(
    frame: pl.DataFrame, console: Console | None = None, most_rows: int = MOST_ROWS
) -> None:
    """As a table, or as a list of fields a row where no table would fit the terminal."""
    console = console or Console(width=None if sys.stdout.isatty() else 100_000)
    # Python's dates begin with the year 1, and a corpus may not.
    shown = frame.head(most_rows).cast({pl.Date: pl.String})
    rows = [[_cell(value) for value in row] for row in shown.iter_rows()]
    names = [printable(name) for name in frame.columns]
    widths = [max(map(len, cells)) for cells in zip(names, *rows, strict=True)]
    if sum(min(width, NARROWEST_WRAPPED) + 2 for width in widths) <= console.width:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for name, kind, width in zip(names, frame.dtypes, widths, strict=True):
            table.add_column(
                Text(name),
                justify="right" if kind.is_numeric() else "left",
                no_wrap=width <= NARROWEST_WRAPPED,
                overflow="fold",
            )
        for row in rows:
            table.add_row(*map(Text, row))
        console.print(table)
    else:
        for row in rows:
            fields = Table.grid(padding=(0, 2))
            for name, cell in zip(names, row, strict=True):
                fields.add_row(Text(name, style="bold"), Text(cell))
            console.print(fields, "")
    if len(frame) > most_rows:
        console.print(f"{most_rows:,} of {len(frame):,} rows. --format csv gives them all.")


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.6g}" if abs(value) >= 100 else f"{value:.4g}"
    if isinstance(value, list):
        more = ", …" if len(value) > MOST_ITEMS else ""
        return f"[{', '.join(map(_cell, value[:MOST_ITEMS]))}{more}]"
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else printable(str(value))
