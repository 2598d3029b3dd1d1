"""Cell values as text, spelled the same whichever format they came from."""

import ast
import json
import math
import re
from collections.abc import Sequence
from contextlib import suppress

import polars as pl

from semwarehouse_ingestion.series import change_rows

# Parts a list's items until it is known whether they are a text's words or a column's values.
ITEM_MARK = "\x1f"
INVERTED_INDEX = "abstract_inverted_index"
LATEX_LINES = "tex_data"
# For layouts that are known to part authors with commas.
AUTHOR_COMMA = r"\s*(?:,\s*(?:and\s+)?|\sand\s+)+"
NO_VALUE = r"na|#?n/a|nan|null|none|-"

_NOT_PLAIN = r"[^ -~]|^ | $|^$|\.00?$|^(True|TRUE|False|FALSE)$"
_BOOLEANS = {"True": "true", "TRUE": "true", "False": "false", "FALSE": "false"}
_ACCEPTED = r"(?i)^(true|t|yes|y|1|accept(ed)?([\W_].*)?|oral|poster|spotlight)$"
_REJECTED = r"(?i)^(false|f|no|n|0|(desk[\W_])?reject(ed)?([\W_].*)?|not[\W_]accepted)$"


def cell_text(value: object, key: str = "") -> str:
    """A missing value is empty, and a list is joined."""
    if type(value) is str:
        return value.strip()
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return "" if math.isnan(value) else repr(value).removesuffix(".0")
    if isinstance(value, list):
        if key == LATEX_LINES:
            return "\n".join(line.rstrip("\r\n") for line in value if isinstance(line, str))
        return ITEM_MARK.join(filter(None, map(cell_text, value)))
    if isinstance(value, dict):
        # Lists of authors and of sections often hold one small record each.
        label = None if key == INVERTED_INDEX else value.get("name") or value.get("text")
        return cell_text(label) or json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


def trimmed(cells: pl.Expr) -> pl.Expr:
    """An empty cell is null."""
    return cells.str.strip_chars().replace("", None)


def spelled(columns: Sequence[pl.Series]) -> list[pl.Series]:
    """Without the spellings that only tell which program saved the table.

    All are treated as one long column, as a call costs more than a thousand cells do.
    """
    if not columns:
        return []
    cells, rows = pl.concat(columns, rechunk=True), len(columns[0])
    # Searching is far quicker than replacing, and most cells need nothing.
    cells = change_rows(cells, cells.str.contains(_NOT_PLAIN), _plainly)
    plain = (cells.slice(n * rows, rows).alias(column.name) for n, column in enumerate(columns))
    special = {"accepted": _decisions, "authors": _authors}
    return [special[column.name](column) if column.name in special else column for column in plain]


def uninverted(index: str) -> str:
    """OpenAlex gives an abstract as the positions of each word."""
    with suppress(ValueError, TypeError, AttributeError, RecursionError):
        places = [(place, word) for word, found in json.loads(index).items() for place in found]
        return " ".join(word for _, word in sorted(places))
    return ""


def _plainly(cells: pl.Series) -> pl.Series:
    cells = pl.select(trimmed(pl.lit(cells))).to_series()
    cells = cells.str.replace_all(ITEM_MARK, "; ", literal=True).str.normalize("NFC")
    # Not 2.000, which in much of Europe is two thousand.
    return cells.str.replace(r"^(-?\d+)\.00?$", "$1").replace(_BOOLEANS)


def _decisions(cells: pl.Series) -> pl.Series:
    """A value that is no decision is left as it is, to be refused if its row is kept."""
    cells = cells.str.replace(_ACCEPTED, "true").str.replace(_REJECTED, "false")
    return cells.set(cells.str.contains(f"(?i)^({NO_VALUE})$").fill_null(False), None)


def _authors(cells: pl.Series) -> pl.Series:
    printed = cells.str.starts_with("[").arg_true()
    if printed.is_empty():
        return cells
    return cells.clone().scatter(
        printed, pl.Series(map(_printed_list, cells[printed]), dtype=pl.String)
    )


def _printed_list(text: str) -> str | None:
    """Join a list that a data frame library printed into a CSV cell: ['A', 'B'] or ['A' 'B']."""
    try:
        items = ast.literal_eval(re.sub(r"""(['"])\s+(['"])""", r"\1, \2", text))
        return cell_text(items).replace(ITEM_MARK, "; ").encode().decode() or None
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return text
