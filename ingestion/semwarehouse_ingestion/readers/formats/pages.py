"""What print puts between pages: running heads, footers and page numbers."""

import re
from collections import Counter, defaultdict
from itertools import chain

from semwarehouse_ingestion.readers.formats.base import InputFile, Prose
from semwarehouse_ingestion.readers.formats.messages import DAY

# Lines at the top and at the bottom of a page that may be no part of its text.
_EDGE_LINES = 3
# Left and right pages may have different heads, and a chapter's first page none.
_MAX_PAGES_APART = 4
_MAX_HEAD_CHARACTERS = 200
# Pages that repeat more of their text than this are forms or copies.
_MAX_REMOVED_SHARE = 0.8
_ROMAN = r"(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
_NUMBER = re.compile(rf"\b(?P<day>{DAY})|\d+|^{_ROMAN}\b|\b{_ROMAN}$")
_PAGE_NUMBER = re.compile(r"\W*(?:(?:page|pg?|seite|s)\W*)?#(?: ?(?:of|/|von) ?#)?\W*")
_SENTENCE_END = re.compile(r"[a-z][.!?,;][\"'”’]?$")


def remove_running_heads(file: InputFile, prose: Prose) -> None:
    """Form feeds part the pages. They stay, for cleaning to mend the words that they break."""
    # Lemmas must stay in step with the text.
    if "\f" in prose.text and not (prose.is_latex or prose.lemmas):
        pages = [page.split("\n") for page in prose.text.split("\f")]
        if running := _running_lines(pages):
            file.notices.count("Files read without running heads and page numbers", file.entry.name)
        for page, place in sorted(running, reverse=True):
            del pages[page][place]
        prose.text = "\n\f".join(map("\n".join, pages))


def _running_lines(pages: list[list[str]]) -> set[tuple[int, int]]:
    """The page and line of each that recurs at the edges of nearby pages, but for its numbers."""
    # Each edge has its page, and its lines' places and keys from the outside in.
    edges: list[tuple[int, list[tuple[int, str]]]] = []
    pages_with: dict[str, set[int]] = defaultdict(set)
    inside: Counter[str] = Counter()
    for number, page in enumerate(pages):
        filled = [place for place, line in enumerate(page) if line.strip()]
        inside.update(page[place] for place in filled[_EDGE_LINES:-_EDGE_LINES])
        for places in (filled[:_EDGE_LINES], filled[: -_EDGE_LINES - 1 : -1]) if filled else ():
            edges.append((number, [(place, _key(page[place])) for place in places]))
            for _, key in edges[-1][1]:
                pages_with[key].add(number)
    page_count = len(edges) // 2

    def is_running(key: str, number: int, line: str) -> bool:
        found = pages_with[key]
        if _PAGE_NUMBER.fullmatch(key):
            return len(found) > 1
        min_pages = 2 if page_count <= 5 else 3
        if _SENTENCE_END.search(key):
            min_pages = max(min_pages, page_count * 2 // 3)
        nearby = range(number - _MAX_PAGES_APART, number + _MAX_PAGES_APART + 1)
        return (
            len(found) >= max(min_pages, 2 * inside[line])
            and len(key) <= _MAX_HEAD_CHARACTERS
            and not re.search(r"\w-$", key)
            and len(found.intersection(nearby)) > 1
        )

    running: dict[tuple[int, int], str] = {}
    for number, edge in edges:
        seen = set()
        for place, key in edge:
            # A column of figures may end at the page's number.
            if key in seen or not is_running(key, number, pages[number][place]):
                break
            seen.add(key)
            running[number, place] = key
    removed = sum(len(pages[number][place]) for number, place in running)
    if removed > _MAX_REMOVED_SHARE * sum(map(len, chain.from_iterable(pages))):
        return {place for place, key in running.items() if _PAGE_NUMBER.fullmatch(key)}
    return set(running)


def _key(line: str) -> str:
    """Dates are kept: one that changes from page to page heads an entry."""
    line = " ".join(line.lower().split())[: _MAX_HEAD_CHARACTERS + 100]
    return _NUMBER.sub(lambda number: number["day"] or "#", line)
