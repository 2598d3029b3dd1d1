from contextlib import closing
from dataclasses import replace
from datetime import date

import duckdb
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import semwarehouse as sw
from benchmarks.untrained import untrained
from semwarehouse import SemwarehouseError
from semwarehouse.building.session import open_session
from semwarehouse.building.settings import as_sources, model_settings
from semwarehouse.database import Database
from semwarehouse.panels.story import Stories
from semwarehouse_ingestion import config, slicing
from semwarehouse_ingestion.corpus.ingest import ingest
from semwarehouse_ingestion.corpus.layout import lay_out
from semwarehouse_ingestion.slicing import Slicing, automatic_slices, slice_numbers
from tests.corpora import QUICK


def cut(spec, years):
    months = [round(year * 12) for year in years]
    return {s.label: s.time for s in Slicing.parse(spec).cut(months, int(min(years)))}


@pytest.mark.parametrize(
    ("spec", "years", "expected"),
    [
        ("1y", [2007, 2009], {"2007": 2007.5, "2009": 2009.5}),
        ("2y", [2007, 2008, 2010], {"2007-2008": 2008, "2009-2010": 2010}),
        ("3 years", [2007, 2010], {"2007-2009": 2008.5, "2010": 2010.5}),
        ("6m", [2007, 2007.92], {"2007-01/2007-06": 2007.25, "2007-07/2007-12": 2007.75}),
        ("1M", [2007.25], {"2007-04": 2007 + 3.5 / 12}),
        ("1900, 1950,2000", [1910, 2009], {"1900-1949": 1925, "2000-2009": 2005}),
        ("100y", [-400, -201], {"-400 to -301": -350, "-300 to -201": -250}),
    ],
)
def test_labels_and_middles(spec, years, expected):
    assert cut(spec, years) == pytest.approx(expected)


@pytest.mark.parametrize("spec", ["", "0y", "-1y", "1.5y", "2", "1h", "1900,"])
def test_nonsense_is_refused(spec):
    with pytest.raises(SemwarehouseError, match="--slice"):
        Slicing.parse(spec)


def test_too_many_slices_are_refused():
    with pytest.raises(SemwarehouseError, match="limit is 1,000"):
        Slicing.parse("1m").cut(range(2000), 0)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(-3000, 3000), min_size=1), st.integers(1, 150), st.integers(-50, 50))
def test_each_month_is_in_one_slice_and_no_slice_is_empty(months, width, origin):
    slices = Slicing.parse(f"{width}m").cut(months, origin)
    holds = [[s.first_month <= month < s.end_month for month in months] for s in slices]
    assert all(map(any, holds))
    assert all(sum(column) == 1 for column in zip(*holds, strict=True))
    assert len({s.label for s in slices}) == len(slices)


@settings(derandomize=True, deadline=None)
@given(
    st.sets(st.integers(-30_000, 30_000), min_size=1, max_size=30), st.sampled_from(["1w", "10d"])
)
def test_every_day_falls_in_one_slice_of_the_asked_width(days, width):
    slices = Slicing.parse(width).cut_days(days, min(days))
    documents = pl.DataFrame({"date": sorted(days)}).cast(pl.Date)
    for day, number in zip(sorted(days), slice_numbers(documents, slices), strict=True):
        first, end = slices[number].span
        assert first <= day < end == first + (7 if width == "1w" else 10)
    assert [s.time for s in slices] == sorted({s.time for s in slices})


def automatic(*batches):
    by_month = [{year * 12: tokens for year, tokens in batch.items()} for batch in batches]
    return [s.label for s in automatic_slices(by_month, by_month=False)]


@pytest.mark.parametrize(
    ("tokens", "expected"),
    [
        # Stored models depend on these bounds.
        (dict.fromkeys(range(1, 7), 400_000), "1 2 3 4 5 6"),
        (dict.fromkeys(range(1, 13), 399_999), "1-2 3-4 5-6 7-8 9-10 11-12"),
        ({1: 10, 2: 300_000, 3: 200_000} | dict.fromkeys(range(4, 9), 10**6), "1-3 4 5 6 7 8"),
        (dict.fromkeys(range(1, 16), 100), "1-3 4-6 7-9 10-12 13-15"),
        ({1: 5, 2: 10**7, 4: 5}, "1 2 4"),
        ({1: 50} | dict.fromkeys(range(91, 96), 10**6), "1 91 92 93 94 95"),
    ],
)
def test_auto_merges_small_years_but_not_with_a_far_one(tokens, expected):
    assert automatic(tokens) == expected.split()


