"""What kind of file an entry is, and its tables if it holds any."""

import re
from enum import Enum, auto

from semwarehouse_ingestion.readers.columns import Expected
from semwarehouse_ingestion.readers.entries import Entry
from semwarehouse_ingestion.readers.formats.delimited import delimited_table
from semwarehouse_ingestion.readers.formats.frames import arrow_table, parquet_table
from semwarehouse_ingestion.readers.formats.json_layouts import json_table
from semwarehouse_ingestion.readers.formats.spreadsheet import sheet_tables
from semwarehouse_ingestion.readers.path_dates import arxiv_paper
from semwarehouse_ingestion.readers.table import Table
from semwarehouse_ingestion.scans import WHOLE, Part


class Kind(Enum):
    DELIMITED = auto()
    JSON = auto()
    PARQUET = auto()
    ARROW = auto()
    WORKBOOK = auto()
    # Prose, or any of the formats that are told from it by how they start.
    TEXT = auto()
    VERTICAL = auto()
    LATEX = auto()
    HTML = auto()
    XML = auto()
    OFFICE = auto()
    PDF = auto()
    COMPRESSED = auto()
    ZIP = auto()
    TAR = auto()
    UNKNOWN = auto()


DECODED = (Kind.DELIMITED, Kind.JSON, Kind.TEXT, Kind.VERTICAL, Kind.LATEX, Kind.HTML, Kind.XML)
_SUFFIXES = {
    suffix: kind
    for kind, suffixes in {
        Kind.DELIMITED: (".csv", ".tsv", ".tab"),
        Kind.JSON: (".json", ".jsonl", ".ndjson"),
        Kind.PARQUET: (".parquet", ".pq"),
        Kind.ARROW: (".arrow", ".feather", ".ipc"),
        Kind.WORKBOOK: (".xlsx", ".xlsm", ".xls", ".ods"),
        Kind.TEXT: (".txt", ".md", ".markdown", ".ris", ".nbib", ".ciw"),
        Kind.VERTICAL: (".conllu", ".vrt", ".vert", ".wlp"),
        Kind.LATEX: (".tex", ".ltx"),
        Kind.HTML: (".html", ".htm", ".xhtml"),
        Kind.XML: (".xml", ".tei", ".nxml"),
        Kind.OFFICE: (".docx", ".odt"),
        Kind.PDF: (".pdf",),
        Kind.COMPRESSED: (".gz", ".tgz", ".bz2", ".xz", ".zst", ".zstd"),
        Kind.ZIP: (".zip",),
        Kind.TAR: (".tar",),
    }.items()
    for suffix in suffixes
}
_SIGNATURES = {
    Kind.COMPRESSED: re.compile(rb"\x1f\x8b|\x28\xb5\x2f\xfd|\xfd7zXZ"),
    Kind.ZIP: re.compile(rb"PK\x03\x04"),
    Kind.PARQUET: re.compile(rb"PAR1"),
    Kind.TAR: re.compile(rb".{257}ustar[ \0]", re.DOTALL),
    Kind.JSON: re.compile(rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"'),
    # Among arXiv's sources, these are the papers that have none.
    Kind.UNKNOWN: re.compile(rb"%PDF|%!PS"),
}
READABLE = (
    "Readable are .csv, .tsv, .xlsx, .json, .jsonl, .parquet, .arrow, .txt, .md, .tex, .html, "
    ".xml, .docx, .odt, .pdf, .conllu, .vrt and .ris, also inside .gz, .bz2, .xz, .zst, .zip and "
    ".tar."
)


def kind_of(entry: Entry) -> Kind:
    """By extension. AAPR's files and arXiv's downloads have none, and are known by their start."""
    if entry.suffix:
        return _SUFFIXES.get(entry.suffix, Kind.UNKNOWN)
    head = entry.head(4096)
    for kind, signature in _SIGNATURES.items():
        if signature.match(head):
            return kind
    if arxiv_paper(entry.stem) or re.search(rb"\\document(class|style)", head):
        return Kind.LATEX
    return Kind.UNKNOWN


def tables_of(
    entry: Entry, kind: Kind, encoding: str | None, expected: Expected, part: Part = WHOLE
) -> list[Table]:
    if kind is Kind.WORKBOOK:
        return sheet_tables(entry, expected)
    if kind is Kind.PARQUET:
        return [parquet_table(entry, part)]
    if kind is Kind.ARROW:
        return [arrow_table(entry)]
    if kind is Kind.JSON:
        return [json_table(entry, encoding, expected)]
    return [delimited_table(entry, encoding, expected)]
