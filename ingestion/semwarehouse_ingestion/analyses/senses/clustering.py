"""Clusters a word's uses: into many small patterns first, which then merge into senses.

k-means alone cuts one sense by its set phrases and its syntax. But the patterns of one sense all
lean the same way from the corpus's mean context, and they meet in the same documents. Those of two
senses are about as unrelated as the contexts of two words, and a document keeps to one of them.
Groups that lean the same way are still two senses if no use could be taken for the other group's
and documents keep to one of them, as with two bodies that have one word in their names.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers, Vectors

Floats = NDArray[np.floating]

ROUNDS = 10
# Several uses of a document show which patterns meet in one. More than these count as these.
USES_PER_DOCUMENT = 4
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
# Two groups with this share of the documents each stay apart if their uses meet in a document at
# under this share of the rate of chance, and that share times the one at which they are mistaken
# for each other is under the last.
DISTINCT_SHARE, MAX_MEETING, MAX_MIXING = 0.1, 0.6, 0.03
# Turns a use's closeness to the patterns into probabilities, for counting those mistakes.
CONFUSION_SHARPNESS = 25
TINY = 1e-9


class Grain(NamedTuple):
    """How finely an encoder's vectors are divided."""

    # Patterns that are this alike are one sense.
    min_likeness: float
    # Times the root of the number of uses. Noisy vectors need more uses to a pattern.
    patterns: float
    max_patterns: int
    min_uses_per_pattern: int
    # Up to this likeness, a leap in distance also parts senses: encoders differ in their scale.
    leap_below: float = -np.inf


class Patterns(NamedTuple):
    """The mean of each pattern's uses, and its sense. Sense 0 is in the most documents."""

    means: Vectors
    senses: Integers

    def assign(self, vectors: Vectors) -> Integers:
        return self.senses[nearest(vectors, self.means)]


class Totals(NamedTuple):
    """For each pattern, the sums of its uses' weighted vectors, weights and squared weights."""

    vectors: Vectors
    weights: Vectors
    squares: Vectors

    @classmethod
    def of(cls, vectors: Vectors, members: Vectors) -> "Totals":
        """`members` is [use, pattern]: a use's weight in its own pattern, and 0 in the others."""
        return cls(members.T @ vectors, members.sum(axis=0), np.square(members).sum(axis=0))

    def densities(self, vectors: Vectors, members: Vectors, sharpness: float) -> Vectors:
        """[use, pattern], of Gaussians weighted by size, up to a factor for each use.

        A use is left out of its own pattern, or it would seem surer than it is.
        """
        products, weights = vectors @ self.vectors.T - members, self.weights - members
        lengths = np.square(self.vectors).sum(axis=1) - self.squares - 2 * members * products
        pairs = weights**2 - self.squares + members**2
        closeness = products / weights.clip(1e-4) - (lengths / pairs.clip(1e-4)).clip(0, 1) / 2
        closeness -= closeness.max(axis=1, keepdims=True)
        return np.asarray(np.exp((sharpness * closeness).clip(-60)) * weights.clip(1e-4))


