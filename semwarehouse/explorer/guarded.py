"""The server's connection, which can read the warehouse and nothing else, for a limited time."""

import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from queue import SimpleQueue

import duckdb
import polars as pl

from semwarehouse.database import Database, Parameters, _rows
from semwarehouse.options import FilePath
from semwarehouse_ingestion.errors import SemwarehouseError

MAX_SECONDS = 15
MAX_MEGABYTES = 2000
SPARE_CURSORS = 2
# A PIVOT is several statements of DuckDB's own making.
QUERIES = (duckdb.StatementType.SELECT, duckdb.StatementType.MULTI)
NUMBER_TYPE = re.compile(r"\w+int|u?integer|float|double|decimal")

# Database hides this warning for the length of a query, which threads would undo for each other.
warnings.filterwarnings("ignore", "Arrow output on a DB-API result")


class GuardedDatabase(Database):
    def __init__(self, path: FilePath) -> None:
        super().__init__(path)
        # Cursors are set up before all is locked. With the spare ones, macros can run side by side.
        spares = [self._connection.cursor().execute("use warehouse") for _ in range(SPARE_CURSORS)]
        self._all = [self._connection, *spares]
        self._spares: SimpleQueue[duckdb.DuckDBPyConnection] = SimpleQueue()
        for spare in spares:
            self._spares.put(spare)
        for setting in (
            f"memory_limit = '{MAX_MEGABYTES}MB'",
            "temp_directory = ''",
            "autoinstall_known_extensions = false",
            "autoload_known_extensions = false",
            "python_enable_replacements = false",
            "enable_external_access = false",
            "lock_configuration = true",
        ):
            self._connection.execute(f"set global {setting}")

    def call(self, macro: str, params: Parameters) -> pl.DataFrame:
        cursor = self._spares.get()
        try:
            return _rows(cursor, f"from {macro}", params)
        finally:
            self._spares.put(cursor)

    def reopen(self) -> None:
        self.close()
        GuardedDatabase.__init__(self, self.file)

    @contextmanager
    def limited(self, seconds: float = MAX_SECONDS) -> Iterator[None]:
        """Interrupts whichever queries are still running after this long."""
        is_done, is_late = threading.Event(), threading.Event()

        def watch() -> None:
            while not is_done.wait(0.1 if is_late.is_set() else seconds):
                is_late.set()
                for cursor in self._all:
                    cursor.interrupt()

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield
        except SemwarehouseError:
            if not is_late.is_set():
                raise
            raise SemwarehouseError(too_slow(seconds)) from None
        finally:
            is_done.set()
            watcher.join()

    def first_rows(self, query: str, most: int) -> tuple[list[str], list[tuple[object, ...]]]:
        """The columns and rows of a user's query, each value a number or else text."""
        try:
            kinds = [statement.type for statement in self._connection.extract_statements(query)]
            is_query = len(kinds) == 1 and kinds[0] in QUERIES
            if not is_query or (result := self._connection.sql(query)) is None:
                raise SemwarehouseError(
                    "The console runs one query that only reads, such as SELECT."
                )
            cells = ", ".join(
                f"#{place}" if NUMBER_TYPE.fullmatch(kind.id) else f"#{place}::varchar"
                for place, kind in enumerate(result.types, 1)
            )
            return result.columns, result.limit(most).project(cells).fetchall()
        except duckdb.Error as error:
            raise SemwarehouseError(str(error)) from None


def too_slow(seconds: float) -> str:
    return (
        f"This took more than {seconds:g} seconds, and was stopped. Ask for less, or use "
        "`semwarehouse query`, which has no limit."
    )
