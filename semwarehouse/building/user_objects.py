"""Carries what a user created in warehouse.duckdb over to the file that replaces it."""

import os
import shutil
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

import duckdb

from semwarehouse import catalog
from semwarehouse.database import is_locked
from semwarehouse.quoting import identifier, literal

UNREADABLE = (duckdb.ProgrammingError, duckdb.OperationalError, duckdb.DataError)

# An object's mark, by its kind, schema and name.
Objects = dict[tuple[str, str, str], str]


def record_own_objects(connection: duckdb.DuckDBPyConnection) -> None:
    """So that a later build, of any version, can tell ours from the user's."""
    _objects(connection, "warehouse").insert_into("staging.own_objects")


def carry_over(
    connection: duckdb.DuckDBPyConnection,
    old: Path,
    scratch: Path,
    notify: Callable[[str], None] | None,
) -> None:
    """Without `notify`, the new file is only a copy, and the old one stays where it is."""
    if not old.exists():
        return
    reasons = []
    try:
        own, present = _inspect(connection, old, "(read_only)")
        connection.execute("detach earlier")
        if own == present:
            return
    except duckdb.Error as error:
        connection.execute("detach database if exists earlier")
        if is_locked(error):
            reasons.append("a program has it open for writing, and goes on writing to that file")
    try:
        # A copy can be opened while a shell holds the original, and stripped of our own objects.
        copy = _copy_with_log(old, scratch / "earlier.duckdb", shutil.copyfile)
        own, present = _inspect(connection, copy, "")
        if edited := [key[2] for key in own if present.get(key, own[key]) != own[key]]:
            reasons.append(f"your changes to {', '.join(edited)} are not in the new one")
        if theirs := [name for _, _, name in sorted(present.keys() - own.keys())]:
            for kind, schema, name in own.keys() & present.keys():
                connection.execute(f"drop {kind} earlier.{identifier(schema)}.{identifier(name)}")
            connection.execute("copy from database earlier to warehouse")
            if notify:
                notify(f"Kept what you added to {old.name}: {', '.join(theirs)}.")
    except UNREADABLE as error:
        reasons.append(f"what you added could not be copied ({str(error).splitlines()[0]})")
    if reasons and notify:
        kept = old.with_name(f"warehouse-{datetime.now():%Y%m%d-%H%M%S}.duckdb")
        _copy_with_log(old, kept, _link)
        notify(f"The earlier warehouse is kept as {kept}: {'; '.join(reasons)}.")


def _inspect(
    connection: duckdb.DuckDBPyConnection, file: Path, options: str
) -> tuple[Objects, Objects]:
    """Attach the file as `earlier`, and list what the build made and what is there."""
    connection.execute(f"attach {literal(file)} as earlier {options}")
    lists = connection.table("earlier.staging.own_objects"), _objects(connection, "earlier")
    own, present = ({row[:3]: row[3] for row in rows.fetchall()} for rows in lists)
    return own, present


def _objects(connection: duckdb.DuckDBPyConnection, database: str) -> duckdb.DuckDBPyRelation:
    return connection.sql(catalog.query("objects"), params={"database": database})


def _link(source: Path, link: Path) -> None:
    """The same file under another name, where the file system can: a writer then loses nothing."""
    try:
        os.link(source, link)
    except OSError:
        shutil.copyfile(source, link)


def _copy_with_log(source: Path, copy: Path, how: Callable[[Path, Path], object]) -> Path:
    how(source, copy)
    if (log := Path(f"{source}.wal")).exists():
        how(log, Path(f"{copy}.wal"))
    return copy
