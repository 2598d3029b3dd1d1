"""The command that tells one word's story, from whatever the warehouse has about it."""

from collections.abc import Iterator
from contextlib import closing
from typing import Annotated

import polars as pl
import typer

from semwarehouse.charts import wording
from semwarehouse.cli import flags
from semwarehouse.cli.terminal import print_lines, print_table
from semwarehouse.database import Database
from semwarehouse.usages import search_usages
from semwarehouse_ingestion.errors import SemwarehouseError

NEIGHBORS, SNIPPETS = 8, 3


def word(
    folder: flags.Folder,
    word: Annotated[str, typer.Argument(metavar="WORD", help="Any word of the corpus.")],
    model: flags.Model = None,
) -> None:
    """Print a word's story: its rank, frequency, neighbours and uses over time.

    \b
    Example:
      semwarehouse word ai deep
    """
    with closing(Database(folder)) as database:
        name = database.model(model)
        for number, token in enumerate(_tokens(database, name, word)):
            if number:
                print()
            _tell(database, name, token)


def _tokens(database: Database, model: str, typed: str) -> list[str]:
    """A comma parts the words of a concept, unless the corpus has the whole as one token."""
    if database.select("word_frequency", model=model, words=[typed])["count"].sum():
        return [typed]
    terms = database.select("chart_terms", model=model, first=typed, second=typed, third=typed)
    return str(terms.item()[0]).split("|")


def _tell(database: Database, model: str, token: str) -> None:
    counts = database.select("word_frequency", model=model, words=[token])
    total = int(counts["count"].sum())
    print_lines([f"{token}: {wording.counted(total, 'occurrence')} (model {model})"])
    if not total:
        return
    facts = database.select("word_facts", model=model, word=token).to_dicts()
    unranked = ["It is not among the ranked words. `semwarehouse track` ranks any target."]
    print_lines([*(wording.word_sentences(facts[0]) if facts else unranked), ""])
    table = counts.select("slice", "count", pl.col("per_million").round(1))
    print_table(_with_neighbors(table, database, model, token))
    trends = database.select("word_trends", model=model, word=token)
    if len(trends):
        print_lines(["", "Tracked triples"])
        print_lines(
            f"  {trend['target']}, from {trend['from_word']} to {trend['to_word']}: "
            + wording.verdict_sentence(trend)
            for trend in trends.iter_rows(named=True)
        )
    print_lines(_snippet_lines(database, token))


def _with_neighbors(
    table: pl.DataFrame, database: Database, model: str, token: str
) -> pl.DataFrame:
    try:
        nearest = database.sql("from nearest(?, k := ?, model := ?)", [[token], NEIGHBORS, model])
    except SemwarehouseError as too_rare:
        print_lines([f"No neighbours: {too_rare}", ""])
        return table
    lists = nearest.group_by("slice").agg(neighbours=pl.col("neighbor").str.join(", "))
    return table.join(lists, on="slice", how="left", maintain_order="left")


def _snippet_lines(database: Database, token: str) -> Iterator[str]:
    snippets = database.select("word_snippets", words=[token], each=SNIPPETS)
    if snippets.is_empty():
        try:
            snippets = _early_and_late(search_usages(database, [token], SNIPPETS))
        except SemwarehouseError as no_corpus:
            yield from ("", f"No snippets: {no_corpus}")
    halves = snippets.partition_by("is_late")
    for half, title in zip(
        halves, ["Early uses", "Late uses"] if halves[1:] else ["Uses"], strict=False
    ):
        yield from ("", title)
        for row in half.iter_rows(named=True):
            yield f"  {row['slice']}  …{row['snippet']}…  [{row['document_id']}]"


def _early_and_late(found: pl.DataFrame) -> pl.DataFrame:
    time = pl.col("time")
    halves = found.with_columns(is_late=time > (time.min() + time.max()) / 2)
    return pl.concat(
        [halves.filter(is_late=False).head(SNIPPETS), halves.filter("is_late").tail(SNIPPETS)]
    )
