"""How long a model would take to train, from timing a sample of its own text."""

import time
from dataclasses import replace

import numpy as np

from semwarehouse_ingestion.corpus.corpus import Selection
from semwarehouse_ingestion.corpus.layout import Layout
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.records import TokenStream
from semwarehouse_ingestion.vectors.trained import plan
from semwarehouse_ingestion.vectors.trainers.settings import passes
from semwarehouse_ingestion.vectors.trainers.static import train_static_vectors, warm_up
from semwarehouse_ingestion.vectors.training import Training

SAMPLE_TOKENS = 1_000_000
# Aligning, testing and publishing: this share of the training, and a few seconds at the least.
AFTERWARDS = 0.25
FIXED_SECONDS = 5


def training_seconds(runner: Runner, layout: Layout) -> float:
    training = Training(runner, layout, with_groups=False)
    plan(training)
    works = [task.work for task in runner.unfinished(training.tasks)]
    settings = replace(layout.settings.train, epochs=1)
    whole = layout.corpus.stream(layout.corpus.documents(Selection()))
    lengths = whole.ends - whole.starts
    room = np.clip(SAMPLE_TOKENS - (np.cumsum(lengths) - lengths), 0, lengths)
    sample = TokenStream(whole.ids, whole.starts, whole.starts + room).select(np.flatnonzero(room))
    counts = layout.corpus.words()["count"].to_numpy(writable=True)
    warm_up(settings)
    started = time.monotonic()
    train_static_vectors(sample, counts[counts >= settings.min_count], settings, 0, lambda _: None)
    seconds_a_token = (time.monotonic() - started) / (sample.tokens * passes(settings))
    longest_queue = max(sum(works) / runner.executor.cores, max(works))
    return FIXED_SECONDS + (1 + AFTERWARDS) * seconds_a_token * longest_queue
