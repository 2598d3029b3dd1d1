"""XML that holds dated texts: TEI, JATS and PubMed's. Each is described by paths and names."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from semwarehouse_ingestion.readers import limits
from semwarehouse_ingestion.readers.dates import DateError
from semwarehouse_ingestion.readers.decoding import open_text
from semwarehouse_ingestion.readers.entries import UnreadableError
from semwarehouse_ingestion.readers.formats.base import InputFile, Prose
from semwarehouse_ingestion.readers.formats.xml_text import (
    Vocabulary,
    local_name,
    prose_of,
    xml_errors,
    xml_parser,
)
from semwarehouse_ingestion.readers.loose_dates import interpret_date
from semwarehouse_ingestion.records import EMPTY_RECORD

if TYPE_CHECKING:
    from lxml.etree import _Element as Element


class UnknownXmlError(UnreadableError):
    """Well formed, but no corpus that we know: perhaps a list of speakers."""


@dataclass(frozen=True)
class _Schema:
    """Paths are XPath. They start at a document's element, and leave namespaces out."""

    documents: tuple[str, ...]
    # An element that has none of these is something else of the same name.
    required: str
    text: str
    # In order of preference. Of the dates that one path finds, the earliest is taken.
    dates: tuple[str, ...]
    id: str
    fields: dict[str, str]
    vocabulary: Vocabulary


# Not a person's date, one in a title or note, or that of an electronic copy.
_OF_THE_WORK = (
    "[not(ancestor::author or ancestor::editor or ancestor::persName or ancestor::name"
    " or ancestor::person or ancestor::respStmt or ancestor::title or ancestor::note"
    " or ancestor::availability or ancestor::seriesStmt or ancestor::series"
    " or ancestor::provenance or ancestor::acquisition or ancestor::additional)]"
    "[not(re:test(@type, 'birth|death|life|access|retriev|download|digit|electronic', 'i'))]"
    "[not(re:test(string(preceding-sibling::node()[1]), '\\b(b\\.|d\\.|born|died|accessed|retrieved"
    "|downloaded|digiti[sz]ed|encoded|scanned)( on| in)?\\W*$', 'i'))]"
    "[not(ancestor::*[self::bibl or self::biblStruct or self::biblFull][1]"
    "[re:test(@type, 'digit|electronic|e-?text|e-?book|online', 'i')"
    " or publisher[re:test(., 'Project Gutenberg|Wikisource|(Internet|Text) Archive')]])]"
)
_OF_A_PLAY = "[re:test(@type, '^(written|print|premiere)$')]"
_TEI = _Schema(
    ("TEI", "TEI.2"),
    "text",
    "text",
    # The header's own publicationStmt dates the digital edition, and so is not among these.
    (
        f"teiHeader/profileDesc/creation//*[self::date or self::origDate]{_OF_THE_WORK}",
        "teiHeader/profileDesc/creation[not(*)]",
        "teiHeader//correspAction[@type='sent']/date",
        f"(standOff | teiHeader)//event{_OF_A_PLAY} | teiHeader//sourceDesc//date{_OF_A_PLAY}",
        f"teiHeader//sourceDesc//bibl[@type='firstEdition']//date{_OF_THE_WORK}",
        "teiHeader//sourceDesc//origDate",
        f"teiHeader//sourceDesc//date{_OF_THE_WORK}",
        "teiHeader//setting/date", "text//docDate", "text//docImprint//date",
    ),
    "@xml:id",
    {"title": "teiHeader//titleStmt/title", "author": "teiHeader//titleStmt/author"},
    Vocabulary(
        dropped="note gap figDesc formula speaker desc kinesic vocal incident linkGrp listBibl "
        "castList interpGrp spanGrp wit witDetail",
        erased="fw del surplus metamark",
        inline="hi emph choice sic corr orig reg abbr expan ex am add subst supplied unclear "
        "damage g c w m pc app lem rdg rdgGrp restore del mod retrace name persName placeName "
        "orgName rs foreign term ref ptr anchor seg date num rhyme caesura handShift addSpan "
        "delSpan",
        readings={"choice": "corr reg expan ex", "app": "lem", "rdgGrp": "lem"},
        # The Text Creation Partnership's marks for a word that was broken at a line's end.
        joiners="∣¦",
    ),
)  # fmt: skip
_JATS = _Schema(
    ("article",),
    "front/article-meta | body",
    "front/article-meta/abstract | body",
    (
        "front/article-meta//pub-date[not(re:test(concat(@pub-type, @date-type),"
        " 'release|nihms|submit|collection|correct|retract|updat'))]",
        "front/article-meta/pub-date[@pub-type='collection' or @date-type='collection']",
        "front/article-meta/history/date[@date-type='accepted']",
    ),
    "front/article-meta/article-id",
    {"title": "front//article-title", "journal": "front//journal-title"},
    Vocabulary(
        dropped="xref table math tex-math inline-formula disp-formula chem-struct label ref-list "
        "object-id uri email code",
        inline="italic bold sc sub underline overline strike roman sans-serif monospace "
        "named-content styled-content abbrev",
    ),
)
_PUBMED = _Schema(
    ("PubmedArticle", "PubmedBookArticle"),
    ".",
    "(*/Article/Abstract | BookDocument/Abstract | */OtherAbstract)[1]",
    ("*/Article/Journal//PubDate | BookDocument/Book/PubDate", "*/Article//PubDate"),
    "*/PMID",
    {"title": "*/Article/ArticleTitle | */ArticleTitle", "journal": "*/Article/Journal/Title"},
    Vocabulary(dropped="CopyrightInformation math", inline="i b u sub"),
)
_SCHEMAS = {name: schema for schema in (_TEI, _JATS, _PUBMED) for name in schema.documents}
_DATE_ATTRIBUTES = ("when", "when-iso", "iso-8601-date", "value", "from", "notBefore")
_BLOCK_CHARACTERS = 1 << 16
# A longer range is more likely a life than the writing of one work.
_MAX_WORK_YEARS = 20
_FIRST_E_TEXT_YEAR = 1985


