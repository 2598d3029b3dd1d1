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

# Examples that are learnt in one step, so that each negative's row is fetched once for them all.
GROUP = 4
# Examples drawn at a time: room for one token's at the largest window, yet they stay in the cache.
MAX_EXAMPLES = 4000
# The learning loop looks this far past the last word, at most.
LOOKAHEAD = 32
_ALWAYS = 2**32 - 1
_STEP = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


class Examples(NamedTuple):
    """Example i predicts a word from a run of `words`. A GROUP of them share their negatives.

    windows[i] is (first, size, centre): `size` words from words[first] on, stepping over the true
    word at `centre`. Windows of size 0 make their number a multiple of GROUP. Of n groups, group g
    has examples g, g + n, and so on: neighbours would push the same rows the same way at once.
    outputs[g] has its true words, and then its negatives.
    """

    words: Indices
    windows: Indices
    outputs: Indices


class Sampler:
    """A seeded source of examples, which reuses its buffers."""

    def __init__(self, counts: Integers, settings: TrainSettings, seed: int) -> None:
        self._settings = settings
        self._keep = _thresholds(np.append(keep_probabilities(counts, settings.sample), 0))
        self._noise = _alias_table(counts.astype(np.float64) ** 0.75)
        self._words = np.zeros(BATCH_TOKENS + LOOKAHEAD, np.uint32)
        self._edges = np.zeros(BATCH_TOKENS + 1, np.int64)
        self._windows = np.zeros((MAX_EXAMPLES, 3), np.uint32)
        # With one group more, which the learning loop prefetches.
        self._outputs = np.zeros((MAX_EXAMPLES // GROUP + 1, GROUP + settings.negatives), np.uint32)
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
        position = 0
        while position < kept:
            position, count = _draw_windows(edges, position, kept, *kind, state, self._windows)
            windows = self._windows[:count]
            _draw_outputs(words, windows, self._noise, state, self._outputs)
            yield Examples(words, windows, self._outputs)


def keep_probabilities(counts: Integers, sample: float) -> NDArray[np.float64]:
    """The chance that a token survives subsampling, by word2vec's formula."""
    ratio = sample * counts.sum() / np.maximum(counts, 1)
    probabilities: NDArray[np.float64] = np.minimum(np.sqrt(ratio) + ratio, 1.0)
    return probabilities


def _thresholds(probabilities: NDArray[np.float64]) -> Indices:
    """Probabilities as bounds on 32 random bits."""
    return (np.clip(probabilities, 0, 1) * _ALWAYS).astype(np.uint32)


def _alias_table(weights: NDArray[np.float64]) -> Indices:
    """Walker's table: a draw that lands on row (threshold, word, other) picks one of the two."""
    shares = (weights * len(weights) / weights.sum()).tolist()
    other = list(range(len(shares)))
    short = [word for word, share in enumerate(shares) if share < 1]
    tall = [word for word, share in enumerate(shares) if share >= 1]
    while short and tall:
        word, donor = short.pop(), tall[-1]
        other[word] = donor
        shares[donor] -= 1 - shares[word]
        if shares[donor] < 1:
            short.append(tall.pop())
    thresholds = _thresholds(np.array(shares))
    return np.column_stack([thresholds, np.arange(len(other)), other]).astype(np.uint32)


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
            counter += _STEP
            # Always written, and overwritten if dropped: a branch here could not be predicted.
            words[np.uint32(kept)] = word
            kept += np.uint32(_mix(counter)) < keep[word]
        edges[piece + 1] = kept
    state[0] = counter
    return kept


@Kernel
def _draw_windows(
    edges: Integers,
    position: int,
    kept: int,
    window: int,
    shrinks: bool,
    is_skip_gram: bool,
    state: NDArray[np.uint64],
    windows: Indices,
) -> tuple[int, int]:
    """Fill `windows` from `position` on. Returns the next position and the number filled."""
    counter = state[0]
    room = len(windows) - (2 * window if is_skip_gram else 1)
    count = piece = low = high = 0
    while position < kept and count <= room:
        while position >= high:
            piece, low, high = piece + 1, edges[piece], edges[piece + 1]
        counter += _STEP
        reach = _below(_mix(counter), window) + 1 if shrinks else window
        first, last = max(position - reach, low), min(position + reach, high - 1)
        # A skip-gram window is one neighbour. A CBOW window is all of them.
        size = 1 if is_skip_gram else last - first
        while first < last:
            row = np.uint32(count)
            windows[row, 0], windows[row, 1], windows[row, 2] = first, size, position
            count, first = count + 1, first + size
        position += 1
    while count % GROUP:
        windows[count, 0] = windows[count, 1] = windows[count, 2] = 0
        count += 1
    state[0] = counter
    return position, count


@Kernel
def _draw_outputs(
    words: Indices, windows: Indices, noise: Indices, state: NDArray[np.uint64], outputs: Indices
) -> None:
    counter = state[0]
    groups = len(windows) // GROUP
    for group in range(groups):
        for member in range(GROUP):
            outputs[group, member] = words[windows[np.uint32(member * groups + group), 2]]
        for slot in range(GROUP, outputs.shape[1]):
            counter += _STEP
            bits = _mix(counter)
            word = _below(bits, len(noise))
            # An index, not a branch, which would be mispredicted every other time.
            outputs[group, slot] = noise[word, np.uint32(1 + (np.uint32(bits) >= noise[word, 0]))]
    state[0] = counter
