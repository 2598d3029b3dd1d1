"""Dates as catalogues and databases write them: doubted, ranges, seasons, in other languages."""

import re
from contextlib import suppress

from semwarehouse_ingestion.readers.dates import (
    AmbiguousOrderError,
    DateError,
    checked,
    plain_date,
    read_date,
)
from semwarehouse_ingestion.readers.month_names import month_of
from semwarehouse_ingestion.records import Date

_DOUBT = re.compile(
    r"[][?~%©]|\b(?:circa|ca|approx|about|around|before|after|um|vers)\b\.?|^\W*[cp]\.?(?= ?\d)"
)
_DECADE = re.compile(r"(?<![\d-])(1\d\d|20\d)[-?ux_](?![\w])")
_UNKNOWN_PARTS = re.compile(
    r"(?:[-/.](?:00|xx|uu|\?\?))+$|^(?:00[-/.])+|(?<=^\d{4})0000$|(?<=^\d{6})00$"
)
_EAST_ASIAN = re.compile(r"(\d{4}) ?[年년](?: ?(\d\d?) ?[月월](?: ?(\d\d?) ?[日일])?)?")
_NUMERIC_DAY = re.compile(r"(?<!\d)(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.]) ?\d\d?\2 ?\d{4})(?!\d)")
_RANGE = re.compile(
    r"(\d{3,4}(?:-\d\d)?)s? ?(?:--?|/|\.\.|to|or) ?\d{3,4}(?:-\d\d)?s?( ?b\.?c\.?e?)?"
    r"|(\d{4})[-/]\d\d?"
)
_PIECE = re.compile(r"(\d+)(?:st|nd|rd|th|er)?|([^\s\d.,;:/()'’-]+)")


def interpret_date(
    text: str, date_format: str | None = None, day_first: bool | None = None
) -> tuple[Date, bool]:
    """The date, and whether it is uncertain. A range counts as its start."""
    try:
        return read_date(text, date_format, day_first), False
    except AmbiguousOrderError:
        raise
    except DateError:
        plain = plain_date(text)
        bare = _DOUBT.sub("", _UNKNOWN_PARTS.sub("", _DECADE.sub(r"\g<1>0", plain)))
        if date_format or not (found := _read(bare.strip(" ().,/-"), day_first)):
            raise
        return found[0], found[1] or bare != plain


def _read(text: str, day_first: bool | None) -> tuple[Date, bool] | None:
    # What is left of "18--" is no year.
    if not re.search(r"\d{3}|\d ?b\.?c", text):
        return None
    if match := _EAST_ASIAN.match(text):
        return checked(*(int(part) for part in match.groups() if part)), False
    if match := _NUMERIC_DAY.search(text):
        is_range = bool(re.search(r"\d{4}", text[match.end() :]))
        return read_date(match[0], None, day_first), is_range
    with suppress(DateError):
        return read_date(text), False
    if match := _RANGE.fullmatch(text):
        return read_date(match[3] or match[1] + (match[2] or "")), True
    return _among_words(text)


def _among_words(text: str) -> tuple[Date, bool] | None:
    pieces = _PIECE.findall(text)
    if not any(word for _, word in pieces) or any(len(number) > 4 for number, _ in pieces):
        return None
    # The shape of "3 March 1850" is DMY. Other words, such as a weekday, are passed over.
    shape, values = "", []
    for number, word in pieces:
        if value := (int(number) if number else month_of(word)):
            shape += "M" if word else {4: "Y", 3: "?"}.get(len(number), "D")
            values.append(value)
    if "Y" not in shape:
        return None
    year = values[shape.index("Y")]
    # Without a dash, a second name of a month is a weekday's: "mar. 3 juin 2015".
    if shape.startswith("MDMY") and "-" not in text:
        shape, values = shape[1:], values[1:]
    match = re.match("Y(?P<month>M)(?P<day>D)?.*", shape) or re.match("[DM]*M[DM]*Y", shape)
    if not match:
        return (checked(year), True) if year >= 1000 else None
    months = [value for kind, value in zip(match[0], values, strict=False) if kind == "M"]
    days = [value for kind, value in zip(match[0], values, strict=False) if kind == "D"]
    is_range = len(months) > 1 or len(days) > 1 or shape.count("Y") > 1
    if shape[0] == "Y":
        return checked(year, months[0], days[0] if match["day"] else None), is_range
    # "Dec-Jan 2008" starts in the year before.
    return checked(year - (months[-1] < months[0]), months[0], *days[:1]), is_range
