"""Prints docs/sql.md from the comments in sql/. Run it with `make docs`."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import duckdb

from semwarehouse import catalog
from semwarehouse.building.publishing import write_warehouse

INTRODUCTION = """# SQL reference

<!-- Generated from the comments in sql/ by `make docs`. -->

Open a warehouse with `duckdb -readonly DIR/warehouse.duckdb`. The views and macros below are kept
in every later release; new columns may appear, so select by name. The schema `staging` is internal.

Views with no `model` column describe the model `main`, or the first model if there is no `main`.
A view with nothing to say, such as `acceptance_comparison` without that split, is empty.

## Macros

A word is folded as the tokenizer would fold it, and an unknown word is an error that suggests close
spellings. A concept is a list of words, or words joined by `,` or `|`. Table macros go after
`from`, and take `model := 'main'`. If you `attach` the file, `use` it before calling a macro.

| Macro | Result |
|---|---|"""
MACROS = """
    select function_name, parameters, comment from duckdb_functions()
    where database_name = current_database() and schema_name = 'main' and not internal
    order by function_type desc, function_name
"""
COLUMNS = """
    select column_name, lower(data_type), comment from duckdb_columns()
    where database_name = current_database() and schema_name = 'main' and table_name = ?
    order by column_index
"""


def reference_lines(connection: duckdb.DuckDBPyConnection) -> Iterator[str]:
    yield INTRODUCTION
    named = {"k": "k := 10", "model": "model := 'main'"}
    for name, parameters, comment in connection.sql(MACROS).fetchall():
        yield f"| `{name}({', '.join(named.get(p, p) for p in parameters)})` | {comment} |"
    shared = catalog.shared_column_comments()
    yield "\n## Columns that views share\n\n| Column | Meaning |\n|---|---|"
    yield from (f"| `{name}` | {comment} |" for name, comment in shared.items())
    for view, comment in connection.sql(catalog.query("views")).fetchall():
        columns = connection.sql(COLUMNS, params=[view]).fetchall()
        yield f"\n## {view}\n\n{comment}"
        if common := [f"`{name}`" for name, _, meaning in columns if shared.get(name) == meaning]:
            yield f"\nShared columns: {', '.join(common)}."
        if own := [column for column in columns if shared.get(column[0]) != column[2]]:
            yield "\n| Column | Type | Meaning |\n|---|---|---|"
            yield from (f"| `{name}` | {kind} | {meaning} |" for name, kind, meaning in own)


def reference() -> str:
    with tempfile.TemporaryDirectory() as folder, duckdb.connect() as connection:
        write_warehouse(connection, Path(folder, "empty.duckdb"), {})
        return "\n".join(reference_lines(connection)) + "\n"


if __name__ == "__main__":
    print(reference(), end="")
