"""The SQL tests against NumPy and SciPy."""

import duckdb
import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from semwarehouse import catalog

MACROS = {"t_p_value", "t_critical_value", "jackknife_of", "q_values_of"}
TESTED = ["tested_slope", "tested_slope_low", "tested_slope_high", "p_value"]


@pytest.fixture(scope="module")
def run():
    connection = duckdb.connect()
    connection.execute("create schema staging")
    for script in catalog.definitions():
        if script.name.removeprefix("staging.") in MACROS:
            connection.execute(script.sql)

    def over(macro, **columns):
        connection.register("given", pl.DataFrame(columns))
        return connection.sql(f"from staging.{macro}('given')").pl()

    yield over
    connection.close()


def jackknife(estimates, information):
    error = np.sqrt((len(estimates) - 2) * np.var(estimates[1:]))
    leverage = 1 - information[1:] / information[0]
    shares = leverage / (1 - leverage) ** 2
    t = stats.t(shares.sum() ** 2 / np.sum(shares**2) - 1)
    low, high = estimates[0] + error * np.array(t.interval(0.95))
    return [estimates[0], low, high, 2 * t.sf(abs(estimates[0]) / error)]


def mean_replicates(values, weights):
    information = weights.sum() - np.r_[0, weights]
    estimates = (values @ weights - np.r_[0, values * weights]) / np.maximum(information, 1e-9)
    return {
        "test": "one",
        "replicate": range(33),
        "information": information,
        "estimate": estimates,
    }


@pytest.mark.parametrize("mean", [0, -0.4, 3])
def test_the_jackknife_of_a_mean_is_students_t_test(run, mean):
    values = np.random.default_rng(0).normal(mean, size=32)
    expected = stats.ttest_1samp(values, 0)
    _, estimate, margin, p_value = run("jackknife_of", **mean_replicates(values, np.ones(32))).row(
        0
    )
    assert [estimate - margin, estimate + margin] == pytest.approx(expected.confidence_interval())
    assert p_value == pytest.approx(expected.pvalue, rel=1e-5)


@pytest.mark.parametrize("weights", [[1], [1, 1, 1], [500] + [1] * 31])
def test_a_few_folds_or_one_that_dominates_give_no_test(run, weights):
    replicates = mean_replicates(np.arange(32.0), np.pad(weights, (0, 32 - len(weights))) * 1.0)
    assert run("jackknife_of", **replicates).is_empty()


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.tuples(st.booleans(), st.none() | st.just(0.01) | st.floats(0, 1)), min_size=1))
def test_q_values_are_benjamini_hochberg_within_a_family(run, rows):
    families, p_values = zip(*rows, strict=True)
    p_values = pl.Series(p_values, dtype=pl.Float64)
    found = run("q_values_of", family=families, kept=families, p_value=p_values)
    assert found["q_value"].is_null().equals(found["p_value"].is_null())
    for family in found.drop_nulls().partition_by("kept"):
        expected = stats.false_discovery_control(family["p_value"])
        np.testing.assert_allclose(family["q_value"], expected, atol=1e-12)


@pytest.mark.parametrize(
    "triple", [("bank", "stone", "loan"), ("bank|pebble", "river|shore", "money|loan|absent")]
)
def test_trend_projects_pools_and_tests_the_stored_slopes(warehouse, triple):
    def stored(table, term):
        return warehouse.sql(f"from staging.{table}").filter(pl.col("word").is_in(term.split("|")))

    origin, goal = (np.mean(stored("context_means", t)["mean"].to_list(), 0) for t in triple[1:])
    rows = stored("context_slopes", triple[0]).sort("word", "replicate")
    along = np.array(rows["slope"].to_list()) @ (origin - goal) / np.sum((origin - goal) ** 2)
    information = rows["information"].to_numpy().reshape(-1, 33)
    pooled = np.average(along.reshape(-1, 33), axis=0, weights=information)
    expected = jackknife(pooled, information.sum(axis=0))

    found = warehouse.trend(*triple)
    assert found.select(TESTED).row(0) == pytest.approx(expected, rel=1e-4)
    family = [expected[-1], *warehouse.sql("from coordinate_trends")["p_value"]]
    assert found["q_value"].item() == pytest.approx(stats.false_discovery_control(family)[0], 1e-4)


def test_group_tests_are_jackknives_of_the_stored_replicates(warehouse):
    compared = warehouse.sql("from split_comparisons where target = 'shore'").row(0, named=True)
    level, trend = (
        jackknife(np.array(row["estimates"]), np.array(row["information"]))
        for row in warehouse.sql(
            "from staging.group_replicates where target = 'shore' order by measure"
        ).iter_rows(named=True)
    )
    names = ["difference", "difference_low", "difference_high", "p_value"]
    assert [compared[name] for name in names] == pytest.approx(level, rel=1e-4)
    assert [compared["trend_difference"], compared["trend_p_value"]] == pytest.approx(trend[::3])


@pytest.mark.parametrize("view", ["drift_rankings", "change_points", "split_rankings"])
def test_rankings_are_in_order_and_carry_their_q_values(warehouse, view):
    rows = warehouse.sql(f"from {view} order by rank")
    assert rows["rank"].to_list() == list(range(1, len(rows) + 1))
    size = rows["step" if view == "change_points" else "score"]
    assert size.is_sorted(descending=True, nulls_last=True)
    tested = rows.drop_nulls("p_value")
    np.testing.assert_allclose(tested["q_value"], stats.false_discovery_control(tested["p_value"]))
