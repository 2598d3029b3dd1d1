import math

import numpy as np
import pytest
from scipy import stats


def value(sql, expression, *params):
    return sql(f"select {expression} as value", *params)[0]["value"]


def test_ratios_by_hand(sql):
    assert value(sql, "cosine_ratio([3, 4], [1, 0], [0, 2])") == pytest.approx(0.75)
    arrays = "[3, 4]::float[2], [1, 0]::float[2], [0, 2]::float[2]"
    assert value(sql, f"log_cosine_ratio({arrays})") == pytest.approx(math.log(0.75))


@pytest.mark.parametrize(
    "vectors",
    [
        "[1, 0], [0, 1], [1, 1]",
        "[1, 0], [1, 1], [0, 1]",
        "[1, 0], [-1, 1], [1, 1]",
        "[1, 0], [-1, 1], [-1, 2]",
        "[0, 0], [1, 1], [1, 2]",
        "null, [1, 1], [1, 2]",
        "['nan'::float, 1], [1, 1], [1, 2]",
    ],
)
def test_an_undefined_ratio_is_null(sql, vectors):
    assert value(sql, f"cosine_ratio({vectors})") is None
    assert value(sql, f"log_cosine_ratio({vectors})") is None


@pytest.mark.parametrize(
    ("points", "slope"),
    [
        ("(1, 2000), (0, 2002), (null, 2003), (-2, 2006)", -0.5),
        ("(1, 2000), (null, 2001)", None),
        ("(1, 2000), (2, 2000)", None),
    ],
)
def test_shift_slope(sql, points, slope):
    found = value(sql, f"(select shift_slope(y, x) from (values {points}) as points (y, x))")
    assert found == pytest.approx(slope)


@pytest.mark.parametrize("statistic", [0, 1e-4, -0.3, 1.96, 4, -9, 30])
def test_tail_probabilities_match_scipy(sql, statistic):
    normal = value(sql, "staging.normal_p_value(?::double)", statistic)
    assert normal == pytest.approx(2 * stats.norm.sf(abs(statistic)), rel=1e-6, abs=0)
    for degrees in (1, 2.5, 31, 5000):
        student = value(sql, "staging.t_p_value($1::double, $2::double)", statistic, degrees)
        assert student == pytest.approx(2 * stats.t.sf(abs(statistic), degrees), rel=1e-6, abs=0)


def exact(sql, values, is_chosen, size):
    ranks = (2 * stats.rankdata(values)).astype(int)
    call = "staging.subset_p_value($1::bigint[], $2::bigint, $3::bigint)"
    return value(sql, call, ranks.tolist(), size, int(ranks[is_chosen].sum()))


def test_five_positive_differences_are_no_finding(sql):
    assert exact(sql, np.arange(5), np.ones(5, bool), None) == 0.0625


@pytest.mark.parametrize("seed", range(12))
def test_exact_rank_tests_match_scipy(sql, seed):
    rng = np.random.default_rng(seed)
    has_ties = seed % 2
    count = rng.integers(4, 9 if has_ties else 40)
    values = rng.integers(1, 4, count) if has_ties else rng.random(count)
    size = int(rng.integers(2, count - 1))
    is_chosen = rng.permutation(count) < size
    method = stats.PermutationMethod() if has_ties else "exact"
    signed = stats.wilcoxon(np.where(is_chosen, values, -values), method=method)
    assert exact(sql, values, is_chosen, None) == pytest.approx(signed.pvalue)
    unpaired = stats.mannwhitneyu(values[is_chosen], values[~is_chosen], method=method)
    assert exact(sql, values, is_chosen, size) == pytest.approx(unpaired.pvalue)


@pytest.mark.parametrize(
    ("arguments", "verdict"),
    [
        ("null, 'gained', 0.1, 0.2, 0", "too little data"),
        ("0.01, 'gained', 0.1, 0.2, 0", "gained"),
        ("0.5, 'gained', -0.1, 0.3, 0", "unclear"),
        ("0.5, null, -0.04, 0.04, 0.2", "steady"),
        ("0.01, null, 0.01, 0.04, 0", "steady"),
        ("0.01, null, -0.04, 0.04, 0.2", "unclear"),
        ("0.5, null, null, null, null", "unclear"),
    ],
)
def test_steady_is_a_test_of_equivalence(sql, arguments, verdict):
    assert value(sql, f"staging.rate_verdict({arguments}, 0.05)") == verdict
