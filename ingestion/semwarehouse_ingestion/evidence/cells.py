"""Sums words' contexts by cell (a slice, or a group within one) and by fold of documents.

Occurrences in one document are not independent, so all noise is judged between folds, which hold
whole documents. Copies of a text share a hash, and so a fold.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from semwarehouse_ingestion.compiling import Kernel
from semwarehouse_ingestion.records import Integers, TokenStream, Vectors

Floats = NDArray[np.float64]

FOLDS = 32
# Neighbours count less with each step away, as they do in word2vec.
WINDOW = 6
# With this many documents' worth of a word, a cell has half of a full say.
HALF_SAY = 8
BYTES_A_PASS = 2**27
# What is computed from a batch should stay in the processor's cache, yet be worth a NumPy call.
BYTES_A_BATCH = 2**22
FEWEST_A_BATCH = 12
# Fewer words than this in a cell say too little of how its text differs as a whole.
FEWEST_BACKGROUND_WORDS = 20


@dataclass(frozen=True)
class Design:
    """Documents, each with its fold and one of `cells` cells."""

    stream: TokenStream
    fold: Integers
    cell: Integers
    cells: int

    @classmethod
    def of(
        cls, stream: TokenStream, hashes: NDArray[np.uint64], cell: Integers, cells: int
    ) -> "Design":
        """A document whose cell is negative is left out."""
        fold = (hashes % FOLDS).astype(np.int64)
        order = np.argsort(fold * cells + cell, kind="stable")
        order = order[cell[order] >= 0]
        return cls(stream.select(order), fold[order], cell[order].astype(np.int64), cells)


class Cells(NamedTuple):
    """`sums` of contexts [word, fold, cell, dimension], and their `weights` [word, fold, cell]."""

    sums: Vectors
    weights: Vectors

    def part(self, cells: slice) -> "Cells":
        return Cells(self.sums[:, :, cells], self.weights[:, :, cells])

    def means(self) -> Floats:
        """Each word's mean context, or zeros if it has none."""
        total = self.sums.sum(axis=1).sum(axis=1, dtype=np.float64)
        return divide(total, self.weights.sum(axis=(1, 2))[:, None])

    def says(self) -> Floats:
        """[word, cell]: how much a cell counts. Near 1 if many documents have the word.

        By weight alone, a word that became common would be judged on its last few slices, after
        its change. A cell where one document has all the weight counts as one document at most.
        """
        total = self.weights.sum(axis=1, dtype=np.float64)
        bunching = np.square(divide(self.weights, total[:, None])).sum(axis=1) - 1 / FOLDS
        documents = total / (1 + total * bunching)
        return np.asarray(documents / (documents + HALF_SAY))


def divide(above: NDArray[np.floating], below: NDArray[np.floating]) -> Floats:
    """Zero where there is nothing to divide by."""
    return np.asarray(above / np.where(below > 0, below, np.inf), np.float64)


def sum_contexts(
    design: Design, neighbors: Vectors, background: Vectors, words: Integers
) -> Iterator[Cells]:
    """The cells of `words`, a batch at a time. Later batches reuse the memory of earlier ones.

    A context is the direction of the sum of an occurrence's `neighbors`, less its cell's
    `background`. A document that has the word k times weighs the root of k.
    """
    shape = (FOLDS, design.cells, neighbors.shape[1])
    bytes_a_word = 4 * int(np.prod(shape))
    a_pass = max(1, BYTES_A_PASS // bytes_a_word)
    a_batch = max(FEWEST_A_BATCH, BYTES_A_BATCH // bytes_a_word)
    sums = np.empty((min(a_pass, len(words)), *shape), np.float32)
    stream = design.stream
    for first in range(0, len(words), a_pass):
        chosen = words[first : first + a_pass]
        # The last slot stands for every rarer word.
        slots = np.full(chosen.max() + 2, -1, np.int32)
        slots[chosen] = np.arange(len(chosen))
        weights = np.zeros((len(chosen), *shape[:2]), np.float32)
        sums.fill(0)
        documents = (stream.starts, stream.ends, design.fold, design.cell)
        _add_contexts(
            np.asarray(stream.ids), *documents, neighbors, background, slots, sums, weights
        )
        for start in range(0, len(chosen), a_batch):
            batch = slice(start, min(start + a_batch, len(chosen)))
            yield Cells(sums[batch], weights[batch])


def typical_shift(design: Design, neighbors: Vectors, words: Integers) -> Vectors:
    """For each cell, how the contexts of the median word differ there from its own mean.

    Taking this away keeps a change of style from being credited to every word. The cell's mean
    context would not do: it moves with the mix of topics, though no word is used differently.
    """
    background = np.zeros((design.cells, neighbors.shape[1]), np.float32)
    shifts, present = [], []
    for cells in sum_contexts(design, neighbors, background, words):
        weights = cells.weights.sum(axis=1)
        shift = divide(cells.sums.sum(axis=1), weights[..., None]) - cells.means()[:, None]
        shifts.append(shift.astype(np.float32))
        present.append(weights > 0)
    for cell, has_word in enumerate(np.concatenate(present).T):
        if has_word.sum() >= FEWEST_BACKGROUND_WORDS:
            in_cell = np.concatenate([shift[:, cell] for shift in shifts])
            background[cell] = np.median(in_cell[has_word], axis=0)
    return background


@njit(fastmath={"reassoc"})
def _length(vector: Vectors) -> np.float32:
    total = np.float32(0)
    for axis in range(len(vector)):
        total += vector[axis] * vector[axis]
    return np.float32(np.sqrt(total))


@Kernel
def _add_contexts(
    ids: NDArray[np.int32],
    starts: Integers,
    ends: Integers,
    folds: Integers,
    cells: Integers,
    neighbors: Vectors,
    background: Vectors,
    slots: NDArray[np.int32],
    sums: Vectors,
    weights: Vectors,
) -> None:
    context = np.empty(neighbors.shape[1], np.float32)
    repeats = np.zeros(len(weights), np.int32)
    places = np.empty(1024, np.int64)
    for document in range(len(starts)):
        start, end, fold, cell = starts[document], ends[document], folds[document], cells[document]
        if len(places) < end - start:
            places = np.empty(end - start, np.int64)
        found = 0
        for place in range(start, end):
            if slots[min(ids[place], len(slots) - 1)] >= 0:
                repeats[slots[ids[place]]] += 1
                places[found] = place
                found += 1
        for number in range(found):
            place = places[number]
            word = ids[place]
            for axis in range(len(context)):
                context[axis] = 0
            for near in range(max(start, place - WINDOW), min(end, place + WINDOW + 1)):
                neighbor = ids[near]
                # Among its own neighbours, a word's mere frequency would pass for meaning.
                if neighbor != word and neighbor < len(neighbors):
                    closeness = np.float32(WINDOW + 1 - abs(near - place))
                    for axis in range(len(context)):
                        context[axis] += closeness * neighbors[neighbor, axis]
            length, slot = _length(context), slots[word]
            if length > 0:
                weight = np.float32(1 / np.sqrt(repeats[slot]))
                scale = weight / length
                weights[slot, fold, cell] += weight
                for axis in range(len(context)):
                    shift = scale * context[axis] - weight * background[cell, axis]
                    sums[slot, fold, cell, axis] += shift
        for number in range(found):
            repeats[slots[ids[places[number]]]] = 0
