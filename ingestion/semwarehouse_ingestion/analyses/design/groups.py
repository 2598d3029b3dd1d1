"""Finds writers who are in no column: groups of alike texts that also have alike dates.

The groups are unions of units that are known already, and so replace those at no further cost.
"""

from collections.abc import Sequence

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.design.survey import Survey
from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.stats.confounding import centred, sums_by
from semwarehouse_ingestion.stats.profiles import unit_length
from semwarehouse_ingestion.stats.units import Units

# So many random units are grouped. Every unit then joins the nearest group.
MAX_FITTED_UNITS = 4000
DOCUMENTS_PER_UNIT = 25
UNITS_PER_BATCH = 2000
NEIGHBORS = 3
MIN_Z_SCORE = 4
MIN_GROUPS, MAX_GROUPS = 32, 1024
# Texts are grouped for as long as the dates of those that are joined are so correlated. A writer's
# are. Those of a subject that grows over the years are not, and to join them would hide its words.
MIN_CORRELATION = 0.15


def find_groups(
    survey: Survey, units: Units, strata: Integers, splits: Sequence[Integers]
) -> Units | None:
    """A group for each document, if alike `units` have alike dates, or groups of a split."""
    _, firsts, unit = np.unique(units, return_index=True, return_inverse=True)
    if len(firsts) < 2 * MIN_GROUPS:
        return None
    # Numbered in the corpus's order, so that the first have their profiles at hand.
    unit = firsts.argsort().argsort()[unit]
    described = _UnitProfiles(survey, unit, [survey.column("slice"), *splits])
    vectors = described.of(0, MAX_FITTED_UNITS)
    dates = pl.Series(survey.column("date")).rank().to_numpy()[:, None]
    labels = [
        _unit_means(centred(values.astype(np.float32), strata), unit, len(vectors))
        for values in (dates / len(dates), *(s[:, None] == np.unique(s) for s in splits))
    ]
    similarities = vectors @ vectors.T
    pairs = _nearest_pairs(similarities)
    linked = [values for values in labels if _are_correlated(values, pairs)]
    if not linked:
        return None
    from scipy.cluster.hierarchy import fcluster, linkage

    distances = np.sqrt((2 - 2 * similarities[~np.tri(len(vectors), dtype=bool)]).clip(0))
    tree = linkage(distances, "ward")
    count = min(_group_count(tree, values) for values in linked)
    centres = unit_length(sums_by(vectors, fcluster(tree, count, "maxclust") - 1))
    nearest = [
        (described.of(first, first + UNITS_PER_BATCH) @ centres.T).argmax(axis=1)
        for first in range(0, len(firsts), UNITS_PER_BATCH)
    ]
    group = np.concatenate(nearest)[unit]
    # Numbered by size, so that folds, which take every 32nd, are even.
    sizes = np.bincount(group, survey.column("tokens"))
    return np.asarray(np.argsort(-sizes, kind="stable").argsort()[group], np.uint64)


class _UnitProfiles:
    """Units' mean profiles, less the means of their documents' slices and groups."""

    def __init__(self, survey: Survey, unit: Integers, factors: Sequence[Integers]) -> None:
        order = np.argsort(unit, kind="stable")
        place = np.arange(len(order)) - np.searchsorted(unit[order], unit[order])
        self._rows = order[place < DOCUMENTS_PER_UNIT]
        self._unit, self._profiles = unit[self._rows], survey.profiles
        self._effects, pool = [], survey.profiles.of(survey.pool)
        for levels in factors:
            own, sums = levels[survey.pool], np.zeros((levels.max() + 1, pool.shape[1]), np.float32)
            sums[: own.max() + 1] = sums_by(pool, own)
            means = sums / np.bincount(own, minlength=len(sums)).clip(1).astype("f")[:, None]
            self._effects.append((levels, means))
            pool = pool - means[own]

    def of(self, first: int, end: int) -> Vectors:
        chosen = slice(*self._unit.searchsorted([first, end]))
        rows = self._rows[chosen]
        vectors = self._profiles.of(rows)
        # Empty profiles stay empty, or those of one slice would all be alike.
        has_words = vectors.any(axis=1, keepdims=True)
        for levels, means in self._effects:
            vectors -= has_words * means[levels[rows]]
        return unit_length(sums_by(vectors, self._unit[chosen] - first))


def _unit_means(values: Vectors, unit: Integers, count: int) -> Vectors:
    """Of the first `count` units, centred, and with a mean squared length of 1."""
    means = (sums_by(values, unit) / np.bincount(unit)[:, None])[:count]
    means -= means.mean(axis=0)
    means[np.abs(means) < 1e-5] = 0
    return np.asarray(means / np.sqrt(np.square(means).sum(axis=1).mean() + 1e-12), np.float32)


def _nearest_pairs(similarities: Vectors) -> Integers:
    np.fill_diagonal(similarities, -1)
    nearest = np.argpartition(similarities, -NEIGHBORS, axis=1)[:, -NEIGHBORS:]
    pairs = np.c_[np.arange(len(nearest)).repeat(NEIGHBORS), nearest.ravel()]
    # An empty profile has no neighbours.
    pairs = pairs[similarities[pairs[:, 0], pairs[:, 1]] > 0]
    return np.unique(np.sort(pairs, axis=1), axis=0)


def _are_correlated(values: Vectors, pairs: Integers) -> bool:
    """By Moran's I."""
    products = np.einsum("nd,nd->n", values[pairs[:, 0]], values[pairs[:, 1]])
    by_chance = MIN_Z_SCORE * float(np.linalg.norm(products))
    return bool(products.sum() > max(by_chance, MIN_CORRELATION * len(products)))


def _group_count(tree: np.ndarray, values: Vectors) -> int:
    """Halves the count until a halving joins unrelated groups. That last one is a margin."""
    from scipy.cluster.hierarchy import fcluster

    count, agreement, pairs = len(values), float(np.square(values).sum()), len(values)
    while count >= 2 * MIN_GROUPS:
        count //= 2
        group = fcluster(tree, count, "maxclust")
        gained = float(np.square(sums_by(values, group)).sum()) - agreement
        joined = int(np.square(np.bincount(group)).sum()) - pairs
        if gained < MIN_CORRELATION * joined and count <= MAX_GROUPS:
            break
        agreement, pairs = agreement + gained, pairs + joined
    return count
