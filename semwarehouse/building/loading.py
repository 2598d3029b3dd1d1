"""Fills the staging tables from the pipeline's files and frames."""

import glob
from collections.abc import Iterable, Iterator
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from semwarehouse import catalog
from semwarehouse.quoting import identifier
from semwarehouse_ingestion.analyses.analysis import Rows, Tables
from semwarehouse_ingestion.engine.results import is_handed_over

# Only this table holds more words in its files than the warehouse publishes.
VECTORS = "staging.vectors"
# Parts are sorted together up to this size. A lookup by word reads a row group of each such run.
MAX_RUN_BYTES = 2**27

# Some words of each model.
Words = dict[str, pa.Array]
NO_WORDS = pa.array([], pa.string())


def load_staging(
    connection: duckdb.DuckDBPyConnection, tables: Tables, scripts: list[catalog.Script]
) -> None:
    """Create the tables of these scripts, and fill them."""
    for script in sorted(scripts, key=lambda script: script.name == VECTORS):
        connection.execute(script.sql)
        parts = parts_of(tables, script)
        if parts and script.name == VECTORS:
            _fix_vector_length(connection)
            append_parts(connection, VECTORS, enumerate(parts), published_words(connection))
        elif script.has_parts:
            append_parts(connection, script.name, enumerate(parts))
        elif parts:
            _load_whole(connection, script.name, rows_of(connection, parts))


def parts_of(tables: Tables, script: catalog.Script) -> list[Rows]:
    return tables.get(script.name.removeprefix("staging."), [])


def published_words(connection: duckdb.DuckDBPyConnection) -> Words:
    by_model = connection.table("staging.vocabulary").aggregate("model, list(word)")
    return {model: pa.array(words, pa.string()) for model, words in by_model.fetchall()}


def append_parts(
    connection: duckdb.DuckDBPyConnection,
    table: str,
    parts: Iterable[tuple[int, Rows]],
    words: Words | None = None,
) -> int:
    """Adds each part's rows under its number, or only those of these `words`, and counts them."""
    columns, count = connection.table(table).columns, 0
    for run in _runs(parts, words):
        rows = pa.concat_tables(run).select(columns)
        connection.from_arrow(_by_word(rows) if "word" in columns else rows).insert_into(table)
        count += len(rows)
    return count


def rows_of(connection: duckdb.DuckDBPyConnection, parts: list[Rows]) -> duckdb.DuckDBPyRelation:
    if files := [glob.escape(str(part)) for part in parts if isinstance(part, Path)]:
        return connection.read_parquet(files, hive_partitioning=False, union_by_name=True)
    frames = [part for part in parts if isinstance(part, pl.DataFrame)]
    return connection.from_arrow(pl.concat(frames, how="diagonal_relaxed").to_arrow())


def add_source_columns(
    connection: duckdb.DuckDBPyConnection, table: str, rows: duckdb.DuckDBPyRelation
) -> None:
    """Makes the empty table again, as altering it a thousand times would take a second."""
    ours = connection.sql(f"describe {table}").fetchall()
    columns = {name: f"{kind}{' not null' * (null == 'NO')}" for name, kind, null, *_ in ours}
    for name, kind in zip(rows.columns, rows.types, strict=True):
        columns.setdefault(name, str(kind))
    listed = ", ".join(f"{identifier(name)} {kind}" for name, kind in columns.items())
    connection.execute(f"create or replace table {table} ({listed})")


def _runs(parts: Iterable[tuple[int, Rows]], words: Words | None) -> Iterator[list[pa.Table]]:
    """A part that was handed over is a run of its own, so that replacing it leaves no gaps."""
    run, size = list[pa.Table](), 0
    for number, part in parts:
        if not len(rows := _read(part, words)):
            continue
        rows = rows.append_column(catalog.PART, pa.array(np.full(len(rows), number, np.int32)))
        is_apart = isinstance(part, Path) and is_handed_over(part.name)
        if run and (is_apart or size > MAX_RUN_BYTES or rows.schema != run[0].schema):
            yield run
            run, size = [], 0
        run.append(rows)
        size += rows.nbytes
    if run:
        yield run


def _read(part: Rows, words: Words | None) -> pa.Table:
    if isinstance(part, pl.DataFrame):
        rows = part.to_arrow()
    elif is_handed_over(part.name):
        rows = pa.ipc.open_file(pa.memory_map(str(part))).read_all()
    else:
        with pq.ParquetFile(part) as file:
            rows = file.read(use_threads=False)
    if words is None:
        return rows
    is_wanted = np.zeros(len(rows), bool)
    for model in rows["model"].unique():
        is_listed = pc.is_in(rows["word"], words.get(model.as_py(), NO_WORDS))
        is_wanted |= pc.and_(pc.equal(rows["model"], model), is_listed).to_numpy()
    return rows.take(np.flatnonzero(is_wanted))


def _by_word(rows: pa.Table) -> pa.Table:
    """A stable sort. Ranking the distinct words is many times as fast as comparing the rows."""
    words = pc.dictionary_encode(rows["word"]).combine_chunks()
    ranks = pc.rank(words.dictionary).to_numpy().astype(np.min_scalar_type(len(words.dictionary)))
    return rows.take(np.argsort(ranks[words.indices.to_numpy()], kind="stable"))


def _load_whole(
    connection: duckdb.DuckDBPyConnection, table: str, rows: duckdb.DuckDBPyRelation
) -> None:
    if table == "staging.documents":
        add_source_columns(connection, table, rows)
    target = connection.table(table)
    columns = dict(zip(map(identifier, target.columns), target.types, strict=True))
    # Sorted by its columns in turn: a lookup by the first ones skips most of the table, and the
    # file is the same whatever order the rows came in.
    keys = [name for name, kind in columns.items() if kind.id not in ("list", "array")]
    # A column that may be NULL need not be given.
    given = set(map(identifier, rows.columns))
    selected = [name if name in given else f"null::{columns[name]} as {name}" for name in columns]
    rows = rows.select(", ".join(selected))
    # The documents come sorted, and may have a thousand columns.
    (rows if table == "staging.documents" else rows.order(", ".join(keys))).insert_into(table)


def _fix_vector_length(connection: duckdb.DuckDBPyConnection) -> None:
    """Arrays are smaller and faster than lists, but one column holds arrays of one length."""
    lengths = connection.table("staging.models").select("dimensions").distinct().fetchall()
    if len(lengths) == 1:
        connection.execute(f"alter table {VECTORS} alter vector type float[{lengths[0][0]}]")
