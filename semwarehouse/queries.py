"""The files of sql/queries, given more parameters than they take, and written out for a reader."""

import re
from functools import cache
from typing import Any

import polars as pl

from semwarehouse import catalog
from semwarehouse.database import Database
from semwarehouse.quoting import literal

Row = dict[str, Any]

PARAMETER = re.compile(r"\$(\w+)")
COMMENT = re.compile(r" *--.*\n")


def select(database: Database, query: str, offered: dict[str, Any]) -> pl.DataFrame:
    """Run the query with those of the offered parameters that it takes."""
    return database.select(query, **{name: offered[name] for name in _parts(query)[1::2]})


def statement(query: str, offered: dict[str, Any]) -> str:
    """The query with its values in place, to be run anywhere."""
    parts = _parts(query)
    return "".join(constant(offered[part]) if n % 2 else part for n, part in enumerate(parts))


def constant(value: str | int | list[str] | None) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(constant, value))}]"
    if isinstance(value, str):
        return literal(value)
    return "null" if value is None else str(value).lower()


@cache
def _parts(query: str) -> list[str]:
    """Its text and the names of its parameters, in turn."""
    return PARAMETER.split(COMMENT.sub("\n", catalog.query(query)).strip())
