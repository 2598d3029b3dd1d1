"""The space in which the context of a word's occurrence is described."""

from typing import NamedTuple

import numpy as np

from semwarehouse_ingestion.records import Integers, Vectors

# A neighbour with this share of all tokens counts half, so "the" and "of" say less.
HALF_WEIGHT_SHARE = 0.05
# Of the mean variance: keeps a direction that no word uses from being stretched without end.
VARIANCE_FLOOR = 0.05


class ContextSpace(NamedTuple):
    """Row i of `neighbors` is what word i adds to the context of a word near it.

    Multiplying by `whitening` takes the directions a quarter of the way to an equal spread, which
    sharpens a test along one axis. Further, an axis follows set phrases more than subject matter.
    It is not used for sizes, where it would lift names and formula debris.
    """

    neighbors: Vectors
    whitening: Vectors


def context_space(base: Vectors, counts: Integers, corpus_tokens: int) -> ContextSpace:
    """`base` and `counts` have a row for each id. A word with a count of zero adds nothing."""
    weights = (counts > 0) * HALF_WEIGHT_SHARE / (HALF_WEIGHT_SHARE + counts / corpus_tokens)
    shares = counts * weights / (counts * weights).sum()
    centred = base - shares @ base
    variances, directions = np.linalg.eigh((centred.T * shares) @ centred)
    unit = max(variances.mean(), np.finfo(np.float32).tiny)
    neighbors = centred @ directions * (weights / np.sqrt(unit))[:, None]
    whitening = (variances / unit + VARIANCE_FLOOR) ** -0.125
    return ContextSpace(neighbors.astype(np.float32), whitening.astype(np.float32))