class _Groups(NamedTuple):
    """Totals over the uses of each group, and over the pairs of uses of each two groups."""

    uses: Floats
    weights: Floats
    pairs: Floats
    products: Floats
    # For a use of one group, the share of its document's other uses that are of the other.
    meetings: Floats
    # The products of a use's probabilities of being of the one and of the other.
    confusions: Floats

    @classmethod
    def of(cls, vectors: Vectors, group: Integers, document: Integers) -> "_Groups":
        """A use is never paired with itself, which would make small groups seem far apart."""
        of_use = document_weights(document)[:, None]
        members = one_hot(group, group.max() + 1) * of_use
        totals = Totals.of(vectors, members)
        weights, sums, own = totals.weights, totals.vectors, np.diag(totals.squares)
        chances = normalized(totals.densities(vectors, members, CONFUSION_SHARPNESS))
        counts = np.zeros((document.max() + 1, len(weights)))
        np.add.at(counts, (document, group), 1)
        others = counts.sum(axis=1) - 1
        capped = counts.T * (USES_PER_DOCUMENT / (others + 1)).clip(max=1)
        shares = capped * (others > 0) / others.clip(1)
        meetings = shares @ counts - np.diag(shares.sum(axis=1))
        pairs = np.outer(weights, weights) - own
        confusions = (chances * of_use).T @ chances
        return cls(capped.sum(axis=1), weights, pairs, sums @ sums.T - own, meetings, confusions)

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
        is_large = self.weights >= DISTINCT_SHARE * self.weights.sum()
        if is_large.sum() > 1:
            meeting = _mixing(self.meetings, PRIOR_MEETINGS)
            is_distinct = (meeting < MAX_MEETING) & (
                meeting * _mixing(self.confusions) < MAX_MIXING
            )
            likeness[is_distinct & np.outer(is_large, is_large) & (likeness > 0)] = 0
        np.fill_diagonal(likeness, -np.inf)
        return likeness


def _mixing(table: Floats, prior: float = TINY) -> Floats:
    """For each two groups, their cell of the table over what it would be if they were one."""
    across = (table + table.T) / 2
    totals = table.diagonal()[:, None] + across
    chance = totals * totals.T / (totals + totals.T).clip(TINY)
    return np.asarray((across + prior) / (chance + prior))


def find_patterns(vectors: Vectors, documents: Integers, grain: Grain) -> Patterns:
    """`vectors` have unit length. Every document weighs the same, however many uses it has."""
    document = np.unique(documents, return_inverse=True)[1]
    weights = document_weights(document)
    pattern = k_means(vectors, weights, grain)
    groups = _Groups.of(vectors, pattern, document)
    noise = NOISE_LENGTH / vectors.shape[1]
    is_noise = np.average(groups.squared_lengths(), weights=groups.weights) < noise
    sense = np.zeros_like(groups.uses, int) if is_noise else _merge(groups, grain)
    sense = _pool_remainders(groups.merged(sense), noise)[sense]
    by_size = np.argsort(-np.bincount(sense, groups.weights), kind="stable")
    return Patterns(mean_by(vectors, pattern, weights), np.argsort(by_size)[sense])


def k_means(vectors: Vectors, weights: Vectors, grain: Grain, share: float = 1) -> Integers:
    """Each use's pattern, where the uses are this share of the word's."""
    count = share * min(grain.patterns * np.sqrt(len(vectors) / share), grain.max_patterns)
    # A random partition is the start, as a single use is too noisy to be a centre.
    pattern = np.random.default_rng(0).integers(max(int(count), 1), size=len(vectors))
    for _ in range(ROUNDS):
        sizes = np.bincount(pattern)
        is_kept = sizes >= min(grain.min_uses_per_pattern, sizes.max())
        pattern = _renumbered(nearest(vectors, mean_by(vectors, pattern, weights)[is_kept]))
    return pattern


def one_hot(group: Integers, groups: int) -> Vectors:
    return np.eye(groups, dtype=np.float32)[group]


def normalized(rows: Floats) -> Floats:
    """So that each adds up to 1."""
    return np.asarray(rows / rows.sum(axis=1, keepdims=True))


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
        gap = GAP * (earlier @ weights) / weights.sum()
        leap = min(1 - LEAP * (1 - earlier[-1]), grain.leap_below)
        if likeness.max() < max(grain.min_likeness, gap, leap):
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


def nearest(vectors: Vectors, means: Vectors) -> Integers:
    return np.asarray((vectors @ means.T - np.square(means).sum(axis=1) / 2).argmax(axis=1))


def _renumbered(group: Integers) -> Integers:
    return np.asarray((np.cumsum(np.bincount(group) > 0) - 1)[group])
