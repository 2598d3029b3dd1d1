"""Score tests of contrasts in time, within strata, each judged by the larger of two variances."""

from itertools import pairwise, starmap

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.stats.arrays import Floats, divide
from semwarehouse_ingestion.stats.folds import FOLDS
from semwarehouse_ingestion.stats.rate_design import RateDesign, sum_by

# Weighted counts may vary less than binomial ones, but equal rates differ by rounding alone.
MIN_DISPERSION, ROUNDING = 0.01, 1e-9


def z_scores(
    design: RateDesign, hits: Floats, trials: Floats, contrasts: Floats
) -> tuple[Floats, NDArray[np.bool_], Floats]:
    """[..., item, contrast], which contrasts vary within any stratum, and the cells' dispersion.

    `trials` is [..., 1, cell]. `contrasts` [contrast, period] starts with a line and a parabola.
    """
    in_stratum = design.over_stratum(trials)
    pooled = divide(design.over_stratum(hits), in_stratum)
    residuals = hits - pooled * trials
    x = contrasts.take(design.period, axis=1)
    x = x - divide(design.over_stratum(trials * x), in_stratum)
    scores = residuals @ x.mT

    # A fold that is much of its stratum has pulled the pooled rate toward itself (CR2).
    part = np.cumsum(np.diff(design.fold * design.strata + design.stratum, prepend=-1) > 0) - 1
    in_part, x_in_part = (sum_by(part, v, part[-1] + 1) for v in (trials, trials * x))
    rest = (1 - divide(in_part.take(part, axis=-1), in_stratum)).clip(ROUNDING)
    adjusted = x + divide(x_in_part, in_part).take(part, axis=-1) * (rest**-0.5 - 1)
    between_folds = np.zeros_like(scores)
    for cells in starmap(slice, pairwise(np.searchsorted(design.fold, range(FOLDS + 1)))):
        between_folds += (residuals[..., cells] @ adjusted[..., cells].mT) ** 2

    # Folds that all lack a rare word agree perfectly, which would pass for certainty. So no
    # contrast may seem less dispersed than the cells are, or than the line and parabola are.
    variances = pooled * (1 - pooled) * trials
    squares = x * x
    binomial = variances @ squares.mT
    of_cells = divide(np.vecdot(residuals, residuals), variances.sum(axis=-1)).clip(MIN_DISPERSION)
    of_curves = divide(between_folds[..., :2], binomial[..., :2]).mean(axis=-1)
    dispersion = np.maximum(of_cells, of_curves)[..., None]
    third = (variances * (1 - 2 * pooled)) @ (squares * x).mT
    modelled = _skewed_square(scores / dispersion, binomial / dispersion, third / dispersion)
    # Wallace's normal deviate for a t-test over the folds, whose number bounds this ratio.
    agreement = divide(scores**2, FOLDS * between_folds).clip(max=1 - 1e-4)
    z = np.sign(scores) * np.sqrt(np.minimum(modelled, (1.5 - FOLDS) * np.log1p(-agreement)))
    is_possible = trials @ squares.mT > ROUNDING
    return z * is_possible, is_possible, of_cells


def _skewed_square(scores: Floats, variance: Floats, third: Floats) -> Floats:
    """The squared normal deviate of a Poisson count with these moments, by its deviance."""
    step = divide(third, variance)
    nearer = np.sign(scores) * (np.abs(scores) - np.abs(step) / 2).clip(0)
    excess = divide(nearer * step, variance).clip(ROUNDING - 1)
    excess[np.abs(excess) < 1e-4] = 1e-4
    deviance = 2 * ((1 + excess) * np.log1p(excess) - excess)
    return divide(nearer**2 * deviance, variance * excess**2)
