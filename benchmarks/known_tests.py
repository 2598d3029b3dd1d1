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
from untrained import untrained

from semwarehouse import catalog
from semwarehouse.building.loading import load_staging
from semwarehouse_ingestion.analyses.analysis import analyse, prerequisites
from semwarehouse_ingestion.analyses.contexts import plan as contexts
from semwarehouse_ingestion.analyses.registry import ANALYSES
from semwarehouse_ingestion.records import Coordinate
from semwarehouse_ingestion.store.tracking import Tracked
from semwarehouse_ingestion.vectors import trained
from semwarehouse_ingestion.vectors.training import Training

CONTEXT_TESTS = ("context_means", "drift_sizes", "sizes")


@contextmanager
def tested(
    source: Path | pl.DataFrame,
    triples: list[tuple],
    folder: Path,
    tables: tuple[str, ...] = CONTEXT_TESTS,
    **options,
) -> Iterator[duckdb.DuckDBPyConnection]:
    """A warehouse in memory, with these staging `tables` and all that they need.

    `folder` keeps finished work, which a later call takes up.
    """
    wanted = [a for a in ANALYSES if set(a.tables) & set(tables)]
    needed = {*wanted, *(more for a in wanted for more in prerequisites(a, ANALYSES))}
    only_ranked = replace(contexts.ANALYSIS, plan=partial(contexts.plan, any_triple=False))
    analyses = [only_ranked if a is contexts.ANALYSIS else a for a in ANALYSES if a in needed]
    with untrained(source, folder, seeds=0, **options) as (runner, model):
        training = Training(runner, model.layout, with_groups=False)
        embeddings = trained.plan(training)
        if contexts.ANALYSIS in needed:
            training.run()
        tracked = Tracked.of(folder, model.record, [Coordinate(*triple) for triple in triples])
        model = replace(model, embeddings=embeddings, tracked=tracked)
        analyse(runner, model, analyses)

    filled = defaultdict(list, model.tables)
    if triples:
        rows = pl.DataFrame(triples, ["target", "from_word", "to_word"], orient="row")
        filled["coordinates"] = [rows.with_columns(model=pl.lit("main"))]
    slices = [{"model": "main", "slice": s.label, "time": s.time} for s in model.layout.slices]
    with duckdb.connect(config={"threads": 1}) as connection:
        connection.execute("set enable_progress_bar = false; create schema staging")
        load_staging(connection, filled, catalog.staging_tables())
        _fill(connection, "models", [{"model": "main", "seeds": "0", "has_text": True}])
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
