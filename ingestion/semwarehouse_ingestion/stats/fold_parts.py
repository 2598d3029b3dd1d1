"""Splits shifts into one part from each fold, and measures how the parts agree.

There is a shift for every word and every step between slices, so this is one kernel, which holds
one shift's parts at a time and skips the folds that have none.
"""

from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable

from semwarehouse_ingestion.engine import simd
from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.stats import folds
from semwarehouse_ingestion.stats.arrays import Floats
from semwarehouse_ingestion.stats.fold_sums import Runs
from semwarehouse_ingestion.stats.folds import FOLDS

# Squared lengths below this are the rounding of 32-bit sums.
ROUNDING = 1e-11
# A table has a column for each part. A row for each holds their products, and three rows follow.
SHARES, CORRECTIONS, ALONG = range(FOLDS, FOLDS + 3)
TABLE_ROW = simd.row_shape(np.empty(FOLDS, np.float32))


class Terms(NamedTuple):
    """A shift is a weighted sum of some cells' sums. Both are [word, shift, term]."""

    places: Integers
    factors: Floats


class Moments(NamedTuple):
    """Each is [word, shift], and zero where no fold has a part."""

    # The mean, variance and skew of the squared length of the parts' sum, with random signs.
    noise: Floats
    variance: Floats
    skew: Floats
    # The first two, about the shift itself, so that a real one is not taken for more noise.
    centred_noise: Floats
    centred_variance: Floats
    # From each fold's part along the shift, less its share of the whole.
    length_variance: Floats
    # Kish's count of the folds, by their shares of the variance.
    folds: Floats


def moments_of(runs: Runs, terms: Terms, means: tuple[Vectors, Vectors] | None = None) -> Moments:
    """`means` has the cells' [word, cell], and those that they would share [word, shift].

    Without them, the runs' sums are residuals that are corrected already.
    """
    *shape, width = terms.places.shape
    places, factors = (array.reshape(-1, width) for array in terms)
    bounds = np.searchsorted(runs.place, np.arange(places.max(initial=0) + 2))
    dimensions = runs.sums.shape[1]
    parts, table = simd.aligned_zeros(FOLDS + 1, dimensions), simd.aligned_zeros(ALONG + 1, FOLDS)
    own, pooled = (array.reshape(-1, dimensions) for array in means or (parts, parts))
    moments = np.zeros((len(Moments._fields), len(places)))
    room = np.empty(FOLDS, np.int64), *np.empty((2, FOLDS))
    _measure(
        places, factors, bounds, runs.fold, runs.weights, runs.sums, means is not None, own, pooled,
        simd.row_shape(parts), parts, table, moments, *room,
    )  # fmt: skip
    return Moments(*moments.reshape(len(moments), *shape))


@Kernel
def _measure(
    places: Integers,
    factors: Floats,
    bounds: Integers,
    fold_of_run: Integers,
    weights: Floats,
    sums: Vectors,
    has_means: bool,
    own: Vectors,
    pooled: Vectors,
    shape: simd.RowShape,
    parts: Vectors,
    table: Vectors,
    moments: Floats,
    part_of_fold: Integers,
    pulls: Floats,
    influences: Floats,
) -> None:
    for shift in range(len(places)):
        count, total = 0, 0.0
        for fold in range(FOLDS):
            part_of_fold[fold] = -1
        for term in range(places.shape[1]):
            place, factor = places[shift, term], factors[shift, term]
            if factor == 0:
                continue
            if has_means:
                # The last row holds what the cell's mean adds to the residual of each of its uses.
                simd.store(parts, FOLDS, simd.load(own, place, shape))
                simd.add_to(parts, FOLDS, np.float32(-1), simd.load(pooled, shift, shape))
            for run in range(bounds[place], bounds[place + 1]):
                part = part_of_fold[fold_of_run[run]]
                if part < 0:
                    part = part_of_fold[fold_of_run[run]] = count
                    count += 1
                    simd.store(parts, part, simd.zeros(shape))
                    pulls[part] = influences[part] = 0
                residual, weight = simd.load(sums, run, shape), np.float32(weights[run])
                residual = simd.add_scaled(residual, weight, simd.load(parts, FOLDS, shape))
                simd.add_to(parts, part, np.float32(factor), residual)
                pull = abs(factor) * weights[run]
                total += pull
                pulls[part] += pull
                influences[part] += pull * pull
        if total > 0:
            influence = squares = 0.0
            simd.store(table, CORRECTIONS, simd.zeros(TABLE_ROW))
            for part in range(count):
                table[SHARES, part] = pulls[part] / total
                table[CORRECTIONS, part] = folds.correction_for(pulls[part] / total)
                influence += influences[part]
                squares += influences[part] * influences[part]
                simd.store(table, part, simd.zeros(TABLE_ROW))
            moments[6, shift] = influence * influence / squares
            for i in range(count):
                correction = table[CORRECTIONS, i] if has_means else np.float32(1)
                row = simd.scale(correction, simd.load(parts, i, shape))
                simd.store(parts, i, row)
                for j in range(i + 1):
                    table[i, j] = table[j, i] = simd.dot(row, simd.load(parts, j, shape))
            _summarize(table, count, moments, shift)


@register_jitable
def _summarize(table: Vectors, count: int, moments: Floats, shift: int) -> None:
    """Fills in all of one shift's `moments` but the last, and clears the products' diagonal."""
    along, noise, whole = simd.zeros(TABLE_ROW), 0.0, 0.0
    for i in range(count):
        along = simd.add(along, simd.load(table, i, TABLE_ROW))
    simd.store(table, ALONG, along)
    for i in range(count):
        whole += table[ALONG, i]
        noise += table[i, i]
    centred_noise = centred_squares = spread = 0.0
    for i in range(count):
        share, beyond = table[SHARES, i], np.float32(table[ALONG, i] - table[SHARES, i] * whole)
        spread += np.float64(beyond * beyond)
        centred = simd.add_scaled(simd.load(table, i, TABLE_ROW), -share, along)
        centred = simd.add_scaled(centred, -beyond, simd.load(table, SHARES, TABLE_ROW))
        centred = simd.multiply(centred, simd.load(table, CORRECTIONS, TABLE_ROW))
        squared_correction = table[CORRECTIONS, i] * table[CORRECTIONS, i]
        own = squared_correction * (table[i, i] - share * (table[ALONG, i] + beyond))
        centred_noise += own
        centred_squares += squared_correction * simd.dot(centred, centred) - own * own
        table[i, i] = 0
    # In units of the noise, as the cube of a small number is too small for 32 bits.
    scale = np.float32(1 / (noise + ROUNDING))
    squares = cubes = 0.0
    for i in range(count):
        row, paths = simd.scale(scale, simd.load(table, i, TABLE_ROW)), simd.zeros(TABLE_ROW)
        for j in range(i):
            factor = table[i, j] * scale * scale
            paths = simd.add_scaled(paths, factor, simd.load(table, j, TABLE_ROW))
        squares += simd.dot(row, row)
        cubes += simd.dot(paths, row)
    variance = 2 * squares + ROUNDING * scale * ROUNDING * scale
    moments[0, shift], moments[1, shift] = noise, variance / scale / scale
    moments[2, shift] = 16 * cubes / (variance * np.sqrt(variance))
    moments[3, shift], moments[4, shift] = max(centred_noise, 0.0), max(2 * centred_squares, 0.0)
    moments[5, shift] = spread / whole if whole > 0 else 0.0
