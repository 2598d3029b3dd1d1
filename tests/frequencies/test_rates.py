"""The test of rates, on simulated counts whose truth is known."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import rate_answers
from semwarehouse_ingestion.stats.rate_design import RateDesign
from semwarehouse_ingestion.stats.rate_intervals import change_interval, rate_intervals
from semwarehouse_ingestion.stats.rates import rate_change

DOCUMENTS, YEARS = 300, 10
TIMES = np.arange(2001.5, 2011)


def simulate(
    seed=0, items=500, mean=1.0, burst=1.0, authors=0, skew=0.0, strata=1, effect=(1,) * YEARS
):
    """A growing corpus. Authors write in three adjacent years, and strata come and go."""
    rng = np.random.default_rng(seed)
    sizes = 1.3 ** np.arange(YEARS)
    year, unit = rng.choice(YEARS, DOCUMENTS, p=sizes / sizes.sum()), np.arange(DOCUMENTS)
    lengths = np.ceil(rng.lognormal(7, 0.8, DOCUMENTS))
    expected = np.full((items, 1), mean / 1500) * lengths
    if authors:
        output = np.arange(1, authors + 1) ** -skew
        unit = rng.choice(authors, DOCUMENTS, p=output / output.sum())
        year = (rng.integers(YEARS, size=authors)[unit] + rng.integers(-1, 2, DOCUMENTS)).clip(0, 9)
        expected *= rng.gamma(0.5, 2, (items, authors))[:, unit]
    stratum = ((year / YEARS + rng.normal(0, 0.25, DOCUMENTS)).clip(0, 0.99) * strata).astype(int)
    if strata > 1:
        expected *= rng.exponential(1, (items, strata))[:, stratum]
    expected *= np.array(effect)[year] * rng.gamma(burst, 1 / burst, expected.shape)
    design = RateDesign.of(unit, stratum, year, TIMES, sizes=lengths)
    hits = np.minimum(rng.poisson(expected), lengths)
    return design, design.totals(hits), design.totals(lengths)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    seed=st.integers(0, 1000),
    mean=st.sampled_from([0.05, 1.0, 20.0]),
    burst=st.sampled_from([0.02, 0.5, 50.0]),
    authors=st.sampled_from([0, 3, 12, 100]),
    skew=st.sampled_from([0.0, 1.5]),
    strata=st.sampled_from([1, 4, 60]),
)
def test_false_alarms_stay_rare(**corpus):
    p_values = rate_change(*simulate(**corpus)).p_value
    assert (p_values < 0.05).mean() < 0.07
    assert (p_values < 0.001).sum() <= 2


@pytest.mark.parametrize(
    ("effect", "shape"),
    [
        (np.linspace(0.5, 2, YEARS), "rose"),
        (np.linspace(2, 0.5, YEARS), "fell"),
        ([1] * 9 + [3], "rose"),
        ([0] * 9 + [1], "rose"),
        ([2] * 4 + [0] * 6, "fell"),
        ([1, 1, 1, 1, 2, 4, 4, 2, 1, 1], "rose and fell"),
        ([1] * 7 + [6, 1, 1], "rose and fell"),
        ([3, 3, 3, 1, 0, 0, 0, 1, 3, 3], "fell and rose"),
    ],
)
def test_changes_are_found_and_named(effect, shape):
    change = rate_change(*simulate(items=100, mean=3, burst=3, effect=effect))
    assert ((change.p_value < 0.01) & (change.shape == shape)).mean() > 0.8


def test_a_few_units_are_too_little_data():
    assert np.isnan(rate_change(*simulate(items=5, authors=5)).p_value).all()


def test_strata_that_share_no_period_are_too_little_data():
    year = np.arange(DOCUMENTS) % YEARS
    design = RateDesign.of(np.arange(DOCUMENTS), year, year, TIMES)
    hits, trials = design.totals(year[None] * 1.0), design.totals(np.full(DOCUMENTS, 20.0))
    assert np.isnan(rate_change(design, hits, trials).p_value).all()


def test_rates_are_those_of_a_steady_mix_of_strata():
    unit = np.arange(1000)
    year = unit % YEARS
    stratum = (unit // 10 % 10 < year).astype(int)
    design = RateDesign.of(unit, stratum, year, TIMES)
    hits, trials = design.totals(10.0 + 50 * stratum[None]), design.totals(np.full(1000, 100.0))
    change = rate_change(design, hits, trials)
    assert change.rates == pytest.approx(0.1 + 0.5 * stratum.mean(), rel=0.01)
    assert change.p_value > 0.9


def test_a_batch_gives_what_each_of_its_parts_does():
    design, hits, trials = simulate(items=6, strata=3)
    fewer = np.where(design.period[design.group] > 3, trials, 0)
    parts = [(hits, trials), (hits * (fewer > 0), fewer)]
    together = rate_change(design, *map(np.stack, zip(*parts, strict=True)))
    for number, part in enumerate(parts):
        assert together.p_value[number] == pytest.approx(rate_change(design, *part).p_value)


@pytest.mark.parametrize("burst", [0.5, 50])
def test_intervals_cover_the_true_rate(burst):
    rates = rate_intervals(*simulate(mean=15, burst=burst))
    assert 0.92 < ((rates.low <= 0.01) & (rates.high >= 0.01)).mean() < 0.99


@pytest.mark.parametrize("slices", [1, 2, 3, 1000])
def test_any_number_of_slices_and_an_empty_word_give_finite_rates(slices):
    row = np.arange(2000)
    design = RateDesign.of(row, row * 0, row % slices, np.arange(slices) + 0.5)
    trials = design.totals(np.stack([row * 0.0, row * 0 + 10.0]))
    with np.errstate(all="raise"):
        change = rate_change(design, trials[:, None] * [[0], [0.3], [1]], trials)
    assert np.isnan(change.p_value).tolist() == [[True] * 3, [slices == 1] * 3]
    assert not (change.p_value < 0.99).any()
    assert change.last == pytest.approx(np.array([[0, 0, 0], [0, 0.3, 1]]))


@pytest.mark.parametrize("design", rate_answers.DESIGNS)
def test_intervals_cover_a_rising_share(design):
    shares = rate_answers.simulate(design, rate_answers.RISE, 200, seed=5)
    assert min(rate_answers.coverage(shares)) > 0.91


def test_two_clusterings_together_ask_more_than_either():
    shares = rate_answers.simulate("crossed", np.ones(YEARS), 1000, seed=5)
    joint, larger = rate_answers.false_alarms(shares)
    assert joint < 0.05 < larger


def test_a_clustering_that_is_nested_in_another_adds_nothing():
    row = np.arange(2000)
    alone, nested = (
        RateDesign.of(units, row * 0, row % YEARS, TIMES)
        for units in (row // 40, np.c_[row // 40, row // 4, row // 40])
    )
    assert nested.cells_of_row.tolist() == alone.cells_of_row.tolist()


def test_a_word_that_vanishes_is_found_though_a_few_documents_had_most_of_it():
    design, hits, trials = simulate(items=100, mean=20, burst=0.04, effect=[1] * 7 + [0] * 3)
    assert (rate_change(design, hits, trials).p_value < 0.001).mean() > 0.8
    ends = change_interval(design, hits, trials)
    assert (ends.ratio_low == 0).all()
    assert (ends.difference_low <= -ends.first).all()


def test_a_word_of_a_vanishing_stratum_does_not_vanish():
    row = np.arange(1000)
    year = row % YEARS
    stratum = (row // 10 % 2 == 0) & (year < 4)
    design = RateDesign.of(row, stratum.astype(int), year, TIMES)
    hits = np.random.default_rng(0).poisson(0.5 * stratum, (200, 1000))
    change = rate_change(design, design.totals(hits), design.totals(np.full(1000, 100.0)))
    assert (change.p_value < 0.05).mean() < 0.07
