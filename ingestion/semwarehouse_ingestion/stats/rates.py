"""Whether a rate, hits over trials, changes with time: one test for senses, collocates and words.

It is a score test within strata, whose noise is judged between folds of whole units. `hits` is
[..., item, cell] and `trials` is [..., cell], both from `RateDesign.totals`: the items, such as one
word's senses, share trials.
"""

from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.stats.arrays import Floats, divide
from semwarehouse_ingestion.stats.rate_design import RateDesign, sum_by
from semwarehouse_ingestion.stats.rate_presence import presence_p_values
from semwarehouse_ingestion.stats.rate_scores import z_scores

# The prior weights of a line and a parabola in time, of all steps, and of all brief changes.
LINE_PRIOR, PARABOLA_PRIOR, STEP_PRIOR, BRIEF_PRIOR = 0.25, 0.05, 0.4, 0.15
# That of all arrivals and disappearances, judged by how many folds have any hit.
PRESENCE_PRIOR = 0.15
# Fewer folds' worth of trials than this could hardly reach a finding.
MIN_EFFECTIVE_FOLDS = 8
# An end of the corpus is this share of its periods, widened until it has this many cells and
# this share of the trials, but to half of the periods at most.
END_PERIODS, END_CELLS, END_TRIALS = 0.2, 16, 0.02
FITTING_ROUNDS = 25
MIN_P_VALUE = 1e-300
SHAPES = np.array(["rose", "fell", "rose and fell", "fell and rose"])


class RateChange(NamedTuple):
    """Each is [..., item]. The rates are those of the corpus's overall mix of strata."""

    # NaN where there are too few units, or no stratum has two periods.
    p_value: Floats
    first: Floats
    last: Floats
    # The rate in the window of periods that is most surely high, or at an end if that is higher.
    peak: Floats
    # Likewise, where it is most surely low.
    trough: Floats
    # One of SHAPES. It means something only where the p-value says that there is a change.
    shape: NDArray[np.str_]
    # [..., item, period]
    rates: Floats
    # False where the change is a hump or a dip, and `first` and `last` differ by noise alone.
    has_direction: NDArray[np.bool_]


class _Span(NamedTuple):
    """Some periods, taken as one."""

    periods: NDArray[np.bool_]
    rate: Floats
    trials: Floats

    @classmethod
    def of(cls, rates: Floats, sizes: Floats, periods: NDArray[np.bool_]) -> "_Span":
        trials = (sizes * periods).sum(axis=-1)
        return cls(periods, divide((rates * sizes * periods).sum(axis=-1), trials), trials)

    def excess(self, other: "_Span", dispersion: Floats) -> Floats:
        """How far its rate is above that of a separate span, if by over two standard errors."""
        gap, trials = self.rate - other.rate, self.trials + other.trials
        pooled = divide(self.rate * self.trials + other.rate * other.trials, trials)
        variance = divide(dispersion * pooled * (1 - pooled) * trials, self.trials * other.trials)
        is_separate = ~(self.periods & other.periods).any(axis=-1)
        return np.where(is_separate & (gap > 2 * np.sqrt(variance.clip(0))), gap, 0)


def rate_change(design: RateDesign, hits: Floats | Vectors, trials: Floats) -> RateChange:
    # The kernels take cells as the first axis, which is how the counts are stored.
    by_cell = np.moveaxis(hits.reshape(-1, *hits.shape[-2:]), -1, 0)
    # Trials are rounded as the hits are, so that a rate of 1 stays 1.
    rounded = trials.reshape(-1, 1, design.cells).astype(np.float32).astype(np.float64, "C")
    change = _rate_change(design, np.require(by_cell, np.float32, ["C", "W"]), rounded)
    return RateChange._make(a.reshape(*hits.shape[:-1], *a.shape[2:]) for a in change)


