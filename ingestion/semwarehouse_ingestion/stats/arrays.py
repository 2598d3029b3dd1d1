"""Small array helpers that the statistics share."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def divide(above: NDArray[np.number], below: NDArray[np.number]) -> Floats:
    """Zero where there is nothing to divide by."""
    return np.asarray(above / np.where(below > 0, below, np.inf), np.float64)


def squared_lengths(vectors: NDArray[np.floating]) -> Floats:
    return np.asarray(np.einsum("...d,...d->...", vectors, vectors), np.float64)


def effective_count(weights: NDArray[np.floating], axis: int) -> Floats:
    """Kish's: how many equal weights would be as evenly spread. Rounded, as it meets thresholds."""
    weights = weights.astype(np.float64)
    return divide(weights.sum(axis) ** 2, np.square(weights).sum(axis)).round(4)
