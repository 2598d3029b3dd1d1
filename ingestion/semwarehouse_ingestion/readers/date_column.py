"""Dates of a table's rows. How a column is read is settled once, from all of its rows."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date as Day
from datetime import timedelta
from functools import cached_property
from itertools import pairwise
from statistics import median

import polars as pl

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.readers.cells import trimmed
from semwarehouse_ingestion.readers.clocks import Counting, named_clock, number_of, settle_counting
from semwarehouse_ingestion.readers.columns import is_year, year_beside
from semwarehouse_ingestion.readers.dates import (
    AmbiguousOrderError,
    DateError,
    checked,
    shows_day_first,
)
from semwarehouse_ingestion.readers.loose_dates import interpret_date
from semwarehouse_ingestion.readers.month_names import month_of
from semwarehouse_ingestion.readers.notices import Notices
from semwarehouse_ingestion.readers.table import FILE, ROW, Table
from semwarehouse_ingestion.records import Date

DATE_SCHEMA = pl.Schema({"YEAR": pl.Int32, "MONTH": pl.Int8, "DAY": pl.Int8, "PROBLEM": pl.String})
UNCERTAIN = "Uncertain dates and ranges, each read as its start"

_Reading = tuple[int | None, int | None, int | None, str | None, bool]
_READING_SCHEMA = pl.Schema([*DATE_SCHEMA.items(), ("UNCERTAIN", pl.Boolean)])
_CACHE_SIZE = 200_000
# Stands for a number that its column's reading makes no date of.
_MISFIT = "\x00"
_WORKBOOK = re.compile(r"\.(xls[xm]?|ods)\b", re.IGNORECASE)

_UNKNOWN_YEARS = {*map(Date, (0, -1, -9, -99, 99, -999, 999, -9999))}
# The zero, least and greatest dates of clocks, spreadsheets and databases.
_DEFAULT_DAYS = (
    "0001-01-02 0100-01-01 1000-01-01 1111-11-11 1582-10-14 1600-01-01 1601-01-01 1677-09-21 "
    "1753-01-01 1800-01-01 1858-11-17 1899-12-30 1900-01-01 1901-01-01 1901-12-13 1904-01-01 "
    "1960-01-01 1970-01-01 1980-01-01 2000-01-01 2001-01-01 2037-12-31 2038-01-19 2049-12-31 "
    "2050-12-31 2079-06-06 2099-12-31 2106-02-07 2199-12-31"
)
# Go's zero west of Greenwich, PHP's, Excel's 1900-01-00, and a spreadsheet's with a short year.
_OTHER_ZEROS = {Date(0, 12, 31), Date(-1, 11, 30), Date(1900, 1), Date(1999, 12, 30)}
# A time zone moves them by a day.
_PLACEHOLDERS = {*_UNKNOWN_YEARS, *_OTHER_ZEROS} | {
    Date(*(Day.fromisoformat(day) + timedelta(shift)).timetuple()[:3])
    for day in _DEFAULT_DAYS.split()
    for shift in (-1, 0, 1)
}
# In years: how far from a column's other dates such a day, or such a year, is still a real one.
_NEAR_DAY, _NEAR_SPARSE_DAY, _NEAR_YEAR = 5, 30, 300


class TableDates:
    """`keys` are columns of which the first with a date is taken, and `finer` its month and day.

    A table that is one of many may not guess an origin, since the others might guess another.
    """

    def __init__(
        self,
        table: Table,
        keys: Sequence[str],
        finer: Sequence[str],
        date_format: str | None,
        notices: Notices,
        may_guess: bool = True,
    ) -> None:
        self._finer, self._notices = finer, notices
        self._columns = [
            # An origin is that of the date, and not of the year that stands in for it.
            _DateColumn(table, key, None if n and named_clock(date_format) else date_format,
                        notices, may_guess)
            for n, key in enumerate(keys)
        ]  # fmt: skip

    def read(self, frame: pl.DataFrame) -> pl.DataFrame:
        """One row of DATE_SCHEMA for each of the frame's."""
        first, *others = self._columns
        dates = first.read(frame)
        for other in others:
            is_open = dates["YEAR"].is_null()
            if is_year(other.key):
                years = frame.select(_years(other.key)).to_series()
                what = f"Rows whose {first.key} and {other.key} disagree ({first.key} is used)"
                self._notices.count_rows(what, frame, dates["YEAR"] != years)
            if is_open.any():
                stand_in = other.read(frame.with_columns(pl.when(is_open).then(other.key)))
                is_found = stand_in["YEAR"].is_not_null()
                what = f"Rows dated by {other.key}, as {first.key} gives no date"
                self._notices.count_rows(what, frame, is_found)
                dates = pl.DataFrame([s.zip_with(is_found, dates[s.name]) for s in stand_in])
        self._notices.count_rows(UNCERTAIN, frame, dates["UNCERTAIN"])
        dates = dates.drop("UNCERTAIN")
        return _refined(dates, frame.select(self._finer)) if self._finer else dates


