"""Project Gutenberg's books: a licence around the text, and an id that looks like a year."""

import re

from semwarehouse_ingestion.readers.formats.base import InputFile, Prose

_HEAD_CHARACTERS = 30_000
_NUMBER = re.compile(r"\[e-?(?:book|text) (?:no\. ?|#)(\d+)\]", re.IGNORECASE)
_START = re.compile(
    r"(?:\*\*\* ?START OF (?:THE|THIS) PROJECT GUTENBERG[^*]{0,300}\*\*\*"
    r"|\*END\*? ?THE SMALL PRINT[^\n]*)"
    r"(?:\s*(?:Produced by|E-?text prepared by)(?:[^\n]+\n){1,5}(?=\n))?",
    re.IGNORECASE,
)
_END = re.compile(r"^\W{0,9}End of (?:the |this )?Project Gutenberg", re.IGNORECASE | re.MULTILINE)


def is_book(start: str) -> bool:
    return "Project Gutenberg" in start or "PROJECT GUTENBERG" in start


def remove_licence(file: InputFile, prose: Prose) -> None:
    prose.text = book_text(file, prose.text)


def book_text(file: InputFile, text: str) -> str:
    """The book without the licence. Any other text is returned as it is."""
    head = text[:_HEAD_CHARACTERS]
    if not is_book(head) or not (start := _START.search(head)):
        return text
    number, end = _NUMBER.search(head, 0, start.end()), _END.search(text, start.end())
    file.ebooks[file.entry.name] = number[1] if number else None
    file.notices.count("Project Gutenberg books, read without the licence", file.entry.name)
    return text[start.end() : end.start() if end else None]


def marked(names: list[str], number: str | None) -> list[str]:
    """A path's names with the id written as pg1342 throughout, which is never read as a year."""
    if not number and (match := re.match(r"pg(\d+)", names[-1], re.IGNORECASE)):
        number = match[1]
    if not number:
        return names
    return [re.sub(rf"(?i)(?:pg)?(?<!\d){number}(?!\d)", f"pg{number}", name) for name in names]
