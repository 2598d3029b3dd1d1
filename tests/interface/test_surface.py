"""What programs rely on is kept in every later release. surface.txt only grows."""

import inspect
from pathlib import Path

import typer

import semwarehouse as sw
from semwarehouse.cli import app
from semwarehouse.options import BuildOptions

IN_SQL = """
    select 'column ' || table_name || '.' || column_name from duckdb_columns()
    where schema_name = 'main' and not internal and comment != 'A column of the source.'
    union all
    select 'macro ' || function_name || '(' || array_to_string(parameters, ', ') || ')'
    from duckdb_functions() where schema_name = 'main' and not internal
"""


def surface(warehouse):
    yield from warehouse.sql(IN_SQL).to_series()
    for name, command in typer.main.get_command(app).commands.items():
        yield from (f"command {name} {flag}" for p in command.params for flag in p.opts)
    yield from (f"option {name}" for name in BuildOptions.__annotations__)
    yield from (f"python {name}" for name in sw.__all__)
    for owner, members in (("Warehouse", sw.Warehouse), ("plot", type(warehouse.plot))):
        for name, member in inspect.getmembers(members):
            if not name.startswith("_"):
                parameters = list(inspect.signature(member).parameters) if callable(member) else []
                yield " ".join([f"python {owner}.{name}", *parameters[1:]])


def test_the_public_surface_is_the_listed_one(warehouse):
    listed = Path(__file__).with_name("surface.txt").read_text().splitlines()
    assert sorted(surface(warehouse)) == listed
