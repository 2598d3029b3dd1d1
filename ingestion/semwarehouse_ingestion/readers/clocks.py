"""Dates that are counts of days or seconds, and which origin a column of them counts from."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta

import polars as pl

_UNIX = date(1970, 1, 1)
_PER_DAY = {
    "days": 1.0, "hours": 24.0, "minutes": 1440.0, "seconds": 86400.0, "milliseconds": 864e5,
    "microseconds": 864e8, "nanoseconds": 864e11, "ticks": 864e9,
    "months": 12 / 365.2425, "quarters": 4 / 365.2425,
}  # fmt: skip
_MIXED = "seconds or their fractions"
_NAMED = re.compile(rf"({'|'.join(_PER_DAY)}) since (\d{{4}})(-\d\d-\d\d)?")

_NUMBER = r"^-?\d+([.,]\d+)?([eE]\+?\d+)?$"
# Not 2,007, which is a year, nor an arXiv id, nor 050304.
_NO_NUMBER = r"^[12][.,]\d{3}$|^\d{4}\.\d{4,5}$|^0\d{5}$"
_MONTH, _DAY = "(0[1-9]|1[0-2])", r"(0[1-9]|[12]\d|3[01])"
# 201001, 20100113, and with the hour and what follows it: 201001131030.
_STAMP = (
    rf"^((1\d|20)\d\d{_MONTH}{_DAY}?"
    rf"|(1[89]|20)\d\d{_MONTH}{_DAY}([01]\d|2[0-3])([0-5]\d([0-5]\d(\d{{3}})?)?)?)(\.0+)?$"
)
# What stands for "unknown" says nothing about the origin.
_UNKNOWN = r"^(0|-1|-?9+|2147483647)(\.0+)?$"
# Typing errors may put this share of a column's dates in the future.
_MAX_STRAY = 0.02


@dataclass(frozen=True)
class Clock:
    unit: str
    origin: date
    programs: str = field(default="", compare=False)
    # It is no likely reading of a count that it dates earlier than this.
    first_year: int = field(default=1500, compare=False)
    # The count of its origin.
    start: float = 0

    def __str__(self) -> str:
        return f"{self.unit} since {self.origin}"

    @property
    def has_days(self) -> bool:
        return self.unit not in ("months", "quarters")

    def dates(self, numbers: pl.Expr) -> pl.Expr:
        """Null outside the years 1 to 9999."""
        days = ((numbers - self.start) / self._per_day(numbers)).floor()
        # Months differ in length, so the middle of each is aimed at.
        days += (self.origin - _UNIX).days + (0 if self.has_days else 15)
        in_range = days.is_between((date.min - _UNIX).days, (date.max - _UNIX).days)
        return pl.when(in_range).then(days).cast(pl.Int32, strict=False).cast(pl.Date)

    def is_likely(self, numbers: pl.Expr, last: date) -> pl.Expr:
        likely = self.dates(numbers).is_between(date(self.first_year, 1, 1), last).fill_null(False)
        if self.unit == "days":
            return likely & (numbers > 0) if self == SPREADSHEET else likely
        days = numbers / self._per_day(numbers)
        # Too coarse a unit makes midnights thousands of days apart. Too fine a one puts every
        # date in the first weeks after the origin.
        is_coarse = (days % 1000 == 0).all() & (pl.len() > 1)
        is_fine = (days.abs() < 30) & (days % 1 != 0)
        return likely & ~is_coarse & ~is_fine & (numbers.abs().max() >= 1e8)

    def _per_day(self, numbers: pl.Expr) -> pl.Expr:
        if self.unit != _MIXED:
            return pl.lit(_PER_DAY[self.unit])
        thousands = ((numbers.abs().clip(1e8).log10() - 8) / 3).floor()
        return _PER_DAY["seconds"] * pl.lit(1000.0).pow(thousands)


SPREADSHEET = Clock("days", date(1899, 12, 30), "spreadsheets")
_STATA, _WINDOWS = date(1960, 1, 1), date(1601, 1, 1)
# Of those that fit a column, the first is taken.
_CLOCKS = (
    Clock("days", _UNIX, "R"),
    Clock("days", _STATA, "Stata, SAS"),
    SPREADSHEET,
    Clock("days", _UNIX, "Julian days", start=2_440_587.5),
    # As nanoseconds, these would all fall in a few months of 1970, 1974 or 1990.
    Clock("microseconds", _WINDOWS, "Chrome", first_year=1990),
    Clock("ticks", _WINDOWS, "Windows", first_year=1990),
    Clock("ticks", date(1, 1, 1), ".NET", first_year=1990),
    Clock("seconds", _UNIX, "Unix time"),
    Clock("seconds", _STATA, "SAS"),
    Clock("seconds", date(1582, 10, 14), "SPSS"),
    Clock("milliseconds", _UNIX, "pandas, JavaScript"),
    Clock("milliseconds", _STATA, "Stata"),
    Clock("microseconds", _UNIX, "Unix time"),
    Clock("nanoseconds", _UNIX, "Unix time"),
    Clock(_MIXED, _UNIX, "Unix time"),
)
# Taken only where a column of years agrees.
_RARE_CLOCKS = (
    Clock("days", date(1904, 1, 1), "Excel for Mac"),
    Clock("seconds", date(2001, 1, 1), "Apple"),
    Clock("nanoseconds", date(2001, 1, 1), "Apple"),
    Clock("days", date(1582, 10, 14), "SPSS"),
    Clock("days", date(1858, 11, 17), "modified Julian days"),
    Clock("days", date(1, 1, 1), "Python's ordinals", start=1),
    Clock("days", date(1, 1, 1), "MATLAB's day numbers", start=367),
    Clock("months", _STATA, "Stata"),
    Clock("quarters", _STATA, "Stata"),
)


@dataclass(frozen=True)
class Counting:
    """How a column's numbers are read."""

    clock: Clock | None = None
    # Whether 2007 is a year, and 20100113 a day, or they are counts like the rest.
    has_years: bool = True
    has_stamps: bool = True
    # Where the numbers fit several origins: each, with the years that it gives.
    choices: tuple[str, ...] = ()
    # A count that falls outside these days is a slip.
    span: tuple[date, date] = (date.min, date.max)

    def spelled(self, cells: pl.Expr, misfit: str) -> pl.Expr:
        """Each count as an ISO day, and `misfit` for a number that can be no date. Else null."""
        numbers = number_of(cells)
        is_stamp = cells.str.contains(_STAMP) & self.has_stamps
        is_year = (numbers.abs() < 10_000) & self.has_years
        stamps = pl.when(is_stamp).then(cells.str.extract(r"^(\d{6,8})"))
        if self.clock is None:
            # Eight digits are a day, or else have a message of their own.
            is_misfit = ~is_year & ~cells.str.contains(r"^\d{8}$")
            return stamps.when(is_misfit).then(pl.lit(misfit))
        days = self.clock.dates(numbers)
        written = days.dt.to_string("%Y-%m-%d" if self.clock.has_days else "%Y-%m")
        days = pl.when(days.is_between(*self.span)).then(written).fill_null(misfit)
        is_nines = cells.str.contains(r"^-?9{5,}$")
        return stamps.when(is_nines).then(pl.lit("9999")).when(~is_year | (numbers == 0)).then(days)