def read_xml(file: InputFile) -> Iterator[Prose]:
    """Streamed. A document is held back until it is known whether it is the file's only one."""
    held, count = None, 0
    try:
        for element, schema in _documents(file):
            if held:
                yield held
            held, count = _prose(element, schema), count + 1
            held.id = _xpath(f"normalize-space({schema.id})")(element)
            if not held.id:
                parent = element.getparent()
                held.id = f"{file.entry.stem}:{0 if parent is None else parent.index(element) + 1}"
            held.row = element.sourceline
    except UnreadableError:
        if held:
            yield held
        raise
    if held:
        if count == 1:
            held.id = held.row = None
        yield held


def _documents(file: InputFile) -> Iterator[tuple["Element", _Schema]]:
    name = file.entry.name
    parser = xml_parser("utf-8", tag=[f"{{*}}{each}" for each in _SCHEMAS])
    size, is_empty, has_started = 0, True, False
    with open_text(file.entry, file.encoding) as stream, xml_errors(name):
        while block := stream.read(_BLOCK_CHARACTERS):
            if (size := size + len(block)) > limits.DOCUMENT_CHARACTERS:
                raise limits.too_long(name)
            parser.feed((block if has_started else block.lstrip("\ufeff \t\n")).encode())
            has_started = True
            for _, element in parser.read_events():
                for inner in element.iter("{*}*"):
                    inner.tag = local_name(inner).rpartition(":")[2]
                schema = _SCHEMAS[element.tag]
                if _xpath(schema.required)(element):
                    yield element, schema
                    element.clear(keep_tail=True)
                    size, is_empty = 0, False
        root = parser.close()
    if is_empty:
        reason = (
            f"is XML with the root <{local_name(root)}>, but holds no TEI, JATS or PubMed text."
        )
        raise UnknownXmlError(name, f"{reason} Save its texts as a table.")


def _prose(document: "Element", schema: _Schema) -> Prose:
    parts = _xpath(schema.text)(document)
    prose = Prose("\n\n".join(prose_of(part, schema.vocabulary) for part in parts).strip())
    if schema is not _TEI:
        prose.why_empty = EMPTY_RECORD
    prose.date = _date_of_work(document, schema)
    for key, path in schema.fields.items():
        for element in _xpath(path)(document)[:1]:
            prose.fields[key] = " ".join(prose_of(element, schema.vocabulary).split())
    if document.find(".//w[@lemma]") is not None:
        lemmas = "\n\n".join(prose_of(part, schema.vocabulary, as_lemmas=True) for part in parts)
        prose.lemmas = lemmas.strip() if len(lemmas.split()) == len(prose.text.split()) else None
    return prose


def _date_of_work(document: "Element", schema: _Schema) -> str | None:
    found = (
        [written for element in _xpath(path)(document) if (written := _usable_date(element))]
        for path in schema.dates
    )
    dates = (min(each, key=_earliest) if len(each) > 1 else each[0] for each in found if each)
    date = next(dates, None)
    if date and schema is _TEI and (year := _earliest(date)[1]) >= _FIRST_E_TEXT_YEAR:
        # It is the e-text's, if the file also has a much earlier one.
        return next(
            (other for other in dates if _earliest(other)[1] < year - _MAX_WORK_YEARS), date
        )
    return date


def _usable_date(element: "Element") -> str:
    """Empty for one without a year, and for the years of a life that follow a name."""
    written, name = _date(element), element.getprevious()
    years = [int(year) for year in re.findall(r"\d{4}", f"{written} {element.get('to')}")] or [0]
    follows_name = name is not None and name.tag in ("author", "editor", "persName", "name")
    if follows_name and max(years) - min(years) > _MAX_WORK_YEARS:
        return ""
    return written if re.search(r"\d{3}", written) else ""


def _date(element: "Element") -> str:
    if stated := next(filter(None, map(element.get, _DATE_ATTRIBUTES)), None):
        return str(stated)
    parts = {local_name(child).lower(): (child.text or "").strip() for child in element}
    if "year" in parts:
        units = ("year", "month", "day") if parts.get("month") else ("year",)
        return "-".join(filter(None, map(parts.get, units)))
    return " ".join("".join(element.itertext()).split()) or str(element.get("notAfter", ""))


def _earliest(written: str) -> tuple[int, ...]:
    """A sort key. Within one year, the more exact date comes first."""
    years = [int(year) for year in re.findall(r"\d{4}", written)] or [0]
    with suppress(DateError):
        year, month, day = interpret_date(written)[0]
        return max(years) - min(years) > _MAX_WORK_YEARS, year, month or 13, day or 32
    return 2, 9999


@cache
def _xpath(path: str) -> Any:
    from lxml import etree

    return etree.XPath(
        path, namespaces={"re": "http://exslt.org/regular-expressions"}, smart_strings=False
    )
