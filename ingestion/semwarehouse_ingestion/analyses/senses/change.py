"""How far apart two sets of a pretrained encoder's vectors are."""

import numpy as np

from semwarehouse_ingestion.analyses.senses.clustering import TINY, Grain, unit
from semwarehouse_ingestion.records import Vectors

# All uses are somewhat alike, as they share the word itself.
GRAIN = Grain(0.6, patterns=1, max_patterns=16, min_uses_per_pattern=1, leap_below=0.85)
MEANS_WEIGHT = 2


def standardized(vectors: Vectors, background: Vectors) -> Vectors:
    """As unit vectors. A few dimensions of a transformer would otherwise decide every cosine."""
    return unit((vectors - background.mean(axis=0)) / background.std(axis=0).clip(TINY))


def change_score(early: Vectors, late: Vectors) -> float | None:
    """The mean cosine distance of early from late uses, blended with the distance of their means.

    Neither grows as a sample shrinks, since no use is paired with itself.
    """
    if min(len(early), len(late)) < 2:
        return None
    across = float(early.mean(axis=0) @ late.mean(axis=0))
    between_means = np.sqrt(max(_within(early) + _within(late) - 2 * across, 0))
    return float((1 - across + MEANS_WEIGHT * between_means) / (1 + MEANS_WEIGHT))


def _within(vectors: Vectors) -> float:
    total, count = vectors.sum(axis=0), len(vectors)
    return float((total @ total - count) / (count * (count - 1)))