class _DateColumn:
    """Each question about the column is answered when a row first raises it, and from the whole
    table, so that every frame and portion gets the same answer."""

    def __init__(
        self, table: Table, key: str, date_format: str | None, notices: Notices, may_guess: bool
    ) -> None:
        self._table, self.key, self._notices, self._may_guess = table, key, notices, may_guess
        self._clock = named_clock(date_format)
        self._format = None if self._clock else date_format
        self._has_short_years = "%y" in (self._format or "")
        self._cells = trimmed(pl.col(key))
        self._year_key = year_beside(key, table.columns)
        self._day_first: bool | None = None
        self._known: dict[str | None, _Reading] = {}

    def read(self, frame: pl.DataFrame) -> pl.DataFrame:
        days = self._days(frame)
        values = days.unique(maintain_order=True).to_list()
        if len(self._known) > _CACHE_SIZE:
            self._known.clear()
        readings = [self._known.get(value) or self._read(value) for value in values]
        lookup = pl.DataFrame(readings, _READING_SCHEMA, orient="row")
        dates = lookup[days.replace_strict(values, range(len(values)), return_dtype=pl.UInt32)]
        if self._has_short_years and self._year_key:
            dates = _in_centuries_of(dates, frame.select(_years(self._year_key)).to_series())
        if lookup["PROBLEM"].null_count() == len(lookup):
            return dates
        written = frame.select(self._cells.str.head(60)).to_series()
        why = pl.format('cannot read "{}" as a date: {}', pl.lit(written), "PROBLEM")
        return dates.with_columns(PROBLEM=pl.coalesce(why, "PROBLEM"))

    def _days(self, frame: pl.DataFrame) -> pl.Series:
        """Time stamps are all different, but their days repeat."""
        cells = frame.select(self._cells)
        if self._format:
            return cells.to_series()
        cell = pl.col(self.key)
        days = cell.str.replace(r"(^|\D)\d\d?:\d\d(:\d\d([.,]\d+)?)?", "${1}12:00")
        numbers = cells.select(number_of(cell)).to_series().drop_nulls()
        are_years = is_year(self.key) and not self._clock and (numbers.abs() < 10_000).all()
        if len(numbers) and not are_years:
            days = pl.coalesce(self._counting.spelled(cell, _MISFIT), days)
        return cells.select(days).to_series()

    def _read(self, text: str | None) -> _Reading:
        try:
            if text is None:
                raise DateError("no date")
            if text == _MISFIT:
                raise DateError("it is no year, nor a count of days or seconds. Pass --date-format")
            date, is_uncertain = interpret_date(text, self._format, self._day_first)
            if self._has_short_years and date.year in self._century_too_late:
                date = checked(date.year - 100, date.month, date.day)
            if date in _PLACEHOLDERS and not self._is_real(date):
                raise DateError("it is a placeholder")
            self._known[text] = (*date, None, is_uncertain)
        except AmbiguousOrderError:
            self._day_first = self._settle_order(text)
            return self._read(text)
        except DateError as error:
            self._known[text] = (None, None, None, str(error), False)
        return self._known[text]

    def _whole(self, *beside: str | None) -> Iterable[pl.DataFrame]:
        return self._table.frames_with([self.key, *filter(None, beside)])

    @cached_property
    def _counting(self) -> Counting:
        if self._clock:
            return Counting(self._clock, has_years=False, has_stamps=False)

        def settled(frames: Iterable[pl.DataFrame]) -> tuple[Counting, pl.Series]:
            year = _years(self._year_key) if self._year_key else pl.lit(None, pl.Float64)
            pairs = (frame.select(cell=self._cells, year=year).unique() for frame in frames)
            values = pl.concat(pairs).drop_nulls("cell").unique()
            return settle_counting(values, bool(_WORKBOOK.search(self._table.name))), values["cell"]

        counting, cells = settled([self._table.first])
        # Later rows cannot make another thing of 20100113, or of created_utc. That spares the
        # largest dumps a second pass.
        are_days = len(cells) and cells.str.contains(r"^(1\d|20)\d{6}$").all()
        if not (are_days or (counting.clock and re.search("utc|unix|epoch", self.key))):
            counting, _ = settled(self._whole(self._year_key))
        self._announce(counting)
        return counting

    def _announce(self, counting: Counting) -> None:
        name, clock, choices = self._table.name, counting.clock, counting.choices
        if choices and not self._may_guess:
            raise SemwarehouseError(
                f"{name}: {self.key} counts days, and nothing tells from which origin. Pass "
                f"--date-format {' or '.join(choices)}."
            )
        if choices:
            self._notices.guess(
                name,
                f"{self.key} counts days, and nothing tells from which origin. It is read as "
                f"{choices[0]}. For another, pass --date-format {' or '.join(choices[1:])}",
            )
        elif clock:
            how = clock.programs if clock.start else f"{clock} ({clock.programs})"
            how += "; --date-format can name another origin"
            self._notices.guess(name, f"{self.key} is read as {how}")

    def _other_dates(self, frames: Iterable[pl.DataFrame]) -> set[Date]:
        dates = set()
        for text in {text for frame in frames for text in self._days(frame).drop_nulls().unique()}:
            with suppress(DateError):
                dates.add(interpret_date(text, self._format, day_first=True)[0])
        return dates - _PLACEHOLDERS

    @cached_property
    def _first_dates(self) -> set[Date]:
        return self._other_dates([self._table.first])

    @cached_property
    def _all_dates(self) -> set[Date]:
        return self._other_dates(self._whole())

    def _is_real(self, date: Date) -> bool:
        """Whether what may stand for "unknown" lies among the column's other dates."""
        reach = _NEAR_YEAR if date in _UNKNOWN_YEARS else _NEAR_DAY
        if any(abs(other.year - date.year) <= reach for other in self._first_dates):
            return True
        others = self._all_dates
        years = sorted({other.year for other in others})
        # Some tables write every year as its first day.
        is_yearly = date.year >= 1900 and all(each[1:] == (1, 1) for each in (date, *others))
        if not years or (is_yearly and len(years) < 3):
            return is_yearly
        if date not in _UNKNOWN_YEARS:
            step = median([late - early for early, late in pairwise(years)] or [0])
            reach = max(reach, int(2 * step)) if len(others) > 2 else _NEAR_SPARSE_DAY
        return years[0] - reach <= date.year <= years[-1] + reach

    @cached_property
    def _century_too_late(self) -> range:
        """Short years that run on from 24, 25 and 26 to 27 and 28 are all of one century."""
        years = sorted({date.year for date in self._all_dates})
        gaps = [(late - early, late) for early, late in pairwise(years)]
        widest, after = max(gaps, default=(0, 0))
        across = years[0] + 100 - years[-1] if years else 100
        return range(after, years[-1] + 1) if across <= 5 and widest >= 20 else range(0)

    def _settle_order(self, doubted: str | None) -> bool:
        proofs: dict[bool | None, str] = {}
        place = written = ""
        month_key = "month" if "month" in self._table.columns else None
        for frame in self._whole(month_key):
            month = pl.col(month_key) if month_key else pl.lit(None, pl.String)
            cells = frame.select(FILE, ROW, DAY=self._days(frame), CELL=self._cells, MONTH=month)
            distinct = cells.unique("DAY", keep="first", maintain_order=True)
            for file, row, text, cell, beside in distinct.rows():
                order = shows_day_first(text or "", refined(Date(2000), beside).month)
                proofs.setdefault(order, f'row {row} has "{cell!s:.40}"')
                if text == doubted and not place:
                    place, written = f"{file}, row {row}", cell
        if (True in proofs) != (False in proofs):
            return True in proofs
        mixed = f" ({proofs[True]} but {proofs[False]})" if True in proofs else ""
        mark = next((mark for mark in "/.-" if mark in written[:10]), " ")
        raise SemwarehouseError(
            f'{place}: cannot read "{written}" as a date: day and month could be either way round'
            f"{mixed}. Pass --date-format '%d{mark}%m{mark}%Y' or '%m{mark}%d{mark}%Y'."
        )


