"""Puts shifts on two scales: a score to rank by, and a distance that a person can read."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Vectors
from semwarehouse_ingestion.stats import contrasts
from semwarehouse_ingestion.stats.arrays import Floats, squared_lengths
from semwarehouse_ingestion.stats.sign_flips import ROUNDING, Shifts

# Times the median squared mean context. A function word's mean is near zero, as it goes with
# anything, and dividing by that alone would make any shift of its look large.
LENGTH_FLOOR = 2
WINDOW_DISCOVERY_RATE = 0.1
GRID = 160
ROUNDS = 30
MAX_FITTED = 8000
ROWS_PER_BATCH = 4000
# The errors are taken as Student's t, since one odd document can throw a word far.
TAIL_DEGREES = 24
# Part of the prior stays flat, so that a lone large change is believed.
FLAT_PRIOR_SHARE = 0.02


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

    def scores(self, shifts: Shifts) -> Floats:
        return true_lengths(shifts, self.units, self.is_reference)

    def distances(self, scores: Floats) -> Floats:
        return np.asarray(scores * self.units[:, None] / self.unrelated)

    def drift(self, shifts: Shifts, is_gradual: NDArray[np.bool_], slices: int) -> Floats:
        """[word, 1]: the score of the trend, or of the window where that is the word's pattern.

        Among thousands of words some window is extreme by chance, so it must stand out from those
        of the reference words too (Benjamini and Hochberg).
        """
        trend, window = (self.scores(shifts.only(slice(n, n + 1))) for n in range(2))
        p_values = np.where(is_gradual, 1, shifts.p_value[:, 1] * len(contrasts.windows(slices)))
        ordered = np.sort(p_values[self.is_reference])
        bounds = WINDOW_DISCOVERY_RATE * np.arange(1, len(ordered) + 1) / len(ordered)
        stands_out = p_values <= bounds[ordered <= bounds].max(initial=bounds[0])
        return np.where(stands_out[:, None], window, trend)


def true_lengths(shifts: Shifts, units: Floats, is_reference: NDArray[np.bool_]) -> Floats:
    """[word, shift]: the expected true length, in each word's `units`, or NaN.

    This is empirical Bayes. The spread of true lengths is learnt from the reference words, and a
    noisy shift is drawn toward it: to zero where few words change, to the middle where most do.
    """
    scale = np.square(units)[:, None] + ROUNDING
    known = ~np.isnan(shifts.squared_length)
    noise = shifts.noise + ROUNDING
    # As a length, not its square, a shift has about the same error whatever its size.
    error = np.sqrt(shifts.variance / (4 * noise * scale))
    observed = np.stack([np.sqrt(shifts.squared_length / scale), noise / scale, error], axis=2)
    sizes = np.full(known.shape, np.nan)
    if known.any():
        reference = known & is_reference[:, None]
        fitted = observed[reference if reference.any() else known]
        sizes[known] = _posterior_means(observed[known], fitted)
    return sizes


def _posterior_means(observed: Floats, fitted: Floats) -> Floats:
    grid = np.linspace(0, 1, GRID) ** 2 * (2 * fitted[:, 0].max() + ROUNDING)
    sample = np.random.default_rng(0).permutation(len(fitted))[:MAX_FITTED]
    likelihood = _likelihood(fitted[sample], grid)
    prior = np.full(GRID, 1 / GRID)
    for _ in range(ROUNDS):
        prior *= (1 / (likelihood @ prior)) @ likelihood / len(likelihood)
    prior = (1 - FLAT_PRIOR_SHARE) * prior + FLAT_PRIOR_SHARE / GRID
    means = []
    for first in range(0, len(observed), ROWS_PER_BATCH):
        likelihood = _likelihood(observed[first : first + ROWS_PER_BATCH], grid)
        means.append(likelihood @ (prior * grid) / (likelihood @ prior))
    return np.concatenate(means)


def _likelihood(observed: Floats, grid: Floats) -> Floats:
    length, noise, error = observed.T[..., None]
    # An error finer than the grid would snap sizes to its points.
    error = np.maximum(error, np.interp(length, grid[1:], np.diff(grid)) / 2)
    distance = (length - np.sqrt(grid**2 + noise)) / error
    likelihood: Floats = (1 + distance**2 / TAIL_DEGREES) ** (-(TAIL_DEGREES + 1) / 2)
    return likelihood
