"""Lays rows of counts out in cells: one for each fold of units, stratum and period.

Noise is judged between folds. Each clustering of the rows has its own folds, and so its own layer
of cells. Every row counts once in every layer.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.stats.arrays import Floats, divide, effective_count

Numbers = NDArray[np.number] | NDArray[np.bool_]

# Adjacent slices are tested as one period beyond this many, which bounds time and memory.
MAX_PERIODS = 16
# A layer has as many folds as fill about this many cells, and never fewer than MIN_FOLDS.
CELLS_PER_LAYER, MIN_FOLDS = 320, 32
# A unit weighs at most this share of all rows, or this many median units if that is more.
MAX_UNIT_SHARE, MAX_MEDIAN_UNITS = 1 / 16, 2
# Up to this many groups, a sum is quickest as a product of matrices.
MAX_DENSE_GROUPS = 32


@dataclass(frozen=True)
class RateDesign:
    """The cells that hold any row, ordered by layer, fold, stratum and period."""

    # [row, layer]
    cells_of_row: Integers
    weight_of_row: Floats
    # Of each cell. A group is a stratum in a period. Folds are numbered on through the layers.
    fold: Integers
    group: Integers
    # The sum of the squares of its units' shares in it: 1 for a single unit.
    concentration: Floats
    # Of each group.
    stratum: Integers
    period: Integers
    # The first cell of each layer, and the end of the last.
    bounds: Integers
    # How often a layer's variance counts: once for a clustering, negatively for an intersection.
    signs: Floats
    period_of_slice: Integers
    times: Floats

    @classmethod
    def of(
        cls,
        units: NDArray[np.integer],
        strata: NDArray[np.integer],
        slices: NDArray[np.integer],
        times: Floats,
        max_periods: int = MAX_PERIODS,
        sizes: Numbers | None = None,
    ) -> "RateDesign":
        """A row is a document or a use. `slices` gives its place in `times`.

        `units` is [row] or [row, clustering]. `sizes` are the rows' trials, if they are not all 1.
        """
        periods = min(len(times), max_periods)
        period_of_slice = np.arange(len(times)) * periods // len(times)
        period, stratum = period_of_slice[slices], _numbered(strata)
        groups, group = np.unique(stratum * periods + period, return_inverse=True)
        layers, signs = _layers(units.reshape(len(units), -1))
        trials = np.ones(len(units)) if sizes is None else sizes.astype(np.float64)
        weights = np.min([_unit_weights(unit, trials) for unit in layers], axis=0)
        trials *= weights

        folds = np.array([_folds(unit, period, stratum, trials) for unit in layers]).T
        counts = folds.max(axis=0) + 1
        first_folds = counts.cumsum() - counts
        cells, cells_of_row = np.unique(
            (folds + first_folds) * len(groups) + group[:, None], return_inverse=True
        )
        fold = cells // len(groups)
        concentration = np.zeros(len(cells))
        for unit, cell in zip(layers, cells_of_row.T, strict=True):
            of_unit = _numbered(unit * len(groups) + group)
            squares = trials * np.bincount(of_unit, trials)[of_unit]
            share = divide(squares, np.bincount(cell, trials)[cell] ** 2)
            concentration += np.bincount(cell, share, len(cells))
        return cls(
            cells_of_row, weights, fold, cells % len(groups), concentration,
            groups // periods, groups % periods,
            np.append(np.searchsorted(fold, first_folds), len(cells)), signs, period_of_slice,
            np.bincount(period_of_slice, times) / np.bincount(period_of_slice),
        )  # fmt: skip

    @property
    def cells(self) -> int:
        return len(self.fold)

    @property
    def strata(self) -> int:
        return int(self.stratum[-1]) + 1

    @cached_property
    def fold_bounds(self) -> Integers:
        """The first cell of each fold, and the end of the last."""
        return np.searchsorted(self.fold, np.arange(self.fold[-1] + 2))

    @cached_property
    def layer_of_fold(self) -> Integers:
        return np.searchsorted(self.bounds, self.fold_bounds[:-1], side="right") - 1

    def totals(self, values: Numbers) -> Floats:
        """[..., row], weighted and summed to [..., cell]."""
        cells, layers = self.cells_of_row.ravel(), len(self.signs)
        flat = (values * self.weight_of_row).reshape(-1, len(self.weight_of_row))
        sums = [np.bincount(cells, row.repeat(layers), self.cells) for row in flat]
        return np.reshape(sums, (*values.shape[:-1], self.cells))

    def by_group(self, values: Numbers) -> Floats:
        """[..., cell] summed to [..., group]. Any one layer has every row."""
        end = self.bounds[1]
        return sum_by(self.group[:end], values[..., :end], len(self.period))

    def by_layer_and_group(self, values: Numbers) -> Floats:
        """[..., cell] summed to [..., layer, group]."""
        layers, groups = len(self.signs), len(self.period)
        sums = sum_by(self.layer_of_fold[self.fold] * groups + self.group, values, layers * groups)
        return sums.reshape(*values.shape[:-1], layers, groups)

    def by_period(self, of_groups: Numbers) -> Floats:
        return sum_by(self.period, of_groups, len(self.times))

    def by_stratum(self, of_groups: Numbers) -> Floats:
        return sum_by(self.stratum, of_groups, self.strata)

    def over_stratum(self, of_groups: Floats) -> Floats:
        """For each group, the total of its stratum."""
        return self.by_stratum(of_groups).take(self.stratum, axis=-1)

    def effective_folds(self, trials: Floats) -> Floats:
        """How many equal folds the trials are worth, in the layer that has fewest."""
        sizes = np.add.reduceat(trials, self.fold_bounds[:-1], axis=-1)
        layers = np.split(sizes, self.fold[self.bounds[1:-1]], axis=-1)
        return np.asarray(np.min([effective_count(layer, -1) for layer in layers], axis=0))

    def joint_variance(self, of_layers: Floats) -> Floats:
        """[layer, ...] to the variance under all clusterings (Cameron, Gelbach and Miller)."""
        joint = np.tensordot(self.signs, of_layers, axes=1)
        return np.asarray(np.maximum(joint, of_layers[self.signs > 0].max(axis=0)))


def sum_by(group: Integers, values: Numbers, groups: int) -> Floats:
    """[..., member] summed to [..., group]. It is quickest if members are outermost in memory."""
    flat = values.reshape(-1, len(group)).astype(np.float64, copy=False)
    if groups <= MAX_DENSE_GROUPS:
        sums = flat @ np.eye(groups)[group]
    else:
        members = np.ones(len(group)), group, np.arange(len(group) + 1)
        sums = (scipy.sparse.csc_array(members, (groups, len(group))) @ flat.T).T
    return np.reshape(sums, (*values.shape[:-1], groups))


def _layers(units: NDArray[np.integer]) -> tuple[list[Integers], Floats]:
    """The clusterings and their intersections, each numbered in a random order, and their signs.

    Two clusterings both count the pairs of rows that share a unit in each, so their intersection
    is subtracted. A further one is intersected with the one with which it shares most pairs.
    """
    layers: list[Integers] = []
    signs: list[float] = []

    def add(unit: Integers, sign: float) -> None:
        for number, other in enumerate(layers):
            if unit.max() == other.max() == _intersection(unit, other).max():
                signs[number] += sign
                return
        layers.append(unit)
        signs.append(sign)

    clusterings = [_shuffled(column) for column in units.T]
    for number, unit in enumerate(clusterings):
        add(unit, 1)
        if number:
            shared = (_intersection(unit, other) for other in clusterings[:number])
            add(max(shared, key=lambda cells: np.square(np.bincount(cells)).sum()), -1)
    kept = np.flatnonzero(signs)
    return [layers[number] for number in kept], np.array(signs, np.float64)[kept]


def _numbered(labels: NDArray[np.integer]) -> Integers:
    return np.unique(labels, return_inverse=True)[1]


def _shuffled(labels: NDArray[np.integer]) -> Integers:
    """Numbers in an order that says nothing of the labels, so that a fold's units are unrelated."""
    mixed = labels.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    return _numbered((mixed ^ mixed >> np.uint64(32)) * np.uint64(0xBF58476D1CE4E5B9))


