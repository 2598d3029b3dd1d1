"""The command that writes the HTML report."""

from pathlib import Path
from typing import Annotated

import typer

from semwarehouse.cli import flags
from semwarehouse.cli.terminal import print_lines
from semwarehouse.warehouse import Warehouse


def report(
    folder: flags.Folder,
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="The .html file to write.")],
    model: flags.Model = None,
) -> None:
    """Write the findings and figures as one page that works offline.

    \b
    Example:
      semwarehouse report ai --out ai.html
    """
    with Warehouse(folder) as warehouse:
        written = warehouse.report(out, model=model)
    print_lines([f"Wrote {written} ({written.stat().st_size / 1e6:.1f} MB)."])
