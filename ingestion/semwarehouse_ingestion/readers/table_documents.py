"""A table's rows as drafts of documents."""

import html
from collections.abc import Callable, Iterator, Sequence

import polars as pl

from semwarehouse_ingestion.config import ReadSettings
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.readers import columns, limits
from semwarehouse_ingestion.readers.cells import (
    INVERTED_INDEX,
    ITEM_MARK,
    LATEX_LINES,
    spelled,
    trimmed,
    uninverted,
)
from semwarehouse_ingestion.readers.date_column import DATE_SCHEMA, TableDates
from semwarehouse_ingestion.readers.dates import DateError
from semwarehouse_ingestion.readers.drafts import DATED_BY, USED
from semwarehouse_ingestion.readers.known_exports import Export, recognize
from semwarehouse_ingestion.readers.notices import Notices
from semwarehouse_ingestion.readers.path_dates import HOW_TO_DATE, arxiv_paper
from semwarehouse_ingestion.readers.shaping import has_derived_date
from semwarehouse_ingestion.readers.table import (
    FILE,
    LEMMAS,
    REASON,
    ROW,
    Table,
    cell_keys,
    text_column,
)
from semwarehouse_ingestion.records import EMPTY_RECORD, Date

# What R, pandas and databases write for an empty cell.
_MISSING = ["NA", "NaN", "<NA>", "NULL", r"\N"]


class NoDateError(SemwarehouseError):
    """Neither a column nor the path dates the table."""


class TableDocuments:
    """Chooses the columns at once, and raises NoTextColumnError if none is the text.

    `own` are the columns that the table had before others were joined to it, and are preferred.
    `file_date` dates the rows of a table that has no date column, such as 2007.csv.
    """

    def __init__(
        self,
        table: Table,
        own: Sequence[str],
        file_date: Callable[[str], Date],
        settings: ReadSettings,
        notices: Notices,
        is_named: bool,
    ) -> None:
        self._table, self._settings, self._notices = table, settings, notices
        self._export = export = recognize(table.columns)
        self._is_named = is_named
        self._text = self._choose_text(own)
        texts = [key for part in self._text for key in part]
        self._why_empty = EMPTY_RECORD if export and export.has_text_in(texts) else "no text"
        self._id = self._choose_id([key for key in own if key not in texts])
        # The columns that are not kept as fields, each with its name in a draft.
        self._used = {key: USED + key for key in (*texts, self._id) if key}
        rest = [key for key in table.columns if key not in texts]
        source, self._dates = self._choose_dates(rest, own, file_date)
        guess = f"text = {' + '.join(part[-1] for part in self._text)}, date = {source}"
        guess += f", id = {self._id}" if self._id else ""
        notices.guess(table.name, f"{guess} ({export.name})" if export else guess)

    def drafts(self) -> Iterator[pl.DataFrame]:
        for frame in (self._table.share or self._table).frames():
            if not frame.is_empty():
                yield self._draft(frame)

    def _draft(self, frame: pl.DataFrame) -> pl.DataFrame:
        text, dates = self._texts(frame), self._dates(frame)
        reasons = [pl.when(text.is_null()).then(pl.lit(self._why_empty)), dates["PROBLEM"]]
        if REASON in frame:
            reasons.insert(0, trimmed(pl.col(REASON)))
        is_shaped = self._settings.where or self._settings.derive
        keys = {key for key in cell_keys(frame) if is_shaped or key not in self._used}
        cells = spelled([column for column in frame if column.name in keys])
        own = frame.select(
            FILE,
            ROW,
            *dates.drop("PROBLEM"),
            TEXT=text,
            ID=spelled([frame[self._id]])[0] if self._id else pl.lit(None, pl.String),
            IS_LATEX=any(LATEX_LINES in part for part in self._text),
            LEMMAS=trimmed(pl.col(LEMMAS)) if LEMMAS in frame else pl.lit(None, pl.String),
            REASON=pl.coalesce(reasons),
        )
        return pl.DataFrame([*(c.alias(self._used.get(c.name, c.name)) for c in cells), *own])

    def _texts(self, frame: pl.DataFrame) -> pl.Series:
        parts = [pl.coalesce(_prose(frame[key], self._export) for key in p) for p in self._text]
        joined = pl.concat_str(parts, separator="\n\n", ignore_nulls=True)
        text = pl.select(trimmed(joined) if len(parts) > 1 else parts[0]).to_series()
        if (text.str.len_bytes() > limits.DOCUMENT_CHARACTERS).any():
            for row in frame[ROW].filter(text.str.len_chars() > limits.DOCUMENT_CHARACTERS):
                raise limits.too_long(f"{self._table.name}, row {row}")
        return text

    def _choose_text(self, own: Sequence[str]) -> list[tuple[str, ...]]:
        table, found = self._table, self._table.columns
        if self._settings.text:
            return columns.asked_text(table.name, found, self._settings.text, self._export)
        if known := columns.export_text(self._export, found):
            return known
        if self._export and not self._export.text:
            guess = columns.guess_answers(table.first, own)
        else:
            guess = columns.guess_text(table.first, own, self._is_named and not self._export)
        # Where every text is empty, the rows are rejected one by one.
        if key := guess or columns.guess_column(own, columns.TEXT_NAMES):
            return [(key,)]
        raise columns.NoTextColumnError(
            f"{table.name}: cannot tell which column holds the text. Name it with --text. "
            f"{columns.listing(found)}"
        )

    def _choose_id(self, found: Sequence[str]) -> str | None:
        if asked := self._settings.id:
            return columns.require_column(self._table.name, self._table.columns, "--id", asked)
        known = columns.present(self._export.id if self._export else "", found)
        return known[0] if known else columns.guess_column(found, columns.ID_NAMES)

    def _choose_dates(
        self, found: Sequence[str], own: Sequence[str], file_date: Callable[[str], Date]
    ) -> tuple[str, Callable[[pl.DataFrame], pl.DataFrame]]:
        """Where the dates come from, in words, and how to take them from a frame."""
        table, asked, sample = self._table, self._settings.date, self._table.first
        if has_derived_date(self._settings):
            return f"{asked} of --derive", lambda frame: DATE_SCHEMA.to_frame().clear(len(frame))
        if asked:
            keys: Sequence[str] = [
                columns.require_column(table.name, table.columns, "--date", asked)
            ]
        else:
            keys = (
                columns.present(self._export.date if self._export else "", found)
                or columns.guess_dates(sample, [key for key in found if key in own])
                or columns.guess_dates(sample, found)
            )
        if self._id and list(keys) in ([], [self._id]) and _has_arxiv_ids(sample[self._id]):
            return "the arXiv id", lambda frame: _arxiv_dates(frame[self._id or ""])
        if not keys:
            try:
                # Lines and tagged texts have no column that the user could name instead.
                if self._is_named or set(own) != {"text", "id"}:
                    file_date(table.name)
                return "the file's path", lambda frame: _path_dates(frame[FILE], file_date)
            except DateError as error:
                # A column that has only the name is taken last, so that its rows say what is wrong.
                keys = columns.whole_dates(sample, found) or columns.guess_dates(None, found)
                if not keys:
                    raise NoDateError(
                        f"{table.name}: cannot tell which column holds the date, and {error}. Name "
                        f"it with --date, or pass --metadata. {columns.listing(table.columns)}"
                    ) from None
        finer = () if asked else columns.finer_columns(keys, found)
        self._used |= {key: USED + key for key in (*keys[1:], *finer) if key in ("year", *finer)}
        self._used[keys[0]] = DATED_BY + keys[0]
        date_format = self._settings.date_format
        dates = TableDates(table, keys, finer, date_format, self._notices, self._is_named)
        return " + ".join((keys[0], *finer)), dates.read


