import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.vectors.trainers import bernoulli
from semwarehouse_ingestion.vectors.trainers.rounds import DatedPieces, held_out_documents
from semwarehouse_ingestion.vectors.trainers.settings import resolve_settings

quick = settings(derandomize=True, deadline=None, max_examples=50)
SLICES = np.arange(1600) // 3 % 4


def fit(stream, slices, steps=(0, 1, 2, 3), seed=0, on_progress=lambda _: None, **options):
    options = {"dimensions": 20, "epochs": 4, "negatives": 5, "sample": 1, **options}
    return bernoulli.train_bernoulli(
        stream,
        np.asarray(slices, np.int64),
        np.array(steps, float),
        np.bincount(stream.ids),
        resolve_settings("bernoulli", **options),
        seed,
        on_progress,
    )


def held_out(model):
    return model.log[-1].held_out_l_pos + model.log[-1].held_out_l_neg


def moves(model):
    return np.linalg.norm(np.diff(model.vectors, axis=0), axis=2).mean(axis=1)


@pytest.fixture(scope="module")
def changing(stream_of, topical_documents):
    """Words 0 and 1 trade topics between slices 1 and 2."""
    documents = topical_documents(len(SLICES))
    documents[(SLICES[:, None] >= 2) & (documents < 2)] ^= 1
    return stream_of(documents)


@pytest.fixture(scope="module")
def model(changing):
    return fit(changing, SLICES, smoothness=100)


def test_changed_words_drift_most_and_at_the_right_time(model, cosines):
    drift = np.linalg.norm(model.vectors[-1] - model.vectors[0], axis=1)
    assert set(np.argsort(-drift)[:2]) == {0, 1}
    assert np.linalg.norm(np.diff(model.vectors[:, 0], axis=0), axis=1).argmax() == 1
    first, last = cosines(model.vectors[0])[0], cosines(model.vectors[-1])[0]
    assert first[4] > first[5] and last[5] > last[4]


def test_held_out_text_prefers_the_dynamic_model(stream_of, topical_documents):
    documents = topical_documents(len(SLICES))
    documents[(SLICES[:, None] >= 2) & (documents < 40)] ^= 1
    stream = stream_of(documents)
    static = fit(stream, SLICES * 0, steps=[0])
    assert static.vectors.shape == (1, 200, 20)
    assert held_out(fit(stream, SLICES, smoothness=100)) > held_out(static) + 0.02


def test_log_has_a_static_epoch_and_improves(model):
    assert [(row.epoch, row.is_static) for row in model.log] == [(e, e == 0) for e in range(5)]
    first, last = model.log[0], model.log[-1]
    assert first.l_pos + first.l_neg < last.l_pos + last.l_neg < 0
    assert held_out(model) == pytest.approx(last.l_pos + last.l_neg, abs=0.1)
    steps = np.diff(model.vectors, axis=0)
    squares = (model.contexts**2).sum() + (model.vectors[0] ** 2).sum() + 100 * (steps**2).sum()
    assert last.l_prior == pytest.approx(-squares / 2 / (1440 * 40), rel=1e-3)


def test_larger_lambda_moves_words_less(changing, model):
    assert (moves(fit(changing, SLICES, smoothness=1e5)) < moves(model) / 10).all()


def test_a_gap_allows_a_longer_step(changing):
    steps = moves(fit(changing, SLICES, steps=[0, 1, 2, 30]))
    assert steps[2] > 3 * steps[0]


def test_a_tiny_or_empty_slice_costs_the_others_nothing(changing, model, cosines):
    slices = SLICES.copy()
    slices[0] = 5
    extended = fit(changing, slices, steps=range(6), smoothness=100)
    assert held_out(extended) == pytest.approx(held_out(model), abs=0.02)
    for vectors in extended.vectors[4:]:
        assert np.abs(cosines(vectors) - cosines(extended.vectors[3])).mean() < 0.05


def test_held_out_documents_are_not_learned_from(stream_of, topical_documents):
    documents = topical_documents(100)
    reversed_tenth = documents.copy()
    reversed_tenth[9::10] = documents[9::10, ::-1]
    one, other = (fit(stream_of(d), SLICES[:100]) for d in (documents, reversed_tenth))
    assert np.array_equal(one.vectors, other.vectors)
    assert held_out(one) != held_out(other)


def test_a_few_documents_train_with_nothing_held_out(stream_of, topical_documents):
    stream, reports = stream_of(topical_documents(3)), []
    model = fit(stream, [0, 1, 3], on_progress=reports.append)
    assert model.log[-1].held_out_l_pos is None
    assert sum(reports) == 5 * stream.tokens
    assert not np.array_equal(model.vectors, fit(stream, [0, 1, 3], seed=1).vectors)


def test_progress_includes_the_held_out_text(changing):
    reports = []
    fit(changing, SLICES, epochs=1, on_progress=reports.append)
    assert sum(reports) == 2 * changing.tokens


def test_divergence_stops_training_at_once(changing, monkeypatch):
    monkeypatch.setattr(bernoulli, "_ALPHA_RATE", 1e6)
    reports = []
    with pytest.raises(SemwarehouseError, match="diverged"):
        fit(changing, SLICES, on_progress=reports.append)
    assert sum(reports) < changing.tokens


@quick
@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 3)), min_size=10, max_size=60))
def test_every_slice_with_text_keeps_some_to_train_on(stream_of, documents):
    slices, lengths = np.array(documents).T
    is_held_out = held_out_documents(stream_of([np.zeros(n) for n in lengths]), slices)
    assert set(slices[(lengths > 0) & ~is_held_out]) == set(slices[lengths > 0])
    assert is_held_out.sum() <= len(documents) // 10


@quick
@given(st.lists(st.integers(0, 4), max_size=60), st.integers(1, 8))
def test_rounds_share_out_each_slice_evenly(stream_of, slices, rounds):
    slices = np.array(slices, np.int64)
    text = DatedPieces.of(stream_of(slices[:, None]), slices, slices >= 0)
    read, shares = [], np.zeros((rounds, 5))
    for turn, pieces in enumerate(text.deal(rounds, np.random.default_rng(0))):
        for index, batch in pieces.batches():
            assert (batch.ids[batch.starts] == index).all()
            read += batch.starts.tolist()
            shares[turn, index] += batch.tokens
    assert sorted(read) == list(range(len(slices)))
    assert np.ptp(shares, axis=0).max() <= 1
