import datetime
import random
from contextlib import suppress

import polars as pl
import pytest
from babel.dates import format_date
from hypothesis import given, settings
from hypothesis import strategies as st

from semwarehouse_ingestion.readers.dates import AmbiguousOrderError, DateError, read_date
from semwarehouse_ingestion.readers.loose_dates import interpret_date
from semwarehouse_ingestion.readers.path_dates import path_date
from semwarehouse_ingestion.records import Date

seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)
PIECES = [*"0123456789-/.,: TZ²٣q?[]年月", "1850", "00", "jan", " März ", "c. ", " BC", "to", "xx"]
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
                *("20100113T103000Z", "20100113_1030", "201001131030", "13JAN2010:10:30:00"),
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
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_gives_a_real_date_or_a_reason(text):
    with suppress(DateError):
        year, month, day = interpret_date(text)[0]
        assert -9999 <= year <= 2200
        assert datetime.date(2000, month or 1, day or 1)


@pytest.mark.parametrize(
    ("date", "is_uncertain", "spellings"),
    [
        (Date(1650), True, ["c1650", "circa 1650", "[1650?]", "1650~", "165-?", "165u", "um 1650"]),
        (Date(1650), True, ["1650-59", "1650/51", "1650 to 1660", "[between 1650 and 1655]"]),
        (
            Date(1650),
            True,
            ["1650-00-00", "1650-XX", "00.00.1650", "Autumn 1650", "1 listopad 1650"],
        ),
        (Date(-400), True, ["c. 400 BC", "400-350 BC"]),
        (Date(2007, 12), True, ["2007 Dec-2008 Jan", "Dec-Jan 2008", "2007-12/2008-01"]),
        (Date(2009, 3, 4), True, ["2009 Mar 4-10", "4-6 March 2009", "2009-03-04/2009-04-01"]),
        (Date(2015, 6, 3), False, ["mar. 3 juin 2015", "2015年6月3日", "2015-06-03 Wednesday"]),
        (Date(1650), False, ["1650."]),
    ],
)
def test_catalogue_dates(date, is_uncertain, spellings):
    assert {text: interpret_date(text) for text in spellings} == dict.fromkeys(
        spellings, (date, is_uncertain)
    )


@pytest.mark.parametrize("text", ["18--", "n.d.", "19th century", "2007-02-30", "30 février 2007"])
def test_what_even_a_catalogue_cannot_mean(text):
    with pytest.raises(DateError):
        interpret_date(text)


@seeded
@given(
    DAYS,
    st.sampled_from(["de", "fr", "es", "it", "pt", "nl", "ru", "sv", "hu", "tr", "el", "ja", "ca"]),
    st.sampled_from(["long", "full"]),
)
def test_days_in_other_languages_come_back(day, language, form):
    text = format_date(day, form, locale=language)
    assert interpret_date(text) == ((day.year, day.month, day.day), False)


@settings(seeded, max_examples=20)
@given(
    st.lists(st.datetimes(datetime.datetime(1974, 1, 1), datetime.datetime(2026, 1, 1)), min_size=1)
)
def test_a_column_of_time_stamps_gives_their_days(read, moments):
    def spellings(moment):
        seconds = moment.replace(tzinfo=datetime.UTC).timestamp()
        forms = ("%Y-%m-%dT%H:%M:%S.%fZ", "%a %b %d %H:%M:%S +0000 %Y", "%B %d, %Y %A %I:%M %p")
        return [*map(moment.strftime, forms), str(int(seconds)), str(int(seconds) * 1000)]

    cells = [text for moment in moments for text in spellings(moment)]
    result = read(frame=pl.DataFrame({"date": cells, "text": "a"}))
    assert result.each("date") == [(m.year, m.month, m.day) for m in moments for _ in range(5)]


