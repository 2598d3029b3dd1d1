"""Coefficients on a word's slices that pick out one shape of change. Each set sums to zero."""

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers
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


def steps(weights: Floats, entered: range) -> Floats:
    """[word, step, slice]: the slices from each of `entered` on, less those before it.

    The nearest slice on each side has most of the weight, unless it is small. A step into a slice
    that lacks the word is all zeros.
    """
    offsets = np.arange(weights.shape[1]) - np.array(entered)[:, None]
    sides = []
    for distance in (offsets, -1 - offsets):
        near = (distance >= 0) & (distance < STEP_REACH)
        side = weights[:, None] * near * STEP_DECAY ** np.abs(distance)
        sides.append(divide(side, side.sum(axis=2, keepdims=True)))
    after, before = sides
    is_defined = (weights[:, entered] > 0) & before.any(axis=2)
    return np.where(is_defined[..., None], after - before, 0)


def windows(slices: int) -> Integers:
    """[window, (first, end)]: each run of slices up to the last, and a spread of the inner runs.

    Every window costs the test some power, so long inner ones start at only some slices.
    """
    found = [(first, slices) for first in range(1, slices)]
    for length in np.unique(np.geomspace(1, 1024, 21).round().astype(int)).tolist():
        firsts = range(1, slices - length, max(1, length // 3))
        found += [(first, first + length) for first in firsts]
    return np.array(found)


def best_window(
    deviations: Floats, weights: Floats, variances: Floats, is_allowed: NDArray[np.bool_]
) -> tuple[Integers, Floats]:
    """Each word's allowed window that differs most from its other slices, and their contrast."""
    candidates = windows(weights.shape[1])

    def inside(values: Floats) -> Floats:
        running = np.insert(values.cumsum(axis=1), 0, 0, axis=1)
        return np.asarray(running[:, candidates[:, 1]] - running[:, candidates[:, 0]])

    shares = divide(weights, weights.sum(axis=1, keepdims=True))
    centred = deviations - shares[:, None] @ deviations
    share, noise = inside(shares), inside(shares**2 * variances)
    outside = (shares**2 * variances).sum(axis=1, keepdims=True) - noise
    noise = (1 - share) ** 2 * noise + share**2 * outside
    excess = squared_lengths(inside(shares[..., None] * centred)) - NOISE_PENALTY * noise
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
