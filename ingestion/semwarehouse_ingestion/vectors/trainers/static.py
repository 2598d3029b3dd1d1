"""Trains one embedding, blind to time, with the trainer that the settings name."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module

import numpy as np

from semwarehouse_ingestion.config import TrainSettings
from semwarehouse_ingestion.records import Integers, TokenStream, Vectors
from semwarehouse_ingestion.vectors.trainers.schedule import require_finite
from semwarehouse_ingestion.vectors.trainers.settings import TRAINERS


def train_static_vectors(
    stream: TokenStream,
    counts: Integers,
    settings: TrainSettings,
    seed: int,
    on_progress: Callable[[int], None],
) -> Vectors:
    """One vector for each of `counts`; larger ids are out of the vocabulary and are skipped.

    `on_progress` is given the tokens read since its last call. Runs on the calling thread, and
    gives the same vectors for the same seed.
    """
    if len(counts) == 0:
        on_progress(stream.tokens * settings.epochs)
        return np.zeros((0, settings.dimensions), np.float32)
    # Imported as they are needed: planning and querying load no trainer.
    module = import_module(f"{__package__}.{TRAINERS[settings.trainer].module}")
    vectors: Vectors = module.train(stream, counts, settings, seed, on_progress)
    require_finite(vectors)
    return vectors


def warm_up(settings: TrainSettings) -> None:
    """Compile any trainer's kernels into the cache, so that workers only have to load them."""
    if TRAINERS[settings.trainer].is_compiled:
        two_words = TokenStream(np.arange(2, dtype=np.int32), np.array([0]), np.array([2]))
        briefly = replace(settings, epochs=1, sample=1.0)
        train_static_vectors(two_words, np.array([1, 1]), briefly, 0, lambda _: None)
