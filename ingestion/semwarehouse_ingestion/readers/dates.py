"""One written date to a Date."""

import re
import unicodedata
from calendar import isleap
from datetime import datetime, timedelta

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.readers.clocks import named_clock
from semwarehouse_ingestion.readers.month_names import MONTHS
from semwarehouse_ingestion.records import Date

# Later "years" are numbers of another kind.
LAST_YEAR = 2200

_MONTH_DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)

_TIME = re.compile(
    r"(?:(?:(?<=\d)t|(?<=\d{4}):|,? (?:at )?)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\.?)?"
    r"|(?<=^\d{8})[t_ -](?:[01]\d|2[0-3])[0-5]\d(?:\d\d(?:[.,]\d+)?)?(?!\d))"
    r"(?: ?(?:z|utc|gmt|[a-z]{1,2}[sd]t|cet))?(?: ?[+-]\d\d(?::?\d\d)?)?"
)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_YEAR_FIRST = re.compile(r"(-?\d{4}|-\d{1,3})([-/.])(\d\d?)(?:\2(\d\d?))?")
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4})")
_STATA_MONTH = re.compile(r"(\d{4})m(\d\d?)")
_MONTH_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")
_SHORT_YEAR = re.compile(r"(\d\d?[-/. ])?(\d\d?|[a-z]{3,9})[-/. ]\d\d|[a-z]{3,9} \d\d?, \d\d")
_NUMBER = re.compile(r"(-?\d+)(?:[.,](\d+))?")
_GROUPED_YEAR = re.compile(r"([12])[,. '](\d{3})(?:[.,]0+)?")
_ERA = re.compile(r"(?:ad )?(\d{1,4})(?: ?(b\.?c\.?(?:e\.?)?)| ?a\.?d\.?| ?ce|(?<=\d{3}0)'?s)?")
_QUARTER = re.compile(r"(\d{4})[- ]?q([1-4])|q([1-4])[- ](\d{4})")
_WORDS = re.compile(r"(\d+)(?:st|nd|rd|th)?|([^\W\d_]+)")


class DateError(ValueError):
    """Why a value is no date."""


class AmbiguousOrderError(DateError):
    """Day and month could be either way round."""


def read_date(text: str, date_format: str | None = None, day_first: bool | None = None) -> Date:
    """The date that `text` states. A time of day and its zone are ignored."""
    if date_format:
        return _by_format(text, date_format)
    plain = plain_date(text)
    if match := _GROUPED_YEAR.fullmatch(plain):
        return checked(int(match[1] + match[2]))
    if match := _NUMBER.fullmatch(plain):
        return _from_number(match[1], match[2] or "")
    if match := _YEAR_FIRST.fullmatch(plain):
        return checked(int(match[1]), int(match[3]), int(match[4]) if match[4] else None)
    if match := _YEAR_LAST.fullmatch(plain):
        first, second, year = int(match[1]), int(match[3]), int(match[4])
        if day_first is None and first != second and 0 < first <= 12 and 0 < second <= 12:
            raise AmbiguousOrderError("day and month could be either way round")
        swap = first > 12 or (day_first and second <= 12)
        return checked(year, second, first) if swap else checked(year, first, second)
    if match := _MONTH_YEAR.fullmatch(plain):
        return checked(int(match[2]), int(match[1]))
    if match := _STATA_MONTH.fullmatch(plain):
        return checked(int(match[1]), int(match[2]))
    if match := _ERA.fullmatch(plain):
        return checked(-int(match[1]) if match[2] else int(match[1]))
    if match := _QUARTER.fullmatch(plain):
        return checked(int(match[1] or match[4]), 3 * int(match[2] or match[3]) - 2)
    if _SHORT_YEAR.fullmatch(plain):
        raise DateError("the year has no century. Pass --date-format, with %y for the year")
    return _with_month_name(plain)


def shows_day_first(text: str, month: int | None = None) -> bool | None:
    """Which order a date such as 31/01/2024 proves, alone or with its `month`, if it proves one."""
    match = _YEAR_LAST.search(plain_date(text))
    if not match:
        return None
    low, high = sorted((int(match[1]), int(match[3])))
    if low < high <= 12 and month in (low, high):
        return int(match[3]) == month
    return int(match[1]) == high if 0 < low <= 12 < high <= 31 else None


