"""The command that shows what the tests find where there is nothing to find."""

from typing import Annotated

import typer

from semwarehouse.cli import flags
from semwarehouse.cli.terminal import print_table
from semwarehouse.warehouse import Warehouse


def placebo(
    folder: flags.Folder,
    by: Annotated[
        str | None,
        typer.Option(
            "--by", metavar="COL", help="Deal this column's values, not the model's own units."
        ),
    ] = None,
    seed: Annotated[int, typer.Option("--seed", metavar="N", help="Another deal.")] = 0,
    model: flags.Model = None,
    jobs: flags.Jobs = None,
    quiet: flags.Quiet = False,
) -> None:
    """Repeat the tests with dates and groups dealt at random. Trains and stores nothing.

    Every placebo finding is false. If --by COL gives many, build with --cluster COL.

    \b
    Example:
      semwarehouse placebo speeches --by country
    """
    with Warehouse(folder) as warehouse:
        print_table(warehouse.placebo(by=by, seed=seed, model=model, jobs=jobs, quiet=quiet))
