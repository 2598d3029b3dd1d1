"""An inverted index from each word to the blocks of the ids file that have it.

Listing every place would double the corpus. Blocks add a tenth, and are searched at memory speed.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers

TOKENS_PER_BLOCK = 2**15
# Word w has the blocks BLOCKS[BOUNDS[w] : BOUNDS[w + 1]].
BLOCKS, BOUNDS = "word_blocks.npy", "word_bounds.npy"


def write_index(folder: Path, ids: NDArray[np.int32], words: int) -> None:
    firsts = range(0, len(ids), TOKENS_PER_BLOCK)
    present = [_distinct(ids[first : first + TOKENS_PER_BLOCK]) for first in firsts]
    bounds = np.zeros(words + 1, np.int64)
    for found in present:
        bounds[found + 1] += 1
    bounds = bounds.cumsum()
    blocks, free = np.empty(bounds[-1], np.min_scalar_type(len(present))), bounds.copy()
    for number, found in enumerate(present):
        blocks[free[found]] = number
        free[found] += 1
    np.save(folder / BLOCKS, blocks)
    np.save(folder / BOUNDS, bounds)


def places_of(folder: Path, ids: NDArray[np.int32], word_id: int) -> Integers:
    first, end = np.load(folder / BOUNDS, mmap_mode="r")[word_id : word_id + 2]
    starts = np.load(folder / BLOCKS, mmap_mode="r")[first:end].astype(np.int64) * TOKENS_PER_BLOCK
    ids = np.asarray(ids)
    found = (np.flatnonzero(ids[at : at + TOKENS_PER_BLOCK] == word_id) + at for at in starts)
    return np.concatenate([np.empty(0, np.int64), *found])


def _distinct(ids: NDArray[np.int32]) -> NDArray[np.int32]:
    ordered = np.sort(ids)
    return np.asarray(ordered[np.diff(ordered, prepend=-1) > 0])
