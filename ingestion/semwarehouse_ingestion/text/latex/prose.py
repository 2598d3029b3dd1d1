"""The last pass: move notes out of sentences, close up gaps, and set plain punctuation."""

import re

from semwarehouse_ingestion.text.latex.marks import (
    ABSTRACT,
    BLANK,
    COMMENT,
    GAP,
    LEFT_BRACE,
    NOTE_END,
    NOTE_START,
    PARAGRAPH,
    PARAMETER,
    RIGHT_BRACE,
)

_BLANK_LINE = re.compile(r"\n[ \t]*+\n")
_NOTE = re.compile(f"{NOTE_START}([^{NOTE_START}{NOTE_END}]*+){NOTE_END}")
_UNPRINTED = f" \t\n{{}}~{COMMENT}"
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")

_TYPESETTING = (
    *((mark, "") for mark in ("{", "}", COMMENT, PARAMETER, ABSTRACT)),
    *((mark, " ") for mark in (BLANK, "\t", "\xa0", NOTE_START, NOTE_END)),
    (LEFT_BRACE, "{"),
    (RIGHT_BRACE, "}"),
    ("`", "'"),
)

# Brackets that only point at something that is gone, as in "(see Section \ref{...})".
_POINTER = r"[sS]ee|also|and|e\.g|i\.e|cf|(?i:section|figure|table|equation|appendix|sec|fig|eq)s?"
_BRACKETED_GAP = rf"(?:(?:{_POINTER})\b[.,]*+| ){{0,8}}+{GAP}(?:[ ,;.{GAP}]|and\b)*+"
# Each pattern starts with a literal, which is several times faster to search for than a set.
_REPAIRS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("  [ ]*+", " "),
        ("''", '"'),
        ("---", "—"),
        ("--", "–"),
        (r"http(?<![a-zA-Z]http)s?://[^\s()<>]*[^\s()<>.,;:]", GAP),
        (rf"{GAP}(?:[ ,;:/–-]*+{GAP})++", GAP),
        (rf"\({_BRACKETED_GAP}\)", GAP),
        (rf"\[{_BRACKETED_GAP}\]", GAP),
        (rf'"{GAP}"', GAP),
        # What is left of "$k$-means", "$i$th" and "$x$'s".
        (rf"{GAP}(?:-?(?:th|st|nd|rd)\b-?|'?s\b|[-–%])", GAP),
        (rf"{GAP}(?: ?{GAP})++", GAP),
    )
]


def as_sentence(prose: str) -> str:
    """A title or note with a full stop, so that it does not run into what follows."""
    last = prose.rstrip(_UNPRINTED + ")'\"")[-1:]
    return prose if last in ".!?:" else prose + GAP + "."


def as_note(prose: str) -> str:
    """A footnote or caption, marked to be moved to the end of its paragraph."""
    flat = prose.replace(NOTE_START, " ").replace(NOTE_END, " ")
    return NOTE_START + as_sentence(flat) + NOTE_END


def finish(rendered: str) -> str:
    """Paragraphs of one line each, with a blank line between them."""
    rendered = _NOTE.sub(lambda note: note[0].replace("\n", " "), rendered)
    # Paragraphs are found first: a line that held only braces or a comment is not a blank line.
    text = "\n".join(map(_with_notes_last, _BLANK_LINE.split(rendered)))
    for written, printed in _TYPESETTING:
        text = text.replace(written, printed)
    for pattern, replacement in _REPAIRS:
        text = pattern.sub(replacement, text)
    paragraphs = (line.lstrip(" .,;:").strip() for line in _close_gaps(text).split("\n"))
    return PARAGRAPH.join(filter(_LETTER_OR_DIGIT.search, paragraphs))


def _with_notes_last(paragraph: str) -> str:
    parts = _NOTE.split(paragraph.replace("\n", " "))
    return "\n".join([GAP.join(parts[::2]), *parts[1::2]])


def _close_gaps(text: str) -> str:
    pieces = text.split(GAP)
    closed = [pieces[0]]
    for after in pieces[1:]:
        before = closed.pop().removesuffix("-").rstrip(" ")
        after = after.lstrip(" ")
        if after.startswith((".", ",", ";", ":", "!", "?", ")", "]")):
            if before.endswith((".", "!", "?", "(", "[")):
                after = after.lstrip(".,;: ")
                before += " " * (before[-1] not in "([" and after[:1] not in ")]")
            else:
                before = before.rstrip(",;:")
        elif not before.endswith(("(", "[")):
            before += " "
        closed += before, after
    return "".join(closed)
