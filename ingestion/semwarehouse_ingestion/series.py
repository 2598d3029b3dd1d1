"""Ways to do slow work on few of a series' texts."""

from collections.abc import Callable

import numpy as np
import polars as pl
import pyarrow as pa
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers

Ids = NDArray[np.int32]


def encode(values: pl.Series) -> tuple[pl.Series, Ids]:
    """The distinct values, in the order first seen, and the place among them of each value."""
    # Numbering 64-bit hashes takes half the time of numbering the strings.
    encoded = pa.array(values.hash().to_numpy()).dictionary_encode()
    ids: Ids = encoded.indices.to_numpy()
    examples = np.empty(len(encoded.dictionary), np.uint32)
    examples[ids] = np.arange(len(ids), dtype=np.uint32)
    return values.gather(examples), ids


def change_matching(texts: pl.Series, sign: str, change: Callable[[str], str]) -> pl.Series:
    """Call a Python function on just the texts in which polars finds `sign`."""
    chosen = texts.str.contains(sign)
    return change_rows(texts, chosen, lambda found: pl.Series(map(change, found), dtype=pl.String))


def change_rows(
    texts: pl.Series, chosen: pl.Series, change: Callable[[pl.Series], pl.Series]
) -> pl.Series:
    rows = chosen.arg_true()
    return texts.clone().scatter(rows, change(texts[rows])) if len(rows) else texts


def flatten(lists: pl.Series) -> pl.Series:
    return lists.explode(empty_as_null=False, keep_nulls=False)


def as_lists(values: pl.Series, offsets: Integers) -> pl.Series:
    """List i has the values from offsets[i] up to offsets[i + 1]."""
    flat = values.rechunk().to_arrow(compat_level=pl.CompatLevel.newest())
    return pl.Series(pa.LargeListArray.from_arrays(offsets, flat))
