"""Describes each document by a short vector: the whitened principal components of its TF-IDF."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeAlias

import numpy as np
import scipy
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from semwarehouse_ingestion.records import Integers, TokenStream, Vectors

WORDS = 20_000
DIMENSIONS = 128
DOCUMENTS_PER_DIMENSION = 8
MAX_TOKENS_PER_DOCUMENT = 2000
# The first documents, which are a random sample, are described once and kept.
MAX_POOL_DOCUMENTS, MAX_POOL_TOKENS = 20_000, 10_000_000
MAX_FITTED_TOKENS = 6_000_000
POWER_ITERATIONS, SPARE_DIMENSIONS = 2, 10
DOCUMENTS_PER_BATCH = 2000
TOKENS_PER_BATCH = 2**16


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
        found = _components(_weighted(counts, idf), int(np.count_nonzero(documents)))
        profiles = cls(stream, repeats, idf, *found)
        return replace(profiles, pool=profiles.of(np.arange(pool)))

    def of(self, rows: Integers) -> Vectors:
        vectors = self.pool[np.minimum(rows, len(self.pool) - 1)]
        outside = np.flatnonzero(rows >= len(self.pool))
        for first in range(0, len(outside), DOCUMENTS_PER_BATCH):
            batch = outside[first : first + DOCUMENTS_PER_BATCH]
            counts = _counts(self.stream.select(rows[batch]), self.repeats)
            vectors[batch] = unit_length(_weighted(counts, self.idf) @ self.components)
        return vectors


Sparse: TypeAlias = "scipy.sparse.csr_array"


def unit_length(vectors: Vectors) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / (lengths + 1e-5), np.float32)


def _counts(stream: TokenStream, repeats: NDArray[np.uint8]) -> Sparse:
    """Of evenly spaced tokens, outside repeated passages."""
    lengths = stream.ends - stream.starts
    taken = np.minimum(lengths, MAX_TOKENS_PER_DOCUMENT)
    cuts = taken.cumsum().searchsorted(range(0, taken.sum(), TOKENS_PER_BATCH))
    ids, entries, counts = np.asarray(stream.ids), [], []
    for first, end in pairwise(sorted({0, *cuts.tolist(), len(taken)})):
        sizes = taken[first:end]
        step = np.arange(sizes.sum()) - (sizes.cumsum() - sizes).repeat(sizes)
        if (lengths[first:end] > sizes).any():
            step = step * lengths[first:end].repeat(sizes) // sizes.repeat(sizes)
        places = stream.starts[first:end].repeat(sizes) + step
        words = ids.take(places)
        is_repeat = repeats.take(places >> 3) >> (places.astype(np.uint8) & 7) & 1
        keys = (np.arange(first, end, dtype=np.int32) * WORDS).repeat(sizes) + words
        found = np.unique(keys[(words < WORDS) & (is_repeat == 0)], return_counts=True)
        entries.append(found[0])
        counts.append(found[1].astype(np.float32))
    keys = np.concatenate(entries)
    bounds = keys.searchsorted(np.arange(len(taken) + 1, dtype=np.int32) * WORDS).astype(np.int32)
    return scipy.sparse.csr_array(
        (np.concatenate(counts), keys % WORDS, bounds), shape=(len(taken), WORDS)
    )


def _weighted(counts: Sparse, idf: Vectors) -> Sparse:
    counts.data = np.sqrt(counts.data) * idf[counts.indices]
    lengths = np.sqrt(counts.power(2).sum(axis=1))
    counts.data /= np.repeat(lengths + 1e-9, np.diff(counts.indptr))
    return counts


def _components(weighted: Sparse, words: int) -> tuple[Vectors, Vectors]:
    """Components and the rows' profiles, by a randomized SVD (Halko, Martinsson and Tropp 2011).

    `words` is how many are in use. All components get one spread, which tells writers apart best.
    """
    count = np.clip(min(weighted.shape[0], 4 * words) // DOCUMENTS_PER_DIMENSION, 1, DIMENSIONS)
    shape = weighted.shape[0], count + SPARE_DIMENSIONS
    span = weighted.T @ np.random.RandomState(0).normal(size=shape).astype(np.float32)
    for _ in range(POWER_ITERATIONS):
        span = weighted.T @ (weighted @ span)
    qr = scipy.linalg.qr
    # SciPy has a BLAS of its own, which may have been loaded just now, with all of its threads.
    with threadpool_limits(1):
        basis = qr(span, mode="economic", check_finite=False)[0]
    projected = weighted @ basis
    variances, axes = np.linalg.eigh(projected.T.astype(np.float64) @ projected)
    turn = (axes / (np.sqrt(variances.clip(0)) + 1e-3))[:, ::-1][:, :count].astype(np.float32)
    return basis @ turn, unit_length(projected @ turn)
