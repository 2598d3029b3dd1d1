"""Downloads from news databases, which hold many articles in one text, Word, RTF or PDF file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from semwarehouse_ingestion.readers.formats.base import InputFile, Prose
from semwarehouse_ingestion.readers.formats.messages import Message, iso_date, message_table
from semwarehouse_ingestion.readers.table import REASON, Table
from semwarehouse_ingestion.records import EMPTY_RECORD


@dataclass(frozen=True)
class _Layout:
    """Patterns, which are matched against trimmed lines without the blank ones between."""

    name: str
    # Words that every download has, and few other files. Searching for them is quick.
    signs: tuple[str, ...]
    separator: str
    # Ends where the text starts. The first that matches is taken.
    starts: tuple[str, ...]
    # A line that is surely after the text.
    end: str
    # Labels that end the text only if nothing but labelled lines lies between them and `end`.
    weak_labels: str = ""
    # Whether every fact has a label, the date too.
    is_labelled: bool = False
    # Where the title and the publication are, in lines from the date, unless they have labels.
    title_offset: int | None = None
    publication_offset: int | None = None


_LAYOUTS = (
    _Layout(
        "Nexis Uni",
        ("End of Document", "Ende des Dokuments", "Fin du document"),
        r"^(?:End of Document|Ende des Dokuments|Fin du document)$",
        (r"^(?:Body|Textkörper|Corps)$",),
        r"^(?:Load-Date:|Graphic$|Classification$|Link (?:to|zum) PDF)",
        title_offset=-2,
        publication_offset=-1,
    ),
    _Layout(
        "LexisNexis",
        (" DOCUMENT", "Dokument 1 von "),
        r"^(?:\d+ of \d+ DOCUMENTS?|Dokument \d+ von \d+)$",
        (r"^(?:LENGTH|LÄNGE): .*(?:\n(?:BYLINE|SECTION|DATELINE|HIGHLIGHT):.*)*(?:\nBODY:)?",),
        r"^(?:LOAD-DATE|UPDATE|LANGUAGE|SPRACHE|GRAPHIC|GRAFIK|PUBLICATION-TYPE|SUBJECT):",
        title_offset=1,
        publication_offset=-1,
    ),
    _Layout(
        "ProQuest",
        ("ProQuest document ID", "Full text:", "Full Text:"),
        r"^(?:_{40,}|Document \d+ of \d+)$",
        (r"^Full [Tt]ext:(?!\s*Not available)", r"^Abstract(?: \(\w+\))?:(?!\s*None available)"),
        r"^(?:Publication (?:title|year|date)|ProQuest document ID|Full [Tt]ext|Links"
        r"|Company / organization|Identifier / keyword|Source type|Document URL):",
        "Subject|Business indexing term|Location|People|Title|Credit|Author|Classification|MeSH"
        "|Product name|Ethnicity|Narrow subject|Broad subject|URL|Copyright|Section|Pages|Volume",
        is_labelled=True,
    ),
    _Layout(
        "Factiva",
        (" words\n",),
        r"^Document (?=\w*\d{8})\w{25}$",
        (r"(?s:^[\d,.]+ words$.{0,400}?)^(?:\(c\)|©|\(?Copyright).*",),
        r"\Z",
        publication_offset=1,
    ),
)
_LABEL = re.compile(r"([A-ZÄ][\w /()-]{1,40}): ?(.*)")
_COLUMNS = {
    "title": "title", "headline": "title", "publication title": "publication", "byline": "author",
    "author": "author", "section": "section",
}  # fmt: skip
_DATE_LABELS = ("publication date", "publication year", "publication info", "degree date")
# A weekday, an edition or a time may follow.
_DATE_LINE = re.compile(
    r"\d{4}-\d\d-\d\d|(?!Copyright|©|\(c\))[^:\d]{0,25}(?:\d\d?\b[^:\d]{1,20}){0,2}\d{4}\b"
)
# With one file an article, Nexis Uni adds a file that only lists them.
_LIST_OF_ARTICLES = re.compile(r"(?s).{0,300}Job Number:.{0,100}Documents? \(\d+\)")


def split_download(file: InputFile, prose: Prose) -> list[Table] | None:
    text = prose.text.replace("\xa0", " ")
    for layout in _LAYOUTS:
        if any(sign in text for sign in layout.signs):
            lines = (" ".join(line.split()) for line in text.splitlines())
            pieces = re.split(f"(?m){layout.separator}", "\n".join(filter(None, lines)))
            has_separator = len(pieces) > 1 or "\nProQuest document ID:" in pieces[0]
            if has_separator and any(_is_article(layout, piece) for piece in pieces):
                articles = partial(_articles, layout, pieces)
                return message_table(file, layout.name, "article", articles)
    if _LIST_OF_ARTICLES.match(text):
        file.notices.count("Skipped lists of articles (Nexis Uni)", file.entry.name)
        return []
    return None


def _is_article(layout: _Layout, piece: str) -> bool:
    if layout.is_labelled:
        return bool(re.search(r"(?m)^(?:ProQuest document ID|Publication (?:date|info)):", piece))
    return bool(re.search(f"(?m){layout.starts[0]}", piece))


def _articles(layout: _Layout, pieces: list[str]) -> Iterator[Message]:
    """An article's row is its place in the download."""
    # A cover page may stand before the first separator, and terms of use after the last.
    edges = (0, len(pieces) - 1)
    kept = (
        piece.strip()
        for index, piece in enumerate(pieces)
        if _is_article(layout, piece) or _is_damaged_article(layout, piece, index in edges)
    )
    for row, piece in enumerate(kept, 1):
        start = next(
            filter(None, (re.search(f"(?m){each}", piece) for each in layout.starts)), None
        )
        begin = start.end() if start else len(piece)
        end = begin + _text_length(layout, piece[begin:])
        head = piece[:begin].split("\n")
        labelled = filter(None, map(_LABEL.match, [*head, *piece[end:].split("\n")]))
        labels = {label[1].lower(): label[2] for label in labelled}
        day, fields = _head_facts(layout, head, labels)
        fields |= {column: labels[label] for label, column in _COLUMNS.items() if label in labels}
        # A PDF has the page's number, and the title again, at the top of each page.
        head_of_page = rf"(?m)^Page \d+ of \d+$(?:\n{re.escape(fields.get('title', ''))}$)?"
        text = piece[begin:end]
        text = re.sub(head_of_page, "", text) if "\nPage " in text else text
        if layout.is_labelled and not start:
            fields[REASON] = EMPTY_RECORD
        yield Message(row, day, text.strip(), fields)


