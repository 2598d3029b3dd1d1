"""Compares like with like, by an analysis of covariance.

Each stratum's own mean context is estimated beside a trend that all strata share, and taken away.
"""

from typing import NamedTuple

import numpy as np

from semwarehouse_ingestion.engine import simd
from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.stats.arrays import Floats, divide
from semwarehouse_ingestion.stats.fold_sums import DocumentSums, FoldSums, Runs
from semwarehouse_ingestion.stats.folds import FOLDS
from semwarehouse_ingestion.stats.leverage import inflation
from semwarehouse_ingestion.stats.rows import add_rows, sum_rows

# Of a word's weight. Where strata and regressors cannot be told apart, the strata get the credit.
RIDGE = 1e-4


class _Fit(NamedTuple):
    """Each word's least squares, as matrices that apply to its sums by cell and by stratum."""

    # [cell, regressor]
    x: Vectors
    # [word, stratum, regressor]
    mean_x: Vectors
    # [word, regressor, regressor]
    inverse: Vectors
    # [word, stratum, 1]: one over its weight, and its share of the word's.
    per_stratum: Vectors
    shares: Vectors

    @classmethod
    def of(cls, crossed: Floats, x: Floats) -> "_Fit":
        """`crossed` has the weights [word, cell, stratum]."""
        of_cell, of_stratum = crossed.sum(axis=2), crossed.sum(axis=1)[..., None]
        total, mean_x = of_stratum.sum(axis=1, keepdims=True), divide(crossed.mT @ x, of_stratum)
        information = (x.T * of_cell[:, None]) @ x - mean_x.mT @ (of_stratum * mean_x)
        inverse = np.linalg.inv(information + RIDGE * (total + 1) * np.eye(x.shape[1]))
        parts = x, mean_x, inverse, divide(np.ones(()), of_stratum), divide(of_stratum, total)
        return cls(*(part.astype(np.float32) for part in parts))

    def effects(self, sums: Vectors) -> tuple[Vectors, Vectors]:
        """Of the cells, and of the strata about their own mean. The strata's sums come last."""
        by_cell, by_stratum = np.split(sums, [len(self.x)], axis=-2)
        slopes = self.inverse @ (self.x.T @ by_cell - self.mean_x.mT @ by_stratum)
        levels = by_stratum * self.per_stratum - self.mean_x @ slopes
        mean = self.shares.mT @ levels
        return self.x @ slopes + mean, levels - mean


def adjust_for_strata(documents: DocumentSums, strata: int, regressors: Floats) -> FoldSums:
    """The sums as if every cell had the word's overall mix of strata. `documents` are used up.

    Each fold's sums also carry its part of the error in the strata's levels.
    """
    (words, cells, _), (cell, stratum, *folds) = documents.shape, documents.labels.T
    in_cell, in_stratum = documents.word * cells + cell, documents.word * strata + stratum
    margins = cells + strata

    def summed(factors: Floats, fold: Integers | int = 0, folds: int = 1) -> Vectors:
        """[word, each cell and then each stratum, fold and dimension]"""
        sums = simd.aligned_zeros(words * margins * folds, documents.sums.shape[1])
        for margin in (cell, cells + stratum):
            places = (documents.word * margins + margin) * folds + fold
            add_rows(sums, places, factors, documents.sums, None)
        return sums.reshape(words, margins, -1)

    def weighed(fold: Integers | int = 0, folds: int = 1) -> Floats:
        places = (in_cell * folds + fold) * strata + stratum
        weights = np.bincount(places, documents.weights, words * cells * folds * strata)
        return weights.astype(np.float64, copy=False).reshape(words, cells, folds, strata)

    crossed = weighed()[:, :, 0]
    fit = _Fit.of(crossed, regressors)
    line, levels = fit.effects(summed(np.ones(len(cell))))
    add_rows(documents.sums, None, -documents.weights, line, in_cell)
    add_rows(documents.sums, None, -documents.weights, levels, in_stratum)
    # The levels are linear in the sums, so one matrix fits them to every fold.
    to_levels = fit.effects(np.eye(margins, dtype=np.float32))[1]

    clusterings, stratified = [], [weighed(fold, FOLDS) for fold in folds]
    for fold, weights in zip(folds, stratified, strict=True):
        # Fitting many strata hides noise. Only the folds' spread is widened, and not their sum.
        widening = np.sqrt(inflation(weights, regressors))
        residuals = summed(widening[documents.word], fold, FOLDS)
        errors = crossed.astype(np.float32) @ (to_levels @ residuals)
        runs = _runs(residuals, errors, weights @ np.ones(strata))
        totals = sum_rows(runs.sums, np.ones(len(runs.place)), runs.place, words * cells)
        surplus = divide(1 - 1 / widening[:, None], crossed.sum(axis=2)).astype(np.float32)
        centres = line - surplus[..., None] * totals.reshape(line.shape)
        add_rows(runs.sums, None, runs.weights, centres, runs.place)
        clusterings.append(runs)
    return FoldSums.of(clusterings, documents.shape, stratified[0])


def _runs(residuals: Vectors, errors: Vectors, weights: Floats) -> Runs:
    """The cells' `residuals` less their `errors`, where `weights` is [word, cell, fold].

    A fold that has the word has a sum in every cell that has it.
    """
    kept = np.flatnonzero(weights.sum(axis=2, keepdims=True) * weights.sum(axis=1, keepdims=True))
    word, in_word = np.divmod(kept, weights[0].size)
    by_word = residuals.reshape(len(weights), -1, errors.shape[2] // FOLDS)
    sums = by_word[word, in_word]
    add_rows(sums, None, -np.ones(len(kept)), errors.reshape(weights.size, -1), kept)
    return Runs(kept // FOLDS, kept % FOLDS, weights.take(kept), sums)
