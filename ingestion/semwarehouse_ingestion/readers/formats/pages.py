"""What print puts between pages: running heads, footers and page numbers."""

import re
from collections import Counter, defaultdict

from semwarehouse_ingestion.readers.formats.base import InputFile

# Lines at the top and at the bottom of a page that may be no part of its text.
_EDGE_LINES = 3
# Left and right pages may have different heads, and a chapter's first page none.
_MAX_PAGES_APART = 4
_MAX_HEAD_CHARACTERS = 200
# Pages that repeat more of their text than this are forms or copies.
_MAX_REMOVED_SHARE = 0.8
_ROMAN = r"(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
_NUMBER = re.compile(rf"\d+|^{_ROMAN}\b|\b{_ROMAN}$")
_PAGE_NUMBER = re.compile(r"\W*(?:(?:page|pg?|seite|s)\W*)?#(?: ?(?:of|/|von) ?#)?\W*")
_SENTENCE_END = re.compile(r"[a-z][.!?,;][\"'”’]?$")
# Without page breaks to go by: a number, alone or with a head, between the halves of a word.
_NUMBER_LINE = r"[^\w\n]{0,40}(?:(?i:page|pg?)\W{1,2})?\d{1,4}(?: of \d{1,4})?[^\w\n]{0,9}"
_HEAD = r"[A-ZÀ-Þ][^\n]{2,70}"
_INSIDE_A_WORD = re.compile(
    rf"-(?<=[^\W\d_]-)[ \t]*(?:\f|\n\s*(?:(?:{_HEAD}\n\s*)?{_NUMBER_LINE}(?:\n\s*{_HEAD})?"
    rf"|\d{{1,4}} +{_HEAD}|{_HEAD} \d{{1,4}}|[A-Z][A-Z .,'’]{{5,70}})[ \t]*\n)\s*(?=[a-zß-ÿа-я])"
)


def without_page_breaks(file: InputFile, text: str) -> str:
    """Pages are separated by form feeds, where the format knows of them."""
    if "\f" in text:
        pages = [page.split("\n") for page in text.split("\f")]
        if running := _running_lines(pages):
            file.notices.count("Files read without running heads and page numbers", file.entry.name)
        text = "\n".join(
            line
            for number, page in enumerate(pages)
            for place, line in enumerate(page)
            if (number, place) not in running
        )
    return _INSIDE_A_WORD.sub("-\n", text)


def _running_lines(pages: list[list[str]]) -> set[tuple[int, int]]:
    """The page and line of each that recurs at the edges of nearby pages, but for its numbers."""
    filled = [[(n, _key(line)) for n, line in enumerate(page) if line.strip()] for page in pages]
    at_edges: dict[str, list[int]] = defaultdict(list)
    inside: Counter[str] = Counter()
    for number, lines in enumerate(filled):
        for key in {key for _, key in lines[:_EDGE_LINES] + lines[-_EDGE_LINES:]}:
            at_edges[key].append(number)
        inside.update(key for _, key in lines[_EDGE_LINES:-_EDGE_LINES])
    page_count = sum(map(bool, filled))
    numbered = {key for key in at_edges if _PAGE_NUMBER.fullmatch(key)}

    def is_running(key: str, number: int, near: dict[str, set[int]]) -> bool:
        found = near[key]
        if key in numbered:
            return len(found) > 1
        min_pages = 2 if page_count <= 5 else 3
        if _SENTENCE_END.search(key):
            min_pages = max(min_pages, page_count * 2 // 3)
        others = range(number - _MAX_PAGES_APART, number + _MAX_PAGES_APART + 1)
        return (
            len(found) >= max(min_pages, 2 * inside[key])
            and len(key) <= _MAX_HEAD_CHARACTERS
            and not re.search(r"\w-$", key)
            and any(other in found for other in others if other != number)
        )

    near = {key: set(numbers) for key, numbers in at_edges.items()}
    running: dict[tuple[int, int], str] = {}
    for number, lines in enumerate(filled):
        for edge in (lines[:_EDGE_LINES], lines[: -_EDGE_LINES - 1 : -1]):
            seen = set()
            for place, key in edge:
                # A column of figures may end at the page's number.
                if key in seen or not is_running(key, number, near):
                    break
                seen.add(key)
                running[number, place] = key
    size = sum(len(key) for lines in filled for _, key in lines)
    if sum(map(len, running.values())) > _MAX_REMOVED_SHARE * size:
        return {place for place, key in running.items() if key in numbered}
    return set(running)


def _key(line: str) -> str:
    return _NUMBER.sub("#", " ".join(line.lower().split()))
