"""Coefficients on a word's slices that pick out one shape of change. Each set sums to zero."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.stats.arrays import Floats, divide, squared_lengths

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


def in_windows(values: NDArray[np.floating]) -> Floats:
    """[word, slice, ...] summed to [word, window, ...], in the precision of `values`."""
    firsts, ends = windows(values.shape[1]).T
    running = np.zeros((len(values), values.shape[1] + 1, *values.shape[2:]), values.dtype)
    np.cumsum(values, axis=1, out=running[:, 1:])
    sums: Floats = running.take(ends, axis=1)
    sums -= running.take(firsts, axis=1)
    return sums


def best_window(
    deviations: Vectors, weights: Floats, variances: Floats, is_allowed: NDArray[np.bool_]
) -> tuple[Integers, Floats]:
    """Each word's allowed window that differs most from its other slices, and their contrast."""
    candidates = windows(weights.shape[1])
    shares = divide(weights, weights.sum(axis=1, keepdims=True))
    parts = deviations - shares[:, None].astype(np.float32) @ deviations
    parts *= shares[..., None].astype(np.float32)
    share, noise = in_windows(shares), in_windows(shares**2 * variances)
    outside = (shares**2 * variances).sum(axis=1, keepdims=True) - noise
    noise = (1 - share) ** 2 * noise + share**2 * outside
    excess = squared_lengths(in_windows(parts)) - NOISE_PENALTY * noise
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
