"""Counts which words stand near some chosen words, and picks the most typical by logDice.

Pairs are listed and sorted: adding them up in a table of all pairs would miss the cache each time.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.corpus.corpus import Corpus
from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.engine.scans import Part, Record, Records
from semwarehouse_ingestion.records import Integers, TokenStream, Vectors
from semwarehouse_ingestion.stats.arrays import Floats

WINDOW = 3
CANDIDATES = 32
# Only this many of the most frequent words can be collocates.
COLLOCATE_WORDS = 30_000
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
            counts[part.pairs] += part.counts
            uses += part.uses
            frequencies += part.frequencies
        pairs = np.flatnonzero(counts > 0)
        return cls(pairs.astype(np.int32), counts[pairs], uses, frequencies)

    def strongest(self, most: int, fewest: int) -> pl.DataFrame:
        """place, collocate, count, log_dice and rank."""
        enough = np.flatnonzero(self.counts >= fewest)
        pair, count = self.pairs[enough], self.counts[enough]
        place, collocate = np.divmod(pair, COLLOCATE_WORDS)
        dice = (2.0 * count / (self.uses[place] + self.frequencies[collocate])).astype(np.float32)
        # Positive floats sort as their bits do. Ties go to the more frequent collocate.
        order = np.argsort((place.astype(np.int64) << 32) - dice.view(np.int32), kind="stable")
        rank = np.arange(len(place)) - np.searchsorted(place, place) + 1
        best = order[rank <= most]
        found = {"place": place, "collocate": collocate, "count": count}
        return pl.DataFrame({name: values[best] for name, values in found.items()}).with_columns(
            log_dice=14 + np.log2(dice[best]), rank=rank[rank <= most]
        )


class PairCounter:
    def __init__(self, corpus: Corpus, ids: list[int], stop_ids: Sequence[int] = ()) -> None:
        self.words = len(ids)
        # In _places and _is_collocate, the last entry stands for every rarer word.
        self._places = np.full(max(ids) + 2, -1, np.int32)
        self._places[ids] = np.arange(len(ids))
        # A collocate is known by its rank in frequency, from 0.
        self._by_rank = corpus.by_frequency()["id"].to_numpy().astype(np.int32)
        self._ranks = np.argsort(self._by_rank).clip(max=COLLOCATE_WORDS).astype(np.int32)
        self._is_collocate = np.ones(COLLOCATE_WORDS + 1, np.bool_)
        self._is_collocate[[*self._ranks[list(stop_ids)], -1]] = False

    def count(self, stream: TokenStream) -> Pairs:
        chunk_of = np.cumsum(stream.ends - stream.starts) // TOKENS_PER_CHUNK
        chunks = np.split(np.arange(len(chunk_of)), _firsts(chunk_of)[1:])
        return Pairs.total(self._count_chunk(stream.select(documents)) for documents in chunks)

    def _count_chunk(self, stream: TokenStream) -> Pairs:
        uses, frequencies = np.zeros(self.words, np.int64), np.zeros(COLLOCATE_WORDS + 1, np.int64)
        # Only the part that is written to takes memory.
        pairs = np.empty(2 * WINDOW * stream.tokens + 1, np.int32)
        text = (np.asarray(stream.ids), stream.starts, stream.ends)
        words = (self._places, self._ranks, self._is_collocate)
        pairs = pairs[: _list_pairs(*text, *words, pairs, uses, frequencies)]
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
        """To be totalled: uses with each candidate [cell, word, rank], and all uses [cell, word].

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
        hits = np.zeros((*uses.shape, CANDIDATES), np.float32)
        text = (np.asarray(stream.ids), np.asarray(repeats), stream.starts, stream.ends)
        longest = (stream.ends - stream.starts).max()
        scratch = (np.zeros(self.words, np.int64), np.empty(longest + 1, np.int64))
        _weigh_uses(*text, cells, weights[rows], self._places, wanted, hits, uses, *scratch)
        yield from enumerate([(first, hits), (first, uses)])


def _firsts(ordered: NDArray[np.integer]) -> Integers:
    """Where each run of equal values starts."""
    return np.flatnonzero(np.concatenate([ordered[:1] >= 0, ordered[1:] != ordered[:-1]]))


@Kernel
def _list_pairs(
    ids: NDArray[np.int32],
    starts: Integers,
    ends: Integers,
    places: NDArray[np.int32],
    ranks: NDArray[np.int32],
    is_collocate: NDArray[np.bool_],
    pairs: NDArray[np.int32],
    uses: Integers,
    frequencies: Integers,
) -> int:
    found = 0
    for document in range(len(starts)):
        start, end = starts[document], ends[document]
        for at in range(start, end):
            word = ids[at]
            frequencies[ranks[word]] += 1
            place = places[min(word, len(places) - 1)]
            if place >= 0:
                uses[place] += 1
                for near in range(max(start, at - WINDOW), min(end, at + WINDOW + 1)):
                    # A pair that does not count is overwritten, which is faster than a branch.
                    rank = ranks[ids[near]]
                    pairs[found] = place * COLLOCATE_WORDS + rank
                    found += is_collocate[rank] & (ids[near] != word)
    return found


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
    hits: Vectors,
    uses: Vectors,
    in_document: Integers,
    found_at: Integers,
) -> None:
    for document in range(len(starts)):
        start, last, found = starts[document], ends[document] - 1, 0
        for at in range(start, last + 1):
            found_at[found] = at
            is_new = (repeats[at >> 3] >> (at & 7) & 1) == 0
            found += is_new & (places[min(ids[at], len(places) - 1)] >= 0)
        for number in range(found):
            in_document[places[ids[found_at[number]]]] += 1
        for number in range(found):
            at = found_at[number]
            place = places[ids[at]]
            weight = np.float32(weights[document] / np.sqrt(in_document[place]))
            # The WINDOW is spelt out, so that all candidates are compared at once.
            a, b, c = ids[max(at - 3, start)], ids[max(at - 2, start)], ids[max(at - 1, start)]
            d, e, f = ids[min(at + 1, last)], ids[min(at + 2, last)], ids[min(at + 3, last)]
            for layer in range(cells.shape[1]):
                cell = cells[document, layer]
                uses[cell, place] += weight
                for rank in range(wanted.shape[1]):
                    x = wanted[place, rank]
                    is_near = (x == a) | (x == b) | (x == c) | (x == d) | (x == e) | (x == f)
                    hits[cell, place, rank] += weight if is_near else np.float32(0)
        for number in range(found):
            in_document[places[ids[found_at[number]]]] = 0
