"""The page's data: JSON, compressed in chunks so that the browser unpacks only what it shows."""

import base64
import gzip
import json
from collections.abc import Iterable
from itertools import islice
from typing import Any

import polars as pl

from semwarehouse.charts.figure import Figure, subtitle_lines

DIGITS = 4
FIGURES_A_CHUNK = 40


def pack(records: Iterable[str], size: int) -> dict[str, Any]:
    """`records` are JSON texts. Base 64 leaves nothing in them that HTML could misread."""
    remaining, chunks = iter(records), []
    while chunk := list(islice(remaining, size)):
        packed = gzip.compress(f"[{','.join(chunk)}]".encode(), compresslevel=6, mtime=0)
        chunks.append(base64.b64encode(packed).decode())
    return {"size": size, "chunks": chunks}


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


class Gallery:
    """The page's figures. Those of a kind share a specification, and differ in rows and labels."""

    def __init__(self) -> None:
        self.templates: dict[str, dict[str, Any]] = {}
        self._records: list[str] = []

    def add(self, kind: str, figure: Figure) -> int | None:
        """The number by which the page asks for the figure, or None if it has no rows."""
        if figure.rows.is_empty():
            return None
        if kind not in self.templates:
            self.templates[kind] = figure.template()
        labels = figure.labels._asdict() | {"subtitle": subtitle_lines(figure.labels)}
        columns = {column.name: _rounded(column).to_list() for column in figure.rows}
        self._records.append(compact({"kind": kind, "labels": labels, "columns": columns}))
        return len(self._records) - 1

    def packed(self) -> dict[str, Any]:
        return pack(self._records, FIGURES_A_CHUNK)


def _rounded(column: pl.Series) -> pl.Series:
    if not column.dtype.is_float():
        return column
    exact = column.cast(pl.Float64).fill_nan(None)
    # Times are large beside their differences, and a fitted line must stay straight.
    return (
        exact.round(DIGITS + 1)
        if column.name in ("time", "fitted")
        else exact.round_sig_figs(DIGITS)
    )
