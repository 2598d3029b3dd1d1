"""Whether the folds that have any hit all stop early, or all start late.

A few units that repeat a word make its counts noisy, but not the number of units that have it. So
this finds the words that arrive or vanish, where the test of counts cannot. If nothing changes, a
fold with hits has one after a given date with a chance of at least the share of the text after it,
however its hits are bunched. The number of such folds is thus at least binomial.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc

from semwarehouse_ingestion.stats.arrays import Floats, divide
from semwarehouse_ingestion.stats.rate_design import RateDesign, sum_by

# It is tried with no fold set aside as a stray, with one, and with two plus this share of them.
STRAY_SHARE = 0.1


def presence_p_values(design: RateDesign, hits: Floats, trials: Floats) -> Floats:
    """[batch, item, 6]: one-sided, for the end and for the start, with each number of strays.

    `hits` is [batch, item, cell] and `trials` is [batch, 1, cell].
    """
    is_hit, firsts, periods = hits > 0, design.fold_bounds[:-1], len(design.times)
    period = design.period[design.group].astype(np.int16)
    # For each fold, how many periods lead up to its last hit, forward and backward. 0 without one.
    reaches = [
        np.maximum.reduceat(is_hit * place, firsts, axis=-1)
        for place in (period + 1, periods - period)
    ]
    layer_of_fold = np.searchsorted(design.bounds, firsts, side="right") - 1
    folds = sum_by(layer_of_fold, reaches[0] > 0, len(design.signs))
    # Several clusterings leave fewer independent folds than any one has: their design effects add.
    independent = divide(np.ones(()), design.joint_variance(divide(np.ones(()), folds).T).T)

    p_values = []
    for layer in np.flatnonzero(design.signs > 0):
        shares = _period_shares(design, is_hit, trials, slice(*design.bounds[layer:][:2]))
        count = folds[..., layer, None]
        strays = (np.arange(3) + count * [0, 0, STRAY_SHARE]).astype(np.int64)
        kept = independent[..., None] * divide((count - strays).clip(0), count)
        for reach, step in zip(reaches, (1, -1), strict=True):
            latest = np.sort(reach[..., layer_of_fold == layer])[..., ::-1]
            last = np.take_along_axis(latest, strays.clip(max=latest.shape[-1] - 1), axis=-1)
            through = shares[..., ::step].cumsum(axis=-1).max(axis=0).clip(max=1)
            share = np.take_along_axis(through, (last - 1).clip(0), axis=-1)
            tail = betainc(kept.clip(1e-9), independent[..., None] - kept + 1, share)
            p_values.append(np.where(kept > 0, tail, 1))
    return np.concatenate([np.max(p_values[side::2], axis=0) for side in (0, 1)], axis=-1)


def _period_shares(
    design: RateDesign, is_hit: NDArray[np.bool_], trials: Floats, cells: slice
) -> Floats:
    """[3, batch, item or 1, period]: its share of the hits, if nothing changes within strata.

    A fold's chance of a hit grows with its trials and with its units, but more slowly. So these
    are shares of the trials, of the units and of the folds, of which the least favourable counts.
    """
    sizes, group = trials[..., cells], design.group[cells]
    in_fold = np.add.reduceat(trials, design.fold_bounds[:-1], axis=-1)[..., design.fold[cells]]
    units = np.minimum(divide(np.ones(()), design.concentration[cells]), sizes)
    weights = sum_by(group, np.array([sizes, units, divide(sizes, in_fold)]), len(design.period))
    if design.strata > 1:
        found = sum_by(design.stratum[group], is_hit[..., cells], design.strata)
        weights = divide(weights, design.over_stratum(weights)) * found[..., design.stratum]
    return divide(design.by_period(weights), weights.sum(axis=-1, keepdims=True))
