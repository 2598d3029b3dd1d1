"""Which words' rows changed in a patched file, and computing again only what follows from them."""

import re

import duckdb
import polars as pl

from semwarehouse import catalog
from semwarehouse.quoting import literal

# A smaller table is compared with its old rows: if they are the same, so is all that follows.
MAX_COMPARED_ROWS = 30_000
# For more words than this, a table is computed whole.
MAX_WORDS = 500

# For each table that changed, the words whose rows did, or nothing if that is not known.
Changes = dict[str, set[str]]


def small_table(connection: duckdb.DuckDBPyConnection, table: str) -> pl.DataFrame | None:
    rows = connection.table(table)
    return rows.pl() if len(rows) < MAX_COMPARED_ROWS else None


def compare(
    connection: duckdb.DuckDBPyConnection, table: str, before: pl.DataFrame | None
) -> Changes:
    """How the table differs from what `small_table` gave."""
    after = None if before is None else small_table(connection, table)
    if before is None or after is None:
        return {table: set()}
    if after.equals(before):
        return {}
    if table != "staging.vocabulary":
        return {table: set()}
    both = pl.concat([before, after])
    return {table: set(both.filter(both.is_unique())["word"])}


def recompute(connection: duckdb.DuckDBPyConnection, changes: Changes) -> set[str]:
    """Brings the derived tables up to date. Returns all objects whose rows may have changed."""
    changes = dict(changes)
    for script in catalog.definitions():
        if not (causes := [changes[name] for name in script.mentions & changes.keys()]):
            continue
        words = {word for cause in causes for word in cause}
        if not script.is_table:
            changes[script.name] = set()
        elif script.is_by_word and all(causes) and len(words) <= MAX_WORDS:
            _recompute_words(connection, script, words)
            changes[script.name] = words
        else:
            before = small_table(connection, script.name)
            connection.execute(f"drop table {script.name}")
            connection.execute(script.sql)
            changes |= compare(connection, script.name, before)
    return set(changes)


def _recompute_words(
    connection: duckdb.DuckDBPyConnection, script: catalog.Script, words: set[str]
) -> None:
    """By the table's own query, over views that have only these words."""
    chosen = f"word in ({', '.join(map(literal, sorted(words)))})"
    query = script.sql.replace(f"create table {script.name} as", "")
    for table in script.mentions & {other.name for other in catalog.scripts() if other.is_table}:
        if table != script.name and "word" in connection.table(table).columns:
            view = table.removeprefix("staging.")
            connection.execute(
                f"create or replace view memory.{view} as from warehouse.{table} where {chosen}"
            )
            query = re.sub(rf"{table}\b", f"memory.{view}", query)
    connection.execute(f"delete from {script.name} where {chosen}")
    connection.execute(f"insert into {script.name} {query}")
