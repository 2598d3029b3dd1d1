"""Whether too few of the folds that have any hit lie after a date, or before it: a sign test.

A few units that repeat a word make its counts noisy, but not the number of units that have it. So
this finds the words that arrive or vanish, where the test of counts cannot.
"""

import numpy as np
from scipy.special import betainc

from semwarehouse_ingestion.stats.arrays import Floats, divide
from semwarehouse_ingestion.stats.rate_design import RateDesign, sum_by

# A side is tested only if it has under this share of the folds with hits that it should have.
MAX_SHARE_OF_EXPECTED = 0.5


def presence_p_values(design: RateDesign, hits: Floats, trials: Floats) -> Floats:
    """[batch, item, side]: one-sided, for the periods after each boundary and for those before it.

    `hits` is [batch, item, cell] and `trials` is [batch, 1, cell].
    """
    firsts, periods = design.fold_bounds[:-1], len(design.times)
    period, cuts = design.period[design.group], np.arange(1, periods)
    # A fold that straddles a boundary is on neither side.
    is_after = np.minimum.reduceat(period, firsts)[:, None] >= cuts
    sides = np.hstack([is_after, np.maximum.reduceat(period, firsts)[:, None] < cuts]) * 1.0
    has_hits = (np.add.reduceat(hits, firsts, axis=-1) > 0) * 1.0
    layers = np.searchsorted(design.bounds, firsts, side="right") - 1
    folds = sum_by(layers, has_hits, len(design.signs))
    # Several clusterings leave fewer independent folds than any one has: their design effects add.
    independent = divide(np.ones(()), design.joint_variance(divide(np.ones(()), folds).T).T)

    p_values = np.zeros((*hits.shape[:-1], sides.shape[1]))
    for layer in np.flatnonzero(design.signs > 0):
        share = _expected_shares(design, hits, trials, sides, slice(*design.bounds[layer:][:2]))
        inside = has_hits[..., layers == layer] @ sides[layers == layer]
        inside = divide(inside, folds[..., layer, None])
        is_tested = (inside < MAX_SHARE_OF_EXPECTED * share) & (independent[..., None] > 0)
        count = np.broadcast_to(independent[..., None], inside.shape)[is_tested]
        found, share = count * inside[is_tested], np.broadcast_to(share, inside.shape)[is_tested]
        tail = betainc(count - found, found + 1, (1 - share).clip(0))
        p_values[is_tested] = np.maximum(p_values[is_tested], tail)
        p_values[~is_tested] = 1
    return p_values


def _expected_shares(
    design: RateDesign, hits: Floats, trials: Floats, sides: Floats, cells: slice
) -> Floats:
    """[batch, item, side]: its share of the folds with hits, if nothing changes within strata.

    A fold's chance of a hit grows with its trials and with its units, but more slowly. So this is
    the least of the side's shares of the trials, of the units and of the folds.
    """
    sizes, fold = trials[..., cells], design.fold[cells]
    in_fold = np.add.reduceat(trials, design.fold_bounds[:-1], axis=-1)[..., fold]
    units = np.minimum(divide(np.ones(()), design.concentration[cells]), sizes)
    stratum, shares = design.stratum[design.group[cells]], []
    found = sum_by(stratum, hits[..., cells] > 0, design.strata) if design.strata > 1 else None
    for weights in (sizes, units, divide(sizes, in_fold)):
        if found is not None:
            weights = weights * divide(found, sum_by(stratum, weights, design.strata))[..., stratum]
        shares.append(divide(weights @ sides[fold], weights.sum(axis=-1, keepdims=True)))
    return np.asarray(np.min(shares, axis=0))
