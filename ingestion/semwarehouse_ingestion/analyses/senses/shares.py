"""Each sense's share of a word's uses: its interval in each slice, and the test of its change."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.senses.assigning import Assignment, merged
from semwarehouse_ingestion.analyses.senses.clustering import Floats
from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.stats import arrays
from semwarehouse_ingestion.stats.rate_design import MAX_PERIODS, RateDesign
from semwarehouse_ingestion.stats.rate_intervals import change_interval, rate_intervals
from semwarehouse_ingestion.stats.rates import rate_change

# Times the root of a sense's doubt: how far, on the arcsine scale, its share may be from the true
# one because its border is drawn in the wrong place. Set on planted senses.
BORDER_MARGIN = 0.42
MIN_INFORMATION = 0.1
NORMAL_95 = 1.96


class Evidence(NamedTuple):
    """For each of the corpus's documents, but for the slices' `times`."""

    units: NDArray[np.uint64]
    strata: Integers
    slices: Integers
    is_stray: NDArray[np.bool_]
    times: arrays.Floats

    def totals(
        self, documents: Integers, weights: Vectors, probabilities: Floats, max_periods: int
    ) -> tuple[RateDesign, arrays.Floats, arrays.Floats]:
        """The design, [sense, cell] and [cell], of the uses that have a weight."""
        kept = weights > 0
        rows, firsts = np.unique(documents[kept], return_index=True)
        hits = np.add.reduceat(probabilities[kept] * weights[kept, None], firsts).T
        design = RateDesign.of(
            self.units[rows], self.strata[rows], self.slices[rows], self.times, max_periods,
            hits.sum(axis=0),
        )  # fmt: skip
        hits = design.totals(hits)
        return design, hits, hits.sum(axis=0)


def share_tests(
    evidence: Evidence,
    documents: Integers,
    weights: Vectors,
    assignment: Assignment,
    sense_of_part: Integers,
) -> dict[str, NDArray[Any]]:
    """For each sense. The uses are in order of their documents."""
    undated = merged(assignment.undated(), sense_of_part)
    weights = weights * ~evidence.is_stray[documents]
    # One use alone is too little data, as none would be.
    weights[0] += not weights.any()
    totals = evidence.totals(documents, weights, undated, MAX_PERIODS)
    test = rate_change(*totals)
    low = high = np.zeros(1)
    if len(test.first) > 1:
        interval = change_interval(*totals)
        low, high = interval.difference_low, interval.difference_high
    ends = np.array([test.first, test.last])
    swing = np.maximum(test.peak - ends.max(axis=0), ends.min(axis=0) - test.trough)
    moves = {
        "change": test.last - test.first,
        "change_low": low,
        "change_high": high,
        "swing": swing,
    }
    information = _information(undated, assignment.weights)
    return {name: move / information for name, move in moves.items()} | {
        "shape": test.shape, "has_direction": test.has_direction, "p_value": test.p_value,
    }  # fmt: skip


def share_intervals(
    evidence: Evidence,
    documents: Integers,
    weights: Vectors,
    assignment: Assignment,
    sense_of_part: Integers,
) -> dict[str, Floats]:
    """Each is [sense, slice], and NaN in a slice whose uses have no weight.

    The border's error is added on the arcsine scale, where it is about as large at every share.
    `noise` is the share's standard error without it, as all slices have the same border.
    """
    period_of_slice = assignment.period_of_slice
    has_uses = np.bincount(assignment.slices, weights, len(period_of_slice)) > 0
    if sense_of_part.max() == 0 or not has_uses.any():
        whole = np.where(has_uses, np.ones((sense_of_part.max() + 1, 1)), np.nan)
        return {"share": whole, "share_low": whole, "share_high": whole, "noise": 0 * whole}
    times = np.bincount(period_of_slice, evidence.times) / np.bincount(period_of_slice)
    pooled = evidence._replace(slices=period_of_slice[evidence.slices], times=times)
    dated = merged(assignment.dated(), sense_of_part)
    found = rate_intervals(*pooled.totals(documents, weights, dated, len(times)))
    share, low, high = np.array(found)[..., period_of_slice].clip(0, 1)
    # Wrong assignments add noise even where the sense has no use at all.
    undated = merged(assignment.undated(), sense_of_part)
    mean = np.average(undated, axis=0, weights=assignment.weights)
    per_use = (1 / _information(undated, assignment.weights) - 1) * mean * (1 - mean)
    sizes = np.bincount(assignment.periods, weights, period_of_slice[-1] + 1)[period_of_slice]
    wrong = NORMAL_95 * np.sqrt(arrays.divide(per_use[:, None], sizes.astype(np.float64)))
    low, high = share - np.hypot(share - low, wrong), share + np.hypot(high - share, wrong)
    noise = (high.clip(max=1) - low.clip(0)) / (2 * NORMAL_95)
    middle, *ends = np.arcsin(np.sqrt(np.clip([share, low, high], 0, 1)))
    below, above = np.abs(np.array(ends) - middle)
    border = BORDER_MARGIN * np.sqrt(assignment.doubts(sense_of_part))[:, None]
    low, high = (
        np.sin((middle + side * np.hypot(margin, border)).clip(0, np.pi / 2)) ** 2
        for side, margin in ((-1, below), (1, above))
    )
    pooled_slices = np.bincount(period_of_slice, has_uses)[period_of_slice]
    columns = {
        "share": share, "share_low": np.minimum(low, share), "share_high": np.maximum(high, share),
        "noise": noise * np.sqrt(pooled_slices),
    }  # fmt: skip
    return {name: np.where(has_uses, values, np.nan) for name, values in columns.items()}


def _information(probabilities: Floats, weights: Vectors) -> Floats:
    """For each sense, the variance of its probabilities over what it would be if all were sure.

    Wrong assignments shrink a change in their mean by this factor.
    """
    mean = np.average(probabilities, axis=0, weights=weights)
    unsure = np.average(probabilities * (1 - probabilities), axis=0, weights=weights)
    return np.asarray(1 - arrays.divide(unsure, mean * (1 - mean))).clip(MIN_INFORMATION, 1)
