"""Cuts documents of any length into batches of bounded size."""

from collections.abc import Iterator

import numpy as np

from semwarehouse_ingestion.records import Integers, TokenStream

# gensim silently ignores the tokens of a sentence, or of a batch, past this many.
BATCH_TOKENS = 10_000


def cut(stream: TokenStream, limit: int = BATCH_TOKENS) -> tuple[TokenStream, Integers]:
    """The same text as pieces of 1 to `limit` tokens, and the document that each came from."""
    pieces = -((stream.starts - stream.ends) // limit)
    document = np.repeat(np.arange(len(pieces)), pieces)
    place = np.arange(len(document)) - (np.cumsum(pieces) - pieces)[document]
    starts = stream.starts[document].astype(np.int64) + place * limit
    ends = np.minimum(starts + limit, stream.ends[document].astype(np.int64))
    return TokenStream(stream.ids, starts, ends), document


def batches(pieces: TokenStream, limit: int = BATCH_TOKENS) -> Iterator[TokenStream]:
    """Runs of consecutive pieces, cut to the same limit, with at most `limit` tokens in each."""
    offsets = np.concatenate([[0], np.cumsum(pieces.ends - pieces.starts)])
    first = 0
    while first < len(pieces.starts):
        last = int(np.searchsorted(offsets, offsets[first] + limit, side="right")) - 1
        yield TokenStream(pieces.ids, pieces.starts[first:last], pieces.ends[first:last])
        first = last
