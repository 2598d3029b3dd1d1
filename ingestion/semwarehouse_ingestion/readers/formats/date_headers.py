"""Texts of no known layout in which dates lead the entries, as in diaries, minutes and logs."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from semwarehouse_ingestion.readers.dates import DateError
from semwarehouse_ingestion.readers.formats.base import InputFile, Prose
from semwarehouse_ingestion.readers.formats.messages import (
    DAY,
    TIME,
    Message,
    message_table,
    read_days,
)
from semwarehouse_ingestion.readers.month_names import month_of
from semwarehouse_ingestion.readers.names import path_names
from semwarehouse_ingestion.readers.path_dates import path_date
from semwarehouse_ingestion.readers.table import Table

# A file has many headers if they have this many different dates, or if there are this many.
_MIN_DATES, _MIN_HEADERS = 5, 20
# Headers such as "London, 4 March 1850" may be citations, unless this share of them is in order.
_MIN_SORTED_SHARE = 0.8
# With a longer entry than this share of the file, the dates are a list inside one work.
_MAX_ENTRY_SHARE = 0.4
_MIN_WORDS_PER_ENTRY = 4
# More than this before the first header is the start of one work, and no title.
_MAX_OPENING_CHARACTERS, _MAX_OPENING_SHARE = 500, 0.05
# From this year on, the date in a path may be that of a download.
_FIRST_DOWNLOAD_YEAR = 1995

# Quick to search for, since it starts with a literal.
_LINE_WITH_A_NUMBER = re.compile(r"\n[ \t\f]*+(?=[^\n\d]{0,50}+\d)")
# A weekday in any language, or a place.
_WORD = r"(?P<word>[^\W\d_]{2,10}\.?,? (?:the |den )?)"
_CLOCK = (
    rf"(?:[ ,T]+(?:at )?{TIME}(?:[.,]\d+)?(?: ?[AaPp]\.?[Mm]\.?| ?[A-Z]{{1,4}}\b)?"
    r"(?: ?[+-][\d:]{4,5})?)"
)
_HEADER = re.compile(
    r"[^\w\n]{0,20}(?:(?P<label>[^\W\d_][^\n\d:]{1,24}):[ \t]+"
    r"|(?P<caption>[^\W\d_][^\n]{1,45}?)(?:[,:] | o[nf] | [-–—|] |,? [(\[]))??"
    rf"{_WORD}??(?P<day>{DAY}|(?P<month>[^\W\d_]{{3,12}}),? \d{{4}}\b)(?P<clock>{_CLOCK})?"
    # The line ends, or the entry starts on it after a clear break.
    r"(?:(?:,? ?\(?(?i:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}| [+-]\d{4})?[^\w\n]{0,20}(?=\n|\Z)"
    r"|(?(caption)(?!))(?:[\])]:? |[:|\t][ \t]*|\.? ?[–—] ?|\.? ?--| [-|] |\. (?=[A-Z])"
    r"|(?(clock) |(?!))))"
)
# Looser, for the notice: a date with only labels, names and marks before it on its line.
_LIKE_A_HEADER = re.compile(
    r"(?!(?:On|In|By|Since|From|Until|After|Before) )(?:[^\w\n]|[A-Z][^\W\d]*+|(?<=<)\w++){0,16}?"
    rf"({DAY}|\d\d?-[A-Za-z]{{3}}-\d\d\b|(?:19|20)\d\d[01]\d[0-3]\d\b)"
)
# Not the number of a section, such as 4.1.12.
_SHORT_DATE = re.compile(r"[0-3]?\d([/-])[0-3]?\d\1\d\d|[0-3]\d\.[01]\d\.\d\d")
_SECTION = re.compile(r"\d\d?\.\d\d?\.\d\d?")
_HAS_DATE = re.compile(r"\d(?:\d{3}|[./-]\w{1,3}[./-]\d)")
_WEEKDAY = re.compile(r"(?i)mon|tue|wed|thu|fri|sat|sun")
_RECORD_KEEPING = re.compile(r"(?i)load|updat|modif|access|retriev|export|born|died")


class _Header(NamedTuple):
    start: int
    end: int
    day: str
    label: str
    has_caption: bool
    # Only with a time of day is a year of two digits surely of our own time.
    has_century: bool


def split_at_dates(file: InputFile, prose: Prose) -> list[Table] | None:
    """Splits a file that is made of such entries. Of any other with many, it gives notice."""
    text = prose.text
    lines = _dated_lines(text)
    headers = _find_headers(text, lines)
    is_one = prose.date or prose.is_latex or file.is_one_work()
    may_split = headers and not is_one and _lead_entries(text, headers)
    days = read_days(file, (header.day for header in headers)) if may_split else {}
    if not _are_credible(headers, days) or _is_dated_apart(file, days):
        if headers or (not is_one and _look_like_headers(text, lines)):
            what = "Files read as one document, though many of their lines look like date headers"
            file.notices.count(what, file.entry.name)
        return None

    def entries() -> Iterator[Message]:
        row, position = 1, 0
        if text[: headers[0].start].strip():
            what = "Files whose text before the first date header is left out"
            file.notices.count(what, file.entry.name)
        for header, end in zip(headers, _ends(text, headers), strict=True):
            row += text.count("\n", position, header.start)
            position = header.start
            yield Message(row, days[header.day], text[header.end : end].strip() or None, {})

    found = list(entries())
    return message_table(file, "split at its date headers", "dated text", lambda: found)


def has_date_headers(text: str) -> bool:
    return bool(_find_headers(text, _dated_lines(text)))


def _find_headers(text: str, lines: list[tuple[int, int]]) -> list[_Header]:
    """Empty unless there are many."""
    found = [header for line in lines if (header := _header(text, *line))]
    # Where records have several dates, each under its label, the commonest label counts.
    for label, count in Counter(header.label for header in found).most_common(1):
        if count >= _MIN_DATES:
            found = [header for header in found if header.label == label]
    return found if _are_many([header.day for header in found]) else []


def _are_many(days: list[str]) -> bool:
    return len(set(days)) >= _MIN_DATES or (len(set(days)) > 1 and len(days) >= _MIN_HEADERS)


def _dated_lines(text: str) -> list[tuple[int, int]]:
    """The start and the first character of each line that may have a date."""
    lines = (line.span() for line in _LINE_WITH_A_NUMBER.finditer(f"\n{text}"))
    return [(start, end - 1) for start, end in lines if _HAS_DATE.search(text, end - 1, end + 99)]


def _look_like_headers(text: str, lines: list[tuple[int, int]]) -> bool:
    days = []
    for start, first in lines:
        if (match := _LIKE_A_HEADER.match(text, first)) and not _SECTION.fullmatch(match[1]):
            # A wrapped sentence may put a date at the start of a line.
            runs_on = re.search(r"[a-z,] ?\n\Z", text[max(start - 3, 0) : start])
            if not (runs_on and " " in match[1] and text[match.end() : match.end() + 1] != "\n"):
                days.append(match[1])
    return _are_many(days)


def _is_dated_apart(file: InputFile, days: dict[str, str]) -> bool:
    """A novel of 1897 may be made of letters of 1793, or of 2030. A download is dated later than
    its texts, and a diary among them."""
    years = sorted(int(day[:4]) for day in days.values() if day)
    with suppress(DateError):
        year = path_date(path_names(file.entry)).year
        return year < years[0] - 1 or years[-1] < year < _FIRST_DOWNLOAD_YEAR
    return False


def _header(text: str, line_start: int, first_character: int) -> _Header | None:
    match = _HEADER.match(text, first_character)
    if not match or _RECORD_KEEPING.search(match["label"] or match["caption"] or ""):
        return None
    # References end in a month and a year, so those count only as a line of their own.
    is_reference = match["caption"] or match["word"] or "." in match[0][-2:]
    if match["month"] and (is_reference or not month_of(match["month"].lower())):
        return None
    # A sentence may end in a date, and a wrapped one may put it at the start of a line.
    above = text[max(0, line_start - 4) : max(0, line_start - 1)].rstrip(" ")[-1:].strip()
    has_stop = "." in match[0][-2:]
    runs_on = above and (match[0][0].islower() or (has_stop and (above.islower() or above == ",")))
    if not match["clock"] and (runs_on or (has_stop and " on " in match[0])):
        return None
    has_century = bool(match["clock"] or re.search(r"\d{4}", match["day"]))
    if not (has_century or _SHORT_DATE.fullmatch(match["day"])):
        return None
    label = match["label"] or ""
    has_caption = bool(match["caption"] or (match["word"] and not _WEEKDAY.match(match["word"])))
    return _Header(line_start, match.end(), match["day"], label, has_caption, has_century)


def _are_credible(headers: list[_Header], days: dict[str, str]) -> bool:
    dates = [day for header in headers if (day := days.get(header.day))]
    if 2 * len(dates) <= len(headers):
        return False
    rises = [earlier < later for earlier, later in pairwise(dates) if earlier != later]
    is_sorted = max(rises.count(True), rises.count(False)) >= _MIN_SORTED_SHARE * len(rises)
    return is_sorted or 2 * sum(header.has_caption for header in headers) < len(headers)


def _ends(text: str, headers: list[_Header]) -> list[int]:
    return [*(header.start for header in headers[1:]), len(text)]


def _lead_entries(text: str, headers: list[_Header]) -> bool:
    """Whether the dates divide the whole file, and stand above their texts."""
    entries = [text[h.end : end] for h, end in zip(headers, _ends(text, headers), strict=True)]
    sizes = [end - start for start, end in pairwise([0, *(h.start for h in headers), len(text)])]
    before, last = sizes[0], len(entries[-1].strip())
    is_signed_below = 2 * last < min(before, median(sizes))
    return (
        all(header.has_century for header in headers)
        and max(sizes) <= _MAX_ENTRY_SHARE * len(text)
        and before <= max(_MAX_OPENING_CHARACTERS, _MAX_OPENING_SHARE * len(text))
        and not is_signed_below
        and median(max(len(e.split()), len(e.encode()) // 12) for e in entries)
        >= _MIN_WORDS_PER_ENTRY
    )
