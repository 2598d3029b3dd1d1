"""Builds warehouse.duckdb aside, checks it, and swaps it in."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from semwarehouse import catalog
from semwarehouse.building.loading import load_rows, load_staging, rows_of, table_digests
from semwarehouse.building.user_objects import carry_over, record_own_objects
from semwarehouse.database import Database
from semwarehouse.quoting import identifier, literal
from semwarehouse_ingestion.analyses.analysis import Tables
from semwarehouse_ingestion.engine.results import checksum
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.own_files import WAREHOUSE
from semwarehouse_ingestion.store.commit import LOG, commit
from semwarehouse_ingestion.store.manifest import FORMAT_VERSION, Manifest, stored_format

# Small row groups make a lookup by word cheap.
ROW_GROUP_SIZE = 4096
MEMORY_LIMIT = "1500MB"
# A smaller table is compared with its old rows, as its files may differ only in unloaded columns.
MAX_COMPARED_ROWS = 30_000

# Nearly all else depends on these, or has its columns from them.
REBUILT_WITH = {"staging.vectors", "staging.models", "staging.documents"}

# Some rows of a table, by the values that each of some columns may have.
Scope = dict[str, list[str]]


def publish(
    folder: Path, tables: Tables, manifest: Manifest, notify: Callable[[str], None]
) -> None:
    """Where the file is as we left it and has these vectors, only stale tables are made again."""
    digests, stored = table_digests(tables), _stored_digests(folder, manifest)
    stale = [name for name in digests if digests[name] != stored.get(name)]
    with _replacing(folder, manifest, digests) as (connection, file):
        if REBUILT_WITH.intersection(stale):
            write_warehouse(connection, file, tables)
            carry_over(connection, folder / WAREHOUSE, file.parent, notify)
        else:
            shutil.copyfile(folder / WAREHOUSE, file)
            attach(connection, file)
            _refresh(connection, [name for name in stale if _reload(connection, name, tables)])


def amend(folder: Path, tables: Tables, scope: Scope, manifest: Manifest) -> None:
    """Replace these staging tables' rows within the scope, and the tables computed from them."""
    within = " and ".join(
        f"list_contains([{', '.join(map(literal, values))}], {identifier(column)})"
        for column, values in scope.items()
    )
    names = [f"staging.{name}" for name in tables]
    kept = {
        name: key for name, key in _stored_digests(folder, manifest).items() if name not in names
    }
    with _replacing(folder, manifest, kept) as (connection, file):
        shutil.copyfile(folder / WAREHOUSE, file)
        attach(connection, file)
        for name, parts in tables.items():
            connection.execute(f"delete from staging.{name} where {within}")
            if parts:
                load_rows(connection, f"staging.{name}", rows_of(connection, parts).filter(within))
        _refresh(connection, names)


def can_amend(folder: Path) -> bool:
    """Not a file of an earlier release, nor one that somebody is writing to."""
    if stored_format(folder) != FORMAT_VERSION or (folder / LOG).exists():
        return False
    try:
        Database(folder).close()
    except SemwarehouseError:
        return False
    return True


def write_warehouse(connection: duckdb.DuckDBPyConnection, file: Path, tables: Tables) -> None:
    """Leaves the new file attached, and in use, as `warehouse`."""
    attach(connection, file)
    connection.execute("create schema staging")
    load_staging(connection, tables, catalog.staging_tables())
    define_views(connection)
    _run_checks(connection)


def define_views(connection: duckdb.DuckDBPyConnection) -> None:
    """Everything that is computed from the filled staging tables."""
    _define(connection, catalog.definitions())
    _comment_shared_columns(connection)
    record_own_objects(connection)


def _stored_digests(folder: Path, manifest: Manifest) -> dict[str, str]:
    """What each table of the published file was loaded from, unless somebody has changed it."""
    is_ours = can_amend(folder) and manifest.published.get(WAREHOUSE) == checksum(
        folder / WAREHOUSE
    )
    return manifest.published if is_ours else {}


def _reload(connection: duckdb.DuckDBPyConnection, name: str, tables: Tables) -> bool:
    """Loads one table anew, and says whether its rows may have changed."""
    before = connection.table(name).limit(MAX_COMPARED_ROWS).to_arrow_table()
    connection.execute(f"drop table {name}")
    load_staging(connection, tables, [s for s in catalog.staging_tables() if s.name == name])
    after = connection.table(name).limit(MAX_COMPARED_ROWS).to_arrow_table()
    return len(before) == MAX_COMPARED_ROWS or not before.equals(after)


def _refresh(connection: duckdb.DuckDBPyConnection, changed: list[str]) -> None:
    """Computes again, and checks, whatever depends on these tables."""
    downstream = catalog.downstream(changed)
    derived = [script for script in downstream if script.is_table]
    for script in derived:
        connection.execute(f"drop table {script.name}")
    # This frees the dropped tables' room for the new ones.
    connection.execute("checkpoint warehouse")
    _define(connection, derived)
    _run_checks(connection, {*changed, *(script.name for script in downstream)})


@contextmanager
def _replacing(
    folder: Path, manifest: Manifest, digests: dict[str, str]
) -> Iterator[tuple[duckdb.DuckDBPyConnection, Path]]:
    scratch = folder / "cache" / "publishing"
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    try:
        settings = {"memory_limit": MEMORY_LIMIT, "temp_directory": str(scratch / "spill")}
        with duckdb.connect(config=dict(settings)) as connection:
            yield connection, scratch / WAREHOUSE
            connection.execute("checkpoint warehouse")
        manifest.published = {WAREHOUSE: checksum(scratch / WAREHOUSE), **digests}
        commit(folder, scratch / WAREHOUSE, manifest)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def attach(connection: duckdb.DuckDBPyConnection, file: Path) -> None:
    connection.execute("set enable_progress_bar = false")
    connection.execute(
        f"attach {literal(file)} as warehouse "
        f"(storage_version {literal(catalog.STORAGE_VERSION)}, row_group_size {ROW_GROUP_SIZE})"
    )
    connection.execute("use warehouse")


def _define(connection: duckdb.DuckDBPyConnection, scripts: list[catalog.Script]) -> None:
    # Threads add floats in no fixed order, and the same input must give the same figures.
    connection.execute("set threads = 1")
    for script in scripts:
        try:
            connection.execute(script.sql)
        except duckdb.ProgrammingError as error:
            error.add_note(f"While creating {script.name}.")
            raise
    connection.execute("reset threads")


def _comment_shared_columns(connection: duckdb.DuckDBPyConnection) -> None:
    shared = catalog.shared_column_comments()
    for view, column in connection.sql(catalog.query("uncommented_columns")).fetchall():
        comment = (
            "A column of the source."
            if view == "documents" and column not in ("slice", "corpus")
            else None
        )
        if comment := comment or shared.get(column):
            connection.execute(
                f"comment on column {identifier(view)}.{identifier(column)} is {literal(comment)}"
            )


def _run_checks(connection: duckdb.DuckDBPyConnection, only: set[str] | None = None) -> None:
    for name, check in catalog.checks(only).items():
        if failures := connection.sql(check).limit(3).fetchall():
            raise SemwarehouseError(
                f"The new warehouse failed its check {name} on {failures}, so it was not "
                "published. This is a fault in semwarehouse: please report it."
            )
