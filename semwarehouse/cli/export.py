"""The command that writes the views as files."""

from pathlib import Path
from typing import Annotated

import typer

from semwarehouse.charts import wording
from semwarehouse.cli import flags
from semwarehouse.cli.terminal import print_lines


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

    \b
    Example:
      semwarehouse export ai --out tables --format csv --view drift_rankings
    """
    from semwarehouse.bi.export import export as write_views

    for file, rows in write_views(folder, out.expanduser(), format_name, views or ()):
        print_lines([f"{file}: {wording.counted(rows, 'row')}"])
