"""Gives a word's uses their senses and their confidence."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.senses.clustering import (
    Floats,
    Patterns,
    document_weights,
    normalized,
    one_hot,
)
from semwarehouse_ingestion.analyses.senses.mixture import (
    PRIOR_USES,
    Mixture,
    weights_by_period,
    without_traces,
)
from semwarehouse_ingestion.records import Integers, Vectors

# The first and the last slices are pooled until they have uses of this weight, as a story's
# "from" and "to" are their shares.
MIN_END_WEIGHT = 10


@dataclass(frozen=True)
class Assignment:
    """Arrays are [use, part] unless they say otherwise, for the parts that the word has."""

    # None for a word with one part.
    mixture: Mixture | None
    likelihoods: Floats
    # [use]. A document with k uses weighs the root of k, as it does in the test of contexts.
    weights: Vectors
    slices: Integers
    period_of_slice: Integers

    @classmethod
    def of(
        cls,
        patterns: Patterns,
        vectors_of: Callable[[Integers], Vectors],
        documents: Integers,
        is_repeat: NDArray[np.bool_],
        slices: Integers,
        slice_count: int,
    ) -> "Assignment":
        """Repeats have no weight, unless the word has no other uses."""
        counts = ~is_repeat | is_repeat.all()
        weights = np.zeros(len(documents), np.float32)
        weights[counts] = np.sqrt(document_weights(documents[counts]))
        periods = _periods(np.bincount(slices, weights, slice_count).astype(np.float64))
        if len(set(patterns.senses)) == 1:
            return cls(None, np.ones((len(weights), 1)), weights, slices, periods)
        vectors = vectors_of(np.arange(len(weights)))
        mixture = Mixture.fit(patterns, vectors, weights)
        return cls(mixture, mixture.likelihoods(vectors, weights), weights, slices, periods)

    @property
    def periods(self) -> Integers:
        return self.period_of_slice[self.slices]

    @cached_property
    def expected(self) -> Floats:
        """[period, part]: its uses, by weight."""
        found = weights_by_period(self.likelihoods, self.weights, self.periods)
        return np.pad(found, [(0, self.period_of_slice[-1] + 1 - len(found)), (0, 0)])

    @property
    def overall(self) -> Floats:
        return np.ones(1) if self.mixture is None else self.mixture.overall.clip(1e-6)

    def undated(self) -> Floats:
        """Probabilities that know nothing of a use's date, so that a test of change is valid."""
        return normalized(self.likelihoods * self.overall)

    def dated(self) -> Floats:
        """Those whose means in a period are its most likely shares."""
        expected = without_traces(self.expected)
        expected += self.overall * ~expected.any(axis=1, keepdims=True)
        return normalized(self.likelihoods.clip(1e-200) * expected[self.periods])

    def confidences(self, likelihoods: Floats, slices: Integers) -> Floats:
        """For these uses, which need not be among its own."""
        priors = self.expected + PRIOR_USES * self.overall
        return normalized(likelihoods * priors[self.period_of_slice[slices]])

    def doubts(self, sense_of_part: Integers) -> Floats:
        assert self.mixture is not None, "The only sense of a word has no border."
        return self.mixture.doubts(sense_of_part)


def rows_of_parts(groups: list[list[int]]) -> Integers:
    """For each part in turn, the place of the list that has it."""
    places = sorted((part, place) for place, parts in enumerate(groups) for part in parts)
    return np.array([place for _, place in places])


def merged(of_parts: Floats, sense_of_part: Integers) -> Floats:
    """[..., part] summed to [..., sense]."""
    return np.asarray(of_parts @ one_hot(sense_of_part, sense_of_part.max() + 1)).clip(0, 1)


def most_probable(confidences: Floats, sense_of_part: Integers) -> tuple[Integers, Floats]:
    """Each use's sense, which merging others never changes, and its confidence."""
    sense = sense_of_part[confidences.argmax(axis=1)]
    return sense, merged(confidences, sense_of_part)[np.arange(len(sense)), sense]


def _periods(weights: Floats) -> Integers:
    """For each slice its period: itself, but for thin slices at the ends, which share one."""
    present, numbers = np.flatnonzero(weights), np.arange(len(weights))
    half = max(len(present) // 2, 1)
    early, late = (
        order[min(int(np.searchsorted(weights[order].cumsum(), MIN_END_WEIGHT)), half - 1)]
        for order in (present, present[::-1])
    )
    return np.asarray(numbers.clip(early, late) - early)
