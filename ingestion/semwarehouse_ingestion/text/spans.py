"""Where the tokens of some texts stand, and how a token file stores that."""

from typing import NamedTuple

import numpy as np
import polars as pl
import pyarrow as pa

from semwarehouse_ingestion.records import Integers

# A stored step of this size goes on in the next byte.
LONG_STEP = 255


class Spans(NamedTuple):
    """Offsets count the characters of all the texts, with one more between each two."""

    # Each text's offset and its first token, and those that a further text would have.
    origins: Integers
    firsts: Integers
    # The start and the end of each token in turn.
    edges: Integers

    @property
    def starts(self) -> Integers:
        return self.edges[::2]

    @property
    def ends(self) -> Integers:
        return self.edges[1::2]

    def packed(self) -> pl.Series:
        """For each text, the steps from edge to edge as bytes. They compress to 0.7 a token."""
        steps, firsts = self.edges.copy(), 2 * self.firsts
        steps[1:] -= self.edges[:-1]
        rows = np.flatnonzero(np.diff(firsts))
        steps[firsts[rows]] = self.edges[firsts[rows]] - self.origins[rows]
        long = np.flatnonzero(steps >= LONG_STEP)
        more, steps[long] = np.divmod(steps[long], LONG_STEP)
        before = long.repeat(more)
        data = np.insert(steps.astype(np.uint8), before, LONG_STEP)
        buffers = [None, *map(pa.py_buffer, (firsts + before.searchsorted(firsts), data))]
        return pl.Series(
            "spans", pa.Array.from_buffers(pa.large_binary(), len(firsts) - 1, buffers)
        )

    @classmethod
    def unpack(cls, packed: pl.Series, texts: pl.Series) -> "Spans":
        data = np.frombuffer(b"".join(packed.to_list()), np.uint8)
        bounds = np.append(0, packed.bin.size().to_numpy().cumsum(dtype=np.int64))
        origins = np.append(0, (texts.str.len_chars().to_numpy() + 1).cumsum(dtype=np.int64))
        steps, rows = data.astype(np.int64), np.flatnonzero(np.diff(bounds))
        # The first step of a text also crosses what follows the last token before it.
        reached = origins[rows] + np.add.reduceat(steps, bounds[rows])
        steps[bounds[rows]] += origins[rows] - np.append(0, reached)[:-1]
        edges, long = steps.cumsum(out=steps), np.flatnonzero(data == LONG_STEP)
        firsts = (bounds - long.searchsorted(bounds)) // 2
        return cls(origins, firsts, np.delete(edges, long) if len(long) else edges)
