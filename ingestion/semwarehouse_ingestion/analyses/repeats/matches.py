"""Grows shared seeds into passages, by comparing the two texts outward across small edits."""

import numpy as np
import polars as pl
from numba.extending import register_jitable
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.repeats import seeds
from semwarehouse_ingestion.analyses.repeats.seeds import EDGE_TOKENS, Bits, Hits
from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.records import Integers

# About twelve words. Set phrases and the names of treaties are shorter.
PASSAGE_BITS = 120
# A shorter run is a passage if it is this much of both documents, or is a header or footer.
NEARLY_ALL = 0.8
EDGE_DOCUMENTS = 10
FOOTER_SHARE = 0.01
# More, as many texts open with the same set phrase.
HEADER_SHARE = 0.1
LONGEST_EDIT = 6
EDIT_BITS = 6
BITS_AN_EDITED_TOKEN = 2
# Growing stops this far below its best score (the X-drop of sequence alignment).
DROP_BITS = 40
# How far a passage may reach back into the one before. A bound keeps the work linear.
OVERLAP = 32

COLUMNS = ["document", "start", "end", "source", "source_start", "source_end"]


def grow_matches(ids: NDArray[np.int32], edges: Integers, bits: Bits, hits: Hits) -> pl.DataFrame:
    """A row for each span of a `document` that repeats a span of its `source`.

    `hits` are in order of place. Document i lies between edges i and i + 1.
    """
    matches = np.empty((len(hits.place), len(COLUMNS)), np.int64)
    found = _grow(ids, edges, bits, *map(np.ascontiguousarray, hits), matches)
    return pl.DataFrame(matches[:found].copy(), COLUMNS, orient="row")


@register_jitable
def _extend(
    ids: NDArray[np.int32], bits: Bits, here: int, there: int, step: int, room: tuple[int, int]
) -> tuple[int, int, int]:
    """The best score going one way from two places, and the tokens that it takes of each text."""
    score, ours, theirs = 0, 0, 0
    best = (0, 0, 0)

    def agree(ours: int, theirs: int) -> bool:
        inside = ours < room[0] and theirs < room[1]
        return inside and ids[here + step * ours] == ids[there + step * theirs]

    while score > best[0] - DROP_BITS:
        while agree(ours, theirs):
            score += bits[ids[here + step * ours]]
            ours, theirs = ours + 1, theirs + 1
        if score > best[0]:
            best = (score, ours, theirs)
        # The smallest edit after which two tokens agree again.
        edit, skipped = 0, (0, 0)
        for size in range(1, LONGEST_EDIT + 1):
            for other in range(size, -1, -1):
                for skip in ((size, other), (other, size)):
                    a, b = ours + skip[0], theirs + skip[1]
                    if not edit and agree(a, b) and agree(a + 1, b + 1):
                        edit, skipped = size, skip
            if edit:
                break
        if not edit:
            break
        score -= EDIT_BITS + BITS_AN_EDITED_TOKEN * edit
        ours, theirs = ours + skipped[0], theirs + skipped[1]
    return best


@Kernel
def _grow(
    ids: NDArray[np.int32],
    edges: Integers,
    bits: Bits,
    places: Integers,
    sources: Integers,
    documents: Integers,
    matches: Integers,
) -> int:
    found, covered, document = 0, 0, -1
    for hit in range(len(places)):
        place, source_place = places[hit], sources[hit]
        if place < covered or ids[place] != ids[source_place]:
            continue
        if document < 0 or place >= edges[document + 1]:
            document = seeds.document_at(edges, place, 0, len(edges))
        source = seeds.document_at(edges, source_place, 0, len(edges))
        first, last = edges[document], edges[document + 1]
        source_first, source_last = edges[source], edges[source + 1]
        if source == document:
            # The copy that counts must not itself be covered.
            first = source_last = source_place + (place - source_place + 1) // 2
        behind = (place - max(first, covered - OVERLAP), source_place - source_first)
        ahead = (last - place, source_last - source_place)
        left = _extend(ids, bits, place - 1, source_place - 1, -1, behind)
        right = _extend(ids, bits, place, source_place, 1, ahead)
        start, end = place - left[1], place + right[1]
        source_start, source_end = source_place - left[2], source_place + right[2]
        longer = max(last - edges[document], edges[source + 1] - source_first)
        is_header = start == edges[document] and source_start == source_first
        is_footer = end == last and source_end == edges[source + 1]
        is_common = documents[hit] >= EDGE_DOCUMENTS and end - start >= EDGE_TOKENS
        share = documents[hit] / (len(edges) - 1)
        if (
            left[0] + right[0] >= PASSAGE_BITS
            or min(end - start, source_end - source_start) >= NEARLY_ALL * longer
            or (is_common and is_header and share >= HEADER_SHARE)
            or (is_common and is_footer and share >= FOOTER_SHARE)
        ):
            for column, value in enumerate(
                (document, start, end, source, source_start, source_end)
            ):
                matches[found, column] = value
            found, covered = found + 1, end
    return found
