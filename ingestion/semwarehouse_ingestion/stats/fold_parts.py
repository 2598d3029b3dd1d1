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
from semwarehouse_ingestion.stats.arrays import Floats
from semwarehouse_ingestion.stats.fold_sums import Runs
from semwarehouse_ingestion.stats.folds import FOLDS, correction_for

# Squared lengths below this are the rounding of 32-bit sums.
ROUNDING = 1e-11
# A row of the parts' products with each other.
PRODUCTS = simd.row_shape(np.empty(FOLDS, np.float32))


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
    parts, products = simd.aligned_zeros(FOLDS + 1, dimensions), simd.aligned_zeros(FOLDS, FOLDS)
    own, pooled = (array.reshape(-1, dimensions) for array in means or (parts, parts))
    moments = np.zeros((len(Moments._fields), len(places)))
    room = np.empty(FOLDS, np.int64), *np.empty((4, FOLDS))
    _measure(
        places, factors, bounds, runs.fold, runs.weights, runs.sums, means is not None, own, pooled,
        simd.row_shape(parts), parts, products, moments, *room,
    )  # fmt: skip
    return Moments(*moments.reshape(len(moments), *shape))


@Kernel
def _measure(
    places: Integers,
    factors: Floats,
    bounds: Integers,
    folds: Integers,
    weights: Floats,
    sums: Vectors,
    has_means: bool,
    own: Vectors,
    pooled: Vectors,
    shape: simd.RowShape,
    parts: Vectors,
    products: Vectors,
    moments: Floats,
    part_of_fold: Integers,
    shares: Floats,
    influences: Floats,
    corrections: Floats,
    along: Floats,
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
                part = part_of_fold[folds[run]]
                if part < 0:
                    part = part_of_fold[folds[run]] = count
                    count += 1
                    simd.store(parts, part, simd.zeros(shape))
                    shares[part] = influences[part] = 0
                residual, weight = simd.load(sums, run, shape), np.float32(weights[run])
                residual = simd.add_scaled(residual, weight, simd.load(parts, FOLDS, shape))
                simd.add_to(parts, part, np.float32(factor), residual)
                pull = abs(factor) * weights[run]
                total += pull
                shares[part] += pull
                influences[part] += pull * pull
        if total > 0:
            influence = squares = 0.0
            for part in range(count):
                shares[part] /= total
                corrections[part] = correction_for(shares[part])
                influence += influences[part]
                squares += influences[part] * influences[part]
                simd.store(products, part, simd.zeros(PRODUCTS))
            moments[6, shift] = influence * influence / squares
            for i in range(count):
                row = simd.load(parts, i, shape)
                for j in range(i + 1):
                    product = simd.dot(row, simd.load(parts, j, shape))
                    scale = corrections[i] * corrections[j] if has_means else 1.0
                    products[i, j] = products[j, i] = product * scale
            _summarize(products, count, shares, corrections, along, moments, shift)


@register_jitable
def _summarize(
    products: Vectors,
    count: int,
    shares: Floats,
    corrections: Floats,
    along: Floats,
    moments: Floats,
    shift: int,
) -> None:
    """Fills in all of one shift's `moments` but the last, and clears the products' diagonal."""
    noise = whole = 0.0
    for i in range(count):
        total = 0.0
        for j in range(count):
            total += products[i, j]
        along[i] = total
        whole += total
    centred_noise = spread = 0.0
    for i in range(count):
        beyond = along[i] - shares[i] * whole
        spread += beyond * beyond
        centred = products[i, i] - shares[i] * (along[i] + beyond)
        centred_noise += corrections[i] * corrections[i] * centred
        noise += products[i, i]
        products[i, i] = 0
    # In units of the noise, as the cube of a small number is too small for 32 bits.
    scale = 1 / (noise + ROUNDING)
    squares = centred_squares = cubes = 0.0
    for i in range(count):
        beyond, paths = along[i] - shares[i] * whole, simd.zeros(PRODUCTS)
        for j in range(i):
            product = np.float64(products[i, j])
            centred = product - shares[i] * along[j] - shares[j] * beyond
            centred *= corrections[i] * corrections[j]
            squares += product * product
            centred_squares += centred * centred
            factor = np.float32(product * scale * scale)
            paths = simd.add_scaled(paths, factor, simd.load(products, j, PRODUCTS))
        cubes += simd.dot(paths, simd.load(products, i, PRODUCTS)) * scale
    variance = (4 * squares + ROUNDING * ROUNDING) * scale * scale
    moments[0, shift], moments[1, shift] = noise, 4 * squares
    moments[2, shift] = 16 * cubes / (variance * np.sqrt(variance))
    moments[3, shift], moments[4, shift] = max(centred_noise, 0.0), 4 * centred_squares
    moments[5, shift] = spread / whole if whole > 0 else 0.0
