"""Keeps a change in the style of the whole corpus from being credited to every word."""

from collections.abc import Iterable

import numpy as np

from semwarehouse_ingestion.records import Vectors
from semwarehouse_ingestion.stats.arrays import divide, squared_lengths
from semwarehouse_ingestion.stats.fold_sums import FoldSums
from semwarehouse_ingestion.stats.rows import add_rows

# Fewer words than this in a cell say too little of how its text differs as a whole.
MIN_WORDS = 20
# Even about 1, so that a noisy loading errs neither way.
MAX_LOADING = 2


def median_shift(batches: Iterable[FoldSums]) -> Vectors:
    """For each cell, how the contexts of the median word differ there from its own mean.

    The cell's mean context would not do: it moves with the mix of topics, though no word is used
    differently.
    """
    measured = [(batch.deviations, batch.weights > 0) for batch in batches]
    shifts, present = map(np.concatenate, zip(*measured, strict=True))
    background = np.zeros(shifts.shape[1:], np.float32)
    for cell in np.flatnonzero(present.sum(axis=0) >= MIN_WORDS):
        ordered = np.sort(shifts[present[:, cell], cell].T.copy())
        background[cell] = ordered[:, [(ordered.shape[1] - 1) // 2, ordered.shape[1] // 2]].mean(1)
    return background


def remove_background(batch: FoldSums, background: Vectors) -> None:
    """Takes from each word as much of the background as it shows: its loading, by least squares.

    Taking all of it from every word would move those whose contexts stand still.
    """
    shares = divide(batch.weights, batch.weights.sum(axis=1, keepdims=True))
    exact = background.astype(np.float64)
    centre = (shares[:, None] @ exact)[:, 0]
    shared = (shares * np.einsum("cd,wcd->wc", background, batch.deviations)).sum(axis=1)
    spread = (shares * squared_lengths(exact)).sum(axis=1) - squared_lengths(centre)
    present = np.flatnonzero(batch.weights)
    word, cell = np.divmod(present, batch.cells)
    loading = divide(shared, spread).clip(0, MAX_LOADING)[word]
    add_rows(batch.deviations, present, -loading, background, cell)
    add_rows(batch.deviations, present, loading, centre.astype(np.float32), word)
