"""Carries what a user created in warehouse.duckdb over to the file that replaces it."""

import shutil
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

import duckdb

from semwarehouse import catalog
from semwarehouse.quoting import identifier, literal


def record_own_objects(connection: duckdb.DuckDBPyConnection) -> None:
    """So that a later build, of any version, can tell ours from the user's."""
    _objects(connection, "warehouse").insert_into("staging.own_objects")


def carry_over(
    connection: duckdb.DuckDBPyConnection, old: Path, scratch: Path, notify: Callable[[str], None]
) -> None:
    if not old.exists():
        return
    # A copy can be opened while a shell holds the original, and stripped of our own objects.
    copy = _copy_with_log(old, scratch / "earlier.duckdb")
    try:
        connection.execute(f"attach {literal(copy)} as earlier")
        own = set(connection.table("earlier.staging.own_objects").fetchall())
        present = _objects(connection, "earlier").fetchall()
        if theirs := [name for _, _, name in sorted(set(present) - own)]:
            for kind, schema, name in own.intersection(present):
                connection.execute(f"drop {kind} earlier.{identifier(schema)}.{identifier(name)}")
            connection.execute("copy from database earlier to warehouse")
            notify(f"Kept what you added to {old.name}: {', '.join(theirs)}.")
    except (duckdb.ProgrammingError, duckdb.OperationalError, duckdb.DataError) as error:
        kept = old.with_name(f"warehouse-{datetime.now():%Y%m%d-%H%M%S}.duckdb")
        _copy_with_log(old, kept)
        notify(
            f"Anything that you added to {old.name} could not be carried over "
            f"({str(error).splitlines()[0]}). The earlier file is kept as {kept}."
        )


def _objects(connection: duckdb.DuckDBPyConnection, database: str) -> duckdb.DuckDBPyRelation:
    return connection.sql(catalog.query("objects"), params={"database": database})


def _copy_with_log(source: Path, copy: Path) -> Path:
    shutil.copyfile(source, copy)
    if (log := Path(f"{source}.wal")).exists():
        shutil.copyfile(log, f"{copy}.wal")
    return copy
