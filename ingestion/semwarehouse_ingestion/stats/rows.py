"""Weighted sums of a matrix's rows, which are padded as `simd.aligned_zeros` pads them."""

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.engine import simd
from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.records import BLOCK, Integers, Vectors
from semwarehouse_ingestion.stats.arrays import Floats


def add_rows(
    sums: Vectors,
    targets: Integers | None,
    factors: NDArray[np.floating],
    rows: Vectors,
    sources: Integers | None,
) -> None:
    """sums[targets[i]] += factors[i] * rows[sources[i]], where None stands for 0, 1, 2...

    All axes of `sums` and `rows` but the last count as one. Indices are not checked.
    """
    width = sums.shape[-1]
    assert sums.flags.c_contiguous and rows.shape[-1] == width and width % BLOCK == 0
    to, of = (
        np.arange(factors.size) if at is None else _flat(at, np.int64) for at in (targets, sources)
    )
    terms = to, _flat(factors, np.float64), _flat(rows, np.float32).reshape(-1, width), of
    _add_rows(sums.reshape(-1, width), *terms, simd.row_shape(sums))


def _flat(array: np.ndarray, dtype: type[np.number]) -> np.ndarray:
    """Of the one kind for which the kernel is compiled."""
    return np.require(array.ravel(), dtype, ["C", "W"])


def sum_rows(
    rows: Vectors,
    factors: NDArray[np.floating],
    targets: Integers,
    count: int,
    sources: Integers | None = None,
) -> Vectors:
    """`add_rows`, to `count` rows of zeros."""
    sums = simd.aligned_zeros(count, rows.shape[-1])
    add_rows(sums, targets, factors, rows, sources)
    return sums


def scaled_squares(rows: Vectors, scaling: Vectors) -> Floats:
    """Each row's squared length, with each dimension times its `scaling`."""
    squares, weights = np.empty(len(rows)), padded_rows(np.square(scaling)[None])
    assert rows.flags.c_contiguous and rows.shape[1] == weights.shape[1]
    _weighted_squares(rows, weights, simd.row_shape(rows), squares)
    return squares


def padded_rows(rows: NDArray[np.floating]) -> Vectors:
    copy = simd.aligned_zeros(*rows.shape)
    copy[..., : rows.shape[-1]] = rows
    return copy


@Kernel
def _add_rows(
    sums: Vectors,
    targets: Integers,
    factors: Floats,
    rows: Vectors,
    sources: Integers,
    shape: simd.RowShape,
) -> None:
    for term in range(len(factors)):
        if factors[term] != 0:
            row = simd.load(rows, sources[term], shape)
            simd.add_to(sums, targets[term], np.float32(factors[term]), row)


@Kernel
def _weighted_squares(rows: Vectors, weights: Vectors, shape: simd.RowShape, out: Floats) -> None:
    for number in range(len(rows)):
        row = simd.load(rows, number, shape)
        out[number] = simd.dot(simd.multiply(row, simd.load(weights, 0, shape)), row)
