"""Puts shifts on two scales: a score to rank by, and a distance that a person can read."""

from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Vectors
from semwarehouse_ingestion.stats import contrasts
from semwarehouse_ingestion.stats.arrays import Floats, divide, squared_lengths
from semwarehouse_ingestion.stats.fold_parts import ROUNDING
from semwarehouse_ingestion.stats.sign_flips import Shifts

# Times the median squared mean context. A function word's mean is near zero, as it goes with
# anything, and dividing by that alone would make any shift of its look large.
LENGTH_FLOOR = 2
WINDOW_DISCOVERY_RATE = 0.1
GRID = 160
ROUNDS = 30
MAX_FITTED = 8000
ROWS_PER_BATCH = 400
# Smaller numbers would be denormal in 32 bits, and slow.
MIN_LOG_LIKELIHOOD, MIN_PRIOR = -50, 1e-14
# The errors are taken as Student's t, since one odd document can throw a word far.
TAIL_DEGREES = 24
# Part of the prior stays flat, so that a lone large change is believed.
FLAT_PRIOR_SHARE = 0.02
BOOM_RATIO = 4
# So many words that boomed count as much toward their prior as all other words do.
PRIOR_WORDS = 20


class Scales(NamedTuple):
    # For each word, the length of a shift that scores 1.
    units: Floats
    # The root mean square of the distances between the reference words' mean contexts.
    unrelated: float
    is_reference: NDArray[np.bool_]

    @classmethod
    def of(cls, means: Vectors, noise: Floats, is_reference: NDArray[np.bool_]) -> "Scales":
        squares, reference = squared_lengths(means), means[is_reference]
        units = np.sqrt(squares + LENGTH_FLOOR * np.median(squares[is_reference]))
        spread = squared_lengths(reference - reference.mean(axis=0)).mean()
        spread = max(spread - noise[is_reference].mean(), spread / 2, ROUNDING)
        return cls(units, float(np.sqrt(2 * spread)), is_reference)

    def scores(self, shifts: Shifts, has_boomed: NDArray[np.bool_] | None = None) -> Floats:
        return true_lengths(shifts, self.units, self.is_reference, has_boomed)

    def distances(self, scores: Floats) -> Floats:
        return np.asarray(scores * self.units[:, None] / self.unrelated)


