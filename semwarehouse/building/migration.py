"""Brings a warehouse of an earlier release to today's format, when it is opened.

Nothing past this door knows of older files. store/migrations.py does the same for the manifest.
"""

import atexit
import os
import shutil
import stat
import tempfile
from functools import cache
from pathlib import Path

import duckdb

from semwarehouse import catalog
from semwarehouse.building import operations
from semwarehouse.building.loading import add_source_columns
from semwarehouse.building.publishing import attach, define_views
from semwarehouse.building.user_objects import carry_over
from semwarehouse.quoting import identifier, literal
from semwarehouse_ingestion.engine.progress import Reporter
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.own_files import MANIFEST, OUR_NAMES, WAREHOUSE
from semwarehouse_ingestion.store.manifest import FORMAT_VERSION

# Tables that are stored in another shape today. Each has a query that gives it that shape.
RESHAPED = ("context_folds", "context_slices", "neighbors")


def migrated(file: Path) -> Path:
    """The file in today's format: itself, or a temporary copy if it cannot be replaced."""
    folder, notify = file.parent, Reporter().notify
    if _is_in_its_folder(file) and _is_writable(folder):
        notify(f"{folder} is from an earlier release. Upgrading it, once; nothing is trained.")
        try:
            operations.upgrade(folder, {"quiet": True})
            return file
        except (SemwarehouseError, PermissionError) as error:
            notify(f"It cannot be upgraded in place, so a temporary copy is read. {error}")
    else:
        notify(f"{file} is from an earlier release, so an upgraded temporary copy is read.")
    return _copy(file, file.stat().st_mtime_ns)


@cache
def _copy(file: Path, modified: int) -> Path:
    """Made once in a process, unless the file is `modified` again."""
    scratch = Path(tempfile.mkdtemp(prefix="semwarehouse-"))
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    if _is_in_its_folder(file):
        try:
            _copy_folder(file.parent, scratch / "folder")
            operations.upgrade(scratch / "folder", {"quiet": True})
            return scratch / "folder" / WAREHOUSE
        except SemwarehouseError:
            shutil.rmtree(scratch / "folder", ignore_errors=True)
    _copy_tables(file, scratch / WAREHOUSE)
    return scratch / WAREHOUSE


def _is_in_its_folder(file: Path) -> bool:
    return file.name == WAREHOUSE and file.with_name(MANIFEST).is_file()


def _is_writable(folder: Path) -> bool:
    """The mode counts too, as root may write to what its owner made read-only."""
    return os.access(folder, os.W_OK) and bool(folder.stat().st_mode & 0o222)


def _copy_folder(folder: Path, copy: Path) -> None:
    """File by file, so that the copy does not inherit a read-only mode."""
    for name in (*OUR_NAMES, MANIFEST):
        for path in (folder / name, *(folder / name).rglob("*")):
            if path.exists() and stat.S_ISREG(path.stat().st_mode):
                target = copy / path.relative_to(folder)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, target)


def _copy_tables(file: Path, copy: Path) -> None:
    """Today's views over the stored figures, for a file without its tokens and vectors.

    What its release did not compute is NULL, or has no rows.
    """
    with duckdb.connect() as connection:
        attach(connection, copy)
        connection.execute(f"attach {literal(file)} as stored (read_only)")
        connection.execute("create schema staging")
        listed = connection.sql(catalog.query("objects"), params={"database": "stored"})
        stored = {f"{schema}.{name}" for _, schema, name, _ in listed.fetchall()}
        for script in catalog.staging_tables():
            connection.execute(script.sql.replace(" not null", ""))
            if script.name in stored - {"staging.own_objects"}:
                rows = connection.table(f"stored.{script.name}")
                if (name := script.name.removeprefix("staging.")) in RESHAPED:
                    rows = connection.sql(catalog.query(f"migrated_{name}"))
                if script.name == "staging.documents":
                    rows = rows.select(", ".join(map(_source_column, rows.columns)))
                    add_source_columns(connection, script.name, rows)
                table = connection.table(script.name)
                shared = ", ".join(identifier(c) for c in rows.columns if c in table.columns)
                rows.select(shared).create_view("stored_rows", replace=True)
                connection.execute(f"insert into {script.name} by name from stored_rows")
                connection.execute("drop view stored_rows")
        connection.execute("detach stored")
        connection.execute(catalog.query("fill_migrated"))
        connection.execute("update staging.warehouse set format_version = ?", [FORMAT_VERSION])
        define_views(connection)
        carry_over(connection, file, copy.parent, notify=None)
        connection.execute("checkpoint warehouse")


def _source_column(name: str) -> str:
    return "corpus as source_corpus" if name == "corpus" else identifier(name)
