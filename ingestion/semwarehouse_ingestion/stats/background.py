"""Keeps a change in the style of the whole corpus from being credited to every word."""

from collections.abc import Iterable

import numpy as np

from semwarehouse_ingestion.records import Vectors
from semwarehouse_ingestion.stats.arrays import divide, squared_lengths
from semwarehouse_ingestion.stats.sums import FoldSums

# Fewer words than this in a cell say too little of how its text differs as a whole.
MIN_WORDS = 20
# Even about 1, so that a noisy loading errs neither way.
MAX_LOADING = 2


def median_shift(batches: Iterable[FoldSums]) -> Vectors:
    """For each cell, how the contexts of the median word differ there from its own mean.

    The cell's mean context would not do: it moves with the mix of topics, though no word is used
    differently.
    """
    measured = [(b.cell_means()[1].astype(np.float32), b.weights.any(axis=1)) for b in batches]
    shifts, present = map(np.concatenate, zip(*measured, strict=True))
    background = np.zeros(shifts.shape[1:], np.float32)
    for cell in np.flatnonzero(present.sum(axis=0) >= MIN_WORDS):
        background[cell] = np.median(shifts[present[:, cell], cell], axis=0)
    return background


def remove_background(batch: FoldSums, background: Vectors) -> None:
    """Takes from each word as much of the background as it shows: its loading, by least squares.

    Taking all of it from every word would move those whose contexts stand still.
    """
    weights = batch.weights.sum(axis=1, dtype=np.float64)
    centre = divide(weights @ background, weights.sum(axis=1, keepdims=True))
    centred = background - centre[:, None]
    shared = np.einsum("wc,wcd,wcd->w", weights, centred, batch.cell_means()[1])
    loading = divide(shared, (weights * squared_lengths(centred)).sum(axis=1)).clip(0, MAX_LOADING)
    shown = (loading[:, None, None] * centred).astype(np.float32)
    for each in batch.clusterings:
        for fold, sums in enumerate(each.sums.swapaxes(0, 1)):
            sums -= each.weights[:, fold, :, None] * shown
