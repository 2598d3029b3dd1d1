"""Bytes to text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice, repeat
from typing import TextIO

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.readers import limits
from semwarehouse_ingestion.readers.entries import Entry, UnreadableError

_BLOCK = 1 << 16
_BLOCK_LINES = 16


@contextmanager
def open_text(entry: Entry, encoding: str | None) -> Iterator[TextIO]:
    """Every kind of line end is read as a newline, and a byte that does not fit as U+FFFD."""
    is_asked, encoding = bool(encoding), encoding or entry.encoding
    with entry.open() as stream:
        try:
            text = io.TextIOWrapper(stream, encoding, "replace")
        except LookupError:
            if not is_asked:
                reason = f"seems to be {encoding}, which cannot be read. Pass --encoding."
                raise UnreadableError(entry.name, reason) from None
            raise SemwarehouseError(
                f'--encoding: "{encoding}" is no known encoding. Try utf-8, utf-16 or windows-1252.'
            ) from None
        try:
            with text:
                yield text
        except UnicodeError as error:
            reason = f"is not {encoding} ({error}). Pass another --encoding."
            raise UnreadableError(entry.name, reason) from error


def read_start(entry: Entry, encoding: str | None, characters: int = 8192) -> str:
    with open_text(entry, encoding) as stream:
        return stream.read(characters).removeprefix("\ufeff")


def read_text(entry: Entry, encoding: str | None) -> str:
    blocks, size = [], 0
    with open_text(entry, encoding) as stream:
        while block := stream.read(_BLOCK):
            blocks.append(block)
            if (size := size + len(block)) > limits.DOCUMENT_CHARACTERS:
                raise limits.too_long(entry.name)
    return "".join(blocks).removeprefix("\ufeff")


def read_lines(entry: Entry, encoding: str | None) -> Iterator[str]:
    return chain.from_iterable(_blocks_of_lines(entry, encoding))


def _blocks_of_lines(entry: Entry, encoding: str | None) -> Iterator[Iterator[str]]:
    limit, first = limits.DOCUMENT_CHARACTERS, 1
    with open_text(entry, encoding) as stream:
        lines = iter(partial(stream.readline, limit + 1), "")
        while block := list(islice(lines, _BLOCK_LINES)):
            if len(longest := max(block, key=len)) > limit:
                raise limits.too_long(f"{entry.name}, line {first + block.index(longest)}")
            first += len(block)
            # Files joined end to end have a byte-order mark at each seam.
            yield filter(None, map(str.removeprefix, block, repeat("\ufeff")))
