"""Turns text into training examples: subsampling, windows and negative samples.

Drawing a few thousand examples ahead keeps these loops tight, and tells the learning loop which
rows it will need soon enough to prefetch them.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from semwarehouse_ingestion.config import TrainSettings
from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.records import Integers, TokenStream
from semwarehouse_ingestion.vectors.trainers.batches import BATCH_TOKENS
from semwarehouse_ingestion.vectors.trainers.settings import is_dynamic

# Unsigned, so that Numba indexes with them without testing for a negative.
Indices = NDArray[np.uint32]

# Examples that share their negatives, so that each negative's row is fetched once for them all.
GROUP = 4
# Two neighbouring words are predicted in one step, so that the context which they have in common
# is read and written once. They are in different groups, or they would push the same negatives
# the same way at once.
PAIR = 2
# Pairs drawn at a time: those of a whole batch, for CBOW.
MAX_PAIRS = BATCH_TOKENS // PAIR
# The learning loop looks this far past the last word, at most.
LOOKAHEAD = 32
_ALWAYS = 2**32 - 1
_INCREMENT = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


class Examples(NamedTuple):
    """Pair i predicts words[centre] and the next word, on its sides 0 and 1.

    shared[i] is (first, size, centre): both contexts have `size` words from words[first] on,
    stepping over those two. own[i, side] has the size of that side's whole context, and then its
    other words, two at most. A side whose size is 0 is no example.

    Of n steps, step s has the GROUP pairs s, s + n, and so on, which are far apart.
    outputs[s, side] has that side's true words, and then its negatives.
    """

    words: Indices
    shared: Indices
    own: Indices
    outputs: Indices


class Sampler:
    """A seeded source of examples, which reuses its buffers."""

    def __init__(self, counts: Integers, settings: TrainSettings, seed: int) -> None:
        self._settings = settings
        self._keep = _thresholds(np.append(keep_probabilities(counts, settings.sample), 0))
        self._noise = _alias_table(counts.astype(np.float64) ** 0.75)
        self._words = np.zeros(BATCH_TOKENS + LOOKAHEAD, np.uint32)
        self._edges = np.zeros(BATCH_TOKENS + 1, np.int64)
        self._shared = np.zeros((MAX_PAIRS, 3), np.uint32)
        self._own = np.zeros((MAX_PAIRS, PAIR, 3), np.uint32)
        # With one step more, which the learning loop prefetches.
        steps = MAX_PAIRS // GROUP + 1
        self._outputs = np.zeros((steps, PAIR, GROUP + settings.negatives), np.uint32)
        self.restart(seed)

    def restart(self, seed: int) -> None:
        """Draw from here on what a new sampler with this seed would."""
        self._state = np.random.SeedSequence(seed % 2**64).generate_state(1, np.uint64)

    def examples(self, batch: TokenStream) -> Iterator[Examples]:
        """A batch's examples in order. Each lot is overwritten by the next."""
        settings, state, words, edges = self._settings, self._state, self._words, self._edges
        # One array type, and so one compilation, whether or not the ids are a memory map.
        ids = np.asarray(batch.ids).view()
        ids.flags.writeable = False
        kept = _subsample(ids, batch.starts, batch.ends, self._keep, state, words, edges)
        kind = settings.window, not is_dynamic(settings), settings.architecture == "skip-gram"
        buffers = words, self._shared, self._own, self._outputs
        position = 0
        while position < kept:
            position, count = _draw(edges, position, kept, *kind, self._noise, state, *buffers)
            yield Examples(words, self._shared[:count], self._own[:count], self._outputs)


def keep_probabilities(counts: Integers, sample: float) -> NDArray[np.float64]:
    """The chance that a token survives subsampling, by word2vec's formula."""
    ratio = sample * counts.sum() / np.maximum(counts, 1)
    probabilities: NDArray[np.float64] = np.minimum(np.sqrt(ratio) + ratio, 1.0)
    return probabilities


def _thresholds(probabilities: NDArray[np.float64]) -> Indices:
    """Probabilities as bounds on 32 random bits."""
    return (np.clip(probabilities, 0, 1) * _ALWAYS).astype(np.uint32)


def _alias_table(weights: NDArray[np.float64]) -> Indices:
    """Walker's table: a draw that lands on row (threshold, word, other) picks one of the two.

    Tall words fill up the short ones in turn, until they are short and the next fills them up.
    """
    shares, other = weights * len(weights) / weights.sum(), np.arange(len(weights))
    short, tall = np.flatnonzero(shares < 1)[::-1], np.flatnonzero(shares >= 1)[::-1]
    needed, spare = np.cumsum(np.append(0, 1 - shares[short])), np.cumsum(shares[tall] - 1)
    if len(tall):
        other[short] = tall[np.searchsorted(spare[:-1], needed[:-1])]
        other[tall[:-1]] = tall[1:]
        shares[tall] = 1 + spare - needed[np.searchsorted(needed[:-1], spare, side="right")]
    return np.column_stack([_thresholds(shares), np.arange(len(other)), other]).astype(np.uint32)


