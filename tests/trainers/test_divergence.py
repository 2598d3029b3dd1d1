import numpy as np
import pytest

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.records import TokenStream
from semwarehouse_ingestion.trainers import bernoulli
from semwarehouse_ingestion.trainers.settings import resolve_settings


def test_a_loss_that_is_not_finite_stops_training(monkeypatch):
    monkeypatch.setattr(bernoulli, "_ALPHA_RATE", 1e30)
    monkeypatch.setattr(bernoulli, "_RHO_RATE", 1e30)
    ids = np.random.default_rng(0).integers(20, size=4000, dtype=np.int32)
    stream = TokenStream(ids, np.array([0, 2000]), np.array([2000, 4000]))
    settings = resolve_settings("bernoulli", dimensions=16, sample=1)
    slices = np.array([0, 1]), np.array([0.0, 1.0])
    with pytest.raises(SemwarehouseError, match="finite"):
        bernoulli.train_bernoulli(stream, *slices, np.bincount(ids), settings, 0, lambda _: None)
