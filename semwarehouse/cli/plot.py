"""The command that saves one chart. Its words are the arguments of the method of `wh.plot`."""

import inspect
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from semwarehouse.charts.files import IMAGE_SUFFIXES, destination, save_image
from semwarehouse.cli import flags
from semwarehouse.cli.terminal import print_lines
from semwarehouse.database import Database
from semwarehouse.panels.panel import panels
from semwarehouse_ingestion.checks import choice
from semwarehouse_ingestion.errors import SemwarehouseError

KINDS = {
    method.replace("_", "-"): words
    for panel in panels().values()
    for method, words in panel.plots.items()
}
KIND_LIST = "\b\nKinds, and their words:\n" + "\n".join(
    f"  {kind} {words}".rstrip() for kind, words in KINDS.items()
)


def plot(
    folder: flags.Folder,
    kind: Annotated[
        str, typer.Argument(metavar="KIND", help=KIND_LIST, autocompletion=lambda: list(KINDS))
    ],
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help="A .svg, .png or .pdf file.")],
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[WORDS]...", help="As the kind needs.")
    ] = None,
    model: flags.Model = None,
    limit: Annotated[
        int | None,
        typer.Option(metavar="N", help="Rows of trends, drift or change-points. Default: 25."),
    ] = None,
) -> None:
    """Save one chart as SVG, PNG or PDF.

    \b
    Example:
      semwarehouse plot ai positions deep rigorous neural --out deep.svg
    """
    from semwarehouse.panels.plots import Plots

    kind = choice("The chart", kind.replace("_", "-"), list(KINDS))
    path = destination(out, IMAGE_SUFFIXES)
    options = {name: v for name, v in (("model", model), ("limit", limit)) if v is not None}
    with closing(Database(folder)) as database:
        draw = getattr(Plots(database), kind.replace("-", "_"))
        signature = inspect.signature(draw)
        if unused := sorted(options.keys() - signature.parameters.keys()):
            raise SemwarehouseError(f"The chart {kind} takes no --{unused[0]}. Leave it out.")
        try:
            signature.bind(*words or ())
        except TypeError:
            raise SemwarehouseError(
                f"The chart {kind} takes {KINDS[kind] or 'no words'}, and was given "
                f"{' '.join(words or ['none'])}."
            ) from None
        save_image(draw(*words or (), **options), path, database)
    print_lines([f"Wrote {path}."])
