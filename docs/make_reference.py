"""Writes the reference pages of SQL and of the settings. Run it with `make docs`."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import duckdb

from semwarehouse import catalog
from semwarehouse.building.publishing import write_warehouse
from semwarehouse.options import AddOptions, BuildOptions, ImportOptions, flag_of, settings_of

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
SETTINGS = """# Settings

<!-- Generated from semwarehouse/options.py by `make docs`. -->

Each flag is a keyword in Python, with underscores. A build has four steps: reading, tokens, vectors
and tests. A changed setting redoes its step and what depends on it. The guides explain
[inputs](../guides/inputs.md) and [tokens and slices](../guides/text.md); the methods explain
[the tests' design](../methods/design.md) and [training](../methods/training.md).
"""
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


def sql_lines(connection: duckdb.DuckDBPyConnection) -> Iterator[str]:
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


def sql_page() -> str:
    with tempfile.TemporaryDirectory() as folder, duckdb.connect() as connection:
        write_warehouse(connection, Path(folder, "empty.duckdb"), {})
        return "\n".join(sql_lines(connection)) + "\n"


def settings_page() -> str:
    lines, listed = [SETTINGS], set()
    for command, options in (
        ("build", BuildOptions),
        ("add", AddOptions),
        ("import-vectors", ImportOptions),
    ):
        rows = [row for row in settings_of(options).items() if row not in listed]
        shared = [f"`{flag_of(name)}`" for name in settings_of(options) if name not in dict(rows)]
        lines += [f"## {command}\n"] + [f"As for `build`: {', '.join(shared)}.\n"] * bool(shared)
        lines.append("| Flag | Meaning | A change redoes |\n|---|---|---|")
        for name, setting in rows:
            flag = " ".join(filter(None, [setting.alias or flag_of(name), setting.metavar]))
            cells = [f"`{flag}`", setting.full_help, setting.redo.value]
            lines.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
        lines.append("")
        listed.update(rows)
    return "\n".join(lines)


PAGES = {"sql.md": sql_page, "settings.md": settings_page}

if __name__ == "__main__":
    for name, page in PAGES.items():
        (Path(__file__).parent / "reference" / name).write_text(page(), encoding="utf-8")
