"""Function words are told by where they stand, whatever a stop list says."""

import numpy as np
import polars as pl
import pytest

from semwarehouse_ingestion.records import TokenStream
from semwarehouse_ingestion.text.function_words import classify_words

ARTICLES, PREPOSITIONS = ["il", "un", "zo"], ["di", "con", "per"]
# The Italian list has the first two. Five letters make them as long as the rest.
NOUNS = ["stato", "paese", *(f"no{number:03}" for number in range(998))]


def classes_of(language, shuffle=False):
    rng = np.random.default_rng(0)
    words = [*ARTICLES, *PREPOSITIONS, *NOUNS, "1984", "nonostante"]
    odds = 1 / (np.arange(len(NOUNS)) + 20)
    nouns = 6 + rng.choice(len(NOUNS), 20_000, p=odds / odds.sum())
    phrases = np.stack([rng.integers(3, 6, 20_000), rng.integers(3, size=20_000), nouns], axis=1)
    ids = np.append(phrases, [len(words) - 2, len(words) - 1]).astype(np.int32)
    ids = rng.permutation(ids) if shuffle else ids
    table = pl.DataFrame({"word": words, "count": np.bincount(ids)})
    found = classify_words(table, TokenStream(ids, np.array([0]), np.array([len(ids)])), language)
    return [set(table["word"].filter(chosen)) for chosen in found]


@pytest.mark.parametrize(("language", "listed"), [("it", {"nonostante"}), ("ee", set())])
def test_a_listed_noun_is_no_stop_word_and_an_unlisted_article_is(language, listed):
    function_words, stop_words = classes_of(language)
    assert function_words == {*ARTICLES, *PREPOSITIONS, "1984"}
    assert stop_words == function_words | listed


def test_without_grammar_no_noun_is_taken_for_a_function_word():
    assert not classes_of("it", shuffle=True)[0] & set(NOUNS)
