"""Word and OpenDocument text: XML inside a zip."""

import zipfile

from semwarehouse_ingestion.readers import limits
from semwarehouse_ingestion.readers.entries import UnreadableError
from semwarehouse_ingestion.readers.formats.base import InputFile, Prose
from semwarehouse_ingestion.readers.formats.xml_text import Vocabulary, parse_xml, prose_of

# Tracked changes are read as accepted. Page headers, footers and comments are in other parts.
_WORD = Vocabulary(
    dropped="del moveFrom Fallback pPr rPr oMath rt softHyphen lastRenderedPageBreak proofErr "
    "bookmarkStart bookmarkEnd commentRangeStart commentRangeEnd commentReference fldChar "
    "instrText sdtPr",
    inline="r t ins moveTo hyperlink smartTag fldSimple sdt sdtContent ruby rubyBase",
    holders="t",
)
_OPEN_DOCUMENT = Vocabulary(
    dropped="annotation tracked-changes note-citation soft-page-break bookmark bookmark-start "
    "bookmark-end change change-start change-end automatic-styles font-face-decls",
    inline="span a",
)
_PARTS = {
    "word/document.xml": _WORD,
    "word/document2.xml": _WORD,
    "word/footnotes.xml": _WORD,
    "word/endnotes.xml": _WORD,
    "content.xml": _OPEN_DOCUMENT,
}


def read_office(file: InputFile) -> list[Prose]:
    entry = file.entry
    reason = "is damaged, locked with a password, or not a document. Save it again as docx."
    with entry.open_seekable() as stream:
        try:
            package = zipfile.ZipFile(stream)
            names = [name for name in _PARTS if name in package.namelist()]
            if sum(package.getinfo(name).file_size for name in names) > entry.allowance:
                raise limits.too_expanded(entry.name)
            parts = {name: package.read(name) for name in names}
        except (zipfile.BadZipFile, RuntimeError) as error:
            raise UnreadableError(entry.name, reason) from error
    if not parts:
        raise UnreadableError(entry.name, reason)
    texts = [prose_of(parse_xml(entry.name, data), _PARTS[name]) for name, data in parts.items()]
    if sum(map(len, texts)) > limits.DOCUMENT_CHARACTERS:
        raise limits.too_long(entry.name)
    return [Prose("\n\n".join(texts))]
