"""The first pass: remove comments and verbatim text, inside which LaTeX's rules do not hold."""

import re

from semwarehouse_ingestion.text.latex import marks
from semwarehouse_ingestion.text.latex.recovery import paragraph_end

_VERBATIM_ENVIRONMENTS = (
    r"[BL]?[vV]erbatim(?:tab)?|spverbatim|lstlisting|minted|alltt|comment|filecontents|CCSXML"
    r"|Sinput|Soutput|pycode"
)
_VERBATIM = re.compile(
    rf"\\(?:begin ?\{{(?P<environment>(?:{_VERBATIM_ENVIRONMENTS})\*?)\}}(?!\}})"
    r"|(?:url|path|nolinkurl|doi)\{[^{}\n]*+\}"
    r"|(?P<link>href)\{[^{}\n]*+\}"
    r"|(?:[vV]erb\*?|lstinline(?:\[[^\[\]\n]*+\])?|mintinline\{\w++\})"
    r"(?:\{[^{}\n]*+\}|(?P<fence>[^a-zA-Z\s{}\\]).{0,300}?(?P=fence)))"
)
# A comment takes its line's end with it, unless a blank line follows.
_COMMENT = re.compile(r"%(?<!\\%).*+(?:\n[ \t]*+(?!\n))?")


def remove_comments_and_verbatim(source: str) -> str:
    text = _normalize(source)
    kept: list[str] = []
    start = position = 0
    while match := _VERBATIM.search(text, position):
        line_start = max(position, text.rfind("\n", position, match.start()))
        if comment := _COMMENT.search(text, line_start, match.start()):
            position = text.find("\n", comment.start()) + 1 or len(text)
            continue
        kept.append(text[start : match.start()])
        position = match.end()
        if environment := match["environment"]:
            position = _environment_end(text, position, environment)
        kept.append(marks.COMMENT if match["link"] else marks.GAP)
        start = position
    kept.append(text[start:])
    return _COMMENT.sub(marks.COMMENT, "".join(kept))


def _normalize(source: str) -> str:
    for mark in (*marks.ALL, "\ufeff", "\f"):
        source = source.replace(mark, " ")
    if "\r" in source:
        source = source.replace("\r\n", "\n").replace("\r", "\n")
    return source.replace("\\\\", "\\" + marks.LINE_BREAK)


def _environment_end(text: str, position: int, name: str) -> int:
    edge = re.compile(rf"\\(?:begin|(end)) ?\{{{re.escape(name)}\}}").search(text, position)
    return edge.end() if edge and edge[1] else paragraph_end(text, position)
