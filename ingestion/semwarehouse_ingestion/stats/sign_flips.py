"""How far a word's mean context moves, in any direction, and how much of that is noise.

A shift is a sum of one part from each fold. The parts' own squared lengths are its noise; what is
left is their agreement, which has a mean of zero unless the word changed.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import gammaincc

from semwarehouse_ingestion.records import Vectors
from semwarehouse_ingestion.stats import contrasts
from semwarehouse_ingestion.stats.arrays import Floats, divide, effective_count, squared_lengths
from semwarehouse_ingestion.stats.folds import FOLDS, MIN_FOLDS, residual_correction
from semwarehouse_ingestion.stats.sums import FoldSums

STEPS_PER_BATCH = 12
# Squared lengths below this are the rounding of 32-bit sums.
ROUNDING = 1e-11
MIN_SKEW = 0.2


class Shifts(NamedTuple):
    """Each is [word, shift], and NaN where the word has nothing to compare."""

    squared_length: Floats
    # What `squared_length` would be on average if nothing changed, and its variance.
    noise: Floats
    variance: Floats
    # Also NaN where too few documents bear on the shift.
    p_value: Floats

    @classmethod
    def join(cls, parts: Sequence["Shifts"], axis: int) -> "Shifts":
        return cls(*(np.concatenate(field, axis=axis) for field in zip(*parts, strict=True)))

    def only(self, shifts: slice) -> "Shifts":
        return Shifts(*(field[:, shifts] for field in self))


def over_time(batch: FoldSums, coefficients: Floats, most_folds: Floats) -> Shifts:
    """`coefficients` [word, shift, cell] apply to the cells' mean contexts."""
    by_fold = batch.weights.transpose(0, 2, 1).astype(np.float64)
    each = divide(coefficients, by_fold.sum(axis=2)[:, None])
    parts = (each.astype(np.float32)[:, None] @ batch.sums).transpose(0, 2, 1, 3)
    shift = parts.sum(axis=2)
    # Parts are measured from the mean that the compared cells would share if nothing changed.
    pool = np.abs(each) / np.maximum(np.abs(coefficients).sum(axis=2, keepdims=True), ROUNDING)
    pooled = pool.astype(np.float32) @ batch.sums.sum(axis=1)
    parts -= (each @ by_fold).astype(np.float32)[..., None] * pooled[:, :, None]
    correction = residual_correction((pool @ by_fold).transpose(0, 2, 1)).transpose(0, 2, 1)
    return _test(shift, parts * correction[..., None], each**2 @ by_fold**2, most_folds)


def steps(batch: FoldSums, most_folds: Floats) -> Shifts:
    """The step into each slice but the first."""
    weights = batch.cell_weights()
    slices, measured = weights.shape[1], []
    for first in range(1, slices, STEPS_PER_BATCH):
        end = min(first + STEPS_PER_BATCH, slices)
        near = slice(max(0, first - contrasts.STEP_REACH), end + contrasts.STEP_REACH)
        entered = range(first - near.start, end - near.start)
        coefficients = contrasts.steps(weights[:, near], entered)
        measured.append(over_time(batch.part(near), coefficients, most_folds))
    return Shifts.join(measured, axis=1)


def gap(first: FoldSums, second: FoldSums) -> Shifts:
    """The difference between two groups in the same cell, averaged over the cells."""
    groups = (first, second)
    amounts = [group.weights.sum(axis=1, dtype=np.float64) for group in groups]
    overlap = divide(amounts[0] * amounts[1], amounts[0] + amounts[1])
    shares = divide(overlap, overlap.sum(axis=1, keepdims=True))
    totals = [group.sums.sum(axis=1) for group in groups]
    pooled = divide(totals[0] + totals[1], (amounts[0] + amounts[1])[..., None])
    correction = residual_correction(first.weights + second.weights)
    shift, parts, pulls = np.zeros(()), np.zeros(()), np.zeros(())
    for sign, group, amount, total in zip((1, -1), groups, amounts, totals, strict=True):
        each = sign * divide(shares, amount)[:, None]
        shift = shift + each @ total
        corrected = (each * correction).astype(np.float32)
        parts = parts + (corrected[:, :, None] @ group.sums)[:, :, 0]
        parts = parts - (corrected * group.weights) @ pooled
        pulls = pulls + ((each * group.weights) ** 2).sum(axis=2)
    most_folds = first.most_folds_against(second)
    return _test(shift, parts[:, None].astype(np.float32), pulls[:, None], most_folds)


def _test(shift: Floats | Vectors, parts: Vectors, influence: Floats, most_folds: Floats) -> Shifts:
    """The p-value is that of flipping each fold's sign at random, by its first three moments."""
    squared_length, products = squared_lengths(shift), parts @ parts.swapaxes(2, 3)
    noise = np.trace(products, axis1=2, axis2=3, dtype=np.float64)
    # In units of the noise, as the cube of a small number is too small for 32 bits.
    unit = noise + ROUNDING
    agreement = products * (1 - np.eye(FOLDS, dtype="f")) / unit.astype("f")[..., None, None]
    variance = 2 * np.einsum("wsij,wsij->ws", agreement, agreement) + (ROUNDING / unit) ** 2
    third = 8 * np.einsum("wsij,wsij->ws", agreement @ agreement, agreement)
    shape = 4 / np.maximum(third / variance**1.5, MIN_SKEW) ** 2
    excess = (squared_length - noise) / (unit * np.sqrt(variance))
    p_value = gammaincc(shape, np.maximum(shape + excess * np.sqrt(shape), 0))
    folds = np.minimum(effective_count(influence, axis=2), most_folds[:, None])
    p_value[folds < MIN_FOLDS] = np.nan
    measures = np.array([squared_length, noise, variance * unit**2, p_value])
    return Shifts(*np.where(folds > 0, measures, np.nan))
