"""Word and OpenDocument text, which are XML inside a zip, and RTF."""

import zipfile
from typing import TYPE_CHECKING

from semwarehouse_ingestion.readers import limits
from semwarehouse_ingestion.readers.decoding import read_text
from semwarehouse_ingestion.readers.entries import UnreadableError
from semwarehouse_ingestion.readers.formats.base import InputFile, Prose
from semwarehouse_ingestion.readers.formats.xml_text import Vocabulary, parse_xml, prose_of

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

# Tracked changes are read as accepted. Page headers, footers and comments are in other parts.
_WORD = Vocabulary(
    dropped="oMath footnoteReference endnoteReference",
    erased="del moveFrom Fallback pPr rPr rt softHyphen lastRenderedPageBreak proofErr "
    "bookmarkStart bookmarkEnd commentRangeStart commentRangeEnd commentReference fldChar "
    "instrText sdtPr sdtEndPr permStart permEnd moveFromRangeStart moveFromRangeEnd "
    "moveToRangeStart moveToRangeEnd rubyPr smartTagPr",
    inline="r t ins moveTo hyperlink smartTag fldSimple sdt sdtContent ruby rubyBase customXml "
    "dir bdo",
    holders="t",
    characters={"noBreakHyphen": "-", "tab": "\t", "br": "\n"},
)
_OPEN_DOCUMENT = Vocabulary(
    erased="annotation annotation-end hidden-text hidden-paragraph "
    "tracked-changes note-citation soft-page-break bookmark bookmark-start "
    "bookmark-end change change-start change-end automatic-styles font-face-decls",
    inline="span a",
    characters={"s": " ", "tab": "\t"},
)
_PARTS = {
    "word/document.xml": _WORD,
    "word/document2.xml": _WORD,
    "word/footnotes.xml": _WORD,
    "word/endnotes.xml": _WORD,
    "content.xml": _OPEN_DOCUMENT,
}
_STYLES = "word/styles.xml"


def read_office(file: InputFile) -> list[Prose]:
    entry = file.entry
    reason = "is damaged, locked with a password, or not a document. Save it again as docx."
    with entry.open_seekable() as stream:
        try:
            package = zipfile.ZipFile(stream)
            names = [name for name in (*_PARTS, _STYLES) if name in package.namelist()]
            if sum(package.getinfo(name).file_size for name in names) > entry.allowance:
                raise limits.too_expanded(entry.name)
            parts = {name: package.read(name) for name in names}
        except (zipfile.BadZipFile, RuntimeError) as error:
            raise UnreadableError(entry.name, reason) from error
    styles = parse_xml(entry.name, parts.pop(_STYLES)) if _STYLES in parts else None
    if not parts:
        raise UnreadableError(entry.name, reason)
    texts = [
        prose_of(_without_hidden(parse_xml(entry.name, data), styles), _PARTS[name])
        for name, data in parts.items()
    ]
    if sum(map(len, texts)) > limits.DOCUMENT_CHARACTERS:
        raise limits.too_long(entry.name)
    return [Prose("\n\n".join(texts))]


def read_rtf(file: InputFile) -> list[Prose]:
    from striprtf.striprtf import rtf_to_text

    # RTF names its own code page. The library would add each link's target to the text.
    source = read_text(file.entry, "latin-1").replace("HYPERLINK", "LINK")
    if "{\\rtf" not in source[:100]:
        raise UnreadableError(file.entry.name, "is not RTF. Save it again as docx.")
    try:
        text = rtf_to_text(source[source.index("{") :], errors="replace")  # type: ignore[no-untyped-call]
    except (ValueError, LookupError, TypeError) as error:
        raise UnreadableError(file.entry.name, "is damaged. Save it again as docx.") from error
    # Characters past U+FFFF arrive as two halves.
    return [Prose(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))]


def _without_hidden(root: "Element", styles: "Element | None") -> "Element":
    """Word hides a run by its own properties, or else by its style or its paragraph's."""
    hidden_styles = {
        _attribute(style, "styleId")
        for style in (() if styles is None else styles.iterfind("{*}style"))
        if _is_hidden(style)
    }
    if not hidden_styles and root.find(".//{*}vanish") is None:
        return root
    for run in list(root.iter("{*}r")):
        named = (run.find("{*}rPr/{*}rStyle"), run.find("../{*}pPr/{*}pStyle"))
        by_style = any(s is not None and _attribute(s, "val") in hidden_styles for s in named)
        if (is_hidden := _is_hidden(run)) or (is_hidden is None and by_style):
            run.clear()
    return root


def _is_hidden(owner: "Element") -> bool | None:
    mark = owner.find("{*}rPr/{*}vanish")
    return None if mark is None else _attribute(mark, "val") not in ("0", "false", "off")


def _attribute(element: "Element", name: str) -> str | None:
    return next((str(v) for key, v in element.items() if key.rpartition("}")[2] == name), None)
