"""A corpus's tables: each gets the columns of its path and its metadata, and is read."""

from collections.abc import Iterator
from functools import partial

import polars as pl

from semwarehouse_ingestion.config import ReadSettings
from semwarehouse_ingestion.readers.columns import NoTextColumnError
from semwarehouse_ingestion.readers.dates import DateError
from semwarehouse_ingestion.readers.drafts import Draft, gathered
from semwarehouse_ingestion.readers.entries import Entry
from semwarehouse_ingestion.readers.file_documents import FileDocuments
from semwarehouse_ingestion.readers.metadata import Metadata, MetadataJoin
from semwarehouse_ingestion.readers.names import path_names
from semwarehouse_ingestion.readers.notices import Notices
from semwarehouse_ingestion.readers.path_dates import HOW_TO_DATE, is_dated
from semwarehouse_ingestion.readers.portions import Findings
from semwarehouse_ingestion.readers.table import FRAME_CHARACTERS, Table, with_constants
from semwarehouse_ingestion.readers.table_documents import NoDateError, TableDocuments
from semwarehouse_ingestion.records import Date

_MAX_WAITING = 500


class TableReading:
    """Choosing columns takes milliseconds, so like files of one record are read as one table."""

    def __init__(
        self,
        settings: ReadSettings,
        metadata: Metadata | None,
        files: FileDocuments,
        notices: Notices,
        findings: Findings,
    ) -> None:
        self._settings, self._files, self._notices = settings, files, notices
        self._join = MetadataJoin(metadata, settings, notices) if metadata else None
        self._waiting: list[tuple[Table, Entry]] = []
        self._waiting_columns: list[str] = []
        self._waiting_size = 0
        self._findings = findings

    def read(
        self, table: Table, entry: Entry | None, is_named: bool, side_table: Entry | None = None
    ) -> Iterator[pl.DataFrame]:
        own, settings = table.columns, self._settings
        cells = self._files.path_cells(entry) if entry else {}
        # One id cannot be that of every row.
        added = {"file_id" if key == "id" else key: cell for key, cell in cells.items()}
        if added := {key: cell for key, cell in added.items() if key not in own}:
            table = table.changed(partial(with_constants, cells=added))
        if side_table:
            quiet = Notices(lambda _: None)
            side = MetadataJoin(Metadata(side_table, settings, quiet), settings, quiet)
            table = side.joined(table, None, is_named=True)
        if self._join:
            table = self._join.joined(table, entry, is_named)
        if is_named or entry is None or not table.is_one_row:
            yield from self.flush()
            yield from self._documents(table, own, {table.name: entry}, is_named)
            return
        is_full = len(self._waiting) >= _MAX_WAITING or self._waiting_size >= FRAME_CHARACTERS
        if is_full or set(own) != set(self._waiting_columns):
            yield from self.flush()
        self._waiting.append((table, entry))
        self._waiting_columns = own
        self._waiting_size += int(table.first.estimated_size())

    def flush(self) -> Iterator[pl.DataFrame]:
        waiting, own = self._waiting, self._waiting_columns
        self._waiting, self._waiting_columns, self._waiting_size = [], [], 0
        if waiting:
            frame = pl.concat([table.first for table, _ in waiting], how="diagonal", rechunk=True)
            entries: dict[str, Entry | None] = {table.name: entry for table, entry in waiting}
            # The batch is dated by its files' paths if any of them has a date.
            dated = (table.name for table, entry in waiting if is_dated(path_names(entry)))
            batch = Table(next(dated, waiting[0][0].name), lambda: [frame])
            try:
                yield from self._documents(batch, own, entries)
            except NoDateError as error:
                self._findings.table_misfit = self._findings.table_misfit or str(error)
                reason = f"no date: no column or path holds one; {HOW_TO_DATE}"
                yield from gathered(Draft(name, reason=reason) for name in entries)

    def _documents(
        self, table: Table, own: list[str], entries: dict[str, Entry | None], is_named: bool = False
    ) -> Iterator[pl.DataFrame]:
        dates: dict[str, Date] = {}

        def date_of(file: str) -> Date:
            if (entry := entries[file]) is None:
                raise DateError("it has no path")
            if file not in dates:
                dates[file] = self._files.date_by_path(entry)
            return dates[file]

        try:
            documents = TableDocuments(table, own, date_of, self._settings, self._notices, is_named)
        except NoTextColumnError as error:
            # Folders and workbooks hold other tables beside the corpus, such as its code book.
            if is_named:
                raise
            self._findings.table_misfit = self._findings.table_misfit or str(error)
            what = "Skipped tables without a text column (see --text and --metadata)"
            self._notices.count(what, *entries, times=len(entries))
        else:
            self._findings.read_any = True
            yield from documents.drafts()
