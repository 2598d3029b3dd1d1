"""Brings the tables of a published file up to date, and loads only the parts that it lacks."""

from collections import Counter
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path

import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import xxhash

from semwarehouse import catalog
from semwarehouse.building.loading import (
    NO_WORDS,
    VECTORS,
    Words,
    append_parts,
    load_staging,
    parts_of,
    published_words,
)
from semwarehouse_ingestion.analyses.analysis import Rows, Tables
from semwarehouse_ingestion.engine.results import is_handed_over, key_of, recorded_checksums

# A smaller table is compared with its old rows: if they are the same, so is all that follows.
MAX_COMPARED_ROWS = 30_000
# Deleted rows take room, and appended ones slow lookups. Past this share a table is loaded anew.
MAX_SCATTERED = 0.25


@dataclass
class Contents:
    """What a file's tables were loaded from. The manifest keeps this."""

    # A name for all that decides its columns, views and macros.
    layout: str
    # For each table, the number of each part, by a name for its rows.
    parts: dict[str, dict[str, int]]
    # For each table, the rows deleted and appended since it was loaded whole.
    scattered: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, tables: Tables) -> "Contents":
        """Of a new file."""
        code = version("semwarehouse"), [script.sql for script in catalog.scripts()]
        columns = [_columns(part) for part in tables["documents"]]
        lengths = {n for part in tables["models"] for n in _frame(part)["dimensions"]}
        parts = {
            script.name: {name: n for n, name in enumerate(_names(parts_of(tables, script)))}
            for script in catalog.staging_tables()
        }
        return cls(key_of(code, list(dict.fromkeys(columns)), sorted(lengths)), parts)

    def can_become(self, other: "Contents") -> bool:
        """A file does not shrink, so one that would lose half of its vectors is not patched."""
        own = self.parts.get(VECTORS, {}).keys()
        return self.layout == other.layout and 2 * len(own & other.parts[VECTORS].keys()) > len(own)


def missing_files(tables: Tables, stored: Contents | None) -> list[Path]:
    """Those that were deleted once published, and that the file to be patched does not hold."""
    missing = []
    for script in catalog.staging_tables():
        parts, held = parts_of(tables, script), stored.parts[script.name] if stored else {}
        if files := [part for part in parts if isinstance(part, Path) and not part.exists()]:
            named = zip(parts, _names(parts), strict=True)
            missing += [Path(str(p)) for p, name in named if p in files and name not in held]
    return missing


def patch(
    connection: duckdb.DuckDBPyConnection, tables: Tables, contents: Contents, wanted: Contents
) -> list[str]:
    """Makes the tables, and `contents`, hold what is wanted. Returns those that may differ."""
    stale = [
        script
        for script in catalog.staging_tables()
        if contents.parts[script.name].keys() != wanted.parts[script.name].keys()
    ]
    words, changed, anew, compared = published_words(connection), [], [], {}
    scattered = Counter(contents.scattered)
    for script in stale:
        if script.has_parts and _delete_parts(connection, script, tables, contents, wanted):
            continue
        if not script.has_parts:
            compared[script.name] = small_table(connection, script.name)
        connection.execute(f"drop table {script.name}")
        anew.append(script)
        contents.parts[script.name] = wanted.parts[script.name]
        contents.scattered.pop(script.name, None)
    if any(script.has_parts for script in anew) or Counter(contents.scattered) != scattered:
        # This frees the old rows' room for the new ones.
        connection.execute("checkpoint warehouse")
    load_staging(connection, tables, anew)
    vectors = next(script for script in catalog.staging_tables() if script.name == VECTORS)
    if vectors not in anew and _follow_vocabulary(connection, tables["vectors"], contents, words):
        changed.append(VECTORS)
    for script in stale:
        if script not in anew:
            _append_new(connection, script, tables, contents)
        if not is_unchanged(connection, script.name, compared.get(script.name)):
            changed.append(script.name)
    return changed


