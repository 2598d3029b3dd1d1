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
from semwarehouse_ingestion.stats.folds import (
    FOLDS,
    MIN_FOLDS,
    multiway_variance,
    residual_correction,
)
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
    # Of the shift's length, if it is as large as it seems: the noise along its own direction.
    length_variance: Floats

    @classmethod
    def join(cls, parts: Sequence["Shifts"], axis: int) -> "Shifts":
        return cls(*(np.concatenate(field, axis=axis) for field in zip(*parts, strict=True)))

    def only(self, shifts: slice) -> "Shifts":
        return Shifts(*(field[:, shifts] for field in self))


class Parts(NamedTuple):
    """A `shift` [word, shift, dimension], as the folds of one clustering make it up."""

    shift: Floats | Vectors
    # [word, shift, fold, dimension]
    parts: Vectors
    # [word, shift, fold]: its share of a real shift, and of the variance.
    shares: Floats
    influence: Floats


def over_time(batch: FoldSums, coefficients: Floats, most_folds: Floats) -> Shifts:
    """`coefficients` [word, shift, cell] apply to the cells' mean contexts."""
    return _test([_parts_over_time(each, coefficients) for each in batch.clusterings], most_folds)


def _parts_over_time(batch: FoldSums, coefficients: Floats) -> Parts:
    by_fold = batch.weights.transpose(0, 2, 1).astype(np.float64)
    each = divide(coefficients, by_fold.sum(axis=2)[:, None])
    parts = (each.astype(np.float32)[:, None] @ batch.sums).transpose(0, 2, 1, 3)
    shift = parts.sum(axis=2)
    # Parts are measured from the mean that the compared cells would share if nothing changed.
    pool = np.abs(each) / np.maximum(np.abs(coefficients).sum(axis=2, keepdims=True), ROUNDING)
    pooled = pool.astype(np.float32) @ batch.sums.sum(axis=1)
    parts -= (each @ by_fold).astype(np.float32)[..., None] * pooled[:, :, None]
    shares = pool @ by_fold
    correction = residual_correction(shares.transpose(0, 2, 1)).transpose(0, 2, 1)
    return Parts(shift, parts * correction[..., None], shares, each**2 @ by_fold**2)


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
    pairs = zip(first.clusterings, second.clusterings, strict=True)
    return _test([_parts_of_gap(*pair) for pair in pairs], first.most_folds_against(second))


def _parts_of_gap(first: FoldSums, second: FoldSums) -> Parts:
    groups = (first, second)
    amounts = [group.weights.sum(axis=1, dtype=np.float64) for group in groups]
    overlap = divide(amounts[0] * amounts[1], amounts[0] + amounts[1])
    shares = divide(overlap, overlap.sum(axis=1, keepdims=True))
    totals = [group.sums.sum(axis=1) for group in groups]
    pooled = divide(totals[0] + totals[1], (amounts[0] + amounts[1])[..., None])
    correction = residual_correction(first.weights + second.weights)
    shift = parts = pulls = held = np.zeros(())
    for sign, group, amount, total in zip((1, -1), groups, amounts, totals, strict=True):
        each = sign * divide(shares, amount)[:, None]
        shift = shift + each @ total
        corrected = (each * correction).astype(np.float32)
        parts = parts + (corrected[:, :, None] @ group.sums)[:, :, 0]
        parts = parts - (corrected * group.weights) @ pooled
        pulls = pulls + ((each * group.weights) ** 2).sum(axis=2)
        held = held + (sign * each * group.weights).sum(axis=2) / 2
    return Parts(shift, parts[:, None].astype(np.float32), held[:, None], pulls[:, None])


def _test(clusterings: Sequence[Parts], most_folds: Floats) -> Shifts:
    """The p-value is that of flipping each fold's sign at random, by its first three moments.

    Of several clusterings, each is tested with the noise added that only the others can see, and
    the largest p-value counts. The last, their intersection, only measures that noise.
    """
    squared_length = squared_lengths(clusterings[0].shift)
    products = [each.parts @ each.parts.swapaxes(2, 3) for each in clusterings]
    unseen = [(np.zeros(()), np.zeros(()))]
    if len(clusterings) > 1:
        unseen = _unseen_noise(products, [each.shares for each in clusterings])
    tests, folds = [], most_folds[:, None]
    for each, own, (more_noise, more_variance) in zip(clusterings, products, unseen, strict=False):
        noise, variance, skew = _moments(own)
        noise, total = noise + more_noise, variance + more_variance
        shape = 4 / np.maximum(skew, MIN_SKEW) ** 2
        excess = (squared_length - noise) / np.sqrt(total)
        p_value = gammaincc(shape, np.maximum(shape + excess * np.sqrt(shape), 0))
        tests.append([squared_length, noise, total, p_value])
        folds = np.minimum(folds, effective_count(each.influence, axis=2))
    along = [
        _length_variance(own, each.shares) for own, each in zip(products, clusterings, strict=True)
    ]
    measures = np.array([*np.max(tests, axis=0), multiway_variance(along)])
    measures[3, folds < MIN_FOLDS] = np.nan
    return Shifts(*np.where(folds > 0, measures, np.nan))


def _length_variance(products: Vectors, shares: Floats) -> Floats:
    """From each fold's part along the shift, less its share of the whole."""
    along = products.sum(axis=3, dtype=np.float64)
    whole = along.sum(axis=2)
    return divide(squared_lengths(along - shares * whole[..., None]), whole)


def _moments(products: Vectors) -> tuple[Floats, Floats, Floats]:
    """The mean, variance and skew of the squared length of the parts' sum, with random signs."""
    noise = np.trace(products, axis1=2, axis2=3, dtype=np.float64)
    # In units of the noise, as the cube of a small number is too small for 32 bits.
    unit = noise + ROUNDING
    agreement = products * (1 - np.eye(FOLDS, dtype="f")) / unit.astype("f")[..., None, None]
    variance = 2 * np.einsum("wsij,wsij->ws", agreement, agreement) + (ROUNDING / unit) ** 2
    third = 8 * np.einsum("wsij,wsij->ws", agreement @ agreement, agreement)
    return noise, variance * unit**2, third / variance**1.5


def _unseen_noise(products: list[Vectors], shares: list[Floats]) -> list[tuple[Floats, Floats]]:
    """What each clustering's noise, and its variance, lack of the multiway ones.

    It is measured about the shift itself, or a real one would be taken for more noise.
    """
    noises, variances = [], []
    for own, share in zip(products, shares, strict=True):
        centring = np.eye(FOLDS, dtype="f") - share.astype("f")[..., None]
        centring *= residual_correction(share.swapaxes(1, 2)).swapaxes(1, 2)[..., None]
        centred = (centring @ own @ centring.swapaxes(2, 3)).astype(np.float64)
        diagonal = np.diagonal(centred, axis1=2, axis2=3)
        noises.append(diagonal.sum(axis=2).clip(0))
        variances.append(2 * (squared_lengths(centred).sum(axis=2) - squared_lengths(diagonal)))
    total = multiway_variance(noises)
    return [
        (total - noise, variance.clip(0) * (divide(total, noise) ** 2 - 1).clip(0))
        for noise, variance in zip(noises[:-1], variances, strict=False)
    ]
