"""PeerRead: a review file for each paper, and its parsed PDF in the folder beside."""

import re
from contextlib import suppress
from typing import Any

from semwarehouse_ingestion.readers import limits
from semwarehouse_ingestion.readers.cells import AUTHOR_COMMA, cell_text
from semwarehouse_ingestion.readers.dates import DateError
from semwarehouse_ingestion.readers.decoding import read_text
from semwarehouse_ingestion.readers.entries import Entry, UnreadableError
from semwarehouse_ingestion.readers.formats.base import InputFile
from semwarehouse_ingestion.readers.formats.json_records import parse_json
from semwarehouse_ingestion.readers.path_dates import arxiv_paper, path_date
from semwarehouse_ingestion.readers.table import Table, records_table
from semwarehouse_ingestion.records import Date

_SPLITS = ("train", "dev", "test")
# Papers under review have their lines numbered, and the parser leaves each page's numbers in a run.
_LINE_NUMBERS = re.compile(r"(?<!\S)(?:\d{1,4}(?:\s+|\Z)){10,}")


def is_review(entry: Entry) -> bool:
    folders = _folders(entry)
    if entry.suffix != ".json" or folders[-1:] != ("reviews",):
        return False
    if parsed_pdf(entry):
        return True
    # Other corpora have folders called reviews too.
    head = entry.head(1 << 20).lstrip(b"\xef\xbb\xbf \t\r\n")
    is_paper = head.startswith(b"{") and b'"abstract"' in head
    return is_paper and (set(folders[-2:-1]) <= set(_SPLITS) or b'"DATE_OF_SUBMISSION"' in head)


def parsed_pdf(review: Entry) -> Entry | None:
    return review.neighbor(f"../parsed_pdfs/{review.stem}.pdf.json")


def read_review(file: InputFile) -> list[Table]:
    """The paper as a table of one row, so that --text abstract works as anywhere else."""
    entry = file.entry
    review = _load(entry, file.encoding)
    pdf = parsed_pdf(entry)
    parsed = _load(pdf, file.encoding).get("metadata") if pdf else None
    parsed = parsed if isinstance(parsed, dict) else {}
    abstract = cell_text(review.get("abstract") or parsed.get("abstractText"))
    sections = parsed.get("sections")
    paragraphs = [
        _LINE_NUMBERS.sub("", cell_text(section.get(part))).strip()
        for section in (sections if isinstance(sections, list) else [])
        if isinstance(section, dict)
        for part in ("heading", "text")
    ]
    identifier = cell_text(review.get("id")) or entry.stem
    authors = review.get("authors") or parsed.get("authors")
    record = {
        "id": identifier,
        "date": review.get("DATE_OF_SUBMISSION") or _other_date(entry, parsed.get("year")),
        "text": "\n\n".join(filter(None, [abstract, *paragraphs])),
        "title": review.get("title") or parsed.get("title"),
        "abstract": abstract,
        "authors": re.split(AUTHOR_COMMA, authors) if isinstance(authors, str) else authors,
        "accepted": review.get("accepted"),
        "conference": review.get("conference"),
    }
    cells = {key: cell_text(value) for key, value in record.items()}
    return [records_table(entry.name, lambda: [(None, cells)])]


def _folders(entry: Entry) -> tuple[str, ...]:
    return (entry.path.parts if entry.path else entry.parts)[:-1]


def _other_date(entry: Entry, parsed_year: object) -> object:
    """The conference sections give no day of submission, but are named like iclr_2017.

    The parsed year is a guess from the PDF, which may be 0 or that of a later revision.
    """
    date: Date | None = paper[1] if (paper := arxiv_paper(entry.stem)) else None
    if date is None:
        with suppress(DateError):
            date = path_date(_folders(entry)[-3:-2])
    if date is None:
        return parsed_year or None
    return f"{date.year}-{date.month}" if date.month else date.year


def _load(entry: Entry, encoding: str | None) -> dict[str, Any]:
    try:
        value = parse_json(read_text(entry, encoding))
    except RecursionError:
        raise limits.too_deep(entry.name) from None
    except ValueError as error:
        raise UnreadableError(entry.name, f"not valid JSON ({error})") from None
    if not isinstance(value, dict):
        raise UnreadableError(entry.name, "not a JSON object")
    return value
