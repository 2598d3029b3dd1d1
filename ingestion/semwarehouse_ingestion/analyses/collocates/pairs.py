"""Counts which words stand near some chosen words, and picks the most typical by logDice.

Pairs are listed and sorted: adding them up in a table of all pairs would miss the cache each time.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from semwarehouse_ingestion.corpus.corpus import Corpus
from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.engine.scans import Part, Record, Records
from semwarehouse_ingestion.records import Integers, TokenStream, Vectors
from semwarehouse_ingestion.stats import tokens
from semwarehouse_ingestion.stats.arrays import Floats
from semwarehouse_ingestion.stats.sums import slots_of

WINDOW = 3
CANDIDATES = 32
# One for each candidate.
BITS = 2 ** np.arange(CANDIDATES, dtype=np.uint32)
# Only this many of the most frequent words can be collocates.
COLLOCATE_WORDS = 30_000
RANK_BITS = COLLOCATE_WORDS.bit_length()
TOKENS_PER_CHUNK = 10_000_000


class Pairs(NamedTuple):
    """A pair is a chosen word's place times COLLOCATE_WORDS, plus its collocate's rank."""

    pairs: NDArray[np.int32]
    counts: NDArray[np.int32]
    # Occurrences of each chosen word, and of each possible collocate.
    uses: Integers
    frequencies: Integers

    @classmethod
    def total(cls, records: Iterable[Record]) -> "Pairs":
        parts = (cls(*record) for record in records)
        first, *second = islice(parts, 2)
        if not second:
            return first
        words = len(first.uses)
        counts = np.zeros(words * COLLOCATE_WORDS, np.int32)
        uses, frequencies = np.zeros(words, np.int64), np.zeros(COLLOCATE_WORDS + 1, np.int64)
        for part in chain([first], second, parts):
            np.add.at(counts, part.pairs, part.counts)
            uses += part.uses
            frequencies += part.frequencies
        pairs = np.flatnonzero(counts > 0)
        return cls(pairs.astype(np.int32), counts[pairs], uses, frequencies)

    def strongest(self, most: int, fewest: int) -> dict[str, NDArray[Any]]:
        """place, collocate, count, log_dice and rank, in order of place and rank."""
        enough = np.flatnonzero(self.counts >= fewest)
        pairs, count = self.pairs[enough], self.counts[enough]
        place, collocate = np.divmod(pairs, COLLOCATE_WORDS)
        dice = (2.0 * count / (self.uses[place] + self.frequencies[collocate])).astype(np.float32)
        # Positive floats sort as their bits do. Ties go to the more frequent collocate.
        keys = np.sort(
            (place.astype(np.int64) << 32) - dice.view(np.int32) << RANK_BITS | collocate
        )
        sizes = np.bincount(place)
        rank = np.arange(1, len(place) + 1) - (sizes.cumsum() - sizes).repeat(sizes)
        place, keys, rank = (values[rank <= most] for values in (place, keys, rank))
        collocate = (keys % 2**RANK_BITS).astype(np.int32)
        best = pairs.searchsorted(place * COLLOCATE_WORDS + collocate)
        found = {"place": place, "collocate": collocate, "count": count[best]}
        return found | {"log_dice": 14 + np.log2(dice[best]), "rank": rank}


class PairCounter:
    def __init__(self, corpus: Corpus, ids: list[int], stop_ids: Sequence[int] = ()) -> None:
        self.words, self._places = len(ids), slots_of(np.array(ids))
        # A collocate is known by its rank in frequency, from 0. All rarer words share the last.
        by_rank = corpus.by_frequency()["id"].to_numpy()
        self._by_rank = by_rank[:COLLOCATE_WORDS].astype(np.int32)
        self._ranks = np.full(len(by_rank), COLLOCATE_WORDS, np.uint16)
        self._ranks[self._by_rank] = np.arange(len(self._by_rank))
        self._collocates = np.arange(COLLOCATE_WORDS + 1, dtype=np.int16)
        self._collocates[[*self._ranks[list(stop_ids)], -1]] = -1

    def count(self, stream: TokenStream) -> Pairs:
        chunk_of = np.cumsum(stream.ends - stream.starts) // TOKENS_PER_CHUNK
        chunks = np.split(np.arange(len(chunk_of)), _firsts(chunk_of)[1:])
        return Pairs.total(self._count_chunk(stream.select(documents)) for documents in chunks)

    def _count_chunk(self, stream: TokenStream) -> Pairs:
        uses, frequencies = np.zeros(self.words, np.int64), np.zeros(COLLOCATE_WORDS + 1, np.int64)
        # Only the part that is written to takes memory.
        pairs = np.empty(2 * WINDOW * stream.tokens + 1, np.int32)
        text = (np.asarray(stream.ids), stream.starts, stream.ends)
        words, places = (self._places, self._ranks, self._collocates), _room_for_places(stream)
        scratch = (places, np.full(len(places) + 2 * WINDOW, -1, np.int16))
        pairs = pairs[: _list_pairs(*text, *words, pairs, uses, frequencies, *scratch)]
        pairs.sort()
        firsts = _firsts(pairs)
        counts = np.diff(firsts, append=len(pairs)).astype(np.int32)
        return Pairs(pairs[firsts], counts, uses, frequencies)

    def shares(
        self,
        part: Part,
        candidates: pl.DataFrame,
        stream: TokenStream,
        repeats: NDArray[np.uint8],
        cells: Integers,
        weights: Floats,
    ) -> Records:
        """To be totalled: uses with each candidate [cell, candidate], and all [cell, word].

        A document counts in each of its `cells` [document, layer]. With k uses, it weighs the root
        of k times its weight. Repeated passages are left out.
        """
        # One cell's counts at a time stay in the cache. Sums must not follow the order of files.
        rows = part.documents(stream, cells[:, 0])
        if not len(rows):
            return
        stream, first = stream.select(rows), cells[rows].min()
        cells = cells[rows] - first
        wanted = np.full((self.words, CANDIDATES), -1, np.int32)
        wanted[candidates["place"], candidates["rank"] - 1] = self._by_rank[candidates["collocate"]]
        uses = np.zeros((cells.max() + 1, self.words), np.float32)
        hits = np.zeros((len(uses), len(candidates)), np.float32)
        words = (self._places, wanted, first_candidates(candidates, self.words))
        text = (np.asarray(stream.ids), np.asarray(repeats), stream.starts, stream.ends)
        scratch = (np.zeros(self.words, np.int64), _room_for_places(stream))
        _weigh_uses(*text, cells, weights[rows], *words, hits, uses, *scratch)
        yield from enumerate([(first, hits), (first, uses)])


def first_candidates(candidates: pl.DataFrame, words: int) -> Integers:
    """The row of each word's first candidate, and the end of the last word's."""
    return candidates["place"].to_numpy().searchsorted(np.arange(words + 1))


def _room_for_places(stream: TokenStream) -> tokens.Places:
    return np.empty((stream.ends - stream.starts).max(initial=0) + 1, np.uint64)


def _firsts(ordered: NDArray[np.integer]) -> Integers:
    """Where each run of equal values starts."""
    return np.flatnonzero(np.concatenate([ordered[:1] >= 0, ordered[1:] != ordered[:-1]]))


@Kernel
def _list_pairs(
    ids: NDArray[np.int32],
    starts: Integers,
    ends: Integers,
    places: NDArray[np.int32],
    ranks: NDArray[np.uint16],
    collocates: NDArray[np.int16],
    pairs: NDArray[np.int32],
    uses: Integers,
    frequencies: Integers,
    found_at: tokens.Places,
    near: NDArray[np.int16],
) -> np.uint64:
    """`near` gets a document's collocates, with a margin of -1, which stands for any other word."""
    listed = np.uint64(0)
    for document in range(len(starts)):
        start, end = np.uint64(starts[document]), np.uint64(ends[document])
        for at in range(start, end):
            rank = ranks[np.uint32(ids[at])]
            frequencies[rank] += 1
            near[at - start + np.uint64(WINDOW)] = collocates[rank]
        for after in range(WINDOW):
            near[ends[document] - starts[document] + WINDOW + after] = -1
        for number in range(tokens.find(ids, starts[document], ends[document], places, found_at)):
            place, first = places[np.uint32(ids[found_at[number]])], found_at[number] - start
            uses[np.uint32(place)] += 1
            own = near[first + np.uint64(WINDOW)]
            for step in range(2 * WINDOW):
                # A pair that does not count is overwritten, which is faster than a branch.
                other = near[first + np.uint64(step + (step >= WINDOW))]
                pairs[listed] = place * COLLOCATE_WORDS + other
                listed += np.uint64((other >= 0) & (other != own))
    return listed


