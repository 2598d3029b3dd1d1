"""Files that hold many dated texts, such as chats and mailboxes, as tables."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import groupby, pairwise
from typing import NamedTuple

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.readers.dates import DateError
from semwarehouse_ingestion.readers.formats.base import InputFile
from semwarehouse_ingestion.readers.loose_dates import interpret_date
from semwarehouse_ingestion.readers.names import path_names
from semwarehouse_ingestion.readers.table import REASON, Record, Table, records_table

_NUMERIC_DAY = r"(?:\d{4}|\d\d?)[./-] ?\d\d?[./-] ?(?:\d{4}|\d\d?)"
_MONTH, _ORDINAL = r"[^\W\d_]{3,12}\.?", r"\d\d?(?:st|nd|rd|th|er|\.)?"
# A pattern for a date that has a day, a month and a year.
DAY = (
    rf"(?:{_NUMERIC_DAY}|{_ORDINAL}[ -](?:of |de )?{_MONTH},?[ -](?:de )?\d{{4}}"
    rf"|{_MONTH} +{_ORDINAL},? (?:\d\d:\d\d:\d\d )?\d{{4}}"
    r"|\d{4} ?[年년] ?\d\d? ?[月월] ?\d\d? ?[日일])(?!\d)"
)
TIME = r"\d\d?(?:[:.h]| h )\d\d(?:[:.]\d\d)?"
# Only emoji, numbers and links.
_NO_WORDS = re.compile(r"(?:[\W\d_]|https?://\S+)++")
_BUDDHIST_ERA = 543


class Message(NamedTuple):
    # Its first line, or its place among the file's records.
    row: int
    # As 2011-04-03, or less exact. Empty if it has none.
    date: str
    # None for what nobody wrote, such as a notice that someone joined.
    text: str | None
    fields: dict[str, str]


def message_table(
    file: InputFile, source: str, unit: str, messages: Callable[[], Iterable[Message]]
) -> list[Table]:
    """No table if the file has only notices. A message never takes the date in its file's path."""
    # The whole path, since every iPhone calls its export _chat.txt.
    name, prefix = file.entry.name, "/".join(path_names(file.entry))
    counted = 0

    def records() -> Iterator[Record]:
        nonlocal counted
        for row, day, text, fields in messages():
            if text is not None and not _NO_WORDS.fullmatch(text):
                cells = {"id": f"{prefix}:{row}", "date": day, "text": text, **fields}
                yield row, cells if day else cells | {REASON: f"the {unit} has no readable date"}
            # A table may be read twice, and is counted once.
            elif row > counted:
                counted = row
                what = f"Skipped notices and {unit}s without words of their own ({source})"
                file.notices.count(what, f"{name} row {row}")

    file.notices.guess(name, f"each {unit} is a document ({source})")
    table = records_table(name, records)
    return [table] if table.columns or not counted else []


def iso_date(written: str, day_first: bool | None = None) -> str:
    """Empty if `written` is no date."""
    with suppress(DateError):
        year, month, day = interpret_date(written, None, day_first)[0]
        return "-".join([f"{year:04}", *(f"{part:02}" for part in (month, day) if part)])
    return ""


def read_days(file: InputFile, written: Iterable[str]) -> dict[str, str]:
    """The date of each match of DAY. One order of day, month and year holds for the whole file."""
    runs = [day for day, _ in groupby(written)]
    numeric = [day for day in runs if re.fullmatch(_NUMERIC_DAY, day)]
    named = {day: iso_date(day) for day in set(runs).difference(numeric)}
    return named | dict(zip(numeric, _numeric_days(file, numeric), strict=True))


def _numeric_days(file: InputFile, written: Sequence[str]) -> list[str]:
    """By the order that gives the most dates, then the one asked for, then one that is sorted."""
    readings = {
        order: [_in_order(day, order) for day in written] for order in ("dmy", "mdy", "ymd")
    }
    asked = "".join(re.findall("%([dmy])", (file.settings.date_format or "").lower()))

    def merit(order: str) -> tuple[int, bool, bool, bool]:
        days = [day for day in readings[order] if day]
        is_sorted = all(earlier <= later for earlier, later in pairwise(days))
        return len(days), order == asked, is_sorted, order != "ymd"

    best, second, _ = sorted(readings, key=merit, reverse=True)
    if merit(best) == merit(second):
        for day, one, other in zip(written, readings[best], readings[second], strict=True):
            if one != other:
                mark, year = re.findall(r"\D+", day)[0], "%Y" if re.search(r"\d{4}", day) else "%y"
                raise SemwarehouseError(
                    f'{file.entry.name}: cannot read "{day}" as a date: day and month could be '
                    f"either way round. Pass --date-format '%d{mark}%m{mark}{year}' or "
                    f"'%m{mark}%d{mark}{year}'."
                )
    return readings[best]


def _in_order(written: str, order: str) -> str:
    parts = dict(zip(order, re.findall(r"\d+", written), strict=True))
    year, this_year = int(parts["y"]), date.today().year
    if len(parts["y"]) == 1:
        return ""
    if len(parts["y"]) == 2:
        year += 2000 if 2000 + year <= this_year else 1900
    elif year > this_year + _BUDDHIST_ERA // 2:
        year -= _BUDDHIST_ERA
    with suppress(ValueError):
        return date(year, int(parts["m"]), int(parts["d"])).isoformat()
    return ""
