"""What the command prints. Users' text is never read as markup or as control codes."""

import errno
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import duckdb
import polars as pl
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.memory import out_of_memory
from semwarehouse_ingestion.printing import printable as printable

# How the loader, Python's threads and Rust's say that there is no memory left.
NO_MEMORY = "failed to map segment|can't start new thread|Cannot allocate memory|spawn.* thread"
MAX_ROWS = 2000
MAX_ITEMS = 8
# A narrower column than this is read more easily as a list.
NARROWEST_WRAPPED = 24


@contextmanager
def guarded() -> Iterator[None]:
    """Run a command in any locale, and end it with one message for a fault that is not ours."""
    _accept_any_text()
    try:
        yield
    except (Exception, pl.exceptions.PanicException) as error:
        if _is_lack_of_memory(error):
            sys.exit(printable(f"Error: {out_of_memory(error)}"))
        if isinstance(error, SemwarehouseError | OSError):
            sys.exit(printable(f"Error: {error}"))
        # Python keeps such bytes for the sake of files' names, and no library takes them as text.
        undecoded = [each for each in sys.argv if re.search("[\udc80-\udcff]", each)]
        if undecoded and isinstance(error, TypeError | UnicodeError):
            message = f"Cannot read {undecoded[0]} as text. Set LC_ALL to your terminal's locale."
            sys.exit(printable(f"Error: {message}"))
        raise


def _accept_any_text() -> None:
    # ASCII is what a locale has when none is installed. Only a new start changes how Python reads
    # arguments and the names of files.
    if sys.getfilesystemencoding() == "ascii" and not sys.flags.utf8_mode:
        arguments = [sys.executable, "-X", "utf8", *sys.orig_argv[1:]]
        os.execve(sys.executable, arguments, os.environ | {"PYTHONUTF8": "1"})
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows writes to a pipe or a file in a code page of 256 characters.
            is_narrow = stream.encoding == "ascii" or sys.platform == "win32"
            stream.reconfigure(encoding="utf-8" if is_narrow else None, errors="backslashreplace")


def _is_lack_of_memory(error: BaseException) -> bool:
    if isinstance(error, MemoryError | duckdb.OutOfMemoryException):
        return True
    if isinstance(error, OSError) and error.errno is not None:
        return error.errno == errno.ENOMEM
    if isinstance(error, SemwarehouseError):
        # DuckDB's own advice is to change settings, which a command's user cannot.
        return str(error).startswith("Out of Memory Error")
    return bool(re.search(NO_MEMORY, str(error)))


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line))


def print_table(
    frame: pl.DataFrame, console: Console | None = None, most_rows: int = MAX_ROWS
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
        more = ", …" if len(value) > MAX_ITEMS else ""
        return f"[{', '.join(map(_cell, value[:MAX_ITEMS]))}{more}]"
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else printable(str(value))
