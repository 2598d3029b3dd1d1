"""Published lists of stop words."""

from functools import cache

import polars as pl
import stopwordsiso

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.text.folding import fold_letters
from semwarehouse_ingestion.text.languages import code_among


@cache
def listed_stop_words(language: str) -> pl.Series:
    """Empty if the language has no list. Many lists hold nouns, such as stato and Recht."""
    code = code_among(stopwordsiso.langs(), language)
    if code == "en":
        # The other list has 1,300 English words, "research" and "world" among them.
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        return pl.Series(sorted(ENGLISH_STOP_WORDS))
    listed = pl.Series(sorted(stopwordsiso.stopwords(code)) if code else [], dtype=pl.String)
    return fold_letters(listed, TextSettings(rules=2, language=language))
