"""95% intervals for the rates that `rate_change` tests, and for their change from end to end.

`hits` is [item, cell] and `trials` is [cell]. An interval is Wilson's, on as many trials as the
units are worth. Those of a difference and a ratio are made from the two ends' (Zou and Donner).
"""

from typing import NamedTuple

import numpy as np
import scipy

from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.stats.arrays import Floats, divide
from semwarehouse_ingestion.stats.rate_design import RateDesign
from semwarehouse_ingestion.stats.rates import end_periods, fit_rates

# Rates are drawn this far toward a half, so that one of 0 or 1 has a variance to be compared with.
SMOOTHING = 1e-10
# Of a period's information. It gives a wide interval where strata and periods are confounded.
RIDGE = 1e-6
# Few units in a period say little of their own spread. Then the spread over all periods, which
# includes any real change, counts for this many cells.
PRIOR_CELLS = 3


class RateIntervals(NamedTuple):
    """Each is [item, period], and NaN in a period with no trials."""

    rate: Floats
    low: Floats
    high: Floats


class ChangeInterval(NamedTuple):
    """Each is [item]. `first` and `last` are those of `rate_change`."""

    first: Floats
    last: Floats
    first_trials: Floats
    # Of last - first.
    difference_low: Floats
    difference_high: Floats
    # Of last / first. The upper end is infinite where the first rate is zero.
    ratio_low: Floats
    ratio_high: Floats


def rate_intervals(design: RateDesign, hits: Floats | Vectors, trials: Floats) -> RateIntervals:
    """For a rate in every slice, make the design with `max_periods=len(times)`."""
    has_trials = design.by_period(design.by_group(trials)) > 0
    rates = _estimate(design, hits, trials, np.eye(len(design.times))[has_trials])
    intervals = np.full((3, len(hits), len(has_trials)), np.nan)
    intervals[..., has_trials] = _wilson(design, trials, *rates)
    return RateIntervals(*intervals)


def change_interval(design: RateDesign, hits: Floats | Vectors, trials: Floats) -> ChangeInterval:
    sizes = np.array(end_periods(design, trials)) * design.by_period(design.by_group(trials))
    early, late = divide(sizes, sizes.sum(axis=1, keepdims=True))
    spans = np.array([early, late, late - early])
    rates, smoothed, variances = _estimate(design, hits, trials, spans)
    ends = _wilson(design, trials, rates[:, :2], smoothed[:, :2], variances[:, :2])
    first, last = (RateIntervals(*(values[:, end] for values in ends)) for end in (0, 1))
    of_first, of_last, of_change = variances.T
    correlation = divide(of_first + of_last - of_change, 2 * np.sqrt(of_first * of_last))
    # Units that span both ends make a change surer than its ends, but that is not relied upon.
    correlation = correlation.clip(-1, 0)
    (low, ratio_low), (fall, inverse) = (
        _lower_limits(*pair, correlation) for pair in ((last, first), (first, last))
    )
    ratio_high = np.where(inverse > 0, divide(np.ones(()), inverse), np.inf)
    first_trials = np.full(len(hits), sizes[0].sum())
    return ChangeInterval(first.rate, last.rate, first_trials, low, -fall, ratio_low, ratio_high)


def _lower_limits(
    one: RateIntervals, other: RateIntervals, correlation: Floats
) -> tuple[Floats, Floats]:
    """Of one - other, and of one / other."""
    below, above = one.rate - one.low, other.high - other.rate
    shared = correlation * below * above
    difference = one.rate - other.rate - np.sqrt(below**2 + above**2 - 2 * shared)
    product, top = one.rate * other.rate - shared, one.rate**2 - below**2
    root = np.sqrt((product**2 - top * (other.rate**2 - above**2)).clip(0))
    return difference, divide(top, product + root)


def _wilson(
    design: RateDesign, trials: Floats, rate: Floats, smoothed: Floats, variance: Floats
) -> tuple[Floats, Floats, Floats]:
    critical = scipy.special.stdtrit(max(float(design.effective_folds(trials)) - 1, 3), 0.975)
    pull = critical**2 * divide(variance, smoothed * (1 - smoothed))
    middle, half = rate + pull / 2, np.sqrt(pull * rate * (1 - rate) + pull**2 / 4)
    low, high = ((middle + side) / (1 + pull) for side in (-half, half))
    return rate, low.clip(0, rate), high.clip(rate, 1)


def _estimate(
    design: RateDesign, hits: Floats | Vectors, trials: Floats, spans: Floats
) -> tuple[Floats, Floats, Floats]:
    """[item, span]: the rate, the smoothed rate and its variance. A span weighs the periods."""
    found, sizes = design.by_group(hits), design.by_group(trials)
    rates = fit_rates(design, found, sizes[None])[0]
    smoothed, factors = fit_rates(design, found + SMOOTHING * (sizes / 2 - found), sizes[None])
    smoothed = smoothed.clip(max=1 - SMOOTHING / 2)
    fitted = smoothed[:, design.period] * factors[:, design.stratum]
    influence, unidentified = _influence(design, sizes, smoothed, factors, spans)

    in_period, in_stratum = (
        divide(trials, totals[design.group])
        for totals in (design.by_period(sizes)[design.period], design.over_stratum(sizes))
    )
    leverage = (in_period + in_stratum - divide(trials, sizes.sum())).clip(0, 1)
    sandwich, squares, products = _cell_sums(design, hits, trials, fitted, influence, leverage)

    pooled = divide(design.over_stratum(found), design.over_stratum(sizes))
    fitted = fitted.clip(max=1 - SMOOTHING / 2)
    within = _overdispersion(design, squares, products, trials, fitted, leverage)
    overall = _overdispersion(design, squares, products, trials, pooled, in_stratum)
    cells, alone, together = design.by_layer_and_group(
        np.array([np.sign(trials), trials, trials * _others(design, trials)])
    )
    prior = divide(np.array(PRIOR_CELLS * 1.0), cells.sum(axis=-1))
    correlation = divide(*(within + prior * overall)).clip(0, 1)
    per_trial = influence**2 * (fitted * (1 - fitted))[:, None]
    modelled = per_trial @ alone.T + correlation[:, None] * (per_trial @ together.T)

    variances = [design.joint_variance(np.moveaxis(of, -1, 0)) for of in (sandwich, modelled)]
    rates = (rates @ spans.T).clip(-1, 1)
    return rates, smoothed @ spans.T, np.maximum(*variances) + unidentified


