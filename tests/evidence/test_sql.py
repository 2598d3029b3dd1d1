"""The SQL tests against NumPy and SciPy."""

import duckdb
import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from semwarehouse import catalog

MACROS = {"q_values_of", "is_finding", "size"}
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

    over.sql = connection.sql
    yield over
    connection.close()


def stored(warehouse, table, words, **equal):
    return warehouse.sql(f"from staging.{table}").filter(pl.col("word").is_in(words), **equal)


def vectors(rows, column):
    scale = rows["scale"].to_numpy()[:, None] if "scale" in rows else 1
    values = np.array(rows[column].to_list())
    if bits := {"score": 5, "deviation": 10}.get(column):
        values = (values[:, :, None] >> np.arange(0, 50, bits)) % 2**bits - 2 ** (bits - 1)
        values = values.reshape(len(rows), -1)[:, : rows["dimensions"][0]]
    return values.astype(float) * scale


def by_fold(rows, values):
    total = np.zeros((32, *values.shape[1:]))
    np.add.at(total, rows["fold"].to_numpy(), values)
    return total


def jackknife(warehouse, triple, shift, comparison, information):
    """Moves the shift and both ends by each fold's error, and projects them again."""
    target, *ends = (term.split("|") for term in triple)
    axis, axis_errors, noise = 0, 0, 0
    for side, words in zip((1, -1), ends, strict=True):
        means = stored(warehouse, "context_means", words)
        folds = stored(warehouse, "context_folds", words, comparison="mean")
        axis += side * vectors(means, "mean").mean(axis=0)
        axis_errors += side * by_fold(folds, vectors(folds, "score")) / len(means)
        noise += means["noise"].sum() / len(means) ** 2
    folds = stored(warehouse, "context_folds", target, comparison=comparison)
    lost = by_fold(folds, folds["leverage"].to_numpy())
    errors = by_fold(folds, vectors(folds, "score")) / (information - lost)[:, None]

    def along(step):
        moved = axis + step * axis_errors
        return ((shift + step * errors) * moved).sum(axis=1) / (
            np.square(moved).sum(axis=1) - noise
        )

    estimate, error = along(0)[0], np.linalg.norm(along(1e-5) - along(0)) * 1e5 * np.sqrt(31 / 32)
    influence = lost / (information - lost) ** 2
    t = stats.t(influence.sum() ** 2 / np.sum(influence**2) - 1)
    return [
        estimate,
        *(estimate + error * np.array(t.interval(0.95))),
        2 * t.sf(abs(estimate) / error),
    ]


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
    "triple", [("bank", "stone", "loan"), ("bank|pebble", "river|shore", "money|loan")]
)
def test_trend_projects_pools_and_tests_the_stored_slices(warehouse, triple):
    rows = stored(warehouse, "context_slices", triple[0].split("|"), split="")
    weight, time = pl.col("weight").cast(float), pl.col("time")
    lags = rows.select(time - ((weight * time).sum() / weight.sum()).over("word"))[
        "time"
    ].to_numpy()
    weighted = lags * rows["weight"].to_numpy()
    slope = weighted @ vectors(rows, "deviation") / (weighted @ lags)
    expected = jackknife(warehouse, triple, slope, "trend", weighted @ lags)

    found = warehouse.trend(*triple)
    assert found.select(TESTED).row(0) == pytest.approx(expected, rel=1e-3)
    family = [expected[-1], *warehouse.sql("from coordinate_trends")["p_value"]]
    assert found["q_value"].item() == pytest.approx(stats.false_discovery_control(family)[0], 1e-3)


def test_group_tests_are_jackknives_of_the_stored_contrasts(warehouse):
    compared = warehouse.sql("from split_comparisons where target = 'shore'").row(0, named=True)
    rows = stored(warehouse, "group_contrasts", ["shore"]).sort("measure")
    level, trend = (
        jackknife(warehouse, ("shore", "river", "money"), np.array(shift), *rest)
        for shift, *rest in rows.select("estimate", "comparison", "information").iter_rows()
    )
    names = ["difference", "difference_low", "difference_high", "p_value"]
    assert [compared[name] for name in names] == pytest.approx(level, rel=1e-3)
    found = [compared["trend_difference"], compared["trend_p_value"]]
    assert found == pytest.approx(trend[::3], rel=1e-3)


