"""Regressions on time and on a group, repeated without each fold. SQL turns them into tests."""

from typing import NamedTuple

import numpy as np

from semwarehouse_ingestion.evidence.cells import Cells, Floats, divide

# What is left of a sum, as a share of it, when only rounding is left.
ROUNDING = 1e-9


class Replicates(NamedTuple):
    """`estimates` [word, replicate, dimension], and the `information` [word, replicate] in each.

    Replicate 0 uses every document, and replicate f + 1 leaves out fold f. Estimates are pooled
    by weighting them with their information. Where that is zero, so is the estimate.
    """

    estimates: Floats
    information: Floats


def time_slopes(cells: Cells, times: Floats) -> Replicates:
    """The slope of each word's mean context on the cells' `times`, each cell with its say."""
    each = divide(cells.says(), cells.weights.sum(axis=1, dtype=np.float64))
    powers = _powers(times) * each[:, None]
    moments, totals = cells.weights @ powers.swapaxes(1, 2), powers[:, None, :2] @ cells.sums
    return _slope(_leave_out(moments), _leave_out(totals))


def group_gaps(first: Cells, second: Cells, times: Floats) -> tuple[Replicates, Replicates]:
    """The first group's contexts less the second's in the same cell: the mean, and its slope."""
    weights = [_leave_out(group.weights.astype(np.float64)) for group in (first, second)]
    sums = [_leave_out(group.sums.astype(np.float64)) for group in (first, second)]
    overlap = divide(weights[0] * weights[1], weights[0] + weights[1])
    gaps = divide(sums[0], weights[0][..., None]) - divide(sums[1], weights[1][..., None])
    powers = _powers(times)
    moments, totals = overlap @ powers.T, powers[:2] @ (overlap[..., None] * gaps)
    mean = Replicates(divide(totals[:, :, 0], moments[..., :1]), moments[..., 0])
    return mean, _slope(moments, totals)


def _powers(times: Floats) -> Floats:
    return np.vander(times - times.mean(), 3, increasing=True).T


def _leave_out(by_fold: Floats) -> Floats:
    total = by_fold.sum(axis=1, keepdims=True)
    return np.concatenate([total, total - by_fold], axis=1)


def _slope(moments: Floats, totals: Floats) -> Replicates:
    """From the sums of weight times 1, t and t squared, and of context times 1 and t."""
    mean_time = divide(moments[..., 1], moments[..., 0])
    information = moments[..., 2] - mean_time * moments[..., 1]
    information[information <= ROUNDING * moments[:, :1, 2]] = 0
    covariance = totals[:, :, 1] - mean_time[..., None] * totals[:, :, 0]
    return Replicates(divide(covariance, information[..., None]), information)