def window_stands_out(
    shifts: Shifts, is_gradual: NDArray[np.bool_], slices: int, is_reference: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """Whether a word's window, its second shift, gives its size in place of its trend.

    Among thousands of words some window is extreme by chance, so it must stand out from those of
    the reference words too (Benjamini and Hochberg).
    """
    p_values = np.where(is_gradual, 1, shifts.p_value[:, 1] * len(contrasts.windows(slices)))
    ordered = np.sort(p_values[is_reference])
    bounds = WINDOW_DISCOVERY_RATE * np.arange(1, len(ordered) + 1) / len(ordered)
    return np.asarray(p_values <= bounds[ordered <= bounds].max(initial=bounds[0]))


def has_boomed(rates: Floats, contrast: Floats) -> NDArray[np.bool_]:
    """Whether a word is far commoner on one side of its contrast. Both are [word, cell]."""
    sides = [(rates * (side * contrast).clip(0)).sum(axis=1) for side in (1, -1)]
    return np.asarray(np.max(sides, axis=0) > BOOM_RATIO * np.min(sides, axis=0))


def true_lengths(
    shifts: Shifts,
    units: Floats,
    is_reference: NDArray[np.bool_],
    has_boomed: NDArray[np.bool_] | None = None,
) -> Floats:
    """[word, shift]: the expected true length, in each word's `units`, or NaN.

    This is empirical Bayes. The spread of true lengths is learnt from the reference words, and a
    noisy shift is drawn toward it: to zero where few words change, to the middle where most do.
    Words that boomed are always noisy, and often change far more, so they have their own spread.
    """
    scale = np.square(units)[:, None] + ROUNDING
    known = ~np.isnan(shifts.squared_length)
    sizes = np.full(known.shape, np.nan)
    if not known.any():
        return sizes
    length, noise = np.sqrt(shifts.squared_length / scale), (shifts.noise + ROUNDING) / scale
    errors = _null_errors(shifts), np.sqrt(shifts.length_variance)
    observed = np.stack([length, noise, *(errors / np.sqrt(scale))], axis=2)
    reference = known & is_reference[:, None]
    reference = reference if reference.any() else known
    grid = np.linspace(0, 1, GRID) ** 2 * (2 * length[reference].max() + ROUNDING)
    prior = _prior(observed[reference], grid)
    sizes[known] = _posterior_means(observed[known], grid, prior)
    if has_boomed is not None and (peers := reference & has_boomed[:, None]).any():
        own, boomed = peers.sum() / (peers.sum() + PRIOR_WORDS), known & has_boomed[:, None]
        prior = own * _prior(observed[peers], grid) + (1 - own) * prior
        sizes[boomed] = _posterior_means(observed[boomed], grid, prior)
    return sizes


def _null_errors(shifts: Shifts) -> Floats:
    """The standard error of a shift's length, if nothing changed.

    Noise along a few directions has a long tail, so the error is widened to agree with the p-value.
    """
    errors = np.sqrt(shifts.variance / (4 * (shifts.noise + ROUNDING)))
    z = -scipy.special.ndtri(np.nan_to_num(shifts.p_value, nan=0.5).clip(np.finfo(float).tiny, 0.5))
    excess = np.sqrt(shifts.squared_length) - np.sqrt(shifts.noise)
    return np.where((z > 1) & (excess > 0), excess / z.clip(1), errors)


def _prior(observed: Floats, grid: Floats) -> Floats:
    sample = np.random.default_rng(0).permutation(len(observed))[:MAX_FITTED]
    likelihood = _likelihood(observed[sample], grid)
    prior = np.full(GRID, 1 / GRID, np.float32)
    for _ in range(ROUNDS):
        prior *= (1 / (likelihood @ prior)) @ likelihood / len(likelihood)
        prior = prior.clip(MIN_PRIOR)
    return (1 - FLAT_PRIOR_SHARE) * prior.astype(np.float64) + FLAT_PRIOR_SHARE / GRID


def _posterior_means(observed: Floats, grid: Floats, prior: Floats) -> Floats:
    means, factors = [], np.c_[prior * grid, prior].astype(np.float32)
    for first in range(0, len(observed), ROWS_PER_BATCH):
        likelihood = _likelihood(observed[first : first + ROWS_PER_BATCH], grid)
        means.append(divide(*(likelihood @ factors).T))
    return np.concatenate(means)


def _likelihood(observed: Floats, grid: Floats) -> Vectors:
    """[row, point of the grid]. There can be a million rows, so it is worked out in place."""
    length, noise, null_error, own_error = observed.T[..., None]
    # An error finer than the grid would snap sizes to its points.
    least_error = np.interp(length, grid[1:], np.diff(grid)) / 2
    per_length = divide(np.ones(()), np.sqrt((length**2 - noise).clip(noise)))
    widening = (null_error - own_error).clip(0)
    points, widest, narrowest = (
        values.astype(np.float32)
        for values in (grid, own_error + widening, np.maximum(own_error, least_error))
    )
    # The null error takes a real shift for noise, so it gives way as the true length nears it.
    error = points * -(per_length * widening).astype(np.float32)
    error += widest
    np.maximum(error, narrowest, out=error)
    density = np.sqrt(points**2 + noise.astype(np.float32))
    density -= length.astype(np.float32)
    density /= error
    np.square(density, out=density)
    density += TAIL_DEGREES
    np.log(density, out=density)
    # Each row's likeliest point gets 1, so that a row far from every point is not all zeros.
    density -= density.min(axis=1, keepdims=True)
    density *= -(TAIL_DEGREES + 1) / 2
    np.maximum(density, MIN_LOG_LIKELIHOOD, out=density)
    return np.asarray(np.exp(density, out=density), np.float32)
