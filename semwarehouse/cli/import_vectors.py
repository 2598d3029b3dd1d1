"""The command that makes a model of vectors trained elsewhere."""

from pathlib import Path
from typing import Annotated, Unpack

import typer

from semwarehouse.cli import flags
from semwarehouse.cli.build import print_summary, resumable
from semwarehouse.options import ImportOptions


@flags.with_flags(ImportOptions)
def import_vectors(
    sources: flags.Sources,
    out: Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder to build.")],
    **options: Unpack[ImportOptions],
) -> None:
    """Make a model of vectors trained elsewhere.

    One file a period, dated by its name: word2vec, GloVe, gensim, or HistWords' pairs.

    \b
    Example:
      semwarehouse import-vectors sgns --out histwords
    """
    from semwarehouse.building import operations

    with resumable():
        operations.import_vectors(sources, out.expanduser(), options)
    print_summary(out, options["model"])