@Kernel
def _weigh_uses(
    ids: NDArray[np.int32],
    repeats: NDArray[np.uint8],
    starts: Integers,
    ends: Integers,
    cells: Integers,
    weights: Floats,
    places: NDArray[np.int32],
    wanted: NDArray[np.int32],
    firsts: Integers,
    hits: Vectors,
    uses: Vectors,
    in_document: Integers,
    found_at: tokens.Places,
) -> None:
    for document in range(len(starts)):
        start, last, found = starts[document], ends[document] - 1, 0
        for number in range(tokens.find(ids, start, last + 1, places, found_at)):
            if not tokens.is_repeat(repeats, found_at[number]):
                in_document[np.uint32(places[np.uint32(ids[found_at[number]])])] += 1
                found_at[found] = found_at[number]
                found += 1
        for number in range(found):
            at, place = (
                np.int64(found_at[number]),
                np.uint32(places[np.uint32(ids[found_at[number]])]),
            )
            weight = np.float32(weights[document] / np.sqrt(in_document[place]))
            # The WINDOW is spelt out, so that all candidates are compared at once.
            a, b, c = ids[max(at - 3, start)], ids[max(at - 2, start)], ids[max(at - 1, start)]
            d, e, f = ids[min(at + 1, last)], ids[min(at + 2, last)], ids[min(at + 3, last)]
            bits = np.uint32(0)
            for rank in range(wanted.shape[1]):
                x = wanted[place, rank]
                is_near = (x == a) | (x == b) | (x == c) | (x == d) | (x == e) | (x == f)
                bits = np.uint32(bits | (BITS[rank] if is_near else np.uint32(0)))
            for layer in range(cells.shape[1]):
                uses[np.uint64(cells[document, layer]), place] += weight
            while bits:
                candidate = np.uint64(firsts[place] + trailing_zeros(bits))
                bits = np.uint32(bits & bits - 1)
                for layer in range(cells.shape[1]):
                    hits[np.uint64(cells[document, layer]), candidate] += weight
        for number in range(found):
            in_document[np.uint32(places[np.uint32(ids[found_at[number]])])] = 0
