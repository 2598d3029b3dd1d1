"""One pass over a corpus, which hands each file to its reader."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import polars as pl

from semwarehouse_ingestion.config import ReadSettings
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.readers import registry
from semwarehouse_ingestion.readers.archives import open_archive
from semwarehouse_ingestion.readers.columns import Expected
from semwarehouse_ingestion.readers.drafts import Draft
from semwarehouse_ingestion.readers.entries import Entry, UnreadableError
from semwarehouse_ingestion.readers.file_documents import FileDocuments
from semwarehouse_ingestion.readers.formats.aapr import aapr_table
from semwarehouse_ingestion.readers.formats.base import InputFile, Prose
from semwarehouse_ingestion.readers.formats.frames import frame_table
from semwarehouse_ingestion.readers.formats.pdf import missing_extra
from semwarehouse_ingestion.readers.formats.peerread import is_review
from semwarehouse_ingestion.readers.formats.plain_text import has_sentence_lines
from semwarehouse_ingestion.readers.formats.xml_documents import UnknownXmlError
from semwarehouse_ingestion.readers.metadata import Metadata
from semwarehouse_ingestion.readers.names import file_id
from semwarehouse_ingestion.readers.notices import Notices
from semwarehouse_ingestion.readers.path_dates import arxiv_paper
from semwarehouse_ingestion.readers.plan import Plan, plan_entries
from semwarehouse_ingestion.readers.portions import Findings, Portion
from semwarehouse_ingestion.readers.registry import READABLE, Format
from semwarehouse_ingestion.readers.table import Table
from semwarehouse_ingestion.readers.table_reading import TableReading

_Items = Iterator[Draft | pl.DataFrame]
# Up to this many files may each be a period. More are documents, with enough of them to test.
_MAX_PERIODS = 30
# A lone file may be one speech that is being added to others.
_MIN_LINES, _MIN_LINES_ALONE = 100, 1000


class Reading:
    def __init__(self, settings: ReadSettings, notices: Notices) -> None:
        self._settings, self._notices = settings, notices
        self._metadata = (
            Metadata(settings.metadata, settings, notices) if settings.metadata else None
        )
        self._findings = findings = Findings()
        self._files = FileDocuments(settings, self._metadata, notices, findings)
        self._table_reading = TableReading(settings, self._metadata, self._files, notices, findings)
        self._expected = Expected.of(settings)
        self._file_count = 0

    def frame(self, frame: pl.DataFrame) -> _Items:
        if self._settings.lines or self._settings.path_columns:
            raise SemwarehouseError(
                "A data frame has no files: leave out the lines and path_columns options."
            )
        yield from self._table(frame_table(frame), None, is_named=True)
        if self._metadata:
            self._metadata.count_unused()

    def survey(self, entries: Sequence[Entry]) -> Portion:
        plan = plan_entries(entries, self._settings.encoding)
        self._files.survey(entries)
        self._file_count += len(plan.read)
        by_line = self._settings.lines or self._are_periods(plan)
        return Portion(plan, by_line, self._file_count, self._files.has_decade_folders)

    def files(self, portion: Portion) -> _Items:
        self._file_count = portion.file_count
        self._files.has_decade_folders = portion.has_decade_folders
        yield from self._entries(portion)
        yield from self._table_reading.flush()

    def findings(self) -> Findings:
        if (metadata := self._metadata) is None:
            return self._findings
        return replace(
            self._findings, matched_rows=[*metadata.used], matched_by=metadata.matched_by
        )

    def judge(self, sources: str, found: Findings) -> None:
        """Refuses sources that hold no corpus. `found` is of all their portions."""
        if not found.read_any:
            if misfit := found.table_misfit or found.file_misfit:
                raise SemwarehouseError(misfit)
            self._notices.finish()
            raise SemwarehouseError(f"{sources}: no corpus file found there. {READABLE}")
        if found.path_misfit and not found.path_fits:
            raise SemwarehouseError(
                f'--path-columns "{self._settings.path_columns}" fits no file. It must match the '
                f"end of a path such as {found.path_misfit}."
            )
        if self._metadata:
            self._metadata.used, self._metadata.matched_by = {*found.matched_rows}, found.matched_by
            self._metadata.count_unused()

    def _entries(self, portion: Portion) -> _Items:
        plan = portion.plan
        for entry, why in plan.skipped:
            if why.startswith("of PDF") and (missing := missing_extra()):
                self._pass_over(entry, missing)
            self._notices.count(f"Skipped files {why}", entry.name)
        for entry, error in plan.unreadable:
            yield self._rejection(entry, error)
        for entry, kind in plan.read:
            if kind is registry.UNKNOWN:
                raise SemwarehouseError(f"{entry.name}: cannot read this type of file. {READABLE}")
            if kind.read is None:
                yield from self._archive(entry, kind)
                continue
            file = InputFile(
                entry,
                self._settings,
                self._expected,
                self._notices,
                portion.part,
                portion.by_line,
                plan.side_tables.get(entry.identity),
                self._files.ebooks,
                partial(self._files.is_one_work, entry),
            )
            yield from self._file(file, kind)
            if not kind.is_binary:
                self._note_encoding(entry)

    def _note_encoding(self, entry: Entry) -> None:
        # A file that cannot be opened was reported when it was read.
        with suppress(UnreadableError):
            if not self._settings.encoding and not entry.encoding.startswith("utf-8"):
                self._notices.count(f"Files read as {entry.encoding} (see --encoding)", entry.name)

    def _are_periods(self, plan: Plan) -> bool:
        """Whether each file is a period and each line a sentence, as in SemEval's corpora."""
        texts = [entry for entry, kind in plan.read if kind is registry.TEXT]
        if not texts or self._file_count > _MAX_PERIODS or plan.side_tables:
            return False
        min_lines = _MIN_LINES if len(texts) > 1 else _MIN_LINES_ALONE
        with suppress(UnreadableError):
            if all(
                has_sentence_lines(entry, self._settings.encoding, min_lines) for entry in texts
            ):
                quiet = FileDocuments(
                    self._settings, self._metadata, Notices(lambda _: None), Findings()
                )
                dates = {quiet.draft(entry, Prose("")).date for entry in texts}
                return len(dates - {None}) == len(texts)
        return False

    def _archive(self, entry: Entry, kind: Format) -> _Items:
        try:
            with open_archive(entry, kind) as members:
                yield from self._entries(self.survey(members))
        except UnreadableError as error:
            # One paper's broken download costs one document; any other archive may be the corpus.
            if not arxiv_paper(entry.stem):
                raise
            yield self._rejection(entry, error)

    def _file(self, file: InputFile, kind: Format) -> _Items:
        entry = file.entry
        if self._settings.lines and not kind.is_table and kind not in registry.LINE_FORMATS:
            self._notices.count("Files that --lines does not split, not being text", entry.name)
        for index, item in enumerate(self._contents(file, kind)):
            if isinstance(item, Table):
                is_named = entry.named and kind.is_table and index == 0
                table = aapr_table(item, self._settings.text)
                yield from self._table(table, entry, is_named, file.side_table)
            else:
                yield from self._table_reading.flush()
                self._findings.read_any = True
                yield self._files.draft(entry, item) if isinstance(item, Prose) else item

    def _contents(self, file: InputFile, kind: Format) -> Iterator[Table | Prose | Draft]:
        """What the file's reader finds, and then a rejection if the file is damaged."""
        entry = file.entry
        try:
            for item in kind.reader_for(file)(file):
                yield from _texts_in(file, item) if isinstance(item, Prose) else [item]
        except UnknownXmlError as error:
            self._pass_over(entry, error)
            self._notices.count("Skipped XML files that are not TEI, JATS or PubMed's", entry.name)
        except UnreadableError as error:
            if not kind.is_table:
                name, cells = entry.name, self._files.path_cells(entry)
                yield Draft(name, file_id(entry), error.line, fields=cells, reason=error.reason)
            elif is_review(entry):
                yield self._rejection(entry, error)
            else:
                raise

    def _table(
        self, table: Table, entry: Entry | None, is_named: bool, side_table: Entry | None = None
    ) -> _Items:
        if table.columns:
            yield from self._table_reading.read(table, entry, is_named, side_table)
        else:
            self._findings.read_any = True
            yield Draft(table.name, reason="the file is empty")

    def _pass_over(self, entry: Entry, error: SemwarehouseError) -> None:
        if entry.named:
            raise error
        self._findings.file_misfit = self._findings.file_misfit or str(error)

    def _rejection(self, entry: Entry, error: UnreadableError) -> Draft:
        if entry.named:
            raise error
        self._findings.read_any = True
        return Draft(error.file, row=error.line, reason=error.reason)


def _texts_in(file: InputFile, prose: Prose) -> Sequence[Table | Prose]:
    for step in registry.PROSE_STEPS:
        if (tables := step(file, prose)) is not None:
            return tables
    return [prose]
