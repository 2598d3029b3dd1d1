"""The command that finds, corrects and prints senses."""

import re
from pathlib import Path
from typing import Annotated, Any, Unpack

import polars as pl
import typer

from semwarehouse.cli import flags
from semwarehouse.cli.build import resumable
from semwarehouse.cli.terminal import print_lines, print_table
from semwarehouse.options import RunOptions
from semwarehouse.warehouse import Warehouse
from semwarehouse_ingestion.errors import SemwarehouseError

SHARES = ["share", "first_share", "last_share"]
MAX_EXAMPLES = 30


def _option(flag: str, metavar: str, help_text: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help_text, show_default=False)


@flags.with_flags(RunOptions)
def senses(
    folder: flags.Folder,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[WORD...]", help="Default: all that are stored.")
    ] = None,
    file: Annotated[Path | None, _option("--file", "FILE", "More words, one a line.")] = None,
    encoder: Annotated[
        str | None, _option("--encoder", "NAME_OR_FOLDER", "A Hugging Face encoder to use.")
    ] = None,
    name: Annotated[
        list[str] | None, _option("--name", "N=NAME", "Name a sense; repeatable.")
    ] = None,
    merge: Annotated[
        list[str] | None, _option("--merge", "N,N", "Count these senses as one; repeatable.")
    ] = None,
    remove: Annotated[
        bool, typer.Option("--remove", help="Forget that these words were asked for or corrected.")
    ] = False,
    model: flags.Model = None,
    **options: Unpack[RunOptions],
) -> None:
    """Find, store and print words' senses, and which were gained and lost.

    \b
    Example:
      semwarehouse senses speeches climate
      semwarehouse senses speeches climate --name 1=weather
    """
    names, merges = dict(map(_name, name or ())), [_numbers(typed) for typed in merge or ()]
    with Warehouse(folder) as warehouse, resumable():
        found = warehouse.senses(
            words,
            file=file,
            encoder=encoder,
            name=names,
            merge=merges,
            remove=remove,
            model=model,
            **options,
        )
    if not remove:
        _print(found)


def _print(found: pl.DataFrame) -> None:
    unused = ["name"] if found["name"].is_null().all() else []
    print_table(found.with_columns(pl.col(SHARES).round(2)).drop("example", *unused))
    if len(found) <= MAX_EXAMPLES:
        examples = found.select(pl.format("{} {}: {}", "word", "sense", "example")).drop_nulls()
        print_lines(["", *examples.to_series()])


def _name(typed: str) -> tuple[int, str]:
    if not (parts := re.fullmatch(r"\s*(\d{1,9})\s*=(.*)", typed, re.DOTALL)):
        raise SemwarehouseError(
            f'--name takes a sense and its name, as in 2=weather: not "{typed}".'
        )
    return int(parts[1]), parts[2]


def _numbers(typed: str) -> list[int]:
    if not re.fullmatch(r" *\d{1,9} *(, *\d{1,9} *)*", typed):
        raise SemwarehouseError(f'--merge takes the numbers of senses, as in 1,3: not "{typed}".')
    return [int(number) for number in typed.split(",")]
