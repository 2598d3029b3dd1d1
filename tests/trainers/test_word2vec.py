import numpy as np
import pytest

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.records import TokenStream
from semwarehouse_ingestion.vectors.trainers import schedule
from semwarehouse_ingestion.vectors.trainers.settings import ARCHITECTURES, resolve_settings
from semwarehouse_ingestion.vectors.trainers.static import train_static_vectors

either_trainer = pytest.mark.parametrize("trainer", ["native", "gensim"])


def train(stream, trainer, seed=0, words=200, on_progress=lambda _: None, **options):
    counts = np.maximum(np.bincount(stream.ids, minlength=words)[:words], 1)
    settings = resolve_settings(trainer, **{"dimensions": 20, **options})
    return train_static_vectors(stream, counts, settings, seed, on_progress)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_native_learns_what_gensim_learns(stream_of, topical_documents, cosines, architecture):
    stream = stream_of(topical_documents(800))
    native, gensim = (train(stream, t, architecture=architecture) for t in ("native", "gensim"))
    same_topic = np.equal.outer(np.arange(200) % 4, np.arange(200) % 4)
    assert cosines(native)[same_topic].min() > cosines(native)[~same_topic].max()
    assert np.abs(cosines(native) - cosines(gensim)).mean() < 0.05
    assert np.linalg.norm(native) == pytest.approx(np.linalg.norm(gensim), rel=0.03)


@either_trainer
def test_a_seed_fixes_the_vectors(stream_of, topical_documents, trainer):
    stream = stream_of(topical_documents(50))
    assert np.array_equal(train(stream, trainer, 7), train(stream, trainer, 7))
    assert not np.array_equal(train(stream, trainer, 7), train(stream, trainer, 8))


@either_trainer
def test_the_end_of_a_long_document_is_trained(stream_of, topical_documents, trainer):
    stream = stream_of([np.append(topical_documents(1, 12_000), [200, 201] * 100)])
    lengths = np.linalg.norm(train(stream, trainer, words=203, sample=1), axis=1)
    assert lengths[200] > 5 * lengths[202]


@either_trainer
def test_unknown_words_and_unlisted_runs_change_nothing(stream_of, topical_documents, trainer):
    documents = topical_documents(40)
    counts, settings = np.full(200, 8), resolve_settings(trainer, dimensions=20, epochs=1)

    def vectors(stream):
        return train_static_vectors(stream, counts, settings, 0, lambda _: None)

    listed = stream_of(documents).select(np.arange(0, 40, 2))
    assert np.array_equal(vectors(listed), vectors(stream_of(documents[::2])))
    assert np.array_equal(vectors(stream_of([[200, 5, 10**9], [7]])), vectors(stream_of([])))


@either_trainer
def test_a_read_only_memory_map_trains_alike(stream_of, topical_documents, trainer, tmp_path):
    stream = stream_of(topical_documents(20))
    np.save(tmp_path / "ids.npy", stream.ids)
    mapped = TokenStream(np.load(tmp_path / "ids.npy", mmap_mode="r"), stream.starts, stream.ends)
    assert np.array_equal(train(mapped, trainer), train(stream, trainer))


@either_trainer
def test_progress_counts_every_token_inside_one_document(stream_of, topical_documents, trainer):
    reports = []
    stream = stream_of([[], *topical_documents(1, 35_000)])
    train(stream, trainer, words=150, epochs=2, on_progress=reports.append)
    assert sum(reports) == 70_000
    assert max(reports) <= 10_000


@either_trainer
@pytest.mark.parametrize("words", [0, 1])
def test_next_to_no_vocabulary(stream_of, trainer, words):
    vectors = train(stream_of([[0, 0, 0]]), trainer, words=words, sample=1)
    assert vectors.shape == (words, 20)
    assert vectors.dtype == np.float32


def test_divergence_stops_training(stream_of, topical_documents, monkeypatch):
    monkeypatch.setattr(schedule, "FIRST_RATE", np.inf)
    with pytest.raises(SemwarehouseError, match="diverged"):
        train(stream_of(topical_documents(50)), "native", epochs=1)
