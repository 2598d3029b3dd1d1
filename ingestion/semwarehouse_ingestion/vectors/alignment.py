"""Maps one embedding onto another, fitted on words that both have."""

import numpy as np

from semwarehouse_ingestion.records import Vectors

RIDGE = 1e-14


def min_anchors(dimensions: int) -> int:
    """With about as many words as dimensions, least squares fits anything and means nothing."""
    return 2 * dimensions


def align(vectors: Vectors, anchors: Vectors, targets: Vectors, method: str) -> Vectors:
    """`vectors` under the map that takes the rows of `anchors` closest to those of `targets`.

    They keep the precision that they came in.
    """
    source, target = anchors.astype(np.float64), targets.astype(np.float64)
    if method == "procrustes":
        left, _, right = np.linalg.svd(source.T @ target)
        matrix, intercept = left @ right, np.zeros(target.shape[1])
    else:
        source_mean, target_mean = source.mean(axis=0), target.mean(axis=0)
        source -= source_mean
        # The normal equations, several times as fast as lstsq. The ridge is at the level of their
        # rounding, and only settles the directions in which no anchor varies.
        gram = source.T @ source
        ridge = RIDGE * (np.trace(gram) or 1) * np.eye(len(gram))
        matrix = np.linalg.solve(gram + ridge, source.T @ (target - target_mean))
        intercept = target_mean - source_mean @ matrix
    return np.asarray(vectors @ matrix + intercept, vectors.dtype)


def unit_rows(vectors: Vectors) -> Vectors:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1), np.float32)


def mean_cosine(vectors: Vectors) -> float | None:
    """The mean cosine between two different rows. Near 1, training has not told words apart."""
    count = len(vectors)
    if count < 2:
        return None
    total = unit_rows(vectors).sum(axis=0, dtype=np.float64)
    return float((total @ total - count) / (count * (count - 1)))
