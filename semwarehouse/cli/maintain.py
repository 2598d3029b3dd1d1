"""The commands that change a warehouse and read no documents."""

from pathlib import Path
from typing import Annotated

import typer

from semwarehouse.cli import flags
from semwarehouse.cli.build import print_summary, resumable
from semwarehouse.cli.terminal import print_table
from semwarehouse.warehouse import Warehouse

TREND_COLUMNS = [
    "model",
    "target",
    "from_word",
    "to_word",
    "tested_slope",
    "q_value",
    "verdict",
    "note",
]


def track(
    folder: flags.Folder,
    target: Annotated[str | None, typer.Argument(help="A word, or a concept: a,b.")] = None,
    from_word: Annotated[str | None, typer.Argument(metavar="FROM", help="One end.")] = None,
    to_word: Annotated[str | None, typer.Argument(metavar="TO", help="The other.")] = None,
    file: Annotated[
        Path | None, typer.Option("--file", metavar="FILE", help="A table of triples instead.")
    ] = None,
    category: Annotated[
        str | None, typer.Option("--category", metavar="TEXT", help="Your label for the triple.")
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Stop tracking them.")] = False,
    jobs: flags.Jobs = None,
    quiet: flags.Quiet = False,
) -> None:
    """Add triples to the views.

    No stored vector changes. The first triple trains an embedding for each group of a split.

    \b
    Example:
      semwarehouse track ai deep rigorous neural
    """
    with Warehouse(folder) as warehouse, resumable():
        trends = warehouse.track(
            target,
            from_word,
            to_word,
            category=category,
            coordinates=file,
            remove=remove,
            jobs=jobs,
            quiet=quiet,
        )
    if not remove:
        print_table(trends.select(TREND_COLUMNS))


def upgrade(folder: flags.Folder, jobs: flags.Jobs = None, quiet: flags.Quiet = False) -> None:
    """Migrate a folder of an earlier release, as opening it would. Trains nothing.

    \b
    Example:
      semwarehouse upgrade ai
    """
    from semwarehouse.building import operations

    with resumable():
        operations.upgrade(folder, {"jobs": jobs, "quiet": quiet})
    print_summary(folder, None)


def clean(
    folder: flags.Folder,
    drop_model: Annotated[
        str | None, typer.Option("--drop-model", metavar="NAME", help="First remove this model.")
    ] = None,
) -> None:
    """Remove cached work that no model uses.

    \b
    Example:
      semwarehouse clean ai
    """
    from semwarehouse.building import operations

    if drop_model is not None:
        operations.drop_model(folder, drop_model)
    print(f"Freed {operations.clean(folder) / 1e6:,.1f} MB.")
