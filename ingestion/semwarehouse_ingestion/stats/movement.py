"""How far a word's aligned vectors move, against those of words that are as well attested."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.stats import contrasts
from semwarehouse_ingestion.stats.arrays import Floats, divide, squared_lengths

# With this many uses, a slice's vector has half of the full weight.
HALF_WEIGHT_USES = 30
MAX_RATIO = 3.0
ROUNDING = 1e-5


def relative_movement(
    counts: Floats,
    times: Floats,
    slices: Iterable[tuple[Integers, Vectors]],
    is_reference: NDArray[np.bool_],
) -> Floats:
    """Each word's movement, relative to its peers'.

    `counts` [word, slice] is zero where a word has no vector. `slices` gives each slice's words
    that have one, and their unit vectors. A movement is a straight line and a parabola together.
    """
    shapes = contrasts.polynomials(counts / (counts + HALF_WEIGHT_USES), times, degree=2)
    moved = np.zeros((len(counts), 2, 0), np.float32)
    for number, (words, vectors) in enumerate(slices):
        if len(words):
            moved = moved if moved.size else np.zeros((len(counts), 2, vectors.shape[1]), "f")
            moved[words] += shapes[words, :, number, None].astype(np.float32) * vectors[:, None]
    noise = divide(shapes**2, counts[:, None]).sum(axis=(1, 2))
    return relative_to_peers(np.sqrt(squared_lengths(moved).sum(axis=1)), noise, is_reference)


def relative_to_peers(lengths: Floats, noise: Floats, is_reference: NDArray[np.bool_]) -> Floats:
    """Each length over the median among reference words with as much `noise`, or 1 if it has none.

    So a word gains nothing by being rare.
    """
    lengths, known, ratios = lengths + ROUNDING, noise > 0, np.ones(len(lengths))
    if len(reference := np.flatnonzero(known & is_reference)):
        by_noise = reference[np.argsort(noise[reference], kind="stable")]
        bands = np.array_split(by_noise, 1 + int(len(reference) ** 0.5 / 2))
        medians = np.log([[np.median(noise[band]), np.median(lengths[band])] for band in bands])
        ratios[known] = lengths[known] / np.exp(np.interp(np.log(noise[known]), *medians.T))
    return ratios.clip(1 / MAX_RATIO, MAX_RATIO)
