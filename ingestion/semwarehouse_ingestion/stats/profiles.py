"""Describes each document by a short vector: the whitened principal components of its TF-IDF."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semwarehouse_ingestion.records import Integers, TokenStream, Vectors

WORDS = 20_000
DIMENSIONS = 128
DOCUMENTS_PER_DIMENSION = 8
MAX_TOKENS_PER_DOCUMENT = 2000
# The first documents, which are a random sample, are described once and kept.
MAX_POOL_DOCUMENTS, MAX_POOL_TOKENS = 20_000, 10_000_000
MAX_FITTED_TOKENS = 6_000_000
POWER_ITERATIONS = 2
DOCUMENTS_PER_BATCH = 2000


@dataclass(frozen=True)
class Profiles:
    stream: TokenStream
    repeats: NDArray[np.uint8]
    idf: Vectors
    # [word, dimension]
    components: Vectors
    pool: Vectors

    @classmethod
    def fit(cls, stream: TokenStream, repeats: NDArray[np.uint8]) -> "Profiles":
        tokens = np.minimum(stream.ends - stream.starts, MAX_TOKENS_PER_DOCUMENT)
        held = tokens[:MAX_POOL_DOCUMENTS].cumsum()
        pool, fitted = held.searchsorted([MAX_POOL_TOKENS, MAX_FITTED_TOKENS], side="right")
        counts = _counts(stream.select(np.arange(fitted)), repeats)
        documents = np.bincount(counts.indices, minlength=WORDS)
        idf = ((documents > 1) * (1 + np.log((fitted + 1) / (documents + 1)))).astype(np.float32)
        weighted = _weighted(counts, idf)
        components = _components(weighted)
        profiles = cls(stream, repeats, idf, components, unit_length(weighted @ components))
        return replace(profiles, pool=profiles.of(np.arange(pool)))

    def of(self, rows: Integers) -> Vectors:
        vectors = self.pool[np.minimum(rows, len(self.pool) - 1)]
        outside = np.flatnonzero(rows >= len(self.pool))
        for first in range(0, len(outside), DOCUMENTS_PER_BATCH):
            batch = outside[first : first + DOCUMENTS_PER_BATCH]
            counts = _counts(self.stream.select(rows[batch]), self.repeats)
            vectors[batch] = unit_length(_weighted(counts, self.idf) @ self.components)
        return vectors


def unit_length(vectors: Vectors) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / (lengths + 1e-5), np.float32)


def _counts(stream: TokenStream, repeats: NDArray[np.uint8]) -> csr_array:
    """Of evenly spaced tokens, outside repeated passages."""
    lengths = stream.ends - stream.starts
    taken = np.minimum(lengths, MAX_TOKENS_PER_DOCUMENT)
    rows = np.repeat(np.arange(len(taken)), taken)
    step = np.arange(len(rows)) - (np.cumsum(taken) - taken)[rows]
    places = stream.starts[rows] + step * lengths[rows] // taken[rows]
    ids = np.asarray(stream.ids)[places]
    kept = (ids < WORDS) & (repeats[places >> 3] >> (places & 7) & 1 == 0)
    ones = np.ones(kept.sum(), np.float32)
    return csr_array((ones, (rows[kept], ids[kept])), shape=(len(taken), WORDS))


def _weighted(counts: csr_array, idf: Vectors) -> csr_array:
    counts.data = np.sqrt(counts.data) * idf[counts.indices]
    lengths = np.sqrt(counts.power(2).sum(axis=1))
    counts.data /= np.repeat(lengths + 1e-9, np.diff(counts.indptr))
    return counts


def _components(weighted: csr_array) -> Vectors:
    """Each is scaled so that all have the same spread, which tells writers apart best."""
    from sklearn.utils.extmath import randomized_svd

    used = min(weighted.shape[0], 4 * len(np.unique(weighted.indices)))
    count = np.clip(used // DOCUMENTS_PER_DIMENSION, 1, DIMENSIONS)
    _, spreads, axes = randomized_svd(weighted, count, n_iter=POWER_ITERATIONS, random_state=0)
    return np.ascontiguousarray(axes.T / (spreads + 1e-3), np.float32)
