"""How probable each sense is for each use, in a mixture whose weights vary by slice.

A sense's density is that of its patterns, which know nothing of dates. Its weight in each slice is
the one of greatest likelihood, found by EM (Saerens, Latinne and Decaestecker 2002). So a few uses
that merely resemble a sense, in a slice that has no sure use of it, leave its weight there at zero.
"""

from dataclasses import dataclass

import numpy as np
import scipy

from semwarehouse_ingestion.analyses.senses.clustering import (
    TINY,
    Floats,
    Patterns,
    Totals,
    mean_by,
    nearest,
    normalized,
    one_hot,
    unit,
)
from semwarehouse_ingestion.records import Integers, Vectors

CONFIDENT = 0.9
# Over the variance within senses. Below 1, as clusters look tighter than the senses behind them.
SHARPNESS, MIN_VARIANCE = 0.55, 1e-3
MAX_ROUNDS, TOLERANCE = 100, 1e-3
# EM only approaches zero. A weight that is worth less than this part of a use is there.
MIN_EXPECTED_USES = 0.2
# A use's confidence draws its slice's weights toward the overall ones, by so many uses.
PRIOR_USES = 2
# A pattern whose cosine with another sense is this much below that with its own has odds of 1 to e.
DOUBT_SCALE = 0.1
# The cosine with its own sense that is assumed for a sense's only pattern.
LONE_COSINE = 0.8


@dataclass(frozen=True)
class Mixture:
    """Senses count from 0 without gaps here. A use that it was not fitted on has a weight of 0."""

    patterns: Patterns
    totals: Totals
    sharpness: float

    @classmethod
    def fit(cls, patterns: Patterns, vectors: Vectors, weights: Vectors) -> "Mixture":
        patterns = Patterns(patterns.means, np.unique(patterns.senses, return_inverse=True)[1])
        pattern = nearest(vectors, patterns.means)
        totals = Totals.of(vectors, one_hot(pattern, len(patterns.means)) * weights[:, None])
        sense = patterns.senses[pattern]
        means = mean_by(vectors, sense)
        # The variance that matters is that along the lines between the senses.
        lines = means - means.mean(axis=0)
        residuals = vectors @ lines.T - (means @ lines.T)[sense]
        variance = np.square(residuals).sum() / len(vectors) / max(np.square(lines).sum(), TINY)
        return cls(patterns, totals, SHARPNESS / max(float(variance), MIN_VARIANCE))

    @property
    def _members(self) -> Vectors:
        return one_hot(self.patterns.senses, self.patterns.senses.max() + 1)

    @property
    def overall(self) -> Floats:
        """Each sense's share of all uses."""
        return np.asarray(self.totals.weights @ self._members / self.totals.weights.sum())

    def likelihoods(self, vectors: Vectors, weights: Vectors) -> Floats:
        """[use, sense], up to a factor for each use."""
        means = self.patterns.means
        own = one_hot(nearest(vectors, means), len(means)) * weights[:, None]
        densities = self.totals.densities(vectors, own, self.sharpness) @ self._members
        sizes = (self.totals.weights - own).clip(1e-4) @ self._members
        return normalized(densities.astype(np.float64) / sizes)

    def doubts(self, merged: Integers) -> Floats:
        """For each sense, the share of uses in patterns that might as well be in it, or not in it.

        It is over the standard deviation of being in the sense, as on the arcsine scale.
        `merged` gives each sense's number after the user's merges.
        """
        members = one_hot(merged[self.patterns.senses], merged.max() + 1)
        sizes, means = self.totals.weights, unit(self.totals.vectors)
        others = sizes * (1 - np.eye(len(sizes)))
        weights = others @ members
        cosines = (means @ means.T * others) @ members / weights.clip(TINY)
        lone = np.where(members > 0, LONE_COSINE, -1)
        belonging = scipy.special.softmax(
            np.where(weights > 0, cosines, lone) / DOUBT_SCALE, axis=1
        )
        shares = (sizes @ members / sizes.sum()).clip(0.01, 0.99)
        doubtful = sizes @ np.abs(members - belonging) / sizes.sum()
        return np.asarray(doubtful / np.sqrt(shares * (1 - shares)))


def weights_by_period(likelihoods: Floats, weights: Vectors, periods: Integers) -> Floats:
    """[period, sense]: the expected uses, by weight, under each period's most likely mix."""
    order = np.argsort(periods, kind="stable")
    present, firsts, sizes = np.unique(periods[order], return_index=True, return_counts=True)
    columns, weights = np.ascontiguousarray(likelihoods[order].T), weights[order]
    totals = np.add.reduceat(weights, firsts).clip(TINY)
    shares = np.full((len(columns), len(present)), 1 / len(columns))
    for _ in range(MAX_ROUNDS):
        joint = columns * shares.repeat(sizes, axis=1)
        joint *= weights / joint.sum(axis=0).clip(1e-300)
        shares, last = np.add.reduceat(joint, firsts, axis=1) / totals, shares
        if np.abs(shares - last).max() < TOLERANCE:
            break
    expected = np.zeros((periods.max() + 1, len(columns)))
    expected[present] = (shares * totals).T
    return expected


def without_traces(expected: Floats) -> Floats:
    """The rows of `weights_by_period`, with zero for a sense that has next to no use."""
    floor = np.minimum(MIN_EXPECTED_USES, expected.max(axis=1, keepdims=True))
    return np.where(expected >= floor, expected, 0)