def _influence(
    design: RateDesign, sizes: Floats, rates: Floats, factors: Floats, spans: Floats
) -> tuple[Floats, Floats]:
    """[item, span, group]: what one more hit in the group adds to the span's fitted rate.

    Also [item, span], the variance of what the strata leave undetermined.
    """
    if design.strata == 1:
        return divide(spans, design.by_period(sizes))[None, :, design.period], np.zeros(())
    table = np.zeros((design.strata, len(design.times)))
    table[design.stratum, design.period] = sizes
    expected = table * factors[..., None] * rates[:, None]
    of_stratum, of_period = expected.sum(axis=2, keepdims=True), expected.sum(axis=1)[..., None]
    shares, identity = divide(expected, of_stratum), np.eye(len(design.times))
    # The gradients for the logarithms of the periods' rates and of the strata's factors.
    for_periods = rates[..., None] * spans.T
    mix = factors * divide(table.sum(axis=1), table.sum())
    for_strata = mix[..., None] * for_periods.sum(axis=1, keepdims=True)
    ridge = RIDGE * of_period + (of_period == 0)
    information = (of_period + ridge) * identity - expected.mT @ shares
    by_period = np.linalg.solve(information, for_periods - shares.mT @ for_strata)
    by_stratum = divide(for_strata, of_stratum) - shares @ by_period
    influence = by_period[:, design.period] + by_stratum[:, design.stratum]
    return influence.mT, (ridge * by_period**2).sum(axis=1)


def _cell_sums(
    design: RateDesign,
    hits: Floats | Vectors,
    trials: Floats,
    fitted: Floats,
    influence: Floats,
    leverage: Floats,
) -> tuple[Floats, Floats, Floats]:
    """All that is needed of single cells: the sandwich variance [item, span, layer], and the sums
    of the hits times the hits [item, layer] and times the trials [item, group, layer]."""
    (items, groups), spans, layers = fitted.shape, influence.shape[1], len(design.signs)
    influence = np.broadcast_to(influence, (items, spans, groups))
    sums = [np.zeros((layers, *more, items)) for more in ([spans], [], [groups])]
    tables = hits, trials, fitted, influence
    _sum_cells(
        *(np.require(table.T, np.float64, ["C", "W"]) for table in tables),
        (1 - leverage + 1e-6) ** -0.5, design.group, design.fold_bounds, design.layer_of_fold,
        *sums, np.zeros((spans, items)), np.empty(items),
    )  # fmt: skip
    return sums[0].T, sums[1].T, sums[2].T


@Kernel
def _sum_cells(
    hits: Floats,
    trials: Floats,
    fitted: Floats,
    influence: Floats,
    widening: Floats,
    group: Integers,
    bounds: Integers,
    layer_of_fold: Integers,
    sandwich: Floats,
    squares: Floats,
    products: Floats,
    scores: Floats,
    residual: Floats,
) -> None:
    """Items are the last axis. The last two arrays are work space."""
    spans, items = scores.shape
    for fold in range(len(layer_of_fold)):
        layer = layer_of_fold[fold]
        for cell in range(bounds[fold], bounds[fold + 1]):
            own, size, factor = group[cell], trials[cell], widening[cell]
            for i in range(items):
                hit = hits[cell, i]
                residual[i] = factor * (hit - fitted[own, i] * size)
                squares[layer, i] += hit * hit
                products[layer, own, i] += hit * size
            for span in range(spans):
                for i in range(items):
                    scores[span, i] += influence[own, span, i] * residual[i]
        for span in range(spans):
            for i in range(items):
                sandwich[layer, span, i] += scores[span, i] * scores[span, i]
                scores[span, i] = 0


def _overdispersion(
    design: RateDesign,
    squares: Floats,
    products: Floats,
    trials: Floats,
    rates: Floats,
    leverage: Floats,
) -> Floats:
    """[2, item, layer]: the cells' variance beyond the binomial, and the most that it could be.

    Their ratio is the correlation of the trials of one unit. `rates` is [item, group].
    """
    # Less what the fit absorbs. Among equal cells this overstates the correlation a little.
    left = (1 - leverage) * trials
    of_trials, binomial, most = design.by_layer_and_group(
        np.array([trials**2, left, left * (1 - leverage) * _others(design, trials)])
    )
    residual = squares - 2 * np.einsum("ig,igl->il", rates, products) + rates**2 @ of_trials.T
    variances = rates * (1 - rates)
    return np.array([residual - variances @ binomial.T, variances @ most.T])


def _others(design: RateDesign, trials: Floats) -> Floats:
    """For each cell, how many other trials a trial's unit has there."""
    return (design.concentration * trials - 1).clip(0)