def named_clock(date_format: str | None) -> Clock | None:
    """That of a --date-format such as "days since 1960-01-01"."""
    if match := _NAMED.fullmatch((date_format or "").strip().lower()):
        with suppress(ValueError):
            return Clock(match[1], date.fromisoformat(match[2] + (match[3] or "-01-01")))
    return None


def number_of(cells: pl.Expr) -> pl.Expr:
    is_number = cells.str.contains(_NUMBER) & ~cells.str.contains(_NO_NUMBER)
    return pl.when(is_number).then(cells.str.replace(",", ".")).cast(pl.Float64, strict=False)


def settle_counting(values: pl.DataFrame, is_spreadsheet: bool) -> Counting:
    """`values` has a column's distinct pairs of `cell` and the row's `year`, which may be null."""
    cell, number = pl.col("cell"), pl.col("number")
    values = values.with_columns(number=number_of(cell), is_stamp=cell.str.contains(_STAMP))
    # Only a spreadsheet leaves some of a column's dates written out, and counts the others.
    is_written = number.is_null() & cell.str.contains(r"\d{4}")
    is_spreadsheet |= 10 * len(values.filter(is_written)) > len(values)
    values = values.filter(number.is_not_null(), ~cell.str.contains(_UNKNOWN))
    is_large = ~number.is_between(-9999, 2200)
    large, small = values.filter(is_large), values.filter(~is_large)
    has_stamps = 2 * large["is_stamp"].sum() > len(large) or large.is_empty()
    if has_stamps:
        # A number as long as the stamps is a mistyped one.
        lengths = large.filter("is_stamp")["cell"].str.len_bytes().unique().implode()
        large = large.filter(~cell.str.len_bytes().is_in(lengths))
    years = small.filter(number >= 1000)
    has_years = len(years) == len(small) and not (large["number"].abs() < 10_000).any()
    if clock := _agreeing_with_years(pl.concat([large, small])):
        return Counting(clock, has_years and not large.is_empty(), has_stamps)
    span = Counting.span
    if 2 * len(years) > len(values):
        # Among years, 20100 is a slip and no day, unless it is a day of those years.
        low, high = years.select(low=number.min(), high=number.max()).row(0)
        span = date(int(low) - 1, 1, 1), date(int(high) + 1, 12, 31)
        has_years = is_spreadsheet = True
    counts = (large if has_years else pl.concat([large, small])).select(number).unique()
    if 10 * len(large) <= len(counts) or not (fitting := _fitting(counts, is_spreadsheet)):
        return Counting(None, True, has_stamps)
    rivals = [clock for clock in fitting if clock.unit == "days"]
    choices = tuple(_choice(counts, clock) for clock in rivals) if len(rivals) > 1 else ()
    return Counting(fitting[0], has_years, has_stamps, choices, span)