@pytest.mark.parametrize(("since", "until"), [(None, None), (2003, None), (2002, 2003)])
def test_the_tested_slope_is_that_of_a_line_through_the_tested_positions(warehouse, since, until):
    is_chosen = pl.col("time").is_between(since or 0, (until or 9999) + 1)
    weights = stored(warehouse, "context_slices", ["bank"], split="").select("slice", "weight")
    rows = warehouse.positions("bank", "river", "loan").join(weights, on="slice").filter(is_chosen)
    line = np.polyfit(rows["time"], rows["tested_position"], 1, w=rows["weight"].sqrt())
    query = "from trend('bank', 'river', 'loan', since := ?, until := ?)"
    found = warehouse.sql(query, [since, until]).row(0, named=True)
    assert found["tested_slope"] == pytest.approx(line[0], rel=1e-4)
    assert found["slices_used"] == len(rows)


def test_fewer_years_give_a_wider_interval_and_one_year_none(warehouse):
    query = "from trend('shore', 'river', 'money', since := ?)"
    every, two, one, none = (
        warehouse.sql(query, [y]).row(0, named=True) for y in (0, 2004, 2005, 3000)
    )
    wide, narrow = (row["tested_slope_high"] - row["tested_slope_low"] for row in (two, every))
    assert wide / narrow == pytest.approx(np.sqrt(10 / 0.5), rel=0.25)
    assert one["verdict"] == none["verdict"] == "too little data"
    assert none["note"] == "no slice lies in these years"


@pytest.mark.parametrize(("word", "position"), [("river", 0.5), ("money", -0.5)])
def test_the_ends_lie_at_plus_and_minus_a_half(warehouse, corpus, word, position):
    rows = warehouse.positions(word, "river", "money")
    assert rows["tested_position"].mean() == pytest.approx(position, abs=0.02)
    having = corpus.filter(pl.col("text").str.contains(rf"(?i)\b{word}\b"))
    assert (
        rows["documents"].to_list() == having.group_by("year").len().sort("year")["len"].to_list()
    )


def test_groups_share_out_a_slices_documents_and_lie_about_its_position(warehouse):
    whole = warehouse.positions("bank", "river", "money")
    pooled = warehouse.sql(
        "select sum(documents)::int as documents, weighted_avg(tested_position, documents) as mean "
        "from split_positions where target = 'bank' group by time order by time"
    )
    assert pooled["documents"].to_list() == whole["documents"].to_list()
    np.testing.assert_allclose(pooled["mean"], whole["tested_position"], atol=0.05)


@pytest.mark.parametrize(
    ("given", "size"),
    [
        ("0.01, 0.8, false", "large"),
        ("0.01, 0.5, false", "moderate"),
        ("0.01, 0.4, false", "slight"),
        ("0.01, 0.8, true", "slight"),
        ("0.2, 0.8, false", None),
    ],
)
def test_only_findings_have_a_size_and_stop_words_a_slight_one(run, given, size):
    assert run.sql(f"select staging.size({given})").fetchall() == [(size,)]


@pytest.mark.parametrize("view", ["drift_rankings", "change_points", "split_rankings"])
def test_rankings_are_in_order_and_carry_their_q_values(warehouse, view):
    rows = warehouse.sql(f"from {view} order by rank")
    assert rows["rank"].to_list() == list(range(1, len(rows) + 1))
    size = rows["step" if view == "change_points" else "score"]
    assert size.is_sorted(descending=True, nulls_last=True)
    tested = rows.drop_nulls("p_value")
    np.testing.assert_allclose(tested["q_value"], stats.false_discovery_control(tested["p_value"]))
