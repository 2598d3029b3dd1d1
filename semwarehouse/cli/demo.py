"""The demo: the State of the Union addresses, from text to findings."""

from pathlib import Path
from typing import Annotated

import typer


def demo(
    out: Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder to build.")] = Path(
        "demo"
    ),
) -> None:
    """Build the State of the Union addresses and print what changed.

    \b
    Example:
      semwarehouse demo --out demo
    """
