"""The values that pass between readers, trainers and stages."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Integers = NDArray[np.int64]

# Kernels pad rows to whole blocks of this many floats: one cache line, one AVX-512 register.
BLOCK = 16


def padded(dimensions: int) -> int:
    """The floats that a row of this many dimensions takes up."""
    return -(-dimensions // BLOCK) * BLOCK


# Why a record of a known export, such as a paper without an abstract, is rejected. Downloads have
# many, and no option is at fault, so they do not count toward --max-rejected.
EMPTY_RECORD = "no text in this record"


class Date(NamedTuple):
    """A date as exact as its source gives it. The year may be zero or negative."""

    year: int
    month: int | None = None
    day: int | None = None


@dataclass(frozen=True)
class TokenStream:
    """Documents as runs of word ids: document i is ids[starts[i]:ends[i]].

    `ids` may be a read-only memory map that is too large to copy, and may hold runs that no
    document here refers to.
    """

    ids: NDArray[np.int32]
    starts: Integers
    ends: Integers

    @property
    def tokens(self) -> int:
        return int((self.ends - self.starts).sum())

    def select(self, documents: Integers | slice) -> "TokenStream":
        return TokenStream(self.ids, self.starts[documents], self.ends[documents])

    def chunks(self, tokens: int = 2_000_000) -> Iterator[tuple[int, NDArray[np.int32]]]:
        """Copies of whole documents, about `tokens` at a time, each with its first document."""
        ids = np.asarray(self.ids)
        chunk_of = np.cumsum(self.ends - self.starts) // tokens
        firsts = np.flatnonzero(np.diff(chunk_of, prepend=-1)).tolist()
        for first, last in zip(firsts, [*firsts[1:], len(chunk_of)], strict=False):
            runs = map(slice, self.starts[first:last].tolist(), self.ends[first:last].tolist())
            yield first, np.concatenate([ids[run] for run in runs])

    def counts(self, vocabulary: int) -> Integers:
        """How often each of the ids below `vocabulary`, which must be all of them, occurs."""
        counts = np.zeros(vocabulary, np.int64)
        for _, ids in self.chunks():
            counts += np.bincount(ids, minlength=vocabulary)
        return counts


class Coordinate(NamedTuple):
    """A target and the two ends of its axis. Each is a word, or a concept: "asylum|refuge"."""

    target: str
    from_word: str
    to_word: str
    category: str | None = None
