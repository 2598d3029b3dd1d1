"""Which documents the Bernoulli model holds out, and the order in which it reads the rest."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers, TokenStream
from semwarehouse_ingestion.vectors.trainers.batches import batches, cut

_HELD_OUT_EVERY = 10


def held_out_documents(stream: TokenStream, slice_of_document: Integers) -> NDArray[np.bool_]:
    """Every tenth document, except that a slice always keeps one to train on.

    Documents arrive shuffled. The choice ignores the seed and, short of that exception, the
    slicing, so that every model of a corpus is judged on the same text.
    """
    with_text = np.flatnonzero(stream.ends > stream.starts)
    chosen = with_text[_HELD_OUT_EVERY - 1 :: _HELD_OUT_EVERY]
    is_held_out = np.zeros(len(stream.starts), np.bool_)
    is_held_out[chosen] = True
    trained = slice_of_document[with_text[~is_held_out[with_text]]]
    slices, first = np.unique(slice_of_document[chosen], return_index=True)
    is_held_out[chosen[first[~np.isin(slices, trained)]]] = False
    return is_held_out


@dataclass(frozen=True)
class DatedPieces:
    """Pieces of documents, none longer than a batch, and the slice of each."""

    pieces: TokenStream
    slices: Integers

    @classmethod
    def of(
        cls, stream: TokenStream, slice_of_document: Integers, is_wanted: NDArray[np.bool_]
    ) -> "DatedPieces":
        """The wanted documents, slice by slice."""
        wanted = np.flatnonzero(is_wanted)
        wanted = wanted[np.argsort(slice_of_document[wanted], kind="stable")]
        pieces, document = cut(stream.select(wanted))
        return cls(pieces, slice_of_document[wanted[document]])

    def select(self, chosen: Integers) -> "DatedPieces":
        return DatedPieces(self.pieces.select(chosen), self.slices[chosen])

    def undated(self) -> "DatedPieces":
        return DatedPieces(self.pieces, np.zeros_like(self.slices))

    def deal(self, rounds: int, random: np.random.Generator) -> list["DatedPieces"]:
        """Rounds that each have an even share of every slice, with the slices in random order.

        A slice's pieces stay together within a round, which keeps its vectors in the cache.
        """
        shuffled = random.permutation(len(self.slices))
        by_slice = shuffled[np.argsort(self.slices[shuffled], kind="stable")]
        dealt = []
        for first in range(rounds):
            hand = by_slice[first::rounds]
            turns = random.permutation(int(self.slices.max(initial=0)) + 1)[self.slices[hand]]
            dealt.append(self.select(hand[np.argsort(turns, kind="stable")]))
        return dealt

    def batches(self) -> Iterator[tuple[int, TokenStream]]:
        """The pieces in order, as batches of one slice each."""
        changes = np.flatnonzero(np.diff(self.slices)) + 1
        for run in np.split(np.arange(len(self.slices)), changes):
            for batch in batches(self.pieces.select(run)):
                yield int(self.slices[run[0]]), batch
