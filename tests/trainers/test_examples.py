import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semwarehouse_ingestion.vectors.trainers.batches import batches, cut
from semwarehouse_ingestion.vectors.trainers.examples import (
    GROUP,
    Sampler,
    _alias_table,
    keep_probabilities,
)
from semwarehouse_ingestion.vectors.trainers.settings import resolve_settings

quick = settings(derandomize=True, deadline=None, max_examples=50)


def drawn(stream, counts, trainer="native", **options):
    """Every example as (sorted context, true word, negatives)."""
    sampler = Sampler(counts, resolve_settings(trainer, **{"sample": 1, **options}), 0)
    for batch in batches(cut(stream)[0]):
        for words, shared, own, outputs in sampler.examples(batch):
            assert outputs.max() < len(counts)
            for index, (first, size, centre) in enumerate(shared.tolist()):
                member, step = divmod(index, len(shared) // GROUP)
                run = [int(words[p + 2 * (p >= centre)]) for p in range(first, first + size)]
                for (whole, *others), rows in zip(own[index].tolist(), outputs[step], strict=True):
                    if whole:
                        context = sorted(run + others[: whole - size])
                        yield context, int(rows[member]), rows[GROUP:].tolist()


@quick
@given(st.lists(st.integers(0, 40), max_size=12), st.integers(1, 15))
def test_batches_hold_every_token_once_and_in_order(stream_of, lengths, limit):
    stream = stream_of([np.full(length, index) for index, length in enumerate(lengths)])
    pieces, document = cut(stream, limit)
    assert pieces.ids[pieces.starts].tolist() == document.tolist()
    positions = []
    for batch in batches(pieces, limit):
        assert 0 < batch.tokens <= limit
        for start, end in zip(batch.starts, batch.ends, strict=True):
            assert len(set(stream.ids[start:end])) == 1
            positions += range(start, end)
    assert positions == list(range(stream.tokens))


@quick
@given(st.lists(st.lists(st.integers(0, 12), max_size=15), max_size=6), st.integers(1, 5))
def test_contexts_skip_unknown_words_and_stay_in_their_document(stream_of, documents, window):
    expected = []
    for document in documents:
        known = [word for word in document if word < 10]
        for place, word in enumerate(known if len(known) > 1 else []):
            before, after = known[max(place - window, 0) : place], known[place + 1 :][:window]
            expected.append((sorted(before + after), word))
    examples = drawn(stream_of(documents), np.ones(10, int), "bernoulli", window=window)
    assert [(context, word) for context, word, _ in examples] == expected


def test_word2vec_windows_shrink_uniformly(stream_of):
    examples = drawn(stream_of([np.arange(9000)]), np.ones(9000, int), window=3)
    sizes = np.bincount([len(context) for context, _, _ in examples])
    assert sizes[[2, 4, 6]] / 9000 == pytest.approx(1 / 3, abs=0.02)


def test_skip_gram_pairs_each_word_with_each_neighbor(stream_of):
    # The buffers are refilled several times.
    options = {"architecture": "skip-gram", "window": 1}
    examples = drawn(stream_of([np.arange(6000)]), np.ones(6000, int), **options)
    expected = [([n], word) for word in range(6000) for n in (word - 1, word + 1) if 0 <= n < 6000]
    assert sorted((context, word) for context, word, _ in examples) == sorted(expected)


@quick
@given(st.integers(1, 30), st.integers(1, 6))
def test_skip_gram_takes_whole_windows(stream_of, length, window):
    options = {"architecture": "skip-gram", "window": window}
    examples = list(drawn(stream_of([np.arange(length)]), np.ones(length, int), **options))
    for word in range(length):
        seen = sorted(context for (context,), true, _ in examples if true == word)
        assert seen in [
            [other for other in range(length) if 0 < abs(other - word) <= reach]
            for reach in range(1, window + 1)
        ]


def test_the_largest_window_fits_the_buffers(stream_of):
    options = {"architecture": "skip-gram", "window": 100, "negatives": 100}
    examples = drawn(stream_of([np.arange(210)]), np.ones(210, int), **options)
    assert {word for _, word, _ in examples} == set(range(210))


def test_negatives_follow_counts_to_the_three_quarters(stream_of):
    counts = np.array([10_000, 3000, 500, 40, 1])
    examples = drawn(stream_of([np.zeros(20_000)]), counts, negatives=40)
    shares = np.bincount(np.ravel([negatives for _, _, negatives in examples])) / 800_000
    assert shares == pytest.approx(counts**0.75 / (counts**0.75).sum(), abs=0.003)


def test_subsampling_keeps_what_gensim_would(stream_of):
    from gensim.models import Word2Vec

    counts = np.array([20_000, 4000, 900, 100])
    model = Word2Vec(sample=0.01, min_count=1)
    model.build_vocab_from_freq(dict(enumerate(counts.tolist())))
    expected = model.wv.expandos["sample_int"] / 2**32
    assert keep_probabilities(counts, 0.01) == pytest.approx(expected, abs=1e-6)
    examples = drawn(stream_of([np.repeat(np.arange(4), counts)]), counts, sample=0.01)
    kept = np.bincount([word for _, word, _ in examples])
    assert kept / counts == pytest.approx(expected, rel=0.06)


@quick
@given(st.lists(st.integers(1, 6) | st.integers(1, 10**6), min_size=1, max_size=40))
def test_the_alias_table_gives_each_word_its_share(weights):
    weights = np.array(weights) ** 0.75
    thresholds, _, other = _alias_table(weights).T
    kept = thresholds / 2**32
    shares = (kept + np.bincount(other, 1 - kept, len(weights))) / len(weights)
    assert shares == pytest.approx(weights / weights.sum(), abs=1e-8)
