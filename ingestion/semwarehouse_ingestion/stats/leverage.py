"""How much each fold bears on a regressor's effect within strata.

The weights here are [word, cell, fold, stratum].
"""

import numpy as np

from semwarehouse_ingestion.stats.arrays import Floats, divide, effective_count

# A regressor that keeps less of its variance than this within strata is confounded with them.
MIN_VARIANCE_KEPT = 1e-3
ROUNDING = 1e-9


def folds_within_strata(weights: Floats, regressor: Floats) -> Floats:
    """For each word, how many folds bear on the regressor's effect, or 0 if strata confound it."""
    (unadjusted, _), (leverage, _) = _leverages(weights, regressor)
    rounding = ROUNDING * regressor.var() * weights.sum(axis=(1, 2, 3))
    is_identified = leverage.sum(axis=1) > MIN_VARIANCE_KEPT * unadjusted.sum(axis=1) + rounding
    return np.where(is_identified, effective_count(leverage, axis=1), 0.0)


def inflation(weights: Floats, regressors: Floats) -> Floats:
    """How much more of the noise is lost in the strata's means than in a single mean."""
    totals = np.sum([_leverages(weights, column) for column in regressors.T], axis=(0, 4))
    return np.maximum(divide(*(1 - divide(totals[:, 1], totals[:, 0]))), 1)


def _leverages(weights: Floats, regressor: Floats) -> list[tuple[Floats, Floats]]:
    """As if there were one stratum, and then within strata.

    Each has [word, fold] the regressor's squares, and the part of them that the means absorb.
    """
    words, cells, folds, strata = weights.shape
    powers = np.vander(regressor - regressor.mean(), 3, increasing=True).T
    moments = (powers @ weights.reshape(words, cells, -1)).reshape(words, 3, folds, strata)
    by_stratum, found = moments.transpose(1, 3, 0, 2).copy(), []
    for count, first, second in (by_stratum.sum(axis=1, keepdims=True), by_stratum):
        sizes = count.sum(axis=2, keepdims=True)
        mean = divide(first.sum(axis=2, keepdims=True), sizes)
        squares = (second - 2 * mean * first + mean**2 * count).clip(0)
        found.append((squares.sum(axis=0), divide((first - mean * count) ** 2, sizes).sum(axis=0)))
    return found
