"""Score tests of contrasts in time, within strata, each judged by the larger of two variances."""

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.engine import simd
from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.stats.arrays import Floats, divide
from semwarehouse_ingestion.stats.rate_design import RateDesign

# Weighted counts may vary less than binomial ones, but equal rates differ by rounding alone.
MIN_DISPERSION, ROUNDING = 0.01, 1e-9
# Contrasts are padded to this many, which 16 periods need, so that the kernel is compiled once.
MIN_CONTRASTS = 48


def z_scores(
    design: RateDesign,
    hits: Vectors,
    trials: Floats,
    found: Floats,
    sizes: Floats,
    folds: Floats,
    contrasts: Floats,
) -> tuple[Floats, NDArray[np.bool_], Floats]:
    """[batch, item, contrast], which contrasts vary within any stratum, and the cells' dispersion.

    `hits` is [cell, batch, item] and `trials` is [batch, 1, cell]. `found` and `sizes` are their
    sums by group, and `folds` the effective folds. `contrasts` [contrast, period] starts with a
    line and a parabola.
    """
    in_stratum = design.over_stratum(sizes)
    pooled = divide(design.over_stratum(found), in_stratum)
    x = contrasts.take(design.period, axis=1)
    x = x - divide(design.over_stratum(sizes * x), in_stratum)
    scores = (found - pooled * sizes) @ x.mT
    between_folds, kurtosis, between_cells = _spread(design, hits, trials, pooled, in_stratum, x)

    # The folds' scores against what random signs would give, by a Cornish-Fisher expansion.
    agreement = divide(scores**2, between_folds)
    agreement *= 1 + kurtosis * (agreement - 3) / 6

    # Folds that all lack a rare word agree perfectly, which would pass for certainty. So no
    # contrast may seem less dispersed than the cells are, or than the line and parabola are.
    variances, squares = pooled * (1 - pooled) * sizes, x * x
    binomial = variances @ squares.mT
    of_cells = divide(between_cells, variances.sum(axis=-1)).clip(MIN_DISPERSION)
    of_curves = divide(between_folds[..., :2], binomial[..., :2]).mean(axis=-1)
    dispersion = np.maximum(of_cells, of_curves)[..., None]
    third = (variances * (1 - 2 * pooled)) @ (squares * x).mT
    modelled = _skewed_square(scores / dispersion, binomial / dispersion, third / dispersion)
    # A real change is itself part of that dispersion.
    modelled *= 1 + modelled / folds.clip(1)[..., None]

    is_possible = sizes @ squares.mT > ROUNDING
    z = np.sign(scores) * np.sqrt(np.minimum(modelled, agreement).clip(0))
    return z * is_possible, is_possible, of_cells


def _spread(
    design: RateDesign, hits: Vectors, trials: Floats, pooled: Floats, in_stratum: Floats, x: Floats
) -> tuple[Floats, Floats, Floats]:
    """The scores' sandwich variance, how few folds make it up, and the cells' squared residuals."""
    (batches, items, groups), layers, contrasts = pooled.shape, len(design.signs), x.shape[1]
    rows = simd.aligned_zeros(batches, groups, width := max(contrasts, MIN_CONTRASTS))
    rows[..., :contrasts] = x.mT
    powers = simd.aligned_zeros(layers, batches, items, 2, width)
    of_cells, longest = np.zeros((layers, batches, items)), np.diff(design.fold_bounds).max()
    _sum_folds(
        hits, *map(np.ascontiguousarray, (trials[:, 0], pooled, in_stratum[:, 0])), rows,
        simd.row_shape(rows), design.group, design.stratum[design.group], design.fold_bounds,
        design.layer_of_fold, powers, of_cells,
        simd.aligned_zeros(longest, width), np.empty(longest, np.uint64),
    )  # fmt: skip
    squares, fourths = (powers[..., power, :contrasts].astype(np.float64) for power in (0, 1))
    kurtosis = divide(fourths, squares**2).min(axis=0)
    return design.joint_variance(squares), kurtosis, design.joint_variance(of_cells)


@Kernel
def _sum_folds(
    hits: Vectors,
    trials: Floats,
    pooled: Floats,
    in_stratum: Floats,
    x: Vectors,
    shape: simd.RowShape,
    group: Integers,
    stratum: Integers,
    bounds: Integers,
    layer_of_fold: Integers,
    powers: Vectors,
    of_cells: Floats,
    adjusted: Vectors,
    cells: NDArray[np.uint64],
) -> None:
    """Sums the second and fourth powers of the folds' scores. A row holds all of the contrasts.

    A fold that is much of its stratum has pulled the pooled rate toward itself, which CR2 undoes.
    The last two arrays are work space, for those cells of a fold that have trials.
    """
    batches, items, groups = pooled.shape
    for batch in range(batches):
        for fold in range(len(layer_of_fold)):
            cell, end, layer, used = bounds[fold], bounds[fold + 1], layer_of_fold[fold], 0
            while cell < end:
                first, own, size, shift = used, cell, 0.0, simd.zeros(shape)
                while cell < end and stratum[cell] == stratum[own]:
                    row = simd.load(x, batch * groups + group[cell], shape)
                    shift = simd.add_scaled(shift, np.float32(trials[batch, cell]), row)
                    size += trials[batch, cell]
                    cells[used] = cell
                    used += trials[batch, cell] != 0
                    cell += 1
                if size > 0:
                    widening = 1 / np.sqrt(max(1 - size / in_stratum[batch, group[own]], ROUNDING))
                    shift = simd.scale(np.float32((widening - 1) / size), shift)
                for at in range(first, used):
                    row = simd.load(x, batch * groups + group[cells[at]], shape)
                    simd.store(adjusted, at, simd.add(row, shift))
            for item in range(items if used else 0):
                scores, squares = simd.zeros(shape), 0.0
                for at in range(used):
                    rate = pooled[batch, item, np.uint64(group[cells[at]])]
                    residual = hits[cells[at], batch, item] - rate * trials[batch, cells[at]]
                    squares += residual * residual
                    row = simd.load(adjusted, at, shape)
                    scores = simd.add_scaled(scores, np.float32(residual), row)
                of_cells[layer, batch, item] += squares
                scores = simd.multiply(scores, scores)
                at = 2 * ((layer * batches + batch) * items + item)
                simd.add_to(powers, at, np.float32(1), scores)
                simd.add_to(powers, at + 1, np.float32(1), simd.multiply(scores, scores))


def _skewed_square(scores: Floats, variance: Floats, third: Floats) -> Floats:
    """The squared normal deviate of a Poisson count with these moments, by its deviance."""
    step = divide(third, variance)
    nearer = np.sign(scores) * (np.abs(scores) - np.abs(step) / 2).clip(0)
    excess = divide(nearer * step, variance).clip(ROUNDING - 1)
    excess[np.abs(excess) < 1e-4] = 1e-4
    deviance = 2 * ((1 + excess) * np.log1p(excess) - excess)
    return divide(nearer**2 * deviance, variance * excess**2)
