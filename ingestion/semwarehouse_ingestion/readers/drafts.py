"""Drafts of documents: frames that still hold the rejected rows, and a column for each field."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

import numpy as np
import polars as pl

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.readers import limits
from semwarehouse_ingestion.readers.cells import spelled
from semwarehouse_ingestion.readers.table import (
    REASON,
    SMALL_FRAME,
    batched,
    cell_columns,
    cell_keys,
)
from semwarehouse_ingestion.records import Date
from semwarehouse_ingestion.series import as_lists, change_rows

# Lead the names of a source's columns that became the text, id or date. Only SQL sees those.
USED, DATED_BY = "USED ", "DATED BY "

_SCHEMA = pl.Schema(
    {
        "ID": pl.String, "YEAR": pl.Int32, "MONTH": pl.Int8, "DAY": pl.Int8, "TEXT": pl.String,
        "IS_LATEX": pl.Boolean, "FILE": pl.String, "ROW": pl.Int64, "LEMMAS": pl.String,
        REASON: pl.String,
    }
)  # fmt: skip
# What a frame costs to handle, as a size: it keeps a batch of tiny frames from growing too long.
_FRAME_OVERHEAD = 4000


@dataclass(slots=True)
class Draft:
    """One row of a draft frame, for files that are read one by one."""

    file: str
    id: str | None = None
    row: int | None = None
    text: str | None = None
    date: Date | None = None
    fields: dict[str, str] = field(default_factory=dict)
    is_latex: bool = False
    lemmas: str | None = None
    # Why it is rejected.
    reason: str | None = None


class Chunk(NamedTuple):
    """Part of a corpus, as read and not yet cleaned."""

    # id, year, month, day, text, is_latex, file, row, lemmas, and the other columns as JSON text.
    documents: pl.DataFrame
    # file, row, id, reason
    rejected: pl.DataFrame
    # The other columns that some document fills.
    columns: list[str]


def gathered(items: Iterable[Draft | pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Frames of a good size, however many small files the items come from."""
    for batch in batched(items, _size, SMALL_FRAME):
        frames: list[pl.DataFrame] = []
        for _, run in groupby(batch, type):
            parts = list(run)
            frames += [part for part in parts if isinstance(part, pl.DataFrame)]
            if drafts := [part for part in parts if isinstance(part, Draft)]:
                frames.append(_frame(drafts))
        if len({key for frame in frames for key in cell_keys(frame)}) > limits.COLUMNS:
            raise limits.too_wide(frames[-1]["FILE"][0])
        yield pl.concat(frames, how="diagonal")


def finished(drafts: pl.DataFrame) -> Chunk:
    is_rejected = drafts[REASON].is_not_null()
    rejected = drafts.filter(is_rejected).select(file="FILE", row="ROW", id="ID", reason=REASON)
    kept = drafts.filter(~is_rejected) if len(rejected) else drafts
    keys = [key for key in cell_keys(kept) if kept[key].null_count() < len(kept)]
    if "accepted" in keys:
        _check_decisions(kept)
    ours = {name.lower(): name for name in _SCHEMA if name != REASON}
    documents = kept.select(**ours).with_columns(fields=_as_json(kept, sorted(keys)))
    return Chunk(documents, rejected, keys)


def _size(item: Draft | pl.DataFrame) -> int:
    if isinstance(item, Draft):
        return len(item.text or "")
    return int(item.estimated_size()) + _FRAME_OVERHEAD


def _frame(drafts: list[Draft]) -> pl.DataFrame:
    rows = [
        (d.id, *(d.date or (None,) * 3), d.text, d.is_latex, d.file, d.row, d.lemmas, d.reason)
        for d in drafts
    ]
    fields = cell_columns(drafts[0].file, [draft.fields for draft in drafts])
    frame = pl.DataFrame(list(map(list, zip(*rows, strict=True))), _SCHEMA, orient="col")
    return frame.hstack(spelled(fields))


def _check_decisions(drafts: pl.DataFrame) -> None:
    unclear = drafts.filter(~pl.col("accepted").is_in(["true", "false"]))
    for file, row, value in unclear.select("FILE", "ROW", "accepted").head(1).rows():
        place = f"{file}, row {row}" if row else file
        raise SemwarehouseError(
            f'{place}: cannot tell whether "{value:.60}" in column accepted means accepted or '
            "rejected. Write yes or no, leave it empty, or rename the column."
        )


def _as_json(drafts: pl.DataFrame, keys: list[str]) -> pl.Series | pl.Expr:
    """Spelled as json.dumps does: a stored document is known again by this text."""
    if not keys:
        return pl.lit("{}")
    # A row is joined from pieces of one long column: a key's lead-in, its cell, and so on. The last
    # lead-in closes the row, and has an empty cell.
    names = [f'{json.dumps(key, ensure_ascii=False)}: "' for key in keys]
    leads = pl.Series(
        [*(f'", {name}' for name in names), '"}', *(f"{{{name}" for name in names), "{}"]
    )
    rows, width = len(drafts), len(keys) + 1
    blanks = pl.repeat("", rows, eager=True)
    pieces = pl.concat([*map(drafts.get_column, keys), blanks], rechunk=True)
    pieces = change_rows(pieces, pieces.str.contains(r'[^ -~]|["\\]'), _escaped)
    is_given = pieces.is_not_null().to_numpy().reshape(width, rows).T
    picked = np.empty((rows, width, 2), np.uint32)
    picked[..., 0] = len(pieces) + np.arange(width)
    picked[np.arange(rows), is_given.argmax(axis=1), 0] += width
    picked[..., 1] = np.arange(len(pieces), dtype=np.uint32).reshape(width, rows).T
    given = picked.view(np.uint64)[..., 0][is_given].view(np.uint32)
    ordered = pl.concat([pieces, leads], rechunk=True).gather(given)
    return as_lists(ordered, np.append(0, 2 * is_given.sum(axis=1).cumsum())).list.join("")


def _escaped(cells: pl.Series) -> pl.Series:
    encoded = cells.to_frame("v").to_struct().struct.json_encode()
    return encoded.str.strip_prefix('{"v":"').str.strip_suffix('"}')
