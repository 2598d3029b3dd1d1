"""Plain text, in which the whole file or each line is a document."""

import re
from collections.abc import Callable, Iterable, Iterator

import polars as pl

from semwarehouse_ingestion.readers.decoding import read_lines, read_start, read_text
from semwarehouse_ingestion.readers.entries import Entry
from semwarehouse_ingestion.readers.formats import gutenberg
from semwarehouse_ingestion.readers.formats.base import InputFile, Prose
from semwarehouse_ingestion.readers.formats.date_headers import has_date_headers
from semwarehouse_ingestion.readers.names import file_id
from semwarehouse_ingestion.readers.table import ROW, Table, batched

_SENTENCE_INSIDE = re.compile(r"\w\w\w ?[.!?][\"'”’]? +[\"“]?([^\W\d_])|[。！？]\w")
_SENTENCE_END = re.compile(r"[.!?。！？।؟][\W]*$")


def read_plain(file: InputFile) -> list[Prose]:
    return [Prose(read_text(file.entry, file.encoding))]


def read_by_line(file: InputFile) -> list[Table]:
    entry, encoding = file.entry, file.encoding
    why = "" if file.settings.lines else ", as each file is a period of sentences"
    file.notices.guess(entry.name, f"each line is a document{why}")
    if not gutenberg.is_book(file.start[:1000]):
        return [_lines_table(entry.name, lambda: read_lines(entry, encoding), file_id(entry))]
    text = read_text(entry, encoding)
    book = gutenberg.book_text(file, text)
    lines = [""] * text.count("\n", 0, text.index(book)) + book.split("\n")
    return [_lines_table(entry.name, lambda: lines, file_id(entry))]


def read_lines_with_ids(file: InputFile) -> list[Table]:
    return [_lines_table(file.entry.name, lambda: read_lines(file.entry, file.encoding), None)]


def has_sentence_lines(entry: Entry, encoding: str | None, min_lines: int) -> bool:
    """Unlike paragraphs or wrapped prose, such lines seldom have a sentence's end inside."""
    start = read_start(entry, encoding, 1000 * min_lines)
    lines = start.strip().split("\n")
    filled = [line for line in lines if line.strip()]
    if len(filled) < min_lines or len(filled) < 0.95 * len(lines) or gutenberg.is_book(start):
        return False
    if has_date_headers(start):
        return False
    inside = sum(not letter.islower() for letter in _SENTENCE_INSIDE.findall(start)) / len(filled)
    ended = sum(bool(_SENTENCE_END.search(line[-20:])) for line in filled) / len(filled)
    return inside < 0.02 or (inside < 0.3 and ended > 0.6)


def _lines_table(name: str, lines: Callable[[], Iterable[str]], id_prefix: str | None) -> Table:
    """Without `id_prefix`, each line starts with its own id and a tab."""

    def frames() -> Iterator[pl.DataFrame]:
        first = 1
        for batch in batched(lines(), len):
            frame = pl.DataFrame({"text": batch}).with_columns(
                pl.row_index(ROW).cast(pl.Int64) + first
            )
            first += len(batch)
            frame = frame.filter(pl.col("text").str.contains(r"\S"))
            if id_prefix is None:
                cells = pl.col("text").str.splitn("\t", 2).struct.rename_fields(["id", "text"])
                yield frame.select(ROW, cells.struct.unnest())
            else:
                yield frame.with_columns(id=pl.concat_str(pl.lit(f"{id_prefix}:"), ROW))

    return Table(name, frames)
