"""The commands that read documents. Their flags pass to the library by name."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, Unpack

import typer

from semwarehouse.cli import flags
from semwarehouse.cli.terminal import print_lines, print_table
from semwarehouse.database import Database
from semwarehouse.options import AddOptions, BuildOptions
from semwarehouse.panels.summary import summary_lines
from semwarehouse_ingestion.errors import SemwarehouseError


@flags.with_flags(BuildOptions)
def build(
    sources: flags.Sources,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="DIR", help="The folder to build.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would be built, and write nothing.")
    ] = False,
    **options: Unpack[BuildOptions],
) -> None:
    """Build a warehouse from dated text.

    Columns with obvious names are guessed. Finished work is kept, so the same command resumes.

    \b
    Example:
      semwarehouse build speeches.csv --out speeches --slice 5y --split party
    """
    from semwarehouse.building import operations
    from semwarehouse.building.preview import preview

    if dry_run:
        planned = preview(sources, options)
        print_lines(planned.before)
        print_table(planned.slices)
        print_lines(planned.after)
    elif out is None:
        raise SemwarehouseError("Name the folder to build with --out DIR.")
    else:
        with resumable():
            operations.build(sources, out.expanduser(), options)
        print_summary(out, options["model"])


@flags.with_flags(AddOptions)
def add(
    folder: flags.Folder,
    sources: flags.Sources,
    **options: Unpack[AddOptions],
) -> None:
    """Append documents, training only the slices that they touch.

    The build's settings are used, and its source files are not needed.

    \b
    Example:
      semwarehouse add speeches speeches-2026.csv
    """
    from semwarehouse.building import operations

    with resumable():
        operations.add(sources, folder, options)
    print_summary(folder, options["model"])


@contextmanager
def resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        typer.echo("Interrupted. Finished work is kept: the same command resumes.", err=True)
        raise typer.Exit(130) from None


def print_summary(folder: Path, model: str | None) -> None:
    with closing(Database(folder)) as database:
        print_lines(summary_lines(database, model))
