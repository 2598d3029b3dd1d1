"""Plans a model's embeddings: the base, each slice and each group, for every seed."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import polars as pl

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.pipeline.layout import Layout
from semwarehouse_ingestion.pipeline.runner import Runner
from semwarehouse_ingestion.stages.train import TRAIN_DYNAMIC, TRAIN_STATIC
from semwarehouse_ingestion.store.corpus import Selection, content_digest
from semwarehouse_ingestion.tasks import Stage, Task
from semwarehouse_ingestion.trainers.settings import VERSION, memory_needed, passes

BySeed = dict[int, Task]


@dataclass(frozen=True)
class Training:
    """A Bernoulli model is its `bases` alone, which hold every slice."""

    bases: BySeed
    slices: list[BySeed]
    groups: dict[tuple[str, str], BySeed]
    # The bytes that all the vectors will take, as trained and as aligned, at most.
    disk: int

    @property
    def tasks(self) -> list[Task]:
        parts = [self.bases, *self.slices, *self.groups.values()]
        return [task for by_seed in parts for task in by_seed.values()]


def folders(by_seed: BySeed) -> dict[int, Path]:
    return {seed: task.folder for seed, task in by_seed.items()}


class TrainingPlanner:
    def __init__(self, runner: Runner, layout: Layout) -> None:
        self._runner = runner
        self._layout = layout
        self._settings = layout.settings.train
        self._counts = layout.corpus.words()["count"].to_numpy()
        self._disk = 0

    def plan(self) -> Training:
        layout = self._layout
        if self._settings.trainer == "bernoulli":
            bases, slices = self._dynamic(), []
        else:
            # Later batches leave the base alone, or adding one year would move every other.
            bases = self._static(Selection(batch=0))
            spans = [(slice_.first_month, slice_.end_month) for slice_ in layout.slices]
            slices = [self._static(Selection(months=span)) for span in spans]
        groups = {
            (split, group): self._static(self._first_batch_of(Selection(group=(split, group))))
            for split in layout.groups
            for group in layout.groups[split]
        }
        return Training(bases, slices, groups, self._disk)

    def _first_batch_of(self, selection: Selection) -> Selection:
        batches = self._layout.corpus.documents(selection, "batch")["batch"]
        return replace(selection, batch=min(batches.unique()))

    def _static(self, selection: Selection) -> BySeed:
        documents = self._layout.corpus.documents(selection)
        return self._for_each_seed(TRAIN_STATIC, documents, 1, None, selection=selection)

    def _dynamic(self) -> BySeed:
        documents, slices = self._layout.corpus.documents(Selection()), self._layout.slices
        dates = content_digest(documents.select(hash="month")), slices
        return self._for_each_seed(TRAIN_DYNAMIC, documents, len(slices), dates, slices=slices)

    def _for_each_seed(
        self, stage: Stage, documents: pl.DataFrame, slices: int, dates: object, /, **arguments: Any
    ) -> BySeed:
        settings = self._settings
        tokens = int((documents["end"] - documents["start"]).sum())
        share = tokens / self._counts.sum()
        # Words bunch in documents, so a part has more of them than its share suggests.
        words = int((self._counts >= max(settings.min_count, 1 / share)).sum())
        own_ids = 4 * tokens if share < 1 else 0
        memory = memory_needed(settings, words, slices) + own_ids
        self._require_memory(memory, words, slices)
        content = content_digest(documents), dates, settings, VERSION[settings.trainer]
        tasks = {
            seed: self._runner.task(
                stage,
                work=tokens * passes(settings),
                memory=memory,
                identity=(content, seed),
                corpus=self._layout.corpus.folder,
                settings=settings,
                seed=seed,
                **arguments,
            )
            for seed in self._layout.settings.seeds
        }
        to_train = len(self._runner.unfinished(list(tasks.values())))
        self._disk += 2 * to_train * words * slices * settings.dimensions * 4
        return tasks

    def _require_memory(self, needed: int, words: int, slices: int) -> None:
        available = self._runner.executor.memory
        if needed > available:
            raise SemwarehouseError(
                f"Training {words:,} words in {self._settings.dimensions} dimensions"
                + (f" for {slices} slices at once" if slices > 1 else "")
                + f" needs {needed / 1e9:.1f} GB of memory, and there is {available / 1e9:.1f} GB. "
                "Raise --min-count, or lower --dimensions"
                + (", or use wider slices." if slices > 1 else ".")
            )
