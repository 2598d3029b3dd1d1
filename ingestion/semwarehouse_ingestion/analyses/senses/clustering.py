"""Clusters a word's uses: into many small patterns first, which then merge into senses.

k-means alone cuts one sense by its set phrases and its syntax. But the patterns of one sense all
lean the same way from the corpus's mean context, and they meet in the same documents. Those of two
senses are about as unrelated as the contexts of two words, and a document keeps to one of them.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers, Vectors

Floats = NDArray[np.floating]

MIN_USES = 30
MAX_PATTERNS = 16
ROUNDS = 10
# A sense has this share of the documents, and this many of them unless that is over a tenth.
SMALLEST_SHARE, SMALLEST_DOCUMENTS = 0.05, 12
REMAINDER_SHARE = 0.2
# Over the dimensions: k-means leaves the means of mere noise with a smaller squared length. The
# patterns of a word that goes with anything are unrelated, and yet no senses.
NOISE_LENGTH = 10
# Added to how often two groups meet in a document, and to how often they would by chance.
PRIOR_MEETINGS = 2
# Merging also stops where likeness drops to this share of that of the merges so far.
GAP = 0.45
# A leap is a distance, 1 less the likeness, of this many times that of the last merge.
LEAP = 2
TINY = 1e-9


class Grain(NamedTuple):
    """How finely an encoder's vectors are divided."""

    # Patterns that are this alike are one sense.
    least_likeness: float
    # Times the root of the number of uses. Noisy vectors need more uses to a pattern.
    patterns: float
    # Up to this likeness, a leap in distance also parts senses: encoders differ in their scale.
    leap_below: float = -np.inf


class Patterns(NamedTuple):
    """The mean of each pattern's uses, and its sense. Sense 0 is in the most documents."""

    means: Vectors
    senses: Integers

    def assign(self, vectors: Vectors) -> Integers:
        return self.senses[_nearest(vectors, self.means)]


class _Groups(NamedTuple):
    """Totals over the uses of each group, and over the pairs of uses of each two groups."""

    uses: Floats
    weights: Floats
    pairs: Floats
    products: Floats
    # For a use of one group, the share of its document's other uses that are of the other.
    meetings: Floats

    @classmethod
    def of(cls, vectors: Vectors, group: Integers, document: Integers) -> "_Groups":
        """A use is never paired with itself, which would make small groups seem far apart."""
        members = (
            np.eye(group.max() + 1, dtype=np.float32)[group] * document_weights(document)[:, None]
        )
        weights, sums, own = members.sum(axis=0), members.T @ vectors, members.T @ members
        counts = np.zeros((document.max() + 1, len(weights)))
        np.add.at(counts, (document, group), 1)
        others = counts.sum(axis=1) - 1
        shares = counts.T * (others > 0) / others.clip(1)
        meetings = shares @ counts - np.diag(shares.sum(axis=1))
        pairs = np.outer(weights, weights) - own
        return cls(counts.sum(axis=0), weights, pairs, sums @ sums.T - own, meetings)

    def merged(self, sense: Integers) -> "_Groups":
        members = np.eye(sense.max() + 1)[sense]
        return _Groups(*(members.T @ (t @ members if t.ndim == 2 else t) for t in self))

    def squared_lengths(self) -> Floats:
        return np.asarray(self.products.diagonal() / self.pairs.diagonal().clip(TINY)).clip(TINY)

    def likeness(self) -> Floats:
        """The cosine of two groups' means, lowered if they meet less often than by chance."""
        lengths = np.sqrt(self.squared_lengths())
        cosines = self.products / self.pairs.clip(TINY) / np.outer(lengths, lengths)
        chance = np.outer(self.uses / self.uses.sum(), self.meetings.sum(axis=0))
        lift = (self.meetings + PRIOR_MEETINGS) / (np.maximum(chance, chance.T) + PRIOR_MEETINGS)
        likeness: Floats = cosines * np.sqrt(lift.clip(max=1))
        np.fill_diagonal(likeness, -np.inf)
        return likeness


def find_patterns(vectors: Vectors, documents: Integers, grain: Grain) -> Patterns:
    """`vectors` have unit length. Every document weighs the same, however many uses it has."""
    document = np.unique(documents, return_inverse=True)[1]
    weights = document_weights(document)
    count = min(int(grain.patterns * np.sqrt(len(vectors))), MAX_PATTERNS)
    # A random partition is the start, as a single use is too noisy to be a centre.
    pattern = np.random.default_rng(0).integers(count, size=len(vectors))
    for _ in range(ROUNDS):
        pattern = _renumbered(_nearest(vectors, mean_by(vectors, pattern, weights)))
    groups = _Groups.of(vectors, pattern, document)
    noise = NOISE_LENGTH / vectors.shape[1]
    is_noise = np.average(groups.squared_lengths(), weights=groups.weights) < noise
    sense = np.zeros_like(groups.uses, int) if is_noise else _merge(groups, grain)
    sense = _pool_remainders(groups.merged(sense), noise)[sense]
    by_size = np.argsort(-np.bincount(sense, groups.weights), kind="stable")
    return Patterns(mean_by(vectors, pattern, weights), np.argsort(by_size)[sense])


def document_weights(documents: Integers) -> Vectors:
    """For each use, its share of its document's."""
    _, document, uses = np.unique(documents, return_inverse=True, return_counts=True)
    return np.asarray(1 / uses[document], np.float32)


def unit(vectors: Floats) -> Vectors:
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    return np.asarray(vectors / lengths.clip(TINY), np.float32)


def mean_by(vectors: Vectors, group: Integers, weights: Vectors | float = 1) -> Vectors:
    members = np.zeros((group.max() + 1, len(group)), np.float32)
    members[group, np.arange(len(group))] = weights
    return np.asarray(members @ vectors / members.sum(axis=1, keepdims=True).clip(TINY))


def _merge(patterns: _Groups, grain: Grain) -> Integers:
    documents = patterns.weights.sum()
    smallest = max(SMALLEST_SHARE * documents, min(SMALLEST_DOCUMENTS, documents / 10))
    sense = np.arange(len(patterns.uses))
    # For each merge, its likeness and the weight of the smaller group.
    merges = [(0.0, TINY)]
    while sense.max() > 0:
        groups = patterns.merged(sense)
        likeness, (earlier, weights) = groups.likeness(), np.transpose(merges)
        gap = GAP * np.average(earlier, weights=weights)
        leap = min(1 - LEAP * (1 - earlier[-1]), grain.leap_below)
        if likeness.max() < max(grain.least_likeness, gap, leap):
            if groups.weights.min() >= smallest:
                break
            likeness[groups.weights > groups.weights.min()] = -np.inf
        first, second = divmod(likeness.argmax(), len(likeness))
        merges.append((min(likeness.max(), 1), groups.weights[[first, second]].min()))
        sense = _renumbered(np.where(sense == second, first, sense))
    return sense


def _pool_remainders(senses: _Groups, noise: float) -> Integers:
    """Small senses with no clear theme become one, which holds the word's other uses."""
    is_small = senses.weights < REMAINDER_SHARE * senses.weights.sum()
    is_remainder = is_small & (senses.squared_lengths() < noise)
    return _renumbered(np.where(is_remainder, is_remainder.argmax(), np.arange(len(is_small))))


def _nearest(vectors: Vectors, means: Vectors) -> Integers:
    return np.asarray((vectors @ means.T - np.square(means).sum(axis=1) / 2).argmax(axis=1))


def _renumbered(group: Integers) -> Integers:
    return np.asarray((np.cumsum(np.bincount(group) > 0) - 1)[group])
