"""Samples short runs of tokens, and pairs each that recurs with the one copy that counts.

Length is measured in bits, not tokens, so that a run of common words has to be longer than a run
of rare ones, and one threshold serves any language.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.records import Integers

Bits = NDArray[np.uint8]
Keys = NDArray[np.uint64]

# What a token of ordinary prose carries. Every corpus is scaled to it, but no further than a
# small vocabulary allows before long runs start to match by chance.
MEAN_BITS = 10
MAX_SCALING = 1.5
# A few rare names in a row are not yet a passage.
MAX_BITS = 14
SEED_BITS = 40
EDGE_TOKENS = 4
# A key is a seed's hash above its place in a block, so that one plain sort orders both.
PLACE_BITS = 27
HASHES = 2 ** (64 - PLACE_BITS)
# The documents at 2 ** this many even steps through the text narrow the search for a place's.
SIGNPOST_BITS = 18
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Hits(NamedTuple):
    """Seeds at `place` that are counted at `source`, and are in so many `documents` in all."""

    place: Integers
    source: Integers
    documents: Integers


def bits_of_words(counts: Integers) -> Bits:
    shares = counts / counts.sum()
    bits = -np.log2(shares)
    scale = MEAN_BITS / max(shares @ bits, MEAN_BITS / MAX_SCALING)
    return np.asarray(np.rint(bits * scale).clip(1, MAX_BITS), np.uint8)


def seed_keys(ids: NDArray[np.int32], edges: Integers, bits: Bits) -> Keys:
    """The sorted keys of the documents between `edges`. Places count from the first.

    Of every three places in a row, that with the least hash begins a seed (winnowing), so copies of
    a passage have the same seeds wherever it starts.
    """
    keys = np.empty(edges[-1] - edges[0] + 3 * len(edges), np.uint64)
    found = _winnow(ids[edges[0] : edges[-1]], edges - edges[0], bits, keys)
    keys[:found].sort()
    return keys[:found]


def pair_seeds(
    blocks: Iterable[tuple[Keys, int]], part: int, parts: int, edges: Integers, priority: Keys
) -> Hits:
    """The hits in one of `parts` ranges of hashes, from each block's keys and first place.

    Document i lies between edges i and i + 1. Of those that share a seed, the one with the least
    `priority` is the source.
    """
    low, high = (HASHES * edge // parts for edge in (part, part + 1))
    # There is a part for each block, so what the range saves in bits makes room for any place.
    shift = int(edges[-1]).bit_length()
    pieces = []
    for keys, offset in blocks:
        first = keys.searchsorted(np.uint64(low << PLACE_BITS))
        ours = keys[first : keys.searchsorted(np.uint64((high << PLACE_BITS) - 1), "right")]
        pieces.append((((ours >> PLACE_BITS) - low) << shift) + ours % 2**PLACE_BITS + offset)
    merged = np.concatenate(pieces).view(np.int64)
    merged.sort()
    stride = max(0, shift - SIGNPOST_BITS)
    signposts = edges.searchsorted(np.arange(0, (1 << shift) + 1, 1 << stride), "right") - 1
    hits = np.empty((3, len(merged)), np.int64)
    hits = hits[:, : _pair(merged, shift, edges, signposts, stride, priority, hits)]
    # With its number below it, a place needs only a plain sort, which is far quicker than argsort.
    order = (hits[0] << (63 - shift)) + np.arange(hits.shape[1])
    order.sort()
    order &= (1 << (63 - shift)) - 1
    return Hits(*(row.take(order) for row in hits))


@register_jitable
def _mix(digest: np.uint64, word: np.int32) -> np.uint64:
    digest = (digest + np.uint64(word + 1)) * _MULTIPLIER
    return digest ^ (digest >> np.uint64(29))


@register_jitable
def _key(digest: np.uint64, place: int) -> np.uint64:
    shift = np.uint64(PLACE_BITS)
    return (digest * _MULTIPLIER) >> shift << shift | np.uint64(place)


@register_jitable
def document_at(edges: Integers, place: int, low: int, high: int) -> int:
    """The last of edges[low:high] not above `place`. `searchsorted` is slow to compile."""
    while high - low > 1:
        middle = (low + high) >> 1
        low, high = (middle, high) if edges[middle] <= place else (low, middle)
    return low


@Kernel
def _winnow(ids: NDArray[np.int32], edges: Integers, bits: Bits, keys: Keys) -> int:
    found = 0
    for document in range(len(edges) - 1):
        start, end, first = edges[document], edges[document + 1], found
        # Places are chosen by their first three tokens, which is quicker than by whole seeds.
        a = b = last = np.uint64(0)
        for place in range(start, end - 2):
            c = _key(
                _mix(_mix(_mix(np.uint64(0), ids[place]), ids[place + 1]), ids[place + 2]), place
            )
            least = min(a, b, c)
            keys[found] = least
            found += least != last
            a, b, last = b, c, least
        chosen, found = found, first
        for number in range(first, chosen):
            place = near = int(np.int64(keys[number])) & (2**PLACE_BITS - 1)
            digest, length = np.uint64(0), 0
            while length < SEED_BITS and near < end:
                digest = _mix(digest, ids[near])
                length += bits[ids[near]]
                near += 1
            keys[found] = _key(digest, place)
            found += length >= SEED_BITS
        # A short document, a header or a footer may hold no seed, so each is one.
        edge = min(EDGE_TOKENS, end - start)
        spans = ((start, end, end - 1), (start, start + edge, start), (end - edge, end, end - edge))
        for kind, (low, high, place) in enumerate(spans):
            digest = np.uint64(kind + 1) << np.uint64(32)
            for near in range(low, high):
                digest = _mix(digest, ids[near])
            keys[found] = _key(digest, place)
            found += 1
    return found


@Kernel
def _pair(
    keys: Integers,
    shift: int,
    edges: Integers,
    signposts: Integers,
    stride: int,
    priority: Keys,
    hits: Integers,
) -> int:
    found, first, mask = 0, 0, (1 << shift) - 1
    for last in range(1, len(keys) + 1):
        if last < len(keys) and keys[last] >> shift == keys[first] >> shift:
            continue
        if last - first > 1:
            documents, document, best, source = 0, -1, -1, -1
            for number in range(first, last):
                place = keys[number] & mask
                if document < 0 or place >= edges[document + 1]:
                    document = signposts[place >> stride]
                    if place >= edges[document + 1]:
                        limit = signposts[(place >> stride) + 1] + 1
                        document = document_at(edges, place, document, limit)
                    documents += 1
                    if best < 0 or priority[document] < priority[best]:
                        best, source = document, place
            for number in range(first, last):
                place = keys[number] & mask
                if documents > 1 and place != source:
                    hits[0, found], hits[1, found], hits[2, found] = place, source, documents
                    found += 1
        first = last
    return found
