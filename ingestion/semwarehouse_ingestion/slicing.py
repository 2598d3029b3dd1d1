"""Cuts time into slices. Time is counted in months since January of year 0, or in days
since 1970.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import polars as pl

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.records import Integers

WIDTH = re.compile(r"(\d{1,5}) ?(y|years?|m|months?|w|weeks?|d|days?)")
FIRST_YEARS = re.compile(r"-?\d{1,5}(?: ?, ?-?\d{1,5})+")
MOST_SLICES = 1000
# Day 0, 1 January 1970, was a Thursday.
FIRST_MONDAY = 4


@dataclass(frozen=True)
class Slice:
    label: str
    first_month: int
    end_month: int
    # Only where slices are weeks or days, whose months are those that they touch.
    first_day: int | None = None
    end_day: int | None = None

    @property
    def time(self) -> float:
        """The middle, as a year number: 2007.5 for the year 2007."""
        if self.first_day is None or self.end_day is None:
            return (self.first_month + self.end_month) / 24
        return (_year_number(self.first_day) + _year_number(self.end_day)) / 2

    @property
    def span(self) -> tuple[int, int]:
        """Its start and its end, in the unit of `clock`."""
        if self.first_day is None or self.end_day is None:
            return self.first_month, self.end_month
        return self.first_day, self.end_day

    @property
    def clock(self) -> pl.Expr:
        return pl.col("month") if self.first_day is None else pl.col("date").cast(pl.Int32)

    def contains(self) -> pl.Expr:
        """Whether a document of the index is in it."""
        return self.clock.is_between(*self.span, closed="left")


def slice_numbers(documents: pl.DataFrame, slices: list[Slice]) -> Integers:
    """For each document, the place in `slices` of the one that holds its date."""
    ends = [slice_.span[1] for slice_ in slices]
    return np.searchsorted(
        ends, documents.select(slices[0].clock).to_series().to_numpy(), side="right"
    )


@dataclass(frozen=True)
class Slicing:
    """Either a width, or the first year of each slice."""

    months: int | None = None
    first_years: tuple[int, ...] = ()
    days: int | None = None
    starts_on_monday: bool = False

    @classmethod
    def parse(cls, text: str) -> "Slicing":
        typed = " ".join(text.lower().split())
        if (width := WIDTH.fullmatch(typed)) and int(width[1]) > 0:
            count, unit = int(width[1]), width[2][0]
            if unit in "wd":
                return cls(days=count * (7 if unit == "w" else 1), starts_on_monday=unit == "w")
            return cls(months=count * (12 if unit == "y" else 1))
        if FIRST_YEARS.fullmatch(typed):
            return cls(first_years=tuple(sorted({int(year) for year in typed.split(",")})))
        raise SemwarehouseError(
            f"Cannot read --slice {text!r}. Give a width such as 1y, 10y, 6m, 1w or 7d, "
            "or each slice's first year, such as 1900,1950,2000."
        )

    def __str__(self) -> str:
        if self.days:
            return f"{self.days // 7}w" if self.starts_on_monday else f"{self.days}d"
        if self.months is None:
            return ",".join(map(str, self.first_years))
        return f"{self.months}m" if self.needs_months else f"{self.months // 12}y"

    @property
    def needs_months(self) -> bool:
        return bool(self.days or (self.months and self.months % 12))

    def cut(self, months: Iterable[int], origin_year: int) -> list[Slice]:
        """The slices that hold any of these months, with a boundary where `origin_year` starts.

        The outer slices are trimmed to the corpus, so that `time` stays among its dates.
        """
        present = sorted(set(months))
        unit = 1 if self.needs_months else 12
        start, end = present[0] // unit * unit, (present[-1] // unit + 1) * unit
        if self.months is None:
            edges = [year * 12 for year in self.first_years]
            spans = [
                (first, last)
                for first, last in pairwise([*edges, max(end, edges[-1])])
                if any(first <= month < last for month in present)
            ]
        else:
            firsts = {month - (month - origin_year * 12) % self.months for month in present}
            spans = [(max(first, start), first + self.months) for first in sorted(firsts)]
        self._require_few(len(spans))
        return [self._slice(first, min(last, end)) for first, last in spans]

    def cut_days(self, days: Iterable[int], origin: int) -> list[Slice]:
        """As `cut`, with a boundary on the day `origin` or, for weeks, on the Monday before it."""
        width = self.days or 1
        origin -= (origin - FIRST_MONDAY) % 7 if self.starts_on_monday else 0
        firsts = sorted({day - (day - origin) % width for day in days})
        self._require_few(len(firsts))
        return [_days_slice(first, first + width) for first in firsts]

    def _require_few(self, slices: int) -> None:
        if slices > MOST_SLICES:
            raise SemwarehouseError(
                f"--slice {self} makes {slices:,} slices, and the limit is {MOST_SLICES:,}. "
                "Use wider slices, or --since and --until."
            )

    def _slice(self, first: int, end: int) -> Slice:
        if self.needs_months:
            names = [f"{month // 12}-{month % 12 + 1:02}" for month in (first, end - 1)]
            separator = "/"
        else:
            names = [str(month // 12) for month in (first, end - 1)]
            separator = "-" if first >= 0 else " to "
        return Slice(separator.join(dict.fromkeys(names)), first, end)


def _days_slice(first: int, end: int) -> Slice:
    days = np.array([first, end - 1], "datetime64[D]")
    first_month, last_month = (days.astype("datetime64[M]").astype(int) + 1970 * 12).tolist()
    return Slice("/".join(dict.fromkeys(map(str, days))), first_month, last_month + 1, first, end)


def _year_number(day: int) -> float:
    year = np.datetime64(day, "D").astype("datetime64[Y]")
    first, end = (year + np.arange(2)).astype("datetime64[D]").astype(int)
    return float(1970 + year.astype(int) + (day - first) / (end - first))
