import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semwarehouse_ingestion.stats import sums as summing
from semwarehouse_ingestion.stats.background import median_shift, remove_background
from semwarehouse_ingestion.stats.drift import measure_drift
from semwarehouse_ingestion.stats.folds import FOLDS, shuffled
from semwarehouse_ingestion.stats.regressions import cell_means
from semwarehouse_ingestion.stats.space import context_space
from semwarehouse_ingestion.stats.sums import WINDOW, Design, Text
from tests.evidence.simulated import Table

NEIGHBORS = np.random.default_rng(0).normal(size=(60, 5)).astype(np.float32)
# Tokens of this word are marked as repeats.
REPEAT = 3


def batches(texts, fold, cell, cells, words):
    ends = np.cumsum([len(text) for text in texts])
    ids, words = np.concatenate(texts).astype(np.int32), np.array(words)
    documents = np.c_[np.r_[0, ends[:-1]], ends, 0 * ends]
    design = Design.of(documents, np.array(fold) % FOLDS, np.array(cell), np.ones((cells, 1)))
    text = Text(ids, np.packbits(ids == REPEAT, bitorder="little"))
    counts = np.bincount(ids, minlength=words.max() + 1)[words]
    return summing.sum_contexts(design, text, NEIGHBORS, words, counts)


def summed(*arguments):
    return Table(*map(np.concatenate, zip(*map(Table.of, batches(*arguments)), strict=True)))


# Word 70 has no vector, and a cell of -1 leaves the document out.
texts = st.lists(st.sampled_from([0, 1, 2, REPEAT, 9, 70]), min_size=1, max_size=20)
documents = st.lists(st.tuples(texts, st.integers(0, FOLDS - 1), st.integers(-1, 2)), min_size=1)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(documents)
def test_sums_are_those_of_the_definition(documents):
    words = [9, 0, 70, REPEAT]
    sums, weights = summed(*zip(*documents, strict=True), 3, words)

    expected_sums, expected_weights = np.zeros(sums.shape), np.zeros(weights.shape)
    for text, fold, cell in documents:
        for place, word in enumerate(text):
            near = [
                max(WINDOW + 1 - abs(place - other), 0) * NEIGHBORS[neighbor]
                for other, neighbor in enumerate(text)
                if neighbor not in (word, 70, REPEAT)
            ]
            length = np.linalg.norm(sum(near))
            if word in words[:3] and cell >= 0 and length > 0:
                at, weight = (words.index(word), fold, cell), text.count(word) ** -0.5
                expected_weights[at] += weight
                expected_sums[at] += weight * sum(near) / length
    np.testing.assert_allclose(weights, expected_weights, atol=1e-4)
    np.testing.assert_allclose(sums, expected_sums, atol=1e-4)


def test_a_small_memory_gives_the_same_sums(monkeypatch):
    rng = np.random.default_rng(1)
    arguments = rng.integers(20, size=(9, 3000)), range(9), rng.integers(2, size=9), 2, range(20)
    at_once = summed(*arguments)
    monkeypatch.setattr(summing, "USES_PER_PASS", 4000)
    monkeypatch.setattr(summing, "ROWS_PER_BATCH", 60)
    np.testing.assert_array_equal(at_once.sums, summed(*arguments).sums)


def test_a_frequent_word_is_sampled_whatever_words_share_its_task(monkeypatch):
    monkeypatch.setattr(summing, "DOCUMENTS_PER_WORD", 100)
    texts = [[0, 1] * 49] * 99 + [[0, 1, 2]]
    together, alone = (summed(texts, [0] * 100, [0] * 100, 1, words) for words in ([0, 2], [0]))
    assert together.weights[:, 0, 0] == pytest.approx([summing.MIN_DOCUMENTS_PER_FOLD * 7, 1])
    np.testing.assert_array_equal(together.sums[0], alone.sums[0])


def test_the_background_follows_style_but_not_the_mix_of_topics():
    rng = np.random.default_rng(2)
    late = np.arange(4000) // FOLDS % 2
    topic = rng.random(4000) < np.where(late, 0.8, 0.2)
    mixed = rng.integers(25, size=(4000, 30)) + 25 * topic[:, None]
    styled = np.where(late[:, None] & (rng.random(mixed.shape) < 0.3), 59, mixed)

    def change(texts):
        early, later = median_shift(batches(texts, range(4000), late, 2, range(50)))[:, :5]
        return later - early

    assert np.linalg.norm(change(mixed)) < 0.03
    assert change(styled) @ NEIGHBORS[59] / np.linalg.norm(NEIGHBORS[59]) > 0.3


def test_a_word_whose_contexts_stand_still_does_not_drift_as_the_style_changes():
    """Word 50 is in a fixed footer, and 51 keeps to words that the new style leaves alone."""
    rng = np.random.default_rng(3)
    cell = rng.integers(3, size=2000)
    body = rng.integers(4, 40, size=(2000, 30))
    body[rng.random(body.shape) < 0.1 * cell[:, None]] = 59
    aside = rng.integers(40, 50, size=(2000, 13))
    aside[:, 6] = 51
    footer = np.tile([*range(52, 58), 50, 58], (2000, 1))
    batch = summed(
        np.c_[body, aside, footer], range(2000), cell, 3, [50, 51, *range(4, 40)]
    ).batch()

    def p_values():
        return measure_drift(batch, cell_means(batch, np.ones(5, "f")), np.arange(3.0)).p_value

    assert p_values()[2:].max() < 0.001
    remove_background(batch, median_shift([batch]))
    assert p_values()[:2].min() > 0.1
    assert np.median(p_values()[2:]) > 0.2


def test_the_space_mutes_frequent_words_and_survives_collapsed_vectors():
    counts = np.array([10**6, *[100] * 58, 0])
    lengths = np.linalg.norm(context_space(NEIGHBORS, counts, counts.sum()).neighbors, axis=1)
    assert lengths[0] < lengths[1:-1].min() / 3
    assert lengths[-1] == 0
    collapsed = context_space(np.ones_like(NEIGHBORS), counts, counts.sum())
    assert all(np.isfinite(part).all() for part in collapsed)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.tuples(st.integers(-1, 4), st.integers(0, 6)), min_size=1))
def test_a_shuffle_keeps_blocks_together_and_single_documents_labels(rows):
    labels, blocks = np.array(rows).T
    rng = np.random.default_rng(0)
    assert len({*zip(shuffled(labels, blocks[:, None], rng), blocks, strict=True)}) == len(
        {*blocks}
    )
    assert sorted(shuffled(labels, np.arange(len(rows))[:, None], rng)) == sorted(labels)
