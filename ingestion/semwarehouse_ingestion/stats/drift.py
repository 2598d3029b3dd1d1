"""Tests a word for change over time in two shapes: a trend, and one window of slices apart."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.stats import contrasts, sign_flips
from semwarehouse_ingestion.stats.arrays import Floats, divide
from semwarehouse_ingestion.stats.fold_sums import FoldSums
from semwarehouse_ingestion.stats.regressions import CellMeans
from semwarehouse_ingestion.stats.sign_flips import Shifts

# The trend's part of the chance of a false alarm. The windows share the rest (Bonferroni).
TREND_SHARE = 0.75
# A change is taken for gradual unless a window is at least this unlikely to be chance.
WINDOW_LEVEL = 0.0125
MIN_WINDOW_FOLDS = 7
# A slice is thin below this weight, which four documents give, and below this share of the word's
# second fullest slice.
MIN_SLICE_WEIGHT, MIN_SHARE_OF_FULLEST = 1 / 3, 0.5
PATTERNS = ("gradual", "step", "episode")


class Drift(NamedTuple):
    # The trend from its start to its end, and the best window less the other slices.
    shifts: Shifts
    p_value: Floats
    # [word, (pattern, first slice, last slice)] of the shape that fits better. A step lies
    # between its two slices.
    timing: Integers
    # [word, (trend, window), slice]: the coefficients that give `shifts`.
    shapes: Floats


def measure_drift(batch: FoldSums, cells: CellMeans, times: Floats) -> Drift:
    present, weights = cells.weight > 0, cells.weight
    first, last = _first(present), _last(present)
    line = contrasts.polynomials(weights, times, degree=1)[:, 0]
    start, end = _well_used_span(weights)
    line = line * divide(times[end] - times[start], line @ times)[:, None]
    has_shapes = present.sum(axis=1) > 2
    is_allowed = _has_enough_units(batch, cells, first, last) | ~has_shapes[:, None]
    window, apart = contrasts.best_window(cells.deviation, weights, cells.variance, is_allowed)
    shapes = np.stack([line, apart], axis=1)
    shifts = sign_flips.over_time(batch, shapes, batch.most_folds_over(times))

    windows = len(contrasts.windows(len(times)))
    p_trend, p_window = (shifts.p_value * [1, windows]).T
    either = np.fmin(p_trend / TREND_SHARE, p_window / (1 - TREND_SHARE)).clip(max=1)
    # The best of many windows stands out by luck alone, by about this many standard deviations.
    luck = np.array([0, np.sqrt(np.log(windows))])
    shifts = shifts._replace(noise=shifts.noise + luck * np.sqrt(shifts.variance))

    # The variance among the slices that each shape explains, less its noise.
    spread = divide(shapes**2, weights[:, None]).sum(axis=2)
    explained = divide(shifts.squared_length - shifts.noise, spread)
    is_gradual = has_shapes & ~((explained[:, 1] > explained[:, 0]) & (p_window < WINDOW_LEVEL))
    timing = np.where(is_gradual, [0 * start, start, end], _window_timing(present, window)).T
    return Drift(shifts, np.where(has_shapes, either, p_trend), timing, shapes)


def _well_used_span(weights: Floats) -> tuple[Integers, Integers]:
    """The slices between which a trend is sized and dated, so that stray uses do not stretch it.

    Thin slices at an end are pooled at their middle, or left out if the pool is thin too.
    """
    second_fullest = np.sort(weights, axis=1)[:, -2:].min(axis=1, keepdims=True)
    least = np.minimum(MIN_SLICE_WEIGHT, MIN_SHARE_OF_FULLEST * second_fullest)
    skipped = []
    for inward in (weights, weights[:, ::-1]):
        is_full = (inward > 0) & (inward >= least)
        tail = (inward * (is_full.cumsum(axis=1) == 0)).cumsum(axis=1)
        middle = _first(tail >= tail[:, -1:] / 2)
        skipped.append(np.where(tail[:, -1] >= MIN_SLICE_WEIGHT, middle, _first(is_full)))
    return skipped[0], weights.shape[1] - 1 - skipped[1]


def _has_enough_units(
    batch: FoldSums, cells: CellMeans, first: Integers, last: Integers
) -> NDArray[np.bool_]:
    """[word, window]. A few uses must not make an episode, or a step into the first or last slice.

    A longer step needs none, as a word that boomed has only a few uses on one side.
    """
    present = np.sign(cells.weight)
    is_thin = present * (cells.folds < MIN_WINDOW_FOLDS)
    inside, thin_inside = contrasts.in_windows(present), contrasts.in_windows(is_thin)
    outside = present.sum(axis=1, keepdims=True) - inside
    thin_outside = is_thin.sum(axis=1, keepdims=True) - thin_inside
    is_lone_and_thin = (inside == 1) & (thin_inside == 1) | (outside == 1) & (thin_outside == 1)

    each = divide(cells.weight, batch.weights)
    squares = [
        contrasts.squares_in_windows(batch.weights_table(r), each) for r in batch.clusterings
    ]
    folds = divide(contrasts.in_windows(cells.weight) ** 2, np.max(squares, axis=0)).round(4)
    starts, ends = contrasts.windows(batch.cells).T
    is_episode = (starts > first[:, None]) & (ends <= last[:, None])
    return np.asarray(~is_lone_and_thin & (~is_episode | (folds >= MIN_WINDOW_FOLDS)))


def _window_timing(present: np.ndarray, window: Integers) -> Integers:
    """A window that reaches the word's first or last slice is a step."""
    numbers = np.arange(present.shape[1])
    before, after = present & (numbers < window[:, :1]), present & (numbers >= window[:, 1:])
    inside = present & ~before & ~after
    step, episode = np.full(len(present), 1), np.full(len(present), 2)
    return np.select(
        [~after.any(axis=1), ~before.any(axis=1)],
        [np.array([step, _last(before), _first(inside)]), [step, _last(inside), _first(after)]],
        np.array([episode, _first(inside), _last(inside)]),
    )


def _first(chosen: np.ndarray) -> Integers:
    return np.asarray(chosen.argmax(axis=1))


def _last(chosen: np.ndarray) -> Integers:
    return np.asarray(chosen.shape[1] - 1 - chosen[:, ::-1].argmax(axis=1))
