"""Finds where words are used, and the words around each use."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.engine.scans import WHOLE, Part
from semwarehouse_ingestion.records import Integers, TokenStream

WINDOW = 12
OFFSETS = np.r_[-WINDOW:0, 1 : WINDOW + 1]
NO_WORD = -1
GOLDEN = (5**0.5 - 1) / 2


class Uses(NamedTuple):
    """For each use, its document's row in the stream and its place in the ids."""

    documents: Integers
    places: Integers

    def take(self, chosen: Integers | NDArray[np.bool_] | slice) -> "Uses":
        return Uses(self.documents[chosen], self.places[chosen])

    def are_repeats(self, bits: NDArray[np.uint8]) -> NDArray[np.bool_]:
        return np.asarray(bits[self.places >> 3] >> (self.places & 7) & 1 == 1)

    def spread(self, stream: TokenStream, per_document: int = 1) -> Integers:
        """An order that takes so many uses from every document before more from any."""
        shuffled = _scattered(self.places - stream.starts[self.documents])
        order = np.lexsort((shuffled, self.documents))
        documents = self.documents[order]
        turn = np.arange(len(order)) - np.searchsorted(documents, documents)
        return order[np.argsort(turn // per_document, kind="stable")]

    def windows(self, stream: TokenStream) -> NDArray[np.int32]:
        """[use, offset]: ids, but neither those of another document nor the word's own."""
        ids, near = np.asarray(stream.ids), self.places[:, None] + OFFSETS
        found = ids.take(near, mode="clip")
        starts, ends = stream.starts[self.documents, None], stream.ends[self.documents, None]
        is_context = (starts <= near) & (near < ends) & (found != ids[self.places, None])
        return np.where(is_context, found, np.int32(NO_WORD))


def _scattered(numbers: Integers) -> NDArray[np.float64]:
    """The fractional parts of multiples of the golden ratio spread evenly from 0 to 1."""
    multiples = numbers * GOLDEN
    return np.asarray(multiples - np.floor(multiples))


def uses_at(stream: TokenStream, places: Integers, share: float = 1) -> Uses:
    """What `find_uses` gives for a word with these places, in a stream of all documents."""
    by_start = np.argsort(stream.starts)
    documents = by_start[stream.starts[by_start].searchsorted(places, "right") - 1]
    positions = places + (np.cumsum(stream.ends - stream.starts) - stream.ends)[documents]
    order = np.argsort(positions)
    return Uses(documents, places).take(order[_scattered(positions[order]) < share])


def find_uses(
    stream: TokenStream, ids: Integers, shares: NDArray[np.floating], part: Part = WHOLE
) -> list[Uses]:
    """For each of the ids that share of its uses, evenly spread, in the order of the stream."""
    # The last slot stands for every rarer word.
    slots = np.full(ids.max() + 2, -1, np.int32)
    slots[ids] = np.arange(len(ids))
    lengths = stream.ends - stream.starts
    rows = part.rows(lengths)
    found, slot_of_found = [np.empty(0, np.int64)], [np.empty(0, np.int32)]
    passed = lengths[: rows.start].sum()
    for _, chunk in stream.select(rows).chunks():
        here = np.flatnonzero(slots.take(chunk, mode="clip") >= 0)
        slot = slots.take(chunk.take(here))
        kept = np.flatnonzero(_scattered(here + passed) < shares.take(slot))
        found.append(here[kept] + passed)
        slot_of_found.append(slot[kept])
        passed += len(chunk)
    positions, slot = np.concatenate(found), np.concatenate(slot_of_found)
    ends = np.cumsum(lengths)
    documents = np.searchsorted(ends, positions, side="right")
    uses = Uses(documents, positions + (stream.ends - ends)[documents])
    cuts = np.cumsum(np.bincount(slot, minlength=len(ids)))[:-1]
    # NumPy sorts small types by radix.
    order = np.argsort(slot.astype(np.min_scalar_type(len(ids))), kind="stable")
    return [uses.take(rows) for rows in np.split(order, cuts)]
