"""Says what drives a word's shift: one source, one phrase, a change of subject, or none of these.

Each use is scored by how far its context lies along the shift. Whatever takes half of the shift
away with it, when its uses are left out, drives it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.stats.arrays import Floats, divide
from semwarehouse_ingestion.stats.sums import WINDOW

# Words this far from a use tell its subject, and no longer its sense.
FAR = (12, 32)
REACH = FAR[1]
DISTANCES = np.abs(np.arange(-REACH, REACH + 1))
CLOSENESS = ((WINDOW + 1 - DISTANCES).clip(0) * (DISTANCES > 0)).astype(np.float32)
IS_FAR = FAR[0] <= DISTANCES
MIN_EXPLAINED = 0.5
# Of one side's uses: with less left, the rest cannot show a shift.
MIN_LEFT = 0.05
# A source that wrote more of one side's text is that side, and has no habit of its own.
MAX_SOURCE_SHARE = 0.3
PHRASE_OFFSETS, PHRASES_TRIED = (-2, -1, 1, 2), 3
# Of a phrase's uses: a further word that so many have is part of it.
PHRASE_AGREEMENT, MAX_PHRASE_REACH = 0.6, 3
# The rest of the uses were scored on their own shift, noise and all, so some of it always stays.
# A phrase whose uses carry half of the shift therefore need take only this much away.
MIN_EXPLAINED_BY_CARRIER = 1 / 3
# For one very common word to make a phrase with it.
MIN_EXPLAINED_BY_SLIGHT = 0.75
MIN_TOPIC_SHARE = 0.5
# Of the far places: short documents do not show a subject apart from a context.
MIN_FAR_FILLED = 0.2
SUBJECT_WORDS = 3


class Uses(NamedTuple):
    """A sample of one word's uses, from both sides of its shift."""

    # [use, place]: word ids, with the use in the middle. -1 is outside its document.
    windows: Integers
    # Those of one side sum to 1, and those of the other to -1.
    weights: Floats
    # For each word id, how far it lies along the shift. The last, for any other word, is 0.
    projections: Vectors

    def along(self, places: Vectors) -> Floats:
        """Each use's mean projection over these weighted places of its window."""
        ids = self.windows[:, places > 0].clip(max=len(self.projections) - 1)
        weights = places[places > 0]
        return np.asarray(self.projections[ids] @ weights / ((ids >= 0) @ weights).clip(1e-9))


def explained(scores: Floats, weights: Floats, is_left_out: NDArray[np.bool_]) -> float:
    """The share of the shift that goes when these uses do."""
    kept = weights * ~is_left_out
    later = np.maximum(kept, 0)
    earlier = later - kept
    of_later, of_earlier = later.sum(), earlier.sum()
    if min(of_later, of_earlier) < MIN_LEFT:
        return 1.0
    left = scores @ later / of_later - scores @ earlier / of_earlier
    return float(1 - left / (scores @ weights))


def carried(scores: Floats, weights: Floats, is_chosen: NDArray[np.bool_]) -> float:
    """The share of the shift that lies in these uses, measured from the side with fewer of them."""
    other = (weights * (-1 if weights @ is_chosen > 0 else 1)).clip(0)
    return float((weights * is_chosen) @ (scores - scores @ other) / (scores @ weights))


def leading_sources(
    scores: Floats, weights: Floats, sources: NDArray[np.int32], room: Floats
) -> Iterator[tuple[int, int, int]]:
    """Each column of `sources` [use, column] in which one source explains the shift, with one of
    that source's uses and the side (1 or -1) that has it. Source 0 is unknown.

    `room` [source, 2] is zeros, and is left so.
    """
    side, own = (weights < 0).astype(np.int64), np.abs(weights)
    sizes, sums = (np.bincount(side, values, 2) for values in (own, own * scores))
    added = weights * (scores - sums[1 - side])
    leaders = np.full((sources.shape[1], 2), -1)
    size, total = np.zeros((2, *leaders.shape))
    numbers = np.ascontiguousarray(sources.T)
    _find_leaders(numbers, side, added, own, scores, leaders, size, total, room)
    # As in `explained`.
    left = (divide(sums - total, sizes - size) - divide(sums, sizes)[::-1]) * [1, -1]
    is_spent = np.minimum(sizes - size, sizes[::-1]) < MIN_LEFT
    explains = (leaders >= 0) & (is_spent | (1 - left / (scores @ weights) >= MIN_EXPLAINED))
    for column in np.flatnonzero(explains.any(axis=1)).tolist():
        first = int(explains[column].argmax())
        yield column, int(leaders[column, first]), 1 - 2 * first


