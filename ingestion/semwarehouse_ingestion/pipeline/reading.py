"""Reads sources into raw shards: in the command's own process, and in tasks if they are large."""

import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import polars as pl

from semwarehouse_ingestion import readers
from semwarehouse_ingestion.config import ReadSettings
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.pipeline.runner import Runner
from semwarehouse_ingestion.stages.read import READ_PORTION, REPORT, stamps_of, write_shards
from semwarehouse_ingestion.store.results import writing
from semwarehouse_ingestion.tasks import Task, Workspace

Sources = Sequence[str | Path] | pl.DataFrame
Notify = Callable[[str], None]
# Takes a function that notices go to. Gives chunks, and the folders of what tasks have read.
Rows = Callable[[Notify], tuple[Iterable[readers.Chunk], list[Path]]]

PORTIONS = "portions.json"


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
                stamps=stamps_of(portion, settings),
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
