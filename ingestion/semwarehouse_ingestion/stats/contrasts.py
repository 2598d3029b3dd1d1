"""Coefficients on a word's slices that pick out one shape of change. Each set sums to zero."""

from functools import cache

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.stats.arrays import Floats, divide

# A step compares this many slices on each side, each worth this share of the one before it.
STEP_REACH = 3
STEP_DECAY = 0.4
# A window is chosen by its shift less this many times its noise, so that thin slices do not win.
NOISE_PENALTY = 1.5


def polynomials(weights: Floats, times: Floats, degree: int) -> Floats:
    """[word, degree, slice]: a straight line, a parabola and so on.

    They are uncorrelated, and scaled so that for two slices the line is one less the other.
    A shape that the word has too few slices for is all zeros.
    """
    shares = divide(weights, weights.sum(axis=1, keepdims=True))
    scaled = (times - times.mean()) / times.std()
    shapes = [np.ones_like(shares)]
    for power in range(1, degree + 1):
        shape = shapes[-1] * scaled
        for lower in shapes:
            shape -= lower * (shares * shape * lower).sum(axis=1, keepdims=True)
        spread = np.sqrt((shares * shape**2).sum(axis=1, keepdims=True))
        shapes.append(divide(shape, spread * ((weights > 0).sum(axis=1, keepdims=True) > power)))
    return 2 * np.stack(shapes[1:], axis=1) * shares[:, None]


def steps(weights: Floats) -> tuple[Floats, Integers]:
    """For each slice but the first, those from it on less those before it.

    Gives [word, step, term] the coefficients, and [step, term] their slices. The nearest slice on
    each side has most of the weight, unless it is small. A step into a slice that lacks the word is
    all zeros.
    """
    count, distances = weights.shape[1], np.arange(STEP_REACH)
    slices = np.arange(1, count)[:, None, None] + np.array([distances, -1 - distances])
    near = ((slices >= 0) & (slices < count)) * STEP_DECAY**distances
    slices = slices.clip(0, count - 1)
    sides = weights.take(slices, axis=1) * near
    totals = sides @ np.ones(STEP_REACH)
    is_defined = (weights[:, 1:] > 0) & (totals[..., 1] > 0)
    sides *= divide(is_defined[..., None] * np.array([1, -1]), totals)[..., None]
    terms = count - 1, 2 * STEP_REACH
    return sides.reshape(len(weights), *terms), slices.reshape(terms)


def gap(weights: Floats) -> Floats:
    """[word, cell]: the first half of the cells less the second, by how much both have of each."""
    first, second = np.hsplit(weights, 2)
    overlap = divide(first * second, first + second)
    shares = divide(overlap, overlap.sum(axis=1, keepdims=True))
    return np.hstack([shares, -shares])


@cache
def windows(slices: int) -> Integers:
    """[window, (first, end)]: each run of slices up to the last, and a spread of the inner runs.

    Every window costs the test some power, so long inner ones start at only some slices.
    """
    found = [(first, slices) for first in range(1, slices)]
    for length in np.unique(np.geomspace(1, 1024, 21).round().astype(int)).tolist():
        firsts = range(1, slices - length, max(1, length // 3))
        found += [(first, first + length) for first in firsts]
    return np.array(found)


def in_windows(values: Floats) -> Floats:
    """[word, slice] summed to [word, window]."""
    firsts, ends = windows(values.shape[1]).T
    running = np.c_[np.zeros(len(values)), values.cumsum(axis=1)]
    return np.asarray(running.take(ends, axis=1) - running.take(firsts, axis=1))


def squares_in_windows(vectors: NDArray[np.floating], factors: Floats) -> Floats:
    """[word, window]: the squared length of the weighted sum of `vectors` [word, slice]."""
    words, slices, dimensions = vectors.shape
    squares, running = np.empty((words, len(windows(slices)))), np.zeros((slices + 1, dimensions))
    given = np.ascontiguousarray(vectors, np.float32), np.ascontiguousarray(factors)
    _square_windows(*given, windows(slices), running, squares)
    return squares


def best_window(
    deviations: Vectors, weights: Floats, variances: Floats, is_allowed: NDArray[np.bool_]
) -> tuple[Integers, Floats]:
    """Each word's allowed window that differs most from its other slices, and their contrast."""
    candidates = windows(weights.shape[1])
    shares = divide(weights, weights.sum(axis=1, keepdims=True))
    centred = deviations - shares[:, None].astype(np.float32) @ deviations
    share, noise = in_windows(shares), in_windows(shares**2 * variances)
    outside = (shares**2 * variances).sum(axis=1, keepdims=True) - noise
    noise = (1 - share) ** 2 * noise + share**2 * outside
    excess = squares_in_windows(centred, shares) - NOISE_PENALTY * noise
    balance = share * (1 - share)
    is_allowed = is_allowed & (balance > 1e-9)
    best = candidates[np.where(is_allowed, divide(excess, balance), -np.inf).argmax(axis=1)]
    numbers = np.arange(weights.shape[1])
    is_inside = (numbers >= best[:, :1]) & (numbers < best[:, 1:])
    within, without = (
        divide(weights * side, (weights * side).sum(axis=1, keepdims=True))
        for side in (is_inside, ~is_inside)
    )
    return best, (within - without) * is_allowed.any(axis=1, keepdims=True)


@register_jitable(fastmath={"reassoc"})
def _squared_distance(rows: Floats, first: int, second: int) -> float:
    total = 0.0
    for axis in range(rows.shape[1]):
        apart = rows[first, axis] - rows[second, axis]
        total += apart * apart
    return total


@Kernel
def _square_windows(
    vectors: Vectors, factors: Floats, edges: Integers, running: Floats, squares: Floats
) -> None:
    for word in range(len(vectors)):
        for number in range(vectors.shape[1]):
            factor = factors[word, number]
            for axis in range(vectors.shape[2]):
                running[number + 1, axis] = (
                    running[number, axis] + factor * vectors[word, number, axis]
                )
        for window in range(len(edges)):
            squares[word, window] = _squared_distance(running, edges[window, 0], edges[window, 1])
