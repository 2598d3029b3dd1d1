"""The one gateway to a published warehouse: it runs all SQL, and explains what fails."""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from semwarehouse import catalog
from semwarehouse.options import FilePath
from semwarehouse.quoting import identifier, literal
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.own_files import MANIFEST, WAREHOUSE
from semwarehouse_ingestion.store.manifest import (
    FORMAT_VERSION,
    require_known_format,
    stored_format,
)

Parameters = Sequence[Any] | Mapping[str, Any] | None


class Database:
    """A read-only view of the warehouse as it was when opened."""

    def __init__(self, path: FilePath) -> None:
        given = Path(path).expanduser()
        self.file = (given if given.is_file() else given / WAREHOUSE).resolve()
        if not self.file.is_file():
            unfinished = (given / MANIFEST).exists()
            raise SemwarehouseError(
                f"There is no warehouse in {given}. "
                + ("Its build did not finish: run it again." if unfinished else _HOW_TO_BUILD)
            )
        require_known_format(stored_format(self.file.parent), self.file.parent)
        self._attach(self.file)
        if self.about["format_version"] < FORMAT_VERSION:
            from semwarehouse.building.migration import migrated

            self._connection.close()
            self._attach(migrated(self.file))

    def _attach(self, source: Path) -> None:
        # What is read: `file` itself, or a migrated copy where that could not be replaced.
        self.source, self.folder = source, source.parent
        # duckdb.connect(file) would give the old data for as long as any earlier connection lived.
        self._connection = duckdb.connect()
        try:
            self._connection.execute("set enable_progress_bar = false")
            self._connection.execute(f"attach {literal(source)} as warehouse (read_only)")
            self._connection.execute("use warehouse")
            self.about = self._connection.table("staging.warehouse").pl().row(0, named=True)
            require_known_format(self.about["format_version"], self.file)
        except duckdb.Error as error:
            self.close()
            raise SemwarehouseError(_cannot_open(self.file, error)) from None

    @property
    def primary_model(self) -> str:
        return str(self.about["primary_model"])

    def require_text(self, command: str, model: str | None = None) -> None:
        """For what reads the corpus, in the files beside the warehouse."""
        name = self.model(model)
        if not self.sql("select has_text from staging.models where model = ?", [name]).item():
            raise SemwarehouseError(
                f"{command} needs text, and model {name} has only imported vectors."
            )
        if not all((self.folder / part).exists() for part in (MANIFEST, "tokens")):
            raise SemwarehouseError(
                f"{command} needs the text, which is in the folder that the build left and not in "
                f"{self.file.name} alone. Name that folder."
            )

    def model(self, name: str | None) -> str:
        """The model of this name, or by default the primary one."""
        if name is None:
            return self.primary_model
        if name not in (names := self.sql("select model from models")["model"]):
            raise SemwarehouseError(
                f'There is no model "{name}". The models are: {", ".join(names)}.'
            )
        return name

    def sql(self, query: str, params: Parameters = None) -> pl.DataFrame:
        return _rows(self._connection, query, params)

    def call(self, macro: str, params: Parameters) -> pl.DataFrame:
        """The rows of a table macro."""
        return self.sql(f"from {macro}", params)

    def select(self, name: str, **params: Any) -> pl.DataFrame:
        """Run a file of a feature's queries folder."""
        return _rows(self._connection, catalog.query(name), params)

    @contextmanager
    def holding(self, frames: Mapping[str, pl.DataFrame]) -> Iterator[None]:
        """Meanwhile, each frame is a table of that name."""
        for name, frame in frames.items():
            self._connection.register(name, frame.to_arrow())
        try:
            yield
        finally:
            for name in frames:
                self._connection.unregister(name)

    def close(self) -> None:
        self._connection.close()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (duckdb.Error, pl.exceptions.PolarsError) as error:
        raise SemwarehouseError(str(error).removeprefix("Invalid Input Error: ")) from None


def _rows(connection: duckdb.DuckDBPyConnection, query: str, params: Parameters) -> pl.DataFrame:
    with _explained(), warnings.catch_warnings():
        # A relation plans its query twice, and planning is most of a lookup's time.
        statements = connection.extract_statements(query)
        if [statement.type for statement in statements] == [duckdb.StatementType.SELECT]:
            columns = connection.execute(statements[0], params).description
            if len({name for name, kind, *_ in columns if kind.id != "interval"}) == len(columns):
                # DuckDB warns that this copies the rows.
                warnings.filterwarnings("ignore", "Arrow output on a DB-API result")
                return pl.DataFrame(connection.to_arrow_table())
            connection.abort()
        result = connection.sql(query, params=params)
        return pl.DataFrame() if result is None else _frame(result)


def _frame(result: duckdb.DuckDBPyRelation) -> pl.DataFrame:
    """polars has no type for an interval, which therefore comes as text."""
    types = zip(result.columns, result.types, strict=True)
    if intervals := [identifier(name) for name, kind in types if kind.id == "interval"]:
        as_text = ", ".join(f"{name}::varchar as {name}" for name in intervals)
        result = result.select(f"* replace ({as_text})")
    frame: pl.DataFrame = result.pl()
    return frame


_HOW_TO_BUILD = "Make one with: semwarehouse build SOURCE --out DIR"


def is_locked(error: duckdb.Error) -> bool:
    """Whether another process, or another connection of this one, has the file for writing."""
    return bool(
        re.search(r"set lock|file handle conflict|already open in|by another process", str(error))
    )


def _cannot_open(file: Path, error: duckdb.Error) -> str:
    if is_locked(error):
        return (
            f"{file} is locked by a program that has it open for writing. Close that program, "
            "and use `duckdb -readonly` for the shell."
        )
    return f"Cannot open {file} as a warehouse ({str(error).splitlines()[0]}). Build it again."
