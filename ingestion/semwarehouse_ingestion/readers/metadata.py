"""--metadata: a table that gives more columns to a corpus's files, or to the rows of its tables."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property, partial

import polars as pl

from semwarehouse_ingestion.config import ReadSettings
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.readers import columns
from semwarehouse_ingestion.readers.cells import spelled
from semwarehouse_ingestion.readers.columns import DATE_NAMES, ID_NAMES, column_key, listing
from semwarehouse_ingestion.readers.date_column import TableDates
from semwarehouse_ingestion.readers.entries import Entry
from semwarehouse_ingestion.readers.names import path_names
from semwarehouse_ingestion.readers.notices import Notices
from semwarehouse_ingestion.readers.path_dates import arxiv_paper
from semwarehouse_ingestion.readers.shaping import has_derived_date
from semwarehouse_ingestion.readers.side_tables import open_table, whole_frame
from semwarehouse_ingestion.readers.table import ROW, Table, cell_keys, with_constants
from semwarehouse_ingestion.records import Date

FILE_NAMES = ("file", "filename", "file_name", "path", "filepath", "file_path", "folder")
_KEY_NAMES = (*FILE_NAMES, *columns.ID_NAMES, "paper", "document", "name")
_EXTENSION = re.compile(
    r"(\.(txt|md|markdown|tex|ltx|pdf|docx|odt|rtf|eml|mbox|x?html?|xml|tei|conllu|vrt|vert|csv|tsv|jsonl?"
    r"|parquet|xlsx|zip|tar|tgz|gz|bz2|xz|zst))+(?=/|$)"
)


@dataclass
class FileFacts:
    """One row of the table."""

    row: int
    label: str
    id: str | None
    date: Date | None
    # Why the row's date cell, although filled, is no date.
    date_problem: str | None
    fields: dict[str, str]


class Metadata:
    def __init__(self, source: str | Entry, settings: ReadSettings, notices: Notices) -> None:
        self._settings, self._notices = settings, notices
        expected = columns.Expected.of(settings, *_KEY_NAMES)
        with open_table(source, settings.encoding, expected) as table:
            self.name, frame = table.name, whole_frame(table)
        self.keys = cell_keys(frame)
        if not self.keys:
            raise SemwarehouseError(f"{self.name}: the file is empty. Check --metadata.")
        frame = frame.select(ROW, *spelled([frame[key] for key in self.keys]))
        frame = frame.filter(pl.any_horizontal(pl.col(self.keys).is_not_null()))
        self.rows = frame.unique(self.keys, keep="first", maintain_order=True)
        self.used: set[int] = set()
        # The columns by which a row is found, and whether a file or a row finds it.
        self.matched_by: tuple[list[str], str] | None = None

    def find(self, entry: Entry) -> FileFacts | None:
        """The row that names the file, or else the nearest folder above it."""
        rows, endings = self._files
        names = [_key(name) for name in path_names(entry)]
        for end in range(len(names), 0, -1):
            keys = [_key("/".join(names[start:end])) for start in range(end)]
            matches = [rows[key] for key in keys if key in rows]
            longer = endings.get(keys[0], [])
            if matches := matches or (longer if len(longer) == 1 else []):
                self.used.add(matches[0].row)
                return matches[0]
        return None

    def count_unused(self) -> None:
        keys, what = self.matched_by or (self.keys[:1], "file")
        if len(unused := self.rows.filter(~pl.col(ROW).is_in(self.used))):
            label = pl.concat_str(keys, separator=" ").fill_null(pl.format("row {}", ROW))
            examples = unused.head(3).select(label).to_series()
            what = f"Rows of {self.name} that match no {what}"
            self._notices.count(what, *examples, times=len(unused))

    def twice(self, first: int, second: int, label: str, way_out: str) -> SemwarehouseError:
        return SemwarehouseError(
            f'{self.name}, rows {first} and {second}: both describe "{label}", '
            f"differently. {way_out}"
        )

    @cached_property
    def file_key(self) -> str | None:
        asked = columns.column_key(self._settings.id or "")
        return columns.guess_column(self.keys, (*FILE_NAMES, asked, *_KEY_NAMES))

    @cached_property
    def _files(self) -> tuple[dict[str, FileFacts], dict[str, list[FileFacts]]]:
        """The rows by path, and by each ending of it: the table's paths may be the longer."""
        rows: dict[str, FileFacts] = {}
        endings: dict[str, list[FileFacts]] = {}
        for facts in self._file_facts():
            key = _key(facts.label)
            earlier = rows.setdefault(key, facts)
            if earlier is facts:
                parts = key.split("/")
                for start in range(1, len(parts)):
                    endings.setdefault("/".join(parts[start:]), []).append(facts)
            elif replace(facts, row=earlier.row, label=earlier.label) != earlier:
                way_out = "Keep one, or give each file's path."
                raise self.twice(earlier.row, facts.row, facts.label, way_out)
        return rows, endings

    def _file_facts(self) -> list[FileFacts]:
        settings, found, key = self._settings, self.keys, self.file_key
        if settings.id and f"{{{settings.id}}}" not in (settings.path_columns or ""):
            id_key: str | None = columns.require_column(self.name, found, "--id", settings.id)
        else:
            id_key = columns.guess_column(found, columns.ID_NAMES)
        if key is None:
            raise SemwarehouseError(
                f"{self.name}: cannot tell which column names the files. Call it file, or name it "
                f"with --id. {columns.listing(found)}"
            )
        self.matched_by = [key], "file"
        frame = self.rows.drop_nulls(key)
        dates = self._date_keys(key)
        finer = () if settings.date else columns.finer_columns(dates, found)
        self._notices.guess(self.name, f"file = {key}, date = {dates[0] if dates else 'the path'}")
        readings = [(None,) * 4] * len(frame)
        if dates and len(frame):
            table = Table(self.name, lambda: [frame])
            reader = TableDates(table, dates, finer, settings.date_format, self._notices)
            readings = reader.read(table.first).rows()
        used = {ROW, key, id_key, *dates[:1], *finer, *({"year"} & set(dates))}
        return [
            FileFacts(
                cells[ROW],
                cells[key],
                cells[id_key] if id_key and id_key != key else None,
                None if year is None else Date(year, month, day),
                f"{self.name}, row {cells[ROW]}: {why}" if why and why != "no date" else None,
                {name: cell for name, cell in cells.items() if cell and name not in used},
            )
            for cells, (year, month, day, why) in zip(frame.to_dicts(), readings, strict=True)
        ]

    def _date_keys(self, file_key: str) -> tuple[str, ...]:
        asked = self._settings.date
        if not asked:
            found = [key for key in self.keys if key != file_key]
            return columns.guess_dates(self.rows, found) or columns.guess_dates(None, found)
        if has_derived_date(self._settings) or f"{{{asked}}}" in (
            self._settings.path_columns or ""
        ):
            return ()
        return (columns.require_column(self.name, self.keys, "--date", asked),)


