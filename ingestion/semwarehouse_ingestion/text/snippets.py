"""The words on either side of stretches of documents' cleaned text."""

import numpy as np
import polars as pl

from semwarehouse_ingestion.records import Integers


def around(texts: pl.Series, rows: Integers, edges: Integers, width: int) -> pl.DataFrame:
    """For each [start, end] in the text of its row: the `match`, and what is `left` and `right`
    of it, cut at a space if `width` reaches one."""
    # All is cut from one run of bytes, since slicing by characters has to count from the start.
    whole = pl.concat([pl.Series([""]), texts, pl.Series([""])]).str.join(" ").cast(pl.Binary)
    data = np.frombuffer(whole[0], np.int8)
    origins = np.append(0, (texts.str.len_chars().to_numpy() + 1).cumsum(dtype=np.int64)) + 1
    start, end = edges.T + origins[rows]
    marks = np.clip([start - width, start, end, end + width], origins[rows], origins[rows + 1] - 1)
    marks = np.maximum.accumulate(marks)
    # In UTF-8, each byte of a character but the first is below -64.
    further = np.flatnonzero(data < -64)
    first, start, end, last = marks + (further - np.arange(len(further))).searchsorted(
        marks, "right"
    )
    spaces = np.flatnonzero(data == ord(" "))
    before, after = (
        spaces[spaces.searchsorted(first - 1)],
        spaces[spaces.searchsorted(last + 1) - 1],
    )
    first, last = np.where(before < start, before + 1, first), np.where(after >= end, after, last)
    parts = {"left": (first, start), "match": (start, end), "right": (end, last)}
    return pl.select(
        pl.lit(whole).bin.slice(pl.Series(low), pl.Series(high - low)).cast(pl.String).alias(name)
        for name, (low, high) in parts.items()
    )
