"""Shares and their test, on vectors whose senses overlap."""

import duckdb
import numpy as np
import pytest
from scipy.stats import false_discovery_control

from semwarehouse import catalog
from semwarehouse_ingestion.analyses.senses.assigning import Assignment
from semwarehouse_ingestion.analyses.senses.clustering import Patterns, unit
from semwarehouse_ingestion.analyses.senses.shares import Evidence, share_intervals, share_tests

SENSES = np.arange(2)


def measured(shares, seed, sizes=(150,) * 5):
    """The second sense has these shares. About one use in twelve is nearer to the wrong one."""
    rng = np.random.default_rng(seed)
    slices = np.arange(len(sizes)).repeat(sizes)
    documents = np.arange(len(slices))
    truth = (rng.random(len(slices)) < np.array(shares)[slices]) * 1
    means = unit(rng.normal(size=(2, 100)))
    vectors = unit(0.2 * means[truth] + unit(rng.normal(size=(len(slices), 100))))
    patterns = Patterns(0.2 * means, SENSES)
    assignment = Assignment.of(
        patterns, vectors.__getitem__, documents, slices < 0, slices, len(sizes)
    )
    units = documents[:, None].astype(np.uint64)
    evidence = Evidence(units, 0 * slices, slices, slices < 0, np.arange(len(sizes)) * 1.0)
    given = evidence, documents, assignment.weights, assignment, SENSES
    nearest = np.bincount(slices, patterns.assign(vectors)) / sizes
    return share_intervals(*given), share_tests(*given), nearest


def test_a_sense_that_does_not_exist_yet_has_no_share():
    truth = [0, 0, 0.4, 0.8, 0.9]
    runs = [measured(truth, seed) for seed in range(10)]
    assert np.mean([nearest[0] for *_, nearest in runs]) > 0.05
    first = [intervals["share"][1, :2] for intervals, *_ in runs]
    assert np.mean(first) < 0.02 and np.median(first) == 0
    covered = [(i["share_low"][1] <= truth) & (truth <= i["share_high"][1]) for i, *_ in runs]
    assert np.mean(covered) >= 0.9
    assert all(tests["p_value"][1] < 1e-6 and tests["change"][1] > 0.6 for _, tests, _ in runs)


def test_shares_that_stay_raise_few_alarms():
    p_values = [measured([0.3] * 5, seed)[1]["p_value"][1] for seed in range(100)]
    assert np.mean(np.less(p_values, 0.05)) <= 0.08


def test_a_thin_end_is_pooled_with_its_neighbour():
    share = measured([0.5] * 5, 0, (3, 50, 3, 50, 50))[0]["share"][1]
    assert share[0] == share[1] != share[2] and share[3] != share[4]


def test_a_word_outside_the_family_meets_its_threshold_and_moves_nothing():
    p_values = np.random.default_rng(0).random(40) ** 4
    with duckdb.connect() as connection:
        connection.execute("create schema staging")
        connection.execute(catalog.upstream(["staging.sense_q_values_of"])[0].sql)
        connection.execute(
            "create table tests as select 'm' as model, 'e' as encoder, unnest(?) as p_value, "
            "unnest(range(80)) as number, number < 40 as in_family",
            [[*p_values, *p_values[:20], *p_values[20:] * 0.9]],
        )
        found = connection.sql("from staging.sense_q_values_of('tests') order by number").pl()
    q_values, expected = found["q_value"].to_numpy(), false_discovery_control(p_values)
    assert q_values[:60] == pytest.approx([*expected, *expected[:20]])
    assert np.all((found["p_value"].to_numpy() <= q_values)[60:] & (q_values[60:] <= expected[20:]))
