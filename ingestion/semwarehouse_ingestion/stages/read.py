"""Sources to shards of raw text, each small enough for one cleaning task."""

import json
import os
from collections.abc import Iterable
from itertools import count
from pathlib import Path

import polars as pl

from semwarehouse_ingestion import readers
from semwarehouse_ingestion.config import ReadSettings
from semwarehouse_ingestion.readers import Chunk, Portion, Report, limits
from semwarehouse_ingestion.tasks import Stage, Workspace

SHARD_BYTES = 6_000_000
SHARD_DOCUMENTS = 50_000
REJECTED = "rejected.parquet"
SUMMARY, REPORT = "summary.json", "report.json"

Stamp = tuple[int, int] | None

REJECTED_SCHEMA = pl.Schema(
    {"file": pl.String, "row": pl.Int64, "id": pl.String, "reason": pl.String}
)


def stamps_of(portion: Portion, settings: ReadSettings) -> list[Stamp]:
    """The size and time of each file that is to be read, as this machine sees it."""
    files = [*portion.files, *map(Path, filter(None, [settings.metadata]))]
    facts = (file.stat() if os.access(file, os.R_OK) else None for file in files)
    return [fact and (fact.st_size, fact.st_mtime_ns) for fact in facts]


def read_portion(
    workspace: Workspace, portion: Portion, settings: ReadSettings, stamps: list[Stamp]
) -> None:
    """The report stays empty on a machine that does not have these very files."""
    report: Report = {}
    if stamps_of(portion, settings) == stamps:
        chunks = readers.read_portion(portion, settings, report)
        write_shards(Workspace(workspace.path, lambda _: None), chunks, [])
    (workspace.path / REPORT).write_text(json.dumps(report))


def write_shards(workspace: Workspace, chunks: Iterable[Chunk], notices: list[str]) -> None:
    """`notices` is the list that the reader of `chunks` adds to as it goes."""
    waiting: list[pl.DataFrame] = []
    rejected = [REJECTED_SCHEMA.to_frame()]
    columns: dict[str, None] = {}
    numbers = count()
    for chunk in chunks:
        rejected.append(chunk.rejected)
        columns |= dict.fromkeys(chunk.columns)
        if len(columns) > limits.COLUMNS:
            raise limits.too_wide(chunk.documents["file"][-1])
        documents = pl.concat([*waiting, chunk.documents])
        while size := _full_shard(documents):
            _write_shard(workspace, documents.head(size), next(numbers))
            documents = documents.slice(size)
        waiting = [documents] if len(documents) else []
    for documents in waiting:
        _write_shard(workspace, documents, next(numbers))
    pl.concat(rejected).write_parquet(workspace.path / REJECTED)
    summary = {"columns": list(columns), "notices": notices}
    (workspace.path / SUMMARY).write_text(json.dumps(summary))


def shard_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.arrow"))


def _full_shard(documents: pl.DataFrame) -> int:
    """How many of the documents fill a shard, or 0 if they are too few."""
    sizes = documents["text"].head(SHARD_DOCUMENTS).str.len_bytes().cast(pl.Int64).cum_sum()
    size = min(int((sizes < SHARD_BYTES).sum()) + 1, SHARD_DOCUMENTS)
    return size if size <= len(documents) else 0


def _write_shard(workspace: Workspace, documents: pl.DataFrame, number: int) -> None:
    # Not compressed: that took half the time of reading Parquet, and shards are soon removed.
    documents.rechunk().write_ipc(workspace.path / f"{number:06}.arrow")
    workspace.advance(len(documents))


READ_PORTION = Stage("read_portion", "cache/raw", 1, read_portion)