def _rate_change(design: RateDesign, hits: Vectors, trials: Floats) -> RateChange:
    """`hits` is [cell, batch, item] and `trials` is [batch, 1, cell]."""
    found, of_groups = design.by_group(np.moveaxis(hits, 0, -1)), design.by_group(trials)
    folds = design.effective_folds(trials)
    windows, priors = _windows(len(design.times))
    time = design.times - design.times.mean()
    time = divide(time, np.abs(time).max())
    contrasts = np.vstack([time, time**2, windows])
    z, is_possible, dispersion = z_scores(design, hits, trials, found, of_groups, folds, contrasts)
    priors = np.concatenate([[LINE_PRIOR, PARABOLA_PRIOR], priors]) * is_possible
    # The harmonic mean of small p-values is nearly a p-value, however they are correlated.
    of_counts = (priors / (2 * scipy.special.ndtr(-np.abs(z))).clip(MIN_P_VALUE)).sum(axis=-1)
    of_sides = presence_p_values(design, hits, trials).clip(MIN_P_VALUE)
    of_presence = (PRESENCE_PRIOR / of_sides).mean(axis=-1)
    p_value = (priors.sum(axis=-1) + PRESENCE_PRIOR) / (of_counts + of_presence)
    is_tested = is_possible.any(axis=-1) & (folds >= MIN_EFFECTIVE_FOLDS)

    rates = fit_rates(design, found, of_groups)[0]
    sizes = design.by_period(of_groups)
    first, last = (_Span.of(rates, sizes, end) for end in end_periods(design, trials))
    is_inner = ((first.periods | last.periods) @ windows.T == 0) & (sizes @ windows.T > 0)
    high, low = (
        _Span.of(rates, sizes, windows[np.argmax(surety, axis=-1)] > 0)
        for surety in np.where(is_inner, [z[..., 2:], -z[..., 2:]], -np.inf)
    )
    net = last.rate - first.rate
    hump = np.minimum(high.excess(first, dispersion), high.excess(last, dispersion))
    dip = np.minimum(first.excess(low, dispersion), last.excess(low, dispersion))
    shape = np.argmax([net, -net, hump, dip], axis=0)
    return RateChange(
        np.where(is_tested, p_value, np.nan),
        first.rate,
        last.rate,
        np.max([first.rate, high.rate, last.rate], axis=0),
        np.min([first.rate, low.rate, last.rate], axis=0),
        SHAPES[shape],
        rates,
        (shape < 2) | (last.excess(first, dispersion) + first.excess(last, dispersion) > 0),
    )


def _windows(periods: int) -> tuple[Floats, Floats]:
    """Runs of periods, and their priors: from each period on, and inner ones of 1, 2, 4..."""
    steps = [(first, periods) for first in range(min(1, periods - 1), periods)]
    widths = (2**power for power in range(periods.bit_length()))
    inner = [(end - w, end) for w in widths for end in range(periods - 1, w, -w)]
    firsts, ends = np.array(steps + inner).T[..., None]
    priors = [STEP_PRIOR / len(steps) for _ in steps] + [BRIEF_PRIOR / len(inner) for _ in inner]
    return ((firsts <= np.arange(periods)) & (np.arange(periods) < ends)) * 1.0, np.array(priors)


def fit_rates(design: RateDesign, hits: Floats, trials: Floats) -> tuple[Floats, Floats]:
    """From groups' totals, each period's rate in the overall mix of strata, and each one's factor.

    A group's rate is its period's times its stratum's factor. Both are fitted by iterative scaling.
    """
    totals, in_strata = design.by_period(hits), design.by_stratum(hits)
    strata, periods = design.strata, len(design.times)
    if strata == 1:
        return divide(totals, design.by_period(trials)), np.ones_like(in_strata)
    table = sum_by(design.stratum * periods + design.period, trials[..., 0, :], strata * periods)
    table = table.reshape(*table.shape[:-1], strata, periods)
    of_period = np.ones_like(totals)
    for _ in range(FITTING_ROUNDS):
        of_stratum = divide(in_strata, of_period @ table.mT)
        of_period = divide(totals, of_stratum @ table)
    mix = divide(table.sum(axis=-1), table.sum(axis=(-2, -1))[..., None])
    mean = of_stratum @ mix[..., None]
    return (of_period * mean).clip(max=1), divide(of_stratum, mean)


def end_periods(design: RateDesign, trials: Floats) -> list[NDArray[np.bool_]]:
    """Which periods are the first and the last."""
    cells, sizes = (design.by_period(design.by_group(of)) for of in (trials > 0, trials))
    present = (cells > 0).sum(axis=-1, keepdims=True)
    shares, ends = divide(sizes, sizes.sum(axis=-1, keepdims=True)), []
    for step in (1, -1):
        inward = cells[..., ::step]
        place: Integers = np.cumsum(inward > 0, axis=-1)
        is_needed = np.cumsum(inward, axis=-1) - inward < END_CELLS
        is_needed |= np.cumsum(shares[..., ::step], axis=-1) - shares[..., ::step] < END_TRIALS
        is_end = (place <= np.round(END_PERIODS * present)) | is_needed
        ends.append((is_end & (place <= (present // 2).clip(1)))[..., ::step])
    return ends
