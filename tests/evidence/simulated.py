"""Sums drawn at random, with no text: documents are noisy copies of a word's true context."""

import numpy as np

from semwarehouse_ingestion.stats.folds import FOLDS
from semwarehouse_ingestion.stats.sums import FoldSums

DIMENSIONS = 12
SPREADS = np.linspace(0.1, 0.4, DIMENSIONS)


def draw_sums(rng, documents, truth=0.0, words=400):
    """`documents` is the mean number in each cell, and `truth` [cell] moves along one axis."""
    shape = (words, FOLDS, len(documents))
    weights = rng.poisson(np.array(documents) / FOLDS, shape)
    sums = rng.normal(0, SPREADS, (*shape, DIMENSIONS)) * np.sqrt(weights)[..., None]
    sums[..., 0] += weights * np.asarray(truth)
    sums[..., 1] += weights * 0.3
    return FoldSums(sums.astype(np.float32), weights.astype(np.float32))


def draw_clusters(rng, clusters, skew, words=400, cells=6):
    """Each has a context of its own and three adjacent cells. Their sizes are log-normal."""
    sums = np.zeros((words, FOLDS, cells, DIMENSIONS), np.float32)
    weights = np.zeros(sums.shape[:3], np.float32)
    for _ in range(clusters):
        is_active = abs(np.arange(cells) - rng.integers(cells, size=(words, 1))) <= 1
        counts = rng.poisson(rng.lognormal(2, skew, (words, 1)) * is_active)[..., None]
        own = rng.normal(0, SPREADS / 2, (words, 1, DIMENSIONS))
        noise = rng.normal(0, SPREADS, (words, cells, DIMENSIONS))
        at = np.arange(words), rng.integers(FOLDS, size=words)
        sums[at] += counts * own + np.sqrt(counts) * noise
        weights[at] += counts[..., 0]
    return FoldSums(sums, weights)
