"""Compares like with like, by an analysis of covariance.

Each stratum's own mean context is estimated beside a trend that all strata share, and taken away.
The weights here are [word, fold, cell, stratum].
"""

import numpy as np

from semwarehouse_ingestion.records import Vectors
from semwarehouse_ingestion.stats.arrays import Floats, divide, effective_count

# Of a word's weight. Where strata and regressors cannot be told apart, the strata get the credit.
RIDGE = 1e-4
# A regressor that keeps less of its variance than this within strata is confounded with them.
MIN_VARIANCE_KEPT = 1e-3


def adjust_for_strata(
    by_cell: Vectors, by_stratum: Vectors, weights: Vectors, regressors: Floats
) -> Vectors:
    """The sums `by_cell`, as if every cell had the word's overall mix of strata.

    Each fold's sums also carry its part of the error in the strata's levels.
    """
    x = regressors.astype(np.float32)
    crossed = weights.sum(axis=1, keepdims=True)
    of_cell, of_stratum = crossed.sum(axis=3), crossed.sum(axis=2)[..., None]
    total = of_stratum.sum(axis=2, keepdims=True)
    per_stratum, per_word = (_single(divide(np.ones(()), n)) for n in (of_stratum, total))
    mean_x = crossed.swapaxes(2, 3) @ x * per_stratum
    information = (x.T * of_cell[:, :, None]) @ x - mean_x.swapaxes(2, 3) @ (of_stratum * mean_x)
    inverse = _single(np.linalg.inv(information + RIDGE * (total + 1) * np.eye(x.shape[1])))

    def fit(cells: Vectors, strata: Vectors) -> tuple[Vectors, Vectors]:
        """Effects of the cells, and of the strata about their own mean."""
        slopes = inverse @ (x.T @ cells - mean_x.swapaxes(2, 3) @ strata)
        levels = strata * per_stratum - mean_x @ slopes
        mean = of_stratum.swapaxes(2, 3) @ levels * per_word
        return x @ slopes + mean, levels - mean

    line, levels = fit(by_cell.sum(axis=1, keepdims=True), by_stratum.sum(axis=1, keepdims=True))
    fitted = weights.sum(axis=3)[..., None] * line
    residuals = by_cell - fitted - weights @ levels
    in_strata = by_stratum - weights.sum(axis=2)[..., None] * levels - weights.swapaxes(2, 3) @ line
    residuals -= crossed @ fit(residuals, in_strata)[1]
    # Fitting many strata hides noise. Only the folds' spread is widened, and not their sum.
    shares = _single(divide(weights.sum(axis=3), of_cell))[..., None]
    spread = residuals - shares * residuals.sum(axis=1, keepdims=True)
    widening = np.sqrt(_inflation(weights, regressors)) - 1
    adjusted: Vectors = fitted + residuals + _single(widening)[:, None, None, None] * spread
    return adjusted


def folds_within_strata(weights: Vectors, regressor: Floats) -> Floats:
    """For each word, how many folds bear on the regressor's effect, or 0 if strata confound it."""
    leverage, _ = _leverage(weights, regressor)
    unadjusted, _ = _leverage(weights.sum(axis=3, keepdims=True), regressor)
    is_identified = leverage.sum(axis=1) > MIN_VARIANCE_KEPT * unadjusted.sum(axis=1)
    return np.where(is_identified, effective_count(leverage, axis=1), 0.0)


def _inflation(weights: Vectors, regressors: Floats) -> Floats:
    """How much more of the noise is lost in the strata's means than in a single mean."""
    kept = []
    for counted in (weights.sum(axis=3, keepdims=True), weights):
        leverage, lost = np.sum([_leverage(counted, column) for column in regressors.T], axis=0)
        kept.append(1 - divide(lost.sum(axis=1), leverage.sum(axis=1)))
    return np.maximum(divide(*kept), 1)


def _leverage(weights: Vectors, regressor: Floats) -> tuple[Floats, Floats]:
    """[word, fold]: the regressor's squares within strata, and the part that their means absorb."""
    powers = np.vander(regressor - regressor.mean(), 3, increasing=True).T
    count, first, second = np.moveaxis(powers @ weights, 2, 0)
    sizes = count.sum(axis=1, keepdims=True)
    mean = divide(first.sum(axis=1, keepdims=True), sizes)
    squares = (second - 2 * mean * first + mean**2 * count).clip(0)
    return squares.sum(axis=2), divide((first - mean * count) ** 2, sizes).sum(axis=2)


def _single(values: Floats) -> Vectors:
    return values.astype(np.float32)
