"""Draws each word's uses, and reads their neighbours.

A frequent word keeps its first documents in each slice. Documents are in the order of a hash, so
those are a random sample, in which the documents without the word are known too.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.stats import tokens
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
    # [use, place in the window]: the neighbour's number, or 0 where the tests skip it.
    neighbors: NDArray[np.int16]


def draw_uses(
    text: Text, spans: Integers, slices: Integers, ids: Integers, numbers: NDArray[np.int16]
) -> Drawn:
    """`spans` [document, (start, end)] and `slices` describe all of the corpus's documents.

    `numbers` has each id's number as a neighbour.
    """
    slots, places = slots_of(ids), np.empty(np.diff(spans).max() + 1, np.uint64)
    having = np.zeros((slices.max() + 1, len(ids)), np.int64)
    _count_documents(*text, spans, slices, slots, having, places, np.full(len(ids), -1))
    kept = np.minimum(having, _documents_per_slice(having.T))
    uses_per_slice = USES_PER_WORD / np.count_nonzero(having, axis=0).clip(1)
    max_uses = max(MIN_USES_PER_DOCUMENT, USES_PER_CORPUS // len(spans))
    per_document = np.ceil(uses_per_slice / kept.clip(1)).clip(1, max_uses).astype(int)
    # Each word has rows for the most uses that it can get, so the uses need no sorting.
    most = (kept * per_document).sum(axis=0)
    rows, firsts = np.empty((most.sum(), 3), np.int32), most.cumsum() - most
    ends, scratch = firsts.copy(), np.zeros((2, len(ids)), np.int64)
    windows = np.zeros((len(rows), len(OFFSETS)), np.int16)
    _draw(
        *text, spans, slices, slots, numbers, kept.copy(), per_document, rows, windows, ends,
        places, *scratch,
    )  # fmt: skip
    sizes = ends - firsts
    filled = np.arange(sizes.sum()) + (ends - sizes.cumsum()).repeat(sizes)
    document, offset, occurrences = rows.take(filled, axis=0).T.copy()
    slot = np.arange(len(ids), dtype=np.int32).repeat(sizes)
    shares = (kept / having.clip(1)).astype(np.float32)
    share = shares.take((slices * len(ids)).take(document) + slot)
    return Drawn(slot, document, offset, occurrences, share, windows.take(filled, axis=0))


def _documents_per_slice(having: Integers) -> Integers:
    """For each word, the cap on a slice at which all its slices together fill the budget."""
    ordered = np.sort(having, axis=1)
    left = DOCUMENTS_PER_WORD - (ordered.cumsum(axis=1) - ordered)
    even_shares = left // np.arange(having.shape[1], 0, -1)
    return np.asarray(even_shares.max(axis=1).clip(MIN_DOCUMENTS_PER_SLICE))


@Kernel
def _count_documents(
    ids: NDArray[np.int32],
    repeats: NDArray[np.uint8],
    spans: Integers,
    slices: Integers,
    slots: NDArray[np.int32],
    having: Integers,
    places: NDArray[np.uint64],
    last_seen: Integers,
) -> None:
    for document in range(len(spans)):
        cell = np.uint64(slices[document])
        for number in range(
            tokens.find(ids, spans[document, 0], spans[document, 1], slots, places)
        ):
            if not tokens.is_repeat(repeats, places[number]):
                slot = np.uint32(slots[np.uint32(ids[places[number]])])
                having[cell, slot] += last_seen[slot] != document
                last_seen[slot] = document


@Kernel
def _draw(
    ids: NDArray[np.int32],
    repeats: NDArray[np.uint8],
    spans: Integers,
    slices: Integers,
    slots: NDArray[np.int32],
    numbers: NDArray[np.int16],
    wanted: Integers,
    per_document: Integers,
    rows: NDArray[np.int32],
    windows: NDArray[np.int16],
    ends: Integers,
    places: NDArray[np.uint64],
    counts: Integers,
    seen: Integers,
) -> None:
    for document in range(len(spans)):
        start, end = spans[document, 0], spans[document, 1]
        cell, found = np.uint64(slices[document]), 0
        for number in range(tokens.find(ids, start, end, slots, places)):
            place = places[found] = places[number]
            slot = np.uint32(slots[np.uint32(ids[place])])
            is_wanted = (wanted[cell, slot] > 0) & (not tokens.is_repeat(repeats, place))
            counts[slot] += is_wanted
            found += is_wanted
        for number in range(found):
            slot = np.uint32(slots[np.uint32(ids[places[number]])])
            count, row = counts[slot], np.uint64(ends[slot])
            used = min(count, per_document[cell, slot])
            # Evenly spaced, from a phase that varies so that no part of a document is favoured.
            if np.uint64(seen[slot] * used + document) % np.uint64(count) < np.uint64(used):
                use, word = np.int64(places[number]), ids[places[number]]
                rows[row, 0], rows[row, 1], rows[row, 2] = document, use - start, count
                for turn in range(2 * WINDOW):
                    near = use + turn - WINDOW + (turn >= WINDOW)
                    if start <= near < end and not tokens.is_repeat(repeats, np.uint64(near)):
                        other = ids[np.uint64(near)]
                        windows[row, turn] = numbers[np.uint32(other)] * (other != word)
                ends[slot] += 1
            is_last = seen[slot] + 1 == count
            counts[slot], seen[slot] = count * (not is_last), (seen[slot] + 1) * (not is_last)
            wanted[cell, slot] -= is_last
