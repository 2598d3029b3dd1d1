"""The commands that read documents. Their flags pass to the library by name."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from semwarehouse.cli import flags
from semwarehouse.cli.terminal import print_lines, print_table
from semwarehouse.database import Database
from semwarehouse.summary import summary_lines
from semwarehouse_ingestion.errors import SemwarehouseError


def build(
    context: typer.Context,
    sources: flags.Sources,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="DIR", help="The folder to build.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would be built, and write nothing.")
    ] = False,
    text: flags.Text = None,
    date: flags.Date = None,
    id: flags.Id = None,
    date_format: flags.DateFormat = None,
    encoding: flags.Encoding = None,
    metadata: flags.Metadata = None,
    max_rejected: flags.MaxRejected = None,
    since: flags.Since = None,
    until: flags.Until = None,
    slice: flags.Slice = None,
    split: flags.Split = None,
    tokenizer: flags.Tokenizer = None,
    phrases: flags.Phrases = None,
    coordinates: flags.Coordinates = None,
    rank_words: flags.RankWords = None,
    model: flags.NewModel = None,
    trainer: flags.Trainer = None,
    align: flags.Align = None,
    seeds: flags.Seeds = None,
    architecture: flags.Architecture = None,
    dimensions: flags.Dimensions = None,
    window: flags.Window = None,
    epochs: flags.Epochs = None,
    negatives: flags.Negatives = None,
    min_count: flags.MinCount = None,
    sample: flags.Sample = None,
    smoothness: flags.Smoothness = None,
    jobs: flags.Jobs = None,
    executor: flags.Executor = None,
    ray_address: flags.RayAddress = None,
    quiet: flags.Quiet = False,
) -> None:
    """Build a warehouse from dated text.

    Columns with obvious names are guessed. Finished work is kept, so the same command resumes.

    \b
    Example:
      semwarehouse build speeches.csv --out speeches --slice 5y --split party
    """
    from semwarehouse.building import operations
    from semwarehouse.building.preview import preview

    options = _library_options(context, "sources", "out", "dry_run")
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
        print_summary(out, model)


def add(
    context: typer.Context,
    folder: flags.Folder,
    sources: flags.Sources,
    model: flags.AddToModel = None,
    text: flags.Text = None,
    date: flags.Date = None,
    id: flags.Id = None,
    date_format: flags.DateFormat = None,
    encoding: flags.Encoding = None,
    metadata: flags.Metadata = None,
    max_rejected: flags.MaxRejected = None,
    jobs: flags.Jobs = None,
    executor: flags.Executor = None,
    ray_address: flags.RayAddress = None,
    quiet: flags.Quiet = False,
) -> None:
    """Append documents, training only the slices that they touch.

    The build's settings are used, and its source files are not needed.

    \b
    Example:
      semwarehouse add speeches speeches-2026.csv
    """
    from semwarehouse.building import operations

    with resumable():
        operations.add(sources, folder, _library_options(context, "folder", "sources"))
    print_summary(folder, model)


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


def _library_options(context: typer.Context, *positional: str) -> Any:
    return {name: value for name, value in context.params.items() if name not in positional}
