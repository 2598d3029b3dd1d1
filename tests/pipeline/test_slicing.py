import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semwarehouse import SemwarehouseError
from semwarehouse_ingestion.slicing import Slicing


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


@pytest.mark.parametrize("spec", ["", "0y", "-1y", "1.5y", "2", "1w", "1900,"])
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
