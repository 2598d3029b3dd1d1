"""Cells drawn at random, with no text: documents are noisy copies of a word's true context."""

import numpy as np

from semwarehouse_ingestion.evidence.cells import FOLDS, Cells

DIMENSIONS = 12


def draw_cells(rng, documents, truth=0.0, words=400):
    """`documents` is the mean number in each cell, and `truth` [cell] moves along one axis."""
    shape = (words, FOLDS, len(documents))
    weights = rng.poisson(np.array(documents) / FOLDS, shape)
    spreads = np.linspace(0.1, 0.4, DIMENSIONS)
    sums = rng.normal(0, spreads, (*shape, DIMENSIONS)) * np.sqrt(weights)[..., None]
    sums[..., 0] += weights * np.asarray(truth)
    sums[..., 1] += weights * 0.3
    return Cells(sums.astype(np.float32), weights.astype(np.float32))
