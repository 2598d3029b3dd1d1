"""Brings the tables of a published file up to date, and loads only the parts that it lacks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path

import duckdb
import polars as pl
import pyarrow.compute as pc
import xxhash

from semwarehouse import catalog
from semwarehouse.building.changes import Changes, compare, small_table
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
from semwarehouse_ingestion.corpus.layout import first_year
from semwarehouse_ingestion.engine.results import is_handed_over, key_of, recorded_checksums
from semwarehouse_ingestion.store.manifest import Manifest

# Deleted rows take room, and appended ones slow lookups. Past this share a table is loaded anew.
MAX_SCATTERED = 0.25


@dataclass
class Contents:
    """What a file's tables were loaded from. The manifest keeps this."""

    # A name for all that decides its columns, views and macros.
    layout: str
    # For each table, the number of each part, by a name for its rows.
    parts: dict[str, dict[str, int]]
    # A name for each batch of documents, and for each set of imported vectors.
    sources: list[str] = field(default_factory=list)
    # For each table, the rows deleted and appended since it was loaded whole.
    scattered: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, tables: Tables, manifest: Manifest) -> "Contents":
        """What a file written whole from these tables would hold."""
        code = version("semwarehouse"), [script.sql for script in catalog.scripts()]
        columns = [_columns(part) for part in tables["documents"]]
        lengths = {n for part in tables["models"] for n in _frame(part)["dimensions"]}
        parts = {
            script.name: {name: n for n, name in enumerate(_names(parts_of(tables, script)))}
            for script in catalog.staging_tables()
        }
        layout = key_of(code, list(dict.fromkeys(columns)), sorted(lengths))
        return cls(layout, parts, sorted(set(_sources(manifest))))

    def can_become(self, other: "Contents") -> bool:
        """Deleted rows stay in a file's bytes, and it does not shrink. So it is not patched if it
        would lose a source, or half of its vectors."""
        if self.layout != other.layout or not set(self.sources) <= set(other.sources):
            return False
        own = self.parts[VECTORS].keys()
        return 2 * len(own & other.parts[VECTORS].keys()) > len(own)


def missing_files(tables: Tables, stored: Contents | None) -> list[Path]:
    """Parts that were deleted once published, and that the file to be patched does not hold."""
    missing = []
    for script in catalog.staging_tables():
        parts, held = parts_of(tables, script), stored.parts[script.name] if stored else {}
        if files := [part for part in parts if isinstance(part, Path) and not part.exists()]:
            named = zip(parts, _names(parts), strict=True)
            missing += [Path(str(p)) for p, name in named if p in files and name not in held]
    return missing


def patch(
    connection: duckdb.DuckDBPyConnection, tables: Tables, contents: Contents, wanted: Contents
) -> Changes:
    """Makes the loaded tables, and `contents`, hold what is wanted."""
    contents.sources = wanted.sources
    stale = [
        script
        for script in catalog.staging_tables()
        if contents.parts[script.name].keys() != wanted.parts[script.name].keys()
    ]
    published, anew, compared = published_words(connection), [], {}
    words, scattered = dict[str, set[str]](), sum(contents.scattered.values())
    for script in stale:
        if script.has_parts and _is_worth_patching(connection, script, tables, contents, wanted):
            words[script.name] = _delete_parts(connection, script.name, contents, wanted)
            continue
        compared[script.name] = None if script.has_parts else small_table(connection, script.name)
        connection.execute(f"drop table {script.name}")
        anew.append(script)
        contents.parts[script.name] = wanted.parts[script.name]
        contents.scattered.pop(script.name, None)
    if any(script.has_parts for script in anew) or sum(contents.scattered.values()) > scattered:
        # This frees the old rows' room for the new ones.
        connection.execute("checkpoint warehouse")
    load_staging(connection, tables, anew)
    if VECTORS not in compared and (
        followed := _follow_vocabulary(connection, tables["vectors"], contents, published)
    ):
        words[VECTORS] = words.get(VECTORS, set()) | followed
    changes: Changes = {}
    for script in stale:
        if script in anew:
            changes |= compare(connection, script.name, compared[script.name])
        else:
            words[script.name] |= _append_new(connection, script, tables, contents)
    return changes | words


