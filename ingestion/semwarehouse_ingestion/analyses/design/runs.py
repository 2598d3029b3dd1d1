"""Joins consecutive documents where they are the lines or chapters of one work.

A run is a stretch of one file's documents that share a date. Files that are one document each run
on through their folder.
"""

from collections.abc import Sequence

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.design.survey import Survey
from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.stats.units import Units

MAX_PAIRS, MIN_PAIRS = 3000, 30
MIN_Z_SCORE = 5
# Cohen's kappa: how far beyond chance consecutive documents must share a date.
MIN_DATE_AGREEMENT = 0.4
# By how much the cosine of consecutive documents must exceed that of others of their year.
MIN_EXCESS = 0.04
# Likeness has faded where it is this share of that of consecutive documents.
FADED_SHARE = 0.1
# A block is this many times as long as likeness reaches, so that few works are cut in two.
REACHES_PER_BLOCK = 2
# More would add no power, as there are only 32 folds.
MAX_BLOCKS = 128


def find_blocks(survey: Survey, known: Sequence[Units], strata: Integers) -> Units | None:
    """A block for each document, if consecutive ones are alike beyond the `known` units."""
    order, run = _runs(survey.documents)
    sizes, dates = np.bincount(run), survey.column("date")[order]
    by_chance = np.square(np.unique(dates, return_counts=True)[1] / len(dates)).sum()
    agreement = (dates[1:] == dates[:-1]).sum() / max(len(dates) - 1, 1)
    if agreement - by_chance < MIN_DATE_AGREEMENT * (1 - by_chance):
        return None
    starts, copies = sizes.cumsum() - sizes, survey.sample.originals().astype(np.uint64)
    place, following = np.arange(len(run)) - starts[run], (run + 1) % len(sizes)

    def in_next_run(share: np.ndarray) -> Integers:
        return np.asarray(order[starts[following] + (share * sizes[following]).astype(np.int64)])

    # Where every year passes through the same sections in turn, the order is no work's.
    opposite = in_next_run((place + 0.5) / sizes[run])
    anywhere = in_next_run(np.random.default_rng(0).random(len(run)))

    def excess(lag: int, cells: Integers) -> tuple[float, float]:
        rows = np.c_[order[:-lag], order[lag:], opposite[lag:], anywhere[lag:]]
        return _excess_similarity(survey, rows[run[:-lag] == run[lag:]], cells, [copies, *known])

    mean, z_score = excess(1, survey.cells(strata))
    if mean < MIN_EXCESS or z_score < MIN_Z_SCORE:
        return None
    # Against the whole slice, as a work may have a year to itself.
    cells, reach = survey.cells(strata, by_year=False), 1
    faded = FADED_SHARE * excess(1, cells)[0]
    while excess(reach, cells)[0] > max(faded, 0):
        reach *= 2
    pieces = np.maximum(sizes // max(REACHES_PER_BLOCK * reach, len(run) // MAX_BLOCKS), 1)
    blocks = np.empty(len(run), np.uint64)
    blocks[order] = (pieces.cumsum() - pieces)[run] + place * pieces[run] // sizes[run]
    return blocks[survey.sample.originals()]


def _runs(documents: pl.DataFrame) -> tuple[Integers, Integers]:
    """The documents in their written order, and the run of each of those."""
    file = pl.col("file").fill_null("")
    source = pl.when(file.is_duplicated()).then(file).otherwise(file.str.replace(r"[^/\\]*$", ""))
    ordered = documents.select("date", "file", "row", source=source).with_row_index("document")
    ordered = ordered.sort("source", "file", "row", "document")
    order, run = ordered.select("document", run=pl.struct("date", "source").rle_id()).to_numpy().T
    return order.astype(np.int64), run.astype(np.int64)


def _excess_similarity(
    survey: Survey, rows: Integers, cells: Integers, known: Sequence[Units]
) -> tuple[float, float]:
    """How much more a document is like a later one than like any of its cell, and the z-score.

    Each of `rows` has the two, and then two of another run: at the later one's place, and at any.
    What the place alone adds is taken off.
    """
    first, second, opposite, anywhere = rows[rows[:, 0].argsort()].T
    # The corpus's order is random, so the next document of a cell is a random one.
    by_cell, following = np.argsort(cells, kind="stable"), np.empty_like(cells)
    following[by_cell] = np.roll(by_cell, -1)
    other = following[first]
    is_fair = (cells[first] == cells[other]) & (cells[first] == cells[second])
    for clustering in known:
        is_fair &= clustering[first] != clustering[second]
        is_fair &= clustering[first] != clustering[other]
    if is_fair.sum() < MIN_PAIRS:
        return 0, 0
    own, near, far, placed, unplaced = (
        survey.profiles.of(documents[is_fair][:MAX_PAIRS])
        for documents in (first, second, other, opposite, anywhere)
    )
    gains = np.einsum("nd,nd->n", own, (near - far) - (placed - unplaced))
    return float(gains.mean()), float(gains.mean() * np.sqrt(len(gains)) / (gains.std() + 1e-6))
