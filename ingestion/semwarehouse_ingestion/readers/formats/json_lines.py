"""JSON Lines: one object a line."""

import json
import re
from typing import Any

from semwarehouse_ingestion.readers import limits
from semwarehouse_ingestion.readers.decoding import read_lines
from semwarehouse_ingestion.readers.entries import Entry
from semwarehouse_ingestion.readers.formats.json_records import json_row, records_table
from semwarehouse_ingestion.readers.table import Rows, Table
from semwarehouse_ingestion.records import Rejection

_DECODER = json.JSONDecoder(strict=False)
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def json_lines_table(entry: Entry, encoding: str | None) -> Table:
    name = entry.name

    def rows() -> Rows:
        for number, line in enumerate(read_lines(entry, encoding), 1):
            if line.isspace():
                continue
            try:
                value = parse_json(line)
            except ValueError as error:
                cause = getattr(error, "msg", error)
                yield Rejection(name, number, f"not valid JSON ({cause})")
            except RecursionError:
                raise limits.too_deep(f"{name}, row {number}") from None
            else:
                yield json_row(name, number, value)

    return records_table(name, rows)


def parse_json(text: str) -> Any:
    value = _DECODER.decode(text)
    if "\\u" in text and _SURROGATE.search(text):
        # Text cut short in the middle of an emoji holds half a character, which cannot be stored.
        return _DECODER.decode(
            json.dumps(value, ensure_ascii=False).encode(errors="replace").decode()
        )
    return value