def _years(key: str) -> pl.Expr:
    return pl.col(key).str.strip_chars().cast(pl.Float64, strict=False)


def _in_centuries_of(dates: pl.DataFrame, years: pl.Series) -> pl.DataFrame:
    # 1900 has no 29 February.
    is_leap_day = (dates["MONTH"] == 2) & (dates["DAY"] == 29) & (years % 100 == 0)
    fits = ((years - dates["YEAR"]) % 100 == 0) & years.is_between(1000, 2200)
    taken = pl.when(fits & ~is_leap_day.fill_null(False)).then(years.cast(pl.Int32, strict=False))
    return dates.with_columns(YEAR=taken.otherwise("YEAR"))


def refined(date: Date, *cells: str | None) -> Date:
    """Add a month and a day that have cells of their own, as far as they make a date."""
    if date.month is None:
        texts = [(cell or "").strip().lower().removesuffix(".0").rstrip(".") for cell in cells]
        numbers = [int(t) if t.isdecimal() and len(t) < 3 else t and month_of(t) for t in texts]
        for size in (2, 1):
            with suppress(DateError):
                return checked(date.year, *(number or 0 for number in numbers[:size]))
    return date


def _refined(dates: pl.DataFrame, finer: pl.DataFrame) -> pl.DataFrame:
    parts = dates.drop("PROBLEM").hstack(finer)
    distinct = parts.unique(maintain_order=True).drop_nulls("YEAR")
    exact = [refined(Date(*row[:3]), *row[3:])[1:] for row in distinct.rows()]
    found = distinct.hstack(pl.DataFrame(exact, {"M": pl.Int8, "D": pl.Int8}, orient="row"))
    joined = parts.join(found, parts.columns, "left", nulls_equal=True, maintain_order="left")
    return dates.with_columns(MONTH=joined["M"], DAY=joined["D"])
