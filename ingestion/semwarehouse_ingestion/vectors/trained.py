"""Vectors that are trained on the model's own corpus."""

from pathlib import Path

from semwarehouse_ingestion.corpus.corpus import Selection
from semwarehouse_ingestion.corpus.layout import Layout
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.vectors.admission import require_trainable
from semwarehouse_ingestion.vectors.embeddings import Embeddings
from semwarehouse_ingestion.vectors.export import ALIGN, EXPORT
from semwarehouse_ingestion.vectors.train import LOG
from semwarehouse_ingestion.vectors.trainers.settings import is_dynamic
from semwarehouse_ingestion.vectors.training import Training, folders

# A shared base trains on no more, so that no build waits for one task that reads everything.
MAX_BASE_TOKENS = 50_000_000


def plan(training: Training) -> Embeddings:
    source = _bernoulli if is_dynamic(training.layout.settings.train) else _word2vec
    return source(training)


def embed(runner: Runner, layout: Layout, with_groups: bool) -> Embeddings:
    require_trainable(layout)
    training = Training(runner, layout, with_groups)
    embeddings = plan(training)
    training.run()
    embeddings.require_two_aligned(
        "Use a wider --slice, more text, fewer --dimensions or a lower --min-count."
    )
    return embeddings


def _word2vec(training: Training) -> Embeddings:
    """An embedding for each slice, aligned onto a base that has seen all of them."""
    layout, method = training.layout, training.layout.settings.alignment
    bases = _bases(training)
    aligned = {}
    for slice_ in layout.slices:
        own = training.static(Selection(slice=slice_), is_needed=False)
        aligned[slice_.label] = training.export(
            ALIGN, own, label=slice_.label, bases=bases, method=method
        )
    return Embeddings(
        layout.slices, aligned, layout.corpus.folder, method, bases, training.groups()
    )


def _bases(training: Training) -> dict[int, Path]:
    """Later batches leave the base alone, or adding one year would move every other."""
    settings = training.layout.settings
    if settings.base == "paper":
        return folders(training.static(Selection(batch=0)))
    sample = Selection(batch=0, max_tokens=MAX_BASE_TOKENS)
    (shared,) = training.static(sample, seeds=settings.seeds[:1]).values()
    return dict.fromkeys(settings.seeds, shared.folder)


def _bernoulli(training: Training) -> Embeddings:
    """One model holds every slice, so nothing is aligned."""
    layout, joint = training.layout, training.dynamic()
    corpus = layout.corpus.folder
    aligned = {
        slice_.label: training.export(EXPORT, joint, corpus=corpus, slice_=slice_, number=number)
        for number, slice_ in enumerate(layout.slices)
    }
    logs = {seed: task.folder / LOG for seed, task in joint.items()}
    return Embeddings(
        layout.slices,
        aligned,
        corpus,
        None,
        folders(joint),
        training.groups(),
        counts_by_slice=False,
        training_logs=logs,
    )
