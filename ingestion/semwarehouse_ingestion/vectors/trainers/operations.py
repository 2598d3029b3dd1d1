"""The operations on rows in registers that only the learning loop needs. See engine/simd.py."""

from math import factorial, log
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from semwarehouse_ingestion.engine import lowering
from semwarehouse_ingestion.records import BLOCK

_EXPONENT_BIAS, _MANTISSA_BITS = 127, 23
_TERMS = 5
# The sigmoid is flat beyond this. Much further, steps would be denormal numbers, which are slow.
FLAT = 30


@intrinsic
def store_sum(
    _: Any, matrix: Any, index: Any, factor: Any, row: Any, source: Any, rows: Any
) -> lowering.Lowering:
    """matrix[index] = factor * (row + source[rows].sum(0)), unchecked, a block at a time."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        indices = [
            builder.zext(i, values[1].type) for i in cgutils.unpack_tuple(builder, values[5])
        ]
        addends = [
            lowering.pointers(context, builder, source, (values[4], i), row) for i in indices
        ]
        pointers = lowering.pointers(context, builder, matrix, values, row)
        for pointer, total, *more in zip(
            pointers, lowering.blocks(builder, values[3]), *addends, strict=True
        ):
            for addend in more:
                total = builder.fadd(total, builder.load(addend, align=4))
            product = builder.fmul(lowering.broadcast(builder, values[2], total.type), total)
            builder.store(product, pointer, align=4)

    return types.none(matrix, types.intp, types.float32, row, source, rows), lower


@intrinsic
def store_dots(
    _: Any, results: Any, start: Any, factor: Any, left: Any, right: Any, rows: Any, shape: Any
) -> lowering.Lowering:
    """results.flat[start + i] = factor * dot(left[i], right[rows[i]]), unchecked.

    The products are summed side by side, which takes under half the shuffles of one at a time.
    The number of `rows` is a power of two, up to BLOCK.
    """

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        def blocks_of(argument: int, index: Any) -> list[Any]:
            row = values[argument], index
            return lowering.pointers(
                context, builder, signature.args[argument], row, lowering.Row(shape.count)
            )

        indices = [context.cast(builder, row, rows.dtype, types.intp)
                   for row in cgutils.unpack_tuple(builder, values[5])]  # fmt: skip
        pairs = [
            (blocks_of(3, lowering.INT(i)), blocks_of(4, row)) for i, row in enumerate(indices)
        ]
        sums = [ir.Constant(lowering.VECTOR, -0.0)] * len(pairs)
        for block in range(len(lowering.Row(shape.count).blocks)):
            for i, pair in enumerate(pairs):
                loaded = (builder.load(side[block], align=4) for side in pair)
                first, second = (lowering.whole_block(builder, each) for each in loaded)
                sums[i] = lowering.multiply_add(builder, first, second, sums[i])
        totals = lowering.totals(builder, sums)
        factors = lowering.broadcast(builder, values[2], totals.type)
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
) -> lowering.Lowering:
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
        strip = lowering.VECTOR if "+avx512f" in features else lowering.HALF_VECTOR

        def item(argument: int, index: Any) -> Any:
            array = context.make_array(signature.args[argument])(context, builder, values[argument])
            return builder.load(builder.gep(array.data, [index]))

        def blocks_of(argument: int, index: Any) -> list[Any]:
            row = values[argument], builder.zext(index, ir.IntType(64))
            return lowering.pointers(
                context, builder, signature.args[argument], row, lowering.Row(shape)
            )

        def start(argument: int, index: Any) -> Any:
            return builder.bitcast(blocks_of(argument, index)[0], strip.as_pointer())

        outputs = [start(0, item(1, lowering.INT(index))) for index in range(members + common)]
        sources, sums = ([start(at, lowering.INT(i)) for i in range(members)] for at in (4, 5))
        products = [[(i, i)] for i in range(members)]
        products += [[(i, members * (1 + n) + i) for i in range(members)] for n in range(common)]
        strips = -(-shape * lowering.HALF_BLOCK // strip.count)
        with cgutils.for_range(builder, ir.IntType(64)(strips)) as loop:
            for first in range(0, len(outputs), strips):
                index = builder.add(builder.trunc(loop.index, lowering.INT), lowering.INT(first))
                with builder.if_then(builder.icmp_signed("<", index, lowering.INT(len(outputs)))):
                    lowering.prefetch(builder, blocks_of(0, item(6, index)))
            rates, totals = lowering.broadcast(builder, values[3], strip), []
            moves = [
                builder.fmul(rates, builder.load(builder.gep(source, [loop.index]), align=4))
                for source in sources
            ]
            for number, (output, pairs) in enumerate(zip(outputs, products, strict=True)):
                place = builder.gep(output, [loop.index])
                old = new = builder.load(place, align=4)
                for i, index in pairs:
                    slope = lowering.broadcast(builder, item(2, lowering.INT(index)), strip)
                    if number < members:
                        slope = builder.fneg(slope)
                        totals.append(builder.fmul(slope, old))
                    else:
                        totals[i] = lowering.multiply_add(builder, slope, old, totals[i])
                    new = lowering.multiply_add(builder, slope, moves[i], new)
                builder.store(new, place, align=4)
            for total, target in zip(totals, sums, strict=True):
                builder.store(total, builder.gep(target, [loop.index]), align=4)

    return types.none(
        matrix, rows, slopes, types.float32, hiddens, gradients, upcoming, sizes
    ), lower


@intrinsic
def sigmoid(_: Any, row: Any, limit: Any) -> lowering.Lowering:
    """Of each value, to five digits; zero where the value's size is not below `limit`."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        one, results = lowering.constant(1), []
        for block in lowering.blocks(builder, values[0]):
            size = lowering.call(builder, f"llvm.fabs.v{BLOCK}f32", lowering.VECTOR, [block])
            counts = builder.fcmp_ordered(
                "<", size, lowering.broadcast(builder, values[1], lowering.VECTOR)
            )
            chance = builder.fdiv(one, builder.fadd(one, _exp(builder, builder.fneg(block))))
            results.append(builder.select(counts, chance, lowering.constant(0)))
        return cgutils.pack_struct(builder, results)

    return row(row, types.float32), lower


def _exp(builder: Any, block: Any) -> Any:
    """2 to a whole power, which is written into a float's exponent, times a short series."""
    for comparison, bound in ((">", lowering.constant(-FLAT)), ("<", lowering.constant(FLAT))):
        block = builder.select(builder.fcmp_ordered(comparison, block, bound), block, bound)
    whole = ir.VectorType(lowering.INT, BLOCK)
    biased = lowering.multiply_add(
        builder, block, lowering.constant(1 / log(2)), lowering.constant(_EXPONENT_BIAS + 0.5)
    )
    exponent = builder.fptosi(biased, whole)
    power = builder.fsub(
        builder.sitofp(exponent, lowering.VECTOR), lowering.constant(_EXPONENT_BIAS)
    )
    rest = lowering.multiply_add(builder, power, lowering.constant(-log(2)), block)
    series = lowering.constant(1 / factorial(_TERMS))
    for term in reversed(range(_TERMS)):
        series = lowering.multiply_add(
            builder, series, rest, lowering.constant(1 / factorial(term))
        )
    bits = builder.shl(exponent, ir.Constant(whole, _MANTISSA_BITS))
    return builder.fmul(series, builder.bitcast(bits, lowering.VECTOR))
