import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from semwarehouse_ingestion.analyses.senses.anchors import (
    UNKNOWN,
    anchored_patterns,
    make_anchors,
    recognize,
)
from semwarehouse_ingestion.analyses.senses.change import change_score
from semwarehouse_ingestion.analyses.senses.clustering import find_patterns, unit
from semwarehouse_ingestion.analyses.senses.space import GRAIN
from semwarehouse_ingestion.analyses.senses.state import label_of
from semwarehouse_ingestion.analyses.senses.themes import Background, find_themes
from semwarehouse_ingestion.analyses.senses.uses import NO_WORD, OFFSETS, find_uses, uses_at
from semwarehouse_ingestion.records import TokenStream

DIMENSIONS = 100


def uses_of(shares, seed, count=800):
    """Each sense has a direction, and three set phrases that are as far apart as the senses are."""
    rng = np.random.default_rng(seed)
    sense = rng.choice(len(shares), count, p=shares)
    themes = unit(rng.normal(size=(len(shares), DIMENSIONS)))
    phrases = unit(rng.normal(size=(len(shares), 3, DIMENSIONS)))
    noise = 1.5 * unit(rng.normal(size=(count, DIMENSIONS)))
    return unit(themes[sense] + phrases[sense, rng.integers(3, size=count)] + noise), sense


def senses_of(vectors, documents=None):
    documents = np.arange(len(vectors)) if documents is None else documents
    return find_patterns(vectors, documents, GRAIN).assign(vectors)


@pytest.mark.parametrize("shares", [[1], [0.8, 0.2], [0.5, 0.3, 0.2]])
def test_the_data_decides_how_many_senses_and_phrases_are_none(shares):
    for seed in range(3):
        vectors, truth = uses_of(shares, seed)
        found = senses_of(vectors)
        assert found.max() + 1 == len(shares)
        assert adjusted_rand_score(truth, found) > 0.9
        assert np.all(np.diff(np.bincount(found)) < 0)


@pytest.mark.parametrize("count", [30, 200, 1600])
def test_noise_and_a_single_phrase_have_one_sense(count):
    noise = unit(np.random.default_rng(count).normal(size=(count, DIMENSIONS)))
    assert not senses_of(noise).any()
    assert not senses_of(noise[:1].repeat(count, axis=0)).any()


def test_one_document_makes_no_sense_of_its_own():
    vectors, truth = uses_of([0.7, 0.3], 0)
    assert not senses_of(vectors, np.where(truth == 1, 0, np.arange(len(truth)))).any()


def test_the_change_score_follows_the_mix_and_not_the_size_of_the_sample():
    vectors, truth = uses_of([0.5, 0.5], 0, 2000)
    alike = [change_score(vectors[:size], vectors[-size:]) for size in (20, 1000)]
    assert alike[0] == pytest.approx(alike[1], abs=0.1)
    assert change_score(vectors[truth == 0], vectors[truth == 1]) > max(alike) + 0.2


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.lists(st.integers(0, 4), min_size=1, max_size=20), min_size=1, max_size=6))
def test_uses_and_windows_are_those_of_each_document(documents):
    ends = np.cumsum([len(document) for document in documents])
    ids = np.concatenate(documents).astype(np.int32)
    # As in a corpus, the documents are not in the order of their places.
    stream = TokenStream(ids, np.r_[0, ends[:-1]][::-1], ends[::-1])
    for word, uses in zip([3, 1], find_uses(stream, np.array([3, 1]), np.ones(2)), strict=True):
        expected = [
            [
                text[n] if 0 <= n < len(text) and text[n] != word else NO_WORD
                for n in place + OFFSETS
            ]
            for text in documents[::-1]
            for place in np.flatnonzero(np.array(text) == word)
        ]
        assert uses.windows(stream).tolist() == expected
        assert np.array_equal(uses_at(stream, np.flatnonzero(ids == word)), uses)
        distinct = len(set(uses.documents))
        assert len(set(uses.documents[uses.spread(stream)[:distinct]])) == distinct


def test_a_frequent_word_is_thinned_evenly():
    stream = TokenStream(np.zeros(10_000, np.int32), np.array([0, 9000]), np.array([9000, 10_000]))
    (uses,) = find_uses(stream, np.array([0]), np.array([0.1]))
    assert np.bincount(uses.documents) == pytest.approx([900, 100], abs=3)
    assert np.array_equal(uses_at(stream, np.arange(10_000), 0.1), uses)


@pytest.mark.parametrize(("documents_keep_to_one", "senses"), [(True, 2), (False, 1)])
def test_like_names_are_parted_and_set_phrases_are_not(documents_keep_to_one, senses):
    rng = np.random.default_rng(0)
    shared, *own = unit(rng.normal(size=(3, DIMENSIONS)))
    truth = (
        rng.integers(2, size=400).repeat(3) if documents_keep_to_one else rng.integers(2, size=1200)
    )
    noise = unit(rng.normal(size=(1200, DIMENSIONS)))
    vectors = unit(2 * shared + np.array(own)[truth] + noise)
    # A few documents have both, which would otherwise be enough to join them.
    documents = np.where(rng.random(1200) < 0.1, rng.integers(400, size=1200), np.arange(1200) // 3)
    assert senses_of(vectors, documents).max() + 1 == senses


def test_a_label_is_not_led_by_one_units_word():
    windows = np.full((100, len(OFFSETS)), NO_WORD, np.int32)
    windows[:40, 11], windows[40:60, 11], windows[:, 3] = 0, 1, 2
    background = Background(np.full(3, 1e-4), np.array([False, False, True]))
    documents = np.arange(100)
    for cases, expected in ((documents, [0, 1]), (documents.clip(39), [1, 0])):
        units = np.stack([documents, cases], axis=1).astype(np.uint64)
        (theme,) = find_themes(windows, 0 * documents, documents, units, background)
        assert theme.tolist() == expected


def test_merged_themes_take_turns():
    river, money = ["river", "shore", "mud", "fish"], ["money", "loan", "rate", "debt"]
    assert label_of([river, money]) == "river, money, shore, loan, mud"


@pytest.mark.parametrize("lost", [[0, 1], [0, 2], [1, 2]])
def test_a_use_is_recognized_by_any_one_key(lost):
    rng = np.random.default_rng(0)
    keys, senses = rng.integers(2**32, size=(200, 3), dtype="<u4"), rng.choice([0, 2], 200)
    anchors = make_anchors(keys[:150], senses[:150])
    keys[:, lost] += 1
    assert recognize(anchors, keys).tolist() == [*senses[:150], *[UNKNOWN] * 50]
    assert set(recognize(anchors, keys[145:])) == {UNKNOWN}


def test_anchored_senses_stay_apart_and_a_new_one_is_still_found():
    vectors, truth = uses_of([0.4, 0.3, 0.3], 0)
    known = np.array([4, 1, UNKNOWN])[truth]
    fresh, documents = (truth == 2) * 1, np.arange(len(truth))
    found = anchored_patterns(vectors, documents, GRAIN, known, fresh, 5).assign(vectors)
    assert np.mean(found == np.array([4, 1, 5])[truth]) > 0.95
