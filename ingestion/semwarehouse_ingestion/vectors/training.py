"""Gathers the training tasks that a source of vectors asks for, and runs those that are needed."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import chain
from pathlib import Path
from typing import Any

import polars as pl

from semwarehouse_ingestion.corpus.corpus import Selection, content_digest
from semwarehouse_ingestion.corpus.layout import Layout
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Stage, Task
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.store.folder import require_free_space
from semwarehouse_ingestion.vectors.train import (
    MERGE_PARTS,
    TRAIN_DYNAMIC,
    TRAIN_PART,
    TRAIN_STATIC,
)
from semwarehouse_ingestion.vectors.trainers.settings import memory_needed, passes
from semwarehouse_ingestion.vectors.trainers.static import warm_up

BySeed = dict[int, Task]
# No word2vec task reads more, unless the base is the paper's: a build would wait for it. Smaller
# parts would cost quality.
MAX_TOKENS = 200_000_000


def folders(by_seed: BySeed) -> dict[int, Path]:
    return {seed: task.folder for seed, task in by_seed.items()}


class Training:
    def __init__(self, runner: Runner, layout: Layout, with_groups: bool) -> None:
        self.layout = layout
        self.tasks: list[Task] = []
        self._runner = runner
        self._with_groups = with_groups
        self._settings = layout.settings.train
        self._counts = layout.corpus.words()["count"].to_numpy()
        self._exports: list[Task] = []
        # For each embedding that is merged from parts, the tasks that train those.
        self._parts: dict[Path, list[Task]] = {}
        # The bytes that each task's vectors will take, as trained and as aligned, at most.
        self._disk: dict[Path, int] = {}

    def static(
        self, selection: Selection, is_needed: bool = True, seeds: Sequence[int] = ()
    ) -> BySeed:
        """An embedding that is not needed for itself is trained only for an unfinished export."""
        documents = self.layout.corpus.documents(selection)
        parts = -(-int((documents["end"] - documents["start"]).sum()) // MAX_TOKENS)
        if parts > 1 and self.layout.settings.base != "paper":
            tasks = self._merged([replace(selection, part=(n, parts)) for n in range(parts)], seeds)
        else:
            tasks = self._for_each_seed(
                TRAIN_STATIC, seeds, documents, 1, None, selection=selection
            )
        self.tasks += tasks.values() if is_needed else ()
        return tasks

    def dynamic(self) -> BySeed:
        documents, slices = self.layout.corpus.documents(Selection()), self.layout.slices
        dates = content_digest(documents.select(hash=slices[0].clock)), slices
        tasks = self._for_each_seed(TRAIN_DYNAMIC, (), documents, len(slices), dates, slices=slices)
        self.tasks += tasks.values()
        return tasks

    def groups(self) -> dict[tuple[str, str], dict[int, Path]]:
        """Only the paper's cosines of tracked triples use these, so they wait for the first."""
        groups = self.layout.groups if self._with_groups else {}
        planned = {
            (split, group): self.static(self._first_batch_of(Selection(group=(split, group))))
            for split in groups
            for group in groups[split]
        }
        if self._runner.unfinished([task for tasks in planned.values() for task in tasks.values()]):
            self._runner.reporter.notify(
                f"Training an embedding for each group of {', '.join(groups)}, once: the tracked "
                "triples are compared in them."
            )
        return {group: folders(tasks) for group, tasks in planned.items()}

    def export(self, stage: Stage, trained: BySeed, **arguments: Any) -> Path:
        """The folder in which `stage` puts one slice's vectors."""
        model = self.layout.model
        task = self._runner.task(stage, model=model, trained=folders(trained), **arguments)
        self._exports.append(task)
        if not self._runner.has(task.folder):
            self.tasks += trained.values()
        return task.folder

    def run(self) -> None:
        runner = self._runner
        needed = runner.unfinished(self.tasks)
        parts = [part for task in needed for part in self._parts.get(task.folder, [task])]
        if pending := runner.unfinished(parts):
            require_free_space(runner.root, sum(self._disk[task.folder] for task in pending))
            warm_up(self._settings)
            runner.run(f"Training {self.layout.model}", pending, "tokens")
        runner.run("Merging parts", needed, "embeddings")
        for part in chain(*self._parts.values()):
            runner.release(part.folder)
        runner.run("Aligning", self._exports, "slices")

    def _merged(self, parts: list[Selection], seeds: Sequence[int]) -> BySeed:
        documents = self.layout.corpus.documents
        trained = [
            self._for_each_seed(TRAIN_PART, seeds, documents(part), 1, None, selection=part)
            for part in parts
        ]
        merged = {}
        for seed in trained[0]:
            tasks = [by_seed[seed] for by_seed in trained]
            merged[seed] = self._runner.task(
                MERGE_PARTS, memory=2 * tasks[0].memory, parts=[task.folder for task in tasks]
            )
            self._parts[merged[seed].folder] = tasks
            self._runner.has(merged[seed].folder)
        return merged

    def _first_batch_of(self, selection: Selection) -> Selection:
        batches = self.layout.corpus.documents(selection, "batch")["batch"]
        return replace(selection, batch=min(batches.unique()))

    def _for_each_seed(
        self,
        stage: Stage,
        seeds: Sequence[int],
        documents: pl.DataFrame,
        slices: int,
        dates: object,
        /,
        **arguments: Any,
    ) -> BySeed:
        tokens = int((documents["end"] - documents["start"]).sum())
        settings = replace(self._settings, epochs=self.layout.settings.epochs_for(tokens))
        share = tokens / self._counts.sum()
        # Words bunch in documents, so a part has more of them than its share suggests.
        words = int((self._counts >= max(settings.min_count, 1 / share)).sum())
        own_ids = 4 * tokens if share < 1 else 0
        memory = memory_needed(settings, words, slices) + own_ids
        self._require_memory(memory, words, slices)
        content = (
            content_digest(documents),
            dates,
            asdict(settings),
            self.layout.settings.trainer_version,
        )
        tasks = {
            seed: self._runner.task(
                stage,
                work=tokens * passes(settings),
                memory=memory,
                identity=(content, seed),
                corpus=self.layout.corpus.folder,
                settings=settings,
                seed=seed,
                **arguments,
            )
            for seed in seeds or self.layout.settings.seeds
        }
        for task in tasks.values():
            self._disk[task.folder] = 2 * words * slices * settings.dimensions * 4
            # Asking keeps a stored embedding from being cleaned away.
            self._runner.has(task.folder)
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
