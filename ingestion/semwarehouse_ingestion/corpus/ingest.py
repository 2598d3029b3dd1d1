"""Sources to a batch of token files."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl
import xxhash

from semwarehouse_ingestion import readers
from semwarehouse_ingestion.config import ReadSettings, TextSettings
from semwarehouse_ingestion.corpus.cleaning import CLEAN, NOTICES
from semwarehouse_ingestion.corpus.corpus import TOKENS, with_has_day
from semwarehouse_ingestion.corpus.reading import (
    REJECTED,
    SUMMARY,
    Rows,
    Sources,
    raw_folders,
    shard_files,
    source_rows,
)
from semwarehouse_ingestion.engine.results import fingerprint, key_of, recorded_checksums, writing
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Task
from semwarehouse_ingestion.readers import Chunk, limits
from semwarehouse_ingestion.store.folder import require_free_space
from semwarehouse_ingestion.store.manifest import Batch

# Raw text, cleaned text, tokens and ids each take about the room of a plain source.
DISK_PER_SOURCE_BYTE = 3


def ingest(
    runner: Runner, sources: Sources, read: ReadSettings, text: TextSettings, known: Sequence[Batch]
) -> Batch:
    """Read and clean the sources, unless one of the `known` batches is just that."""
    inputs = _fingerprints(sources, read)
    names = []
    if not isinstance(sources, pl.DataFrame):
        names = readers.name_files(sources, read, runner.reporter.notify)
    # Names can give dates and ids. Where the files lie cannot.
    contents = [source["xxh3"] for source in inputs]
    how = replace(read, metadata=read.metadata and Path(read.metadata).name)
    raw_key = key_of(readers.READ_VERSION, contents, names, how)
    key = key_of(raw_key, CLEAN.version, text)
    if batch := next((b for b in known if b.key == key and is_stored(runner, b)), None):
        batch = replace(batch, inputs=inputs, read=read)
    else:
        require_free_space(runner.root, DISK_PER_SOURCE_BYTE * sum(i["bytes"] for i in inputs))
        rows = partial(source_rows, runner, raw_key, sources, read)
        batch = _batch(runner, raw_key, rows, text, inputs, read)
    for notice in batch.notices:
        runner.reporter.notify(notice)
    return batch


def tokenize_again(
    runner: Runner, batch: Batch, text: TextSettings, wanted: pl.Series | None = None
) -> Batch:
    """The batch's stored text under other settings, or only its `wanted` rows. Needs no source."""
    rows = None if wanted is None else wanted.arg_true().to_list()
    raw_key = key_of("stored text", batch.token_folders, batch.rejected_folder, rows)
    chunks = partial(_stored_rows, runner.root, batch, wanted)
    return _batch(runner, raw_key, lambda _: (chunks(), []), text, batch.inputs, batch.read)


def is_stored(runner: Runner, batch: Batch) -> bool:
    folders = [*batch.token_folders, batch.rejected_folder]
    return all(runner.has(runner.root / folder) for folder in folders)


def _fingerprints(sources: Sources, read: ReadSettings) -> list[dict[str, Any]]:
    if isinstance(sources, pl.DataFrame):
        rows = sources.hash_rows().to_numpy().tobytes() if sources.width else b""
        digest = xxhash.xxh3_128_hexdigest(rows + f"{sources.schema}{pl.__version__}".encode())
        return [{"path": None, "bytes": sources.estimated_size(), "xxh3": digest}]
    return list(map(fingerprint, readers.find_files(sources, read)))


def _batch(
    runner: Runner,
    raw_key: str,
    rows: Rows,
    text: TextSettings,
    inputs: list[dict[str, Any]],
    read: ReadSettings | None,
) -> Batch:
    raws = raw_folders(runner, raw_key, rows)
    summaries = [json.loads((raw / SUMMARY).read_bytes()) for raw in raws]
    columns = list(dict.fromkeys(name for summary in summaries for name in summary["columns"]))
    if len(columns) > limits.COLUMNS:
        raise limits.too_wide(inputs[-1]["path"])
    tasks = [task for raw in raws for task in _cleaning(runner, raw, text)]
    runner.run("Cleaning", tasks, "bytes")
    rejected = runner.root / "rejected" / key_of([recorded_checksums(r)[REJECTED] for r in raws])
    if not runner.has(rejected):
        with writing(rejected) as folder:
            frames = (pl.read_parquet(raw / REJECTED, glob=False) for raw in raws)
            pl.concat(frames).write_parquet(folder / REJECTED)
    for raw in raws:
        runner.release(raw)
    return Batch(
        key_of(raw_key, CLEAN.version, text),
        inputs,
        [runner.relative(task.folder) for task in tasks],
        runner.relative(rejected),
        columns=columns,
        read=read,
        notices=summaries[0]["notices"] + _cleaning_notices(tasks),
    )


def _cleaning(runner: Runner, raw: Path, text: TextSettings) -> list[Task]:
    checksums = recorded_checksums(raw)
    return [
        runner.task(
            CLEAN,
            work=shard.stat().st_size,
            identity=(checksums[shard.name], text),
            shard=shard,
            settings=text,
        )
        for shard in shard_files(raw)
    ]


def _cleaning_notices(tasks: list[Task]) -> list[str]:
    documents: Counter[str] = Counter()
    for task in tasks:
        if (file := task.folder / NOTICES).exists():
            documents.update(json.loads(file.read_bytes()))
    return [f"{message}: {count:,}." for message, count in documents.items()]


def _stored_rows(root: Path, batch: Batch, wanted: pl.Series | None) -> Iterator[Chunk]:
    """A stored batch as a reader would give it."""
    rejected = pl.read_parquet(root / batch.rejected_folder / REJECTED, glob=False)
    rejected = rejected if wanted is None else rejected.clear()
    date = pl.col("date").dt
    for folder in batch.token_folders:
        stored = with_has_day(pl.scan_parquet(root / folder / TOKENS, glob=False))
        documents = stored.select(
            id=pl.when("has_id").then("id"),
            year=date.year(),
            month=pl.when("has_month").then(date.month()),
            day=pl.when("has_day").then(date.day()),
            text="text",
            is_latex=False,
            file="file",
            row="row",
            lemmas="lemmas" if "lemmas" in stored.collect_schema() else pl.lit(None, pl.String),
            fields="fields",
        ).collect()
        if wanted is not None:
            documents, wanted = (
                documents.filter(wanted.head(len(documents))),
                wanted[len(documents) :],
            )
        yield Chunk(documents, rejected, batch.columns)
        rejected = rejected.clear()
