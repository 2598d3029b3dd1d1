"""Tests whether a column goes with the text of the documents, or with their dates.

Both are permutation tests: the column's values are dealt again among documents that are alike in
all that is already allowed for.
"""

from collections.abc import Callable

import numpy as np
import scipy
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.stats.profiles import unit_length

PERMUTATIONS = 40
# Far below the usual level: the tail is extrapolated, and a table may have many columns.
LEVEL = 1e-6
# The share of documents that would need another value for all periods to have one mix.
MIN_CHANGE = 0.05


def centred(vectors: Vectors, cells: Integers) -> Vectors:
    """Less the mean of its cell."""
    cells = _dense(cells)
    means = sums_by(vectors, cells) / np.bincount(cells)[:, None]
    return np.asarray(vectors - means[cells], np.float32)


def similarity_screen(vectors: Vectors, cells: Integers) -> Callable[[Integers], float]:
    """A quick z-score for `texts_differ`, from the moments of its statistic. Level 0 is none."""
    vectors, cells = unit_length(centred(vectors, cells)), _dense(cells)
    cell_sizes = np.bincount(cells)
    # Of the cosine between two unrelated documents.
    spread = np.linalg.norm(vectors.T @ vectors) / len(vectors) + 1e-9

    def z_score(levels: Integers) -> float:
        levels = levels * (cell_sizes[cells] > 1)
        sizes = np.bincount(levels)
        shares = (sizes > 1) / np.maximum(sizes, 1)
        shares[0] = 0
        pairs, together = np.unique(levels * len(cell_sizes) + cells, return_counts=True)
        level, cell = np.divmod(pairs, len(cell_sizes))
        # Centring makes documents of one cell point away from each other.
        expected = together * (1 - (together - 1) / np.maximum(cell_sizes[cell] - 1, 1))
        sums = sums_by(vectors, levels)
        excess = np.einsum("ld,ld->l", sums, sums) @ shares - expected @ shares[level]
        return float(excess / spread / np.sqrt(2 * shares @ (sizes - 1) + 1))

    return z_score


def texts_differ(vectors: Vectors, levels: Integers, cells: Integers) -> bool:
    """Whether documents of one level are more alike than others of their `cells`."""
    vectors = unit_length(centred(vectors, cells))
    sizes = np.bincount(_dense(levels))

    def between_levels(dealt: Integers) -> float:
        return float(np.square(sums_by(vectors, dealt)).sum(axis=1, dtype=np.float64) @ (1 / sizes))

    return _is_beyond_chance(between_levels, _dense(levels), cells)


def mix_may_change(levels: Integers, periods: Integers) -> bool:
    """A quick check for `mix_changes`: most columns' chi-square is near its degrees of freedom."""
    counts = _table(levels, periods)
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / len(levels)
    degrees = (counts.any(axis=1).sum() - 1) * (counts.any(axis=0).sum() - 1)
    chi_square = (np.square(counts - expected) / (expected + 1e-9)).sum()
    return bool(chi_square > degrees + 3 * np.sqrt(2 * degrees) + 1)


def mix_changes(levels: Integers, periods: Integers, strata: Integers) -> bool:
    """Whether the shares of the levels differ between periods, within strata."""
    levels, periods, strata = _dense(levels), _dense(periods), _dense(strata)
    expected = _table(levels, strata) / np.bincount(strata) @ _table(strata, periods)

    def chi_square(dealt: Integers) -> float:
        return float((np.square(_table(dealt, periods) - expected) / (expected + 1)).sum())

    change = np.abs(_table(levels, periods) - expected).sum() / (2 * len(levels))
    return bool(change >= MIN_CHANGE) and _is_beyond_chance(chi_square, levels, strata)


def _table(rows: Integers, columns: Integers) -> Integers:
    width = columns.max() + 1
    counts = np.bincount(rows * width + columns, minlength=(rows.max() + 1) * width)
    return counts.reshape(-1, width)


def share_within(values: NDArray[np.floating] | Integers, cells: Integers) -> float:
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
    return bool(
        scipy.special.gammaincc(mean**2 / variance, statistic(levels) * mean / variance) < LEVEL
    )


def sums_by(vectors: Vectors, cells: Integers) -> Vectors:
    rows = np.arange(len(cells) + 1)
    members = scipy.sparse.csr_array((np.ones(len(cells), np.float32), cells, rows))
    return np.asarray(members.T @ vectors)


def _dense(numbers: Integers) -> Integers:
    return np.unique(numbers, return_inverse=True)[1]
