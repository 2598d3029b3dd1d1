"""Brings every model up to date, and gathers the rows of the warehouse's staging tables."""

from collections import defaultdict
from dataclasses import asdict
from pathlib import Path

import polars as pl

from semwarehouse_ingestion.pipeline import analysis
from semwarehouse_ingestion.pipeline.analysis import Model
from semwarehouse_ingestion.pipeline.embedding import embed
from semwarehouse_ingestion.pipeline.evidence import context_tasks, run_evidence
from semwarehouse_ingestion.pipeline.layout import lay_out
from semwarehouse_ingestion.pipeline.runner import Runner
from semwarehouse_ingestion.pipeline.tracking import Tracked
from semwarehouse_ingestion.records import Coordinate
from semwarehouse_ingestion.stages.index import OUTSIDE, REPEATS
from semwarehouse_ingestion.stages.train import LOG
from semwarehouse_ingestion.store.manifest import FORMAT_VERSION, Manifest
from semwarehouse_ingestion.store.results import recorded_checksums
from semwarehouse_ingestion.store.vectors import ALIGNED
from semwarehouse_ingestion.store.vocabulary import VOCABULARY
from semwarehouse_ingestion.tasks import Task

# For each table of the staging schema, the Parquet files and the frames that hold its rows.
Tables = dict[str, list[Path | pl.DataFrame]]


def make_tables(runner: Runner, manifest: Manifest) -> Tables:
    tables: Tables = defaultdict(list)
    layouts = [lay_out(runner, name, record) for name, record in manifest.models.items()]
    tracked = Tracked.of(manifest.coordinates)
    for layout in layouts:
        embeddings = embed(runner, layout)
        model = Model(
            layout, embeddings, tracked, analysis.choose_vocabulary(runner, layout, tracked)
        )
        tasks = analysis.analysis_tasks(runner, model)
        if layout.model == manifest.primary_model:
            tasks = analysis.corpus_tasks(runner, model) + tasks
            _add_corpus(tables, runner, model)
        runner.run(f"Analysing {layout.model}", context_tasks(runner, model) + tasks)
        _add_results(tables, tasks + run_evidence(runner, model))
        _add_model(tables, model)
    schema = dict.fromkeys(Coordinate._fields, pl.String)
    tables["coordinates"].append(pl.DataFrame(manifest.coordinates, schema, orient="row"))
    return tables


def _add_results(tables: Tables, tasks: list[Task]) -> None:
    for task in tasks:
        for name in recorded_checksums(task.folder):
            if name.endswith(".parquet"):
                tables[name.partition(".")[0]].append(task.folder / name)


def _add_model(tables: Tables, model: Model) -> None:
    layout, settings, name = model.layout, model.layout.settings, model.layout.model
    is_joint = settings.train.trainer == "bernoulli"
    described = {
        **asdict(settings.train),
        "model": name,
        "alignment": "none" if is_joint else settings.alignment,
        "slicing": settings.slicing,
        "seeds": ",".join(map(str, settings.seeds)),
        "tokenizer": settings.text.tokenizer,
        "since": settings.since,
        "until": settings.until,
        "documents_outside_years": len(pl.read_parquet(layout.corpus.folder / OUTSIDE, glob=False)),
    }
    for table, files in (
        ("rejected_documents", layout.rejected_files),
        ("repeated_documents", [layout.corpus.folder / REPEATS]),
    ):
        frames = (pl.read_parquet(file, glob=False) for file in files)
        tables[table] += [frame.with_columns(model=pl.lit(name)) for frame in frames]
    tables["models"].append(pl.DataFrame([described]))
    spans = pl.DataFrame([{**asdict(s), "slice": s.label, "time": s.time} for s in layout.slices])
    tables["slices"].append(model.embeddings.fits.join(spans, on="slice"))
    tables["vocabulary"].append(model.vocabulary.folder / VOCABULARY)
    tables["vectors"] += [folder / ALIGNED for folder in model.embeddings.aligned.values()]
    for seed, folder in model.embeddings.bases.items() if is_joint else ():
        log = pl.read_parquet(folder / LOG, glob=False)
        tables["training_log"].append(log.with_columns(model=pl.lit(name), seed=seed))


def _add_corpus(tables: Tables, runner: Runner, model: Model) -> None:
    layout, corpus = model.layout, model.layout.corpus.folder
    about = {
        "format_version": FORMAT_VERSION,
        "primary_model": layout.model,
        "corpus_folder": runner.relative(corpus),
        "token_folders": list(map(runner.relative, layout.token_folders)),
    }
    tables["warehouse"].append(pl.DataFrame([about]))
