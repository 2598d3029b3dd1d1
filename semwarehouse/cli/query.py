"""The commands that print what a warehouse holds."""

import io
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import polars as pl
import typer
from rich.console import Console

from semwarehouse.cli import flags
from semwarehouse.cli.terminal import print_lines, print_table
from semwarehouse.database import Database
from semwarehouse.output import writing
from semwarehouse.panels.summary import warning_lines
from semwarehouse.tabular import FORMATS, write_frame
from semwarehouse_ingestion.checks import choice
from semwarehouse_ingestion.errors import SemwarehouseError


def query(
    folder: flags.Folder,
    sql: Annotated[str, typer.Argument(metavar="SQL", help="A DuckDB query.")],
    format_name: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="NAME",
            help="table, csv, json or parquet. Default: by the suffix of --out, or table.",
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FILE", help="Write here, not to stdout.")
    ] = None,
) -> None:
    """Run SQL on a warehouse.

    \b
    Example:
      semwarehouse query ai "from trend('deep', 'rigorous', 'neural')" --format csv
    """
    suffix = out.suffix.lower().lstrip(".") if out else ""
    if out and not format_name and suffix not in (*FORMATS, "txt"):
        raise SemwarehouseError(f"{out}: name a .csv, .json or .parquet file, or give --format.")
    chosen = format_name or (suffix if suffix in FORMATS else "table")
    choice("--format", chosen, ("table", *FORMATS))
    if chosen == "parquet" and out is None and sys.stdout.isatty():
        raise SemwarehouseError("Parquet is not for a terminal. Name a file with --out.")
    with closing(Database(folder)) as database:
        if out is None:
            _print(database.sql(sql), chosen)
        else:
            with writing(out, database) as partial:
                _save(database.sql(sql), chosen, partial)


def _print(frame: pl.DataFrame, format_name: str) -> None:
    if format_name == "table":
        print_table(frame)
    else:
        # Through Python's own stream, so that a closed pipe ends the command quietly.
        written = io.BytesIO()
        write_frame(frame, format_name, written)
        sys.stdout.buffer.write(written.getbuffer())


def _save(frame: pl.DataFrame, format_name: str, file: Path) -> None:
    if format_name == "table":
        with file.open("w", encoding="utf-8") as stream:
            print_table(frame, Console(file=stream, width=100_000), most_rows=len(frame))
    else:
        write_frame(frame, format_name, file)


def info(folder: flags.Folder) -> None:
    """Show a warehouse's models, slices, warnings and views.

    \b
    Example:
      semwarehouse info ai
    """
    with closing(Database(folder)) as database:
        print_lines([f"{database.file} (format version {database.about['format_version']})", ""])
        models = database.sql("select model, trainer, alignment, slicing, seeds from models")
        print_table(models)
        for model in models["model"]:
            print_lines(["", f"Slices of {model}"])
            sizes = (
                "select slice, documents, tokens, words from slices where model = ? order by time"
            )
            print_table(database.sql(sizes, [model]))
            print_lines(warning_lines(database, model))
        print()
        print_table(database.select("views"))
