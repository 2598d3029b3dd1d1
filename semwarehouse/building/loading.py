"""Fills the staging tables from the pipeline's Parquet files and frames."""

import glob
from functools import partial
from importlib.metadata import version
from pathlib import Path

import duckdb
import polars as pl
import xxhash

from semwarehouse import catalog
from semwarehouse.quoting import identifier
from semwarehouse_ingestion.analyses.analysis import Rows, Tables
from semwarehouse_ingestion.engine.results import key_of, recorded_checksums

# Only these tables hold more words in their files than the warehouse publishes.
PUBLISHED_WORDS_ONLY = {"staging.vectors"}


def load_staging(
    connection: duckdb.DuckDBPyConnection, tables: Tables, scripts: list[catalog.Script]
) -> None:
    """Create the tables of these scripts, and fill them."""
    for script in scripts:
        connection.execute(script.sql)
    for script in sorted(scripts, key=lambda script: script.name in PUBLISHED_WORDS_ONLY):
        parts = tables.get(script.name.removeprefix("staging."), [])
        makers = [part for part in parts if isinstance(part, partial)]
        if len(makers) < len(parts):
            load_rows(connection, script.name, rows_of(connection, parts))
        for make in makers:
            rows = make().select(connection.table(script.name).columns)
            connection.from_arrow(rows.to_arrow()).insert_into(script.name)


def table_digests(tables: Tables) -> dict[str, str]:
    """For each staging table, a name for all that its rows are made from."""
    code = key_of(version("semwarehouse"), [s.sql for s in catalog.scripts()])
    files = [part for part in tables.get("vocabulary", []) if isinstance(part, Path)]
    words = [sorted(pl.read_parquet(file, glob=False)["word"]) for file in files]
    return {
        script.name: key_of(
            code,
            list(map(_identity, tables.get(script.name.removeprefix("staging."), []))),
            words if script.name in PUBLISHED_WORDS_ONLY else None,
        )
        for script in catalog.staging_tables()
    }


def _identity(part: Rows) -> object:
    if isinstance(part, Path):
        return recorded_checksums(part.parent)[part.name]
    if isinstance(part, pl.DataFrame):
        return xxhash.xxh3_128_hexdigest(part.rechunk().serialize())
    return part.func, part.args


def rows_of(connection: duckdb.DuckDBPyConnection, parts: list[Rows]) -> duckdb.DuckDBPyRelation:
    if files := [glob.escape(str(part)) for part in parts if isinstance(part, Path)]:
        return connection.read_parquet(files, hive_partitioning=False, union_by_name=True)
    frames = [part for part in parts if isinstance(part, pl.DataFrame)]
    return connection.from_arrow(pl.concat(frames, how="diagonal_relaxed").to_arrow())


def load_rows(
    connection: duckdb.DuckDBPyConnection, table: str, rows: duckdb.DuckDBPyRelation
) -> None:
    if table == "staging.documents":
        add_source_columns(connection, table, rows)
    if table in PUBLISHED_WORDS_ONLY:
        _fix_vector_length(connection, table)
        rows = rows.join(connection.table("staging.vocabulary"), "model, word", how="semi")
    target = connection.table(table)
    columns = dict(zip(map(identifier, target.columns), target.types, strict=True))
    # Sorted by its columns in turn: a lookup by the first ones skips most of the table, and the
    # file is the same whatever order the parts came in.
    keys = [name for name, kind in columns.items() if kind.id not in ("list", "array")]
    # A column that may be NULL need not be given.
    given = set(map(identifier, rows.columns))
    selected = [name if name in given else f"null::{columns[name]} as {name}" for name in columns]
    rows.select(", ".join(selected)).order(", ".join(keys)).insert_into(table)


def add_source_columns(
    connection: duckdb.DuckDBPyConnection, table: str, rows: duckdb.DuckDBPyRelation
) -> None:
    ours = connection.table(table).columns
    for name, kind in zip(rows.columns, rows.types, strict=True):
        if name not in ours:
            connection.execute(f"alter table {table} add column {identifier(name)} {kind}")


def _fix_vector_length(connection: duckdb.DuckDBPyConnection, table: str) -> None:
    """Arrays are smaller and faster than lists, but one column holds arrays of one length."""
    lengths = connection.table("staging.models").select("dimensions").distinct().fetchall()
    if len(lengths) == 1:
        connection.execute(f"alter table {table} alter vector type float[{lengths[0][0]}]")
