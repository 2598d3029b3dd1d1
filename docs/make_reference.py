"""Writes the reference pages of SQL and of the settings. Run it with `make docs`."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

import duckdb

from semwarehouse import catalog
from semwarehouse.building.publishing import write_warehouse
from semwarehouse.options import (
    AddOptions,
    BuildOptions,
    ImportOptions,
    Redo,
    Setting,
    flag_of,
    settings_of,
)

INTRODUCTION = """# SQL reference

<!-- Generated from the comments in sql/ by `make docs`. -->

Select columns by name, as new ones may appear. The schema `staging` is internal. A view with no
`model` or `corpus` column describes `main`, or else the first model. A column with no type given
is a double, and `_low` and `_high` bound a 95% interval.

## Macros

An unknown word is an error that suggests spellings. A concept is a list of words, or words joined
by `,` or `|`. Table macros go after `from`. If you `attach` the file, `use` it before calling one.
"""
SETTINGS = """# Settings

<!-- Generated from semwarehouse/options.py by `make docs`. -->

A build has four steps: [reading](../guides/inputs.md), [tokens](../guides/text.md),
[vectors](../methods/training.md) and [tests](../methods/design.md). A changed setting redoes its
step and what depends on it.
"""
MACROS = """
    select function_name, comment from duckdb_functions()
    where database_name = current_database() and schema_name = 'main' and not internal
    order by function_type desc, function_name
"""
COLUMNS = """
    select column_name, lower(data_type), comment from duckdb_columns()
    where database_name = current_database() and schema_name = 'main' and table_name = ?
    order by column_index
"""
BOUND = re.compile(r"The (lower|upper) end of its 95% interval\.")


def signature(macro: str) -> str:
    """From the SQL, as DuckDB's catalog does not list defaults."""
    (sql,) = [script.sql for script in catalog.scripts() if script.name == macro]
    (parameters,) = re.findall(rf"create macro {macro}\((.*?)\)\s+as\b", sql, re.DOTALL)
    return f"{macro}({' '.join(parameters.split())})"


def column_lines(columns: list[tuple[str, str, str]]) -> Iterator[str]:
    """Two bounds that have only the usual comments share the line of their figure."""
    usual = {name for name, _, meaning in columns if BOUND.fullmatch(meaning)}
    joined = set()
    for name, kind, meaning in columns:
        label = f"`{name}`" if kind == "double" else f"`{name}` ({kind})"
        if usual.issuperset(bounds := (f"{name}_low", f"{name}_high")):
            label += "".join(f", `{bound}`" for bound in bounds)
            joined.update(bounds)
        if name not in joined:
            yield f"- {label}: {meaning}"


def sql_lines(connection: duckdb.DuckDBPyConnection) -> Iterator[str]:
    yield INTRODUCTION
    for name, comment in connection.sql(MACROS).fetchall():
        yield f"- `{signature(name)}`: {comment}"
    shared = catalog.shared_column_comments()
    yield "\n## Columns that views share\n"
    yield from (f"- `{name}`: {comment}" for name, comment in shared.items())
    for view, comment in connection.sql(catalog.query("views")).fetchall():
        columns = connection.sql(COLUMNS, params=[view]).fetchall()
        yield f"\n## {view}\n\n{comment}\n"
        if common := [f"`{name}`" for name, _, meaning in columns if shared.get(name) == meaning]:
            yield f"- Shared: {', '.join(common)}."
        yield from column_lines([each for each in columns if shared.get(each[0]) != each[2]])


def sql_page() -> str:
    with tempfile.TemporaryDirectory() as folder, duckdb.connect() as connection:
        write_warehouse(connection, Path(folder, "empty.duckdb"), {})
        return "\n".join(sql_lines(connection)) + "\n"


def line_of(name: str, setting: Setting) -> str:
    flag = " ".join(filter(None, [setting.alias or flag_of(name), setting.metavar]))
    return f"- `{flag}`: {setting.full_help}"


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
        for step in Redo:
            if its_rows := [line_of(*row) for row in rows if row[1].redo is step]:
                lines += [f"A change redoes {step.value}:\n", *its_rows, ""]
        listed.update(rows)
    return "\n".join(lines)


PAGES = {"sql.md": sql_page, "settings.md": settings_page}

if __name__ == "__main__":
    for name, page in PAGES.items():
        (Path(__file__).parent / "reference" / name).write_text(page(), encoding="utf-8")
