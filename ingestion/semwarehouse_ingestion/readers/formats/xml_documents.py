"""XML that holds dated texts: TEI, JATS and PubMed's. Each is a row of paths and element names."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from semwarehouse_ingestion.readers.decoding import read_text
from semwarehouse_ingestion.readers.entries import Entry, UnreadableError
from semwarehouse_ingestion.readers.formats.base import InputFile, Prose
from semwarehouse_ingestion.readers.formats.xml_text import (
    Vocabulary,
    local_name,
    parse_xml,
    prose_of,
)

if TYPE_CHECKING:
    from lxml.etree import _Element as Element


class UnknownXmlError(UnreadableError):
    """Well formed, but no corpus that we know: perhaps a list of speakers."""


@dataclass(frozen=True)
class _Schema:
    """Paths start at a document's element, and leave namespaces out."""

    documents: tuple[str, ...]
    text: tuple[str, ...]
    # In order of preference.
    dates: tuple[str, ...]
    id: str
    fields: dict[str, str]
    vocabulary: Vocabulary


_SCHEMAS = (
    # The header's own publicationStmt dates the digital edition, and so is not among these.
    _Schema(
        ("TEI", "TEI.2"),
        ("text",),
        (
            "teiHeader/profileDesc/creation//date", "teiHeader/profileDesc/creation//origDate",
            "teiHeader//correspAction[@type='sent']/date",
            "teiHeader//sourceDesc//bibl[@type='firstEdition']/date",
            "teiHeader//sourceDesc//origDate", "teiHeader//sourceDesc//imprint/date",
            "teiHeader//sourceDesc//publicationStmt/date[@type='publication']",
            "teiHeader//sourceDesc//date", "teiHeader//setting/date", "text//docDate",
        ),
        "",
        {"title": "teiHeader//titleStmt/title", "author": "teiHeader//titleStmt/author"},
        Vocabulary(
            dropped="fw note del rdg gap figDesc formula speaker desc kinesic vocal incident "
            "linkGrp listBibl surplus interpGrp spanGrp",
            inline="hi emph choice sic corr orig reg abbr expan ex am add subst supplied unclear "
            "damage g c w pc app lem name persName placeName orgName rs foreign term ref anchor "
            "seg date num",
            outranked="sic orig abbr am",
        ),
    ),
    _Schema(
        ("article",),
        ("front/article-meta/abstract", "body"),
        ("front/article-meta/pub-date",),
        "front/article-meta/article-id",
        {"title": "front//article-title", "journal": "front//journal-title"},
        Vocabulary(
            dropped="xref table math tex-math inline-formula disp-formula label ref-list ext-link",
            inline="italic bold sc sub underline monospace named-content styled-content",
        ),
    ),
    _Schema(
        ("PubmedArticle",),
        ("MedlineCitation/Article/Abstract",),
        ("MedlineCitation/Article//PubDate",),
        "MedlineCitation/PMID",
        {"title": ".//ArticleTitle", "journal": ".//Journal/Title"},
        Vocabulary(dropped="CopyrightInformation math", inline="i b u sub"),
    ),
)  # fmt: skip
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_DATE_ATTRIBUTES = ("when", "when-iso", "value", "from", "notBefore")


def read_xml(file: InputFile) -> list[Prose]:
    entry, encoding = file.entry, file.encoding
    root = parse_xml(entry.name, read_text(entry, encoding).lstrip().encode(), "utf-8")
    for element in root.iter("{*}*"):
        element.tag = local_name(element).rpartition(":")[2]
    for schema in _SCHEMAS:
        found = [
            element
            for element in root.iter(*schema.documents)
            if any(element.find(path) is not None for path in schema.text)
        ]
        if found:
            return [_prose(element, schema, entry, len(found) > 1) for element in found]
    reason = f"is XML with the root <{root.tag}>, but holds no TEI, JATS or PubMed text."
    raise UnknownXmlError(entry.name, f"{reason} Save its texts as a table.")


def _prose(document: "Element", schema: _Schema, entry: Entry, is_one_of_many: bool) -> Prose:
    parts = [part for path in schema.text for part in document.iterfind(path)]
    prose = Prose("\n\n".join(prose_of(part, schema.vocabulary) for part in parts).strip())
    dates = (_date(element) for path in schema.dates for element in document.iterfind(path))
    prose.date = next((date for date in dates if re.search(r"\d{3}", date)), None)
    for key, path in schema.fields.items():
        if (element := document.find(path)) is not None:
            prose.fields[key] = " ".join(prose_of(element, schema.vocabulary).split())
    if document.find(".//w[@lemma]") is not None:
        lemmas = "\n\n".join(prose_of(part, schema.vocabulary, as_lemmas=True) for part in parts)
        prose.lemmas = lemmas.strip() if len(lemmas.split()) == len(prose.text.split()) else None
    if is_one_of_many:
        own = document.findtext(schema.id) if schema.id else document.get(_XML_ID)
        place = document.getparent().index(document) + 1 if document.getparent() is not None else 0
        prose.id, prose.row = own or f"{entry.stem}:{place}", document.sourceline
    return prose


def _date(element: "Element") -> str:
    if stated := next(filter(None, map(element.get, _DATE_ATTRIBUTES)), None):
        return str(stated)
    parts = {local_name(child).lower(): (child.text or "").strip() for child in element}
    if "year" in parts:
        units = ("year", "month", "day") if parts.get("month") else ("year",)
        return "-".join(filter(None, map(parts.get, units)))
    return " ".join("".join(element.itertext()).split())
