"""A whole source or a fragment of one, through the three passes."""

import re

from semwarehouse_ingestion.text.latex.comments import remove_comments_and_verbatim
from semwarehouse_ingestion.text.latex.marks import ABSTRACT, PARAGRAPH
from semwarehouse_ingestion.text.latex.prose import finish
from semwarehouse_ingestion.text.latex.scanner import Scanner
from semwarehouse_ingestion.text.latex.syntax import NAME, find

# More characters than this before the abstract are no title page.
MAX_FRONT_MATTER = 2000

_BEGIN_DOCUMENT = re.compile(r"\\begin\s*+\{document\}")
_PREAMBLE_COMMAND = re.compile(rf"\\(?:(begin ?\{{abstract\}})|({NAME}))")
_END_ABSTRACT = re.compile(r"\\end ?\{abstract\}")


def strip_latex(source: str) -> str:
    """The prose of a paper's abstract and body, a paragraph a line, with blank lines between.

    Any string is accepted, and the time taken is linear in its length.
    """
    text = remove_comments_and_verbatim(source)
    scanner = Scanner(len(text))
    begin = _BEGIN_DOCUMENT.search(text)
    if begin is None:
        return finish(scanner.render(text))
    abstracts = _read_preamble(scanner, text[: begin.start()])
    body = scanner.render(text[begin.end() :])
    # Authors often set the title and their names by hand, with no command that says so.
    body = body[body.find(ABSTRACT, 0, MAX_FRONT_MATTER) + 1 :]
    return finish(PARAGRAPH.join([*abstracts, body]))


def _read_preamble(scanner: Scanner, preamble: str) -> list[str]:
    """Teach the scanner the preamble's definitions, and return any abstract that stands there."""
    abstracts = []
    position = 0
    while match := _PREAMBLE_COMMAND.search(preamble, position):
        if match[1]:
            position = find(_END_ABSTRACT, preamble, match.end())
            abstracts.append(scanner.render(preamble[match.end() : position]))
        else:
            printed, position = scanner.command(match[2], preamble, match.end())
            if match[2].lower() == "abstract":
                abstracts.append(printed)
    return abstracts
