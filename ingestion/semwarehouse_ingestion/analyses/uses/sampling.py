"""Draws each word's uses, and reads their neighbours.

A frequent word keeps its first documents in each slice. Documents are in the order of a hash, so
those are a random sample, in which the documents without the word are known too.
"""

from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.stats.sums import WINDOW, Text, slots_of

# A word with so many can be asked about.
MIN_USES = 30
# Both budgets are shared evenly among a word's slices, so a slice with few uses keeps them.
DOCUMENTS_PER_WORD = 2000
USES_PER_WORD = 1000
MIN_DOCUMENTS_PER_SLICE = 32
# More uses from one document add little, unless a corpus is a few long documents.
MIN_USES_PER_DOCUMENT = 3
USES_PER_CORPUS = 4000
OFFSETS = np.r_[-WINDOW:0, 1 : WINDOW + 1]
CLOSENESS = (WINDOW + 1 - np.abs(OFFSETS)).astype(np.float32)


class Drawn(NamedTuple):
    """One item a use, in order of word, document and place."""

    slot: NDArray[np.int32]
    document: NDArray[np.int32]
    # Tokens from the start of the document.
    offset: NDArray[np.int32]
    # How often the document has the word.
    occurrences: NDArray[np.int32]
    # Of the slice's documents that have the word, the share that was kept.
    share: NDArray[np.float32]


def draw_uses(text: Text, spans: Integers, slices: Integers, ids: Integers) -> Drawn:
    """`spans` [document, (start, end)] and `slices` describe all of the corpus's documents."""
    slots, shape = slots_of(ids), (len(ids), slices.max() + 1)
    having = np.zeros(shape, np.int64)
    _count_documents(*text, spans, slices, slots, having, np.full(len(ids), -1))
    kept = np.minimum(having, _documents_per_slice(having)[:, None])
    uses_per_slice = USES_PER_WORD / np.count_nonzero(having, axis=1).clip(1)
    max_uses = max(MIN_USES_PER_DOCUMENT, USES_PER_CORPUS // len(spans))
    per_document = np.ceil(uses_per_slice[:, None] / kept.clip(1)).clip(1, max_uses).astype(int)
    rows = np.empty(((kept * per_document).sum(), 4), np.int32)
    room = np.empty(np.diff(spans).max(), np.int64), *np.zeros((2, len(ids)), np.int64)
    rows = rows[: _draw(*text, spans, slices, slots, kept.copy(), per_document, rows, *room)]
    slot, document, offset, occurrences = rows[np.argsort(rows[:, 0], kind="stable")].T.copy()
    share = (kept / having.clip(1)).astype(np.float32)[slot, slices[document]]
    return Drawn(slot, document, offset, occurrences, share)


def neighbors_of(
    text: Text,
    spans: Integers,
    numbers: NDArray[np.int16],
    document: NDArray[np.int32],
    offset: NDArray[np.int32],
) -> NDArray[np.int16]:
    """[use, place in the window]: the neighbour's number, or 0 where the tests skip it."""
    neighbors = np.zeros((len(document), len(OFFSETS)), np.int16)
    _read_windows(*text, spans, numbers, document, offset, OFFSETS, neighbors)
    return neighbors


def _documents_per_slice(having: Integers) -> Integers:
    """For each word, the cap on a slice at which all its slices together fill the budget."""
    ordered = np.sort(having, axis=1)
    left = DOCUMENTS_PER_WORD - (ordered.cumsum(axis=1) - ordered)
    even_shares = left // np.arange(having.shape[1], 0, -1)
    return np.asarray(even_shares.max(axis=1).clip(MIN_DOCUMENTS_PER_SLICE))


@register_jitable
def _is_repeat(repeats: NDArray[np.uint8], place: int) -> bool:
    return bool(repeats[place >> 3] >> (place & 7) & 1)


@Kernel
def _count_documents(
    ids: NDArray[np.int32],
    repeats: NDArray[np.uint8],
    spans: Integers,
    slices: Integers,
    slots: NDArray[np.int32],
    having: Integers,
    last_seen: Integers,
) -> None:
    for document in range(len(spans)):
        for place in range(spans[document, 0], spans[document, 1]):
            slot = slots[min(ids[place], len(slots) - 1)]
            if slot >= 0 and last_seen[slot] != document and not _is_repeat(repeats, place):
                having[slot, slices[document]] += 1
                last_seen[slot] = document


@Kernel
def _draw(
    ids: NDArray[np.int32],
    repeats: NDArray[np.uint8],
    spans: Integers,
    slices: Integers,
    slots: NDArray[np.int32],
    wanted: Integers,
    per_document: Integers,
    rows: NDArray[np.int32],
    places: Integers,
    counts: Integers,
    seen: Integers,
) -> int:
    drawn = 0
    for document in range(len(spans)):
        start, cell, found = spans[document, 0], slices[document], 0
        for place in range(start, spans[document, 1]):
            slot = slots[min(ids[place], len(slots) - 1)]
            if slot >= 0 and wanted[slot, cell] > 0 and not _is_repeat(repeats, place):
                counts[slot] += 1
                places[found] = place
                found += 1
        for place in places[:found]:
            slot = slots[ids[place]]
            count = counts[slot]
            used = min(count, per_document[slot, cell])
            # Evenly spaced, from a phase that varies so that no part of a document is favoured.
            if (seen[slot] * used + document) % count < used:
                rows[drawn, 0], rows[drawn, 1] = slot, document
                rows[drawn, 2], rows[drawn, 3] = place - start, count
                drawn += 1
            seen[slot] += 1
            if seen[slot] == count:
                counts[slot] = seen[slot] = 0
                wanted[slot, cell] -= 1
    return drawn


@Kernel
def _read_windows(
    ids: NDArray[np.int32],
    repeats: NDArray[np.uint8],
    spans: Integers,
    numbers: NDArray[np.int16],
    documents: NDArray[np.int32],
    offsets: NDArray[np.int32],
    steps: Integers,
    neighbors: NDArray[np.int16],
) -> None:
    for use in range(len(documents)):
        start, end = spans[documents[use], 0], spans[documents[use], 1]
        place = start + offsets[use]
        for turn in range(len(steps)):
            near = place + steps[turn]
            if start <= near < end and ids[near] != ids[place] and not _is_repeat(repeats, near):
                neighbors[use, turn] = numbers[ids[near]]
