"""Whole matrix rows as values that live in vector registers.

A row is a fixed number of LLVM vectors of BLOCK floats. LLVM maps those onto whatever the CPU has:
one AVX-512 register each, two of AVX2, four of NEON. The last may be half a block, so that 100
floats take 13 of AVX2's 16 registers. The length is part of the row's type, so loops over a row
unroll. It enters a kernel as the length of a tuple; see `row_shape`.
"""

from collections.abc import Callable
from math import factorial, log
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from semwarehouse_ingestion.records import BLOCK, Vectors, padded

_BLOCK_BYTES = 4 * BLOCK
_HALF_BLOCK = BLOCK // 2
_VECTOR = ir.VectorType(ir.FloatType(), BLOCK)
_HALF_VECTOR = ir.VectorType(ir.FloatType(), _HALF_BLOCK)
_INT = ir.IntType(32)
_EXPONENT_BIAS, _MANTISSA_BITS = 127, 23
_TERMS = 5
# The sigmoid is flat beyond this. Much further, steps would be denormal numbers, which are slow.
FLAT = 30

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
    """A value whose Numba type says how many half blocks a row of the matrix has."""
    return (0,) * -(-int(matrix.shape[-1]) // _HALF_BLOCK)


class Row(types.Type):  # type: ignore[misc]
    def __init__(self, halves: int) -> None:
        self.blocks = [_VECTOR] * (halves // 2) + [_HALF_VECTOR] * (halves % 2)
        super().__init__(f"Row{halves}")


@register_model(Row)
class _RowModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, row: Row) -> None:
        super().__init__(manager, row, ir.LiteralStructType(row.blocks))


@intrinsic
def zeros(_: Any, shape: Any) -> _Lowering:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return context.get_constant_null(signature.return_type)

    return Row(shape.count)(shape), lower


@intrinsic
def load(_: Any, matrix: Any, index: Any, shape: Any) -> _Lowering:
    """matrix[index], unchecked. The matrix comes from `aligned_zeros`."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pointers = _pointers(context, builder, matrix, values, Row(shape.count))
        return cgutils.pack_struct(builder, [builder.load(p, align=4) for p in pointers])

    return Row(shape.count)(matrix, types.intp, shape), lower


@intrinsic
def store(_: Any, matrix: Any, index: Any, row: Any) -> _Lowering:
    """matrix[index] = row, unchecked."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        pointers = _pointers(context, builder, matrix, values, row)
        for pointer, block in zip(pointers, _blocks(builder, values[2]), strict=True):
            builder.store(block, pointer, align=4)

    return types.none(matrix, types.intp, row), lower


@intrinsic
def prefetch(_: Any, matrix: Any, index: Any, shape: Any) -> _Lowering:
    """Start fetching matrix[index] into the cache."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        _prefetch(builder, _pointers(context, builder, matrix, values, Row(shape.count)))

    return types.none(matrix, types.intp, shape), lower


@intrinsic
def add(_: Any, left: Any, right: Any) -> _Lowering:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sums = map(builder.fadd, _blocks(builder, values[0]), _blocks(builder, values[1]))
        return cgutils.pack_struct(builder, list(sums))

    return left(left, right), lower


@intrinsic
def multiply(_: Any, left: Any, right: Any) -> _Lowering:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        products = map(builder.fmul, _blocks(builder, values[0]), _blocks(builder, values[1]))
        return cgutils.pack_struct(builder, list(products))

    return left(left, right), lower


@intrinsic
def scale(_: Any, factor: Any, row: Any) -> _Lowering:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        blocks = _blocks(builder, values[1])
        products = [builder.fmul(_broadcast(builder, values[0], b.type), b) for b in blocks]
        return cgutils.pack_struct(builder, products)

    return row(types.float32, row), lower


@intrinsic
def add_scaled(_: Any, base: Any, factor: Any, row: Any) -> _Lowering:
    """base + factor * row."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(_blocks(builder, values[0]), _blocks(builder, values[2]), strict=True)
        sums = [_add_scaled(builder, addend, values[1], block) for addend, block in pairs]
        return cgutils.pack_struct(builder, sums)

    return row(base, types.float32, row), lower


@intrinsic
def add_to(_: Any, matrix: Any, index: Any, factor: Any, row: Any) -> _Lowering:
    """matrix[index] += factor * row, unchecked.

    A block is stored before the next is loaded: two whole rows do not fit in AVX2's registers.
    """

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        pointers = _pointers(context, builder, matrix, values, row)
        for pointer, block in zip(pointers, _blocks(builder, values[3]), strict=True):
            total = _add_scaled(builder, builder.load(pointer, align=4), values[2], block)
            builder.store(total, pointer, align=4)

    return types.none(matrix, types.intp, types.float32, row), lower


@intrinsic
def store_sum(
    _: Any, matrix: Any, index: Any, factor: Any, row: Any, source: Any, rows: Any
) -> _Lowering:
    """matrix[index] = factor * (row + source[rows].sum(0)), unchecked, a block at a time."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        indices = [
            builder.zext(i, values[1].type) for i in cgutils.unpack_tuple(builder, values[5])
        ]
        addends = [_pointers(context, builder, source, (values[4], i), row) for i in indices]
        pointers = _pointers(context, builder, matrix, values, row)
        for pointer, total, *more in zip(
            pointers, _blocks(builder, values[3]), *addends, strict=True
        ):
            for addend in more:
                total = builder.fadd(total, builder.load(addend, align=4))
            product = builder.fmul(_broadcast(builder, values[2], total.type), total)
            builder.store(product, pointer, align=4)

    return types.none(matrix, types.intp, types.float32, row, source, rows), lower


@intrinsic
def dot(_: Any, left: Any, right: Any) -> _Lowering:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        total = ir.Constant(_VECTOR, -0.0)
        for pair in zip(_blocks(builder, values[0]), _blocks(builder, values[1]), strict=True):
            first, second = (_whole_block(builder, block) for block in pair)
            total = _multiply_add(builder, first, second, total)
        return builder.extract_element(_totals(builder, [total]), _INT(0))

    return types.float32(left, right), lower


@intrinsic
def store_dots(
    _: Any, results: Any, start: Any, factor: Any, left: Any, right: Any, rows: Any, shape: Any
) -> _Lowering:
    """results.flat[start + i] = factor * dot(left[i], right[rows[i]]), unchecked.

    The products are summed side by side, which takes under half the shuffles of one at a time.
    The number of `rows` is a power of two, up to BLOCK.
    """

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        def blocks_of(argument: int, index: Any) -> list[Any]:
            row = values[argument], index
            return _pointers(context, builder, signature.args[argument], row, Row(shape.count))

        indices = [context.cast(builder, row, rows.dtype, types.intp)
                   for row in cgutils.unpack_tuple(builder, values[5])]  # fmt: skip
        pairs = [(blocks_of(3, _INT(i)), blocks_of(4, row)) for i, row in enumerate(indices)]
        sums = [ir.Constant(_VECTOR, -0.0)] * len(pairs)
        for block in range(len(Row(shape.count).blocks)):
            for i, pair in enumerate(pairs):
                loaded = (builder.load(side[block], align=4) for side in pair)
                first, second = (_whole_block(builder, each) for each in loaded)
                sums[i] = _multiply_add(builder, first, second, sums[i])
        totals = _totals(builder, sums)
        factors = _broadcast(builder, values[2], totals.type)
        data = context.make_array(signature.args[0])(context, builder, values[0]).data
        place = builder.bitcast(builder.gep(data, [values[1]]), totals.type.as_pointer())
        builder.store(builder.fmul(totals, factors), place, align=4)

    return types.none(results, types.intp, types.float32, left, right, rows, shape), lower


@intrinsic
def backpropagate(
    _: Any,
    matrix: Any,
    rows: Any,
    slopes: Any,
    rate: Any,
    hiddens: Any,
    gradients: Any,
    upcoming: Any,
    sizes: Any,
) -> _Lowering:
    """For each product of hiddens[i] with a row of the matrix, adds slope * row to gradients[i],
    from zero, and rate * slope * hiddens[i] to the row. Unchecked.

    `sizes` has three tuples: the rows' shape, and one as long as each kind of `rows` are many.
    First comes a row for each hidden alone, whose slope counts negatively, and then rows for all
    of them. `slopes` are in that order, by row and then by hidden.

    It takes a register's width of every row at a time, so that each is loaded and stored once.
    Between those it prefetches the rows `upcoming`, which would stall if they came all at once.
    """
    shape, members, common = (kind.count for kind in sizes)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        *_, features = context.codegen().magic_tuple()
        strip = _VECTOR if "+avx512f" in features else _HALF_VECTOR

        def item(argument: int, index: Any) -> Any:
            array = context.make_array(signature.args[argument])(context, builder, values[argument])
            return builder.load(builder.gep(array.data, [index]))

        def blocks_of(argument: int, index: Any) -> list[Any]:
            row = values[argument], builder.zext(index, ir.IntType(64))
            return _pointers(context, builder, signature.args[argument], row, Row(shape))

        def start(argument: int, index: Any) -> Any:
            return builder.bitcast(blocks_of(argument, index)[0], strip.as_pointer())

        outputs = [start(0, item(1, _INT(index))) for index in range(members + common)]
        sources, sums = ([start(at, _INT(i)) for i in range(members)] for at in (4, 5))
        products = [[(i, i)] for i in range(members)]
        products += [[(i, members * (1 + n) + i) for i in range(members)] for n in range(common)]
        strips = -(-shape * _HALF_BLOCK // strip.count)
        with cgutils.for_range(builder, ir.IntType(64)(strips)) as loop:
            for first in range(0, len(outputs), strips):
                index = builder.add(builder.trunc(loop.index, _INT), _INT(first))
                with builder.if_then(builder.icmp_signed("<", index, _INT(len(outputs)))):
                    _prefetch(builder, blocks_of(0, item(6, index)))
            rates, totals = _broadcast(builder, values[3], strip), []
            moves = [
                builder.fmul(rates, builder.load(builder.gep(source, [loop.index]), align=4))
                for source in sources
            ]
            for number, (output, pairs) in enumerate(zip(outputs, products, strict=True)):
                place = builder.gep(output, [loop.index])
                old = new = builder.load(place, align=4)
                for i, index in pairs:
                    slope = _broadcast(builder, item(2, _INT(index)), strip)
                    if number < members:
                        slope = builder.fneg(slope)
                        totals.append(builder.fmul(slope, old))
                    else:
                        totals[i] = _multiply_add(builder, slope, old, totals[i])
                    new = _multiply_add(builder, slope, moves[i], new)
                builder.store(new, place, align=4)
            for total, target in zip(totals, sums, strict=True):
                builder.store(total, builder.gep(target, [loop.index]), align=4)

    return types.none(
        matrix, rows, slopes, types.float32, hiddens, gradients, upcoming, sizes
    ), lower


@intrinsic
def sigmoid(_: Any, row: Any, limit: Any) -> _Lowering:
    """Of each value, to five digits; zero where the value's size is not below `limit`."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        one, results = _constant(1), []
        for block in _blocks(builder, values[0]):
            size = _call(builder, f"llvm.fabs.v{BLOCK}f32", _VECTOR, [block])
            counts = builder.fcmp_ordered("<", size, _broadcast(builder, values[1], _VECTOR))
            chance = builder.fdiv(one, builder.fadd(one, _exp(builder, builder.fneg(block))))
            results.append(builder.select(counts, chance, _constant(0)))
        return cgutils.pack_struct(builder, results)

    return row(row, types.float32), lower


def _prefetch(builder: Any, pointers: list[Any]) -> None:
    for_reading, keep_close, is_data = _INT(0), _INT(3), _INT(1)
    for pointer in pointers:
        address = builder.bitcast(pointer, cgutils.voidptr_t)
        _call(
            builder, "llvm.prefetch.p0", ir.VoidType(), [address, for_reading, keep_close, is_data]
        )


def _exp(builder: Any, block: Any) -> Any:
    """2 to a whole power, which is written into a float's exponent, times a short series."""
    for comparison, bound in ((">", _constant(-FLAT)), ("<", _constant(FLAT))):
        block = builder.select(builder.fcmp_ordered(comparison, block, bound), block, bound)
    whole = ir.VectorType(_INT, BLOCK)
    biased = _multiply_add(builder, block, _constant(1 / log(2)), _constant(_EXPONENT_BIAS + 0.5))
    exponent = builder.fptosi(biased, whole)
    power = builder.fsub(builder.sitofp(exponent, _VECTOR), _constant(_EXPONENT_BIAS))
    rest = _multiply_add(builder, power, _constant(-log(2)), block)
    series = _constant(1 / factorial(_TERMS))
    for term in reversed(range(_TERMS)):
        series = _multiply_add(builder, series, rest, _constant(1 / factorial(term)))
    bits = builder.shl(exponent, ir.Constant(whole, _MANTISSA_BITS))
    return builder.fmul(series, builder.bitcast(bits, _VECTOR))


def _whole_block(builder: Any, block: Any) -> Any:
    """Half a block is filled up with zeros, which AVX-512 does as it loads."""
    if block.type == _VECTOR:
        return block
    lanes = ir.Constant(ir.VectorType(_INT, BLOCK), list(range(BLOCK)))
    return builder.shuffle_vector(block, ir.Constant(_HALF_VECTOR, None), lanes)


def _totals(builder: Any, vectors: list[Any]) -> Any:
    """One vector that has the sum of each. Merging two at a time halves the lanes left to add."""
    count = len(vectors)
    span = 1
    while len(vectors) > 1:
        # Lanes move only within runs of 2 * span, where shuffles are cheapest.
        runs = [(run, lane) for run in range(0, BLOCK, 2 * span) for lane in range(2 * span)]
        low = [run + lane % span + BLOCK * (lane // span) for run, lane in runs]
        masks = [ir.Constant(ir.VectorType(_INT, BLOCK), [i + shift for i in low])
                 for shift in (0, span)]  # fmt: skip
        vectors = [
            builder.fadd(*(builder.shuffle_vector(first, second, mask) for mask in masks))
            for first, second in zip(vectors[::2], vectors[1::2], strict=True)
        ]
        span *= 2
    (total,) = vectors
    while (half := total.type.count // 2) >= count:
        halves = (_shuffle(builder, total, list(range(at, at + half))) for at in (0, half))
        total = builder.fadd(*halves)
    return total


def _pointers(context: Any, builder: Any, kind: Any, values: Any, row: Row) -> list[Any]:
    """The blocks of a row. `values` start with the matrix and the row's index."""
    matrix, index = values[:2]
    data = context.make_array(kind)(context, builder, matrix).data
    rows = builder.bitcast(data, ir.ArrayType(_VECTOR, len(row.blocks)).as_pointer())
    return [
        builder.bitcast(builder.gep(rows, [index, _INT(at)], inbounds=True), block.as_pointer())
        for at, block in enumerate(row.blocks)
    ]


def _blocks(builder: Any, row: Any) -> list[Any]:
    return [builder.extract_value(row, block) for block in range(len(row.type.elements))]


def _shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(_INT, len(lanes)), lanes)
    return builder.shuffle_vector(vector, vector, mask)


def _constant(number: float) -> Any:
    return ir.Constant(_VECTOR, float(number))


def _broadcast(builder: Any, number: Any, kind: Any) -> Any:
    first = builder.insert_element(ir.Constant(kind, None), number, _INT(0))
    return _shuffle(builder, first, [0] * kind.count)


def _add_scaled(builder: Any, base: Any, factor: Any, block: Any) -> Any:
    return _multiply_add(builder, _broadcast(builder, factor, block.type), block, base)


def _multiply_add(builder: Any, left: Any, right: Any, addend: Any) -> Any:
    return _call(builder, f"llvm.fmuladd.v{left.type.count}f32", left.type, [left, right, addend])


def _call(builder: Any, name: str, result: Any, arguments: list[Any]) -> Any:
    function_type = ir.FunctionType(result, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, function_type, name)
    return builder.call(function, arguments)
