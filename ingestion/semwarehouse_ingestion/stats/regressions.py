"""Means and regressions of contexts, with what each fold adds to them. SQL makes tests of these."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from semwarehouse_ingestion.records import Vectors
from semwarehouse_ingestion.stats.arrays import Floats, divide, effective_count, squared_lengths
from semwarehouse_ingestion.stats.folds import (
    FOLDS,
    MIN_FOLDS,
    multiway_variance,
    residual_correction,
)
from semwarehouse_ingestion.stats.sums import FoldSums

# What is left of a sum, as a share of it, when only rounding is left.
ROUNDING = 1e-9


class Jackknife(NamedTuple):
    """An `estimate` [word, dimension] with its `information`, and how each fold bears on it.

    Without fold f, the information falls by `leverage[f]`, and the estimate by `scores[f]` over
    the information that is left. Words are pooled by adding these up.
    """

    estimate: Floats
    information: Floats
    leverage: Floats
    scores: Floats
    # The least effective number of folds in any further clustering.
    other_folds: Floats | float = FOLDS

    def errors(self) -> Floats:
        """[word, fold, dimension]: the estimate less that without the fold."""
        return divide(self.scores, (self.information[:, None] - self.leverage)[..., None])


class CellMeans(NamedTuple):
    """Each is [word, cell]. A `deviation` is the cell's mean context less the word's."""

    deviation: Floats
    weight: Floats
    # Of the cell's mean, summed over the dimensions.
    variance: Floats
    folds: Floats


def overall_means(batch: FoldSums) -> Jackknife:
    return _multiway([_overall_means(each) for each in batch.clusterings])


def _multiway(fits: Sequence[Jackknife]) -> Jackknife:
    """The first clustering's fit, with each word's errors stretched to their multiway variance."""
    if len(fits) == 1:
        return fits[0]
    variances = [squared_lengths(fit.errors()).sum(axis=1) for fit in fits]
    stretch = np.sqrt(divide(multiway_variance(variances), variances[0]))
    folds = np.min([effective_count(fit.leverage, axis=1) for fit in fits[1:]], axis=0)
    return fits[0]._replace(scores=fits[0].scores * stretch[:, None, None], other_folds=folds)


def _overall_means(batch: FoldSums) -> Jackknife:
    weights, sums = batch.weights.sum(axis=2, dtype=np.float64), batch.sums.sum(axis=2)
    total = weights.sum(axis=1)
    mean = divide(sums.sum(axis=1, dtype=np.float64), total[:, None])
    return Jackknife(mean, total, weights, sums - weights[..., None] * mean[:, None])


def cell_means(batch: FoldSums, scaling: Vectors) -> CellMeans:
    """With each dimension times its `scaling`."""
    mean, deviation = batch.cell_means()
    centre = (mean[:, None] + deviation).astype(np.float32)
    variances = [_cell_variances(each, centre, scaling) for each in batch.clusterings]
    folds = np.min([effective_count(each.weights, axis=1) for each in batch.clusterings], axis=0)
    deviation = deviation * scaling
    # One fold cannot show its own noise, so all of its deviation is taken for noise.
    variance = np.where(folds < 1.5, squared_lengths(deviation), multiway_variance(variances))
    return CellMeans(deviation, batch.cell_weights(), variance, folds)


def _cell_variances(batch: FoldSums, centre: Vectors, scaling: Vectors) -> Floats:
    squares = np.empty(batch.weights.shape)
    for fold, sums in enumerate(batch.sums.swapaxes(0, 1)):
        residuals = sums - batch.weights[:, fold, :, None] * centre
        squares[:, fold] = np.square(residuals, out=residuals) @ np.square(scaling)
    total = batch.weights.sum(axis=1, dtype=np.float64)
    return divide((squares * residual_correction(batch.weights) ** 2).sum(axis=1), total**2)


def time_slopes(batch: FoldSums, times: Floats) -> Jackknife:
    """The slope of each word's mean context on the cells' `times`, each cell with its weight.

    Noise is measured about each cell's own mean, as a change need not be straight to be real.
    Where a cell has too few folds for that, it is measured about the line.
    """
    weight, (mean, deviation) = batch.cell_weights(), batch.cell_means()
    shares = divide(weight, weight.sum(axis=1, keepdims=True))
    lags = times - shares @ times[:, None]
    lags[np.abs(lags) < ROUNDING] = 0
    information = (weight * lags**2).sum(axis=1)
    slope = divide(((weight * lags)[:, None] @ deviation)[:, 0], information[:, None])
    line = shares[:, None] @ deviation + lags[..., None] * slope[:, None]

    def fit(own: FoldSums) -> Jackknife:
        is_full = effective_count(own.weights, axis=1) >= MIN_FOLDS
        centre = mean[:, None] + np.where(is_full[..., None], deviation, line)
        each = divide(weight * lags, own.weights.sum(axis=1))[:, None]
        leverage = (each * lags[:, None] * own.weights).sum(axis=2)
        # A full cell has its own correction, in place of the jackknife's for the fold's leverage.
        kept = 1 - divide(leverage, information[:, None])[..., None]
        corrected = each * np.where(is_full[:, None], residual_correction(own.weights) * kept, 1)
        totals = (corrected.astype(np.float32)[:, :, None] @ own.sums)[:, :, 0]
        return Jackknife(slope, information, leverage, totals - (corrected * own.weights) @ centre)

    return _multiway([fit(each) for each in batch.clusterings])


def group_gaps(first: FoldSums, second: FoldSums, times: Floats) -> tuple[Jackknife, Jackknife]:
    """The first group's contexts less the second's in the same cell: the mean, and its slope."""
    pairs = zip(first.clusterings, second.clusterings, strict=True)
    levels, slopes = zip(*(_group_gaps(*pair, times) for pair in pairs), strict=True)
    return _multiway(levels), _multiway(slopes)


def _group_gaps(first: FoldSums, second: FoldSums, times: Floats) -> tuple[Jackknife, Jackknife]:
    weights = [_leave_out(group.weights) for group in (first, second)]
    overlap = divide(weights[0] * weights[1], weights[0] + weights[1])
    powers = _powers(times)
    ours, theirs = (
        (powers[:2] * divide(overlap, weight)[:, :, None]) @ _leave_out(group.sums)
        for group, weight in zip((first, second), weights, strict=True)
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
    return Jackknife(estimate, information[:, 0], information[:, :1] - information[:, 1:], scores)