def _prose(cells: pl.Series, export: Export | None) -> pl.Expr:
    if cells.name == INVERTED_INDEX:
        cells = text_column(cells.name, (uninverted(cell) if cell else "" for cell in cells))
    if cells.str.contains(ITEM_MARK, literal=True).any():
        cells = cells.str.replace_all(ITEM_MARK, " ", literal=True)
    if export and export.is_escaped and len(escaped := cells.str.contains(r"&#?\w+;").arg_true()):
        cells = cells.clone().scatter(escaped, [html.unescape(cell) for cell in cells[escaped]])
    if export and export.boilerplate:
        cells = cells.str.strip_chars().str.replace_all(export.boilerplate, "${kept}")
    if len(missing := cells.is_in(_MISSING).arg_true()):
        cells = cells.clone().scatter(missing, "")
    return trimmed(pl.lit(cells))


def _path_dates(files: pl.Series, file_date: Callable[[str], Date]) -> pl.DataFrame:
    rows: list[tuple[object, ...]] = []
    runs = files.rle_id()
    for file in files.filter(runs.is_first_distinct()):
        try:
            rows.append((*file_date(file), None))
        except DateError as error:
            rows.append((None, None, None, f"no date: {error}; {HOW_TO_DATE}"))
    return pl.DataFrame(rows, DATE_SCHEMA, orient="row")[runs]


def _has_arxiv_ids(identifiers: pl.Series) -> bool:
    return any(arxiv_paper(cell.strip()) for cell in identifiers.head(20).drop_nulls())


def _arxiv_dates(identifiers: pl.Series) -> pl.DataFrame:
    rows = [
        (*paper[1], None)
        if (paper := arxiv_paper(cell))
        else (None, None, None, f'no date: "{cell:.60}" is no arXiv id')
        for cell in identifiers.fill_null("").str.strip_chars()
    ]
    return pl.DataFrame(rows, DATE_SCHEMA, orient="row")
