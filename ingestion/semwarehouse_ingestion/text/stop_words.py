"""The words left out of `top_words`. Training and every test keep them."""

import polars as pl

# scikit-learn's English list also holds these, which carry meaning in speeches and papers.
CONTENT_WORDS = {"amount", "bill", "cry", "detail", "fire", "front", "interest", "mill", "system"}


def is_stop_word(words: pl.Series) -> pl.Series:
    # Imported here, as it takes a second and one task of a build needs it.
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    stop_words = pl.Series(sorted(ENGLISH_STOP_WORDS - CONTENT_WORDS))
    return words.str.to_lowercase().is_in(stop_words.implode()) | ~words.str.contains(r"\p{L}")
