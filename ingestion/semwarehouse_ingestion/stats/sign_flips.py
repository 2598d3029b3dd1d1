"""How far a word's mean context moves, in any direction, and how much of that is noise.

A shift is a sum of one part from each fold. The parts' own squared lengths are its noise; what is
left is their agreement, which has a mean of zero unless the word changed.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import scipy

from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.stats import contrasts
from semwarehouse_ingestion.stats.arrays import Floats, divide, squared_lengths
from semwarehouse_ingestion.stats.fold_parts import ROUNDING, Moments, Terms, moments_of
from semwarehouse_ingestion.stats.fold_sums import FoldSums
from semwarehouse_ingestion.stats.folds import FOLDS, MIN_FOLDS, correction_for, multiway_variance
from semwarehouse_ingestion.stats.rows import add_rows, sum_rows

MIN_SKEW = 0.2


class Shifts(NamedTuple):
    """Each is [word, shift], and NaN where the word has nothing to compare."""

    squared_length: Floats
    # What `squared_length` would be on average if nothing changed, and its variance.
    noise: Floats
    variance: Floats
    # Also NaN where too few documents bear on the shift.
    p_value: Floats
    # Of the shift's length, if it is as large as it seems: the noise along its own direction.
    length_variance: Floats

    @classmethod
    def join(cls, parts: Sequence["Shifts"], axis: int) -> "Shifts":
        return cls(*(np.concatenate(field, axis=axis) for field in zip(*parts, strict=True)))

    def only(self, shifts: slice) -> "Shifts":
        return Shifts(*(field[:, shifts] for field in self))


def over_time(
    batch: FoldSums, coefficients: Floats, most_folds: Floats, cells: Integers | None = None
) -> Shifts:
    """`coefficients` [word, shift, term] apply to the mean contexts of `cells` [shift, term].

    Without those, the terms are all the cells.
    """
    terms = _terms(batch, coefficients, cells)
    # Parts are measured from the mean that the compared cells would share if nothing changed.
    pool = divide(np.abs(coefficients), np.abs(coefficients).sum(axis=2, keepdims=True))
    pooled = _combined(batch, terms, pool)
    moments = [moments_of(runs, terms, (batch.deviations, pooled)) for runs in batch.clusterings]
    return _test(squared_lengths(_combined(batch, terms, coefficients)), moments, most_folds)


def steps(batch: FoldSums, most_folds: Floats) -> Shifts:
    """The step into each slice but the first."""
    coefficients, slices = contrasts.steps(batch.cell_weights)
    return over_time(batch, coefficients, most_folds, slices)


def gap(pair: FoldSums) -> Shifts:
    """The first half of the cells less the second, period by period, averaged over the periods."""
    words, periods = len(pair.weights), pair.cells // 2
    coefficients = contrasts.gap(pair.weights)[:, None]
    terms, weights = _terms(pair, coefficients), pair.weights.reshape(words, 2, periods)
    # Parts are measured from each period's own mean, so they are corrected period by period.
    totals = weights.sum(axis=1, keepdims=True)
    apart = pair.deviations.reshape(words, 2, periods, -1)
    apart = apart - (divide(weights, totals).astype("f")[..., None] * apart).sum(1, keepdims=True)
    moments = []
    for runs in pair.clusterings:
        period = runs.place // pair.cells * periods + runs.place % periods
        both = np.bincount(key := period * FOLDS + runs.fold, runs.weights)[key]
        correction = correction_for(divide(both, totals.take(period)))
        sums = sum_rows(runs.sums, correction, np.arange(len(period)), len(period))
        add_rows(sums, None, correction * runs.weights, apart, runs.place)
        moments.append(moments_of(runs._replace(sums=sums), terms))
    squared_length = squared_lengths(_combined(pair, terms, coefficients))
    return _test(squared_length, moments, pair.most_folds_between_halves())


def _terms(batch: FoldSums, coefficients: Floats, cells: Integers | None = None) -> Terms:
    firsts = np.arange(len(coefficients))[:, None, None] * batch.cells
    places = np.empty(coefficients.shape, np.int64)
    places[:] = firsts + (np.arange(batch.cells) if cells is None else cells)
    return Terms(places, divide(coefficients, batch.weights.take(places)))


def _combined(batch: FoldSums, terms: Terms, coefficients: Floats) -> np.ndarray:
    """[word, shift, dimension]: weighted sums of the cells' deviations."""
    words, shifts, width = coefficients.shape
    targets = np.arange(words * shifts).repeat(width)
    sums = sum_rows(batch.deviations, coefficients, targets, words * shifts, terms.places)
    return sums.reshape(words, shifts, sums.shape[1])


def _test(squared_length: Floats, clusterings: Sequence[Moments], most_folds: Floats) -> Shifts:
    """The p-value is that of flipping each fold's sign at random, by its first three moments.

    Of several clusterings, each is tested with the noise added that only the others can see, and
    the largest p-value counts. The last, their intersection, only measures that noise.
    """
    multiway = multiway_variance([each.centred_noise for each in clusterings])
    tests, folds = [], most_folds[:, None]
    for each in clusterings[:-1] or clusterings:
        noise = each.noise + multiway - each.centred_noise
        unseen = (divide(multiway, each.centred_noise) ** 2 - 1).clip(0)
        variance = each.variance.clip(ROUNDING**2) + each.centred_variance * unseen
        shape = 4 / np.maximum(each.skew, MIN_SKEW) ** 2
        excess = (squared_length - noise) / np.sqrt(variance)
        p_value = scipy.special.gammaincc(shape, np.maximum(shape + excess * np.sqrt(shape), 0))
        tests.append([squared_length, noise, variance, p_value])
        folds = np.minimum(folds, each.folds.round(4))
    along = multiway_variance([each.length_variance for each in clusterings])
    measures = np.array([*np.max(tests, axis=0), along])
    measures[3, folds < MIN_FOLDS] = np.nan
    return Shifts(*np.where(folds > 0, measures, np.nan))