def _key(label: str) -> str:
    key = unicodedata.normalize("NFC", label).lower().replace("\\", "/")
    key = _EXTENSION.sub("", key.removeprefix("./").strip("/"))
    # Project Gutenberg's catalogue has 1342 for pg1342.txt.
    return paper[0] if (paper := arxiv_paper(key)) else re.sub(r"^pg(?=\d+$)", "", key)


# Of a joined row, the number of the metadata's row.
_MATCH = "MATCH"


class MetadataJoin:
    def __init__(self, metadata: Metadata, settings: ReadSettings, notices: Notices) -> None:
        self._metadata, self._notices = metadata, notices
        self._asked_id = column_key(settings.id or "")
        # For each set of shared columns, those to join by and the rows to join.
        self._sides: dict[tuple[str, ...], tuple[list[str], pl.DataFrame]] = {}

    def joined(self, table: Table, entry: Entry | None, is_named: bool) -> Table:
        metadata = self._metadata
        key = metadata.file_key
        shared = tuple(name for name in metadata.keys if name in table.columns)
        if entry and key and key not in shared and (key in FILE_NAMES or not shared):
            if facts := metadata.find(entry):
                row = metadata.rows.row(by_predicate=pl.col(ROW) == facts.row, named=True)
                left_out = (ROW, key, *shared, *ID_NAMES)
                cells = {name: cell for name, cell in row.items() if name not in left_out}
                return table.changed(partial(with_constants, cells=cells))
            shared = shared if is_named else ()
        if shared:
            return self._by_columns(table, shared)
        if is_named:
            raise SemwarehouseError(
                f"{metadata.name} has no column in common with {table.name}, and does not name "
                f"that file. Give the key the same name in both. {listing(metadata.keys)}"
            )
        self._notices.count(f"Files that {metadata.name} does not list", table.name)
        return table

    def _by_columns(self, table: Table, shared: tuple[str, ...]) -> Table:
        if shared not in self._sides:
            self._sides[shared] = self._side(table.first, shared)
        on, side = self._sides[shared]
        counted = 0

        def join(frame: pl.DataFrame) -> pl.DataFrame:
            nonlocal counted
            frame = frame.with_columns(spelled([frame[key] for key in on]))
            frame = frame.join(side, on, "left", maintain_order="left")
            self._metadata.used.update(frame[_MATCH].drop_nulls().unique())
            # A table may be read twice, and is counted once.
            if len(frame) and (last := frame[ROW][-1] or 1) > counted:
                counted = last
                what = f"Rows that {self._metadata.name} does not list"
                self._notices.count_rows(what, frame, frame[_MATCH].is_null())
            return frame.drop(_MATCH)

        return table.changed(join)

    def _side(
        self, sample: pl.DataFrame, shared: tuple[str, ...]
    ) -> tuple[list[str], pl.DataFrame]:
        metadata = self._metadata
        on = self._keys(sample, shared)
        rows = metadata.rows.drop_nulls(on)
        repeated = rows.filter(pl.struct(on).is_duplicated()).sort(*on, ROW)
        if len(repeated):
            first, second = repeated[ROW].head(2)
            raise metadata.twice(first, second, " ".join(repeated.select(on).row(0)), "Keep one.")
        guess = f"joined by {' + '.join(on)}"
        if clashes := [key for key in shared if key not in on]:
            guess += f"; its {', '.join(clashes)} is not used, as the table has its own"
        self._notices.guess(metadata.name, guess)
        metadata.matched_by = on, "row"
        return on, rows.drop(clashes).rename({ROW: _MATCH})

    def _keys(self, sample: pl.DataFrame, shared: tuple[str, ...]) -> list[str]:
        """One column that tells the rows apart, or else all that are shared: country and year."""
        rows = self._metadata.rows
        cells = sample.select(spelled([sample[key] for key in shared]))
        matches = {key: int(cells[key].is_in(rows[key].implode()).sum()) for key in shared}
        ranked = sorted(
            [key for key in shared if matches[key]] or shared,
            key=lambda k: (k != self._asked_id, k not in ID_NAMES, k in DATE_NAMES, -matches[k]),
        )
        # A date that happens to differ in every row is no key while there is another.
        for key in [key for key in ranked if key not in DATE_NAMES]:
            if not rows[key].drop_nulls().is_duplicated().any():
                return [key]
        return [key for key in shared if key in ranked]