def small_table(connection: duckdb.DuckDBPyConnection, table: str) -> pa.Table | None:
    rows = connection.table(table)
    return rows.to_arrow_table() if len(rows) < MAX_COMPARED_ROWS else None


def is_unchanged(
    connection: duckdb.DuckDBPyConnection, table: str, before: pa.Table | None
) -> bool:
    after = None if before is None else small_table(connection, table)
    return after is not None and bool(after.equals(before))


def _delete_parts(
    connection: duckdb.DuckDBPyConnection,
    script: catalog.Script,
    tables: Tables,
    contents: Contents,
    wanted: Contents,
) -> bool:
    """Deletes the parts that are not wanted, unless it is better to load the table anew."""
    table, held = script.name, contents.parts[script.name]
    kept = {name: number for name, number in held.items() if name in wanted.parts[table]}
    if not kept:
        return False
    is_gone = f'list_contains({sorted({*held.values()} - {*kept.values()})}, "{catalog.PART}")'
    counts = f"count(*) filter ({is_gone}), count(*)"
    ((gone, rows),) = connection.table(table).aggregate(counts).fetchall()
    scattered = contents.scattered.get(table, 0) + gone
    # Parts that were handed over lie apart, and would have to be computed again.
    is_apart = any(isinstance(p, Path) and is_handed_over(p.name) for p in parts_of(tables, script))
    if scattered > MAX_SCATTERED * rows and not is_apart:
        return False
    connection.execute(f"delete from {table} where {is_gone}")
    contents.parts[table], contents.scattered[table] = kept, scattered
    return True


def _append_new(
    connection: duckdb.DuckDBPyConnection,
    script: catalog.Script,
    tables: Tables,
    contents: Contents,
) -> None:
    held, parts, new = contents.parts[script.name], parts_of(tables, script), []
    for name, part in zip(_names(parts), parts, strict=True):
        if name not in held:
            held[name] = max(held.values()) + 1
            new.append((held[name], part))
    words = published_words(connection) if script.name == VECTORS else None
    contents.scattered[script.name] += append_parts(connection, script.name, new, words)


def _follow_vocabulary(
    connection: duckdb.DuckDBPyConnection, parts: list[Rows], contents: Contents, old: Words
) -> bool:
    """Gives the stored parts of the vectors today's words, and says whether that changed any."""
    held, new, rows = contents.parts[VECTORS], published_words(connection), 0
    if _without(old, new):
        ((rows,),) = connection.execute(catalog.query("unpublish_vectors")).fetchall()
    if added := _without(new, old):
        named = zip(_names(parts), parts, strict=True)
        stored = [(held[name], part) for name, part in named if name in held]
        rows += append_parts(connection, VECTORS, stored, added)
    contents.scattered[VECTORS] = contents.scattered.get(VECTORS, 0) + rows
    return bool(rows)


def _without(words: Words, others: Words) -> Words:
    left = {
        model: own.filter(pc.invert(pc.is_in(own, others.get(model, NO_WORDS))))
        for model, own in words.items()
    }
    return {model: own for model, own in left.items() if len(own)}


def _names(parts: list[Rows]) -> list[str]:
    """By their checksums. Equal parts are told apart by a mark."""
    folders = {part.parent for part in parts if isinstance(part, Path)}
    receipts = {folder: recorded_checksums(folder) for folder in folders}
    names: dict[str, None] = {}
    for part in parts:
        if isinstance(part, Path):
            name = receipts[part.parent][part.name]
        else:
            name = xxhash.xxh3_128_hexdigest(part.rechunk().serialize())
        names[f"{name}+{len(names)}" if name in names else name] = None
    return list(names)


def _frame(part: Rows) -> pl.DataFrame:
    return pl.read_parquet(part, glob=False) if isinstance(part, Path) else part


def _columns(part: Rows) -> str:
    rows = pl.scan_parquet(part, glob=False) if isinstance(part, Path) else part
    return str(rows.collect_schema())
