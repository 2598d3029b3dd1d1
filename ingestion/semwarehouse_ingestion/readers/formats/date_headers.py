"""Texts of no known layout in which dates lead the entries, as in diaries, minutes and logs."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from semwarehouse_ingestion.readers.formats.base import InputFile, Prose
from semwarehouse_ingestion.readers.formats.messages import (
    DAY,
    TIME,
    Message,
    message_table,
    read_days,
)
from semwarehouse_ingestion.readers.month_names import month_of
from semwarehouse_ingestion.readers.table import Table

# A file has many headers if they have this many different dates, or if there are this many.
_MIN_DATES, _MIN_HEADERS = 5, 20
# Headers such as "London, 4 March 1850" may be citations, unless this share of them is in order.
_MIN_SORTED_SHARE = 0.8
# With a longer entry than this share of the file, the dates are a list inside one work.
_MAX_ENTRY_SHARE = 0.4
_MIN_WORDS_PER_ENTRY = 4

# Quick to search for, since it starts with a literal.
_LINE_WITH_A_NUMBER = re.compile(r"\n[ \t]*+(?=[^\n\d]{0,50}+\d)")
# A weekday in any language, or a place.
_WORD = r"(?P<word>[^\W\d_]{2,10}\.?,? (?:the |den )?)"
_CLOCK = (
    rf"(?:[ ,T]+(?:at )?{TIME}(?:[.,]\d+)?(?: ?[AaPp]\.?[Mm]\.?| ?[A-Z]{{1,4}}\b)?"
    r"(?: ?[+-][\d:]{4,5})?)"
)
_HEADER = re.compile(
    r"[^\w\n]{0,20}(?:(?P<label>[^\W\d_][^\n\d:]{1,24}):[ \t]+"
    r"|(?P<caption>[^\W\d_][^\n]{1,45}?)(?:[,:] | o[nf] | [-–—|] | \())??"
    rf"{_WORD}??(?P<day>{DAY}|(?P<month>[^\W\d_]{{3,12}}),? \d{{4}}\b)(?P<clock>{_CLOCK})?"
    # The line ends, or the entry starts on it after a clear break.
    r"(?:(?:,? \(?[^\W\d_]{3,9}day\)?)?[^\w\n]{0,20}(?=\n|\Z)"
    r"|(?(caption)(?!))(?:[\])]:? |[:|\t][ \t]*|\.? ?[–—] ?|\.? ?--| [-|] |\. (?=[A-Z])"
    r"|(?(clock) |(?!))))"
)
# Not the number of a section, such as 4.1.12.
_SHORT_DATE = re.compile(r"[0-3]?\d([/-])[0-3]?\d\1\d\d|[0-3]\d\.[01]\d\.\d\d")
_HAS_DATE = re.compile(r"\d{4}|\d[./-]\d\d?[./-]\d")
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
    headers = find_headers(text)
    if not headers:
        return None
    is_one = prose.date or prose.is_latex or file.is_one_work() or not _lead_entries(text, headers)
    days = {} if is_one else read_days(file, (header.day for header in headers))
    if not _are_credible(headers, days):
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


def find_headers(text: str) -> list[_Header]:
    """Empty unless there are many."""
    starts = (line.span() for line in _LINE_WITH_A_NUMBER.finditer(f"\n{text}"))
    found = [header for start, end in starts if (header := _header(text, start, end - 1))]
    # Where records have several dates, each under its label, the commonest label counts.
    for label, count in Counter(header.label for header in found).most_common(1):
        if count >= _MIN_DATES:
            found = [header for header in found if header.label == label]
    dates = len({header.day for header in found})
    return found if dates >= _MIN_DATES or (dates > 1 and len(found) >= _MIN_HEADERS) else []


def _header(text: str, line_start: int, first_character: int) -> _Header | None:
    has_date = _HAS_DATE.search(text, first_character, first_character + 100)
    match = has_date and _HEADER.match(text, first_character)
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
        and not is_signed_below
        and median(max(len(e.split()), len(e.encode()) // 12) for e in entries)
        >= _MIN_WORDS_PER_ENTRY
    )
