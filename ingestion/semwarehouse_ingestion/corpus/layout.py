"""Indexes a model's batches, and lays its documents out in slices and groups."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import polars as pl

from semwarehouse_ingestion.config import ModelSettings
from semwarehouse_ingestion.corpus import admission
from semwarehouse_ingestion.corpus.corpus import Corpus, Selection
from semwarehouse_ingestion.corpus.index import EMPTY, INDEX, LIST_CORPUS, NUMBER, scan_ids
from semwarehouse_ingestion.corpus.ingest import is_stored
from semwarehouse_ingestion.corpus.reading import REJECTED
from semwarehouse_ingestion.corpus.splits import choose_groups, require_column
from semwarehouse_ingestion.corpus.texts import Texts
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.scans import Scan
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.printing import shell_argument
from semwarehouse_ingestion.slicing import AUTO, Slice, Slicing, automatic_slices
from semwarehouse_ingestion.store.manifest import ModelRecord

SHARDS_PER_TASK, RUNS_PER_PART = 16, 4


@dataclass(frozen=True)
class Layout:
    model: str
    settings: ModelSettings
    corpus: Corpus
    token_folders: list[Path]
    rejected_files: list[Path]
    columns: list[str]
    slices: list[Slice]
    # For each split column, the values that are compared.
    groups: dict[str, list[str]]

    @property
    def texts(self) -> Texts:
        return Texts(self.corpus, self.token_folders, self.settings.text)


def index_batches(runner: Runner, model: str, record: ModelRecord) -> Corpus:
    """Where all batches but the last are indexed already, only the last one's tokens are read."""
    _require_stored(runner, model, record)
    inputs = _index_inputs(runner, record)
    if not inputs["batches"][-1]:
        admission.refuse_empty(pl.read_parquet(_rejected_files(runner, record)[-1], glob=False))
    if runner.has(folder := runner.task(INDEX, identity=inputs).folder):
        return Corpus(folder)
    shorter = _index_inputs(runner, replace(record, batches=record.batches[:-1]))
    before = runner.task(INDEX, identity=shorter).folder
    earlier = before if runner.has(before) else None
    runs = [
        batch[first : first + SHARDS_PER_TASK]
        for batch in inputs["batches"][-1 if earlier else 0 :]
        for first in range(0, len(batch), SHARDS_PER_TASK)
    ]
    numbering = [runner.task(NUMBER, work=len(run), folders=run) for run in runs]
    numbered = [(task.work, task.folder) for task in numbering]
    listing = runner.task(LIST_CORPUS, memory=2**31, numbered=numbered, earlier=earlier, **inputs)
    folders = [folder for _, folder in numbered]
    scan = Scan(scan_ids, (listing.folder, folders), -(-len(runs) // RUNS_PER_PART))
    arguments: dict[str, Any] = {"listed": listing.folder, "earlier": earlier, "scan": scan}
    runner.run("Numbering words", numbering, "files")
    runner.run("Listing documents", [listing])
    runner.run("Indexing", [runner.task(INDEX, work=len(runs), identity=inputs, **arguments)])
    for spent in (*folders, listing.folder, before):
        runner.release(spent)
    return Corpus(folder)


def _index_inputs(runner: Runner, record: ModelRecord) -> dict[str, Any]:
    return {
        "batches": [[runner.root / n for n in batch.token_folders] for batch in record.batches],
        "columns": _columns(record),
        "since": first_year(record.settings),
        "until": record.settings.until,
    }


def lay_out(
    runner: Runner, model: str, record: ModelRecord, notify: Callable[[str], None] | None = None
) -> Layout:
    settings, notify = record.settings, notify or runner.reporter.notify
    corpus = index_batches(runner, model, record)
    rejected_files = _rejected_files(runner, record)
    admission.check_batch(corpus, 0, rejected_files[0], settings.max_rejected)
    columns, evidence = _columns(record), settings.evidence
    for flag, names in (("--cluster", evidence.clusters), ("--control", evidence.controls)):
        for name in names:
            require_column(flag, name, columns)
    return Layout(
        model,
        settings,
        corpus,
        [runner.root / name for name in record.token_folders],
        [*rejected_files, corpus.folder / EMPTY],
        columns,
        _cut(corpus, record),
        choose_groups(corpus, columns, settings.splits, notify),
    )


def with_slices(record: ModelRecord, layout: Layout) -> ModelRecord:
    """The record to store. A release that would choose other slices must not move these."""
    spans = tuple(slice_.span for slice_ in layout.slices)
    return replace(record, auto_slices=spans) if record.settings.slicing == AUTO else record


def adds_documents(runner: Runner, model: str, grown: ModelRecord, max_rejected: float) -> bool:
    """Whether the last batch, which must be fit to use, has a document that the others lack."""
    corpus, last = index_batches(runner, model, grown), len(grown.batches) - 1
    admission.check_batch(corpus, last, _rejected_files(runner, grown)[last], max_rejected)
    return not corpus.documents(Selection(batch=last)).is_empty()


def first_year(settings: ModelSettings) -> int | None:
    """A list of first years leaves out what comes before it, as --since does."""
    limits = [*Slicing.parse(settings.slicing).first_years[:1], settings.since]
    return max((year for year in limits if year is not None), default=None)


def _require_stored(runner: Runner, model: str, record: ModelRecord) -> None:
    folder, name = shell_argument(str(runner.root)), shell_argument(model)
    for number, batch in enumerate(record.batches):
        if not is_stored(runner, batch):
            files = [source["path"] for source in batch.inputs]
            source = shell_argument(files[0]) if len(files) == 1 and files[0] else "SOURCE"
            command = f"add {folder} {source}" if number else f"build {source} --out {folder}"
            raise SemwarehouseError(
                f"The token files that model {model} made of {batch.origin} are missing or "
                f"damaged. Read it again: semwarehouse {command} --model {name}. If it is gone, "
                "build under another --out or --model, and remove this one: semwarehouse clean "
                f"{folder} --drop-model {name}"
            )


def _columns(record: ModelRecord) -> list[str]:
    return list(dict.fromkeys(name for batch in record.batches for name in batch.columns))


def _rejected_files(runner: Runner, record: ModelRecord) -> list[Path]:
    return [runner.root / batch.rejected_folder / REJECTED for batch in record.batches]


def _cut(corpus: Corpus, record: ModelRecord) -> list[Slice]:
    """The first batch sets the boundaries, so that adding documents moves none."""
    settings = record.settings
    slicing = Slicing.parse(settings.slicing)
    if slicing.needs_months:
        _require_precision(corpus, slicing)
    if slicing.days:
        days = corpus.scan().select("batch", day=pl.col("date").cast(pl.Int32)).unique().collect()
        return slicing.cut_days(days["day"], min(days.filter(batch=0)["day"]))
    months = (
        corpus.scan()
        .group_by("batch", "month")
        .agg(pl.col("length").cast(pl.Int64).sum(), pl.col("has_month").all())
        .collect()
    )
    first = months.filter(batch=0)
    if settings.slicing == AUTO:
        if by_month := (first["month"] // 12).n_unique() == 1 and first["has_month"].all():
            _require_precision(corpus, slicing)
        sizes = [
            dict(b["month", "length"].rows()) for b in months.sort("batch").partition_by("batch")
        ]
        return automatic_slices(sizes, by_month, record.auto_slices)
    origin = min(first["month"]) // 12 if settings.since is None else settings.since
    moved = slicing.stubs(first["month"], origin) if settings.joins_stubs else {}
    return slicing.cut(months["month"], origin, moved)


def _require_precision(corpus: Corpus, slicing: Slicing) -> None:
    part = "day" if slicing.days else "month"
    vague = corpus.scan().filter(~pl.col(f"has_{part}")).select("file", "row").collect()
    if len(vague):
        raise SemwarehouseError(
            f"--slice {slicing} needs {part}s, and {len(vague):,} documents have only a year"
            f"{' or a month' if slicing.days else ''}, first in "
            f"{admission.place(*vague.sort('file', 'row').row(0))}. Use wider slices, or name a "
            "fuller date column with --date."
        )
