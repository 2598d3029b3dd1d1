"""Which documents the Bernoulli model holds out, and the order in which it reads the rest."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers, TokenStream
from semwarehouse_ingestion.trainers.batches import batches, cut

_HELD_OUT_EVERY = 10


def held_out_documents(stream: TokenStream, slice_of_document: Integers) -> NDArray[np.bool_]:
    """Every tenth document of each slice, but never all the text that a slice has.

    Documents arrive shuffled. The choice ignores the seed, so every model of a corpus is judged
    on the same text.
    """
    with_text = np.flatnonzero(stream.ends > stream.starts)
    # Counting on across slices holds out a tenth even where each has fewer than ten documents.
    in_order = with_text[np.argsort(slice_of_document[with_text], kind="stable")]
    chosen = in_order[_HELD_OUT_EVERY - 1 :: _HELD_OUT_EVERY]
    has_others = np.bincount(slice_of_document[with_text])[slice_of_document[chosen]] > 1
    is_held_out = np.zeros(len(stream.starts), np.bool_)
    is_held_out[chosen[has_others]] = True
    return is_held_out


@dataclass(frozen=True)
class DatedPieces:
    """Pieces of documents, none longer than a batch, and the slice of each."""

    pieces: TokenStream
    slices: Integers

    @classmethod
    def of(cls, stream: TokenStream, slice_of_document: Integers) -> "DatedPieces":
        pieces, document = cut(stream)
        return cls(pieces, slice_of_document[document])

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
