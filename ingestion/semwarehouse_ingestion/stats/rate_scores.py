"""Score tests of contrasts in time, within strata, each judged by the larger of two variances."""

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.stats.arrays import Floats, divide
from semwarehouse_ingestion.stats.rate_design import RateDesign

# Weighted counts may vary less than binomial ones, but equal rates differ by rounding alone.
MIN_DISPERSION, ROUNDING = 0.01, 1e-9


def z_scores(
    design: RateDesign, hits: Floats, trials: Floats, contrasts: Floats
) -> tuple[Floats, NDArray[np.bool_], Floats]:
    """[batch, item, contrast], which contrasts vary within any stratum, and the cells' dispersion.

    `hits` is [batch, item, cell] and `trials` is [batch, 1, cell]. `contrasts` [contrast, period]
    starts with a line and a parabola.
    """
    found, sizes = design.by_group(hits), design.by_group(trials)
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
    modelled *= 1 + modelled / design.effective_folds(trials).clip(1)[..., None]

    is_possible = sizes @ squares.mT > ROUNDING
    z = np.sign(scores) * np.sqrt(np.minimum(modelled, agreement).clip(0))
    return z * is_possible, is_possible, of_cells


def _spread(
    design: RateDesign, hits: Floats, trials: Floats, pooled: Floats, in_stratum: Floats, x: Floats
) -> tuple[Floats, Floats, Floats]:
    """The scores' sandwich variance, how few folds make it up, and the cells' squared residuals."""
    (batches, items, groups), layers = pooled.shape, len(design.signs)
    of_groups = np.zeros((2, layers, batches, groups, items))
    of_contrasts = np.zeros((2, layers, batches, x.shape[1], items))
    of_cells = np.zeros((layers, batches, items))
    data = (hits.mT, trials[:, 0], pooled.mT, in_stratum[:, 0], x.mT)
    _sum_folds(
        *map(np.ascontiguousarray, data), design.group, design.stratum[design.group],
        design.fold_bounds, design.layer_of_fold, of_groups, of_contrasts, of_cells,
        np.empty(items), np.zeros((x.shape[1], items)), np.empty(x.shape[1]),
    )  # fmt: skip
    squares = (of_contrasts[0] + x**2 @ of_groups[0]).mT
    fourths = (of_contrasts[1] + (x**2) ** 2 @ of_groups[1]).mT
    kurtosis = divide(fourths, squares**2).min(axis=0)
    return design.joint_variance(squares), kurtosis, design.joint_variance(of_cells)


@Kernel
def _sum_folds(
    hits: Floats,
    trials: Floats,
    pooled: Floats,
    in_stratum: Floats,
    x: Floats,
    group: Integers,
    stratum: Integers,
    bounds: Integers,
    layer_of_fold: Integers,
    of_groups: Floats,
    of_contrasts: Floats,
    of_cells: Floats,
    residual: Floats,
    scores: Floats,
    shift: Floats,
) -> None:
    """Sums the second and fourth powers of the folds' scores. Items are the last axis.

    A fold of one cell scores its residual times its group's x, so it is summed by group, without x.
    A fold that is much of its stratum has pulled the pooled rate toward itself, which CR2 undoes.
    The last three arrays are work space.
    """
    items, contrasts = hits.shape[2], x.shape[2]
    for batch in range(len(hits)):
        for fold in range(len(layer_of_fold)):
            first, end, layer = bounds[fold], bounds[fold + 1], layer_of_fold[fold]
            part_end, widening, is_scored = first, 1.0, False
            for cell in range(first, end):
                at, size = group[cell], trials[batch, cell]
                if cell == part_end:
                    in_part = 0.0
                    for c in range(contrasts):
                        shift[c] = 0
                    while part_end < end and stratum[part_end] == stratum[cell]:
                        in_part += trials[batch, part_end]
                        for c in range(contrasts if end - first > 1 else 0):
                            shift[c] += trials[batch, part_end] * x[batch, group[part_end], c]
                        part_end += 1
                    if in_part > 0:
                        widening = 1 / np.sqrt(max(1 - in_part / in_stratum[batch, at], ROUNDING))
                        for c in range(contrasts):
                            shift[c] *= (widening - 1) / in_part
                if size == 0:
                    continue
                for i in range(items):
                    residual[i] = hits[batch, cell, i] - pooled[batch, at, i] * size
                    of_cells[layer, batch, i] += residual[i] ** 2
                if end - first == 1:
                    for i in range(items):
                        square = (widening * residual[i]) ** 2
                        of_groups[0, layer, batch, at, i] += square
                        of_groups[1, layer, batch, at, i] += square * square
                    continue
                is_scored = True
                for c in range(contrasts):
                    adjusted = x[batch, at, c] + shift[c]
                    for i in range(items):
                        scores[c, i] += adjusted * residual[i]
            for c in range(contrasts if is_scored else 0):
                for i in range(items):
                    square, scores[c, i] = scores[c, i] ** 2, 0
                    of_contrasts[0, layer, batch, c, i] += square
                    of_contrasts[1, layer, batch, c, i] += square * square


def _skewed_square(scores: Floats, variance: Floats, third: Floats) -> Floats:
    """The squared normal deviate of a Poisson count with these moments, by its deviance."""
    step = divide(third, variance)
    nearer = np.sign(scores) * (np.abs(scores) - np.abs(step) / 2).clip(0)
    excess = divide(nearer * step, variance).clip(ROUNDING - 1)
    excess[np.abs(excess) < 1e-4] = 1e-4
    deviance = 2 * ((1 + excess) * np.log1p(excess) - excess)
    return divide(nearer**2 * deviance, variance * excess**2)
