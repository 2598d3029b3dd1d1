"""One pass over a corpus, which hands each file to its reader."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import polars as pl

from semwarehouse_ingestion.config import ReadSettings
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.readers.aapr import aapr_table
from semwarehouse_ingestion.readers.archives import open_archive
from semwarehouse_ingestion.readers.columns import Expected
from semwarehouse_ingestion.readers.decoding import read_lines, read_start, read_text
from semwarehouse_ingestion.readers.drafts import Draft
from semwarehouse_ingestion.readers.entries import Entry, UnreadableError
from semwarehouse_ingestion.readers.file_documents import FileDocuments
from semwarehouse_ingestion.readers.formats.frames import frame_table
from semwarehouse_ingestion.readers.formats.html import read_html
from semwarehouse_ingestion.readers.formats.lines import has_sentence_lines, lines_table
from semwarehouse_ingestion.readers.formats.office import read_office
from semwarehouse_ingestion.readers.formats.pdf import missing_extra, read_pdf
from semwarehouse_ingestion.readers.formats.prose import Prose
from semwarehouse_ingestion.readers.formats.xml_documents import UnknownXmlError, read_xml
from semwarehouse_ingestion.readers.gutenberg import is_book
from semwarehouse_ingestion.readers.kinds import DECODED, READABLE, Kind, tables_of
from semwarehouse_ingestion.readers.latex_papers import assemble
from semwarehouse_ingestion.readers.metadata import Metadata
from semwarehouse_ingestion.readers.names import file_id
from semwarehouse_ingestion.readers.notices import Notices
from semwarehouse_ingestion.readers.path_dates import arxiv_paper
from semwarehouse_ingestion.readers.peerread import review_table
from semwarehouse_ingestion.readers.plan import Plan, plan_entries
from semwarehouse_ingestion.readers.portions import Findings, Portion
from semwarehouse_ingestion.readers.table import Table
from semwarehouse_ingestion.readers.table_reading import TableReading
from semwarehouse_ingestion.readers.text_files import text_table
from semwarehouse_ingestion.scans import Part

_Items = Iterator[Draft | pl.DataFrame]
_PROSE_READERS = {
    Kind.TEXT: lambda entry, encoding: [Prose(read_text(entry, encoding))],
    Kind.HTML: read_html,
    Kind.XML: read_xml,
    Kind.OFFICE: read_office,
    Kind.PDF: read_pdf,
}
# Up to this many files may each be a period. More are documents, with enough of them to test.
_MOST_PERIODS = 30
# A lone file may be one speech that is being added to others.
_FEWEST_LINES, _FEWEST_LINES_ALONE = 100, 1000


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
        plan, by_line = portion.plan, portion.by_line
        for entry, why in plan.skipped:
            if entry.suffix == ".pdf" and (missing := missing_extra()):
                self._pass_over(entry, missing)
            self._notices.count(f"Skipped files {why}", entry.name)
        for entry, error in plan.unreadable:
            yield self._rejection(entry, error)
        for entry, kind in plan.read:
            if kind is Kind.UNKNOWN:
                raise SemwarehouseError(f"{entry.name}: cannot read this type of file. {READABLE}")
            if entry.identity in plan.reviews:
                yield from self._review(entry)
            elif kind in (Kind.ZIP, Kind.TAR):
                yield from self._archive(entry, kind)
            elif kind in (*_PROSE_READERS, Kind.LATEX, Kind.VERTICAL):
                yield from self._text(entry, kind, plan.side_tables.get(entry.identity), by_line)
            else:
                yield from self._tables(entry, kind, portion.part)
            if kind in DECODED:
                self._note_encoding(entry)

    def _note_encoding(self, entry: Entry) -> None:
        # A file that cannot be opened was reported when it was read.
        with suppress(UnreadableError):
            if not self._settings.encoding and not entry.encoding.startswith("utf-8"):
                self._notices.count(f"Files read as {entry.encoding} (see --encoding)", entry.name)

    def _are_periods(self, plan: Plan) -> bool:
        """Whether each file is a period and each line a sentence, as in SemEval's corpora."""
        texts = [entry for entry, kind in plan.read if kind is Kind.TEXT]
        if not texts or self._file_count > _MOST_PERIODS or plan.side_tables:
            return False
        fewest = _FEWEST_LINES if len(texts) > 1 else _FEWEST_LINES_ALONE
        with suppress(UnreadableError):
            if all(has_sentence_lines(entry, self._settings.encoding, fewest) for entry in texts):
                quiet = FileDocuments(
                    self._settings, self._metadata, Notices(lambda _: None), Findings()
                )
                dates = {quiet.draft(entry, Prose("")).date for entry in texts}
                return len(dates - {None}) == len(texts)
        return False

    def _archive(self, entry: Entry, kind: Kind) -> _Items:
        try:
            with open_archive(entry, kind) as members:
                yield from self._entries(self.survey(members))
        except UnreadableError as error:
            # One paper's broken download costs one document; any other archive may be the corpus.
            if not arxiv_paper(entry.stem):
                raise
            yield self._rejection(entry, error)

    def _review(self, entry: Entry) -> _Items:
        try:
            table = review_table(entry, self._settings.encoding)
        except UnreadableError as error:
            yield self._rejection(entry, error)
        else:
            yield from self._table(table, entry, is_named=False)

    def _text(self, entry: Entry, kind: Kind, side_table: Entry | None, by_line: bool) -> _Items:
        table, found = None, []
        try:
            if kind in (Kind.TEXT, Kind.VERTICAL):
                table = text_table(entry, kind, self._settings, side_table is not None)
            if not table and kind is Kind.TEXT and by_line:
                table = self._lines(entry)
            elif self._settings.lines and kind is not Kind.TEXT:
                self._notices.count("Files that --lines does not split, not being text", entry.name)
            if not table:
                found = self._prose(entry, kind)
        except UnknownXmlError as error:
            self._pass_over(entry, error)
            self._notices.count("Skipped XML files that are not TEI, JATS or PubMed's", entry.name)
        except UnreadableError as error:
            self._findings.read_any = True
            cells = self._files.path_cells(entry)
            yield Draft(entry.name, file_id(entry), error.line, fields=cells, reason=error.reason)
        if table:
            yield from self._table(table, entry, False, side_table)
        for prose in found:
            yield from self._table_reading.flush()
            self._findings.read_any = True
            yield self._files.draft(entry, prose, kind is Kind.LATEX)

    def _lines(self, entry: Entry) -> Table:
        why = "" if self._settings.lines else ", as each file is a period of sentences"
        self._notices.guess(entry.name, f"each line is a document{why}")
        encoding = self._settings.encoding
        if not is_book(read_start(entry, encoding, 1000)):
            return lines_table(entry.name, lambda: read_lines(entry, encoding), file_id(entry))
        text = read_text(entry, encoding)
        book = self._files.without_licence(entry, text)
        lines = [""] * text.count("\n", 0, text.index(book)) + book.split("\n")
        return lines_table(entry.name, lambda: lines, file_id(entry))

    def _prose(self, entry: Entry, kind: Kind) -> list[Prose]:
        if kind is not Kind.LATEX:
            return _PROSE_READERS[kind](entry, self._settings.encoding)
        paper = assemble(entry, self._settings.encoding)
        for reason, place in paper.left_out:
            self._notices.count(f"LaTeX inputs left out as {reason}", place)
        return [Prose(paper.text)]

    def _tables(self, entry: Entry, kind: Kind, part: Part) -> _Items:
        tables = tables_of(entry, kind, self._settings.encoding, self._expected, part)
        for index, table in enumerate(tables):
            corpus = aapr_table(table, self._settings.text)
            yield from self._table(corpus, entry, entry.named and index == 0)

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
