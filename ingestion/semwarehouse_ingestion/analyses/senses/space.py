"""Describes a use by its neighbours' vectors, in the directions that tell words apart.

Those directions are the linear discriminants of a few thousand words' contexts. What varies as much
among the uses of one word as among words, as most syntax does, counts for little in them.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import scipy
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.senses.clustering import TINY, Grain, mean_by, unit
from semwarehouse_ingestion.analyses.senses.uses import OFFSETS
from semwarehouse_ingestion.records import Integers, Vectors

GRAIN = Grain(min_likeness=0.27, patterns=0.5, max_patterns=28, min_uses_per_pattern=5)
# A neighbour with this share of all tokens counts half.
HALF_WEIGHT_SHARE = 3e-3
# A context has three parts: the near words to the left, those to the right, and the whole window.
PARTS = np.array(
    [(OFFSETS < 0) / abs(OFFSETS), (OFFSETS > 0) / abs(OFFSETS), np.full(len(OFFSETS), 0.3)],
    np.float32,
)
MAX_DISCRIMINANTS = 100
# Of the mean variance: keeps a direction that is hardly used from being stretched without end.
VARIANCE_FLOOR = 0.1
WORDS_PER_BATCH = 100


@dataclass(frozen=True)
class SenseSpace:
    """`neighbors` has a row for each word that it knows, and a last row of zeros for any other."""

    neighbors: Vectors
    centre: Vectors
    discriminants: Vectors

    @classmethod
    def fit(
        cls, neighbors: Vectors, windows: NDArray[np.int32], sizes: Integers
    ) -> tuple["SenseSpace", Vectors]:
        """From runs of `sizes` uses of many words, as rows of `neighbors`. Gives the means too."""
        width, edges = len(PARTS) * neighbors.shape[1], np.r_[0, np.cumsum(sizes)]
        means, total = np.empty((len(sizes), width)), np.zeros((width, width))
        for first in range(0, len(sizes), WORDS_PER_BATCH):
            words = slice(first, first + WORDS_PER_BATCH)
            contexts = _contexts(neighbors, windows[edges[first] : edges[1:][words][-1]])
            means[words] = mean_by(contexts, np.repeat(np.arange(len(sizes[words])), sizes[words]))
            total += contexts.T @ contexts
        within = (total - (means.T * sizes) @ means) / sizes.sum()
        whitening, centre = _whitening(within), means.mean(axis=0)
        directions = np.linalg.svd((means - centre) @ whitening, full_matrices=False).Vh
        discriminants = whitening @ directions[:MAX_DISCRIMINANTS].T
        space = cls(neighbors, centre.astype(np.float32), discriminants.astype(np.float32))
        return space, (means - centre) @ discriminants

    @classmethod
    def load(cls, folder: Path) -> "SenseSpace":
        files = (folder / f"{name}.npy" for name in cls.__annotations__)
        return cls(*(np.asarray(np.load(file, mmap_mode="r")) for file in files))

    def save(self, folder: Path) -> None:
        for name, array in vars(self).items():
            np.save(folder / f"{name}.npy", array)

    def vectors(self, windows: NDArray[np.int32]) -> Vectors:
        contexts = _contexts(self.neighbors, windows)
        contexts -= self.centre
        return unit(contexts @ self.discriminants)


def neighbor_vectors(base: Vectors, counts: Integers) -> Vectors:
    """What each word adds to a context: its whitened direction, weighted down if it is frequent."""
    weights = HALF_WEIGHT_SHARE / (HALF_WEIGHT_SHARE + counts / counts.sum())
    shares = (counts * weights / (counts * weights).sum()).astype(np.float32)
    centred = unit(base) - shares @ unit(base)
    whitened = unit(centred @ _whitening((centred.T * shares) @ centred).astype(np.float32))
    return np.vstack([whitened * weights[:, None], np.zeros(base.shape[1])], dtype=np.float32)


def _contexts(neighbors: Vectors, windows: NDArray[np.int32]) -> Vectors:
    part, column = np.nonzero(PARTS)
    ends = np.cumsum(np.tile(np.bincount(part), len(windows)))
    entries = np.tile(PARTS[part, column], len(windows)), windows[:, column].ravel(), np.r_[0, ends]
    weights = scipy.sparse.csr_array(entries, shape=(len(ends), len(neighbors)))
    return np.asarray(weights @ neighbors).reshape(len(windows), len(PARTS) * neighbors.shape[1])


def _whitening(covariance: NDArray[np.floating]) -> NDArray[np.float64]:
    variances, directions = np.linalg.eigh(covariance.astype(np.float64))
    return np.asarray(
        directions / np.sqrt((variances + VARIANCE_FLOOR * variances.mean()).clip(TINY))
    )
