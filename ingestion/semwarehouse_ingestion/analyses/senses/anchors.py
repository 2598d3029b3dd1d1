"""Knows a corrected word's senses by their uses, so that they outlast any rebuild.

A use has three keys, and is recognized by any: its document's id and its offset; the document's
date and length and the offset, as --lemmatize changes an id that was made from the tokens; and the
words around it, which survive other ids and most --phrases.
"""

from base64 import b64decode, b64encode
from zlib import crc32

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.senses.clustering import (
    Grain,
    Patterns,
    document_weights,
    k_means,
    mean_by,
)
from semwarehouse_ingestion.analyses.senses.state import Anchors
from semwarehouse_ingestion.analyses.senses.uses import Uses
from semwarehouse_ingestion.corpus.corpus import Corpus, Selection
from semwarehouse_ingestion.records import Integers, Vectors

MAX_ANCHORS, KEYS = 1200, 3
CONTEXT = np.r_[-3:0, 1:4]
# A sense is still there if this share of its anchors are, and this many unless it had fewer.
MIN_FOUND_SHARE, MIN_FOUND = 0.1, 3
# A cluster is a new sense if its uses are anchors at under this share of the rate of all uses.
NEW_BELOW = 0.2
UNKNOWN = -1

Keys = NDArray[np.uint32]


def keys_of(corpus: Corpus, uses: Uses) -> Keys:
    """[use, key]"""
    documents = corpus.documents(Selection(), "id", "length")[uses.documents]
    starts, ends = (documents[edge].to_numpy()[:, None] for edge in ("start", "end"))
    near = uses.places[:, None] + CONTEXT
    ids = np.asarray(corpus.ids).take(near, mode="clip")
    words = corpus.words()["word"].gather(ids.ravel())
    words = words.zip_with(pl.Series(((starts <= near) & (near < ends)).ravel()), pl.Series([""]))
    contexts = words.reshape(ids.shape).arr.join(" ")
    offset = pl.Series(uses.places - starts[:, 0])
    places = documents.select(
        by_id=pl.concat_str("id", offset, separator=" "),
        by_size=pl.concat_str("date", "length", offset, separator=" "),
    )
    return np.array([[crc32(t.encode()) for t in texts] for texts in (*places, contexts)], "<u4").T


def make_anchors(keys: Keys, senses: Integers) -> Anchors:
    return {
        str(sense): b64encode(keys[senses == sense].tobytes()).decode()
        for sense in np.unique(senses)
    }


def recognize(anchors: Anchors, keys: Keys) -> Integers:
    """The sense that each use had, or UNKNOWN."""
    senses, candidates = np.full(len(keys), UNKNOWN), []
    for number, column in enumerate(keys.T):
        _, firsts, counts = np.unique(column, return_index=True, return_counts=True)
        # Uses with the same words around them have one sense, and the first stands for them.
        candidates.append(firsts if number == KEYS - 1 else firsts[counts == 1])
    for sense, text in anchors.items():
        stored = missing = np.frombuffer(b64decode(text), "<u4").reshape(-1, KEYS)
        found = np.zeros(len(keys), bool)
        for number, rows in enumerate(candidates):
            found[rows] |= np.isin(keys[rows, number], missing[:, number])
            missing = missing[~np.isin(missing[:, number], keys[rows, number])]
        needed = max(MIN_FOUND_SHARE * len(stored), min(MIN_FOUND, len(stored)))
        if len(stored) - len(missing) >= needed:
            senses[found & (senses == UNKNOWN)] = int(sense)
    return senses


def anchored_patterns(
    vectors: Vectors,
    documents: Integers,
    grain: Grain,
    known: Integers,
    fresh: Integers,
    first_new: int,
) -> Patterns:
    """Of the `known` senses, and of those `fresh` ones that have hardly a known use."""
    is_known = known != UNKNOWN
    rates = np.bincount(fresh, is_known) / np.bincount(fresh).clip(1)
    is_new = rates <= NEW_BELOW * is_known.mean()
    numbers = np.where(is_new, first_new + is_new.cumsum() - 1, UNKNOWN)
    senses = np.where(is_known, known, numbers[fresh])
    weights, means, of_pattern = document_weights(documents), [], []
    for sense in np.unique(senses[senses != UNKNOWN]):
        own = senses == sense
        pattern = k_means(vectors[own], weights[own], grain, own.sum() / (senses != UNKNOWN).sum())
        means.append(mean_by(vectors[own], pattern, weights[own]))
        of_pattern += [sense] * len(means[-1])
    return Patterns(np.concatenate(means), np.array(of_pattern))
