"""Turns the documents' columns into clusters and strata."""

import numpy as np
import polars as pl

from semwarehouse_ingestion.text.people import split_names

# A number with more values than this is a measure, and is compared within bands of equal size.
MAX_CODES = 50
BANDS = 5
MAX_STRATA = 256


def clusters_of(values: pl.Series) -> pl.Series:
    """One name a document, or NULL. Of several in a cell, that with the most documents is taken.

    To join all who share a paper would make one cluster of nearly any field.
    """
    cells = values.cast(pl.String)
    names = (
        split_names(cells).to_frame("name").with_row_index("row")
        .explode("name").with_columns(pl.col("name").str.strip_chars()).filter(pl.col("name") != "")
    )  # fmt: skip
    chosen = names.sort(pl.len().over("name"), "name").unique("row", keep="last")
    return cells.alias("name").clear(len(cells)).scatter(chosen["row"], chosen["name"])


def is_measure(values: pl.Series) -> bool:
    return values.dtype.is_numeric() and values.drop_nulls().n_unique() > MAX_CODES


def levels_of(values: pl.Series) -> pl.Series:
    """Each document's value as a number from 1, or 0 where it has none."""
    values = values.alias("level")
    if is_measure(values):
        values = (values.rank("min") - 1) * BANDS // values.count()
    return values.rank("dense").fill_null(0).cast(pl.Int64)


def strata_of(controls: list[pl.Series], documents: int) -> tuple[pl.Series, int]:
    """A number from 0 for each mix of levels, and how many mixes were too many to keep apart.

    The rarest mixes then share the last stratum.
    """
    mixes = np.zeros(documents, np.int64)
    for values in controls:
        mixes = np.unique(
            mixes * (documents + 1) + levels_of(values).to_numpy(), return_inverse=True
        )[1]
    sizes = np.bincount(mixes)
    place = np.argsort(np.argsort(-sizes, kind="stable"))
    pooled = len(sizes) - MAX_STRATA + 1 if len(sizes) > MAX_STRATA else 0
    return pl.Series(np.minimum(place[mixes], MAX_STRATA - 1), dtype=pl.Int64), pooled