def _is_worth_patching(
    connection: duckdb.DuckDBPyConnection,
    script: catalog.Script,
    tables: Tables,
    contents: Contents,
    wanted: Contents,
) -> bool:
    table, gone = script.name, _gone(script.name, contents, wanted)
    if len(gone) == len(contents.parts[table]):
        return False
    # Handed-over parts are not mixed with others, and a reload would have to compute them again.
    if any(isinstance(p, Path) and is_handed_over(p.name) for p in parts_of(tables, script)):
        return True
    scattered = contents.scattered.get(table, 0) + len(_rows_of(connection, table, gone.values()))
    return scattered <= MAX_SCATTERED * len(connection.table(table))


def _delete_parts(
    connection: duckdb.DuckDBPyConnection, table: str, contents: Contents, wanted: Contents
) -> set[str]:
    """Deletes the parts that are not wanted, and returns their words."""
    gone = _gone(table, contents, wanted)
    words = _words_of(connection, table, gone.values())
    ((rows,),) = connection.execute(f"delete from {table} where {_among(gone.values())}").fetchall()
    contents.parts[table] = {
        name: n for name, n in contents.parts[table].items() if name not in gone
    }
    contents.scattered[table] = contents.scattered.get(table, 0) + rows
    return words


def _append_new(
    connection: duckdb.DuckDBPyConnection,
    script: catalog.Script,
    tables: Tables,
    contents: Contents,
) -> set[str]:
    """Appends the parts that the table lacks, and returns their words."""
    held, parts, new = contents.parts[script.name], parts_of(tables, script), {}
    for name, part in zip(_names(parts), parts, strict=True):
        if name not in held:
            held[name] = max(held.values()) + 1
            new[held[name]] = part
    words = published_words(connection) if script.name == VECTORS else None
    contents.scattered[script.name] += append_parts(connection, script.name, new.items(), words)
    return _words_of(connection, script.name, new)


def _follow_vocabulary(
    connection: duckdb.DuckDBPyConnection, parts: list[Rows], contents: Contents, old: Words
) -> set[str]:
    """Gives the stored parts of the vectors today's words. Returns those that came or went."""
    held, new, rows = contents.parts[VECTORS], published_words(connection), 0
    if removed := _without(old, new):
        ((rows,),) = connection.execute(catalog.query("unpublish_vectors")).fetchall()
    if added := _without(new, old):
        named = zip(_names(parts), parts, strict=True)
        stored = [(held[name], part) for name, part in named if name in held]
        rows += append_parts(connection, VECTORS, stored, added)
    contents.scattered[VECTORS] = contents.scattered.get(VECTORS, 0) + rows
    return {word for some in (*removed.values(), *added.values()) for word in some.to_pylist()}


def _gone(table: str, contents: Contents, wanted: Contents) -> dict[str, int]:
    return {name: n for name, n in contents.parts[table].items() if name not in wanted.parts[table]}


def _among(numbers: Iterable[int]) -> str:
    return f'list_contains({sorted(numbers)}, "{catalog.PART}")'


def _rows_of(
    connection: duckdb.DuckDBPyConnection, table: str, numbers: Iterable[int]
) -> duckdb.DuckDBPyRelation:
    return connection.table(table).filter(_among(numbers))


def _words_of(
    connection: duckdb.DuckDBPyConnection, table: str, numbers: Iterable[int]
) -> set[str]:
    """Empty for a table that has no column of words."""
    rows = _rows_of(connection, table, numbers)
    if "word" not in rows.columns:
        return set()
    return {word for (word,) in rows.select("word").distinct().fetchall()}


def _without(words: Words, others: Words) -> Words:
    left = {
        model: own.filter(pc.invert(pc.is_in(own, others.get(model, NO_WORDS))))
        for model, own in words.items()
    }
    return {model: own for model, own in left.items() if len(own)}


def _sources(manifest: Manifest) -> Iterator[str]:
    for record in manifest.models.values():
        if record.imported:
            yield key_of(record.imported.words_folder)
        for batch in record.batches:
            years = first_year(record.settings), record.settings.until
            yield key_of(batch.token_folders, batch.rejected_folder, years)


def _names(parts: list[Rows]) -> list[str]:
    """Their checksums. A part that equals an earlier one also has its position."""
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
