"""Whether the folds that have any hit all stop early, or all start late.

A few units that repeat a word make its counts noisy, but not the number of units that have it. So
this finds the words that arrive or vanish, where the test of counts cannot. If nothing changes, a
fold with hits has one after a given date with a chance of at least the share of the text after it,
however its hits are bunched. The number of such folds is thus at least binomial.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc

from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.stats.arrays import Floats, divide
from semwarehouse_ingestion.stats.rate_design import RateDesign, sum_by

# It is tried with no fold set aside as a stray, with one, and with two plus this share of them.
STRAY_SHARE = 0.1


def presence_p_values(design: RateDesign, hits: Floats, trials: Floats) -> Floats:
    """[batch, item, 6]: one-sided, for the end and for the start, with each number of strays.

    `hits` is [batch, item, cell] and `trials` is [batch, 1, cell].
    """
    (batches, items, _), bounds = hits.shape, design.fold_bounds
    counts = np.zeros((len(design.signs), 2, batches, len(design.times) + 1, items), np.int32)
    by_cell, period = np.ascontiguousarray(hits.mT), design.period[design.group]
    room = np.zeros((2, items), np.int64)
    _count_folds(by_cell, period, bounds, design.layer_of_fold, counts, *room)
    # [layer, direction, batch, item, period]: the folds with a hit in this period or a further one.
    reaching = counts[..., :0:-1, :].cumsum(axis=-2)[..., ::-1, :].mT
    folds = reaching[:, 0, ..., :1].astype(np.float64)
    # Several clusterings leave fewer independent folds than any one has: their design effects add.
    independent = divide(np.ones(()), design.joint_variance(divide(np.ones(()), folds)))

    p_values = np.zeros((2, batches, items, 3))
    for layer in np.flatnonzero(design.signs > 0):
        shares = _period_shares(design, hits, trials, slice(*design.bounds[layer:][:2]))
        strays = np.floor(np.arange(3) + folds[layer] * [0, 0, STRAY_SHARE])
        kept = independent * divide((folds[layer] - strays).clip(0), folds[layer])
        for side, step in enumerate((1, -1)):
            last = (reaching[layer, side][..., None, 1:] > strays[..., None]).sum(axis=-1)
            through = shares[..., ::step].cumsum(axis=-1).max(axis=0).clip(max=1)
            share = np.take_along_axis(through, last, axis=-1)
            tail = betainc(kept.clip(1e-9), independent - kept + 1, share)
            p_values[side] = np.maximum(p_values[side], np.where(kept > 0, tail, 1))
    return np.concatenate(list(p_values), axis=-1)


@Kernel
def _count_folds(
    hits: Floats,
    period: Integers,
    bounds: Integers,
    layers: Integers,
    counts: NDArray[np.int32],
    forward: Integers,
    backward: Integers,
) -> None:
    """Counts folds by how many periods lead up to their last hit, forward and backward."""
    items, periods = hits.shape[2], counts.shape[3] - 1
    for batch in range(len(hits)):
        for fold in range(len(layers)):
            for cell in range(bounds[fold], bounds[fold + 1]):
                for i in range(items):
                    is_hit = hits[batch, cell, i] > 0
                    forward[i] = max(forward[i], is_hit * (period[cell] + 1))
                    backward[i] = max(backward[i], is_hit * (periods - period[cell]))
            for i in range(items):
                if forward[i]:
                    counts[layers[fold], 0, batch, forward[i], i] += 1
                    counts[layers[fold], 1, batch, backward[i], i] += 1
                    forward[i] = backward[i] = 0


def _period_shares(design: RateDesign, hits: Floats, trials: Floats, cells: slice) -> Floats:
    """[3, batch, item or 1, period]: its share of the hits, if nothing changes within strata.

    A fold's chance of a hit grows with its trials and with its units, but more slowly. So these
    are shares of the trials, of the units and of the folds, of which the least favourable counts.
    """
    sizes, group = trials[..., cells], design.group[cells]
    in_fold = np.add.reduceat(trials, design.fold_bounds[:-1], axis=-1)[..., design.fold[cells]]
    units = np.minimum(divide(np.ones(()), design.concentration[cells]), sizes)
    weights = sum_by(group, np.array([sizes, units, divide(sizes, in_fold)]), len(design.period))
    if design.strata > 1:
        found = sum_by(design.stratum[group], hits[..., cells] > 0, design.strata)
        weights = divide(weights, design.over_stratum(weights)) * found[..., design.stratum]
    return divide(design.by_period(weights), weights.sum(axis=-1, keepdims=True))
