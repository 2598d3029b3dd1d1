"""Published lists of stop words."""

import runpy
from contextlib import suppress
from functools import cache
from importlib.metadata import distribution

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
        return pl.Series(sorted(_english()))
    listed = pl.Series(sorted(stopwordsiso.stopwords(code)) if code else [], dtype=pl.String)
    return fold_letters(listed, TextSettings(rules=2, language=language))


def _english() -> frozenset[str]:
    """scikit-learn's list. Its file is run alone, as importing the package takes over a second."""
    with suppress(OSError, KeyError):
        file = distribution("scikit-learn").locate_file("sklearn/feature_extraction/_stop_words.py")
        return frozenset(runpy.run_path(str(file))["ENGLISH_STOP_WORDS"])
    # The file's name is private, so a later version may move it.
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    return frozenset(ENGLISH_STOP_WORDS)
