"""Bytes to text."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import zip_longest
from typing import TextIO

import chardet

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.readers import limits
from semwarehouse_ingestion.readers.entries import Entry, UnreadableError

_HEAD_BYTES = 1 << 16
# The detector sees no further than just past the first accent. It rules out UTF-8 on one bad byte,
# so a longer sample would turn a damaged file into mojibake where decoding can name the line.
_SAMPLE = re.compile(rb"[\0-\x7f]*.{0,64}", re.DOTALL)
_CANDIDATES = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def guess_encoding(entry: Entry) -> str:
    sample = _SAMPLE.findall(entry.head(_HEAD_BYTES))[0]
    found = chardet.detect(sample, include_encodings=_CANDIDATES, compat_names=False)["encoding"]
    return "utf-8" if found is None or found == "ascii" else found


@contextmanager
def open_text(entry: Entry, encoding: str | None) -> Iterator[TextIO]:
    """Decode strictly, with every kind of line end read as a newline."""
    encoding = encoding or guess_encoding(entry)
    try:
        with _decode(entry, encoding, "strict") as text:
            yield text
    except UnicodeDecodeError as error:
        example = "utf-8" if encoding == "cp1252" else "windows-1252"
        reason = (
            f"byte 0x{error.object[error.start]:02x} is not valid {encoding}. Mend it, or name "
            f"the file's encoding, as in --encoding {example}."
        )
        raise UnreadableError(entry.name, reason, _first_bad_line(entry, encoding)) from error
    except UnicodeError as error:
        reason = f"is not {encoding} ({error}). Pass another --encoding."
        raise UnreadableError(entry.name, reason) from error


def read_text(entry: Entry, encoding: str | None) -> str:
    with open_text(entry, encoding) as stream:
        text = stream.read(limits.DOCUMENT_CHARACTERS + 1)
    if len(text) > limits.DOCUMENT_CHARACTERS:
        raise limits.too_long(entry.name)
    return text.removeprefix("\ufeff")


def read_lines(entry: Entry, encoding: str | None) -> Iterator[str]:
    limit = limits.DOCUMENT_CHARACTERS
    with open_text(entry, encoding) as stream:
        number = 0
        while line := stream.readline(limit + 1):
            number += 1
            if len(line) > limit:
                raise limits.too_long(f"{entry.name}, line {number}")
            # Files joined end to end have a byte-order mark at each seam.
            yield line.removeprefix("\ufeff") or "\n"


@contextmanager
def _decode(entry: Entry, encoding: str, errors: str) -> Iterator[TextIO]:
    with entry.open() as stream:
        try:
            text = io.TextIOWrapper(stream, encoding, errors)
        except LookupError:
            raise SemwarehouseError(
                f'--encoding: "{encoding}" is no known encoding. Try utf-8, utf-16 or windows-1252.'
            ) from None
        with text:
            yield text


def _first_bad_line(entry: Entry, encoding: str) -> int | None:
    # The decoder reads ahead in blocks, so its error does not tell the line.
    with _decode(entry, encoding, "replace") as marked, _decode(entry, encoding, "ignore") as bare:
        pairs = enumerate(zip_longest(marked, bare), 1)
        return next((number for number, (one, other) in pairs if one != other), None)
