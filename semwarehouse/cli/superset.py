"""The command that writes a Superset dashboard."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from semwarehouse.cli import flags
from semwarehouse.cli.terminal import print_lines
from semwarehouse.database import Database


def superset(
    folder: flags.Folder,
    out: Annotated[Path, typer.Option("--out", metavar="FILE.zip", help="The bundle to write.")],
) -> None:
    """Write a dashboard for Apache Superset to import.

    Superset needs duckdb-engine, and must see the warehouse at the path that it has here.

    \b
    Example:
      semwarehouse superset ai --out ai-dashboard.zip
    """
    from semwarehouse.bi.bundle import write_bundle

    with closing(Database(folder)) as database:
        write_bundle(database, out.expanduser())
    print_lines([f"Wrote {out}. In Superset, open Dashboards and choose Import dashboards."])
