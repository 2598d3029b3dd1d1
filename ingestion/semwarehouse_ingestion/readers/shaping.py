"""--where and --derive: the user's SQL, run once over the whole corpus."""

import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from semwarehouse_ingestion.config import ReadSettings
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.readers.cells import spelled
from semwarehouse_ingestion.readers.columns import column_key, listing
from semwarehouse_ingestion.readers.date_column import TableDates
from semwarehouse_ingestion.readers.drafts import DATED_BY, USED
from semwarehouse_ingestion.readers.notices import Notices
from semwarehouse_ingestion.readers.sql_columns import OURS, POSITION, SqlColumns
from semwarehouse_ingestion.readers.table import REASON, ROW, Table

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

_KEPT = "KEPT ROW"


def derivations(settings: ReadSettings) -> dict[str, str]:
    """Each derived column's SQL."""
    found: dict[str, str] = {}
    for given in settings.derive:
        name, _, sql = given.partition("=")
        key = column_key(name)
        if not re.fullmatch(r"\w+", key) or not sql.strip():
            raise SemwarehouseError(
                f'--derive "{given}" is not NAME=SQL. Write it as in "decade=year // 10 * 10".'
            )
        is_taken = key in OURS and key != column_key(settings.date or "")
        if key in found or is_taken or key in map(column_key, (*settings.text, settings.id or "")):
            way_out = f", or pass --date {key} as well" if key in ("date", "year") else ""
            raise SemwarehouseError(
                f'--derive: "{key}" is the documents\' text, id, date or file, or is derived '
                f"twice. Give the new column another name{way_out}."
            )
        found[key] = sql
    return found


def has_derived_date(settings: ReadSettings) -> bool:
    return column_key(settings.date or "") in derivations(settings)


def shaped(
    drafts: Iterable[pl.DataFrame], settings: ReadSettings, notices: Notices
) -> Iterator[pl.DataFrame]:
    """The drafts wait on disk, since a column's type, or a window function, needs all its rows."""
    import duckdb

    derived = derivations(settings)
    steps = {key: (f"--derive {key}", sql) for key, sql in derived.items()}
    if settings.where:
        steps[_KEPT] = ("--where", settings.where)
    for option, sql in steps.values():
        with _explained(option, []):
            duckdb.SQLExpression(sql)
    with tempfile.TemporaryDirectory() as folder:
        parts: list[Path] = []
        with SqlColumns(Path(folder), [sql for _, sql in steps.values()]) as columns:
            for frame in drafts:
                columns.add(frame)
                parts.append(Path(folder, f"{len(parts)}.arrow"))
                frame.drop(
                    key for key in frame.columns if key.startswith((USED, DATED_BY))
                ).write_ipc(parts[-1], compression="lz4")
            if not parts:
                return
            results = _evaluate(columns.typed(), steps, columns.names)
        yield from _applied(parts, results, settings, notices)


def _evaluate(
    rows: "DuckDBPyRelation", steps: dict[str, tuple[str, str]], names: list[str]
) -> pl.DataFrame:
    import duckdb

    results = []
    for key, (option, sql) in steps.items():
        with _explained(option, names):
            others = duckdb.StarExpression(exclude=[key] if key in rows.columns else [])
            rows = rows.project(others, duckdb.SQLExpression(sql).alias(key))
            if key == _KEPT and str(rows.types[-1]) != "BOOLEAN":
                raise SemwarehouseError(
                    f"--where must be true or false for each row, but gives {rows.types[-1]}. "
                    "Write a comparison, as in \"genre = 'news'\"."
                )
            result = rows.order(f'"{POSITION}"').project(f'"{key}"::varchar as "{key}"')
            results.append(result.pl().to_series())
        names = [*names, key]
    return pl.DataFrame(results)


@contextmanager
def _explained(option: str, names: list[str]) -> Iterator[None]:
    import duckdb

    try:
        yield
    except duckdb.Error as error:
        cause = str(error).partition("\n")[0].partition("Error: ")[2] or str(error)
        way_out = "Write one DuckDB expression, with 'single quotes' around text."
        if isinstance(error, duckdb.PermissionException):
            cause, way_out = "it may read the corpus alone", "Join other files with --metadata."
        found = f" {listing(names)}" if names else ""
        raise SemwarehouseError(f"{option}: {cause.rstrip('.!')}. {way_out}{found}") from None


def _applied(
    parts: list[Path], results: pl.DataFrame, settings: ReadSettings, notices: Notices
) -> Iterator[pl.DataFrame]:
    derived = [key for key in results.columns if key != _KEPT]
    results = results.with_columns(spelled([results[key] for key in derived]))
    dates = None
    if has_derived_date(settings):
        date_key = column_key(settings.date or "")
        table = Table("--derive", lambda: [results.with_row_index(ROW, 1)])
        dates = TableDates(table, [date_key], (), settings.date_format, notices).read(table.first)
        results = results.hstack(dates).rename({date_key: USED + date_key})
    start = kept = unknown = 0
    for part in parts:
        frame = pl.read_ipc(part.read_bytes())
        part.unlink()
        frame = frame.with_columns(*results.slice(start, len(frame)))
        start += len(frame)
        if dates is not None:
            frame = frame.with_columns(pl.coalesce(REASON, "PROBLEM"))
        if settings.where:
            # A row that could not be read stays a rejection, unless it is plainly not wanted.
            is_wanted = (pl.col(_KEPT) == "true").fill_null(pl.col(REASON).is_not_null())
            unknown += len(frame.filter(pl.col(_KEPT).is_null() & ~is_wanted))
            frame = frame.filter(is_wanted)
        kept += len(frame)
        yield frame
    if settings.where:
        of_null = f", {unknown:,} of them because a cell that it needs is empty" if unknown else ""
        if not kept:
            raise SemwarehouseError(
                f"--where is true for none of the {start:,} rows. --dry-run without it shows the "
                "columns' values."
            )
        notices.say(
            f"--where keeps {kept:,} of {start:,} rows and leaves out {start - kept:,}{of_null}"
        )
