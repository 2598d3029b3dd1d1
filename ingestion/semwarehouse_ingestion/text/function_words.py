"""Tells function words by how they behave, and stop words, which displays leave out.

Grammar keeps some places in a sentence for a closed class of words. Rare words are nearly all of
the open classes, so a word that stands where rare words seldom do is a function word.
"""

from typing import NamedTuple

import numpy as np
import polars as pl
import scipy
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers, TokenStream
from semwarehouse_ingestion.text.stop_words import listed_stop_words

NO_CONTENT = r"^\PL*$|^[\p{Latin}\p{Greek}\p{Cyrillic}\p{Hiragana}]\p{M}*$"
SAMPLE_TOKENS, MIN_TOKENS_PER_DOCUMENT = 2_000_000, 2000
# Only these can be function words, and all others count as rare.
COMMON_WORDS = 400
# A neighbour with fewer uses says only that it is rare.
MIN_USES = 8
# Each neighbour is taken to have stood beside so many rare words already, at the usual rate.
PRIOR_USES = 2
# Log odds of being a function word: the weights of openness, log frequency and log relative
# length, and a constant. A logistic regression on English and Norwegian stop lists gave them.
FUNCTION_WEIGHTS = (-2.0, 0.6, -2.7, 3.4)
# Between these, a word's neighbours do not tell its class, and the odds must be beyond doubt.
CLOSED, OPEN, SURE_ODDS = -0.2, 0.3, 1.5
# Of a word's uses: no one neighbour counts for more, so that a set phrase does not decide.
MAX_NEIGHBOR_SHARE = 0.15


class WordClasses(NamedTuple):
    """Each has a value for every word id. Numbers and lone letters are in both."""

    # By behaviour alone. Such a word gets no collocates, and its changes count for less.
    is_function: NDArray[np.bool_]
    # Also the words of the language's stop list, unless they behave as content words here.
    is_stop: NDArray[np.bool_]


def classify_words(words: pl.DataFrame, stream: TokenStream, language: str | None) -> WordClasses:
    """`words` has word and count for each id of `stream`, whose documents are in random order."""
    lowered, counts = words["word"].str.to_lowercase(), words["count"].to_numpy()
    order = np.lexsort((lowered.rank("ordinal").to_numpy(), -counts.astype(np.int64)))
    ranks = np.argsort(order)
    openness = _openness(ranks[_sample(stream)], len(ranks))[ranks]
    is_common = ranks < COMMON_WORDS
    length = np.log(lowered.str.len_chars().to_numpy().clip(1))
    length -= np.median(length[is_common])
    features = [openness, np.log(counts.clip(1) / counts.sum()), length, np.ones(len(counts))]
    odds = np.dot(FUNCTION_WEIGHTS, features)
    is_function = is_common & (odds > np.where(openness < CLOSED, 0, SURE_ODDS))
    is_function |= lowered.str.contains(NO_CONTENT).to_numpy()
    is_listed = lowered.is_in(listed_stop_words(language or "en").implode()).to_numpy()
    is_content = (openness > OPEN) & (odds < 0)
    return WordClasses(is_function, is_function | is_listed & ~is_content)


def _sample(stream: TokenStream) -> NDArray[np.int32]:
    per_document = max(MIN_TOKENS_PER_DOCUMENT, SAMPLE_TOKENS // len(stream.starts))
    lengths = np.minimum(stream.ends - stream.starts, per_document)
    heads = TokenStream(stream.ids, stream.starts, stream.starts + lengths)
    return next(heads.chunks(SAMPLE_TOKENS))[1]


def _openness(ranks: Integers, words: int) -> NDArray[np.float64]:
    """For each rank: how much its two neighbours raise the log odds of a rare word between them.

    Nouns get about 1 and prepositions -1. It is NaN where the sample cannot tell.
    """
    uses = np.bincount(ranks, minlength=words)
    is_rare, openness = np.arange(words) >= COMMON_WORDS, np.zeros(words)
    usual = uses[is_rare].sum() / len(ranks)
    if not 0 < usual < 1:
        return openness * np.nan
    neighbors = np.where(uses[ranks] >= MIN_USES, ranks, words)
    for own, beside in ((ranks[1:], neighbors[:-1]), (ranks[:-1], neighbors[1:])):
        pairs, count = np.unique(own << 32 | beside, return_counts=True)
        word, neighbor = pairs >> 32, pairs & (2**32 - 1)
        # The word itself is left out, or "united" would make a closed class of "states".
        others = np.bincount(neighbor, count)[neighbor] - count
        rare = np.bincount(neighbor, count * is_rare[word])[neighbor] - count * is_rare[word]
        share = (rare + PRIOR_USES) / (others + PRIOR_USES / usual)
        odds = scipy.special.logit(share) - scipy.special.logit(usual)
        weight = np.where(neighbor < words, count.clip(max=MAX_NEIGHBOR_SHARE * uses[word]), count)
        openness += np.bincount(word, weight * odds, words) / uses.clip(1)
    return np.where(uses >= MIN_USES, openness, np.nan)
