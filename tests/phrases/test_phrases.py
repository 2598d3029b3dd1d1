"""Phrase candidates, and --phrases auto."""

import numpy as np
import polars as pl
import pytest

import semwarehouse as sw
from semwarehouse_ingestion import optional
from semwarehouse_ingestion.analyses.phrases import finding as phrases
from tests.corpora import WORDS

CHEAP = {"dimensions": 4, "epochs": 1, "seeds": (0,), "jobs": 1, "quiet": True}


def planted(years):
    rng = np.random.default_rng(years)
    phrases = ["Monte Carlo", "rule of law", "hot dog"]
    rows = [
        (year, " ".join(rng.permutation([*rng.choice(WORDS[3:6].ravel(), 60), *phrases])))
        for year in years
        for _ in range(30)
    ]
    return pl.DataFrame(rows, ["year", "text"], orient="row")


@pytest.mark.rebuilds
def test_found_phrases_are_joined_in_the_build_and_in_what_is_added(tmp_path):
    pytest.importorskip("gensim")
    sw.build(planted([2001, 2002]), tmp_path, phrases="auto", **CHEAP).close()
    with sw.open(tmp_path) as warehouse:
        warehouse.add(planted([2003]), quiet=True, jobs=1)
        joined = warehouse.sql("select word, slice, count from word_counts where '_' in word")
    assert sorted(joined.rows()) == [
        (word, year, 30)
        for word in ("hot_dog", "monte_carlo", "rule_of_law")
        for year in ("2001", "2002", "2003")
    ]


def test_without_gensim_the_build_stops_at_once_and_says_why(tmp_path, monkeypatch):
    monkeypatch.setattr(optional, "find_spec", lambda _: None)
    with pytest.raises(sw.SemwarehouseError, match="--phrases auto needs gensim"):
        sw.build(planted([2001, 2002]), tmp_path / "out", phrases="auto", **CHEAP)
    assert not (tmp_path / "out").exists()


def test_phrases_found_in_a_sample_are_counted_in_all_and_never_across_documents(monkeypatch):
    monkeypatch.setattr(phrases, "SAMPLE_TOKENS", 500)
    # Each document is "york ... new york ... new", so the next one seems to finish a phrase.
    filler = np.random.default_rng(0).integers(2, 42, (100, 20))
    ids = np.insert(filler, [0, 10, 10, 20], [1, 0, 1, 0], axis=1).ravel().astype(np.int32)
    words = pl.DataFrame({"word": ["new", "york", *WORDS.ravel()[2:42]], "count": np.bincount(ids)})
    starts = np.arange(100) * 24
    phrasing = phrases.Phrasing(words, np.zeros(len(words), bool))
    stream = phrases.TokenStream(ids, starts, starts + 24)
    keys = phrasing.likely(stream)
    found = phrasing.candidates(keys, phrasing.count(keys, stream), 100)
    assert found.filter(phrase="new york").select("count", "documents").rows() == [(100, 100)]


def test_phrase_candidates_are_counted_exactly(words, texts):
    found = dict(words.sql("select phrase, count from phrase_candidates").iter_rows())
    for phrase in ("boom town", "rule of law"):
        assert found[phrase] == texts["text"].str.count_matches(phrase).sum()
    assert not set(WORDS[3:6].ravel()) & {word for phrase in found for word in phrase.split()}
