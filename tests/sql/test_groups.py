from itertools import product

import numpy as np
import pytest
from scipy import stats

from tests.sql import tiny


def measures(triple, group):
    target, start, end = triple
    cosine_from, cosine_to = (
        np.mean([tiny.cosine(target, word, seed, group) for seed in tiny.SEEDS])
        for word in (start, end)
    )
    return {"cosine_from": cosine_from, "cosine_to": cosine_to, "ratio": cosine_from / cosine_to}


@pytest.mark.parametrize("triple", [tiny.TRIPLES[0], tiny.TRIPLES[-1], ("aa", "absent", "cc")])
def test_comparisons(sql, triple):
    of_triple = "where (target, from_word, to_word) = (?, ?, ?)"
    (general,) = sql(f"from split_comparisons {of_triple}", *triple)
    (plain,) = sql(f"from acceptance_comparison {of_triple}", *triple)
    for group, letter, name, documents in (
        ("false", "a", "not_accepted", 2),
        ("true", "b", "accepted", 7),
    ):
        assert general[f"group_{letter}"] == group
        for measure, value in {**measures(triple, group), "documents": documents}.items():
            expected = None if np.isnan(value) else pytest.approx(value)
            assert general[f"{measure}_{letter}"] == expected
            assert plain[f"{measure}_{name}"] == expected


@pytest.mark.parametrize("measure", ["cosine_from", "cosine_to", "ratio"])
def test_wilcoxon(sql, measure):
    a, b = (np.array([measures(t, g)[measure] for t in tiny.TRIPLES]) for g in tiny.GROUPS)
    differences = (a - b)[~np.isnan(a - b)]
    (row,) = sql("from split_tests where measure = ?", measure)
    assert row["pairs"] == len(differences)
    assert row["mean_difference"] == pytest.approx(differences.mean())
    ranks = stats.rankdata(abs(differences))
    sums = np.array(list(product((-1, 1), repeat=len(ranks)))) @ ranks
    assert row["p_value"] == pytest.approx(np.mean(abs(sums) >= abs(np.sign(differences) @ ranks)))
    assert "differ in size" in row["note"]
