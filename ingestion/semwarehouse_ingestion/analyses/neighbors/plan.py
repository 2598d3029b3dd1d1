"""Each word's nearest neighbours in one slice, by cosine averaged over the seeds."""

from pathlib import Path

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.analyses.vocabulary.words import Vocabulary
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.records import Vectors
from semwarehouse_ingestion.vectors.alignment import unit_rows
from semwarehouse_ingestion.vectors.embedding import read_aligned

NEIGHBORS = 20
ROWS_PER_BATCH = 500


def find_neighbors(
    workspace: Workspace, model: str, label: str, aligned: Path, vocabulary: Path
) -> None:
    chosen = Vocabulary(vocabulary)
    words, by_seed = read_aligned(aligned, chosen.words("is_described"))
    vectors = side_by_side(by_seed)
    pool = np.flatnonzero(words.is_in(chosen.words("is_neighbor").implode()).to_numpy())
    candidates = np.ascontiguousarray(vectors[pool].T)
    # One more than is wanted, as a word of the pool finds itself.
    count = min(NEIGHBORS + 1, len(pool))
    nearest = np.zeros((len(words), count), np.int64)
    similarities = np.zeros((len(words), count), np.float32)
    for first in range(0, len(words) if count else 0, ROWS_PER_BATCH):
        block = slice(first, first + ROWS_PER_BATCH)
        cosines = vectors[block] @ candidates
        nearest[block] = np.argpartition(cosines, -count, axis=1)[:, -count:]
        similarities[block] = np.take_along_axis(cosines, nearest[block], axis=1)
    pairs = pl.DataFrame(
        {
            "word": words.gather(np.repeat(np.arange(len(words)), count)),
            "neighbor": words.gather(pool[nearest.ravel()]),
            "similarity": similarities.ravel().clip(-1, 1),
        }
    )
    (
        pairs.filter(pl.col("word") != pl.col("neighbor"))
        .sort("word", "similarity", "neighbor", descending=[False, True, False])
        .with_columns(model=pl.lit(model), slice=pl.lit(label))
        .with_columns(rank=pl.col("word").cum_count().over("word"))
        .filter(pl.col("rank") <= NEIGHBORS)
        .write_parquet(workspace.path / "neighbors.parquet")
    )


def side_by_side(by_seed: Vectors) -> Vectors:
    """One row a word, such that two rows' dot product is their mean cosine over the seeds."""
    return np.concatenate(unit_rows(by_seed), axis=1) / np.float32(len(by_seed) ** 0.5)


FIND_NEIGHBORS = Stage("find_neighbors", "cache/neighbors", 1, find_neighbors)


def plan(runner: Runner, model: Model) -> Rounds:
    described = model.vocabulary.described_digest()
    yield [
        runner.task(
            FIND_NEIGHBORS,
            identity=(aligned, described),
            model=model.name,
            label=label,
            aligned=aligned,
            vocabulary=model.vocabulary.folder,
        )
        for label, aligned in model.embeddings.aligned.items()
    ]


ANALYSIS = Analysis(("neighbors",), plan, needs=("vocabulary",))
ANALYSES = (ANALYSIS,)