def _agreeing_with_years(values: pl.DataFrame) -> Clock | None:
    pairs = values.drop_nulls("year")
    if 2 * (pairs["number"].floor() == pairs["year"]).sum() >= len(pairs):
        return None
    clocks = (*_CLOCKS, *_RARE_CLOCKS)
    agrees = (clock.dates(pl.col("number")).dt.year() == pl.col("year") for clock in clocks)
    counts = pairs.select(each.sum().alias(str(n)) for n, each in enumerate(agrees)).row(0)
    return clocks[counts.index(max(counts))] if 2 * max(counts) > len(pairs) else None


def _fitting(counts: pl.DataFrame, is_spreadsheet: bool) -> list[Clock]:
    """Those that put the fewest dates in the future, unless all put most of them there."""
    usual = tuple(clock for clock in _CLOCKS if clock.unit != "days" or clock == SPREADSHEET)
    for clocks, last in (
        (usual if is_spreadsheet else _CLOCKS, date.today() + timedelta(366)),
        (usual, date(2100, 1, 1)),
    ):
        likely = (clock.is_likely(pl.col("number"), last) for clock in clocks)
        shares = counts.select(each.mean().alias(str(n)) for n, each in enumerate(likely)).row(0)
        if (best := max(shares)) >= 0.5:
            pairs = zip(clocks, shares, strict=True)
            return [clock for clock, share in pairs if share >= best - _MAX_STRAY]
    return []


def _choice(counts: pl.DataFrame, clock: Clock) -> str:
    years = clock.dates(pl.col("number")).dt.year()
    first, last = counts.select(first=years.min(), last=years.max()).row(0)
    return f"'{clock}' ({clock.programs}: {first} to {last})"
