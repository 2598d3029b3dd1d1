"""Chooses the words to publish, to rank, and to draw neighbours from."""

from pathlib import Path

import polars as pl

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.store.corpus import Corpus
from semwarehouse_ingestion.store.vocabulary import VOCABULARY
from semwarehouse_ingestion.tasks import Stage, Workspace
from semwarehouse_ingestion.text.forms import formula_debris

NEIGHBOR_WORDS = 5000


def choose_words(
    workspace: Workspace,
    model: str,
    corpus: Path,
    published: int,
    ranked: int,
    targets: list[str],
    tracked: list[str],
    tallies: list[Path],
    settings: TextSettings,
) -> None:
    words = Corpus(corpus).words()
    is_prose = pl.lit(~formula_debris(tallies, words["word"], settings))
    word, rank = pl.col("word"), pl.when(is_prose).then(is_prose.cum_sum()).otherwise(float("inf"))
    (
        words.with_row_index("id")
        .with_columns(model=pl.lit(model), frequency_rank=pl.col("id") + 1)
        .with_columns(
            is_neighbor=rank <= NEIGHBOR_WORDS,
            is_ranked=(rank <= ranked) | word.is_in(pl.Series(targets, dtype=pl.String).implode()),
            is_tracked=word.is_in(pl.Series(tracked, dtype=pl.String).implode()),
        )
        .with_columns(is_described=pl.any_horizontal("is_neighbor", "is_ranked", "is_tracked"))
        .with_columns(is_published=pl.col("is_described") | (pl.col("best_rank") <= published))
        .filter("is_published")
        .drop("best_rank")
        .write_parquet(workspace.path / VOCABULARY)
    )


CHOOSE_WORDS = Stage("choose_words", "cache/vocabulary", 1, choose_words)
