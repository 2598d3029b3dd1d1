"""Sources to shards of raw text, each small enough for one cleaning task."""

import json
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from itertools import count
from pathlib import Path

import polars as pl

from semwarehouse_ingestion import readers
from semwarehouse_ingestion.config import ReadSettings
from semwarehouse_ingestion.engine.results import writing
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Stage, Task, Workspace
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.readers import Chunk, Portion, Report, limits

SHARD_BYTES = 6_000_000
SHARD_DOCUMENTS = 50_000
# Of the other columns. Only a very wide table reaches it.
SHARD_FIELD_BYTES = 50_000_000
REJECTED = "rejected.parquet"
SUMMARY, REPORT = "summary.json", "report.json"

FileState = tuple[int, int] | None

REJECTED_SCHEMA = pl.Schema(
    {"file": pl.String, "row": pl.Int64, "id": pl.String, "reason": pl.String}
)
Sources = Sequence[str | Path] | pl.DataFrame
Notify = Callable[[str], None]
# Takes a function that notices go to. Gives chunks, and the folders of what tasks have read.
Rows = Callable[[Notify], tuple[Iterable[readers.Chunk], list[Path]]]

PORTIONS = "portions.json"


def file_states(portion: Portion, settings: ReadSettings) -> list[FileState]:
    """The size and time of each file that is to be read, as this machine sees it."""
    files = [*portion.files, *map(Path, filter(None, [settings.metadata]))]
    facts = (file.stat() if os.access(file, os.R_OK) else None for file in files)
    return [fact and (fact.st_size, fact.st_mtime_ns) for fact in facts]


def read_portion(
    workspace: Workspace, portion: Portion, settings: ReadSettings, states: list[FileState]
) -> None:
    """The report stays empty on a machine that does not have these very files."""
    report: Report = {}
    if file_states(portion, settings) == states:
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
    lengths = pl.col("text", "fields").head(SHARD_DOCUMENTS).str.len_bytes().cast(pl.Int64)
    text, fields = documents.select(lengths.cum_sum())
    size = min(
        int(((text < SHARD_BYTES) & (fields < SHARD_FIELD_BYTES)).sum()) + 1, SHARD_DOCUMENTS
    )
    return size if size <= len(documents) else 0


def _write_shard(workspace: Workspace, documents: pl.DataFrame, number: int) -> None:
    # Not compressed: that took half the time of reading Parquet, and shards are soon removed.
    documents.rechunk().write_ipc(workspace.path / f"{number:06}.arrow")
    workspace.advance(len(documents))


READ_PORTION = Stage("read_portion", "cache/raw", 1, read_portion)


def raw_folders(runner: Runner, key: str, rows: Rows) -> list[Path]:
    raw = runner.root / "cache" / "raw" / key
    if not runner.has(raw) or not all(map(runner.has, _portions(raw))):
        _read(runner, raw, rows)
    return [raw, *_portions(raw)]


def source_rows(
    runner: Runner, key: str, sources: Sources, read: ReadSettings, notify: Notify
) -> tuple[Iterable[readers.Chunk], list[Path]]:
    tasks: list[Task] = []

    def delegate(portions: list[readers.Portion]) -> list[readers.Report]:
        # A worker may have another working folder.
        metadata = read.metadata and str(Path(read.metadata).expanduser().absolute())
        settings = replace(read, metadata=metadata)
        tasks.extend(
            runner.task(
                READ_PORTION,
                work=portion.size,
                identity=(key, number, len(portions)),
                portion=portion,
                settings=settings,
                states=file_states(portion, settings),
            )
            for number, portion in enumerate(portions)
        )
        runner.run("Reading", tasks, "bytes")
        return list(map(_report, tasks))

    return readers.read_sources(sources, read, notify, delegate), [task.folder for task in tasks]


def _report(task: Task) -> readers.Report:
    """A cluster's nodes need not have the sources."""
    file = task.folder / REPORT
    if not json.loads(file.read_bytes()):
        task.execute()
    if not (report := dict(json.loads(file.read_bytes()))):
        raise SemwarehouseError(
            "A source changed while it was being read. Run the command again when it is complete."
        )
    return report


def _read(runner: Runner, raw: Path, rows: Rows) -> None:
    notices: list[str] = []
    documents = 0

    def notify(notice: str) -> None:
        notices.append(notice)
        runner.reporter.notify(notice)

    def advance(more: int) -> None:
        nonlocal documents
        documents += more
        if update:
            update(documents)

    chunks, portions = rows(notify)
    progress = nullcontext() if portions else runner.reporter.stage("Reading", None, "documents")
    with progress as update, writing(raw) as folder:
        write_shards(Workspace(folder, advance), chunks, notices)
        (folder / PORTIONS).write_text(json.dumps([portion.name for portion in portions]))


def _portions(raw: Path) -> list[Path]:
    file = raw / PORTIONS
    return [raw.with_name(name) for name in json.loads(file.read_bytes())] if file.exists() else []
