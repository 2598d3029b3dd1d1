"""What a format's reader is given, and what it gives back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from semwarehouse_ingestion.config import ReadSettings
from semwarehouse_ingestion.engine.scans import WHOLE, Part
from semwarehouse_ingestion.readers.columns import Expected
from semwarehouse_ingestion.readers.decoding import read_start
from semwarehouse_ingestion.readers.entries import Entry
from semwarehouse_ingestion.readers.notices import Notices
from semwarehouse_ingestion.readers.table import Table


@dataclass
class InputFile:
    """One file, with the settings of the pass that reads it."""

    entry: Entry
    settings: ReadSettings
    expected: Expected
    notices: Notices
    # Of the row groups of a Parquet file.
    part: Part = WHOLE
    # Whether each line of a plain text is a document.
    by_line: bool = False
    # The table that describes the file's lines, as in ParlaMint.
    side_table: Entry | None = None
    # Project Gutenberg's id for each of its books that the pass has read, by the file's name.
    ebooks: dict[str, str | None] = field(default_factory=dict)
    # Whether the user gives the whole file one date, or it is known to be a book.
    is_one_work: Callable[[], bool] = bool

    @property
    def encoding(self) -> str | None:
        return self.settings.encoding

    @cached_property
    def start(self) -> str:
        """The first characters, by which a format is recognised."""
        return read_start(self.entry, self.encoding)


@dataclass(slots=True)
class Prose:
    """One document of running text."""

    text: str
    # As the file writes it.
    date: str | None = None
    # These two tell apart the documents of a file that holds several.
    id: str | None = None
    row: int | None = None
    fields: dict[str, str] = field(default_factory=dict)
    lemmas: str | None = None
    is_latex: bool = False
    # A web page of 2015 may hold a speech of 1863, so a year in its path wins.
    may_be_a_reprint: bool = False
    # The reason to give if it has no text.
    why_empty: str = "no text"


Reader = Callable[[InputFile], Iterable[Table | Prose]]
