"""Builds warehouse.duckdb aside, checks it, and swaps it in."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path

import duckdb

from semwarehouse import catalog
from semwarehouse.building.changes import recompute
from semwarehouse.building.loading import load_staging
from semwarehouse.building.patching import Contents, missing_files, patch
from semwarehouse.building.user_objects import carry_over, record_own_objects
from semwarehouse.quoting import identifier, literal
from semwarehouse_ingestion.analyses.analysis import Tables
from semwarehouse_ingestion.engine.results import checksum
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.own_files import WAREHOUSE
from semwarehouse_ingestion.store.commit import LOG, commit
from semwarehouse_ingestion.store.manifest import Manifest

# Small row groups make a lookup by word cheap.
ROW_GROUP_SIZE = 4096
MEMORY_LIMIT = "1500MB"


def publish(runner: Runner, tables: Tables, manifest: Manifest) -> None:
    """Where the file is as we left it, and has most of these vectors, a copy of it is patched."""
    folder, wanted = runner.root, Contents.of(tables, manifest)
    with _scratch(folder) as file:
        stored = _copy_if_ours(folder, file, manifest, wanted)
        if missing := missing_files(tables, stored):
            runner.restore(missing)
            wanted = Contents.of(tables, manifest)
        runner.executor.close()
        with runner.reporter.stage("Publishing", None, ""), _connect(file) as connection:
            if stored:
                attach(connection, file)
                changes = patch(connection, tables, stored, wanted)
                _run_checks(connection, recompute(connection, changes))
            else:
                write_warehouse(connection, file, tables)
                carry_over(connection, folder / WAREHOUSE, file.parent, runner.reporter.notify)
            connection.execute("checkpoint warehouse")
        manifest.published = {"checksum": checksum(file), "contents": asdict(stored or wanted)}
        commit(folder, file, manifest)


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


def _copy_if_ours(
    folder: Path, copy: Path, manifest: Manifest, wanted: Contents
) -> Contents | None:
    """What the published file holds, unless it is of no use or somebody has changed it."""
    if "contents" not in manifest.published or (folder / LOG).exists():
        return None
    stored = Contents(**manifest.published["contents"])
    if stored.can_become(wanted):
        # A program that has it open for writing must go on with a file that is kept.
        with suppress(OSError, duckdb.Error), duckdb.connect() as connection:
            connection.execute(f"attach {literal(folder / WAREHOUSE)} as stored (read_only)")
            if (
                checksum(shutil.copyfile(folder / WAREHOUSE, copy))
                == manifest.published["checksum"]
            ):
                return stored
    copy.unlink(missing_ok=True)
    return None


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    """Yields the place of the new file."""
    scratch = folder / "cache" / "publishing"
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    try:
        yield scratch / WAREHOUSE
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _connect(file: Path) -> duckdb.DuckDBPyConnection:
    spill = str(file.with_name("spill"))
    return duckdb.connect(config={"memory_limit": MEMORY_LIMIT, "temp_directory": spill})


def attach(connection: duckdb.DuckDBPyConnection, file: Path) -> None:
    """For writing. It needs no log, as a file that is cut short is thrown away."""
    # Threads add floats in no fixed order, and the same input must give the same figures.
    connection.execute("set enable_progress_bar = false; set threads = 1")
    connection.execute(
        f"attach {literal(file)} as warehouse (recovery_mode 'no_wal_writes', "
        f"storage_version {literal(catalog.STORAGE_VERSION)}, row_group_size {ROW_GROUP_SIZE})"
    )
    connection.execute("use warehouse")


def _define(connection: duckdb.DuckDBPyConnection, scripts: list[catalog.Script]) -> None:
    for script in scripts:
        try:
            connection.execute(script.sql)
        except duckdb.ProgrammingError as error:
            error.add_note(f"While creating {script.name}.")
            raise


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
