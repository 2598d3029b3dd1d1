import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from semwarehouse_ingestion.config import TrainSettings
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.vectors.trainers.bernoulli import train_bernoulli
from semwarehouse_ingestion.vectors.trainers.settings import memory_needed, resolve_settings
from semwarehouse_ingestion.vectors.trainers.static import warm_up


def test_none_means_the_trainers_own_default():
    assert resolve_settings("native", window=None, smoothness=None) == TrainSettings()
    assert resolve_settings("bernoulli", smoothness=None, window=9).smoothness == 1000
    assert resolve_settings("bernoulli", smoothness=None, window=9).window == 9


def test_equal_numbers_give_settings_that_print_alike():
    typed = resolve_settings("bernoulli", smoothness=10, sample=1, window=np.int64(3))
    assert repr(typed) == repr(resolve_settings("bernoulli", smoothness=10.0, sample=1.0, window=3))


@pytest.mark.parametrize(
    ("trainer", "given", "named"),
    [
        ("glove", {}, "--trainer"),
        ("native", {"architecture": "skipgram"}, "--architecture"),
        ("bernoulli", {"architecture": "skip-gram"}, "--architecture"),
        ("native", {"dimensions": 0}, "--dimensions"),
        ("native", {"dimensions": 10**6}, "--dimensions"),
        ("native", {"window": -1}, "--window"),
        ("native", {"window": 2.5}, "--window"),
        ("native", {"epochs": True}, "--epochs"),
        ("native", {"epochs": "5"}, "--epochs"),
        ("gensim", {"negatives": 0}, "--negatives"),
        ("gensim", {"min_count": 0}, "--min-count"),
        ("native", {"sample": 0}, "--sample"),
        ("native", {"sample": float("nan")}, "--sample"),
        ("native", {"smoothness": 1000}, "--lambda"),
        ("bernoulli", {"smoothness": 0}, "--lambda"),
        ("bernoulli", {"smoothness": float("inf")}, "--lambda"),
        ("native", {"depth": 3}, "depth"),
    ],
)
def test_nonsense_is_refused_by_name(trainer, given, named):
    with pytest.raises(SemwarehouseError, match=named):
        resolve_settings(trainer, **given)


def test_memory_estimate_follows_what_training_allocates(stream_of):
    settings = resolve_settings("bernoulli", dimensions=20, epochs=1)
    words, slices = 20_000, 12
    stream = stream_of(np.arange(words).reshape(100, -1))
    warm_up(settings)
    tracemalloc.start()
    arguments = np.arange(100) % slices, np.arange(slices, dtype=float), np.ones(words, int)
    train_bernoulli(stream, *arguments, settings, 0, lambda _: None)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    estimate = memory_needed(settings, words, slices) - memory_needed(settings, 0, slices)
    assert peak < estimate < 1.5 * peak


def test_choosing_a_trainer_loads_none():
    code = (
        "import sys, semwarehouse_ingestion.vectors.trainers.static;"
        "import semwarehouse_ingestion.vectors.trainers.settings;"
        "assert not {'numba', 'gensim'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
