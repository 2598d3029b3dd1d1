"""Weights on a word's slices that pick out one shape of change. Each set of them sums to zero."""

import numpy as np

from semwarehouse_ingestion.evidence.cells import Floats, divide

# A step compares this many slices on each side, each worth this share of the one before it.
STEP_REACH = 3
STEP_DECAY = 0.4


def trend_and_bend(says: Floats, times: Floats) -> Floats:
    """[word, 2, slice]: a straight line and a parabola, which catches a rise and fall.

    They are uncorrelated, and scaled so that for two slices the line is one less the other.
    A shape that the word has too few slices for is all zeros.
    """
    shares = divide(says, says.sum(axis=1, keepdims=True))
    scaled = (times - times.mean()) / times.std()
    shapes = [np.ones_like(shares)]
    for degree in (1, 2):
        shape = shapes[-1] * scaled
        for lower in shapes:
            shape -= lower * (shares * shape * lower).sum(axis=1, keepdims=True)
        spread = np.sqrt((shares * shape**2).sum(axis=1, keepdims=True))
        shapes.append(divide(shape, spread * ((says > 0).sum(axis=1, keepdims=True) > degree)))
    return 2 * np.stack(shapes[1:], axis=1) * shares[:, None]


def steps(says: Floats, entered: range) -> Floats:
    """[word, step, slice]: the slices from each of `entered` on, less those before it.

    The nearest slice on each side has most of the weight, unless it is small. A step into a slice
    that lacks the word is all zeros.
    """
    offsets = np.arange(says.shape[1]) - np.array(entered)[:, None]
    sides = []
    for distance in (offsets, -1 - offsets):
        near = (distance >= 0) & (distance < STEP_REACH)
        weights = says[:, None] * near * STEP_DECAY ** np.abs(distance)
        sides.append(divide(weights, weights.sum(axis=2, keepdims=True)))
    after, before = sides
    is_defined = (says[:, entered] > 0) & before.any(axis=2)
    return np.where(is_defined[..., None], after - before, 0)
