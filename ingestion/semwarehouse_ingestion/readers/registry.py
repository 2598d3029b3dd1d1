"""Every format that can be read. To add one, write a module in formats/ and an entry here.

A file's extension gives its format. The variants of that format are then tried in order, and the
first that recognises the content reads it. Running text then goes through PROSE_STEPS.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from semwarehouse_ingestion.readers.entries import Entry
from semwarehouse_ingestion.readers.formats import (
    date_headers,
    gutenberg,
    html,
    latex,
    mail,
    markdown,
    news,
    office,
    pages,
    pdf,
    peerread,
    plain_text,
    slack,
    tables,
    tagged_records,
    telegram,
    whatsapp,
    xml_documents,
)
from semwarehouse_ingestion.readers.formats.base import InputFile, Prose, Reader
from semwarehouse_ingestion.readers.path_dates import arxiv_paper
from semwarehouse_ingestion.readers.table import Table


@dataclass(frozen=True)
class Variant:
    """A format that shares its extension with others, and is known by its content."""

    recognize: Callable[[InputFile], object]
    read: Reader


@dataclass(frozen=True, eq=False)
class Format:
    name: str
    # Separated by spaces.
    suffixes: str
    # None for archives, which hold other files.
    read: Reader | None = None
    variants: tuple[Variant, ...] = ()
    # How a file without an extension starts.
    signature: bytes = b""
    is_binary: bool = False
    # A damaged table stops the build. Any other damaged file is one rejection.
    is_table: bool = False

    def reader_for(self, file: InputFile) -> Reader:
        reader = next((v.read for v in self.variants if v.recognize(file)), self.read)
        assert reader is not None
        return reader

    def __reduce__(self) -> tuple[Callable[[str], "Format"], tuple[str]]:
        """A worker gets its own entry of that name, so that formats compare by identity."""
        return _named, (self.name,)


_CONLLU = Variant(tables.is_conllu, tables.read_conllu)
_LINES = Variant(lambda file: file.by_line, plain_text.read_by_line)
_FRONT_MATTER = Variant(markdown.has_front_matter, markdown.read_markdown)

DELIMITED = Format("CSV", ".csv .tsv .tab", tables.read_delimited, is_table=True)
WORKBOOK = Format(
    "workbook", ".xlsx .xlsm .xls .ods", tables.read_workbook, is_binary=True, is_table=True
)
JSON = Format(
    "JSON",
    ".json .jsonl .ndjson",
    tables.read_json,
    variants=(
        Variant(lambda file: peerread.is_review(file.entry), peerread.read_review),
        Variant(slack.is_channel, slack.read_channel),
        Variant(telegram.is_json, telegram.read_json),
    ),
    signature=rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"',
    is_table=True,
)
PARQUET = Format(
    "Parquet", ".parquet .pq", tables.read_parquet, signature=b"PAR1", is_binary=True, is_table=True
)
ARROW = Format("Arrow", ".arrow .feather .ipc", tables.read_arrow, is_binary=True, is_table=True)
TEXT = Format(
    "text",
    ".txt .ris .nbib .ciw",
    plain_text.read_plain,
    variants=(
        _CONLLU,
        Variant(lambda file: file.side_table, plain_text.read_lines_with_ids),
        Variant(tagged_records.syntax_of, tagged_records.read_tagged),
        Variant(mail.is_mail, mail.read_mail),
        Variant(whatsapp.is_chat, whatsapp.read_chat),
        Variant(tables.has_header, tables.read_delimited),
        Variant(tables.is_vertical, tables.read_vertical),
        _LINES,
        _FRONT_MATTER,
    ),
)
MARKDOWN = Format(
    "Markdown",
    ".md .markdown .mdown .mkd .mdx .qmd .rmd",
    markdown.read_markdown,
    (Variant(lambda file: file.settings.lines, plain_text.read_by_line),),
)
MAIL = Format("e-mail", ".mbox .mbx .eml", mail.read_mail, signature=mail.START.encode())
VERTICAL = Format("vertical", ".conllu .vrt .vert .wlp", tables.read_vertical, (_CONLLU,))
LATEX = Format("LaTeX", ".tex .ltx", latex.read_latex)
HTML = Format(
    "HTML",
    ".html .htm .xhtml",
    html.read_html,
    (Variant(telegram.is_html, telegram.read_html), _FRONT_MATTER),
)
XML = Format("XML", ".xml .tei .nxml", xml_documents.read_xml)
OFFICE = Format("Word", ".docx .odt", office.read_office, is_binary=True)
RTF = Format("RTF", ".rtf", office.read_rtf, is_binary=True)
PDF = Format("PDF", ".pdf", pdf.read_pdf, is_binary=True)
COMPRESSED = Format(
    "compressed", ".gz .tgz .bz2 .xz .zst .zstd", signature=rb"\x1f\x8b|\x28\xb5\x2f\xfd|\xfd7zXZ"
)
ZIP = Format("zip", ".zip", signature=rb"PK\x03\x04")
TAR = Format("tar", ".tar", signature=rb"(?s).{257}ustar[ \0]")
# Among arXiv's sources, the signature is that of the papers that have none.
UNKNOWN = Format("unknown", "", signature=rb"%PDF|%!PS")

# Signatures are tried in this order.
FORMATS = (
    *(COMPRESSED, ZIP, TAR, DELIMITED, WORKBOOK, JSON, PARQUET, ARROW),
    *(TEXT, MARKDOWN, MAIL, VERTICAL, LATEX, HTML, XML, OFFICE, RTF, PDF, UNKNOWN),
)
# Of files that differ only in their extension, the first of these formats is read.
PLAINEST_FIRST = (LATEX, VERTICAL, MAIL, TEXT, MARKDOWN, XML, OFFICE, RTF, HTML, PDF)
LINE_FORMATS = (TEXT, MARKDOWN)
# Steps for the running text of any format. Each mends it, or gives the many texts that it holds.
PROSE_STEPS: tuple[Callable[[InputFile, Prose], list[Table] | None], ...] = (
    gutenberg.remove_licence,
    news.split_download,
    pages.remove_running_heads,
    date_headers.split_at_dates,
)
# Among the files of a folder or archive, those that an export keeps beside its texts.
SIDE_FILES: dict[str, Callable[[Sequence[Entry]], Iterable[Entry]]] = {
    "Slack": slack.side_files,
    "Telegram": telegram.side_files,
    "WhatsApp": whatsapp.attachments,
}

_BY_SUFFIX = {suffix: each for each in FORMATS for suffix in each.suffixes.split()}
READABLE = (
    f"Readable are {', '.join(suffix for suffix, each in _BY_SUFFIX.items() if each.read)}, "
    "also inside .gz, .bz2, .xz, .zst, .zip and .tar."
)


def format_of(entry: Entry) -> Format:
    """By extension. AAPR's files and arXiv's downloads have none, and are known by their start."""
    if entry.suffix:
        return _BY_SUFFIX.get(entry.suffix, UNKNOWN)
    head = entry.head(4096)
    for each in FORMATS:
        if each.signature and re.match(each.signature, head):
            return each
    if arxiv_paper(entry.stem) or re.search(rb"\\document(class|style)", head):
        return LATEX
    return UNKNOWN


def _named(name: str) -> Format:
    return next(each for each in FORMATS if each.name == name)
