import datetime
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semwarehouse_ingestion.readers.dates import AmbiguousOrderError, DateError, read_date
from semwarehouse_ingestion.readers.path_dates import path_date
from semwarehouse_ingestion.records import Date

seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)
DAYS = st.dates(datetime.date(1000, 1, 1), datetime.date(2099, 12, 31))


@pytest.mark.parametrize(
    ("date", "spellings"),
    [
        (Date(2007), ["2007", "2007.0", "2,007", "2.007", "２００７", "2007.5", "AD 2007"]),
        (Date(-350), ["-350", "−350", "-350.0", "350 BC", "350 B.C.E."]),
        (Date(1990), ["1990s"]),
        (Date(2011, 4), ["April 2011", "Apr. 2011", "2011-04", "4/2011", "201104", "2011 Q2"]),
        (
            Date(2010, 1, 13),
            [
                *("13-Jan-2010", "January 13th, 2010", "40191", "40191.75", "1263340800"),
                *("1263340800000", "2010-01-13T23:30:00.5-05:00", "1/13/2010 9:05 PM"),
                *("Wed, 13 Jan 2010 10:00:00 GMT", "Wed Jan 13 20:19:24 +0000 2010"),
            ],
        ),
    ],
)
def test_spellings(date, spellings):
    assert [read_date(text) for text in spellings] == [date] * len(spellings)


@pytest.mark.parametrize(
    "text",
    ["n/a", "9999", "2007-02-30", "2007-13", "2007-2008", "13-Jan-10", "07", "1501.00001", "May"],
)
def test_what_is_no_date(text):
    with pytest.raises(DateError):
        read_date(text)


@seeded
@given(DAYS, st.sampled_from(["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%d-%b-%Y", "%A, %B %d, %Y"]))
def test_unambiguous_forms_come_back(day, form):
    assert read_date(day.strftime(form)) == (day.year, day.month, day.day)


@seeded
@given(DAYS, st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%m-%d-%Y"]))
def test_day_and_month_are_never_guessed(day, form):
    text, expected = day.strftime(form), (day.year, day.month, day.day)
    assert read_date(text, form) == expected
    if day.day <= 12 and day.day != day.month:
        with pytest.raises(AmbiguousOrderError):
            read_date(text)
    else:
        assert read_date(text) == expected


@seeded
@given(st.text("0123456789-/.,: TZ²٣janq", max_size=20))
def test_any_text_gives_a_real_date_or_a_reason(text):
    with suppress(DateError):
        year, month, day = read_date(text)
        assert -9999 <= year <= 2200
        assert datetime.date(2000, month or 1, day or 1)


def test_a_later_row_settles_the_order(write, read):
    for proof, first in [("25/12/2011", Date(2011, 4, 3)), ("12/25/2011", Date(2011, 3, 4))]:
        path = write("a.csv", f"date,text\n03/04/2011,a\n{proof},b\n")
        assert read(path).each("date") == [first, Date(2011, 12, 25)]


@pytest.mark.parametrize("others", ["", "25/12/2011,b\n12/25/2011,c\n"])
def test_an_unsettled_order_names_the_option(others, write, refusal):
    message = refusal(write("a.csv", f"date,text\n03/04/2011,a\n{others}"))
    assert message.startswith('a.csv, row 2: cannot read "03/04/2011"')
    assert "--date-format '%d/%m/%Y'" in message


def test_a_given_format_is_held_to(write, read, refusal):
    path = write("a.csv", "date,text\n03/04/2011 10:00,a\n12/25/2011,b\n2012-01-02,c\n")
    result = read(path, date_format="%d/%m/%Y")
    assert result.each("date") == [Date(2011, 4, 3), Date(2012, 1, 2)]
    assert "does not fit --date-format" in result.rejections[0].reason
    assert "%Y" in refusal(path, date_format="dd/mm/yyyy")


@pytest.mark.parametrize(
    ("path", "date"),
    [
        ("Session 25 - 1970/MAR_25_1970", Date(1970)),
        ("Session 25 - 1970/speech_1234", Date(1970)),
        ("corpus 1946-2022/1790-Washington-1", Date(1790)),
        ("export_2024/speech_1970", Date(1970)),
        ("2007/1850", Date(2007)),
        ("1990/1995", Date(1995)),
        ("news/2007/03/14/story", Date(2007, 3, 14)),
        ("2007/03", Date(2007)),
        ("2011-03-04-title", Date(2011, 3, 4)),
        ("minutes_20110304", Date(2011, 3, 4)),
        ("minutes 4 March 2011", Date(2011, 3, 4)),
        ("03-04-2011", Date(2011)),
        ("0704.0001/fig2019", Date(2007, 4)),
        ("arXiv-2011.00543v2", Date(2020, 11)),
        ("hep-th9901001", Date(1999, 1)),
    ],
)
def test_dates_in_paths(path, date):
    assert path_date(path.split("/")) == date


@pytest.mark.parametrize("path", ["speeches/usa", "report 1990-1995", "doc_120075"])
def test_paths_without_one_date(path):
    with pytest.raises(DateError):
        path_date(path.split("/"))
