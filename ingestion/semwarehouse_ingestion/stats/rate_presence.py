"""Whether the folds that have any hit all stop early, or all start late.

A few units that repeat a word make its counts noisy, but not the number of units that have it. So
this finds the words that arrive or vanish, where the test of counts cannot. If nothing changes, a
fold with hits has one after a given date with a chance of at least the share of the text after it,
however its hits are bunched. The number of such folds is thus at least binomial.
"""

import numpy as np
import scipy
from numpy.typing import NDArray

from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.stats.arrays import Floats, divide
from semwarehouse_ingestion.stats.rate_design import RateDesign, sum_by

# It is tried with no fold set aside as a stray, with one, and with two plus this share of them.
STRAY_SHARE = 0.1


def presence_p_values(design: RateDesign, hits: Vectors, trials: Floats) -> Floats:
    """[batch, item, 6]: one-sided, for the end and for the start, with each number of strays.

    `hits` is [cell, batch, item] and `trials` is [batch, 1, cell].
    """
    (cells, batches, items), layers = hits.shape, len(design.signs)
    counts = np.zeros((layers, 2, len(design.times) + 1, batches * items), np.int32)
    having = np.zeros((layers, design.strata, batches * items), np.int32)
    _count_folds(
        hits.reshape(cells, -1), design.period[design.group], design.stratum[design.group],
        design.fold_bounds, design.layer_of_fold, counts, having,
        *np.zeros((2, batches * items), np.uint32),
    )  # fmt: skip
    having = having.reshape(layers, -1, batches, items)
    # [layer, direction, batch, item, period]: the folds with a hit in this period or a further one.
    for period in range(len(design.times) - 1, 0, -1):
        counts[:, :, period] += counts[:, :, period + 1]
    reaching = np.moveaxis(counts[:, :, 1:].reshape(layers, 2, -1, batches, items), 2, -1)
    folds = reaching[:, 0, ..., :1].astype(np.float64)
    # Several clusterings leave fewer independent folds than any one has: their design effects add.
    independent = divide(np.ones(()), design.joint_variance(divide(np.ones(()), folds)))

    p_values = np.zeros((2, batches, items, 3))
    for layer in np.flatnonzero(design.signs > 0):
        shares = _period_shares(design, having[layer], trials, slice(*design.bounds[layer:][:2]))
        strays = np.floor(np.arange(3) + folds[layer] * [0, 0, STRAY_SHARE])
        kept = independent * divide((folds[layer] - strays).clip(0), folds[layer])
        for side, step in enumerate((1, -1)):
            last = (reaching[layer, side][..., None, 1:] > strays[..., None]).sum(axis=-1)
            through = shares[..., ::step].cumsum(axis=-1).max(axis=0).clip(max=1)
            share = np.take_along_axis(through, last, axis=-1)
            tail = scipy.special.betainc(kept.clip(1e-9), independent - kept + 1, share)
            p_values[side] = np.maximum(p_values[side], np.where(kept > 0, tail, 1))
    return np.concatenate(list(p_values), axis=-1)


@Kernel
def _count_folds(
    hits: Vectors,
    period: Integers,
    stratum: Integers,
    bounds: Integers,
    layers: Integers,
    counts: NDArray[np.int32],
    having: NDArray[np.int32],
    forward: NDArray[np.uint32],
    backward: NDArray[np.uint32],
) -> None:
    """Counts folds by how many periods lead up to their last hit, forward and backward."""
    items, periods, none = hits.shape[1], counts.shape[2] - 1, np.uint32(0)
    for fold in range(len(layers)):
        layer = layers[fold]
        for cell in range(bounds[fold], bounds[fold + 1]):
            ahead, back = np.uint32(period[cell] + 1), np.uint32(periods - period[cell])
            own = stratum[cell]
            for i in range(items):
                is_hit = hits[cell, i] > np.float32(0)
                having[layer, own, i] += is_hit
                forward[i] = max(forward[i], ahead if is_hit else none)
                backward[i] = max(backward[i], back if is_hit else none)
        for i in range(items):
            counts[layer, 0, forward[i], i] += 1
            counts[layer, 1, backward[i], i] += 1
            forward[i] = backward[i] = 0


def _period_shares(
    design: RateDesign, having: NDArray[np.int32], trials: Floats, cells: slice
) -> Floats:
    """[3, batch, item or 1, period]: its share of the hits, if nothing changes within strata.

    A fold's chance of a hit grows with its trials and with its units, but more slowly. So these
    are shares of the trials, of the units and of the folds, of which the least favourable counts.
    `having` [stratum, batch, item] counts the cells with a hit.
    """
    sizes, group = trials[..., cells], design.group[cells]
    in_fold = np.add.reduceat(trials, design.fold_bounds[:-1], axis=-1)[..., design.fold[cells]]
    units = np.minimum(divide(np.ones(()), design.concentration[cells]), sizes)
    weights = sum_by(group, np.array([sizes, units, divide(sizes, in_fold)]), len(design.period))
    if design.strata == 1:
        weights = design.by_period(weights)
    else:
        table = np.zeros((3, len(trials), design.strata, len(design.times)))
        shares = divide(weights, design.over_stratum(weights))
        table[..., design.stratum, design.period] = shares[:, :, 0]
        weights = np.moveaxis(having, 0, -1).astype(np.float64, "C") @ table
    return divide(weights, weights.sum(axis=-1, keepdims=True))
