"""Chooses the words to publish, to rank, and to draw neighbours from."""

from collections.abc import Generator
from pathlib import Path

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.analyses.vocabulary.forms import merged_tallies
from semwarehouse_ingestion.analyses.vocabulary.words import VOCABULARY
from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.corpus.corpus import Corpus, Selection
from semwarehouse_ingestion.corpus.layout import first_year
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Stage, Task, Workspace
from semwarehouse_ingestion.slicing import slice_numbers
from semwarehouse_ingestion.text.forms import formula_debris

NEIGHBOR_WORDS = 5000
# A word has a vector for each slice and seed; where those are many, fewer words are published.
PUBLISHED_WORDS = 10_000
MANY_VECTORS_PER_WORD = 200
# Without text, a study reaches only published words. So a model of few periods publishes more.
IMPORTED_VECTORS = 100_000
POOL, DEBRIS = "pool.parquet", "debris.parquet"


def find_pool(
    workspace: Workspace,
    corpus: Corpus,
    later_batches: list[int],
    size: int,
    tallies: list[Path],
    settings: TextSettings,
) -> None:
    """The most frequent words but the debris of formulas, as they were before `later_batches`."""
    words = corpus.by_frequency()
    if later_batches:
        later = corpus.documents(Selection(), "batch").filter(pl.col("batch").is_in(later_batches))
        added = pl.Series(corpus.stream(later).counts(len(words))).gather(words["id"])
        words = words.with_columns(pl.col("count") - added).filter(pl.col("count") > 0)
        words = words.sort("count", "word", descending=[True, False])
    is_debris = formula_debris(tallies, words["word"], settings)
    words.filter(~is_debris).select("word").head(size).write_parquet(workspace.path / POOL)
    words.filter(is_debris).select("word").write_parquet(workspace.path / DEBRIS)


def choose_words(
    workspace: Workspace,
    model: str,
    corpus: Corpus,
    published: int,
    ranked: int,
    targets: list[str],
    tracked: list[str],
    pools: dict[int, Path],
) -> None:
    """`pools` has the folders of `find_pool` by batch, the last batch among them."""

    def is_in(words: list[str] | pl.Series) -> pl.Expr:
        return pl.col("word").is_in(pl.Series(words, dtype=pl.String).implode())

    def listed(file: Path) -> pl.Expr:
        return is_in(pl.read_parquet(file, glob=False)["word"])

    in_pool = {batch: listed(folder / POOL) for batch, folder in pools.items()}
    is_prose = ~listed(pools[max(pools)] / DEBRIS)
    (
        corpus.by_frequency()
        .with_row_index("frequency_rank", 1)
        .with_columns(
            model=pl.lit(model),
            is_neighbor=in_pool[max(pools)],
            is_ranked=(is_prose & (is_prose.cum_sum() <= ranked)) | is_in(targets),
            is_tracked=is_in(tracked),
        )
        .with_columns(is_described=pl.any_horizontal(*in_pool.values(), "is_ranked", "is_tracked"))
        .with_columns(is_published=pl.col("is_described") | (pl.col("best_rank") <= published))
        .filter("is_published")
        .with_columns(
            pools=pl.concat_list(pl.when(in_pool[b]).then(b) for b in pools).list.drop_nulls()
        )
        .drop("best_rank")
        .write_parquet(workspace.path / VOCABULARY)
    )


FIND_POOL = Stage("find_pool", "cache/vocabulary", 1, find_pool)
CHOOSE_WORDS = Stage("choose_words", "cache/vocabulary", 4, choose_words)


def last_batches(model: Model) -> dict[str, int]:
    """For each slice, the last batch with a document in it. That batch's pool is the slice's, so
    an addition leaves the other slices' neighbours as they are."""
    slices = model.embeddings.slices
    batches = np.zeros(len(slices), np.int64)
    if len(model.record.batches) > 1:
        added = model.layout.corpus.documents(Selection(), "batch").filter(pl.col("batch") > 0)
        np.maximum.at(batches, slice_numbers(added, slices), added["batch"].to_numpy())
    return {slice_.label: int(batch) for slice_, batch in zip(slices, batches, strict=True)}


def _pool_task(runner: Runner, model: Model, batch: int) -> Generator[list[Task], None, Task]:
    batches, settings = model.record.batches, model.record.settings
    folders = [runner.root / name for each in batches[: batch + 1] for name in each.token_folders]
    tallies = yield from merged_tallies(runner, folders)
    source: object = model.embeddings.words
    if batches:
        # What decides the documents up to this batch, whatever follows it.
        shards = [each.token_folders for each in batches[: batch + 1]]
        source = shards, first_year(settings), settings.until
    return runner.task(
        FIND_POOL,
        identity=(source, NEIGHBOR_WORDS, settings.text),
        corpus=Corpus(model.embeddings.words),
        later_batches=list(range(batch + 1, len(batches))),
        size=NEIGHBOR_WORDS,
        tallies=tallies,
        settings=settings.text,
    )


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
    pools = {}
    for batch in sorted({*last_batches(model).values(), max(len(model.record.batches) - 1, 0)}):
        pools[batch] = yield from _pool_task(runner, model, batch)
    yield list(pools.values())
    yield [
        runner.task(
            CHOOSE_WORDS,
            model=model.name,
            corpus=Corpus(model.embeddings.words),
            published=published,
            ranked=settings.rank_words,
            targets=model.tracked.targets,
            tracked=model.tracked.words,
            pools={batch: task.folder for batch, task in pools.items()},
        )
    ]


ANALYSIS = Analysis(("vocabulary",), plan)
ANALYSES = (ANALYSIS,)
