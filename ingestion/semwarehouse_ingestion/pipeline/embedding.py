"""Trains and aligns a model."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.pipeline.layout import Layout, require_trainable
from semwarehouse_ingestion.pipeline.runner import Runner
from semwarehouse_ingestion.pipeline.training import Training, TrainingPlanner, folders
from semwarehouse_ingestion.stages.align import ALIGN, EXPORT, FIT
from semwarehouse_ingestion.store.folder import require_free_space
from semwarehouse_ingestion.tasks import Task


@dataclass(frozen=True)
class Embeddings:
    """Folders of vectors. Those by seed are read with `Embedding.load`."""

    bases: dict[int, Path]
    groups: dict[tuple[str, str], dict[int, Path]]
    # By slice label, in time order; read with `read_aligned`.
    aligned: dict[str, Path]
    fits: pl.DataFrame


def embed(runner: Runner, layout: Layout) -> Embeddings:
    require_trainable(layout)
    training = TrainingPlanner(runner, layout).plan()
    if runner.unfinished(training.tasks):
        from semwarehouse_ingestion.trainers.word2vec import warm_up

        require_free_space(runner.root, training.disk)
        warm_up(layout.settings.train)
        runner.run(f"Training {layout.model}", training.tasks, "tokens")
    aligning = _aligning(runner, layout, training)
    runner.run("Aligning", aligning, "slices")
    fits = pl.concat(pl.read_ipc((task.folder / FIT).read_bytes()) for task in aligning)
    _require_two_aligned(fits)
    return Embeddings(
        folders(training.bases),
        {group: folders(by_seed) for group, by_seed in training.groups.items()},
        {slice_.label: task.folder for slice_, task in zip(layout.slices, aligning, strict=True)},
        fits,
    )


def _aligning(runner: Runner, layout: Layout, training: Training) -> list[Task]:
    model, bases = layout.model, folders(training.bases)
    if not training.slices:
        corpus = layout.corpus.folder
        return [
            runner.task(EXPORT, model=model, corpus=corpus, slice_=slice_, number=n, trained=bases)
            for n, slice_ in enumerate(layout.slices)
        ]
    method = layout.settings.alignment
    return [
        runner.task(
            ALIGN, model=model, label=slice_.label, trained=folders(own), bases=bases, method=method
        )
        for slice_, own in zip(layout.slices, training.slices, strict=True)
    ]


def _require_two_aligned(fits: pl.DataFrame) -> None:
    failed = fits.filter(pl.col("anchors") < pl.col("anchors_needed"))
    if len(fits) - len(failed) < 2:
        best = failed.sort("anchors").row(-1, named=True)
        raise SemwarehouseError(
            f"{len(failed)} of {len(fits)} slices are too small to align, and change needs two. A "
            f"slice must have {best['anchors_needed']} words that reach --min-count; "
            f"{best['slice']} has {best['anchors']}. Use a wider --slice, more text, or fewer "
            "--dimensions."
        )
