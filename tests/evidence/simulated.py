"""Sums drawn at random, with no text: documents are noisy copies of a word's true context."""

from typing import NamedTuple

import numpy as np

from semwarehouse_ingestion.stats.fold_sums import DocumentSums
from semwarehouse_ingestion.stats.folds import FOLDS
from semwarehouse_ingestion.stats.rows import padded_rows

DIMENSIONS = 12
SPREADS = np.linspace(0.1, 0.4, DIMENSIONS)


class Table(NamedTuple):
    """`sums` [word, fold, cell, dimension] and their `weights`."""

    sums: np.ndarray
    weights: np.ndarray

    @classmethod
    def of(cls, batch):
        """The first clustering's."""
        runs = batch.clusterings[0]
        weights = batch.weights_table(runs).swapaxes(1, 2)
        sums = weights[..., None] * (batch.means[:, None] + batch.deviations)[:, None]
        sums[runs.place // batch.cells, runs.fold, runs.place % batch.cells] += runs.sums
        return cls(sums[..., : batch.dimensions], weights)

    def documents(self, strata=1):
        """With strata, the table has each cell's in turn."""
        word, fold, place = at = np.nonzero(self.weights)
        shape = len(self.sums), self.sums.shape[2] // strata, self.sums.shape[3]
        labels = np.c_[place // strata, place % strata, fold]
        sums = padded_rows(self.sums[at])
        return DocumentSums(shape, word, labels, self.weights[at].astype(float), sums)

    def batch(self):
        return self.documents().by_fold()


def joined(*tables, axis):
    return Table(*(np.concatenate(parts, axis) for parts in zip(*tables, strict=True))).batch()


def draw_table(rng, documents, truth=0.0, words=400):
    """`documents` is the mean number in each cell, and `truth` [cell] moves along one axis."""
    shape = (words, FOLDS, len(documents))
    weights = rng.poisson(np.array(documents) / FOLDS, shape)
    sums = rng.normal(0, SPREADS, (*shape, DIMENSIONS)) * np.sqrt(weights)[..., None]
    sums[..., 0] += weights * np.asarray(truth)
    sums[..., 1] += weights * 0.3
    return Table(sums.astype(np.float32), weights.astype(np.float32))


def draw_sums(*arguments, **options):
    return draw_table(*arguments, **options).batch()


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
    return Table(sums, weights)
