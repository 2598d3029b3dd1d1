"""Means and regressions of contexts, with what each fold adds to them. SQL makes tests of these."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from semwarehouse_ingestion.records import Vectors
from semwarehouse_ingestion.stats.arrays import Floats, divide, effective_count, squared_lengths
from semwarehouse_ingestion.stats.fold_sums import FoldSums, Runs
from semwarehouse_ingestion.stats.folds import (
    FOLDS,
    MIN_FOLDS,
    correction_for,
    multiway_variance,
)
from semwarehouse_ingestion.stats.rows import add_rows, scaled_squares, sum_rows

# What is left of a sum, as a share of it, when only rounding is left.
ROUNDING = 1e-9


class Jackknife(NamedTuple):
    """An `estimate` [word, dimension] with its `information`, and how each fold bears on it.

    Without fold f, the information falls by `leverage[f]`, and the estimate by `scores[f]` over
    the information that is left. Words are pooled by adding these up.
    """

    estimate: Vectors
    information: Floats
    leverage: Floats
    scores: Vectors
    # The least effective number of folds in any further clustering.
    other_folds: Floats | float = FOLDS

    def errors(self) -> Vectors:
        """[word, fold, dimension]: the estimate less that without the fold."""
        return self.scores * self._per_information().astype(np.float32)[..., None]

    def variance(self) -> Floats:
        """Of each word's estimate, summed over the dimensions."""
        return np.asarray((squared_lengths(self.scores) * self._per_information() ** 2).sum(axis=1))

    def _per_information(self) -> Floats:
        left = self.information[:, None] - self.leverage
        return divide(np.ones(()), left * (left > ROUNDING * self.information[:, None]))


class CellMeans(NamedTuple):
    """Each is [word, cell]. A `deviation` is the cell's mean context less the word's."""

    deviation: Vectors
    weight: Floats
    # Of the cell's mean, summed over the dimensions.
    variance: Floats
    folds: Floats


def overall_means(batch: FoldSums) -> Jackknife:
    def fit(runs: Runs) -> Jackknife:
        weights = _by_fold(batch, runs, runs.weights)
        scores = _scores(batch, runs, np.ones(len(runs.place)), runs.weights, batch.deviations)
        return Jackknife(batch.means[:, : batch.dimensions], weights.sum(axis=1), weights, scores)

    return _multiway([fit(runs) for runs in batch.clusterings])


def _by_fold(batch: FoldSums, runs: Runs, values: Floats) -> Floats:
    sums = np.bincount(batch.word_folds(runs), values, len(batch.weights) * FOLDS)
    return sums.reshape(-1, FOLDS).astype(np.float64)


def _scores(
    batch: FoldSums, runs: Runs, factors: Floats, cell_factors: Floats, of_cells: Vectors
) -> Vectors:
    """[word, fold, dimension]: weighted sums of the runs' residuals, and of their cells' rows."""
    targets = batch.word_folds(runs)
    scores = sum_rows(runs.sums, factors, targets, len(batch.weights) * FOLDS)
    add_rows(scores, targets, cell_factors, of_cells, runs.place)
    return scores.reshape(len(batch.weights), FOLDS, -1)[..., : batch.dimensions]


def _multiway(fits: Sequence[Jackknife]) -> Jackknife:
    """The first clustering's fit, with each word's errors stretched to their multiway variance."""
    if len(fits) == 1:
        return fits[0]
    variances = [fit.variance() for fit in fits]
    stretch = np.sqrt(divide(multiway_variance(variances), variances[0]), dtype=np.float32)
    folds = np.min([effective_count(fit.leverage, axis=1) for fit in fits[1:]], axis=0)
    return fits[0]._replace(scores=fits[0].scores * stretch[:, None, None], other_folds=folds)


def cell_means(batch: FoldSums, scaling: Vectors) -> CellMeans:
    """With each dimension times its `scaling`."""
    variances = []
    for runs in batch.clusterings:
        corrected = scaled_squares(runs.sums, scaling) * correction_for(batch.shares(runs)) ** 2
        variances.append(divide(batch.by_cell(runs, corrected), batch.weights**2))
    deviation = batch.deviations[..., : batch.dimensions] * scaling
    folds = batch.cell_folds.min(axis=0)
    # One fold cannot show its own noise, so all of its deviation is taken for noise.
    variance = np.where(folds < 1.5, squared_lengths(deviation), multiway_variance(variances))
    return CellMeans(deviation, batch.cell_weights, variance, folds)


