import duckdb
import numpy as np
import pytest

from tests.sql import tiny

OF_TRIPLE = "where model = 'main' and (target, from_word, to_word) = (?, ?, ?)"


def numbers(rows, column):
    assert not any(row[column] != row[column] for row in rows), "NaN"
    return [np.nan if row[column] is None else row[column] for row in rows]


def close(expected):
    return pytest.approx(expected, rel=1e-6, nan_ok=True)


@pytest.mark.parametrize("triple", tiny.TRIPLES)
def test_positions(sql, triple):
    rows = sql(f"from coordinate_positions {OF_TRIPLE} order by time", *triple)
    expected = tiny.positions(triple)
    assert numbers(rows, "position") == close(expected.mean(axis=0))
    assert numbers(rows, "position_sd") == close(expected.std(axis=0, ddof=1))
    for column, word in (("cosine_from", triple[1]), ("cosine_to", triple[2])):
        cosines = [[tiny.cosine(triple[0], word, s, t) for s in tiny.SEEDS] for t in tiny.TIMES]
        assert numbers(rows, column) == close(np.mean(cosines, axis=1))
    assert all(row["note"] for row in rows if row["position"] is None)


@pytest.mark.parametrize("triple", [t for t in tiny.TRIPLES if len(tiny.lines(t))])
def test_trends(sql, triple):
    (row,) = sql(f"from coordinate_trends {OF_TRIPLE}", *triple)
    slopes, intercepts = tiny.lines(triple).T
    assert row["slope"] == close(slopes.mean())
    assert row["slope_sd"] == close(slopes.std(ddof=1))
    assert row["intercept"] == close(intercepts.mean())
    assert row["slices_used"] == np.isfinite(tiny.positions(triple)[0]).sum()
    assert row["toward"] == triple[2 if slopes.mean() < 0 else 1]


@pytest.mark.parametrize(
    ("triple", "has_slope", "said"),
    [
        (("aa", "gappy", "cc"), True, "4 of 5 slices used; no vector for gappy"),
        (("aa", "contrary", "cc"), True, "cosine at or below zero"),
        (("contrary", "bb", "cc"), True, "cosine at or below zero"),
        (("aa", "once", "cc"), False, "fewer than two slices"),
        (("aa", "absent", "cc"), False, "no vector for absent"),
        (("aa|absent", "bb", "cc"), False, "no vector for absent"),
        (("aa|gappy", "bb", "cc|dd"), True, "no vector for gappy"),
    ],
)
def test_notes(sql, triple, has_slope, said):
    (row,) = sql(f"from coordinate_trends {OF_TRIPLE}", *triple)
    assert (row["slope"] is not None) == has_slope
    assert said in row["note"]


def test_macros_fold_their_words_and_give_the_views_rows(sql):
    call, triple = "[' AA', 'gappy', ''], 'Bb', 'cc, dd'", tiny.TRIPLES[-1]
    stored = sql(f"from coordinate_positions {OF_TRIPLE} order by time", *triple)
    assert sql(f"from positions({call})") == [pytest.approx(row) for row in stored]
    (asked,) = sql(f"from trend({call})")
    (tracked,) = sql(f"from coordinate_trends {OF_TRIPLE}", *triple)
    for column in ("slope", "slope_sd", "intercept", "slices_used", "toward"):
        assert asked[column] == pytest.approx(tracked[column])


def test_an_untracked_triple_in_another_model(sql):
    (row,) = sql("from trend('xx', 'aa', 'bb', model := 'other')")
    assert row["slope"] == close(tiny.lines(("xx", "aa", "bb"), "other")[:, 0].mean())


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("trend('gapy', 'aa', 'bb')", 'Unknown word "gapy".*Did you mean: gappy'),
        ("positions('aa', 'bb', 'contrry')", "Did you mean: contrary"),
        ("nearest('gapy')", "Did you mean: gappy"),
        ("trend('aa|gapy|bb', 'cc', 'dd')", 'Unknown word "gapy"'),
        ("nearest('aa bb')", "--phrases"),
        ("nearest(null)", "Unknown word"),
        ("trend('aa', 'bb', 'cc', model := 'mian')", "The models are: main, other"),
    ],
)
def test_mistakes_are_errors_even_when_only_counted(sql, call, said):
    with pytest.raises(duckdb.Error, match=said):
        sql(f"select count(*) from {call}")


def test_robustness(sql):
    fitted = [t for t in tiny.TRIPLES if len(tiny.lines(t))]
    signs = [[np.sign(tiny.lines(t, m)[:, 0].mean()) for m in tiny.MODELS] for t in fitted]
    (row,) = sql("from trend_robustness")
    assert (row["model_a"], row["model_b"], row["triples"]) == ("main", "other", len(fitted))
    assert row["same_sign_share"] == close(np.mean([a == b for a, b in signs]))