@Kernel
def _find_leaders(
    sources: NDArray[np.int32],
    side: Integers,
    added: Floats,
    weights: Floats,
    scores: Floats,
    leaders: Integers,
    size: Floats,
    total: Floats,
    by_source: Floats,
) -> None:
    """For each column and side, a use of the source that adds most, and its uses' weighted sums."""
    columns, uses = sources.shape
    for column in range(columns):
        for use in range(uses):
            by_source[np.uint32(sources[column, use]), np.uint64(side[use])] += added[use]
        for own in range(2):
            most, best = 0.0, 0
            for use in range(uses):
                source = np.uint32(sources[column, use])
                if by_source[source, own] > most:
                    most, best = by_source[source, own], sources[column, use]
                by_source[source, own] = 0
            for use in range(uses if best else 0):
                if sources[column, use] == best and side[use] == own:
                    leaders[column, own] = use
                    size[column, own] += weights[use]
                    total[column, own] += weights[use] * scores[use]


def leading_phrase(uses: Uses, scores: Floats, is_slight: NDArray[np.bool_]) -> Sequence[int]:
    """The word ids of the phrase that explains the shift, or none.

    A word that `is_slight`, such as an article, makes a phrase with it alone only if that explains
    nearly all, as in "you know".
    """
    beside = uses.windows[:, REACH + np.array(PHRASE_OFFSETS)]
    keys = (beside * len(PHRASE_OFFSETS) + np.arange(len(PHRASE_OFFSETS))).ravel()
    keys, which = np.unique(keys, return_inverse=True)
    lean = np.abs(np.bincount(which, uses.weights.repeat(len(PHRASE_OFFSETS)))) * (keys >= 0)
    best, most = [], MIN_EXPLAINED_BY_CARRIER
    for key in keys[np.argsort(-lean, kind="stable")[:PHRASES_TRIED]]:
        word, column = divmod(int(key), len(PHRASE_OFFSETS))
        has = beside[:, column] == word
        if word >= 0 and (share := explained(scores, uses.weights, has)) >= most:
            left, right = (_run(uses.windows[has], step) for step in (-1, 1))
            is_whole = -len(left) <= PHRASE_OFFSETS[column] <= len(right)
            if not is_slight[word]:
                is_enough = max(share, carried(scores, uses.weights, has)) >= MIN_EXPLAINED
            else:
                is_alone = len(left + right) == 1
                is_enough = share >= (MIN_EXPLAINED_BY_SLIGHT if is_alone else MIN_EXPLAINED)
            if is_whole and is_enough:
                best, most = [*reversed(left), int(uses.windows[0, REACH]), *right], share
    return best


def _run(windows: Integers, step: int) -> list[int]:
    """The words that most of these uses agree on, outward from the middle."""
    run = []
    for distance in range(1, MAX_PHRASE_REACH + 1):
        words, counts = np.unique(windows[:, REACH + step * distance], return_counts=True)
        if counts.max() < PHRASE_AGREEMENT * len(windows) or words[counts.argmax()] < 0:
            break
        run.append(int(words[counts.argmax()]))
    return run


def topic_share(uses: Uses, scores: Floats) -> float:
    """How far the distant words moved along the shift, as a share of how far the near ones did."""
    if (uses.windows[:, IS_FAR] >= 0).mean() < MIN_FAR_FILLED:
        return 0.0
    return float(uses.along(IS_FAR.astype(np.float32)) @ uses.weights / (scores @ uses.weights))


def subject_words(uses: Uses, is_stop: NDArray[np.bool_]) -> Sequence[int]:
    """The ids of those that add most to the shift, on the side where they add more."""
    words, which = np.unique(uses.windows, return_inverse=True)
    lean = np.bincount(which.ravel(), uses.weights.repeat(len(DISTANCES)))
    added = lean * uses.projections[words.clip(max=len(uses.projections) - 1)] * ~is_stop[words]
    sides = [added * (side * lean > 0) for side in (1, -1)]
    best = max(sides, key=lambda side: np.sort(side)[-SUBJECT_WORDS:].sum())
    return [int(words[n]) for n in np.argsort(-best, kind="stable")[:SUBJECT_WORDS] if best[n] > 0]
