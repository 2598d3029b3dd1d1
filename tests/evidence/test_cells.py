import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from semwarehouse_ingestion.evidence import cells
from semwarehouse_ingestion.evidence.cells import FOLDS, WINDOW, Design
from semwarehouse_ingestion.evidence.space import context_space
from semwarehouse_ingestion.records import TokenStream

NEIGHBORS = np.random.default_rng(0).normal(size=(60, 5)).astype(np.float32)


def design_of(texts, hashes, cell, count):
    ends = np.cumsum([len(text) for text in texts])
    ids = np.concatenate(texts).astype(np.int32)
    ids.flags.writeable = False
    stream = TokenStream(ids, np.r_[0, ends[:-1]], ends)
    return Design.of(stream, np.array(hashes, np.uint64), np.array(cell), count)


def summed(design, background, words):
    batches = cells.sum_contexts(design, NEIGHBORS, background, np.array(words))
    copies = [(batch.sums.copy(), batch.weights.copy()) for batch in batches]
    return map(np.concatenate, zip(*copies, strict=True))


# Word 70 has no vector, and a cell of -1 leaves the document out.
texts = st.lists(st.sampled_from([0, 1, 2, 3, 9, 70]), min_size=1, max_size=20)
documents = st.lists(st.tuples(texts, st.integers(0, 2**64 - 1), st.integers(-1, 2)), min_size=1)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(documents)
def test_sums_are_those_of_the_definition(documents):
    words, background = [9, 0, 70], NEIGHBORS[:3] / 10
    sums, weights = summed(design_of(*zip(*documents, strict=True), 3), background, words)

    expected_sums, expected_weights = np.zeros(sums.shape), np.zeros(weights.shape)
    for text, hash_, cell in documents:
        for place, word in enumerate(text):
            near = [
                max(WINDOW + 1 - abs(place - other), 0) * NEIGHBORS[neighbor]
                for other, neighbor in enumerate(text)
                if neighbor not in (word, 70)
            ]
            length = np.linalg.norm(sum(near))
            if word in words and cell >= 0 and length > 0:
                at, weight = (words.index(word), hash_ % FOLDS, cell), text.count(word) ** -0.5
                expected_weights[at] += weight
                expected_sums[at] += weight * (sum(near) / length - background[cell])
    np.testing.assert_allclose(weights, expected_weights, atol=1e-4)
    np.testing.assert_allclose(sums, expected_sums, atol=1e-4)


def test_a_small_memory_gives_the_same_sums(monkeypatch):
    rng = np.random.default_rng(1)
    design = design_of(rng.integers(20, size=(9, 3000)), range(9), rng.integers(2, size=9), 2)
    background = np.zeros((2, 5), np.float32)
    at_once = list(summed(design, background, range(20)))
    monkeypatch.setattr(cells, "BYTES_A_PASS", 18000)
    monkeypatch.setattr(cells, "BYTES_A_BATCH", 4000)
    for whole, pieced in zip(at_once, summed(design, background, range(20)), strict=True):
        np.testing.assert_array_equal(whole, pieced)


def test_the_background_follows_style_but_not_the_mix_of_topics():
    rng = np.random.default_rng(2)
    late = np.arange(4000) % 2
    topic = rng.random(4000) < np.where(late, 0.8, 0.2)
    mixed = rng.integers(25, size=(4000, 30)) + 25 * topic[:, None]
    styled = np.where(late[:, None] & (rng.random(mixed.shape) < 0.3), 59, mixed)

    def change(texts):
        design = design_of(texts, range(4000), late, 2)
        return np.diff(cells.typical_shift(design, NEIGHBORS, np.arange(50)), axis=0)[0]

    assert np.linalg.norm(change(mixed)) < 0.03
    assert change(styled) @ NEIGHBORS[59] / np.linalg.norm(NEIGHBORS[59]) > 0.3


def test_the_space_mutes_frequent_words_and_survives_collapsed_vectors():
    counts = np.array([10**6, *[100] * 58, 0])
    lengths = np.linalg.norm(context_space(NEIGHBORS, counts, counts.sum()).neighbors, axis=1)
    assert lengths[0] < lengths[1:-1].min() / 10
    assert lengths[-1] == 0
    collapsed = context_space(np.ones_like(NEIGHBORS), counts, counts.sum())
    assert all(np.isfinite(part).all() for part in collapsed)
