"""Cuts time into slices. Time is counted in months since January of year 0, or in days
since 1970.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import polars as pl

from semwarehouse_ingestion.config import MIN_TOKENS_PER_SLICE
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.records import Integers

WIDTH = re.compile(r"(\d{1,5}) ?(y|years?|m|months?|w|weeks?|d|days?)")
FIRST_YEARS = re.compile(r"-?\d{1,5}(?: ?, ?-?\d{1,5})+")
MAX_SLICES = 1000
# Day 0, 1 January 1970, was a Thursday.
FIRST_MONDAY = 4
AUTO = "auto"
MIN_AUTO_SLICES = 5
# No slice bridges an empty stretch of this share of the span, as to a misdated document.
MAX_GAP_SHARE = 1 / 3

# Its first month, and the month after its last.
Span = tuple[int, int]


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
    """A width, the first year of each slice, or neither, for auto."""

    months: int | None = None
    first_years: tuple[int, ...] = ()
    days: int | None = None
    starts_on_monday: bool = False

    @classmethod
    def parse(cls, text: str) -> "Slicing":
        typed = " ".join(text.lower().split())
        if typed == AUTO:
            return cls()
        if (width := WIDTH.fullmatch(typed)) and int(width[1]) > 0:
            count, unit = int(width[1]), width[2][0]
            if unit in "wd":
                return cls(days=count * (7 if unit == "w" else 1), starts_on_monday=unit == "w")
            return cls(months=count * (12 if unit == "y" else 1))
        if FIRST_YEARS.fullmatch(typed):
            return cls(first_years=tuple(sorted({int(year) for year in typed.split(",")})))
        raise SemwarehouseError(
            f"Cannot read --slice {text!r}. Give auto, a width such as 1y, 10y, 6m, 1w or 7d, "
            "or each slice's first year, such as 1900,1950,2000."
        )

    def __str__(self) -> str:
        if self.days:
            return f"{self.days // 7}w" if self.starts_on_monday else f"{self.days}d"
        if self.months is None:
            return ",".join(map(str, self.first_years)) or AUTO
        return f"{self.months}m" if self.needs_months else f"{self.months // 12}y"

    @property
    def needs_months(self) -> bool:
        return bool(self.days or (self.months and self.months % 12))

    def cut(
        self, months: Iterable[int], origin_year: int, moved: Mapping[int, int] | None = None
    ) -> list[Slice]:
        """The slices that hold any of these months, with a boundary where `origin_year` starts.

        The outer slices are trimmed to the corpus, so that `time` stays among its dates. `moved`
        gives some boundaries another month.
        """
        present = sorted(set(months))
        unit = 1 if self.needs_months else 12
        start, end = present[0] // unit * unit, (present[-1] // unit + 1) * unit
        if self.months is None:
            edges = [year * 12 for year in self.first_years]
        else:
            grid = range(start + (origin_year * 12 - start) % self.months, end, self.months)
            edges = sorted({start, *((moved or {}).get(edge, edge) for edge in grid)})
        spans = [
            (first, min(last, end))
            for first, last in pairwise([*edges, max(end, edges[-1])])
            if bisect_left(present, first) < bisect_left(present, last)
        ]
        self._require_few(len(spans))
        return [_months_slice(*span, self.needs_months) for span in spans]

    def stubs(self, months: Iterable[int], origin_year: int) -> dict[int, int]:
        """The boundaries to move, so that an outer slice of under half the width joins the next.

        They move to the corpus's edge, and documents added beyond it start a new slice.
        """
        if self.months is None:
            return {}
        spans, moved = [s.span for s in self.cut(months, origin_year)], dict[int, int]()
        if len(spans) > 2:
            (inner, end), (start, second) = spans[-1], spans[0]
            if 2 * (end - inner) < self.months and spans[-2][1] == inner:
                moved[inner] = end
            is_spare = len(spans) - len(moved) > 2
            if 2 * (second - start) < self.months and spans[1][0] == second and is_spare:
                moved[second] = start
        return moved

    def cut_days(self, days: Iterable[int], origin: int) -> list[Slice]:
        """As `cut`, with a boundary on the day `origin` or, for weeks, on the Monday before it."""
        width = self.days or 1
        origin -= (origin - FIRST_MONDAY) % 7 if self.starts_on_monday else 0
        firsts = sorted({day - (day - origin) % width for day in days})
        self._require_few(len(firsts))
        return [_days_slice(first, first + width) for first in firsts]

    def _require_few(self, slices: int) -> None:
        if slices > MAX_SLICES:
            raise SemwarehouseError(
                f"--slice {self} makes {slices:,} slices, and the limit is {MAX_SLICES:,}. "
                "Use wider slices, or --since and --until."
            )


def automatic_slices(
    batches: Sequence[Mapping[int, int]], by_month: bool, stored: Iterable[Span] = ()
) -> list[Slice]:
    """Years, or months, merged where they are too small. Each batch has its tokens by month.

    The `stored` slices stay, and a batch only adds some for the dates that none holds yet.
    """
    months = sorted({month for batch in batches for month in batch})
    # A damaged batch that is read again may get other dates, and leave a stored slice empty.
    spans = [span for span in stored if bisect_left(months, span[0]) < bisect_left(months, span[1])]
    by_month = by_month or any(edge % 12 for span in spans for edge in span)
    unit = 1 if by_month else 12
    for batch in batches:
        # By the slices that they lie between.
        free: dict[int, Counter[int]] = defaultdict(Counter)
        edges = [edge for span in spans for edge in span]
        for month, tokens in batch.items():
            if (place := bisect_right(edges, month)) % 2 == 0:
                free[place][month // unit] += tokens
        for sizes in free.values():
            merged = _merge(sizes, 1 if edges else MIN_AUTO_SLICES)
            spans += [(first * unit, end * unit) for first, end in merged]
        spans.sort()
    return [_months_slice(*span, by_month) for span in spans]


def _merge(sizes: Mapping[int, int], min_slices: int) -> list[Span]:
    """The least size of a slice is lowered until there are enough of them."""
    dates, tokens = np.array(sorted(sizes.items())).T
    is_gap = np.diff(dates) - 1 > MAX_GAP_SHARE * (dates[-1] - dates[0] + 1)
    cuts = np.flatnonzero(is_gap) + 1
    runs = list(zip(np.split(dates, cuts), np.split(tokens, cuts), strict=True))
    total = int(tokens.sum())
    least = max(min(MIN_TOKENS_PER_SLICE, total // min_slices), total // (MAX_SLICES - 3))
    while True:
        spans = [span for run in runs for span in _tightest_spans(*run, least)]
        if len(spans) >= min(min_slices, len(dates)) or not least:
            return spans
        least = least * 9 // 10


def _tightest_spans(dates: Integers, tokens: Integers, least: int) -> list[Span]:
    """Spans of `least` tokens or more, with the least variance of dates within (Fisher 1958)."""
    size, first, second = (
        np.append(0, np.cumsum(tokens * (dates - dates[0]).astype(float) ** power))
        for power in range(3)
    )
    costs, starts = np.zeros(len(size)), np.zeros(len(size), int)
    for end in range(1, len(size)):
        held = size[end] - size[:end]
        within = second[end] - second[:end] - (first[end] - first[:end]) ** 2 / held
        options = np.where(held >= min(least, size[-1]), costs[:end] + within, np.inf)
        starts[end], costs[end] = options.argmin(), options.min()
    spans, end = [], len(dates)
    while end:
        spans.append((int(dates[starts[end]]), int(dates[end - 1]) + 1))
        end = int(starts[end])
    return spans[::-1]


def _months_slice(first: int, end: int, names_months: bool) -> Slice:
    if names_months:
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
