"""Files that are one document each: plain text, Markdown and LaTeX."""

from semwarehouse_ingestion.config import ReadSettings
from semwarehouse_ingestion.readers.dates import DateError
from semwarehouse_ingestion.readers.decoding import read_text
from semwarehouse_ingestion.readers.entries import Entry, UnreadableError
from semwarehouse_ingestion.readers.latex_papers import assemble
from semwarehouse_ingestion.readers.metadata import Metadata
from semwarehouse_ingestion.readers.names import file_id, path_names
from semwarehouse_ingestion.readers.notices import Notices
from semwarehouse_ingestion.readers.path_dates import path_date
from semwarehouse_ingestion.records import Document, Rejection


def file_document(
    entry: Entry,
    is_latex: bool,
    settings: ReadSettings,
    metadata: Metadata | None,
    notices: Notices,
) -> Document | Rejection:
    facts = metadata.find(entry) if metadata else None
    identifier = (facts and facts.id) or file_id(entry, is_latex)
    if facts and facts.date_problem:
        return Rejection(entry.name, None, facts.date_problem, identifier)
    try:
        date = (facts and facts.date) or path_date(path_names(entry), settings.date_format)
        text = _latex(entry, settings, notices) if is_latex else read_text(entry, settings.encoding)
    except DateError as error:
        way_out = (
            f"{metadata.name} gives it none"
            if metadata
            else "put the year in its name or its folder's, or pass --metadata"
        )
        return Rejection(entry.name, None, f"no date: {error}; {way_out}", identifier)
    except UnreadableError as error:
        return Rejection(entry.name, error.line, error.reason, identifier)
    if not (text := text.strip()):
        return Rejection(entry.name, None, "no text", identifier)
    if not (facts and facts.date):
        notices.guess(entry.name, "one document a file, dated by its path")
    if metadata and not facts:
        notices.count(f"Files that {metadata.name} does not list", entry.name)
    fields = dict(facts.fields) if facts else {}
    return Document(text, date, entry.name, None, identifier, fields, is_latex)


def _latex(entry: Entry, settings: ReadSettings, notices: Notices) -> str:
    paper = assemble(entry, settings.encoding)
    for reason, place in paper.left_out:
        notices.count(f"LaTeX inputs left out as {reason}", place)
    return paper.text
