"""Each word's nearest neighbours in one slice, by cosine averaged over the seeds."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.analyses.vocabulary.plan import last_batches
from semwarehouse_ingestion.engine.results import key_of
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Stage, Task, Workspace
from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.vectors.alignment import unit_rows
from semwarehouse_ingestion.vectors.embedding import read_aligned, rows_in

NEIGHBORS = 20
ROWS_PER_BATCH = 512
# Columns are dealt into this many groups, whose maxima bound a row's largest values.
COLUMN_GROUPS = 128
SLICES_PER_TASK = 8


def find_neighbors(
    workspace: Workspace, model: str, aligned: dict[str, Path], words: list[str], pool: list[str]
) -> None:
    """For each of `words`, its nearest in `pool`. A file a slice, in order of word."""
    wanted = pl.Series(sorted(dict.fromkeys(words + pool)), dtype=pl.String)
    masks = [rows_in(pl.Series(some, dtype=pl.String), wanted) >= 0 for some in (words, pool)]
    for number, (label, folder) in enumerate(aligned.items()):
        found, by_seed = read_aligned(folder, wanted)
        rows, columns = (np.flatnonzero(mask[found]) for mask in masks)
        sizes, neighbor, similarity = _nearest(side_by_side(by_seed), rows, columns)
        names, word = wanted.to_arrow().take(found), np.flatnonzero(sizes)
        starts = pa.array(np.r_[0, sizes[word].cumsum()], pa.int32())
        table = {
            "model": pa.repeat(model, len(word)),
            "word": names.take(word),
            "slice": pa.repeat(label, len(word)),
            "neighbors": pa.ListArray.from_arrays(starts, names.take(neighbor)),
            "similarities": pa.ListArray.from_arrays(starts, similarity),
        }
        pq.write_table(
            pa.table(table),
            workspace.path / f"neighbors.{number}.parquet",
            use_dictionary=["model", "slice", "neighbors.list.element"],
            compression="none",
            write_statistics=False,
            store_schema=False,
        )


def side_by_side(by_seed: Vectors) -> Vectors:
    """One row a word, such that two rows' dot product is their mean cosine over the seeds."""
    return np.concatenate(unit_rows(by_seed), axis=1) / np.float32(len(by_seed) ** 0.5)


def _nearest(
    vectors: Vectors, rows: Integers, columns: Integers
) -> tuple[Integers, Integers, Vectors]:
    """How many each row has, and each neighbour and cosine. Of equals, the earlier is first."""
    candidates = vectors[columns].T
    found = [(rows[:0], columns[:0], np.zeros(0, np.float32))]
    for first in range(0, len(rows) if len(columns) else 0, ROWS_PER_BATCH):
        batch = rows[first : first + ROWS_PER_BATCH]
        cosines = vectors[batch] @ candidates
        # One more than is wanted, as a word of the pool finds itself.
        row, column = _largest(cosines, NEIGHBORS + 1)
        found.append((batch[row], columns[column], cosines[row, column].clip(-1, 1)))
    word, neighbor, cosine = (np.concatenate(part) for part in zip(*found, strict=True))
    # By word, then by falling cosine: one key sorts several times as fast as two.
    order = np.argsort(4.0 * word - cosine, kind="stable")
    order = order[(word != neighbor)[order]]
    sizes = np.bincount(word[order])
    rank = np.arange(1, len(order) + 1) - (sizes.cumsum() - sizes).repeat(sizes)
    kept = order[rank <= NEIGHBORS]
    return sizes.clip(max=NEIGHBORS), neighbor[kept], cosine[kept]


def _largest(values: Vectors, count: int) -> tuple[Integers, Integers]:
    """The rows and columns of each row's `count` largest values, and of a few more."""
    height, width = values.shape
    whole = values[:, : width - width % COLUMN_GROUPS].reshape(height, -1, COLUMN_GROUPS)
    bounds = np.sort(whole.max(axis=1, initial=-np.inf))[:, -count, None]
    return np.divmod(np.flatnonzero(values >= bounds), width)


FIND_NEIGHBORS = Stage("find_neighbors", "cache/neighbors", 3, find_neighbors)


def plan(runner: Runner, model: Model) -> Rounds:
    yield list(_tasks(runner, model))


def _tasks(runner: Runner, model: Model) -> Iterator[Task]:
    """The words outside a pool have tasks of their own: only they change with `add` and `track`."""
    described = model.vocabulary.table().filter("is_described").sort("word")
    batches = last_batches(model)
    for batch in sorted(set(batches.values())):
        is_pooled = described["pools"].list.contains(batch)
        pool, others = (described["word"].filter(m).to_list() for m in (is_pooled, ~is_pooled))
        slices = [item for item in model.embeddings.aligned.items() if batches[item[0]] == batch]
        for words, size in ((pool, 1), (others, SLICES_PER_TASK)):
            digest = key_of(words, pool)
            for first in range(0, len(slices) if words else 0, size):
                aligned = dict(slices[first : first + size])
                yield runner.task(
                    FIND_NEIGHBORS,
                    identity=(model.name, list(aligned.items()), digest),
                    model=model.name,
                    aligned=aligned,
                    words=words,
                    pool=pool,
                )


ANALYSIS = Analysis(("neighbors",), plan, needs=("vocabulary",))
ANALYSES = (ANALYSIS,)