def _is_damaged_article(layout: _Layout, piece: str, is_at_edge: bool) -> bool:
    """Where the separator is only a rule, it also frames the table of contents."""
    is_inside = not is_at_edge or re.search(r"(?im)^(?:Length|Load-Date):", piece)
    return bool(is_inside and piece.strip() and not layout.is_labelled)


def _text_length(layout: _Layout, rest: str) -> int:
    end = re.search(f"(?m){layout.end}", rest)
    length = position = end.start() if end else len(rest)
    for line in reversed(rest[:length].splitlines(keepends=True)[1:] if layout.weak_labels else ()):
        if not (label := _LABEL.match(line)):
            break
        position -= len(line)
        if re.fullmatch(layout.weak_labels, label[1]):
            length = position
    return length


def _head_facts(
    layout: _Layout, head: list[str], labels: dict[str, str]
) -> tuple[str, dict[str, str]]:
    """The date of publication, and the columns that only their place near it tells."""
    if layout.is_labelled:
        stated = (
            re.sub(r".*(?=\b[A-Z][a-z]{2,8} \d\d?, \d{4})|(?<=\d{4})\W*:.*", "", labels[label])
            for label in _DATE_LABELS
            if label in labels
        )
        return next(filter(None, map(iso_date, stated)), ""), {"title": head[0]}
    # Nexis Uni's first article follows the list of all of them, whose dates are the search's.
    first = max((n for n, line in enumerate(head) if line.startswith("Search Type")), default=0)
    last = next((n for n in range(first, len(head)) if _is_after_date(head[n])), len(head))
    dated = [
        (len(day), len(match[0]) / len(head[n]) > 0.3, n if layout.title_offset != 1 else -n, day)
        for n in range(max(first, last - 8), last)
        if (match := _DATE_LINE.match(head[n])) and (day := iso_date(match[0]))
    ]
    if not dated:
        return "", {}
    *_, place, day = max(dated)
    offsets = {"title": layout.title_offset, "publication": layout.publication_offset}
    places = {key: abs(place) + offset for key, offset in offsets.items() if offset}
    return day, {key: head[n] for key, n in places.items() if 0 <= n < len(head)}


def _is_after_date(line: str) -> bool:
    return bool(re.match(r"(?i)(?:Section|Length|Byline|Highlight):|Body$", line))