@pytest.mark.parametrize(
    ("cells", "years"),
    [(["-1", "1850", "0001-01-01", "999"], [1850]), (["-100", "0", "99"], [-100, 0, 99])],
)
def test_a_placeholder_is_a_year_only_among_years_like_it(cells, years, read):
    assert read(frame=pl.DataFrame({"year": cells, "text": "a"})).years == years


def column(read, cells, **options):
    """Each row's date as text, or None where it is rejected."""
    beside = {key: options.pop(key) for key in ("year", "month") if key in options}
    frame = pl.DataFrame({"date": list(map(str, cells)), "text": "a", **beside})
    dates = {d.row: d.date for d in read(frame=frame, **options).documents}
    found = (dates.get(row) for row in range(1, len(cells) + 1))
    return [date and "-".join(map(str, filter(None, date))) for date in found]


@pytest.mark.parametrize(
    ("origin", "unit", "needs_year"),
    [
        ("1899-12-30", "days", False), ("1970-01-01", "days", False), ("1960-01-01", "days", True),
        ("1904-01-01", "days", True), ("1970-01-01", "seconds", False),
        ("1960-01-01", "seconds", True), ("1582-10-14", "seconds", False),
        ("2001-01-01", "seconds", True), ("1970-01-01", "milliseconds", False),
        ("1960-01-01", "milliseconds", True), ("1970-01-01", "microseconds", False),
    ],
)  # fmt: skip
def test_counts_from_any_origin_come_back(origin, unit, needs_year, read):
    draw = random.Random(origin + unit)
    days = [
        datetime.date(1965, 3, 4) + datetime.timedelta(draw.randrange(18000)) for _ in range(40)
    ]
    start, step = datetime.date.fromisoformat(origin), datetime.timedelta(**{unit: 1})
    counts, expected = (
        [(day - start) // step for day in days],
        [f"{day.year}-{day.month}-{day.day}" for day in days],
    )
    assert column(read, counts, year=[day.year for day in days]) == expected
    assert column(read, counts, date_format=f"{unit} since {origin}") == expected
    assert needs_year or column(read, counts) == expected


@pytest.mark.parametrize(
    ("cells", "options", "expected"),
    [
        (["1.2633408e+09", "1263340800.5", 0, -1], {}, "2010-1-13 2010-1-13 - -"),
        ([1263340800 * 10**9], {}, "2010-1-13"),
        ([-4060800000, -2678400000], {}, "1969-11-15 1969-12-1"),
        (["1899-03-04", 12846, 2007], {}, "1899-3-4 1935-3-3 2007"),
        ([40191, 40192, 0, 99999], {}, "2010-1-13 2010-1-14 - -"),
        ([2009, 2010, 2011, 20100, 40191], {}, "2009 2010 2011 - 2010-1-13"),
        ([1100, 1500], {"year": [1973, 1974]}, "1973-1-5 1974-2-9"),
        ([201001131030, 201101131030, 201013131030], {}, "2010-1-13 2011-1-13 -"),
        ([150304, 160728, 991130], {}, "- - -"),
        ([19500000, 19510300, 19520304], {}, "1950 1951-3 1952-3-4"),
        (["04MAR2005:10:30:00", "2005m3"], {}, "2005-3-4 2005-3"),
        (["1969-12-31 19:00", "1900-01-01", "1753-01-01", "2015-03-04"], {}, "- - - 2015-3-4"),
        (["1970-01-01", "1972-05-06", "2015-03-04"], {}, "1970-1-1 1972-5-6 2015-3-4"),
        (["1970-01-01", "2020-01-01"], {}, "1970-1-1 2020-1-1"),
        ([f"{y}-1-1" for y in (1970, 2018, 2019, 2020)], {}, "- 2018-1-1 2019-1-1 2020-1-1"),
        ([f"{y}-1-1" for y in (1900, 1910, 1920, 1930)], {}, "1900-1-1 1910-1-1 1920-1-1 1930-1-1"),
        (["03/48", "03/10"], {"date_format": "%m/%y"}, "1948-3 2010-3"),
        (["4/3/48"], {"date_format": "%d/%m/%y", "year": [1848]}, "1848-3-4"),
        (["03/04/2011"], {"month": [4]}, "2011-4-3"),
    ],
)  # fmt: skip
def test_a_column_is_read_by_all_its_values(cells, options, expected, read):
    assert [date or "-" for date in column(read, cells, **options)] == expected.split()


def test_short_years_that_run_on_are_of_one_century(read):
    years = range(1915, 1961)
    cells = [f"{year % 100:02}" for year in years]
    assert column(read, cells, date_format="%y") == list(map(str, years))


def test_the_last_row_settles_the_origin_for_every_portion(tmp_path, read, monkeypatch):
    monkeypatch.setattr("semwarehouse_ingestion.readers.portions.BYTES_PER_PORTION", 2000)
    monkeypatch.setattr("semwarehouse_ingestion.readers.formats.frames.SMALL_FRAME", 1)
    counts = [*range(12846, 12946), *range(40191, 40291)]
    pl.DataFrame({"Date": counts, "text": "a"}).write_parquet(tmp_path / "a.pq", row_group_size=50)
    result = read(tmp_path / "a.pq", apart=True)
    assert result.portions > 1
    assert sorted(result.years) == [1935] * 100 + [2010] * 100


def test_one_table_of_many_does_not_guess_an_origin(write, refusal):
    message = refusal(write("c/a.csv", "date,text\n12846,a\n14799,b\n").parent)
    assert "--date-format 'days since 1970-01-01' (R: 2005 to 2010) or" in message


def test_conflicts_are_said(write, read):
    result = read(write("a.csv", "date,year,text\n2001-01-01,2002,a\nsoon,2003,b\n2004,2004,c\n"))
    assert result.years == [2001, 2003, 2004]
    assert result.says("date and year disagree (date is used): 1 (a.csv row 2)")
    assert result.says("dated by year, as date gives no date: 1 (a.csv row 3)")
    folder = write("c/2000/doc_2004.txt", "a").parents[1]
    assert read(folder).says("another year too (see --path-columns): 1 (c/2000/doc_2004.txt is")
    write("c/2001/doc_0007.txt", "b")
    write("c/1850s/1853-1999.txt", "c")
    assert read(folder).years == [1853, 2000, 2001]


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


@pytest.mark.parametrize(
    ("counts", "has_years"),
    [
        ([632454912000000000, 637239744000000000], False),
        ([127543680000000000, 132328512000000000], False),
        ([12754368000000000, 13232851200000000], False),
        ([2453433.5, 2458971.5], False),
        ([732009, 737547], True),
        ([53433, 58971], True),
        ([542, 724], True),
    ],
)
def test_the_clocks_of_other_programs(counts, has_years, read):
    years = {"year": [2005, 2020]} if has_years else {}
    result = read(frame=pl.DataFrame({"date": counts, "text": "pier", **years}))
    assert [date[:2] for date in result.each("date")] == [(2005, 3), (2020, 5)]


@pytest.mark.parametrize("zero", ["1900-01-00", "-0001-11-30", "0000-12-31", "2049-12-31"])
def test_the_zeros_of_other_programs(zero, read):
    dates = ["2015-03-04", "2016-03-04", "2017-03-04", zero]
    result = read(frame=pl.DataFrame({"date": dates, "text": "pier"}))
    assert result.years == [2015, 2016, 2017]
    assert result.rejections[0].reason.endswith("it is a placeholder")


@pytest.mark.parametrize(
    ("name", "front"),
    [
        ("a_2012.md", "date: 0001-01-01T00:00:00Z"),
        ("a_2012.md", "date: 1970-01-01"),
        ("a.md", "updatedDate: 2020-01-01\npublishedOn: 2012-03-04"),
    ],
)
def test_front_matter_gives_the_date_of_publication(name, front, write, read):
    assert read(write(name, f"---\n{front}\n---\nThe pier.")).years == [2012]
