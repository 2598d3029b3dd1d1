"""Web pages."""

import re
from itertools import accumulate
from typing import TYPE_CHECKING

from semwarehouse_ingestion.readers import limits
from semwarehouse_ingestion.readers.decoding import read_text
from semwarehouse_ingestion.readers.entries import UnreadableError
from semwarehouse_ingestion.readers.formats.base import InputFile, Prose

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

_CONTAINER = re.compile(r"(?i)<(/?)(?:div|span|section|article|blockquote|[uod]l|table|center)\b")
_UNSEEN = (
    "script, style, noscript, template, svg, math, iframe, object, select, button, nav, rt, rp, "
    "[hidden], .pagenum, .pageno, [role=doc-pagebreak]"
)
_BETWEEN_WORDS = ("svg", "math", "iframe", "object", "select", "button", "nav", "pre", "blockquote")
# These may lie within a word. Any other tag parts words.
_INLINE = (
    "a abbr b bdi bdo big cite code del dfn em font i ins kbd mark nobr q rb ruby s samp small "
    "span strike strong sub time tt u var wbr"
)
# In order of preference: when a page was published, and not when it was changed or fetched.
_DATES = (
    *("citation_publication_date", "citation_date", "article:published_time", "dcterms.issued"),
    *("datepublished", "dc.date.issued", "dc.date", "date"),
)


def read_html(file: InputFile) -> list[Prose]:
    page = parse_html(file.entry.name, read_text(file.entry, file.encoding))
    if page.body is None:
        raise UnreadableError(file.entry.name, "no text")
    stated = {}
    for meta in page.css("meta[content]"):
        facts = meta.attributes
        name = facts.get("name") or facts.get("property") or facts.get("itemprop") or ""
        stated[name.lower()] = facts["content"]
    date = next(filter(None, map(stated.get, _DATES)), None)
    return [Prose(visible_text(page.body), date, may_be_a_reprint=True)]


def parse_html(name: str, source: str) -> "LexborHTMLParser":
    from selectolax.lexbor import LexborHTMLParser

    # The parser's time grows with the square of the depth.
    depths = accumulate(-1 if is_end else 1 for is_end in _CONTAINER.findall(source))
    if max(depths, default=0) > limits.HTML_DEPTH:
        reason = f"is nested deeper than the limit of {limits.HTML_DEPTH:,} levels."
        raise UnreadableError(name, reason)
    return LexborHTMLParser(source)


def visible_text(root: "LexborNode", also_unseen: str = "") -> str:
    """Changes the tree. `also_unseen` selects more elements to leave out."""
    unseen = f"{_UNSEEN}, {also_unseen}" if also_unseen else _UNSEEN
    for node in reversed(root.css(unseen)):
        if node.tag in _BETWEEN_WORDS:
            node.insert_before(" ")
        if node != root:
            node.decompose()
    for node in root.css(f":not({', '.join(_INLINE.split())})"):
        node.insert_before("\n")
        node.insert_after("\n")
    return root.text()
