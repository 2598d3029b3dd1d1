"""The Numba type of a row in registers, and the LLVM code of which operations on it are made.

Import the module and not its names, so that `Kernel` sees a change to it.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model

from semwarehouse_ingestion.records import BLOCK

HALF_BLOCK = BLOCK // 2
VECTOR = ir.VectorType(ir.FloatType(), BLOCK)
HALF_VECTOR = ir.VectorType(ir.FloatType(), HALF_BLOCK)
INT = ir.IntType(32)

# What an intrinsic returns: its signature, and the function that writes its code.
Lowering = tuple[Any, Callable[..., Any]]


class Row(types.Type):  # type: ignore[misc]
    def __init__(self, halves: int) -> None:
        self.blocks = [VECTOR] * (halves // 2) + [HALF_VECTOR] * (halves % 2)
        super().__init__(f"Row{halves}")


@register_model(Row)
class _RowModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, row: Row) -> None:
        super().__init__(manager, row, ir.LiteralStructType(row.blocks))


def prefetch(builder: Any, places: list[Any]) -> None:
    for_reading, keep_close, is_data = INT(0), INT(3), INT(1)
    for pointer in places:
        address = builder.bitcast(pointer, cgutils.voidptr_t)
        call(
            builder, "llvm.prefetch.p0", ir.VoidType(), [address, for_reading, keep_close, is_data]
        )


def whole_block(builder: Any, block: Any) -> Any:
    """Half a block is filled up with zeros, which AVX-512 does as it loads."""
    if block.type == VECTOR:
        return block
    lanes = ir.Constant(ir.VectorType(INT, BLOCK), list(range(BLOCK)))
    return builder.shuffle_vector(block, ir.Constant(HALF_VECTOR, None), lanes)


def totals(builder: Any, vectors: list[Any]) -> Any:
    """One vector that has the sum of each. Merging two at a time halves the lanes left to add."""
    count = len(vectors)
    span = 1
    while len(vectors) > 1:
        # Lanes move only within runs of 2 * span, where shuffles are cheapest.
        runs = [(run, lane) for run in range(0, BLOCK, 2 * span) for lane in range(2 * span)]
        low = [run + lane % span + BLOCK * (lane // span) for run, lane in runs]
        masks = [ir.Constant(ir.VectorType(INT, BLOCK), [i + shift for i in low])
                 for shift in (0, span)]  # fmt: skip
        vectors = [
            builder.fadd(*(builder.shuffle_vector(first, second, mask) for mask in masks))
            for first, second in zip(vectors[::2], vectors[1::2], strict=True)
        ]
        span *= 2
    (total,) = vectors
    while (half := total.type.count // 2) >= count:
        halves = (shuffle(builder, total, list(range(at, at + half))) for at in (0, half))
        total = builder.fadd(*halves)
    return total


def pointers(context: Any, builder: Any, kind: Any, values: Any, row: Row) -> list[Any]:
    """The blocks of a row. `values` start with the matrix and the row's index."""
    matrix, index = values[:2]
    data = context.make_array(kind)(context, builder, matrix).data
    rows = builder.bitcast(data, ir.ArrayType(VECTOR, len(row.blocks)).as_pointer())
    return [
        builder.bitcast(builder.gep(rows, [index, INT(at)], inbounds=True), block.as_pointer())
        for at, block in enumerate(row.blocks)
    ]


def blocks(builder: Any, row: Any) -> list[Any]:
    return [builder.extract_value(row, block) for block in range(len(row.type.elements))]


def shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(INT, len(lanes)), lanes)
    return builder.shuffle_vector(vector, vector, mask)


def constant(number: float) -> Any:
    return ir.Constant(VECTOR, float(number))


def broadcast(builder: Any, number: Any, kind: Any) -> Any:
    first = builder.insert_element(ir.Constant(kind, None), number, INT(0))
    return shuffle(builder, first, [0] * kind.count)


def add_scaled(builder: Any, base: Any, factor: Any, block: Any) -> Any:
    return multiply_add(builder, broadcast(builder, factor, block.type), block, base)


def multiply_add(builder: Any, left: Any, right: Any, addend: Any) -> Any:
    return call(builder, f"llvm.fmuladd.v{left.type.count}f32", left.type, [left, right, addend])


def call(builder: Any, name: str, result: Any, arguments: list[Any]) -> Any:
    function_type = ir.FunctionType(result, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, function_type, name)
    return builder.call(function, arguments)
