"""Cell values as text, spelled the same whichever format they came from."""

import ast
import json
import math
import re
import unicodedata
from functools import lru_cache

from semwarehouse_ingestion.errors import SemwarehouseError

# Not 2.000, which in much of Europe is two thousand.
_WHOLE_FLOAT = re.compile(r"(-?\d+)\.00?")
_BOOLEANS = {"True": "true", "TRUE": "true", "False": "false", "FALSE": "false"}
_DECISIONS = {
    "true": re.compile(r"true|t|yes|y|1|accept(ed)?([\W_].*)?|oral|poster|spotlight"),
    "false": re.compile(r"false|f|no|n|0|(desk[\W_])?reject(ed)?([\W_].*)?|not[\W_]accepted"),
    "": re.compile(r"|na|#?n/a|nan|null|none|-"),
}


def cell_text(value: object, separator: str = "; ") -> str:
    """The cell as trimmed text. A missing value is empty, and a list is joined."""
    if type(value) is str:
        return value.strip()
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return "" if math.isnan(value) else repr(value).removesuffix(".0")
    if isinstance(value, list):
        return separator.join(filter(None, (cell_text(item, separator) for item in value)))
    if isinstance(value, dict):
        # Lists of authors and of sections often hold one small record each.
        label = value.get("name") or value.get("text")
        return cell_text(label) or json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def field_text(value: object) -> str:
    """As cell_text, and without the spellings that only tell which program saved the table."""
    text = value.strip() if type(value) is str else cell_text(value)
    if "." in text and (whole := _WHOLE_FLOAT.fullmatch(text)):
        return whole[1]
    return _BOOLEANS.get(text, text) if text.isascii() else unicodedata.normalize("NFC", text)


def document_fields(record: dict[str, object], file: str, row: int | None) -> dict[str, str]:
    fields = {key: text for key, value in record.items() if (text := field_text(value))}
    if "accepted" in fields:
        decision = _decision(fields["accepted"])
        if decision is None:
            place = f"{file}, row {row}" if row else file
            raise SemwarehouseError(
                f'{place}: cannot tell whether "{fields["accepted"]:.60}" in column accepted means '
                "accepted or rejected. Write yes or no, leave it empty, or rename the column."
            )
        if decision:
            fields["accepted"] = decision
        else:
            del fields["accepted"]
    if "authors" in fields and fields["authors"].startswith("["):
        fields["authors"] = _printed_list(fields["authors"])
        if not fields["authors"]:
            del fields["authors"]
    return fields


def comma_separated(names: object) -> object:
    """Authors as a list, for layouts that are known to separate them with commas."""
    return re.split(r",\s*(?:and\s)?|\sand\s", names) if isinstance(names, str) else names


@lru_cache(maxsize=256)
def _decision(text: str) -> str | None:
    lower = text.lower()
    return next((name for name, form in _DECISIONS.items() if form.fullmatch(lower)), None)


def _printed_list(text: str) -> str:
    """Join a list that a data frame library printed into a CSV cell: ['A', 'B'] or ['A' 'B']."""
    try:
        return cell_text(ast.literal_eval(re.sub(r"""(['"])\s+(['"])""", r"\1, \2", text)))
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return text
