"""Chooses the words to publish, to rank, and to draw neighbours from."""

from pathlib import Path

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.analyses.vocabulary.forms import merged_tallies
from semwarehouse_ingestion.analyses.vocabulary.words import VOCABULARY
from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.corpus.corpus import Corpus, Selection
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.slicing import slice_numbers
from semwarehouse_ingestion.text.forms import formula_debris

NEIGHBOR_WORDS = 5000
# A word has a vector for each slice and seed; where those are many, fewer words are published.
PUBLISHED_WORDS = 10_000
MANY_VECTORS_PER_WORD = 200
# Without text, a study reaches only published words. So a model of few periods publishes more.
IMPORTED_VECTORS = 100_000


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
    words = Corpus(corpus).by_frequency()
    is_prose = pl.lit(~formula_debris(tallies, words["word"], settings))
    word, rank = pl.col("word"), pl.when(is_prose).then(is_prose.cum_sum()).otherwise(float("inf"))
    (
        words.with_row_index("frequency_rank", 1)
        .with_columns(model=pl.lit(model))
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


CHOOSE_WORDS = Stage("choose_words", "cache/vocabulary", 3, choose_words)


def plan(runner: Runner, model: Model) -> Rounds:
    settings, slices = model.record.settings, len(model.embeddings.slices)
    if layout := model.corpus_layout:
        # Counted on the first batch, so that `add` unpublishes no word.
        first_built = slice_numbers(layout.corpus.documents(Selection(batch=0)), layout.slices)
        slices = len(np.unique(first_built))
    vectors_a_word = slices * len(settings.seeds)
    published = PUBLISHED_WORDS // (2 if vectors_a_word > MANY_VECTORS_PER_WORD else 1)
    if not layout:
        published = max(published, IMPORTED_VECTORS // vectors_a_word)
    tallies = yield from merged_tallies(runner, layout.token_folders if layout else [])
    yield [
        runner.task(
            CHOOSE_WORDS,
            model=model.name,
            corpus=model.embeddings.words,
            published=published,
            ranked=settings.rank_words,
            targets=model.tracked.targets,
            tracked=model.tracked.words,
            tallies=tallies,
            settings=settings.text,
        )
    ]


ANALYSIS = Analysis(("vocabulary",), plan)
ANALYSES = (ANALYSIS,)
