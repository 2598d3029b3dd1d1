"""Files that are one document each, and the dates and columns that any file's path gives."""

import re
from collections.abc import Sequence

from semwarehouse_ingestion.config import ReadSettings
from semwarehouse_ingestion.readers import columns
from semwarehouse_ingestion.readers.date_column import UNCERTAIN, refined
from semwarehouse_ingestion.readers.dates import DateError
from semwarehouse_ingestion.readers.drafts import Draft
from semwarehouse_ingestion.readers.entries import Entry
from semwarehouse_ingestion.readers.formats import gutenberg
from semwarehouse_ingestion.readers.formats.base import Prose
from semwarehouse_ingestion.readers.loose_dates import interpret_date
from semwarehouse_ingestion.readers.metadata import Metadata
from semwarehouse_ingestion.readers.names import file_id, path_names
from semwarehouse_ingestion.readers.notices import Notices
from semwarehouse_ingestion.readers.path_columns import PathColumns
from semwarehouse_ingestion.readers.path_dates import HOW_TO_DATE, disagrees, is_dated, path_date
from semwarehouse_ingestion.readers.portions import Findings
from semwarehouse_ingestion.readers.shaping import has_derived_date
from semwarehouse_ingestion.records import Date

_CLOCK_ZEROS = (Date(1969, 12, 31), Date(1970, 1, 1), Date(1899, 12, 30))


class FileDocuments:
    def __init__(
        self,
        settings: ReadSettings,
        metadata: Metadata | None,
        notices: Notices,
        findings: Findings,
    ) -> None:
        self._settings, self._metadata, self._notices = settings, metadata, notices
        self._template = PathColumns(settings.path_columns) if settings.path_columns else None
        self._is_dated_later = has_derived_date(settings)
        self._id_key = columns.column_key(settings.id or "id")
        self._findings = findings
        self.has_decade_folders = True
        # Project Gutenberg's id for each of its books, by the file's name.
        self.ebooks: dict[str, str | None] = {}

    def survey(self, entries: Sequence[Entry]) -> None:
        """A folder called 1990 may hold the decade, but not if another is called 1991."""
        folders = {part for entry in entries for part in entry.parts[:-1]}
        if any(re.fullmatch(r"(1\d|20)\d[1-9]", folder) for folder in folders):
            self.has_decade_folders = False

    def path_cells(self, entry: Entry) -> dict[str, str]:
        cells = self._template.cells(entry) if self._template else {}
        if cells is None:
            self._findings.path_misfit = self._findings.path_misfit or entry.name
            self._notices.count("Files that --path-columns does not fit", entry.name)
        self._findings.path_fits |= bool(cells)
        return cells or {}

    def is_one_work(self, entry: Entry) -> bool:
        """Whether the file is a known book, or the user gives all of it one date."""
        cells = (self._template and self._template.cells(entry)) or {}
        facts = self._metadata.find(entry) if self._metadata else None
        is_dated = columns.guess_dates(None, list(cells)) or (facts and facts.date)
        return bool(is_dated or self._is_dated_later or entry.name in self.ebooks)

    def date_by_path(self, entry: Entry) -> Date:
        names = self._names(entry)
        date = path_date(names, self._settings.date_format, self.has_decade_folders)
        if disagrees(names, date):
            what = "Files whose path has another year too (see --path-columns)"
            self._notices.count(what, f"{entry.name} is dated {date.year}")
        return date

    def draft(self, entry: Entry, prose: Prose) -> Draft:
        text, is_latex = prose.text, prose.is_latex
        cells = self.path_cells(entry)
        facts = self._metadata.find(entry) if self._metadata else None
        identifier = cells.pop(self._id_key, None)
        identifier = prose.id or (facts and facts.id) or identifier or file_id(entry, is_latex)
        draft = Draft(entry.name, identifier, prose.row, text.strip(), None, cells, is_latex)
        draft.lemmas = prose.lemmas
        draft.reason = (facts and facts.date_problem) or (None if draft.text else prose.why_empty)
        try:
            if not self._is_dated_later:
                draft.date = self._date(entry, cells, facts.date if facts else None, prose)
        except DateError as error:
            way_out = f"{self._metadata.name} gives it none" if self._metadata else HOW_TO_DATE
            draft.reason = draft.reason or f"no date: {error}; {way_out}"
        draft.fields = {**prose.fields, **cells, **(facts.fields if facts else {})}
        if self._metadata and not facts and not draft.reason:
            self._notices.count(f"Files that {self._metadata.name} does not list", entry.name)
        return draft

    def _names(self, entry: Entry) -> list[str]:
        return gutenberg.marked(path_names(entry), self.ebooks.get(entry.name))

    def _date(self, entry: Entry, cells: dict[str, str], listed: Date | None, prose: Prose) -> Date:
        """The first of: the metadata's, the template's, the file's own and its path's."""
        by_template = self._take_date(cells)
        unit = "record" if prose.row else "file"
        if by_template and not listed:
            self._notices.guess(entry.name, f"one document a {unit}, dated by --path-columns")
            return by_template
        date, source = (
            (listed, "--metadata") if listed else (self._own_date(entry, prose), "header")
        )
        is_disputed = date and disagrees(self._names(entry), date)
        if is_disputed and not listed and prose.may_be_a_reprint and is_dated(self._names(entry)):
            self._notices.count("Pages whose header has another year than the path", entry.name)
            date = None
        if not date:
            date, source = self.date_by_path(entry), "path"
        elif is_disputed:
            what = f"Files whose path has another year than their {source}, which is used"
            self._notices.count(what, f"{entry.name} is dated {date.year}")
        if not listed:
            self._notices.guess(entry.name, f"one document a {unit}, dated by its {source}")
        return date

    def _own_date(self, entry: Entry, prose: Prose) -> Date | None:
        # Project Gutenberg's date is that of the e-book.
        if not prose.date or entry.name in self.ebooks:
            return None
        names = self._names(entry)
        try:
            date, is_uncertain = interpret_date(prose.date)
        except DateError:
            self._notices.count("Files whose header has no readable date", entry.name)
            return None
        # One file cannot show whether 1970-01-01 is real, but a clock's zero has a time of day.
        is_zero = date in _CLOCK_ZEROS and (":" in prose.date or disagrees(names, date))
        if is_zero or date == Date(1, 1, 1):
            self._notices.count("Files whose header's date is a placeholder", entry.name)
            return None
        if is_uncertain:
            self._notices.count(UNCERTAIN, entry.name)
        return date

    def _take_date(self, cells: dict[str, str]) -> Date | None:
        if not cells:
            return None
        asked = columns.column_key(self._settings.date or "")
        keys = (asked,) if asked in cells else columns.guess_dates(None, list(cells))
        if not keys:
            return None
        finer = [cells.pop(key) for key in columns.finer_columns(keys, list(cells))]
        written = cells.pop(keys[0])
        try:
            date, _ = interpret_date(written.replace("_", "-"), self._settings.date_format)
        except DateError as error:
            raise DateError(f'cannot read "{written:.60}" in its path as a date: {error}') from None
        return refined(date, *finer) if finer else date
