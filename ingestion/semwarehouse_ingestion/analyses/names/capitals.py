"""Tells names, and uses of a common word as a name, by their capitals in running text."""

from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.text.spans import Spans

# Any word may have a capital after these, or after a number, as in a heading or a list.
OPENERS = [ord(mark) for mark in '.!?:"“„«»‘¿¡…—–•*#>|0123456789']
# By code point. The last entry stands for all later ones.
IS_OPENER = np.isin(np.arange(max(OPENERS) + 2), OPENERS)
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


def read_capitals(texts: pl.Series, spans: Spans) -> Flags:
    """[(has a capital, is in running text), token]. A text all in one case has neither."""
    # A stop after each text keeps its first word from seeming to go on from the last.
    letters = np.frombuffer(".".join([*texts.to_list(), " "]).encode("utf-32-le"), np.uint32)
    start, end, lengths = spans.starts, spans.ends, np.diff(spans.firsts)

    initial = letters.take(start)
    is_upper = np.bincount(initial) > 0
    is_upper[is_upper] = [chr(letter).istitle() for letter in np.flatnonzero(is_upper)]
    at = np.flatnonzero(is_upper.take(initial))
    share = np.diff(at.searchsorted(spans.firsts)) / lengths.clip(1)
    has_cases = (share > MIN_CAPITAL_SHARE) & (share < MAX_CAPITAL_SHARE)
    # English "I'm" has a capital, and is nobody's name.
    is_alone = (end[at] - start[at] <= 1) | np.isin(letters[start[at] + 1], APOSTROPHES)
    at = at[~is_alone | (initial[at] != ord("I"))]
    is_capital, is_running = flags = np.array([[False], [True]]).repeat(len(start), axis=1)
    is_capital[at] = True

    opens = _follow_openers(letters, start, at)
    # "Table 3" and "Article 51" are labels.
    after = letters[end[at] + 1]
    is_label = (letters[end[at]] == ord(" ")) & (after >= ord("0")) & (after <= ord("9"))
    padded = np.pad(is_capital, NEIGHBORS, mode="reflect").view(np.uint8)
    nearby = sum(padded[step:].take(at) for step in range(2 * NEIGHBORS + 1)) - 1
    # In a title most words have a capital. One that has none is a common word wherever it is.
    is_running[at] = ~opens & ~is_label & (nearby <= NEIGHBORS)
    # A piece that a hyphen joins to a name is part of it: "Ki-moon", "al-Assad".
    names = at[~opens]
    is_common = ~is_capital
    for step in (1, -1):
        name = names[(names + step >= 0) & (names + step < len(start))]
        first = np.minimum(name, name + step)
        is_joined = (start[first + 1] == end[first] + 1) & np.isin(letters[end[first]], HYPHENS)
        name = name[is_joined & is_common[name + step]]
        flags[:, name + step] = flags[:, name]
    return np.asarray(flags & has_cases.repeat(lengths))


def _follow_openers(letters: NDArray[np.uint32], starts: Integers, tokens: Integers) -> Flags:
    """Whether an opener comes after the start of the token before, which may keep its stop."""
    first = starts[(tokens - 1).clip(0)]
    sizes = starts[tokens] - first
    ends = sizes.cumsum()
    between = letters.take(np.arange(sizes.sum()) + (first - ends + sizes).repeat(sizes))
    openers = np.flatnonzero(IS_OPENER.take(between, mode="clip"))
    opens = tokens == 0
    opens[ends.searchsorted(openers, "right")] = True
    return np.asarray(opens)


def follows_article(tokens: Integers, is_article: Flags, is_capital: Flags) -> Flags:
    """Whether each of these tokens does, directly or across an adjective."""
    across = is_article.take(tokens - 2, mode="wrap") & ~is_capital[tokens - 1]
    return np.asarray(is_article[tokens - 1] | across)


def judge_names(running: Integers, capitals: Integers, after_articles: Integers) -> Names:
    """From each word's uses in running text, those with a capital, and those after an article."""
    if after_articles.sum() > GERMAN_SHARE * running.sum():
        capitals = capitals * (after_articles < NOUN_SHARE * capitals)
    share = capitals / running.clip(1)
    is_common = (running - capitals >= MIN_COMMON_USES) & (share <= MAX_MIXED_SHARE)
    is_name = (share >= NAME_SHARE) & ~is_common
    is_mixed = ~is_name & (share >= MIN_MIXED_SHARE) & (capitals >= MIN_NAME_USES)
    return Names(is_name, is_mixed)
