"""Whole matrix rows as values that live in vector registers.

A row is a fixed number of LLVM vectors of BLOCK floats. LLVM maps those onto whatever the CPU has:
one AVX-512 register each, two of AVX2, four of NEON. The last may be half a block, so that 100
floats take 13 of AVX2's 16 registers. The length is part of the row's type, so loops over a row
unroll. It enters a kernel as the length of a tuple; see `row_shape`.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from semwarehouse_ingestion.engine import lowering
from semwarehouse_ingestion.records import BLOCK, Vectors, padded

_BLOCK_BYTES = 4 * BLOCK

RowShape = tuple[int, ...]


def aligned_zeros(*shape: int) -> Vectors:
    """Zeros whose rows are padded to whole blocks, each starting on a cache line."""
    full = (*shape[:-1], padded(shape[-1]))
    size = int(np.prod(full))
    memory = np.zeros(size + BLOCK, np.float32)
    offset = -memory.ctypes.data % _BLOCK_BYTES // 4
    return memory[offset : offset + size].reshape(full)


def row_shape(matrix: Vectors) -> RowShape:
    """A value whose Numba type says how many half blocks a row of the matrix has."""
    return (0,) * -(-int(matrix.shape[-1]) // lowering.HALF_BLOCK)


@intrinsic
def zeros(_: Any, shape: Any) -> lowering.Lowering:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return context.get_constant_null(signature.return_type)

    return lowering.Row(shape.count)(shape), lower


@intrinsic
def load(_: Any, matrix: Any, index: Any, shape: Any) -> lowering.Lowering:
    """matrix[index], unchecked. The matrix comes from `aligned_zeros`."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pointers = lowering.pointers(context, builder, matrix, values, lowering.Row(shape.count))
        return cgutils.pack_struct(builder, [builder.load(p, align=4) for p in pointers])

    return lowering.Row(shape.count)(matrix, types.intp, shape), lower


@intrinsic
def store(_: Any, matrix: Any, index: Any, row: Any) -> lowering.Lowering:
    """matrix[index] = row, unchecked."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        pointers = lowering.pointers(context, builder, matrix, values, row)
        for pointer, block in zip(pointers, lowering.blocks(builder, values[2]), strict=True):
            builder.store(block, pointer, align=4)

    return types.none(matrix, types.intp, row), lower


@intrinsic
def prefetch(_: Any, matrix: Any, index: Any, shape: Any) -> lowering.Lowering:
    """Start fetching matrix[index] into the cache."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        lowering.prefetch(
            builder, lowering.pointers(context, builder, matrix, values, lowering.Row(shape.count))
        )

    return types.none(matrix, types.intp, shape), lower


@intrinsic
def add(_: Any, left: Any, right: Any) -> lowering.Lowering:
    return left(left, right), _blockwise("fadd")


@intrinsic
def multiply(_: Any, left: Any, right: Any) -> lowering.Lowering:
    return left(left, right), _blockwise("fmul")


@intrinsic
def scale(_: Any, factor: Any, row: Any) -> lowering.Lowering:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        blocks = lowering.blocks(builder, values[1])
        products = [builder.fmul(lowering.broadcast(builder, values[0], b.type), b) for b in blocks]
        return cgutils.pack_struct(builder, products)

    return row(types.float32, row), lower


@intrinsic
def add_scaled(_: Any, base: Any, factor: Any, row: Any) -> lowering.Lowering:
    """base + factor * row."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(
            lowering.blocks(builder, values[0]), lowering.blocks(builder, values[2]), strict=True
        )
        sums = [lowering.add_scaled(builder, addend, values[1], block) for addend, block in pairs]
        return cgutils.pack_struct(builder, sums)

    return row(base, types.float32, row), lower


@intrinsic
def add_to(_: Any, matrix: Any, index: Any, factor: Any, row: Any) -> lowering.Lowering:
    """matrix[index] += factor * row, unchecked.

    A block is stored before the next is loaded: two whole rows do not fit in AVX2's registers.
    """

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        pointers = lowering.pointers(context, builder, matrix, values, row)
        for pointer, block in zip(pointers, lowering.blocks(builder, values[3]), strict=True):
            total = lowering.add_scaled(builder, builder.load(pointer, align=4), values[2], block)
            builder.store(total, pointer, align=4)

    return types.none(matrix, types.intp, types.float32, row), lower


@intrinsic
def dot(_: Any, left: Any, right: Any) -> lowering.Lowering:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        total = ir.Constant(lowering.VECTOR, -0.0)
        for pair in zip(
            lowering.blocks(builder, values[0]), lowering.blocks(builder, values[1]), strict=True
        ):
            first, second = (lowering.whole_block(builder, block) for block in pair)
            total = lowering.multiply_add(builder, first, second, total)
        return builder.extract_element(lowering.totals(builder, [total]), lowering.INT(0))

    return types.float32(left, right), lower


def _blockwise(instruction: str) -> Callable[..., Any]:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        results = map(
            getattr(builder, instruction), *(lowering.blocks(builder, row) for row in values)
        )
        return cgutils.pack_struct(builder, list(results))

    return lower
