"""A sense's theme: the neighbours that tell it from the word's other senses and from the corpus."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.senses.clustering import TINY, document_weights
from semwarehouse_ingestion.analyses.senses.uses import NO_WORD, OFFSETS
from semwarehouse_ingestion.records import Integers

THEME_WORDS = 20
CLOSENESS = 1 / np.sqrt(abs(OFFSETS))
# A neighbour with this share of all tokens counts half, and a stop word for less still.
HALF_WEIGHT_SHARE, STOP_WORD_WEIGHT = 2e-3, 0.2
# Added to every count, so that a word that is seen in a document or two tells little.
PRIOR_DOCUMENTS = 2


class Background(NamedTuple):
    """For each id of the corpus."""

    shares: NDArray[np.floating]
    is_stop_word: NDArray[np.bool_]


def find_themes(
    windows: NDArray[np.int32], senses: Integers, documents: Integers, corpus: Background
) -> list[Integers]:
    """Each sense's ids, the most telling first. Every document weighs the same."""
    use, offset = np.nonzero(windows != NO_WORD)
    ids, neighbor = np.unique(windows[use, offset], return_inverse=True)
    of_use = document_weights(documents)
    sizes = np.bincount(senses, of_use)[:, None]
    cells = senses[use] * len(ids) + neighbor
    counts = np.bincount(cells, CLOSENESS[offset] * of_use[use], len(sizes) * len(ids))
    counts = counts.reshape(len(sizes), len(ids))
    elsewhere = (counts.sum(axis=0) - counts) / (sizes.sum() - sizes).clip(TINY)
    expected = sizes * np.maximum(elsewhere, corpus.shares[ids] * CLOSENESS.sum())
    weights = HALF_WEIGHT_SHARE / (HALF_WEIGHT_SHARE + corpus.shares[ids])
    weights *= np.where(corpus.is_stop_word[ids], STOP_WORD_WEIGHT, 1)
    scores = weights * counts * np.log((counts + PRIOR_DOCUMENTS) / (expected + PRIOR_DOCUMENTS))
    best = np.argsort(-scores, axis=1, kind="stable")[:, :THEME_WORDS]
    return [ids[order[of_sense[order] > 0]] for of_sense, order in zip(scores, best, strict=True)]
