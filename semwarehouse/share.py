"""Writes one model's figures as a DuckDB file that holds none of the corpus's text."""

import re
from itertools import groupby
from pathlib import Path
from typing import Any

import duckdb

from semwarehouse import catalog
from semwarehouse.database import Database
from semwarehouse.options import FilePath
from semwarehouse.output import writing
from semwarehouse.quoting import identifier, literal

FIGURE_TYPE = re.compile(r"(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|BOOLEAN)(\[\d*\])?")


def share(database: Database, out: FilePath, model: str) -> Path:
    policy = catalog.toml("share", "shared")
    with writing(out, database) as partial, duckdb.connect() as connection:
        connection.execute("set enable_progress_bar = false")
        connection.execute(f"attach {literal(database.source)} as warehouse (read_only)")
        connection.execute("use warehouse")
        words = connection.sql(catalog.query("shareable_words"), params={"model": model})
        connection.register("shareable_words", words.pl().to_arrow())
        columns = connection.sql(catalog.query("view_columns"), params={"database": "warehouse"})
        described = columns.pl().to_dicts()
        version = literal(catalog.STORAGE_VERSION)
        connection.execute(f"attach {literal(partial)} as shared (storage_version {version})")
        connection.execute("use shared")
        connection.execute("create schema staging")
        for view, its_columns in groupby(described, lambda column: column["table_name"]):
            if view in policy["views"]:
                _copy_view(connection, view, list(its_columns), model, policy)
        connection.execute("checkpoint shared")
    return Path(out).expanduser()


def _copy_view(
    connection: duckdb.DuckDBPyConnection,
    view: str,
    columns: list[dict[str, Any]],
    model: str,
    policy: dict[str, Any],
) -> None:
    names, allowed = [c["column_name"] for c in columns], {*policy["words"], *policy["labels"]}
    shared = {
        name: column
        for name, column in zip(names, columns, strict=True)
        if name in allowed or name in policy["masked"] or FIGURE_TYPE.fullmatch(column["data_type"])
    }
    selected = [f"{policy['masked'].get(n, identifier(n))} as {identifier(n)}" for n in shared]
    rows = connection.table(f"warehouse.{view}")
    if "model" in names:
        rows = rows.filter(f"model = {literal(model)}")
    elif "corpus" in names:
        own = f"select corpus from warehouse.models where model = {literal(model)}"
        rows = rows.filter(f"corpus in ({own})")
    # A tracked triple's words are the user's own.
    for name in set(names).intersection(policy["words"]) if "target" not in names else ():
        rows = rows.filter(f"{name} in (select known.word from shareable_words as known)")
    rows.select(", ".join(selected)).create(f"staging.{view}")
    connection.execute(f"create view {view} as from staging.{view}")
    connection.execute(f"comment on view {view} is {literal(columns[0]['view_comment'])}")
    for name, column in shared.items():
        connection.execute(
            f"comment on column {view}.{identifier(name)} is {literal(column['comment'] or '')}"
        )
