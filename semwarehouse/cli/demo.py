"""The demo: real text, from a build to findings and a report."""

from contextlib import closing, nullcontext
from pathlib import Path
from typing import Annotated

import typer

from semwarehouse import demo as sample
from semwarehouse.cli import flags
from semwarehouse.cli.build import print_summary, resumable
from semwarehouse.cli.terminal import print_lines, print_table
from semwarehouse.database import Database
from semwarehouse.warehouse import Warehouse
from semwarehouse_ingestion.printing import shell_argument


def demo(
    out: Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder to build.")] = Path(
        "demo"
    ),
    jobs: flags.Jobs = None,
) -> None:
    """Build the State of the Union addresses and show what changed.

    \b
    Example:
      semwarehouse demo --out demo
    """
    with resumable(), nullcontext() if jobs == 1 else sample.preparing():
        from semwarehouse.building import operations

        operations.build(sample.addresses(), out, {**sample.OPTIONS, "jobs": jobs})
    print_summary(out, None)
    with closing(Database(out)) as database:
        print_lines(["", "Which words changed most?", *sample.headlines(database)])
        print_lines(["", "Did these words move as one might guess?"])
        print_table(database.select("demo_trends"))
    with Warehouse(out) as warehouse:
        warehouse.report(out / "report.html")
    print_lines(
        ["", sample.CREDIT, f"{out / 'report.html'} has the figures, in one file to share."]
    )
    print_lines([f"To explore any word in a browser: semwarehouse serve {shell_argument(out)}"])
