"""The command that prints one word's story."""

from collections import defaultdict
from contextlib import closing
from typing import Annotated

import polars as pl
import typer

from semwarehouse.cli import flags
from semwarehouse.cli.terminal import print_lines, print_table
from semwarehouse.database import Database
from semwarehouse.panels import wording
from semwarehouse.panels.panel import panels
from semwarehouse.panels.story import Stories, Story, tokens_of
from semwarehouse.queries import Row


def word(
    folder: flags.Folder,
    word: Annotated[str, typer.Argument(metavar="WORD", help="Any word of the corpus.")],
    model: flags.Model = None,
) -> None:
    """Print a word's story: what changed and when, its senses, neighbours and uses.

    \b
    Example:
      semwarehouse word ai deep
    """
    with closing(Database(folder)) as database:
        name = database.model(model)
        for number, token in enumerate(tokens_of(database, name, word)):
            if number:
                print()
            _print_story(Stories(database, name, [token])[token])


def _print_story(story: Story) -> None:
    has_text = story.stories.has_text
    uses = f"{wording.counted(story.count, 'occurrence')} " if has_text else ""
    print_lines([story.headline(), "", f"{story.word}: {uses}(model {story.stories.model})"])
    if has_text and not story.count:
        return
    print_lines([*story.details(), *story.stories.omissions, ""])
    _print_slices(story)
    for panel in panels().values():
        lines = list(panel.sentences(story))
        if lines and panel.title:
            lines = ["", panel.title, *(f"  {line}" for line in lines)]
        print_lines(lines)


def _print_slices(story: Story) -> None:
    rows: dict[str, Row] = defaultdict(dict)
    for panel in panels().values():
        for label, columns in (panel.columns(story) or {}).items():
            rows[label] |= columns
    if table := [{"slice": label, **row} for label, row in rows.items()]:
        print_table(pl.DataFrame(table, infer_schema_length=None))
