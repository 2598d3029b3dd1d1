"""Whole matrix rows as values that live in vector registers.

A row is a fixed number of LLVM vectors of BLOCK floats. LLVM maps those onto whatever the CPU has:
one AVX-512 register each, two of AVX2, four of NEON. The number of blocks is part of the row's
type, so loops over a row unroll. It enters a kernel as the length of a tuple; see `row_shape`.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from semwarehouse_ingestion.records import Vectors
from semwarehouse_ingestion.trainers.settings import BLOCK, padded

_BLOCK_BYTES = 4 * BLOCK
_VECTOR = ir.VectorType(ir.FloatType(), BLOCK)
_INT = ir.IntType(32)

RowShape = tuple[int, ...]
_Lowering = tuple[Any, Callable[..., Any]]


def aligned_zeros(*shape: int) -> Vectors:
    """Zeros whose rows are padded to whole blocks, each starting on a cache line."""
    full = (*shape[:-1], padded(shape[-1]))
    size = int(np.prod(full))
    memory = np.zeros(size + BLOCK, np.float32)
    offset = -memory.ctypes.data % _BLOCK_BYTES // 4
    return memory[offset : offset + size].reshape(full)


def row_shape(matrix: Vectors) -> RowShape:
    """A value whose Numba type says how many blocks a row of the matrix has."""
    return (0,) * int(matrix.shape[-1] // BLOCK)


class Row(types.Type):  # type: ignore[misc]
    def __init__(self, blocks: int) -> None:
        self.blocks = blocks
        super().__init__(f"Row{blocks}")


@register_model(Row)
class _RowModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, row: Row) -> None:
        super().__init__(manager, row, ir.ArrayType(_VECTOR, row.blocks))


@intrinsic
def zeros(_: Any, shape: Any) -> _Lowering:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return ir.Constant(ir.ArrayType(_VECTOR, shape.count), None)

    return Row(shape.count)(shape), lower


@intrinsic
def load(_: Any, matrix: Any, index: Any, shape: Any) -> _Lowering:
    """matrix[index], unchecked. The matrix comes from `aligned_zeros`."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pointers = _pointers(context, builder, signature, values, shape.count)
        return cgutils.pack_array(builder, [builder.load(p, align=4) for p in pointers])

    return Row(shape.count)(matrix, types.intp, shape), lower


@intrinsic
def store(_: Any, matrix: Any, index: Any, row: Any) -> _Lowering:
    """matrix[index] = row, unchecked."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        pointers = _pointers(context, builder, signature, values, row.blocks)
        for pointer, block in zip(pointers, _blocks(builder, values[2]), strict=True):
            builder.store(block, pointer, align=4)

    return types.none(matrix, types.intp, row), lower


@intrinsic
def prefetch(_: Any, matrix: Any, index: Any, shape: Any) -> _Lowering:
    """Start fetching matrix[index] into the cache."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        for pointer in _pointers(context, builder, signature, values, shape.count):
            address = builder.bitcast(pointer, cgutils.voidptr_t)
            for_reading, keep_close, is_data = _INT(0), _INT(3), _INT(1)
            arguments = [address, for_reading, keep_close, is_data]
            _call(builder, "llvm.prefetch.p0", ir.VoidType(), arguments)

    return types.none(matrix, types.intp, shape), lower


@intrinsic
def add(_: Any, left: Any, right: Any) -> _Lowering:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sums = map(builder.fadd, _blocks(builder, values[0]), _blocks(builder, values[1]))
        return cgutils.pack_array(builder, list(sums))

    return left(left, right), lower


@intrinsic
def scale(_: Any, factor: Any, row: Any) -> _Lowering:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        factors = _broadcast(builder, values[0])
        products = [builder.fmul(factors, block) for block in _blocks(builder, values[1])]
        return cgutils.pack_array(builder, products)

    return row(types.float32, row), lower


@intrinsic
def add_scaled(_: Any, base: Any, factor: Any, row: Any) -> _Lowering:
    """base + factor * row."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        factors = _broadcast(builder, values[1])
        pairs = zip(_blocks(builder, values[2]), _blocks(builder, values[0]), strict=True)
        sums = [_multiply_add(builder, factors, block, addend) for block, addend in pairs]
        return cgutils.pack_array(builder, sums)

    return row(base, types.float32, row), lower


@intrinsic
def dot(_: Any, left: Any, right: Any) -> _Lowering:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = list(zip(_blocks(builder, values[0]), _blocks(builder, values[1]), strict=True))
        # Two running sums halve the chain of instructions that wait for each other.
        sums = [builder.fmul(*pair) for pair in pairs[:2]]
        for place, (first, second) in enumerate(pairs[2:]):
            sums[place % 2] = _multiply_add(builder, first, second, sums[place % 2])
        total = builder.fadd(*sums) if len(sums) == 2 else sums[0]
        while (half := total.type.count // 2) > 0:
            low = _shuffle(builder, total, list(range(half)))
            total = builder.fadd(low, _shuffle(builder, total, list(range(half, 2 * half))))
        return builder.extract_element(total, _INT(0))

    return types.float32(left, right), lower


@intrinsic
def clamp(_: Any, value: Any, low: Any, high: Any) -> _Lowering:
    """Without a branch. NaN becomes `low`, so the result is always safe to index with."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        number, floor, ceiling = values
        number = builder.select(builder.fcmp_ordered(">", number, floor), number, floor)
        return builder.select(builder.fcmp_ordered("<", number, ceiling), number, ceiling)

    return types.float32(types.float32, types.float32, types.float32), lower


def _pointers(context: Any, builder: Any, signature: Any, values: Any, blocks: int) -> list[Any]:
    """The blocks of a row, for an intrinsic whose arguments begin with a matrix and an index."""
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    rows = builder.bitcast(data, ir.ArrayType(_VECTOR, blocks).as_pointer())
    return [builder.gep(rows, [values[1], _INT(block)], inbounds=True) for block in range(blocks)]


def _blocks(builder: Any, row: Any) -> list[Any]:
    return [builder.extract_value(row, block) for block in range(row.type.count)]


def _shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(_INT, len(lanes)), lanes)
    return builder.shuffle_vector(vector, vector, mask)


def _broadcast(builder: Any, number: Any) -> Any:
    first = builder.insert_element(ir.Constant(_VECTOR, None), number, _INT(0))
    return _shuffle(builder, first, [0] * BLOCK)


def _multiply_add(builder: Any, left: Any, right: Any, addend: Any) -> Any:
    return _call(builder, f"llvm.fmuladd.v{BLOCK}f32", _VECTOR, [left, right, addend])


def _call(builder: Any, name: str, result: Any, arguments: list[Any]) -> Any:
    function_type = ir.FunctionType(result, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, function_type, name)
    return builder.call(function, arguments)
