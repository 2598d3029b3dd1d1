"""Reads words' contexts from the text, and sums them by cell and by fold.

One pass lists the words' uses. Their contexts are then summed a few words at a time, so that all
that is computed from them stays in the processor's cache.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.engine import simd
from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.records import BLOCK, Integers, Vectors
from semwarehouse_ingestion.stats import tokens
from semwarehouse_ingestion.stats.arrays import Floats
from semwarehouse_ingestion.stats.controls import adjust_for_strata
from semwarehouse_ingestion.stats.fold_sums import DocumentSums, FoldSums
from semwarehouse_ingestion.stats.folds import FOLDS

# Neighbours count less with each step away, as they do in word2vec.
WINDOW = 5
# More of one word add little.
DOCUMENTS_PER_WORD = 40_000
MIN_DOCUMENTS_PER_FOLD = 32
MIN_OCCURRENCES_PER_DOCUMENT = 16
# A use takes twelve bytes.
USES_PER_PASS = 2**24
# What is computed from a batch should stay in the processor's cache, yet be worth a NumPy call.
ROWS_PER_BATCH = 2**14
# The text of a use is fetched while so many others are summed.
USES_AHEAD = 6
CACHE_LINE = simd.row_shape(np.empty(BLOCK, np.float32))


class Design(NamedTuple):
    """Documents by cell, then by their fold in the first clustering, and then in random order."""

    # [document, (start, end)]
    spans: Integers
    # [document, (cell, stratum, and its fold in each clustering)]
    labels: NDArray[np.int32]
    # [cell, regressor]: what the strata's own levels must be told apart from.
    regressors: Floats

    @classmethod
    def of(
        cls, documents: Integers, fold: Integers, cell: Integers, regressors: Floats
    ) -> "Design":
        """`documents` is [document, (start, end, stratum)], and `fold` [document, clustering].

        A document whose cell is negative is left out.
        """
        labels = np.c_[cell, documents[:, 2], fold].astype(np.int32)
        order = np.argsort(cell * FOLDS + labels[:, 2], kind="stable")[np.sum(cell < 0) :]
        return cls(np.ascontiguousarray(documents[order, :2]), labels[order], regressors)

    @property
    def cells(self) -> int:
        return len(self.regressors)

    @property
    def limits(self) -> tuple[int, int]:
        """How many documents of one fold and cell a word is read in, and how many uses in each."""
        return (
            max(MIN_DOCUMENTS_PER_FOLD, DOCUMENTS_PER_WORD // (FOLDS * self.cells)),
            max(MIN_OCCURRENCES_PER_DOCUMENT, DOCUMENTS_PER_WORD // max(len(self.spans), 1)),
        )

    def most_uses(self, counts: Integers) -> Integers:
        """How many can be read of words that occur so often."""
        documents, occurrences = self.limits
        return np.minimum(
            counts, min(documents * FOLDS * self.cells, len(self.spans)) * occurrences
        )


class Text(NamedTuple):
    ids: NDArray[np.int32]
    # A bit for each token, set where it repeats a passage that is counted elsewhere.
    repeats: NDArray[np.uint8]


def sum_contexts(
    design: Design, text: Text, neighbors: Vectors, words: Integers, counts: Integers
) -> Iterator[FoldSums]:
    """`words`, a few at a time. `counts` has how often each occurs in the whole text.

    A context is the direction of the sum of an occurrence's `neighbors`. A document that has the
    word k times weighs the root of k.
    """
    # One more row of zeros stands for any word that has none.
    rows = simd.aligned_zeros(len(neighbors) + 1, dimensions := neighbors.shape[1])
    rows[:-1, :dimensions] = neighbors
    # Read-only, as a build's are, so that the kernels are compiled once.
    reading = [np.asarray(array).view() for array in (*text, design.spans, design.labels)]
    for array in reading:
        array.flags.writeable = False
    strata, most = int(design.labels[:, 1].max(initial=0)) + 1, design.most_uses(counts)
    margins = (design.cells + strata) * FOLDS if strata > 1 else design.cells + FOLDS
    places = np.empty(np.diff(design.spans).max(initial=0) + 1, np.uint64)
    for chosen in _cut(most, USES_PER_PASS):
        firsts, uses = most[chosen].cumsum() - most[chosen], np.empty((most[chosen].sum(), 3), "i")
        ends, (documents, *room) = firsts.copy(), np.zeros((4, len(firsts)), np.int64)
        slots = slots_of(words[chosen])
        _list_uses(*reading, *design.limits, slots, uses, ends, documents, places, *room)
        for batch in _cut(documents + margins, ROWS_PER_BATCH):
            word = np.arange(batch.stop - batch.start).repeat(documents[batch])
            document, weights = np.empty(len(word), np.int64), np.zeros(len(word))
            sums = simd.aligned_zeros(len(word), dimensions)
            listed = uses, firsts[batch], ends[batch], design.limits[1]
            _add_contexts(
                *reading[:3], *listed, rows, simd.row_shape(rows), document, weights, sums
            )
            shape = batch.stop - batch.start, design.cells, dimensions
            found = DocumentSums(shape, word, design.labels[document], weights, sums)
            yield (
                adjust_for_strata(found, strata, design.regressors)
                if strata > 1
                else found.by_fold()
            )


def slots_of(words: Integers) -> NDArray[np.int32]:
    """For each id, its place in `words` or -1. The last slot stands for every rarer word."""
    slots = np.full(words.max() + 2, -1, np.int32)
    slots[words] = np.arange(len(words))
    return slots


def _cut(sizes: Integers, budget: int) -> list[slice]:
    firsts = np.flatnonzero(np.diff((sizes.cumsum() - sizes) // budget, prepend=-1)).tolist()
    return [slice(*edges) for edges in pairwise([*firsts, len(sizes)])]


@Kernel
def _list_uses(
    ids: NDArray[np.int32],
    repeats: NDArray[np.uint8],
    spans: Integers,
    labels: NDArray[np.int32],
    most_documents: int,
    most_occurrences: int,
    slots: NDArray[np.int32],
    uses: NDArray[np.int32],
    ends: Integers,
    documents: Integers,
    places: tokens.Places,
    counts: Integers,
    passed: Integers,
    taken: Integers,
) -> None:
    """Appends (document, offset, its count of the word) to each word's `uses`, from its `ends`."""
    wanting = 0
    for document in range(len(spans)):
        cell, fold = labels[document, 0], labels[document, 2]
        if document == 0 or cell != labels[document - 1, 0] or fold != labels[document - 1, 2]:
            wanting = len(taken)
            for number in range(wanting):
                taken[number] = 0
        if not wanting:
            continue
        start, kept = spans[document, 0], 0
        for number in range(tokens.find(ids, start, spans[document, 1], slots, places)):
            place = places[kept] = places[number]
            slot = np.uint32(slots[np.uint32(ids[place])])
            if taken[slot] < most_documents and not tokens.is_repeat(repeats, place):
                counts[slot] += 1
                kept += 1
        for number in range(kept):
            slot = np.uint32(slots[np.uint32(ids[places[number]])])
            # Of too many occurrences, an evenly spaced few stand for all.
            passed[slot] += min(counts[slot], most_occurrences)
            if passed[slot] >= counts[slot]:
                passed[slot] -= counts[slot]
                use = ends[slot]
                uses[use, 0] = document
                uses[use, 1] = np.int64(places[number]) - start
                uses[use, 2] = counts[slot]
                ends[slot] += 1
        for number in range(kept):
            slot = np.uint32(slots[np.uint32(ids[places[number]])])
            is_first = counts[slot] > 0
            counts[slot] = 0
            documents[slot] += is_first
            taken[slot] += is_first
            wanting -= is_first and taken[slot] == most_documents


