"""Reads the ranked words' aligned vectors, and measures how far they move."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.analysis import Model
from semwarehouse_ingestion.analyses.contexts.grid import stray_slices
from semwarehouse_ingestion.analyses.drift.scores import MOVEMENT, REFERENCE_WORDS
from semwarehouse_ingestion.analyses.neighbors.plan import side_by_side
from semwarehouse_ingestion.corpus.corpus import Corpus, Selection
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Stage, Task, Workspace
from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.slicing import Slice, slice_numbers
from semwarehouse_ingestion.stats.movement import relative_movement
from semwarehouse_ingestion.vectors.embedding import aligned_words, read_aligned, rows_in

# A sample of the rarer words, so that a rare word's vectors have peers too.
RARE_REFERENCE_WORDS = 2000


def measure_movement(
    workspace: Workspace,
    corpus: Corpus,
    slices: list[Slice],
    aligned: list[Path],
    counted: Path,
    ids: list[int],
) -> None:
    """`counted` is the folder of `count_words`."""
    vocabulary = corpus.words()["word"]
    frequent = np.arange(min(REFERENCE_WORDS, len(vocabulary)))
    rare = np.geomspace(len(frequent), len(vocabulary), RARE_REFERENCE_WORDS).astype(np.int64) - 1
    reference = np.union1d(frequent, rare.clip(0))
    compared = np.union1d(reference, ids)
    words = vocabulary.gather(compared)
    counts = np.zeros((len(compared), len(slices)))
    is_stray = stray_slices(slice_numbers(corpus.documents(Selection()), slices))
    for number in np.flatnonzero(~is_stray):
        found = pl.read_parquet(counted / f"word_counts.{number}.parquet", glob=False)
        rows = rows_in(found["word"], words)
        has_vector = (rows >= 0) & (rows_in(aligned_words(aligned[number]), words) >= 0)
        counts[has_vector, number] = found["count"].to_numpy()[rows[has_vector]]

    def vectors() -> Iterator[tuple[Integers, Vectors]]:
        for number, folder in enumerate(aligned):
            rows = np.flatnonzero(counts[:, number])
            yield rows, side_by_side(read_aligned(folder, words[rows])[1])

    times = np.array([slice_.time for slice_ in slices])
    ratios = relative_movement(counts, times, vectors(), np.isin(compared, reference))
    np.save(workspace.path / MOVEMENT, ratios[np.searchsorted(compared, ids)])


MEASURE_MOVEMENT = Stage("measure_movement", "cache/evidence", 1, measure_movement)


def movement_task(runner: Runner, model: Model, ids: list[int]) -> Task:
    return runner.task(
        MEASURE_MOVEMENT,
        corpus=model.layout.corpus,
        slices=model.layout.slices,
        aligned=list(model.embeddings.aligned.values()),
        counted=model.files("word_counts")[0].parent,
        ids=ids,
    )
