"""Deals units of evidence to folds, between which all noise is judged."""

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.stats.arrays import divide

FOLDS = 32
# As in sql/triples/stg_axis_tests_of.sql, which asks for three degrees of freedom.
MIN_FOLDS = 4


def folds_of(units: NDArray[np.uint64]) -> Integers:
    return (units % FOLDS).astype(np.int64)


def residual_correction(weights: NDArray[np.floating]) -> Vectors:
    """A fold (axis 1) pulls the mean toward itself, and so seems less noisy than it is."""
    others = 1 - divide(weights, weights.sum(axis=1, keepdims=True))
    return divide(np.ones(()), np.sqrt(others * (others > 1e-6))).astype(np.float32)


def shuffled(labels: Integers, blocks: Integers, rng: np.random.Generator) -> Integers:
    """One label for each block of documents. A label keeps about as many documents as it had."""
    sizes = np.bincount(blocks)
    order = rng.permutation(len(sizes))
    middles = np.empty_like(sizes)
    middles[order] = sizes[order].cumsum() - (sizes[order] + 1) // 2
    return np.sort(labels)[middles[blocks]]
