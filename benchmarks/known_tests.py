"""Runs a build's tests on a corpus, and nothing else of the build.

The tests draw only on the first base model, so the slices' and groups' embeddings, which are most
of a build, are not trained. Every step that is run is the build's own.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import duckdb
import polars as pl

from semwarehouse import catalog
from semwarehouse.building import settings as parse
from semwarehouse.building.loading import load_staging
from semwarehouse_ingestion.analyses import ANALYSES
from semwarehouse_ingestion.analyses.analysis import Analysis, Model, analyse
from semwarehouse_ingestion.analyses.contexts import plan as evidence
from semwarehouse_ingestion.corpus.ingest import ingest
from semwarehouse_ingestion.corpus.layout import lay_out
from semwarehouse_ingestion.engine.executors.local import LocalExecutor
from semwarehouse_ingestion.engine.progress import Reporter
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.records import Coordinate
from semwarehouse_ingestion.store.manifest import ModelRecord
from semwarehouse_ingestion.store.tracking import Tracked
from semwarehouse_ingestion.vectors import trained
from semwarehouse_ingestion.vectors.training import Training

TESTS = [
    *(a for a in ANALYSES if set(a.tables) & set(evidence.ANALYSIS.needs)),
    replace(evidence.ANALYSIS, plan=partial(evidence.plan, any_triple=False)),
]
WARNINGS = [a for a in ANALYSES if set(a.tables) & {"vocabulary", "sample", "corpus_warnings"}]


@contextmanager
def tested(
    source: Path | pl.DataFrame,
    triples: list[tuple],
    folder: Path,
    jobs: int | None,
    analyses: list[Analysis] = TESTS,
    **options,
) -> Iterator[duckdb.DuckDBPyConnection]:
    """A warehouse in memory. `folder` keeps finished work, which a later call takes up."""
    folder.mkdir(parents=True, exist_ok=True)
    executor = LocalExecutor(jobs)
    runner = Runner(folder.resolve(), executor, Reporter(quiet=True))
    settings = parse.model_settings({"seeds": 0, **options})
    batch = ingest(runner, parse.as_sources(source), settings.read, settings.text, [])
    record = ModelRecord(settings, [batch])
    layout = lay_out(runner, "main", record)
    training = Training(runner, layout, with_groups=False)
    embeddings = trained.plan(training)
    runner.run(
        "Training",
        [task for task in training.tasks if task.folder == embeddings.bases[settings.seeds[0]]],
    )
    tracked = Tracked.of([Coordinate(*triple) for triple in triples])
    model = Model("main", record, embeddings, tracked, layout, is_primary=False, is_rebuilt=True)
    analyse(runner, model, analyses)
    executor.close()

    tables = defaultdict(list, model.tables)
    schema = ["target", "from_word", "to_word"]
    tables["coordinates"] += [pl.DataFrame(triples, schema, orient="row")] if triples else []
    slices = [{"model": "main", "slice": s.label, "time": s.time} for s in layout.slices]
    with duckdb.connect(config={"threads": 1}) as connection:
        connection.execute("set enable_progress_bar = false; create schema staging")
        load_staging(connection, tables, catalog.staging_tables())
        _fill(connection, "models", [{"model": "main", "seeds": "0", "tokenizer": "words"}])
        _fill(connection, "slices", slices)
        for script in catalog.definitions():
            connection.execute(script.sql)
        yield connection


def _fill(connection: duckdb.DuckDBPyConnection, table: str, rows: list[dict]) -> None:
    """The columns that describe vectors stay NULL."""
    connection.register("given", pl.DataFrame(rows))
    connection.execute(
        f"create or replace table staging.{table} as "
        f"from staging.{table} union all by name from given"
    )