def checked(year: int, month: int | None = None, day: int | None = None) -> Date:
    if year == 9999:
        raise DateError("it is a placeholder")
    if not -9999 <= year <= LAST_YEAR:
        raise DateError(f"years run from -9999 to {LAST_YEAR}")
    if month is None:
        return Date(year)
    if not 1 <= month <= 12:
        raise DateError(f"there is no month {month}")
    if day is not None and not 1 <= day <= _MONTH_DAYS[month - 1] + (month == 2 and isleap(year)):
        raise DateError(f"that month has no day {day}")
    return Date(year, month, day)


def check_date_format(date_format: str | None) -> None:
    if date_format is None or named_clock(date_format):
        return
    try:
        example = datetime.fromisoformat("2011-04-03T00:00+00:00").strftime(date_format)
        valid = datetime.strptime(example, date_format).year == 2011
    except (ValueError, re.error):
        valid = False
    if not valid:
        raise SemwarehouseError(
            f'--date-format "{date_format}" does not describe a date. Write it with %Y for the '
            "year, %m for the month and %d for the day, as in '%d/%m/%Y'; or, for a count, as in "
            "'days since 1960-01-01'."
        )


def plain_date(text: str) -> str:
    # No date is this long, and int() refuses very long numbers.
    text = unicodedata.normalize("NFKC", text[:100]).lower()
    text = re.sub("[\u2010-\u2015\u2212]", "-", " ".join(text.split())).lstrip("'")
    return _TIME.sub("", _WEEKDAY.sub("", text))


def _by_format(text: str, date_format: str) -> Date:
    for candidate in (text, plain_date(text)):
        try:
            moment = datetime.strptime(candidate, date_format)
        except ValueError:
            continue
        has_day = re.search("%[djcx]", date_format)
        has_month = has_day or re.search("%[mbB]", date_format)
        # A year without its century is never in the future.
        is_future = "%y" in date_format and moment.date() > datetime.now().date() + timedelta(1)
        year = moment.year - 100 * is_future
        return checked(year, moment.month if has_month else None, moment.day if has_day else None)
    # Typed dates arrive in ISO form whatever the format, and a year needs none.
    if re.fullmatch(r"\d{4}(-\d\d-\d\d)?", plain_date(text)):
        return read_date(text)
    raise DateError(f"it does not fit --date-format '{date_format}'")


def _from_number(whole: str, fraction: str) -> Date:
    number, digits = int(whole), len(whole.lstrip("-"))
    if digits <= 4:
        if digits == 2 and whole.startswith("0"):
            raise DateError("the year has no century. Pass --date-format '%y'")
        # Four or five decimals make it an arXiv id, and a shorter number a month and a year.
        if fraction.strip("0") and (digits < 4 or len(fraction) in (4, 5)):
            raise DateError("it is no year. Pass --date-format")
        return checked(number)
    if digits == 6 and whole.startswith("0"):
        raise DateError("the year has no century. Pass --date-format, such as '%y%m%d'")
    # A column settles what its numbers count. These are the usual readings of one that is alone.
    if digits == 5 and 0 < number < 73_051:
        return _day_of(datetime(1899, 12, 30) + timedelta(days=number))
    if number > 0 and (digits in (6, 8, 14) or (digits in (10, 12) and whole[:2] in ("19", "20"))):
        return checked(int(whole[:4]), int(whole[4:6]), int(whole[6:8]) if digits > 6 else None)
    if 9 <= digits <= 13:
        seconds = number if digits <= 10 else number / 1000
        return _day_of(datetime(1970, 1, 1) + timedelta(seconds=seconds))
    raise DateError("it is no year, spreadsheet date or Unix time")


def _day_of(moment: datetime) -> Date:
    return checked(moment.year, moment.month, moment.day)


def _with_month_name(plain: str) -> Date:
    found = _WORDS.findall(plain)
    words = [word for _, word in found if word and word not in ("of", "the")]
    days, years = ([int(n) for n, _ in found if len(n) in sizes] for sizes in ((1, 2), (3, 4)))
    fits = len(years) == 1 and len(days) <= 1 and all(len(n) <= 4 for n, _ in found)
    if not (fits and len(words) == 1 and words[0] in MONTHS):
        raise DateError("write it as 2011-04-03, or pass --date-format")
    return checked(years[0], MONTHS[words[0]], days[0] if days else None)
