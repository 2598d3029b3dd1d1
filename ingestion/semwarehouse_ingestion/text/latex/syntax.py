"""Groups, options and arguments.

Every pattern is possessive and gives up past MAX_NESTING open braces. A character is therefore
read on behalf of at most that many openers, closed or not, which keeps scanning linear.
"""

import re

from semwarehouse_ingestion.text.latex.marks import COMMENT, PARAMETER

MAX_NESTING = 12

# What a command prints, and the position after everything that it consumed.
Step = tuple[str, int]

NAME = r"[a-zA-Z@]++"
CONTROL = rf"\\(?:{NAME}|[\s\S])"
SOFT_NEWLINE = r"\n(?![ \t]*+\n)"
SPACE = rf"[ \t{COMMENT}]*+(?:{SOFT_NEWLINE}[ \t{COMMENT}]*+)?+"
HEADING = r"\\(?:chapter|(?:sub)*+section)(?![a-zA-Z])"


def _nested_braces(content: str) -> str:
    group = rf"\{{(?:{content})*+\}}"
    for _ in range(MAX_NESTING - 1):
        group = rf"\{{(?:{content}|{group})*+\}}"
    return group


GROUP = _nested_braces(rf"[^{{}}\\\n]++|\\.?|{SOFT_NEWLINE}")
# Definitions, notes and authors' macros may hold several paragraphs, if their braces balance.
LONG_GROUP = _nested_braces(r"[^{}\\]++|\\.?")
OPTION = rf"\[(?:[^\[\]{{}}\n]++|{SOFT_NEWLINE}|{GROUP}|\[[^\[\]\n]*+\])*+\]"

_OPTIONS = rf"\*?(?:{SPACE}{OPTION})*+"
_TOKEN = rf"{CONTROL}|{PARAMETER}\d|[^\s{{}}$]"
_OPTION = re.compile(rf"{SPACE}({OPTION})")
_LEADING_OPTIONS = re.compile(_OPTIONS)
_ARGUMENT = re.compile(rf"{SPACE}(?:({LONG_GROUP})|({_TOKEN}))")
# Of an argument that never closes, only the first word goes: it is the key or the length.
_DROPPED_ARGUMENT = re.compile(rf"{_OPTIONS}(?:{SPACE}(?:{GROUP}|\{{[^\s{{}}]*+|{_TOKEN}))?")


def read_argument(text: str, position: int) -> tuple[str | None, int]:
    """The next group's content or the next token; None if there is none or it never closes."""
    match = _ARGUMENT.match(text, position)
    if match is None:
        return None, position
    group, token = match.groups()
    return token or group[1:-1], match.end()


def read_option(text: str, position: int) -> tuple[str | None, int]:
    match = _OPTION.match(text, position)
    return (match[1][1:-1], match.end()) if match else (None, position)


def skip_options(text: str, position: int) -> int:
    """The position after a star and any bracketed options."""
    return skip(_LEADING_OPTIONS, text, position)


def skip_arguments(text: str, position: int, count: int) -> int:
    """The position after `count` arguments within the paragraph, each with its options."""
    for _ in range(count):
        position = skip(_DROPPED_ARGUMENT, text, position)
    if count == 0 or text.startswith("[", position):
        return skip_options(text, position)
    return position


def skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def find(pattern: re.Pattern[str], text: str, position: int) -> int:
    """Where the pattern next starts, or the end of the text."""
    match = pattern.search(text, position)
    return match.start() if match else len(text)
