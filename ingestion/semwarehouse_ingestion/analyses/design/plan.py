"""Gives each document its unit of evidence and its stratum, as the user's flags say."""

import shutil
from pathlib import Path

import numpy as np
import polars as pl
import xxhash

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.analyses.design.adjustments import about_slices, as_table
from semwarehouse_ingestion.analyses.design.sample import ORIGINALS, SAMPLE
from semwarehouse_ingestion.config import EvidenceSettings
from semwarehouse_ingestion.corpus.corpus import REPEAT_BITS, Corpus, Selection
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.stats.units import clusters_of, strata_of


def draw_sample(
    workspace: Workspace, corpus: Path, repeats: Path, settings: EvidenceSettings
) -> None:
    documents = Corpus(corpus).documents(Selection())
    columns = {column.name: column for column in Corpus(corpus).columns()}
    if settings.repeats == "once":
        originals = np.load(repeats / ORIGINALS)
        shutil.copyfile(repeats / REPEAT_BITS, workspace.path / REPEAT_BITS)
    else:
        originals = np.arange(len(documents))
        (workspace.path / REPEAT_BITS).write_bytes(bytes((repeats / REPEAT_BITS).stat().st_size))
    np.save(workspace.path / ORIGINALS, originals)

    # Exact copies share a hash, so they are one unit even where every copy counts.
    unit = documents["hash"].gather(originals)
    if settings.cluster:
        names = clusters_of(columns[settings.cluster])
        distinct = names.drop_nulls().unique()
        digests = [xxhash.xxh3_64_intdigest(name.encode()) for name in distinct]
        own = names.replace_strict(distinct, digests, default=None, return_dtype=pl.UInt64)
        # A story that two papers print must not make them one cluster, so each keeps its own.
        unit = own.fill_null(own.gather(originals)).fill_null(unit)
    stratum, _ = strata_of([columns[name] for name in settings.controls], len(documents))
    pl.DataFrame({"unit": unit, "stratum": stratum}).write_parquet(workspace.path / SAMPLE)


DRAW_SAMPLE = Stage("draw_sample", "cache/sample", 2, draw_sample)


def plan(runner: Runner, model: Model) -> Rounds:
    corpus, settings = model.layout.corpus.folder, model.layout.settings.evidence
    repeats = runner.root / model.table("repeats_folders")["folder"].item()
    yield [runner.task(DRAW_SAMPLE, corpus=corpus, repeats=repeats, settings=settings)]
    adjustments = as_table(about_slices(model.layout), "reason")
    model.tables["adjustments"].append(adjustments.with_columns(model=pl.lit(model.name)))


ANALYSIS = Analysis(("sample", "adjustments"), plan, needs=("repeats_folders",))
ANALYSES = (ANALYSIS,)
