"""word2vec in Numba: gensim's algorithm, over integer ids and whole rows in vector registers."""

from collections.abc import Callable

import numpy as np

from semwarehouse_ingestion.config import TrainSettings
from semwarehouse_ingestion.engine.simd import aligned_zeros
from semwarehouse_ingestion.records import Integers, TokenStream, Vectors
from semwarehouse_ingestion.vectors.trainers.examples import Sampler
from semwarehouse_ingestion.vectors.trainers.learning import Learner, random_rows
from semwarehouse_ingestion.vectors.trainers.schedule import scheduled_batches


def train(
    stream: TokenStream,
    counts: Integers,
    settings: TrainSettings,
    seed: int,
    on_progress: Callable[[int], None],
) -> Vectors:
    inputs = random_rows(len(counts), settings.dimensions, seed)
    outputs = aligned_zeros(len(counts), settings.dimensions)
    sampler = Sampler(counts, settings, seed)
    learner = Learner(settings.dimensions, settings.negatives)
    for batch, rate in scheduled_batches(stream, settings.epochs, on_progress):
        for examples in sampler.examples(batch):
            learner.word2vec(examples, inputs, outputs, rate)
    return np.ascontiguousarray(inputs[:, : settings.dimensions])
