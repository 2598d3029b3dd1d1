"""Repeats a model's tests with dates and groups dealt at random, where every finding is false."""

import tempfile
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from semwarehouse import catalog
from semwarehouse.building.loading import load_staging
from semwarehouse.database import Database
from semwarehouse.quoting import literal
from semwarehouse_ingestion.analyses.analysis import Model, Tables, analyse, prerequisites
from semwarehouse_ingestion.analyses.contexts import plan as evidence
from semwarehouse_ingestion.analyses.contexts.grid import Placebo
from semwarehouse_ingestion.analyses.registry import ANALYSES
from semwarehouse_ingestion.checks import whole_number
from semwarehouse_ingestion.corpus.layout import lay_out
from semwarehouse_ingestion.corpus.splits import require_column
from semwarehouse_ingestion.engine.executors.local import LocalExecutor
from semwarehouse_ingestion.engine.progress import Reporter
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Stage, Task
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.store.manifest import Manifest
from semwarehouse_ingestion.store.tracking import Tracked
from semwarehouse_ingestion.vectors import trained
from semwarehouse_ingestion.vectors.training import Training

# The tables between the evidence and findings.sql. All others are the warehouse's own.
RETESTED = (
    "tracked_axes", "trend_verdicts", "drift_scores", "step_scores", "gap_scores", "group_tests",
    "group_differences",
)  # fmt: skip


class _ScratchRunner(Runner):
    """Reads what the warehouse's folder has, and puts all new work in `scratch`."""

    scratch: Path

    def task(self, stage: Stage, **arguments: Any) -> Task:
        task = super().task(stage, **arguments)
        aside = self.scratch / task.folder.relative_to(self.root)
        return task if self.has(task.folder) else replace(task, folder=aside)

    def relative(self, folder: Path) -> str:
        return folder.name


def placebo(
    database: Database,
    *,
    by: str | None = None,
    seed: int = 0,
    model: str | None = None,
    jobs: int | None = None,
    quiet: bool = False,
) -> pl.DataFrame:
    """For each kind of test, the real findings beside those on labels dealt at random."""
    database.require_text("placebo", model)
    name, dealing = database.model(model), Placebo(whole_number("--seed", seed, 0, 2**32 - 1), by)
    executor = LocalExecutor(None if jobs is None else whole_number("--jobs", jobs, 1, 4096))
    with tempfile.TemporaryDirectory() as scratch, closing(executor):
        runner = _ScratchRunner(database.folder, executor, Reporter(quiet))
        runner.scratch = Path(scratch)
        false = _findings(database.source, _retest(runner, name, dealing), name)
    real = database.select("findings", model=name).drop("uncorrected_share")
    false = false.select("test", pl.exclude("test").name.prefix("placebo_"))
    return real.join(false, on="test", maintain_order="left")


def _retest(runner: Runner, name: str, dealing: Placebo) -> Tables:
    manifest = Manifest.load(runner.root)
    record = manifest.models[name]
    layout = lay_out(runner, name, record)
    if dealing.by is not None:
        require_column("--by", dealing.by, layout.columns)
    embeddings = trained.plan(Training(runner, layout, with_groups=False))
    if not runner.has(next(iter(embeddings.bases.values()))):
        raise SemwarehouseError(
            f"The base vectors of model {name} are missing or damaged, and a placebo trains "
            "nothing. Run its build again."
        )
    tracked = Tracked.of(runner.root, record, manifest.coordinates)
    model = Model(name, record, embeddings, tracked, layout, corpus_name=None, is_rebuilt=False)
    needed = prerequisites(evidence.ANALYSIS, ANALYSES)
    dealt = replace(
        evidence.ANALYSIS, plan=partial(evidence.plan, placebo=dealing, any_triple=False)
    )
    analyse(runner, model, [*needed, dealt])
    return {table: model.tables[table] for table in evidence.TABLES}


def _findings(warehouse: Path, tables: Tables, model: str) -> pl.DataFrame:
    """By the warehouse's own SQL, in memory."""
    remade = {f"staging.{table}" for table in (*tables, *RETESTED)}
    loaded = [script for script in catalog.staging_tables() if script.name in remade]
    with duckdb.connect() as connection:
        connection.execute("set enable_progress_bar = false")
        connection.execute(f"attach {literal(warehouse)} as published (read_only)")
        connection.execute("create schema staging")
        load_staging(connection, tables, loaded)
        for script in (*catalog.staging_tables(), *catalog.definitions()):
            if script.is_table and script.name not in remade:
                connection.execute(f"create view {script.name} as from published.{script.name}")
            elif script.name.startswith("staging.") and script not in loaded:
                connection.execute(script.sql)
        frame: pl.DataFrame = connection.sql(
            catalog.query("findings"), params={"model": model}
        ).pl()
    return frame
