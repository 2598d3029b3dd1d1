"""Turns the documents' columns into clusters and strata."""

import numpy as np
import polars as pl
import xxhash
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.text.people import split_names

# A number with more values than this is a measure, and is compared within bands of equal size.
MAX_CODES = 50
BANDS = 5
MAX_STRATA = 256
MIN_NESTED_SHARE = 0.95
# 2^64 over it, made odd: its multiples spread evenly.
GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)

Units = NDArray[np.uint64]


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


def units_of(values: pl.Series, hashes: pl.Series, originals: Integers) -> Units:
    """A number for each document's cluster, which depends on no other cluster."""
    names = clusters_of(values)
    distinct = names.drop_nulls().unique()
    digests = [xxhash.xxh3_64_intdigest(name.encode()) for name in distinct]
    own = names.replace_strict(distinct, digests, default=None, return_dtype=pl.UInt64)
    # A story that two papers print must not make them one cluster, so each keeps its own.
    return own.fill_null(own.gather(originals)).fill_null(hashes.gather(originals)).to_numpy()


def intersection(units: Units) -> Units:
    """A hash of each row of [document, clustering], whose low bits depend on all of its bits."""
    mixed = np.zeros(len(units), np.uint64)
    for column in units.T:
        mixed = (mixed ^ column) * GOLDEN_RATIO
        mixed ^= mixed >> np.uint64(32)
    return mixed


def effective_units(units: Units | Integers, sizes: NDArray[np.number]) -> float:
    """Kish's count, where documents have these sizes."""
    totals = np.bincount(np.unique(units, return_inverse=True)[1], sizes)
    return float(totals.sum() ** 2 / np.square(totals).sum())


def is_nested(inner: Units | Integers, outer: Units | Integers) -> bool:
    """Whether nearly all pairs of documents that share an `inner` unit share an `outer` one."""

    def pairs(units: Units | Integers) -> float:
        sizes = np.unique(units, return_counts=True)[1]
        return float(sizes @ (sizes - 1.0))

    both = intersection(np.c_[inner.astype(np.uint64), outer.astype(np.uint64)])
    return pairs(both) >= MIN_NESTED_SHARE * pairs(inner)


def is_measure(values: pl.Series) -> bool:
    return values.dtype.is_numeric() and len(_distinct(_ordered(values))) > MAX_CODES


def codes_of(values: pl.Series) -> Integers:
    """As `levels_of`, but with no bands and in the order first seen, which takes no sorting."""
    codes = values.to_arrow().dictionary_encode().indices
    numbers = (codes.fill_null(-1) if codes.null_count else codes).to_numpy()
    return np.asarray(numbers, np.int64) + 1


def levels_of(values: pl.Series) -> pl.Series:
    """Each document's value as a number from 1, or 0 where it has none."""
    if not values.dtype.is_numeric():
        return values.alias("level").rank("dense").fill_null(0).cast(pl.Int64)
    ordered = _ordered(values)
    if len(highest := _distinct(ordered)) > MAX_CODES:
        highest = _distinct(ordered[-(-np.arange(1, BANDS) * len(ordered) // BANDS) - 1])
    if not values.null_count():
        return pl.Series("level", highest.searchsorted(values.to_numpy()) + 1)
    levels = highest.searchsorted(values.fill_null(0).to_numpy()) + 1
    return pl.Series("level", levels * values.is_not_null().to_numpy())


def _ordered(values: pl.Series) -> NDArray[np.number]:
    return np.sort(values.drop_nulls().to_numpy())


def _distinct(ordered: NDArray[np.number]) -> NDArray[np.number]:
    return np.append(ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]])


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
