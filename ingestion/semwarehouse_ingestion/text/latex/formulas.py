"""Formulas between dollars, and the punctuation that a formula holds for its sentence."""

import re

from semwarehouse_ingestion.text.latex.marks import COMMENT, GAP, LINE_BREAK
from semwarehouse_ingestion.text.latex.recovery import holds_prose, prose_start
from semwarehouse_ingestion.text.latex.syntax import GROUP, SOFT_NEWLINE, Step

# The usual formula, which needs no second look: one line, ending in no space or punctuation.
PLAIN_FORMULA = r"\$(?:[^$\\\n]++|\\(?!text|[mh]box).)++(?<![ (~.,;])\$"

# Dollars within braces, as in \text{if $x$}, do not close the formula, unless the braces are amiss.
_BALANCED = rf"(?:[^$\\{{}}\n]++|\\.?|{SOFT_NEWLINE}|{GROUP})*+"
_UNBALANCED = rf"(?:[^$\\\n]++|\\.?|{SOFT_NEWLINE})*+"
_REST = re.compile(rf"({_BALANCED}|{_UNBALANCED})\$")

_TRAILER = re.compile(
    rf"\\(?:label|tag|end|[a-z]*label)\*?\{{[^{{}}]*+\}}|\\(?:nonumber|notag|q?quad|right\.)"
    rf"|\\[,;:!{LINE_BREAK}]|[\s{{}}~&{COMMENT}]++"
)
_TRAILER_LENGTH = 100


def skip_dollars(text: str, position: int) -> Step:
    """Skip the formula whose first dollar is just before `position`, or that dollar if stray."""
    displayed = text.startswith("$", position)
    position += displayed
    match = _REST.match(text, position)
    if match is None or holds_prose(match[1]):
        return GAP, prose_start(text, position) if displayed else position
    end = match.end() + (displayed and text.startswith("$", match.end()))
    return closing_punctuation(match[1]), end


def closing_punctuation(formula: str) -> str:
    """A gap, with the comma or full stop that the formula ends in."""
    ending = _TRAILER.sub("", formula[-_TRAILER_LENGTH:])
    punctuated = ending.endswith((".", ",", ";")) and not ending.endswith("..")
    return GAP + ending[-1] if punctuated else GAP
