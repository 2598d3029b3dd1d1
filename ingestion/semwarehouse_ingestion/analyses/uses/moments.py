"""Sums over all sampled uses, which no query could afford: words' means and the corpus's drift."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.uses.sampling import CLOSENESS, Drawn
from semwarehouse_ingestion.engine import simd
from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.stats.arrays import Floats, divide, effective_count, squared_lengths
from semwarehouse_ingestion.stats.folds import FOLDS, multiway_variance, residual_correction

USES_PER_BATCH = 2**14


class Moments(NamedTuple):
    # For each use, what its neighbours' sum is divided by. 0 if it has no neighbour.
    lengths: NDArray[np.int32]
    # [word, dimension]
    means: Vectors
    # For each word, the variance of its mean, summed over the dimensions.
    noise: Floats
    # [dimension]: the words' shares of that variance, added up.
    noise_shape: Floats
    # [cell, dimension]: weighted sums of contexts less their words' means, and [cell] the weights.
    deviations: Floats
    weights: Floats


def measure(
    drawn: Drawn,
    neighbors: NDArray[np.int16],
    space: Vectors,
    whitening: Vectors,
    folds: Integers,
    cells: Integers,
    shape: tuple[int, int],
) -> Moments:
    """`folds` is [document, clustering], `cells` [use, margin] and `shape` (words, cells).

    As in the build's tests, a context has unit length before whitening, and a document that has
    the word k times weighs the root of k.
    """
    (words, cell_count), dimensions = shape, space.shape[1]
    rows = simd.aligned_zeros(len(space), dimensions)
    rows[:, :dimensions] = space
    lengths, means = np.zeros(len(neighbors), np.int32), np.zeros((words, dimensions), np.float32)
    noise, noise_shape = np.zeros(words), np.zeros(dimensions)
    deviations, cell_weights = np.zeros((cell_count, dimensions)), np.zeros(cell_count)
    bounds = np.searchsorted(drawn.slot, np.arange(words + 1))
    cuts = np.unique(np.r_[np.searchsorted(bounds, range(0, bounds[-1], USES_PER_BATCH)), words])
    for first, end in pairwise(cuts):
        uses = slice(bounds[first], bounds[end])
        slot, document = drawn.slot[uses] - first, drawn.document[uses]
        sums = simd.aligned_zeros(len(slot), dimensions)
        _sum_neighbors(neighbors[uses], CLOSENESS, rows, simd.row_shape(rows), sums)
        contexts = sums[:, :dimensions]
        lengths[uses] = np.rint(np.sqrt(np.square(contexts) @ whitening**-2))
        contexts /= lengths[uses].clip(1)[:, None].astype(np.float32)

        run = np.cumsum((np.diff(slot, prepend=-1) != 0) | (np.diff(document, prepend=-1) != 0))
        has_context = lengths[uses] > 0
        weight = divide(np.sqrt(drawn.occurrences[uses]), np.bincount(run, has_context)[run])
        weight *= has_context / drawn.share[uses]
        mean, errors = _means_and_errors(contexts, weight, slot, folds[document], end - first)
        means[first:end] = mean
        noise[first:end] = multiway_variance([each.sum(axis=1) for each in errors])
        noise_shape += divide(errors[0], errors[0].sum(axis=1, keepdims=True)).sum(axis=0)
        contexts -= means[first + slot]
        for margin in cells[uses].T:
            _add_rows(contexts, weight * drawn.share[uses], margin.copy(), deviations, cell_weights)
    return Moments(lengths, means, noise, noise_shape, deviations, cell_weights)


def unrelated_distance(means: Vectors, noise: Floats) -> float:
    """The root mean square of the distances between these words' mean contexts, less noise."""
    spread = squared_lengths(means - means.mean(axis=0)).mean()
    return float(np.sqrt(2 * max(spread - noise.mean(), spread / 2)))


def _means_and_errors(
    contexts: Vectors, weight: Floats, slot: Integers, folds: Integers, words: int
) -> tuple[Vectors, list[Floats]]:
    """[word, dimension]: the means, and their variances under each clustering."""
    errors = []
    for fold in folds.T:
        sums = np.zeros((words, FOLDS, contexts.shape[1]), np.float32)
        weights = np.zeros((words, FOLDS), np.float32)
        _add_rows(
            contexts, weight, slot * FOLDS + fold, sums.reshape(weights.size, -1), weights.ravel()
        )
        total = weights.sum(axis=1, keepdims=True)
        mean = divide(sums.sum(axis=1), total).astype(np.float32)
        sums -= weights[..., None] * mean[:, None]
        scale = divide(residual_correction(weights), total).astype(np.float32)
        variance = np.einsum("wf,wfd->wd", scale**2, np.square(sums, out=sums))
        # One fold cannot show its own noise, so all of its mean is taken for noise.
        errors.append(np.where(effective_count(weights, axis=1)[:, None] < 1.5, mean**2, variance))
    return mean, errors


@Kernel
def _sum_neighbors(
    neighbors: NDArray[np.int16],
    closeness: Vectors,
    space: Vectors,
    shape: simd.RowShape,
    sums: Vectors,
) -> None:
    for use in range(len(neighbors)):
        total = simd.zeros(shape)
        for turn in range(len(closeness)):
            row = simd.load(space, np.int64(neighbors[use, turn]), shape)
            total = simd.add_scaled(total, closeness[turn], row)
        simd.store(sums, use, total)


@Kernel
def _add_rows(
    rows: Vectors, weights: Floats, targets: Integers, sums: Floats, totals: Floats
) -> None:
    for row in range(len(rows)):
        target, weight = targets[row], np.float32(weights[row])
        totals[target] += weight
        for axis in range(rows.shape[1]):
            sums[target, axis] += weight * rows[row, axis]
