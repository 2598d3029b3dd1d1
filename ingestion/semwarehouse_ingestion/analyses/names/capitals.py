"""Tells names from other words by their capitals in running text."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers

# Any word may have a capital after these, or after a number, as in a heading or a list.
OPENERS = np.array([ord(mark) for mark in '.!?:"“„«»‘¿¡…—–•*#>|0123456789'])
APOSTROPHES = [ord(mark) for mark in "'’"]
NEIGHBORS = 3
NAME_SHARE = 2 / 3
# German gives every noun a capital. There, a word that often follows an article is a noun.
GERMAN_ARTICLE = r"^(d(er|ie|as|en|em|es)|(k?ein|sein|ihr|unser|dies)(e[mnrs]?)?|[ia]m|zu[mr]|vom)$"
GERMAN_SHARE = 0.03
NOUN_SHARE = 0.2


def count_capitals(
    texts: pl.Series, spans: pl.DataFrame, is_article: NDArray[np.bool_]
) -> pl.DataFrame:
    """For each token of `spans`: whether it `is_running`, `is_capital` and `follows_article`."""
    # A stop after each text keeps its first word from seeming to go on from the last.
    letters = np.frombuffer((".".join(texts) + ". ").encode("utf-32-le"), np.uint32)
    lengths = texts.str.len_chars().to_numpy().astype(np.int64) + 1
    offset = (np.cumsum(lengths) - lengths)[spans["row"].to_numpy()]
    start, end = spans["start"].to_numpy() + offset, spans["end"].to_numpy() + offset

    initials, initial = np.unique(letters[start], return_inverse=True)
    is_capital = np.array([chr(letter).istitle() for letter in initials], bool)[initial]
    # English "I'm" has a capital, and is nobody's name.
    is_short = (end - start == 1) | np.isin(letters[start + 1], APOSTROPHES)
    is_capital &= ~(is_short & (letters[start] == ord("I")))
    openers = np.flatnonzero(np.isin(letters, OPENERS, kind="table"))
    # From the start of the token before, which may keep its stop.
    opens = np.diff(openers.searchsorted(start), prepend=-1) > 0
    # "Table 3" and "Article 51" are labels.
    after = letters[end + 1]
    is_label = (letters[end] == ord(" ")) & (after >= ord("0")) & (after <= ord("9"))
    capitals = np.cumsum(np.pad(is_capital, (NEIGHBORS + 1, NEIGHBORS), mode="reflect"))
    nearby = capitals[2 * NEIGHBORS + 1 :] - capitals[: len(start)] - is_capital
    across_adjective = np.roll(is_article, 2) & ~np.roll(is_capital, 1)
    return pl.DataFrame(
        {
            "is_running": ~opens & ~is_label & (nearby <= NEIGHBORS),
            "is_capital": is_capital,
            "follows_article": np.roll(is_article, 1) | across_adjective,
        }
    )


def are_names(running: Integers, capitals: Integers, after_articles: Integers) -> NDArray[np.bool_]:
    """From each word's uses in running text, those with a capital, and those after an article."""
    is_name = (capitals > 0) & (capitals >= NAME_SHARE * running)
    if after_articles.sum() > GERMAN_SHARE * running.sum():
        is_name &= after_articles < NOUN_SHARE * capitals
    return is_name
