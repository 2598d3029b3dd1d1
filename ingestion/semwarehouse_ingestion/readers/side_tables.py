"""The small files that go with a corpus: coordinates and phrases."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from semwarehouse_ingestion.config import ReadSettings
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.readers import registry
from semwarehouse_ingestion.readers.archives import decompressed, open_archive
from semwarehouse_ingestion.readers.cells import cell_text
from semwarehouse_ingestion.readers.columns import Expected, listing
from semwarehouse_ingestion.readers.decoding import read_lines
from semwarehouse_ingestion.readers.entries import Entry, disk_entry
from semwarehouse_ingestion.readers.formats.base import InputFile
from semwarehouse_ingestion.readers.formats.frames import frame_table
from semwarehouse_ingestion.readers.formats.tables import read_delimited
from semwarehouse_ingestion.readers.notices import Notices
from semwarehouse_ingestion.readers.registry import Format
from semwarehouse_ingestion.readers.table import FILE, REASON, ROW, Table

Coordinate = tuple[str, str, str, str | None]

_WORD_COLUMNS = {
    "target": ("target", "target_word"),
    "from_word": ("from_word", "from-word", "from"),
    "to_word": ("to_word", "to-word", "to"),
}
_EXPECTED = Expected(frozenset(["category"]).union(*_WORD_COLUMNS.values()))


def read_coordinates(source: str | Path | pl.DataFrame) -> list[Coordinate]:
    """The target, from_word, to_word and category of each row, as written."""
    if isinstance(source, pl.DataFrame):
        return _coordinates(frame_table(source))
    with open_table(source, None, _EXPECTED) as table:
        return _coordinates(table)


def read_phrases(path: str | Path) -> list[str]:
    """One phrase a line, without blank lines and repeats."""
    entry, _ = decompressed(named_file(path))
    phrases = (" ".join(line.split()) for line in read_lines(entry, None))
    return list(dict.fromkeys(filter(None, phrases)))


def named_file(name: str | Path) -> Entry:
    path = Path(name).expanduser()
    if not path.is_file():
        problem = "is not a file" if path.exists() else "no such file"
        raise SemwarehouseError(f"{name}: {problem}. Check the path.")
    return disk_entry(path, (path.name,), named=True)


@contextmanager
def open_table(
    file: str | Path | Entry, encoding: str | None, expected: Expected
) -> Iterator[Table]:
    """The one table in a file of any table format."""
    entry, kind = decompressed(file if isinstance(file, Entry) else named_file(file))
    if kind not in (registry.ZIP, registry.TAR):
        yield _first_table(entry, kind, encoding, expected)
        return
    with open_archive(entry, kind) as members:
        if len(members) != 1:
            raise SemwarehouseError(
                f"{entry.name}: holds {len(members)} files. Unpack it and name the table."
            )
        yield _first_table(*decompressed(members[0]), encoding, expected)


def _first_table(entry: Entry, kind: Format, encoding: str | None, expected: Expected) -> Table:
    """A file of any other type is tried as CSV."""
    file = InputFile(entry, ReadSettings(encoding=encoding), expected, Notices(lambda _: None))
    read = kind.read if kind.is_table and kind.read else read_delimited
    return next(table for table in read(file) if isinstance(table, Table))


def whole_frame(table: Table) -> pl.DataFrame:
    """All the rows of a table in which a broken row is a mistake, not something to set aside."""
    frame = pl.concat(table.frames(), how="diagonal").drop(FILE)
    if REASON in frame:
        for row, reason in frame.filter(pl.col(REASON) != "").select(ROW, REASON).head(1).rows():
            raise SemwarehouseError(f"{table.name}, row {row}: {reason}.")
    return frame


def _coordinates(table: Table) -> list[Coordinate]:
    keys = []
    for column, names in _WORD_COLUMNS.items():
        key = next((name for name in names if name in table.columns), None)
        if key is None:
            raise SemwarehouseError(
                f"{table.name}: no column {column}. The header row must name target, from_word "
                f"and to_word. {listing(table.columns)}"
            )
        keys.append(key)
    coordinates = []
    for record in whole_frame(table).to_dicts():
        row = record.pop(ROW)
        words = [cell_text(record[key]) for key in keys]
        if not any(map(cell_text, record.values())):
            continue
        if not all(words):
            raise SemwarehouseError(
                f"{table.name}, row {row}: {keys[words.index('')]} is empty. "
                "Fill it in or remove the row."
            )
        category = cell_text(record.get("category")) or None
        coordinates.append((words[0], words[1], words[2], category))
    return coordinates
