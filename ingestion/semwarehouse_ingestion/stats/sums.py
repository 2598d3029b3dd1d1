"""Sums words' contexts by cell (a slice, or a group within one) and by fold.

Occurrences in one unit of evidence are not independent, so all noise is judged between folds,
which hold whole units.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from semwarehouse_ingestion.engine import simd
from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.engine.scans import Part, Records, Scan
from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.stats.arrays import Floats, divide
from semwarehouse_ingestion.stats.controls import adjust_for_strata, folds_within_strata
from semwarehouse_ingestion.stats.folds import FOLDS

# Neighbours count less with each step away, as they do in word2vec.
WINDOW = 5
# With this many documents' worth of a word, a cell has half of the full weight.
HALF_WEIGHT_DOCUMENTS = 8
# More of one word add little.
DOCUMENTS_PER_WORD = 40_000
MIN_DOCUMENTS_PER_RUN = 32
MIN_OCCURRENCES_PER_DOCUMENT = 16
BYTES_PER_PASS = 2**27
# What is computed from a batch should stay in the processor's cache, yet be worth a NumPy call.
BYTES_PER_BATCH = 2**22
MIN_WORDS_PER_BATCH = 8


class Design(NamedTuple):
    """Documents in runs, one for each fold and cell. Within a run their order is random.

    With several clusterings, each has its own folds and copy of the documents, one after another.
    """

    # [document, (start, end, stratum)]
    documents: Integers
    # Run r, of fold r // cells and cell r % cells, is documents[bounds[r] : bounds[r + 1]].
    bounds: Integers
    # [cell, regressor]: what the strata's own levels must be told apart from.
    regressors: Floats
    strata: int

    @classmethod
    def of(
        cls, documents: Integers, fold: Integers, cell: Integers, regressors: Floats
    ) -> "Design":
        """`fold` is [document, clustering]. A document whose cell is negative is left out."""
        folds = np.atleast_2d(fold.T)
        folds = folds + FOLDS * np.arange(len(folds))[:, None]
        run = np.where(cell < 0, -1, folds * len(regressors) + cell).ravel()
        order = np.argsort(run, kind="stable")
        bounds = np.searchsorted(run[order], np.arange(len(folds) * FOLDS * len(regressors) + 1))
        strata = int(documents[:, 2].max()) + 1
        return cls(documents[order % len(documents)], bounds, regressors, strata)

    @property
    def folds(self) -> int:
        """Of all clusterings together."""
        return (len(self.bounds) - 1) // len(self.regressors)

    @property
    def margins(self) -> int:
        """Each stratum's sums follow the cells', which is far less than a sum for every pair."""
        return len(self.regressors) + self.strata * (self.strata > 1)

    def bytes_a_word(self, dimensions: int) -> int:
        return 4 * self.folds * (self.margins * dimensions + len(self.regressors) * self.strata)


class Text(NamedTuple):
    ids: NDArray[np.int32]
    # A bit for each token, set where it repeats a passage that is counted elsewhere.
    repeats: NDArray[np.uint8]


class FoldSums(NamedTuple):
    """`sums` of contexts [word, fold, cell, dimension], and their `weights` [word, fold, cell]."""

    sums: Vectors
    weights: Vectors
    # The weights by stratum too, if the sums were adjusted for strata.
    stratified: Vectors | None = None
    # The same sums in the folds of each further clustering, and last of their intersection.
    others: tuple["FoldSums", ...] = ()

    @property
    def clusterings(self) -> tuple["FoldSums", ...]:
        """This one, and then the others."""
        return (self._replace(others=()), *self.others)

    def part(self, cells: slice) -> "FoldSums":
        stratified = None if self.stratified is None else self.stratified[:, :, cells]
        others = tuple(other.part(cells) for other in self.others)
        return FoldSums(self.sums[:, :, cells], self.weights[:, :, cells], stratified, others)

    def cell_means(self) -> tuple[Floats, Floats]:
        """Each word's mean context, and [word, cell] its cells' less that. Zeros if absent."""
        totals, weights = self.sums.sum(axis=1), self.weights.sum(axis=1, dtype=np.float64)
        means = divide(totals.sum(axis=1, dtype=np.float64), weights.sum(axis=1)[:, None])
        return means, divide(totals - weights[..., None] * means[:, None], weights[..., None])

    def cell_weights(self) -> Floats:
        """[word, cell]: how much a cell counts. Near 1 if many documents have the word.

        By occurrences alone, a word that became common would be judged on its last few slices,
        after its change. A cell where one fold has all of them counts as one document at most.
        """
        total = self.weights.sum(axis=1, dtype=np.float64)
        shares = [divide(each.weights, total[:, None]) for each in self.clusterings]
        bunching = (np.square(shares).sum(axis=2).max(axis=0) - 1 / FOLDS).clip(0)
        documents = total / (1 + total * bunching)
        return np.asarray(documents / (documents + HALF_WEIGHT_DOCUMENTS))

    def most_folds_over(self, times: Floats) -> Floats:
        """For each word, how many folds can bear on a change over time within strata."""
        if self.stratified is None:
            return np.full(len(self.sums), float(FOLDS))
        return folds_within_strata(self.stratified, times)

    def most_folds_against(self, other: "FoldSums") -> Floats:
        """The same, for a difference from another group."""
        if self.stratified is None or other.stratified is None:
            return np.full(len(self.sums), float(FOLDS))
        both = np.stack([self.stratified.sum(axis=2), other.stratified.sum(axis=2)], axis=2)
        return folds_within_strata(both, np.arange(2.0))


def sum_contexts(
    part: Part, design: Design, text: Text, neighbors: Vectors, words: Integers
) -> Records:
    """The sums and weights of a part of the folds, for as many of `words` at a time as fit.

    A context is the direction of the sum of an occurrence's `neighbors`. A document that has the
    word k times weighs the root of k. Later records reuse the memory of earlier ones.
    """
    cells, strata = len(design.regressors), design.strata
    folds = range(design.folds)[part.rows(np.ones(design.folds, np.int64))]
    bounds = design.bounds[folds.start * cells : folds.stop * cells + 1]
    a_pass = max(1, BYTES_PER_PASS // design.bytes_a_word(neighbors.shape[1]))
    most_documents = max(MIN_DOCUMENTS_PER_RUN, DOCUMENTS_PER_WORD // (FOLDS * cells))
    most_occurrences = max(
        MIN_OCCURRENCES_PER_DOCUMENT,
        DOCUMENTS_PER_WORD * design.folds // FOLDS // len(design.documents),
    )
    rows = simd.aligned_zeros(len(neighbors) + 1, neighbors.shape[1])
    rows[:-1, : neighbors.shape[1]] = neighbors
    reading = (*text, design.documents, bounds, most_documents, most_occurrences)
    shape = min(a_pass, len(words)), len(folds), design.margins, neighbors.shape[1]
    sums = np.empty(shape, np.float32)
    places = np.empty(np.diff(design.documents[:, :2]).max(), np.int64)
    for first in range(0, len(words), a_pass):
        chosen = words[first : first + a_pass]
        weights = np.zeros((len(chosen), len(folds), cells, strata), np.float32)
        sums.fill(0)
        room = places, *np.zeros((3, len(chosen)), np.int64)
        _add_contexts(*reading, rows, simd.row_shape(rows), slots_of(chosen), sums, weights, *room)
        yield first, (sums[: len(chosen)], weights)


def batches_of(design: Design, scan: Scan) -> Iterator[FoldSums]:
    """What `sum_contexts` found, with all folds side by side, a few words at a time."""
    for _, records in scan:
        parts = list(records)
        words, *_, dimensions = parts[0][0].shape
        a_batch = max(MIN_WORDS_PER_BATCH, BYTES_PER_BATCH // design.bytes_a_word(dimensions))
        for first in range(0, words, a_batch):
            pieces = [[array[first : first + a_batch] for array in part] for part in parts]
            sums, weights = map(np.hstack, zip(*pieces, strict=True)) if parts[1:] else pieces[0]
            primary, *others = (
                _fold_sums(design, sums[:, at : at + FOLDS], weights[:, at : at + FOLDS])
                for at in range(0, design.folds, FOLDS)
            )
            yield primary._replace(others=tuple(others))


def _fold_sums(design: Design, sums: Vectors, weights: Vectors) -> FoldSums:
    if design.strata == 1:
        return FoldSums(sums, weights[..., 0])
    cells = len(design.regressors)
    adjusted = adjust_for_strata(sums[:, :, :cells], sums[:, :, cells:], weights, design.regressors)
    return FoldSums(adjusted, weights.sum(axis=3), weights)


def slots_of(words: Integers) -> NDArray[np.int32]:
    """For each id, its place in `words` or -1. The last slot stands for every rarer word."""
    slots = np.full(words.max() + 2, -1, np.int32)
    slots[words] = np.arange(len(words))
    return slots


@register_jitable
def _is_repeat(repeats: NDArray[np.uint8], place: int) -> bool:
    return bool(repeats[place >> 3] >> (place & 7) & 1)


@register_jitable(fastmath={"reassoc"})
def _length(vector: Vectors) -> np.float32:
    total = np.float32(0)
    for axis in range(len(vector)):
        total += vector[axis] * vector[axis]
    return np.float32(np.sqrt(total))


@Kernel
def _add_contexts(
    ids: NDArray[np.int32],
    repeats: NDArray[np.uint8],
    documents: Integers,
    bounds: Integers,
    most_documents: int,
    most_occurrences: int,
    neighbors: Vectors,
    shape: simd.RowShape,
    slots: NDArray[np.int32],
    sums: Vectors,
    weights: Vectors,
    places: Integers,
    counts: Integers,
    passed: Integers,
    taken: Integers,
) -> None:
    words, _, cells, strata = weights.shape
    # The last row is no word's, and holds the context.
    known = len(neighbors) - 1
    context = neighbors[known, : sums.shape[3]]
    for run in range(len(bounds) - 1):
        fold, cell = divmod(run, cells)
        wanting = words
        for slot in range(words):
            taken[slot] = 0
        for document in range(bounds[run], bounds[run + 1]):
            if wanting == 0:
                break
            start, end = documents[document, 0], documents[document, 1]
            stratum = documents[document, 2]
            found = 0
            for place in range(start, end):
                slot = slots[min(ids[place], len(slots) - 1)]
                if slot >= 0 and taken[slot] < most_documents and not _is_repeat(repeats, place):
                    counts[slot] += 1
                    places[found] = place
                    found += 1
            for place in places[:found]:
                word = ids[place]
                slot = slots[word]
                # Of too many occurrences, an evenly spaced few stand for all.
                used = min(counts[slot], most_occurrences)
                passed[slot] += used
                if passed[slot] < counts[slot]:
                    continue
                passed[slot] -= counts[slot]
                total = simd.zeros(shape)
                for near in range(max(start, place - WINDOW), min(end, place + WINDOW + 1)):
                    other = ids[near]
                    # Among its own neighbours, a word's mere frequency would pass for meaning.
                    if other != word and other < known and not _is_repeat(repeats, near):
                        closeness = np.float32(WINDOW + 1 - abs(near - place))
                        total = simd.add_scaled(
                            total, closeness, simd.load(neighbors, other, shape)
                        )
                simd.store(neighbors, known, total)
                length = _length(context)
                if length > 0:
                    weight = np.float32(np.sqrt(counts[slot]) / used)
                    scale = weight / length
                    weights[slot, fold, cell, stratum] += weight
                    for axis in range(len(context)):
                        sums[slot, fold, cell, axis] += scale * context[axis]
                    if strata > 1:
                        for axis in range(len(context)):
                            sums[slot, fold, cells + stratum, axis] += scale * context[axis]
            for place in places[:found]:
                slot = slots[ids[place]]
                if counts[slot] > 0:
                    counts[slot] = 0
                    taken[slot] += 1
                    if taken[slot] == most_documents:
                        wanting -= 1
