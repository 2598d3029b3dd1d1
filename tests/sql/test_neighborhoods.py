from collections import Counter

import numpy as np
import pytest
from scipy import stats

from tests.sql import tiny


def neighbors(word, k):
    """For each slice where the word has a vector, its k nearest."""
    found = {label: [other for other, _ in tiny.nearest(word, label, k)] for label in tiny.TIMES}
    return {label: words for label, words in found.items() if words}


def stability(word, k):
    by_slice = neighbors(word, k)
    counts = Counter(other for words in by_slice.values() for other in words)
    return sum(count for _, count in counts.most_common(k)) / k / len(by_slice)


@pytest.mark.parametrize(
    ("query", "word"),
    [
        ("neighbors where model = 'main' and word = 'gappy' and rank <= 7", "gappy"),
        ("nearest('Gappy', k := 7)", "gappy"),
        ("nearest(['aa', 'bb'], k := 7)", "aa|bb"),
    ],
)
def test_neighbors(sql, query, word):
    rows = sql(f"from {query} order by time, rank")
    expected = [pair for label in tiny.TIMES for pair in tiny.nearest(word, label, 7)]
    assert [row["neighbor"] for row in rows] == [other for other, _ in expected]
    assert [row["similarity"] for row in rows] == pytest.approx([s for _, s in expected], abs=1e-5)


@pytest.mark.parametrize("k", [5, 10, 20])
def test_stability_and_its_test(sql, k):
    rows = sql("from stability where model = 'main' and k = ?", k)
    scores = {word: round(stability(word, k), 12) for word in tiny.WORDS if word != "once"}
    assert {row["word"]: row["score"] for row in rows} == pytest.approx({**scores, "once": None})

    def words_of(terms):
        return {word for term in terms for word in term.split("|")} & scores.keys()

    as_target = words_of(triple[0] for triple in tiny.TRIPLES)
    as_end = words_of(term for triple in tiny.TRIPLES for term in triple[1:])
    assert as_target & as_end
    targets, ends = ([scores[word] for word in words] for words in (as_target, as_end - as_target))
    drawn = stats.PermutationMethod(20_000, rng=0)
    expected = stats.mannwhitneyu(targets, ends, method=drawn)
    (row,) = sql("from stability_tests where model = 'main' and k = ?", k)
    assert row["u_statistic"] == expected.statistic
    assert row["p_value"] == pytest.approx(expected.pvalue, abs=0.02)
    assert row["target_mean"] == pytest.approx(np.mean(targets))
    assert row["coordinate_mean"] == pytest.approx(np.mean(ends))


def test_candidates_are_the_words_whose_neighbors_change(sql):
    rows = sql("from target_candidates where model = 'main' order by rank")
    assert {row["word"] for row in rows} == set(tiny.WORDS) - {"once"}
    assert [row["stability"] for row in rows] == sorted(row["stability"] for row in rows)
    for row in rows:
        by_slice = list(map(set, neighbors(row["word"], 10).values()))
        assert row["changing_neighbors"] == len(set.union(*by_slice) - set.intersection(*by_slice))


def distance(word, first, last):
    pairs = [[tiny.VECTORS["main", s, t, word] for t in (first, last)] for s in tiny.SEEDS]
    cosines = [a @ b / np.linalg.norm(a) / np.linalg.norm(b) for a, b in pairs]
    return np.mean([np.linalg.norm(a - b) for a, b in pairs]), 1 - np.mean(cosines)


def test_raw_drift(sql):
    rows = {row["word"]: row for row in sql("from drift_rankings where model = 'main'")}
    assert rows.pop("once")["cosine_drift"] is None
    for word, row in rows.items():
        drifts = row["euclidean_drift"], row["cosine_drift"]
        assert drifts == pytest.approx(distance(word, "2001", "2006"), abs=1e-5)
        early, late = (set(neighbors(word, 10)[label]) for label in ("2001", "2006"))
        assert row["neighbor_overlap"] == pytest.approx(len(early & late) / 10)


def test_raw_steps_span_a_gap(sql):
    rows = sql("from change_points where model = 'main' and word = 'gappy' order by time")
    spans = [("2001", "2002"), ("2002", "2005"), ("2005", "2006")]
    steps = {row["slice"]: row["euclidean_step"] for row in rows if row["euclidean_step"]}
    assert steps == pytest.approx({b: distance("gappy", a, b)[0] for a, b in spans}, abs=1e-5)
