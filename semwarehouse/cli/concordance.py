"""The command that shows every use of a word."""

import io
import shutil
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import IO, Annotated, Any

import polars as pl
import typer
from rich.cells import cell_len

from semwarehouse.cli import flags
from semwarehouse.concordance import Lines, search
from semwarehouse.database import Database
from semwarehouse.output import writing
from semwarehouse.tabular import FORMATS, write_frame
from semwarehouse_ingestion.checks import choice, whole_number
from semwarehouse_ingestion.printing import printable

LINES_PER_PAGE = 40
LONGEST_ID = 24
NARROWEST_SIDE = 20


def _option(flag: str, metavar: str, help_text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help_text)


def concordance(
    folder: flags.Folder,
    word: Annotated[str, typer.Argument(metavar="WORD", help="A word, a phrase, or a|b.")],
    since: Annotated[int | None, _option("--since", "YEAR", "From this year on.")] = None,
    until: Annotated[int | None, _option("--until", "YEAR", "Up to and with this year.")] = None,
    label: Annotated[str | None, _option("--slice", "LABEL", "In this slice.")] = None,
    where: Annotated[
        str | None, _option("--where", "SQL", "A condition on the columns of documents.")
    ] = None,
    near: Annotated[str | None, _option("--near", "WORD", "Within five words of this.")] = None,
    sense: Annotated[int | None, _option("--sense", "N", "In this sense; see senses.")] = None,
    sort: Annotated[
        str | None, _option("--sort", "ORDER", "time, left or right. A sense's: confidence.")
    ] = None,
    sample: Annotated[int | None, _option("--sample", "N", "So many lines at random.")] = None,
    limit: Annotated[
        int | None, _option("--limit", "N", f"Lines a page. Default: {LINES_PER_PAGE}; all in CSV.")
    ] = None,
    page: Annotated[int, _option("--page", "N", "The page to show.")] = 1,
    format_name: Annotated[
        str | None, _option("--format", "NAME", "table, csv or json. Default: by --out, or table.")
    ] = None,
    out: Annotated[Path | None, _option("--out", "FILE", "Write here, not to stdout.")] = None,
    model: flags.Model = None,
) -> None:
    """Show every use of a word or phrase in its context.

    \b
    Example:
      semwarehouse concordance ai deep --since 2014 --near network --sort right
    """
    suffix = out.suffix.lower().lstrip(".") if out else "table"
    formats = FORMATS if out else ("table", "csv", "json")
    chosen = choice("--format", format_name or (suffix if suffix in formats else "csv"), formats)
    is_table = chosen == "table"
    if limit is None and (is_table or page != 1):
        limit = LINES_PER_PAGE
    size = 0 if limit is None else whole_number("--limit", limit, 1, 10**9)
    offset = size * (whole_number("--page", page, 1, 10**9) - 1)
    with closing(Database(folder)) as database:
        lines = search(
            database, word, since=since, until=until, slice=label, where=where, near=near,
            sense=sense, sort=sort, sample=sample, model=model,
        )  # fmt: skip
        if is_table:
            _print_page(lines, page, size)
        elif out is None:
            _write(lines, chosen, offset, limit, sys.stdout.buffer)
        else:
            with writing(out, database) as partial, partial.open("wb") as stream:
                _write(lines, chosen, offset, limit, stream)


def _write(lines: Lines, kind: str, offset: int, limit: int | None, stream: IO[bytes]) -> None:
    """Only CSV can be written in parts."""
    parts = lines.pages(offset, limit) if kind == "csv" else [lines.page(offset, limit)]
    for number, rows in enumerate(parts):
        write_frame(rows, kind, written := io.BytesIO())
        write_frame(rows.clear(), "csv", header := io.BytesIO())
        stream.write(written.getbuffer()[header.tell() if number else 0 :])


def _print_page(lines: Lines, page: int, size: int) -> None:
    offset, pages = (page - 1) * size, -(-lines.total // size)
    rows = lines.page(offset, size)
    if rows.is_empty():
        print(f"The last page is {pages:,}." if pages else "No use meets these conditions.")
        return
    typer.echo("\n".join(_aligned(rows, lines.confidences is not None)))
    more = f" For more: --page {page + 1}, or --format csv for all." if page < pages else ""
    print(f"\nLines {offset + 1:,} to {offset + len(rows):,} of {lines.total:,}.{more}")


def _aligned(rows: pl.DataFrame, has_confidence: bool) -> Iterator[str]:
    """With the matches one under another, and the sides cut to fit a terminal."""
    is_terminal = sys.stdout.isatty()
    name = pl.col("document_id").str.head(LONGEST_ID if is_terminal else sys.maxsize)
    head_cells = [pl.col("slice"), name]
    if has_confidence:
        percent = (100 * pl.col("confidence")).round().cast(pl.Int64)
        head_cells.insert(0, pl.format("{}%", percent).str.pad_start(4))
    cells = rows.select(pl.concat_str(head_cells, separator="  "), "left", "match", "right")
    lines = [[printable(cell) for cell in row] for row in cells.iter_rows()]
    head, side, match, room = (max(map(cell_len, column)) for column in zip(*lines, strict=True))
    if is_terminal:
        room = max((shutil.get_terminal_size().columns - head - match - 2) // 2, NARROWEST_SIDE)
        side = min(side, room)
    for source, left, word, right in lines:
        left = _cut(left[::-1], side)[::-1]
        gap = " " * (head + 2 + side - cell_len(source + left))
        yield f"{source}{gap}{left}{typer.style(word, bold=True)}{_cut(right, room)}"


def _cut(text: str, width: int) -> str:
    while cell_len(text) > width:
        text = text[:-1]
    return text
