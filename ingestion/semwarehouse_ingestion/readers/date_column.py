"""Dates of a table's rows, where one row can settle how another is read."""

from contextlib import suppress

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.readers.cells import cell_text, field_text
from semwarehouse_ingestion.readers.columns import Columns
from semwarehouse_ingestion.readers.dates import (
    MONTHS,
    AmbiguousOrderError,
    DateError,
    checked,
    read_date,
    shows_day_first,
)
from semwarehouse_ingestion.readers.table import Table
from semwarehouse_ingestion.records import Date, Rejection

_CACHE_SIZE = 200_000


class DateColumn:
    def __init__(self, table: Table, columns: Columns, date_format: str | None) -> None:
        self._table = table
        self._columns = columns
        self._key = columns.date or ""
        self._format = date_format
        self._day_first: bool | None = None
        self._known: dict[str, Date] = {}

    def take(self, row: int | None, record: dict[str, object]) -> Date:
        """Remove the row's date cells and read them. Raises DateError with the reason."""
        columns = self._columns
        text = cell_text(record.pop(self._key, None))
        if columns.year:
            year = cell_text(record.pop(columns.year, None))
            text = text or year
        if len(text) > 15 and text[13] == ":" and text[4] == "-" and not self._format:
            # Time stamps are all different, but their days repeat.
            text = text[:10]
        date = self._known.get(text) or self._read(text, row)
        if columns.finer:
            return _refined(date, [field_text(record.pop(key, None)) for key in columns.finer])
        return date

    def _read(self, text: str, row: int | None) -> Date:
        if not text:
            raise DateError("no date")
        try:
            date = read_date(text, self._format, self._day_first)
        except AmbiguousOrderError:
            self._day_first = self._settle_order(text, row)
            return self._read(text, row)
        except DateError as error:
            raise DateError(f'cannot read "{text:.60}" as a date: {error}') from None
        if len(self._known) >= _CACHE_SIZE:
            self._known.clear()
        self._known[text] = date
        return date

    def _settle_order(self, text: str, row: int | None) -> bool:
        proofs: dict[bool | None, str] = {}
        seen: set[str] = set()
        for other in self._table.rows():
            if isinstance(other, Rejection):
                continue
            value = cell_text(other[1].get(self._key))
            if value not in seen:
                proofs.setdefault(shows_day_first(value), f'row {other[0]} has "{value:.40}"')
                if len(seen) < _CACHE_SIZE:
                    seen.add(value)
        if (True in proofs) != (False in proofs):
            return True in proofs
        mixed = f" ({proofs[True]} but {proofs[False]})" if True in proofs else ""
        mark = next((mark for mark in "/.-" if mark in text[:10]), " ")
        raise SemwarehouseError(
            f'{self._table.name}, row {row}: cannot read "{text}" as a date: day and month could '
            f"be either way round{mixed}. "
            f"Pass --date-format '%d{mark}%m{mark}%Y' or '%m{mark}%d{mark}%Y'."
        )


def _refined(date: Date, cells: list[str]) -> Date:
    """Add the month and day of columns of their own, as far as they make a date."""
    if date.month is None:
        numbers = [
            int(cell) if cell.isdecimal() and len(cell) < 3 else MONTHS.get(cell.lower(), 0)
            for cell in cells
        ]
        for size in (2, 1):
            with suppress(DateError):
                return checked(date.year, *numbers[:size])
    return date
