"""Some words' contexts by cell (a slice, or a group within one) and by fold.

Occurrences in one unit of evidence are not independent, so all noise is judged between folds,
which hold whole units. Most folds of a cell lack most words, so only the others are kept.
Vectors here are padded with zeros, as `simd.aligned_zeros` pads them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.stats.arrays import Floats, divide
from semwarehouse_ingestion.stats.folds import FOLDS
from semwarehouse_ingestion.stats.leverage import folds_within_strata
from semwarehouse_ingestion.stats.rows import add_rows, sum_rows

# With this many documents' worth of a word, a cell has half of the full weight.
HALF_WEIGHT_DOCUMENTS = 8


class Runs(NamedTuple):
    """A run is one word's uses in one fold of one cell. They are in order of `place`."""

    # The word's number times the number of cells, plus the cell.
    place: Integers
    fold: Integers
    weights: Floats
    sums: Vectors


class DocumentSums(NamedTuple):
    """A row for each word in each of its documents."""

    # The numbers of words, cells and dimensions.
    shape: tuple[int, int, int]
    word: Integers
    # [row, (cell, stratum, and its fold in each clustering)]
    labels: NDArray[np.integer]
    weights: Floats
    sums: Vectors

    def by_fold(self) -> "FoldSums":
        (words, cells, _), clusterings = self.shape, []
        first_fold = (self.word * cells + self.labels[:, 0]) * FOLDS
        numbers, ones = np.empty(words * cells * FOLDS, np.int64), np.ones(len(first_fold))
        for fold in self.labels.T[2:]:
            is_used = np.zeros(len(numbers), bool)
            is_used[key := first_fold + fold] = True
            used = np.flatnonzero(is_used)
            numbers[used] = np.arange(len(used))
            run = numbers[key]
            weights = np.bincount(run, self.weights).astype(np.float64)
            sums = sum_rows(self.sums, ones, run, len(used))
            clusterings.append(Runs(used // FOLDS, used % FOLDS, weights, sums))
        return FoldSums.of(clusterings, self.shape)


@dataclass(frozen=True)
class FoldSums:
    dimensions: int
    # [word, cell]
    weights: Floats
    # [word, dimension], and [word, cell, dimension] each cell's mean less that. Zeros if absent.
    means: Vectors
    deviations: Vectors
    # Of each clustering and last, if there are several, of their intersection. A run's sum is of
    # its contexts less their cell's mean.
    clusterings: tuple[Runs, ...]
    # [word, cell, fold, stratum], of the first clustering, if the sums were adjusted for strata.
    stratified: Floats | None = None

    @classmethod
    def of(
        cls,
        clusterings: Sequence[Runs],
        shape: tuple[int, int, int],
        stratified: Floats | None = None,
    ) -> "FoldSums":
        """The runs' sums are centred in place."""
        (words, cells, dimensions), first = shape, clusterings[0]
        weights = np.bincount(first.place, first.weights, words * cells).astype(np.float64)
        shares = divide(np.ones(()), weights)[first.place]
        in_cells = sum_rows(first.sums, shares, first.place, words * cells)
        for runs in clusterings:
            add_rows(runs.sums, None, -runs.weights, in_cells, runs.place)
        weights, in_cells = weights.reshape(words, cells), in_cells.reshape(words, cells, -1)
        in_words = divide(weights, weights.sum(axis=1, keepdims=True)).astype(np.float32)
        means = (in_words[:, None] @ in_cells)[:, 0]
        present = np.flatnonzero(weights)
        add_rows(in_cells, present, -np.ones(len(present)), means, present // cells)
        return cls(dimensions, weights, means, in_cells, tuple(clusterings), stratified)

    @property
    def cells(self) -> int:
        return int(self.weights.shape[1])

    def only(self, cells: Integers) -> "FoldSums":
        """`cells` ascend. Their deviations are still from the mean of all."""
        numbers, clusterings = np.full(self.cells, -1), []
        numbers[cells] = np.arange(len(cells))
        for runs in self.clusterings:
            word, cell = np.divmod(runs.place, self.cells)
            kept = np.flatnonzero(numbers[cell] >= 0)
            place = word[kept] * len(cells) + numbers[cell[kept]]
            clusterings.append(Runs(place, runs.fold[kept], runs.weights[kept], runs.sums[kept]))
        return replace(
            self,
            weights=self.weights.take(cells, axis=1),
            deviations=self.deviations.take(cells, axis=1),
            clusterings=tuple(clusterings),
            stratified=None if self.stratified is None else self.stratified.take(cells, axis=1),
        )

    def by_cell(self, runs: Runs, values: Floats) -> Floats:
        """A value for each run, summed to [word, cell]."""
        sums = np.bincount(runs.place, values, self.weights.size)
        return sums.reshape(self.weights.shape).astype(np.float64)

    def word_folds(self, runs: Runs) -> Integers:
        """Each run's place in a table [word, fold]."""
        return runs.place // self.cells * FOLDS + runs.fold

    def weights_table(self, runs: Runs) -> Vectors:
        """[word, cell, fold]"""
        table = np.zeros((self.weights.size, FOLDS), np.float32)
        table[runs.place, runs.fold] = runs.weights
        return table.reshape(-1, self.cells, FOLDS)

    def shares(self, runs: Runs) -> Floats:
        """Each run's of its cell."""
        return divide(runs.weights, self.weights.take(runs.place))

    @cached_property
    def cell_folds(self) -> Floats:
        """[clustering, word, cell]: Kish's count of the folds, rounded as it meets thresholds."""
        return divide(np.ones(()), self._concentrations).round(4)

    @cached_property
    def cell_weights(self) -> Floats:
        """[word, cell]: how much a cell counts. Near 1 if many documents have the word.

        By occurrences alone, a word that became common would be judged on its last few slices,
        after its change. A cell where one fold has all of them counts as one document at most.
        """
        bunching = (self._concentrations.max(axis=0) - 1 / FOLDS).clip(0)
        documents = self.weights / (1 + self.weights * bunching)
        return np.asarray(documents / (documents + HALF_WEIGHT_DOCUMENTS))

    @cached_property
    def _concentrations(self) -> Floats:
        squares = [self.by_cell(runs, np.square(runs.weights)) for runs in self.clusterings]
        return divide(np.array(squares), np.square(self.weights))

    def most_folds_over(self, times: Floats) -> Floats:
        """For each word, how many folds can bear on a change over time within strata."""
        if self.stratified is None:
            return np.full(len(self.weights), float(FOLDS))
        return folds_within_strata(self.stratified, times)

    def most_folds_between_halves(self) -> Floats:
        """The same, for a difference between the first half of the cells and the second."""
        return self.most_folds_over(np.arange(2.0).repeat(self.cells // 2))
