"""Sums over all sampled uses, which no query could afford: words' means and the corpus's drift."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.uses.sampling import Drawn
from semwarehouse_ingestion.engine import simd
from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.stats.arrays import Floats, divide, effective_count, squared_lengths
from semwarehouse_ingestion.stats.folds import FOLDS, multiway_variance, residual_correction
from semwarehouse_ingestion.stats.rows import padded_rows
from semwarehouse_ingestion.stats.sums import WINDOW

# A batch of words has about so many sums, which stay in the cache.
SUMS_PER_BATCH = 2**20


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
    # After the cells come the bands, each with a row for every slice.
    deviations: Floats
    weights: Floats


def measure(
    drawn: Drawn,
    space: Vectors,
    whitening: Vectors,
    folds: Integers,
    cells: Integers,
    slice_of_cell: Integers,
    bands: Integers,
    shape: tuple[int, int],
) -> Moments:
    """`folds` is [document, clustering], `cells` [document] and `bands` [word], ascending.

    `shape` is the number of all bands and slices. As in the build's tests, a context has unit
    length before whitening, and a document that has the word k times weighs the root of k.
    """
    words, dimensions, cell_count = len(bands), space.shape[1], len(slice_of_cell)
    rows, layers = padded_rows(space / whitening), folds.shape[1]
    targets = np.ascontiguousarray(np.c_[cells, folds + FOLDS * np.arange(layers)])
    lengths, means = np.zeros(len(drawn.slot), np.int32), np.zeros((words, dimensions), np.float32)
    noise, noise_shape = np.zeros(words), np.zeros(dimensions)
    deviations = np.zeros((cell_count + shape[0] * shape[1], dimensions))
    cell_weights = np.zeros(len(deviations))
    bounds = np.searchsorted(drawn.slot, np.arange(words + 1, dtype=np.int32))
    contexts = simd.aligned_zeros(drawn.occurrences.max(initial=1), dimensions)
    step = max(1, SUMS_PER_BATCH // (layers * FOLDS * dimensions + cell_count))
    for first, end in pairwise(sorted({*range(0, words, step), *bands.searchsorted(bands), words})):
        by_fold = simd.aligned_zeros(end - first, layers, FOLDS, dimensions)
        by_cell = simd.aligned_zeros(cell_count, dimensions)
        in_fold, in_cell = np.zeros(by_fold.shape[:-1]), np.zeros((end - first, cell_count))
        _sum_contexts(
            bounds[first : end + 1], drawn.document, drawn.occurrences, drawn.share,
            drawn.neighbors, targets, rows, simd.row_shape(space), contexts, lengths,
            by_fold, in_fold.reshape(end - first, -1), by_cell, in_cell,
        )  # fmt: skip
        mean, errors = (of[..., :dimensions] for of in _means_and_errors(by_fold, in_fold))
        means[first:end], errors = mean * whitening, errors * whitening**2
        noise[first:end] = multiway_variance(list(errors.sum(axis=2).T))
        noise_shape += divide(errors[:, 0], errors[:, 0].sum(axis=1, keepdims=True)).sum(axis=0)
        deviation = (by_cell[:, :dimensions] - in_cell.T @ mean) * whitening
        for margin in (np.arange(cell_count), cell_count + bands[first] * shape[1] + slice_of_cell):
            np.add.at(deviations, margin, deviation)
            np.add.at(cell_weights, margin, in_cell.sum(axis=0))
    return Moments(lengths, means, noise, noise_shape, deviations, cell_weights)


def unrelated_distance(means: Vectors, noise: Floats) -> float:
    """The root mean square of the distances between these words' mean contexts, less noise."""
    spread = squared_lengths(means - means.mean(axis=0)).mean()
    return float(np.sqrt(2 * max(spread - noise.mean(), spread / 2)))


def _means_and_errors(sums: Vectors, weights: Floats) -> tuple[Floats, Floats]:
    """The means [word, dimension], and their variances [word, clustering, dimension].

    `weights` is [word, clustering, fold]. `sums` also has the dimensions, and is overwritten.
    """
    total = weights.sum(axis=2, keepdims=True)
    scale = divide(residual_correction(weights.mT).mT, total) ** 2
    # The sum of scale * (sums - weights * mean) ** 2, multiplied out into products of matrices.
    linear = np.stack([np.ones_like(scale), scale * weights], axis=2, dtype=np.float32) @ sums
    squares = (scale[:, :, None].astype(np.float32) @ np.square(sums, out=sums))[:, :, 0]
    mean = divide(linear[:, :, 0], total)
    of_mean = mean * (scale * weights**2).sum(axis=2, keepdims=True) - 2 * linear[:, :, 1]
    variance = (squares + mean * of_mean).clip(0)
    # One fold cannot show its own noise, so all of its mean is taken for noise.
    is_alone = effective_count(weights, axis=2)[..., None] < 1.5
    return mean[:, 0], np.where(is_alone, mean**2, variance)


@Kernel
def _sum_contexts(
    bounds: Integers,
    documents: NDArray[np.int32],
    occurrences: NDArray[np.int32],
    shares: NDArray[np.float32],
    neighbors: NDArray[np.int16],
    targets: Integers,
    space: Vectors,
    shape: simd.RowShape,
    contexts: Vectors,
    lengths: NDArray[np.int32],
    by_fold: Vectors,
    in_fold: Floats,
    by_cell: Vectors,
    in_cell: Floats,
) -> None:
    """`targets` has each document's cell and then its folds. `contexts` is work space."""
    for word in range(len(bounds) - 1):
        use = bounds[word]
        while use < bounds[word + 1]:
            first, document, found = use, documents[use], 0
            while use < bounds[word + 1] and documents[use] == document:
                total = simd.zeros(shape)
                for turn in range(2 * WINDOW):
                    row = simd.load(space, np.int64(neighbors[use, turn]), shape)
                    closeness = np.float32(min(turn + 1, 2 * WINDOW - turn))
                    total = simd.add_scaled(total, closeness, row)
                simd.store(contexts, use - first, total)
                lengths[use] = np.int32(np.sqrt(simd.dot(total, total)) + 0.5)
                found += lengths[use] > 0
                use += 1
            if not found:
                continue
            total = simd.zeros(shape)
            for own in range(first, use):
                row = simd.load(contexts, own - first, shape)
                total = simd.add_scaled(total, np.float32(1 / max(lengths[own], 1)), row)
            weight = np.sqrt(occurrences[first])
            simd.add_to(by_cell, targets[document, 0], np.float32(weight / found), total)
            in_cell[word, targets[document, 0]] += weight
            weight /= shares[first]
            for layer in range(1, targets.shape[1]):
                fold = targets[document, layer]
                simd.add_to(
                    by_fold, word * in_fold.shape[1] + fold, np.float32(weight / found), total
                )
                in_fold[word, fold] += weight