YEARS = st.dictionaries(st.integers(1, 60), st.integers(1, 10**6), min_size=1, max_size=25)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(YEARS, YEARS)
def test_auto_leaves_five_slices_and_an_addition_keeps_them(first, added):
    assert len(automatic(first)) >= min(5, len(first))
    assert set(automatic(first)) <= set(automatic(first, added))
    spans = [[int(year) for year in label.split("-")] for label in automatic(first, added)]
    assert all(sum(s[0] <= year <= s[-1] for s in spans) == 1 for year in first | added)


def test_a_stored_slice_that_holds_nothing_is_dropped():
    slices = automatic_slices([{12: 5, 60: 5}], False, stored=[(0, 36), (36, 48)])
    assert [s.label for s in slices] == ["0-2", "5"]


def test_other_limits_move_no_stored_slice_and_change_no_epochs(corpus, folder, monkeypatch):
    def labels(record):
        return [s.label for s in lay_out(session.runner, "main", record).slices]

    monkeypatch.setattr(slicing, "MIN_AUTO_SLICES", 2)
    monkeypatch.setattr(config, "MIN_TOKENS_PER_SLICE", 10)
    with open_session(folder, {"jobs": 1, "quiet": True}) as session:
        record, stored = session.manifest.models["main"], [str(year) for year in range(2001, 2006)]
        assert labels(record) == stored
        assert len(labels(replace(record, auto_slices=()))) < len(stored)
        assert replace(record.settings, adds_epochs=True).epochs_for(200_000) == 30

        later = corpus.filter(year=2001).select(text=pl.col("text") + " again", year=2007)
        read, text = record.settings.read, record.settings.text
        added = ingest(session.runner, as_sources(later), read, text, record.batches)
        assert labels(replace(record, batches=[*record.batches, added])) == [*stored, "2007"]


def test_a_stub_joins_its_neighbour_and_later_years_start_a_new_slice():
    decades, months = Slicing.parse("10y"), [year * 12 for year in range(1959, 1981)]
    moved = decades.stubs(months, 1950)
    assert [s.label for s in decades.cut(months, 1950, moved)] == ["1959-1969", "1970-1980"]
    grown = decades.cut([1952 * 12, *months, 1983 * 12], 1950, moved)
    assert [s.label for s in grown] == ["1952-1958", "1959-1969", "1970-1980", "1981-1983"]
    assert decades.stubs(months[:11], 1950) == {}


def test_weeks_start_on_monday_and_days_with_the_corpus():
    wednesday = (date(2024, 1, 3) - date(1970, 1, 1)).days
    labels = [
        Slicing.parse(w).cut_days([wednesday], wednesday)[0].label for w in ("1w", "7d", "1d")
    ]
    assert labels == ["2024-01-01/2024-01-07", "2024-01-03/2024-01-09", "2024-01-03"]


@pytest.mark.rebuilds
def test_a_weekly_build_finds_a_change_within_a_year(corpus, tmp_path):
    weekly = corpus.select(
        "text", date=pl.date(2024, 1, 1) + pl.duration(weeks=pl.col("year") - 2001)
    )
    with sw.build(weekly, tmp_path / "out", slice="1w", **{**QUICK, "seeds": 0}) as warehouse:
        assert warehouse.sql("from slices")["documents"].to_list() == [150] * 5
        assert warehouse.trend("bank", "river", "money")["verdict"].item() == "toward money"
        assert warehouse.usages("bank", 1)["slice"].n_unique() == 5
    with pytest.raises(sw.SemwarehouseError, match="needs days"):
        sw.build(corpus, tmp_path / "vague", slice="7d", **QUICK)


def test_a_corpus_within_one_year_is_sliced_by_months(corpus, tmp_path):
    monthly = corpus.select("text", date=pl.date(2024, pl.col("year") - 2000, 1))
    with untrained(monthly, tmp_path) as (_, model):
        assert [s.label for s in model.layout.slices] == [f"2024-0{n}" for n in range(1, 6)]


def test_small_slices_get_more_epochs_unless_told_otherwise():
    def epochs(**options):
        return [model_settings(options).epochs_for(n) for n in (10**6, 100_000, 100)]

    assert epochs() == [5, 20, 50]
    assert epochs(epochs=5) == epochs(slice="1y") == [5, 5, 5]


def test_no_neighbour_of_a_collapsed_slice_is_quoted(folder):
    with duckdb.connect(folder / "warehouse.duckdb") as connection:
        connection.execute("insert into staging.collapsed_slices values ('main', '2001')")
    with closing(Database(folder)) as database:
        story = Stories(database, "main", ["bank"])["bank"]
        for query in ("word_neighbors", "word_nearest"):
            assert [row["slice"] for row in story.rows(query)] == ["2002", "2003", "2004", "2005"]
        assert story.rows("word_turnover")[0]["first_time"] > 2002
