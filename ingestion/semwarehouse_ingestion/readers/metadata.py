"""A table that gives the dates and other columns of a folder's files."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace

from semwarehouse_ingestion.config import ReadSettings
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.readers.cells import document_fields, field_text
from semwarehouse_ingestion.readers.columns import (
    ID_NAMES,
    Columns,
    expected_names,
    guess_column,
    listing,
    require_column,
    with_guessed_date,
)
from semwarehouse_ingestion.readers.date_column import DateColumn
from semwarehouse_ingestion.readers.dates import DateError
from semwarehouse_ingestion.readers.entries import Entry
from semwarehouse_ingestion.readers.names import path_names
from semwarehouse_ingestion.readers.notices import Notices
from semwarehouse_ingestion.readers.path_dates import arxiv_paper
from semwarehouse_ingestion.readers.side_tables import open_table, whole_rows
from semwarehouse_ingestion.readers.table import Table
from semwarehouse_ingestion.records import Date

_FILE_NAMES = ("file", "filename", "file_name", "path", "filepath", "file_path", "folder")
_KEY_NAMES = (*_FILE_NAMES, *ID_NAMES, "paper", "document", "name")
_EXTENSION = re.compile(r"(\.(txt|md|markdown|tex|ltx|zip|tar|tgz|gz|pdf))+(?=/|$)")


@dataclass
class FileFacts:
    """One row of the table."""

    row: int | None
    label: str
    id: str | None
    date: Date | None
    # Why the row's date cell, although filled, is no date.
    date_problem: str | None
    fields: dict[str, str]
    used: bool = False


class Metadata:
    def __init__(self, path: str, settings: ReadSettings, notices: Notices) -> None:
        self._rows: dict[str, FileFacts] = {}
        # The table may give longer paths than the files have from their source down.
        self._endings: dict[str, list[FileFacts]] = {}
        expected = expected_names(settings).union(_KEY_NAMES)
        with open_table(path, settings.encoding, expected) as table:
            self.name = table.name
            key, columns = _choose(table, settings)
            notices.guess(self.name, f"file = {key}, date = {columns.date or 'the path'}")
            for facts in _read(table, key, columns, settings.date_format):
                self._add(facts)

    def find(self, entry: Entry) -> FileFacts | None:
        """The row that names the file, or else the nearest folder above it."""
        names = [_key(name) for name in path_names(entry)]
        for end in range(len(names), 0, -1):
            keys = [_key("/".join(names[start:end])) for start in range(end)]
            matches = [self._rows[key] for key in keys if key in self._rows]
            longer = self._endings.get(keys[0], [])
            if matches := matches or (longer if len(longer) == 1 else []):
                matches[0].used = True
                return matches[0]
        return None

    def unused(self) -> list[str]:
        return [facts.label for facts in self._rows.values() if not facts.used]

    def _add(self, facts: FileFacts) -> None:
        key = _key(facts.label)
        earlier = self._rows.setdefault(key, facts)
        if earlier is facts:
            parts = key.split("/")
            for start in range(1, len(parts)):
                self._endings.setdefault("/".join(parts[start:]), []).append(facts)
        elif replace(facts, row=earlier.row, label=earlier.label) != earlier:
            raise SemwarehouseError(
                f'{self.name}, rows {earlier.row} and {facts.row}: both describe "{facts.label}", '
                "differently. Keep one, or give each file's path."
            )


def _key(label: str) -> str:
    key = unicodedata.normalize("NFC", label).lower().replace("\\", "/")
    key = _EXTENSION.sub("", key.removeprefix("./").strip("/"))
    return paper[0] if (paper := arxiv_paper(key)) else key


def _choose(table: Table, settings: ReadSettings) -> tuple[str, Columns]:
    found = table.columns
    asked = require_column(table.name, found, "--id", settings.id) if settings.id else None
    key = guess_column(found, _FILE_NAMES) or asked or guess_column(found, _KEY_NAMES)
    if key is None:
        raise SemwarehouseError(
            f"{table.name}: cannot tell which column names the files. Call it file, or name it "
            f"with --id. {listing(found)}"
        )
    id_column = asked or guess_column(found, ID_NAMES)
    if settings.date:
        date = require_column(table.name, found, "--date", settings.date)
        return key, Columns((), date, id_column)
    return key, with_guessed_date(found, (), id_column)


def _read(table: Table, key: str, columns: Columns, date_format: str | None) -> Iterator[FileFacts]:
    dates = DateColumn(table, columns, date_format)
    for row, record in whole_rows(table):
        label = field_text(record.pop(key, None))
        if not label:
            if any(map(field_text, record.values())):
                yield FileFacts(row, f"row {row} without a name", None, None, None, {})
            continue
        identifier = field_text(record.pop(columns.id or "", None)) or None
        is_dated = any(field_text(record.get(name or "")) for name in (columns.date, columns.year))
        date = problem = None
        try:
            date = dates.take(row, record)
        except DateError as error:
            problem = f"{table.name}, row {row}: {error}" if is_dated else None
        fields = document_fields(record, table.name, row)
        yield FileFacts(row, label, identifier, date, problem, fields)
