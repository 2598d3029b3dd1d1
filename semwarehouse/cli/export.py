"""The commands that write the views as files."""

from pathlib import Path
from typing import Annotated

import typer

from semwarehouse.cli import flags
from semwarehouse.cli.terminal import print_lines
from semwarehouse.panels import wording
from semwarehouse.warehouse import Warehouse


def export(
    folder: flags.Folder,
    out: Annotated[Path, typer.Option("--out", metavar="FOLDER", help="The folder to write to.")],
    format_name: Annotated[
        str, typer.Option("--format", metavar="NAME", help="parquet or csv.")
    ] = "parquet",
    views: Annotated[
        list[str] | None,
        typer.Option("--view", metavar="NAME", help="Only this view; repeatable. Default: all."),
    ] = None,
) -> None:
    """Write the views as files, for tools with no DuckDB driver.

    The files are as confidential as the corpus. `share` writes the figures alone.

    \b
    Example:
      semwarehouse export ai --out tables --format csv --view drift_rankings
    """
    from semwarehouse.bi.export import export as write_views

    for file, rows in write_views(folder, out.expanduser(), format_name, views or ()):
        print_lines([f"{file}: {wording.counted(rows, 'row')}"])


def share(
    folder: flags.Folder,
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="The DuckDB file to write.")],
    model: flags.Model = None,
) -> None:
    """Write one model's figures as a DuckDB file to pass on.

    It has no text, no document ids, and no column of the source but the values of its splits.

    \b
    Example:
      semwarehouse share ai --out ai-figures.duckdb
    """
    with Warehouse(folder) as warehouse:
        print_lines([f"Wrote {warehouse.share(out, model=model)}. Open it with: duckdb -readonly"])
