"""A sense's theme: the neighbours that tell it from the word's other senses and from the corpus."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.senses.clustering import TINY, Floats, document_weights
from semwarehouse_ingestion.analyses.senses.uses import NO_WORD, OFFSETS
from semwarehouse_ingestion.records import Integers

THEME_WORDS, CANDIDATES = 20, 50
CLOSENESS = 1 / np.sqrt(abs(OFFSETS))
# A neighbour with this share of all tokens counts half.
HALF_WEIGHT_SHARE = 2e-3
# A stop word is telling only as part of a phrase: next to the word in this share of the uses,
# and this many times as often as expected.
PHRASE_SHARE, PHRASE_RATIO = 0.3, 4
# Added to every count, so that a word that is seen in a document or two tells little.
PRIOR_DOCUMENTS = 2
# What is left of the score of a word that comes from a single unit of evidence.
MIN_SPREAD = 0.01


class Background(NamedTuple):
    """For each id of the corpus."""

    shares: NDArray[np.floating]
    is_stop_word: NDArray[np.bool_]


def find_themes(
    windows: NDArray[np.int32],
    senses: Integers,
    documents: Integers,
    units: NDArray[np.uint64],
    corpus: Background,
) -> list[Integers]:
    """Each sense's ids, the most telling first. `units` is [use, clustering]."""
    is_counted = (windows != NO_WORD) & (~corpus.is_stop_word[windows] | (abs(OFFSETS) == 1))
    use, offset = np.nonzero(is_counted)
    ids, neighbor = np.unique(windows[use, offset], return_inverse=True)
    of_use = document_weights(documents)
    sizes, amounts = np.bincount(senses, of_use)[:, None], CLOSENESS[offset] * of_use[use]
    cells = senses[use] * len(ids) + neighbor
    totals = np.bincount(cells, amounts, len(sizes) * len(ids))
    counts = totals.astype(np.float64).reshape(len(sizes), len(ids))
    elsewhere = (counts.sum(axis=0) - counts) / (sizes.sum() - sizes).clip(TINY)
    expected = sizes * np.maximum(elsewhere, corpus.shares[ids] * CLOSENESS.sum())
    weights = HALF_WEIGHT_SHARE / (HALF_WEIGHT_SHARE + corpus.shares[ids])
    scores = weights * counts * np.log((counts + PRIOR_DOCUMENTS) / (expected + PRIOR_DOCUMENTS))
    is_phrase = counts >= np.maximum(PHRASE_SHARE * sizes, PHRASE_RATIO * expected)
    scores *= ~corpus.is_stop_word[ids] | is_phrase

    is_candidate = np.zeros(scores.shape, bool)
    for chosen, of_sense in zip(is_candidate, scores, strict=True):
        chosen[_best(of_sense, CANDIDATES)] = True
    kept = np.flatnonzero(is_candidate.take(cells))
    spreads = [_spread(cells[kept], unit[use[kept]], amounts[kept], counts) for unit in units.T]
    scores *= is_candidate * np.min(spreads, axis=0).clip(MIN_SPREAD)
    return [ids[_best(of_sense, THEME_WORDS)].astype(np.int64) for of_sense in scores]


def _best(scores: Floats, count: int) -> Integers:
    """The places of the highest positive scores, in order. Only those few are sorted."""
    floor = np.partition(scores, -count)[-count] if len(scores) > count else 0
    high = np.flatnonzero((scores >= floor) & (scores > 0))
    return high[np.argsort(-scores[high], kind="stable")[:count]]


def _spread(cells: Integers, units: NDArray[np.uint64], amounts: Floats, counts: Floats) -> Floats:
    """For each cell, the chance that two of its occurrences are in different units, squared."""
    unit = np.unique(units, return_inverse=True)[1]
    pair = np.unique(unit * counts.size + cells, return_inverse=True)[1]
    together = np.bincount(cells, amounts * np.bincount(pair, amounts)[pair], counts.size)
    return np.asarray((1 - together.reshape(counts.shape) / np.square(counts).clip(TINY)) ** 2)