@Kernel
def _add_contexts(
    ids: NDArray[np.int32],
    repeats: NDArray[np.uint8],
    spans: Integers,
    uses: NDArray[np.int32],
    firsts: Integers,
    ends: Integers,
    most_occurrences: int,
    neighbors: Vectors,
    shape: simd.RowShape,
    documents: Integers,
    weights: Floats,
    sums: Vectors,
) -> None:
    """Fills a row of the last three for each word in each of its documents."""
    row, unknown = -1, len(neighbors) - 1
    for slot in range(len(firsts)):
        for use in range(firsts[slot], ends[slot]):
            ahead = min(use + USES_AHEAD, ends[slot] - 1)
            later = spans[uses[ahead, 0], 0] + uses[ahead, 1]
            simd.prefetch(ids, (later - WINDOW) // BLOCK, CACHE_LINE)
            simd.prefetch(ids, (later + WINDOW) // BLOCK, CACHE_LINE)
            simd.prefetch(repeats, later // (32 * BLOCK), CACHE_LINE)
            document, count = uses[use, 0], uses[use, 2]
            row += use == firsts[slot] or document != uses[use - 1, 0]
            documents[row] = document
            start, end = spans[document, 0], spans[document, 1]
            place, total = start + uses[use, 1], simd.zeros(shape)
            word, first, last = ids[place], max(start, place - WINDOW), min(end - 1, place + WINDOW)
            has_repeats = repeats[first >> 3] | repeats[place >> 3] | repeats[last >> 3]
            for near in range(np.uint64(first), np.uint64(last + 1)):
                other = ids[near]
                # Among its own neighbours, a word's mere frequency would pass for meaning.
                if other != word and not (has_repeats and tokens.is_repeat(repeats, near)):
                    closeness = np.float32(WINDOW + 1 - abs(np.int64(near) - place))
                    neighbor = simd.load(neighbors, min(other, unknown), shape)
                    total = simd.add_scaled(total, closeness, neighbor)
            squared_length = simd.dot(total, total)
            if squared_length > 0:
                weight = np.sqrt(count) / min(count, most_occurrences)
                weights[row] += weight
                simd.add_to(sums, row, np.float32(weight / np.sqrt(squared_length)), total)