@register_jitable
def _mix(counter: np.uint64) -> np.uint64:
    """SplitMix64's output function. Draws depend on a counter alone, not on each other."""
    counter = (counter ^ (counter >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    counter = (counter ^ (counter >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return counter ^ (counter >> np.uint64(31))


@register_jitable
def _below(bits: np.uint64, limit: int) -> np.uint32:
    """A number below `limit`, from the upper 32 bits."""
    return np.uint32(((bits >> _HALF) * np.uint64(limit)) >> _HALF)


@Kernel
def _subsample(
    ids: NDArray[np.int32],
    starts: Integers,
    ends: Integers,
    keep: Indices,
    state: NDArray[np.uint64],
    words: Indices,
    edges: Integers,
) -> int:
    """Fill `words` with the surviving tokens. Those of piece i lie between edges i and i + 1."""
    counter = state[0]
    unknown = np.uint32(len(keep) - 1)
    kept = 0
    for piece in range(len(starts)):
        for place in range(starts[piece], ends[piece]):
            word = np.uint32(ids[np.uint64(place)])
            word = word if word < unknown else unknown
            counter += _INCREMENT
            # Always written, and overwritten if dropped: a branch here could not be predicted.
            words[np.uint32(kept)] = word
            kept += np.uint32(_mix(counter)) < keep[word]
        edges[piece + 1] = kept
    state[0] = counter
    return kept


@Kernel
def _draw(
    edges: Integers,
    position: int,
    kept: int,
    window: int,
    shrinks: bool,
    is_skip_gram: bool,
    noise: Indices,
    state: NDArray[np.uint64],
    words: Indices,
    shared: Indices,
    own: Indices,
    outputs: Indices,
) -> tuple[int, int]:
    """Fill the buffers from `position` on. Returns the next position and the number of pairs."""
    counter = state[0]
    room = len(shared) - (2 * window if is_skip_gram else 1)
    count = piece = low = high = 0
    while position < kept and count <= room:
        while position >= high:
            piece, low, high = piece + 1, edges[piece], edges[piece + 1]
        counter += _INCREMENT
        reach = _below(_mix(counter), window) + 1 if shrinks else window
        # Each side has the other's word, and one word that is beyond the other's reach.
        before, after = position - reach, position + 1 + reach
        has_next, has_before, has_after = position + 1 < high, before >= low, after < high
        first = before + 1 if has_before else low
        size = (after if has_after else high) - first - 1 - has_next
        this, following = words[np.uint32(position)], words[np.uint32(position + 1)]
        left, right = words[np.uint32(before * has_before)], words[np.uint32(after * has_after)]
        # CBOW has one pair. In skip-gram, each shared word, the inner two and the outer two do.
        for part in range(size + 2 if is_skip_gram else 1):
            start, run = first, size
            size_0, size_1 = size + has_next + has_before, (size + 1 + has_after) * has_next
            word_0, word_1 = following if has_next else left, this
            if is_skip_gram:
                start, run, size_0, size_1 = first + part, 1 if part < size else 0, 1, has_next
                if part == size:
                    size_0 = has_next
                elif part > size:
                    size_0, size_1, word_0, word_1 = has_before, has_after, left, right
            row = np.uint32(count)
            shared[row, 0], shared[row, 1], shared[row, 2] = start, run, position
            own[row, 0, 0], own[row, 0, 1], own[row, 0, 2] = size_0, word_0, left
            own[row, 1, 0], own[row, 1, 1], own[row, 1, 2] = size_1, word_1, right
            count += size_0 + size_1 > 0
        position += 1 + has_next
    while count % GROUP:
        shared[count, 1] = shared[count, 2] = own[count, 0, 0] = own[count, 1, 0] = 0
        count += 1

    steps = count // GROUP
    for step in range(steps):
        for side in range(PAIR):
            for member in range(GROUP):
                row = np.uint32(member * steps + step)
                # What follows the last word may have no row.
                centre = shared[row, 2] + side * (own[row, 1, 0] > 0)
                outputs[step, side, member] = words[np.uint32(centre)]
            for slot in range(GROUP, outputs.shape[2]):
                counter += _INCREMENT
                bits = _mix(counter)
                word = _below(bits, len(noise))
                # An index, not a branch, which would be mispredicted every other time.
                column = np.uint32(1 + (np.uint32(bits) >= noise[word, 0]))
                outputs[step, side, slot] = noise[word, column]
    state[0] = counter
    return position, count
