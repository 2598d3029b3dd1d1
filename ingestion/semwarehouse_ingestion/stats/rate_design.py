"""Lays rows of counts out in cells, one for each stratum, fold of units and period."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.stats.arrays import Floats, divide
from semwarehouse_ingestion.stats.folds import FOLDS

# Adjacent slices are tested as one period beyond this many, which bounds time and memory.
MAX_PERIODS = 16
# A fold counts for at most this many times the median one, so that no unit speaks for all.
MAX_FOLD_WEIGHT = 2


@dataclass(frozen=True)
class RateDesign:
    """The cells that hold any row, ordered by fold, stratum and period."""

    cell_of_row: Integers
    stratum: Integers
    fold: Integers
    period: Integers
    period_of_slice: Integers
    times: Floats

    @classmethod
    def of(
        cls,
        units: NDArray[np.integer],
        strata: NDArray[np.integer],
        slices: NDArray[np.integer],
        times: Floats,
        most_periods: int = MAX_PERIODS,
    ) -> "RateDesign":
        """A row is a document or an occurrence. `slices` gives its place in `times`."""
        periods = min(len(times), most_periods)
        period_of_slice = np.arange(len(times)) * periods // len(times)
        # Dealt in turn, so that a few clusters never share a fold.
        fold = np.unique(units, return_inverse=True)[1] % FOLDS
        present, stratum = np.unique(strata, return_inverse=True)
        cells, cell_of_row = np.unique(
            (fold * len(present) + stratum) * periods + period_of_slice[slices], return_inverse=True
        )
        return cls(
            cell_of_row,
            cells // periods % len(present),
            cells // periods // len(present),
            cells % periods,
            period_of_slice,
            np.bincount(period_of_slice, times) / np.bincount(period_of_slice),
        )

    @property
    def cells(self) -> int:
        return len(self.fold)

    @property
    def strata(self) -> int:
        return int(self.stratum.max()) + 1

    def totals(self, values: NDArray[np.number] | NDArray[np.bool_]) -> Floats:
        """[..., row] summed to [..., cell]."""
        return sum_by(self.cell_of_row, values, self.cells)

    def by_fold(self, values: NDArray[np.number] | NDArray[np.bool_]) -> Floats:
        return sum_by(self.fold, values, FOLDS)

    def by_period(self, values: NDArray[np.number] | NDArray[np.bool_]) -> Floats:
        return sum_by(self.period, values, len(self.times))

    def over_stratum(self, values: Floats) -> Floats:
        """For each cell, the total of its stratum, in a shape that broadcasts."""
        totals = sum_by(self.stratum, values, self.strata)
        return totals.take(self.stratum, axis=-1) if self.strata > 1 else totals

    def weights(self, trials: Floats) -> Floats:
        """[..., cell]: 1, or less in a fold that has far more trials than most."""
        sizes = self.by_fold(trials)
        middle = FOLDS - 1 - ((sizes > 0).sum(axis=-1, keepdims=True) - 1).clip(0) // 2
        most = MAX_FOLD_WEIGHT * np.take_along_axis(np.sort(sizes), middle, axis=-1)
        return divide(most, sizes).clip(max=1).take(self.fold, axis=-1)


def sum_by(group: Integers, values: NDArray[np.number] | NDArray[np.bool_], groups: int) -> Floats:
    """[..., member] summed to [..., group]."""
    if groups <= FOLDS:
        return np.asarray(values @ np.eye(groups)[group], np.float64)
    order = np.argsort(group, kind="stable")
    present, firsts = np.unique(group[order], return_index=True)
    sums = np.zeros((*values.shape[:-1], groups))
    sums[..., present] = np.add.reduceat(
        values.take(order, axis=-1), firsts, axis=-1, dtype=np.float64
    )
    return sums
