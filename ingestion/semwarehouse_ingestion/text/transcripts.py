"""Transcribers' notes, such as (Inaudible) and [Applause], which nobody said.

A note is a bracket that names an event of the room or the recording, and has the form of a label.
"(Laughter is good for you.)" and "the arts (music, drama)" are prose.
"""

import re

import polars as pl

from semwarehouse_ingestion.series import change_matching

_EVENTS = (
    # English
    r"[iu]naudibles?|unintelligible|indiscernible|indistinct|illegible|cross[ -]?talk"
    r"|voices? ?overlap(?:ped|ping|s)?|overlapping (?:voices|speakers|speech)|audio (?:cut|gap)"
    r"|off[ -]mi(?:c|ke|crophone)|simultaneous (?:speech|speaking|conversation)"
    r"|(?:general)?laughter|laughs|laughing|chuckles|applause|applauding|cheers|cheering|booing|boos"
    r"|ovation|coughs|sighs|clears throat|hear, hear|interjections?|interpretation not provided"
    # German, Dutch and the Nordic languages
    r"|beifall|heiterkeit|zurufe?|zwischenrufe?|gegenrufe?|lachen|gelächter|unverständlich"
    r"|applaus|gelach|hilariteit|geroffel|onverstaanbaar|applåder|bifald|munterhet"
    # Romance and Slavic languages
    r"|applaudissements|rires|sourires|exclamations|protestations|brouhaha|aplausos|risas|rumores"
    r"|risos|palmas|inaudível|applausi|ilarità|aplauze|oklaski|wesołość|potlesk|smích|pljesak"
    r"|аплодисменты|смех|неразборчиво|оплески"
)
# Common words too, so they count only in square brackets or between sentences.
_COMMON = (
    r"music(?: playing)?|silence|pause|(?:background )?noise|recess|break|interruption|phonetic"
    r"|disturbance|commotion|gavel|unruhe|widerspruch|musik|musique|música|musica|музыка"
)
# What may follow the event: who, where, when, or another event.
_LINKS = (
    r"and|from|in|on|at|by|of|for|words?|attempt|bei|beim|im|auf|von|vom|der|des|und|sowie|sur|et"
    r"|de|du|dans|en|y|e|do|da|dos|dei|dai|del|dal|bij|van|na|z|w|v|в|и"
)
_MAX_WORDS_BEFORE = 2
_MAX_COMMON_WORDS = 3

_HAS_NOTE = (
    rf"[(\[] ?(?:[^\s()\[\]]+ ){{0,{_MAX_WORDS_BEFORE}}}(?i:{_EVENTS}|(?:{_COMMON})[.!? ]*[)\]])"
)
# Apart, as a pattern that starts with one literal character is much quicker to search for.
_BRACKETS = (
    re.compile(r"\(([^()]{3,400}+(?:\([^()]{1,40}\)[^()]{0,200}+){0,9})\)"),
    re.compile(r"\[([^\[\]]{3,200}+)\]"),
)
_LABEL = re.compile(
    rf"(?P<before>(?:[^\W\d]+ ){{0,{_MAX_WORDS_BEFORE}}}?)(?:{_EVENTS}|(?P<common>{_COMMON}))"
    rf"(?:[.!?]*|(?P<after> ?[,;:.!–—/].*| - .*| (?:{_LINKS})\b.*| \d.*))",
    re.IGNORECASE,
)


def without_notes(texts: pl.Series) -> pl.Series:
    """Of texts whose spaces are collapsed."""
    return change_matching(texts, _HAS_NOTE, _without_notes)


def _without_notes(text: str) -> str:
    for bracket in _BRACKETS:
        text = bracket.sub(_kept, text)
    return re.sub("   *", " ", text).strip(" ")


def _kept(bracket: re.Match[str]) -> str:
    inside = bracket[1].strip()
    if not (label := _LABEL.fullmatch(inside)):
        return bracket[0]
    before = bracket.string[max(bracket.start() - 3, 0) : bracket.start()].rstrip(" \"”'’")
    is_square, is_apart = bracket[0][0] == "[", before[-1:] in ".!?:)]–—-"
    if label["common"]:
        is_short = inside.count(" ") < _MAX_COMMON_WORDS and not label["after"]
        is_note = is_short and (is_square or (is_apart and not label["before"]))
    elif label["before"] or label["after"]:
        has_time = re.fullmatch(r"[ ,\d:.-]+", label["after"] or "")
        is_note = is_square or bool(has_time) or (is_apart and inside[0].isupper())
    else:
        is_note = True
    return " " if is_note else bracket[0]
