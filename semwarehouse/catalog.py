"""The SQL files that make a warehouse, in an order in which they can be run."""

import re
import textwrap
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent
# Inside the package once installed, and beside it in a checkout.
SQL = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent / "sql"

# The oldest clients that must read our files; the drivers of BI tools lag behind.
STORAGE_VERSION = "v1.4.0"
# The column of a table whose parts can be replaced one by one.
PART = "#part"
# The comment of a derived table that can be computed again for some words alone.
BY_WORD = "-- A word's rows depend on no other word's."
_CREATES = re.compile(r"^create (?:table|view|macro) ([\w.]+)", re.MULTILINE)
_MENTIONS = re.compile(r"(staging\.\w+)|(?:from|join)\s+(\w+)\b(?!\.)|(?<![\w.])(\w+)\(")
_FROM_QUERY = re.compile(r"(?<=from )(word_\w+)(?= as )")
_COMMENTS = re.compile(r"--.*|^comment on (?s:.*)", re.MULTILINE)


@dataclass(frozen=True)
class Script:
    """A file that creates one object."""

    name: str
    sql: str

    @property
    def is_table(self) -> bool:
        return f"create table {self.name}" in self.sql

    @property
    def is_loaded(self) -> bool:
        """Whether it lists its columns, and is filled by an analysis rather than by a query."""
        return f"create table {self.name} (" in self.sql

    @property
    def mentions(self) -> set[str]:
        return _mentioned(self.sql)

    @property
    def is_by_word(self) -> bool:
        return BY_WORD in self.sql

    @property
    def has_parts(self) -> bool:
        return f'"{PART}" integer' in self.sql


def staging_tables() -> list[Script]:
    """The empty tables that a build fills."""
    return [script for script in scripts() if script.is_loaded]


@cache
def definitions() -> list[Script]:
    """Every macro, derived table and view, each after those that it mentions."""
    by_name = {s.name: s for s in scripts() if not s.is_loaded}
    needs = {name: sorted(s.mentions & by_name.keys() - {name}) for name, s in by_name.items()}
    return [by_name[name] for name in TopologicalSorter(needs).static_order()]


def upstream(names: Collection[str]) -> list[Script]:
    """These objects and all that they depend on, in order."""
    needed, found = set(names), []
    for script in reversed([*staging_tables(), *definitions()]):
        if script.name in needed:
            needed |= script.mentions
            found.append(script)
    return found[::-1]


def checks(about: set[str] | None = None) -> dict[str, str]:
    """Queries that return no row from a sound warehouse: all, or those about some objects."""
    found = {file.stem: _read(file) for file in sorted(SQL.glob("*/checks/*.sql"))}
    return {name: sql for name, sql in found.items() if about is None or about & _mentioned(sql)}


@cache
def query(name: str) -> str:
    """A statement in a feature's queries folder, which Python runs with parameters.

    It may select from a word's query, as `from word_facts as facts`.
    """

    def inlined(mention: re.Match[str]) -> str:
        if not any(SQL.glob(f"*/queries/{mention[1]}.sql")):
            return mention[0]
        inner = query(mention[1]).rstrip().removesuffix(";")
        return f"(\n{textwrap.indent(inner, ' ' * 8)}\n    )"

    (file,) = SQL.glob(f"*/queries/{name}.sql")
    return _FROM_QUERY.sub(inlined, _read(file))


def shared_column_comments() -> dict[str, str]:
    return toml("common", "shared_columns")


def toml(feature: str, name: str) -> dict[str, Any]:
    return tomllib.loads(_read(SQL / feature / f"{name}.toml"))


@cache
def scripts() -> list[Script]:
    texts = [_read(file) for file in sorted(SQL.glob("*/*.sql"))]
    return [Script(_CREATES.findall(text)[0], text) for text in texts]


@cache
def _mentioned(sql: str) -> set[str]:
    return {"".join(groups) for groups in _MENTIONS.findall(_COMMENTS.sub("", sql))}


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8")
