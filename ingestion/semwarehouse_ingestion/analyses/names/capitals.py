"""Tells names, and uses of a common word as a name, by their capitals in running text."""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers

# Any word may have a capital after these, or after a number, as in a heading or a list.
OPENERS = np.array([ord(mark) for mark in '.!?:"“„«»‘¿¡…—–•*#>|0123456789'])
APOSTROPHES = [ord(mark) for mark in "'’"]
HYPHENS = [ord(mark) for mark in "-\u2010\u2011"]
NEIGHBORS = 3
# A text in which fewer or more words than this have a capital is all in one case.
MIN_CAPITAL_SHARE, MAX_CAPITAL_SHARE = 1e-4, 0.9
# Of a word's uses in running text. Between the first two, it is both a name and a common word.
MIN_MIXED_SHARE, MAX_MIXED_SHARE, NAME_SHARE = 0.05, 0.9, 2 / 3
MIN_NAME_USES, MIN_COMMON_USES = 3, 30
# German gives every noun a capital. There, a word that often follows an article is a noun.
GERMAN_ARTICLE = r"^(d(er|ie|as|en|em|es)|(k?ein|sein|ihr|unser|dies)(e[mnrs]?)?|[ia]m|zu[mr]|vom)$"
GERMAN_SHARE = 0.03
NOUN_SHARE = 0.2

Flags = NDArray[np.bool_]


class Names(NamedTuple):
    """Each has a value for every word."""

    is_name: Flags
    # A common word that is also used as a name.
    is_mixed: Flags


def read_capitals(texts: pl.Series, spans: pl.DataFrame) -> Flags:
    """[(has a capital, is in running text), token]. A text all in one case has neither."""
    # A stop after each text keeps its first word from seeming to go on from the last.
    letters = np.frombuffer((".".join(texts) + ". ").encode("utf-32-le"), np.uint32)
    lengths, row = texts.str.len_chars().to_numpy().astype(np.int64) + 1, spans["row"].to_numpy()
    offset = (np.cumsum(lengths) - lengths)[row]
    start, end = spans["start"].to_numpy() + offset, spans["end"].to_numpy() + offset

    initial = letters[start]
    is_upper = np.bincount(initial) > 0
    is_upper[is_upper] = [chr(letter).istitle() for letter in np.flatnonzero(is_upper)]
    is_capital = is_upper[initial]
    share = np.bincount(row, is_capital) / np.bincount(row).clip(1)
    has_cases = ((share > MIN_CAPITAL_SHARE) & (share < MAX_CAPITAL_SHARE))[row]
    # English "I'm" has a capital, and is nobody's name.
    at = np.flatnonzero(initial == ord("I"))
    is_capital[at] = (end[at] - start[at] > 1) & ~np.isin(letters[start[at] + 1], APOSTROPHES)
    # From the start of the token before, which may keep its stop.
    opens = np.zeros(len(start) + 1, bool)
    opens[0] = True
    openers = np.flatnonzero(np.isin(letters, OPENERS, kind="table"))
    opens[start.searchsorted(openers, side="right")] = True
    # "Table 3" and "Article 51" are labels.
    after = letters[end + 1]
    is_label = (letters[end] == ord(" ")) & (after >= ord("0")) & (after <= ord("9"))
    capitals = np.cumsum(np.pad(is_capital, (NEIGHBORS + 1, NEIGHBORS), mode="reflect"))
    nearby = capitals[2 * NEIGHBORS + 1 :] - capitals[: len(start)] - is_capital
    # In a title most words have a capital. One that has none is a common word wherever it is.
    is_running = ~is_capital | ~opens[:-1] & ~is_label & (nearby <= NEIGHBORS)
    flags = np.array([is_capital, is_running])
    # A piece that a hyphen joins to a name is part of it: "Ki-moon", "al-Assad".
    is_name = is_capital & ~opens[:-1]
    joined = np.flatnonzero((start[1:] == end[:-1] + 1) & np.isin(letters[end[:-1]], HYPHENS))
    for name, piece in ((joined, joined + 1), (joined + 1, joined)):
        is_part = is_name[name] & ~is_capital[piece]
        flags[:, piece[is_part]] = flags[:, name[is_part]]
    return np.asarray(flags & has_cases)


def follows_article(is_article: Flags, is_capital: Flags) -> Flags:
    """Directly, or across an adjective."""
    return np.asarray(np.roll(is_article, 1) | np.roll(is_article, 2) & ~np.roll(is_capital, 1))


def judge_names(running: Integers, capitals: Integers, after_articles: Integers) -> Names:
    """From each word's uses in running text, those with a capital, and those after an article."""
    if after_articles.sum() > GERMAN_SHARE * running.sum():
        capitals = capitals * (after_articles < NOUN_SHARE * capitals)
    share = capitals / running.clip(1)
    is_common = (running - capitals >= MIN_COMMON_USES) & (share <= MAX_MIXED_SHARE)
    is_name = (share >= NAME_SHARE) & ~is_common
    is_mixed = ~is_name & (share >= MIN_MIXED_SHARE) & (capitals >= MIN_NAME_USES)
    return Names(is_name, is_mixed)
