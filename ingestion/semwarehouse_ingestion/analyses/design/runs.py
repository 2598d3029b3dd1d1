"""Joins consecutive documents where they are the lines or chapters of one work.

A run is the documents of one file and date, in their order. Files that are one document each run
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
    copies = survey.sample.originals().astype(np.uint64)

    def excess(lag: int, cells: Integers) -> tuple[float, float]:
        pairs = np.c_[order[:-lag], order[lag:]][run[:-lag] == run[lag:]]
        return _excess_similarity(survey, pairs, cells, [copies, *known])

    mean, z_score = excess(1, survey.cells(strata))
    if mean < MIN_EXCESS or z_score < MIN_Z_SCORE:
        return None
    # Against the whole slice, as a work may have a year to itself.
    cells, reach = survey.cells(strata, by_year=False), 1
    faded = FADED_SHARE * excess(1, cells)[0]
    while excess(reach, cells)[0] > max(faded, 0):
        reach *= 2
    sizes = np.bincount(run)
    pieces = np.maximum(sizes // max(REACHES_PER_BLOCK * reach, len(run) // MAX_BLOCKS), 1)
    place = np.arange(len(run)) - (sizes.cumsum() - sizes)[run]
    blocks = np.empty(len(run), np.uint64)
    blocks[order] = (pieces.cumsum() - pieces)[run] + place * pieces[run] // sizes[run]
    return blocks[survey.sample.originals()]


def _runs(documents: pl.DataFrame) -> tuple[Integers, Integers]:
    """The documents in their written order, and the run of each of those."""
    file = pl.col("file").fill_null("")
    source = pl.when(file.is_duplicated()).then(file).otherwise(file.str.replace(r"[^/\\]*$", ""))
    ordered = documents.select("date", "file", "row", source=source).with_row_index("document")
    ordered = ordered.sort("date", "source", "file", "row", "document")
    order, run = ordered.select("document", run=pl.struct("date", "source").rle_id()).to_numpy().T
    return order.astype(np.int64), run.astype(np.int64)


def _excess_similarity(
    survey: Survey, pairs: Integers, cells: Integers, known: Sequence[Units]
) -> tuple[float, float]:
    """How much more alike the pairs are than a random pair of their cell, and its z-score."""
    first, second = pairs[pairs[:, 0].argsort()].T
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
    own, near, far = (survey.profiles.of(r[is_fair][:MAX_PAIRS]) for r in (first, second, other))
    gains = np.einsum("nd,nd->n", own, near - far)
    return float(gains.mean()), float(gains.mean() * np.sqrt(len(gains)) / (gains.std() + 1e-6))
