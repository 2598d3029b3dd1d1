"""The command: a thin skin on the library."""

import gc
import sys
from typing import Annotated

import pyarrow as pa
import typer

import semwarehouse
from semwarehouse.cli import (
    build,
    concordance,
    demo,
    export,
    import_vectors,
    maintain,
    placebo,
    plot,
    query,
    report,
    senses,
    serve,
    superset,
    word,
)
from semwarehouse.cli.terminal import guarded

OBJECTS_PER_COLLECTION = 200_000

app = typer.Typer(
    name="semwarehouse",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
COMMANDS = (
    demo.demo,
    build.build,
    build.add,
    import_vectors.import_vectors,
    maintain.track,
    query.query,
    query.info,
    word.word,
    senses.senses,
    placebo.placebo,
    concordance.concordance,
    serve.serve,
    report.report,
    plot.plot,
    export.export,
    export.share,
    superset.superset,
    maintain.upgrade,
    maintain.clean,
)
for command in COMMANDS:
    app.command()(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"semwarehouse {semwarehouse.__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """A warehouse for how word meanings change over time.

    \b
    Example:
      semwarehouse build speeches.csv --out speeches
    """


def main() -> None:
    """Runs the command in a process that is its own."""
    _skip_pandas_import()
    # Most objects come from imports and last to the end, so looking for garbage finds little.
    gc.freeze()
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    try:
        run()
    finally:
        gc.freeze()


def run() -> None:
    with guarded():
        # Sources are globbed by the readers. On Windows, Click would also glob words and SQL.
        app(prog_name="semwarehouse", windows_expand_args=False)


def _skip_pandas_import() -> None:
    """pyarrow looks for pandas once, and imports it if it can. Nothing here needs that."""

    class Hiding:
        def find_spec(self, name: str, *_: object, **__: object) -> None:
            if name == "pandas":
                raise ModuleNotFoundError(name)

    sys.meta_path.insert(0, hiding := Hiding())
    pa.array([])
    sys.meta_path.remove(hiding)
