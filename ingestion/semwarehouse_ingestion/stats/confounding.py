"""Tests whether a column goes with the text of the documents, or with their dates.

Both are permutation tests: the column's values are dealt again among documents that are alike in
all that is already allowed for.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import gammaincc

from semwarehouse_ingestion.records import Integers, TokenStream, Vectors

TOKENS_PER_DOCUMENT = 600
WORDS = 2000
PERMUTATIONS = 40
# Far below the usual level: the tail is extrapolated, and a table may have many columns.
LEVEL = 1e-6
# The share of documents that would need another value for all periods to have one mix.
MIN_CHANGE = 0.05


def profiles(stream: TokenStream, repeats: NDArray[np.uint8]) -> Vectors:
    """The root of each common word's share in each document, outside repeated passages."""
    lengths = stream.ends - stream.starts
    taken = np.minimum(lengths, TOKENS_PER_DOCUMENT)
    rows = np.repeat(np.arange(len(taken)), taken)
    step = np.arange(len(rows)) - (np.cumsum(taken) - taken)[rows]
    places = stream.starts[rows] + step * lengths[rows] // taken[rows]
    ids = np.asarray(stream.ids)[places]
    kept = (ids < WORDS) & (repeats[places >> 3] >> (places & 7) & 1 == 0)
    ones = np.ones(kept.sum(), np.float32)
    shape = (len(taken), ids[kept].max(initial=0) + 1)
    counts = csr_array((ones, (rows[kept], ids[kept])), shape=shape).toarray()
    return np.asarray(np.sqrt(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)))


def centred(vectors: Vectors, cells: Integers) -> Vectors:
    """Less the mean of its cell."""
    cells = _dense(cells)
    means = _sums(vectors, cells) / np.bincount(cells)[:, None]
    return np.asarray(vectors - means[cells], np.float32)


def texts_differ(vectors: Vectors, levels: Integers, cells: Integers) -> bool:
    """Whether documents of one level are more alike than others of their `cells`."""
    vectors = centred(vectors, cells)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6
    sizes = np.bincount(_dense(levels))

    def between_levels(dealt: Integers) -> float:
        return float(np.square(_sums(vectors, dealt)).sum(axis=1, dtype=np.float64) @ (1 / sizes))

    return _is_beyond_chance(between_levels, _dense(levels), cells)


def mix_changes(levels: Integers, periods: Integers, strata: Integers) -> bool:
    """Whether the shares of the levels differ between periods, within strata."""
    levels, periods, strata = _dense(levels), _dense(periods), _dense(strata)

    def table(rows: Integers, columns: Integers) -> Integers:
        width = columns.max() + 1
        counts = np.bincount(rows * width + columns, minlength=(rows.max() + 1) * width)
        return counts.reshape(-1, width)

    expected = table(levels, strata) / np.bincount(strata) @ table(strata, periods)

    def chi_square(dealt: Integers) -> float:
        return float((np.square(table(dealt, periods) - expected) / (expected + 1)).sum())

    change = np.abs(table(levels, periods) - expected).sum() / (2 * len(levels))
    return bool(change >= MIN_CHANGE) and _is_beyond_chance(chi_square, levels, strata)


def share_within(values: NDArray[np.floating], cells: Integers) -> float:
    """The share of the values' variance that lies within cells."""
    deviations = (values - values.mean()).astype(np.float32)[:, None]
    total = np.square(deviations).sum()
    return float(np.square(centred(deviations, cells)).sum() / total) if total else 1.0


def _is_beyond_chance(
    statistic: Callable[[Integers], float], levels: Integers, cells: Integers
) -> bool:
    """A gamma distribution with the permutations' mean and variance gives the tail."""
    rng = np.random.default_rng(0)
    by_cell, dealt = np.argsort(cells, kind="stable"), np.empty_like(levels)
    chance = []
    for _ in range(PERMUTATIONS):
        dealt[by_cell] = levels[np.lexsort((rng.random(len(cells)), cells))]
        chance.append(statistic(dealt))
    mean, variance = np.mean(chance), np.var(chance, ddof=1)
    # Where every cell has one level, nothing is dealt and only rounding varies.
    if variance <= (1e-6 * mean) ** 2:
        return False
    return bool(gammaincc(mean**2 / variance, statistic(levels) * mean / variance) < LEVEL)


def _sums(vectors: Vectors, cells: Integers) -> Vectors:
    rows = np.arange(len(cells) + 1)
    members = csr_array((np.ones(len(cells), np.float32), cells, rows))
    return np.asarray(members.T @ vectors)


def _dense(numbers: Integers) -> Integers:
    return np.unique(numbers, return_inverse=True)[1]