def time_slopes(batch: FoldSums, times: Floats) -> Jackknife:
    """The slope of each word's mean context on the cells' `times`, each cell with its weight.

    Noise is measured about each cell's own mean, as a change need not be straight to be real.
    Where a cell has too few folds for that, it is measured about the line.
    """
    weight = batch.cell_weights
    shares = divide(weight, weight.sum(axis=1, keepdims=True))
    lags = times - (shares * times).sum(axis=1, keepdims=True)
    lags[np.abs(lags) < ROUNDING] = 0
    information = (weight * lags**2).sum(axis=1)
    fitting = np.stack([shares, divide(weight * lags, information[:, None])], axis=1)
    level_and_slope = fitting.astype(np.float32) @ batch.deviations
    off_line = np.stack([-np.ones_like(lags), -lags], axis=2).astype(np.float32) @ level_and_slope
    off_line += batch.deviations
    slope, per_use = level_and_slope[:, 1, : batch.dimensions], divide(weight * lags, batch.weights)

    def fit(runs: Runs, folds: Floats) -> Jackknife:
        is_full, each = folds.take(runs.place) >= MIN_FOLDS, per_use.take(runs.place)
        leverage = _by_fold(batch, runs, each * lags.take(runs.place) * runs.weights)
        # A full cell has its own correction, in place of the jackknife's for the fold's leverage.
        kept = 1 - divide(leverage, information[:, None]).take(batch.word_folds(runs))
        corrected = each * np.where(is_full, correction_for(batch.shares(runs)) * kept, 1)
        scores = _scores(batch, runs, corrected, corrected * runs.weights * ~is_full, off_line)
        return Jackknife(slope, information, leverage, scores)

    return _multiway([*map(fit, batch.clusterings, batch.cell_folds)])


def group_gaps(pair: FoldSums, times: Floats) -> tuple[Jackknife, Jackknife]:
    """The first half of the cells less the second, period by period: the mean, and its slope."""
    fits = (_group_gaps(pair, runs, times) for runs in pair.clusterings)
    levels, slopes = zip(*fits, strict=True)
    return _multiway(levels), _multiway(slopes)


def _group_gaps(pair: FoldSums, runs: Runs, times: Floats) -> tuple[Jackknife, Jackknife]:
    by_fold = pair.weights_table(runs).swapaxes(1, 2)
    sums = by_fold[..., None] * pair.deviations[:, None]
    sums[runs.place // pair.cells, runs.fold, runs.place % pair.cells] += runs.sums
    weights = np.split(_leave_out(by_fold), 2, axis=2)
    groups = np.split(_leave_out(sums[..., : pair.dimensions]), 2, axis=2)
    overlap = divide(weights[0] * weights[1], weights[0] + weights[1])
    powers = _powers(times)
    ours, theirs = (
        (powers[:2] * divide(overlap, weight)[:, :, None]) @ group
        for group, weight in zip(groups, weights, strict=True)
    )
    moments, totals = overlap @ powers.T, ours - theirs
    return _jackknife(totals[:, :, 0], moments[..., 0]), _slope(moments, totals)


def _powers(times: Floats) -> Floats:
    return np.vander(times - times.mean(), 3, increasing=True).T


def _leave_out(by_fold: np.ndarray) -> Floats:
    """The total over the folds, and then that without each of them."""
    total = by_fold.sum(axis=1, keepdims=True, dtype=np.float64)
    return np.concatenate([total, total - by_fold], axis=1)


def _slope(moments: Floats, totals: Floats) -> Jackknife:
    """From the sums of weight times 1, t and t squared, and of context times 1 and t."""
    mean_time = divide(moments[..., 1], moments[..., 0])
    information = moments[..., 2] - mean_time * moments[..., 1]
    information[information <= ROUNDING * moments[:, :1, 2]] = 0
    return _jackknife(totals[:, :, 1] - mean_time[..., None] * totals[:, :, 0], information)


def _jackknife(numerators: Floats, information: Floats) -> Jackknife:
    numerators = numerators * (information > 0)[..., None]
    estimate = divide(numerators[:, 0], information[:, :1])
    scores = information[:, 1:, None] * estimate[:, None] - numerators[:, 1:]
    leverage = information[:, :1] - information[:, 1:]
    return Jackknife(estimate.astype("f"), information[:, 0], leverage, scores.astype("f"))
