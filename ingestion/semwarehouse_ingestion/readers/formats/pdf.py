"""The text layer of PDF files."""

from contextlib import closing
from functools import cache

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.optional import require_extra
from semwarehouse_ingestion.readers import limits
from semwarehouse_ingestion.readers.entries import UnreadableError
from semwarehouse_ingestion.readers.formats.base import InputFile, Prose

# PDFium's marks for a hyphen at the end of a line. Cleaning decides whether it joins a word.
_LINE_END_HYPHENS = {0x02: "-\n", 0xFFFE: "-\n"}


@cache
def missing_extra() -> SemwarehouseError | None:
    try:
        require_extra("pypdfium2", "pdf", "Reading PDF")
    except SemwarehouseError as error:
        return error
    return None


def read_pdf(file: InputFile) -> list[Prose]:
    import pypdfium2

    entry, pages, size = file.entry, [], 0
    with entry.open() as stream:
        data = stream.read()
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            for page in document:
                with closing(page), closing(page.get_textpage()) as layer:
                    pages.append(layer.get_text_range())
                size += len(pages[-1])
                if size > limits.DOCUMENT_CHARACTERS:
                    raise limits.too_long(entry.name)
    except pypdfium2.PdfiumError as error:
        reason = f"is damaged, locked with a password, or not a PDF ({str(error).rstrip('.')})."
        raise UnreadableError(entry.name, reason) from error
    text = "\f".join(pages).replace("\r\n", "\n").translate(_LINE_END_HYPHENS)
    if not text.strip():
        raise UnreadableError(entry.name, "has no text layer. Run OCR on the scan first.")
    return [Prose(text)]
