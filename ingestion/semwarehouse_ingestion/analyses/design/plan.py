"""Gives each document its units of evidence and its stratum, and says what was chosen and why."""

import json
import shutil
from pathlib import Path

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.analyses.design.adjustments import about_slices, as_table
from semwarehouse_ingestion.analyses.design.choosing import choose_design
from semwarehouse_ingestion.analyses.design.rate_sample import store_designs
from semwarehouse_ingestion.analyses.design.sample import (
    DESIGN,
    ORIGINALS,
    SAMPLE,
    Applied,
    Sample,
    split_file,
)
from semwarehouse_ingestion.analyses.design.survey import Survey
from semwarehouse_ingestion.analyses.design.warnings import warnings_of
from semwarehouse_ingestion.config import EvidenceSettings
from semwarehouse_ingestion.corpus.corpus import REPEAT_BITS, Corpus, Selection, field
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.slicing import Slice


def draw_sample(
    workspace: Workspace,
    corpus: Corpus,
    repeats: Path,
    settings: EvidenceSettings,
    slices: list[Slice],
    groups: dict[str, list[str]],
) -> None:
    out = workspace.path
    if settings.repeats == "once":
        for name in (ORIGINALS, REPEAT_BITS):
            shutil.copyfile(repeats / name, out / name)
    else:
        np.save(out / ORIGINALS, np.arange(len(np.load(repeats / ORIGINALS))))
        (out / REPEAT_BITS).write_bytes(bytes((repeats / REPEAT_BITS).stat().st_size))
    splits = {split: _group_numbers(corpus, split, groups[split]) for split in groups}
    design = choose_design(Survey(Sample(corpus, out), slices), settings, list(splits.values()))
    design.table().write_parquet(out / SAMPLE)
    store_designs(Sample(corpus, out), slices, design.frequency_units())
    for number, group in enumerate(splits.values()):
        design.table(group).write_parquet(out / split_file(number))
    applied = Applied(list(design.clusterings), design.controls, list(splits))
    (out / DESIGN).write_text(json.dumps(applied._asdict()))
    as_table(design.adjustments, "reason").write_ipc(out / "adjustments.arrow")
    as_table(warnings_of(design, list(splits)), "message").write_ipc(out / "corpus_warnings.arrow")


def _group_numbers(corpus: Corpus, split: str, groups: list[str]) -> Integers:
    number = field(split).replace_strict(groups, range(1, len(groups) + 1), default=0)
    return corpus.documents(Selection(), number.alias("group"))["group"].cast(pl.Int64).to_numpy()


DRAW_SAMPLE = Stage("draw_sample", "cache/sample", 9, draw_sample)


def plan(runner: Runner, model: Model) -> Rounds:
    layout, tables = model.layout, model.tables
    task = runner.task(
        DRAW_SAMPLE,
        corpus=layout.corpus,
        repeats=runner.root / model.table("repeats_folders")["folder"].item(),
        settings=layout.settings.evidence,
        slices=layout.slices,
        groups=layout.groups,
    )
    yield [task]
    named = pl.lit(model.name).alias("model")
    tables["adjustments"].append(as_table(about_slices(layout), "reason").with_columns(named))
    for table in ("adjustments", "corpus_warnings"):
        notes = pl.read_ipc((task.folder / f"{table}.arrow").read_bytes())
        tables[table].append(notes.with_columns(named))
    applied = model.sample.design()
    cluster, controls = (
        pl.lit(", ".join(names) or None, pl.String)
        for names in (applied.clusters, applied.controls)
    )
    tables["models"] = [
        row.with_columns(cluster=cluster, controls=controls)
        for row in tables["models"]
        if isinstance(row, pl.DataFrame)
    ]


ANALYSIS = Analysis(("sample", "adjustments", "corpus_warnings"), plan, needs=("repeats_folders",))
ANALYSES = (ANALYSIS,)