def _intersection(one: Integers, other: Integers) -> Integers:
    return _shuffled(one * (other.max() + 1) + other)


def _unit_weights(unit: Integers, trials: Floats) -> Floats:
    """For each row 1, or less in a unit so large that it would speak for all."""
    sizes = np.bincount(unit, trials).astype(np.float64)
    limit = max(MAX_UNIT_SHARE * sizes.sum(), MAX_MEDIAN_UNITS * float(np.median(sizes)))
    return np.asarray(divide(np.array(limit), sizes).clip(max=1)[unit])


def _folds(unit: Integers, period: Integers, stratum: Integers, trials: Floats) -> Integers:
    """Each row's fold. A fold has units of the same periods, so that many folds need few cells."""
    units = unit.max() + 1
    first, last, place = np.full(units, period.max()), *np.zeros((2, units), np.int64)
    np.minimum.at(first, unit, period)
    np.maximum.at(last, unit, period)
    np.maximum.at(place, unit, stratum)
    # A thin period gets more than its share of the folds, and so does a large unit.
    thinness, sizes = np.bincount(first)[first] ** -0.5, np.bincount(unit, trials)
    shares = thinness / thinness.sum() + sizes / (sizes.sum() or 1)
    folds = max(MIN_FOLDS, CELLS_PER_LAYER / np.average(last - first + 1, weights=shares))
    if units <= folds:
        return unit
    order = np.lexsort((place, last, first))
    fold = np.empty(units, np.int64)
    fold[order] = (shares[order].cumsum() - shares[order] / 2) * folds / shares.sum()
    return _numbered(fold)[unit]
