"""Bibliographies with a field a line, each led by its tag: Web of Science, PubMed and RIS."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from semwarehouse_ingestion.readers import limits
from semwarehouse_ingestion.readers.cells import ITEM_MARK
from semwarehouse_ingestion.readers.decoding import read_lines
from semwarehouse_ingestion.readers.formats.base import InputFile
from semwarehouse_ingestion.readers.table import Record, Table, records_table


class Syntax(NamedTuple):
    start: re.Pattern[str]
    # A line that does not fit carries on the field before it.
    field: re.Pattern[str]
    first_tag: str
    # Tags under which each further line is another item.
    lists: tuple[str, ...] = ()


_SYNTAXES = (
    Syntax(
        re.compile(r"FN\s.*\n\s*VR\s\d|PT [A-Z] *\n\s*[A-Z]{2} "),
        re.compile(r"([A-Z][A-Z0-9])(?:\s(.*))?"),
        "pt",
        ("au", "af", "cr", "c1"),
    ),
    Syntax(re.compile(r"PMID-\s?\d"), re.compile(r"([A-Z]{2,4})\s{0,2}[-–](?:\s(.*))?"), "pmid"),
    Syntax(
        re.compile(r"(.*\n){0,9}?TY {1,2}- [A-Z]+\s+[A-Z][A-Z0-9] {1,2}-"),
        re.compile(r"([A-Z][A-Z0-9])\s{1,2}[-–](?:\s(.*))?"),
        "ty",
    ),
)
_END_TAGS = ("er", "ef", "fn", "vr")


def syntax_of(file: InputFile) -> Syntax | None:
    start = file.start[:2000].lstrip()
    return next((syntax for syntax in _SYNTAXES if syntax.start.match(start)), None)


def read_tagged(file: InputFile) -> list[Table]:
    """A record's number is that of its first line."""
    entry, syntax = file.entry, syntax_of(file)
    assert syntax is not None

    def records() -> Iterator[Record]:
        fields: dict[str, list[str]] = {}
        first, tag, size = 0, "", 0
        for number, line in enumerate(read_lines(entry, file.encoding), 1):
            if match := syntax.field.fullmatch(line.rstrip()):
                tag, mark, value = match[1].lower(), ITEM_MARK, match[2] or ""
            else:
                mark, value = ITEM_MARK if tag in syntax.lists else " ", line
            if match and tag == syntax.first_tag:
                yield from _record(first, fields)
                fields, first, size = {}, number, 0
            if first and tag not in _END_TAGS and value.strip():
                fields.setdefault(tag, []).extend((mark, value.strip()))
                if (size := size + len(value)) > limits.DOCUMENT_CHARACTERS:
                    raise limits.too_long(f"{entry.name}, line {first}")
        yield from _record(first, fields)

    return [records_table(entry.name, records)]


def _record(number: int, fields: dict[str, list[str]]) -> Iterator[Record]:
    if number:
        yield number, {tag: "".join(pieces[1:]) for tag, pieces in fields.items()}
