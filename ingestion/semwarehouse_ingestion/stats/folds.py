"""Deals units of evidence to folds, between which all noise is judged."""

from collections.abc import Sequence

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.stats.arrays import Floats, divide

FOLDS = 32
# As in sql/triples/stg_axis_tests_of.sql, which asks for three degrees of freedom.
MIN_FOLDS = 4


def folds_of(units: NDArray[np.uint64]) -> Integers:
    return (units % FOLDS).astype(np.int64)


def multiway_variance(variances: Sequence[Floats]) -> Floats:
    """From an estimate's variance under each clustering and, last, under their intersection.

    Each clustering misses the others' effects, so the largest variance is still too small. Their
    sum counts the noise within cells once for each (Cameron, Gelbach and Miller 2011).
    """
    *one_way, of_cells = variances
    if not one_way:
        return of_cells
    added = np.sum(one_way, axis=0) - (len(one_way) - 1) * of_cells
    return np.asarray(np.maximum(added, np.max(one_way, axis=0)))


@register_jitable
def correction_for(shares: Floats) -> Floats:
    """A fold pulls the mean toward itself by its share, and so seems less noisy than it is."""
    others = 1 - shares
    correction: Floats = (others > 1e-6) / np.sqrt(abs(others) + 1e-99)
    return correction


def residual_correction(weights: NDArray[np.floating]) -> Vectors:
    """`correction_for` the folds of axis 1."""
    shares = divide(weights, weights.sum(axis=1, keepdims=True))
    return np.asarray(correction_for(shares), np.float32)


def shuffled(labels: Integers, units: NDArray[np.uint64], rng: np.random.Generator) -> Integers:
    """Labels dealt in the order of a sum of random numbers, one for each of a document's `units`.

    With one clustering, a whole unit gets one label. A label keeps about as many documents.
    """
    numbered = [np.unique(column, return_inverse=True)[1] for column in units.T]
    scores = np.sum([rng.random(unit.max() + 1)[unit] for unit in numbered], axis=0)
    _, block, sizes = np.unique(scores, return_inverse=True, return_counts=True)
    return np.asarray(np.sort(labels)[(sizes.cumsum() - (sizes + 1) // 2)[block]])
