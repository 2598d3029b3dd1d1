"""Sources to shards of raw text, each small enough for one cleaning task."""

import json
from collections.abc import Iterable
from pathlib import Path

import polars as pl

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.records import Document, Rejection
from semwarehouse_ingestion.tasks import Workspace

SHARD_CHARACTERS = 6_000_000
SHARD_DOCUMENTS = 50_000
MOST_COLUMNS = 1000
REJECTED = "rejected.parquet"
SUMMARY = "summary.json"

SHARD_SCHEMA = pl.Schema(
    {
        "id": pl.String, "year": pl.Int32, "month": pl.Int8, "day": pl.Int8, "text": pl.String,
        "is_latex": pl.Boolean, "file": pl.String, "row": pl.Int64, "fields": pl.String,
    }
)  # fmt: skip
REJECTED_SCHEMA = pl.Schema(
    {"file": pl.String, "row": pl.Int64, "id": pl.String, "reason": pl.String}
)
_as_json = json.JSONEncoder(sort_keys=True, ensure_ascii=False).encode


def write_shards(
    workspace: Workspace, rows: Iterable[Document | Rejection], notices: list[str]
) -> None:
    """`notices` is the list that the reader of `rows` adds to as it goes."""
    shard: list[Document] = []
    characters = shards = 0
    columns: dict[str, str] = {}
    rejected = []
    for row in rows:
        if isinstance(row, Rejection):
            rejected.append((row.file, row.row, row.id, row.reason))
            continue
        shard.append(row)
        characters += len(row.text)
        columns.update(row.fields)
        if len(columns) > MOST_COLUMNS:
            raise SemwarehouseError(
                f"{row.file}: the documents have more than {MOST_COLUMNS:,} different columns, "
                "which is the limit. Remove those that you do not need."
            )
        if characters >= SHARD_CHARACTERS or len(shard) >= SHARD_DOCUMENTS:
            _write_shard(workspace, shard, shards)
            shard, characters, shards = [], 0, shards + 1
    if shard:
        _write_shard(workspace, shard, shards)
    pl.DataFrame(rejected, REJECTED_SCHEMA, orient="row").write_parquet(workspace.path / REJECTED)
    summary = {"columns": list(columns), "notices": notices}
    (workspace.path / SUMMARY).write_text(json.dumps(summary))


def shard_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.arrow"))


def _write_shard(workspace: Workspace, documents: list[Document], number: int) -> None:
    rows = [
        (d.id, *d.date, d.text, d.is_latex, d.file, d.row, _as_json(d.fields) if d.fields else "{}")
        for d in documents
    ]
    frame = pl.DataFrame(list(map(list, zip(*rows, strict=True))), SHARD_SCHEMA, orient="col")
    frame.write_ipc(workspace.path / f"{number:06}.arrow", compression="lz4")
    workspace.advance(len(documents))
