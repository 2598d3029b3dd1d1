"""The space in which the context of a word's occurrence is described."""

from typing import NamedTuple

import numpy as np

from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.stats.arrays import Floats, divide, squared_lengths

# A neighbour with this share of all tokens counts half, so "the" and "of" say less.
HALF_WEIGHT_SHARE = 0.05
# Powers of a direction's variance, where -1/2 would make all equal.
SPACE_WHITENING, AXIS_WHITENING = -0.25, -0.125
# Of the mean variance: keeps a direction that no word uses from being stretched without end.
SPACE_FLOOR, AXIS_FLOOR = 0.001, 0.05


class ContextSpace(NamedTuple):
    """Row i of `neighbors` is what word i adds to the context of a word near it.

    Multiplying by `whitening` evens the directions out further, which sharpens a test along one
    axis. Sizes do without it.
    """

    neighbors: Vectors
    whitening: Vectors


def context_space(base: Vectors, counts: Integers, corpus_tokens: int) -> ContextSpace:
    """`base` and `counts` have a row for each id. A word with a count of zero adds nothing."""
    weights = (counts > 0) * HALF_WEIGHT_SHARE / (HALF_WEIGHT_SHARE + counts / corpus_tokens)
    shares = counts * weights / (counts * weights).sum()
    vectors, variances = _principal(base.astype(np.float64), shares)
    vectors *= (variances + SPACE_FLOOR) ** SPACE_WHITENING
    # A vector's length tells how often its word was trained, and not what it means.
    vectors = divide(vectors, np.sqrt(squared_lengths(vectors))[:, None])
    vectors, variances = _principal(vectors, shares)
    whitening = (variances + AXIS_FLOOR) ** AXIS_WHITENING
    return ContextSpace((vectors * weights[:, None]).astype("f"), whitening.astype("f"))


def _principal(vectors: Floats, shares: Floats) -> tuple[Floats, Floats]:
    """Centred and turned to their principal directions, whose variances then average 1."""
    centred = vectors - shares @ vectors
    variances, directions = np.linalg.eigh((centred.T * shares) @ centred)
    unit = max(variances.mean(), np.finfo(np.float32).tiny)
    return centred @ directions / np.sqrt(unit), variances / unit
