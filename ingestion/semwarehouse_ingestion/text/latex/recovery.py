"""Where prose resumes after something that was opened and never closed."""

import re

from semwarehouse_ingestion.text.latex.syntax import GROUP, HEADING, find

# Four plain words in a row all but never occur in a formula, outside braces.
_WORDS = r"(?<![^\s(])(?:(?:[^\W\d_]{2,}+|[aAI])[,.;:]?\s++){3}[^\W\d_]{2}"
_BREAK = rf"\n[ \t]*+\n|{HEADING}|\\(?:begin|end)\{{document\}}"

_PARAGRAPH_END = re.compile(_BREAK)
_PROSE_START = re.compile(rf"{_BREAK}|{_WORDS}")
_GROUP_OR_WORDS = re.compile(rf"{GROUP}|({_WORDS})")


def paragraph_end(text: str, position: int) -> int:
    return find(_PARAGRAPH_END, text, position)


def prose_start(text: str, position: int) -> int:
    """The next run of plain words, or the end of the paragraph if that comes first."""
    return find(_PROSE_START, text, position)


def holds_prose(formula: str) -> bool:
    """Whether what lies between two dollars is a sentence, so that they are not a pair."""
    return any(_GROUP_OR_WORDS.findall(formula))
