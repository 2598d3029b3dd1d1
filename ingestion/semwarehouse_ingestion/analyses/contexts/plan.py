"""Plans the tests and scores that say whether a change is real. None of it trains anything."""

from dataclasses import replace
from itertools import compress, groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.analyses.contexts.estimates import (
    COMPARE_GROUPS,
    COUNT_DOCUMENTS,
    FIT_OVER_TIME,
    scan_documents,
)
from semwarehouse_ingestion.analyses.contexts.grid import (
    FIND_BACKGROUND,
    MAKE_SPACE,
    MAP_CONTEXTS,
    Contexts,
    Grid,
    Placebo,
)
from semwarehouse_ingestion.analyses.drift.judging import JUDGE_SHIFTS, Ranked
from semwarehouse_ingestion.analyses.drift.movement import movement_task
from semwarehouse_ingestion.analyses.drift.scores import (
    REFERENCE_WORDS,
    SCORE_DRIFT,
    SCORE_GAPS,
    Judged,
)
from semwarehouse_ingestion.analyses.drift.shifts import MEASURE_SHIFTS
from semwarehouse_ingestion.analyses.names.plan import name_uses
from semwarehouse_ingestion.analyses.uses.sampling import MIN_USES
from semwarehouse_ingestion.analyses.vocabulary.stop_words import stop_words_task
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Task
from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.stats.sums import USES_PER_PASS

# Each task reads the whole text, so there are no more than the cores of a small machine can use.
MIN_TASKS, MIN_USES_PER_TASK = 5, 2**19
# What a word costs for each cell, in uses.
USES_PER_CELL = 10
MAX_UNCUT_WORDS = 1000


def plan(
    runner: Runner, model: Model, placebo: Placebo | None = None, any_triple: bool = True
) -> Rounds:
    """Without `any_triple`, only ranked and tracked words are measured."""
    layout, name = model.layout, model.name
    # The base vectors only describe neighbours, and any seed's serve equally well.
    base = next(iter(model.embeddings.bases.values()))
    space = runner.task(MAKE_SPACE, corpus=layout.corpus.folder, base=base)
    splits = [(None, []), *layout.groups.items()]
    grids = [Grid(model.sample, layout.slices, *split, placebo) for split in splits]
    maps = [runner.task(MAP_CONTEXTS, grid=grid) for grid in grids]
    yield [space, *maps, stop_words := stop_words_task(runner, layout)]

    mapped = [Contexts(g, space.folder, task.folder) for g, task in zip(grids, maps, strict=True)]
    backgrounds = [runner.task(FIND_BACKGROUND, contexts=contexts) for contexts in mapped]
    yield backgrounds

    over_time, *by_group = all_contexts = [
        replace(contexts, background=task.folder)
        for contexts, task in zip(mapped, backgrounds, strict=True)
    ]
    words, names = _Words.of(model, any_triple), name_uses(runner, model)
    blocks, is_mixed = _Blocks.of(over_time), names.words().is_mixed

    def shifts(contexts: Contexts, ids: list[int]) -> list[Task]:
        return [runner.task(MEASURE_SHIFTS, contexts=contexts, ids=own) for own in blocks.cut(ids)]

    def fit(ids: list[int], is_ranked: bool = False) -> list[Task]:
        return [
            runner.task(FIT_OVER_TIME, model=name, contexts=over_time, ids=own, is_ranked=is_ranked)
            for own in blocks.cut(ids)
        ]

    ranked_fits = fit(words.ranked, is_ranked=True)
    fits, measuring = [*ranked_fits, *fit(words.others), *fit(words.rare)], []
    judging: list[list[Task]] = []
    for contexts in all_contexts:
        judging.append([])
        for ids in filter(None, (words.ranked, words.also_ranked)):
            is_fitted = contexts is over_time and ids is words.ranked
            whole = ranked_fits if is_fitted else shifts(contexts, ids)
            common = shifts(replace(contexts, names=names), list(compress(ids, is_mixed[ids])))
            measuring += common if is_fitted else whole + common
            ranked = Ranked(contexts, stop_words.folder, names, _folders(whole), _folders(common))
            judging[-1].append(runner.task(JUDGE_SHIFTS, ranked=ranked))
    all_ranked = sorted([*words.ranked, *words.also_ranked])
    moves = [] if placebo else [movement_task(runner, model, all_ranked)]
    counts = [
        runner.task(
            COUNT_DOCUMENTS,
            model=name,
            grid=grid,
            ids=ids,
            scan=model.scan(scan_documents, grid, ids),
        )
        for grid in grids
        if (
            ids := words.targets if grid.split else sorted(words.ranked + words.others + words.rare)
        )
    ]
    yield [*fits, *measuring, *moves, *counts]

    arguments: dict[str, Any] = {"model": name, "ids": words.targets, "fitted": _folders(fits)}
    compared = [runner.task(COMPARE_GROUPS, contexts=c, **arguments) for c in by_group]
    yield [*(task for tasks in judging for task in tasks), *(compared if words.targets else ())]

    drift, *gaps = (
        Judged(name, grid, stop_words.folder, names, _folders(tasks))
        for grid, tasks in zip(grids, judging, strict=True)
    )
    scores = [runner.task(SCORE_DRIFT, judged=drift, movement=moves[0].folder if moves else None)]
    yield scores + [runner.task(SCORE_GAPS, judged=each) for each in gaps]


class _Words(NamedTuple):
    """Ascending ids. What is here only because it is tracked stands apart, for `track`'s sake."""

    ranked: list[int]
    also_ranked: list[int]
    # With `ranked`, these two are all the words whose contexts are published.
    others: list[int]
    rare: list[int]
    targets: list[int]

    @classmethod
    def of(cls, model: Model, any_triple: bool) -> "_Words":
        published = model.vocabulary.table()

        def ids(chosen: pl.Expr) -> set[int]:
            return set(published.filter(chosen)["id"])

        targets, id_ = ids(pl.col("word").is_in(model.tracked.targets)), pl.col("id")
        first_unranked = max(REFERENCE_WORDS, model.record.settings.rank_words)
        also_ranked = {target for target in targets if target >= first_unranked}
        ranked = ids(pl.col("is_ranked") | (id_ < REFERENCE_WORDS)) - also_ranked
        others: set[int] = set()
        if any_triple:
            frequent = (model.layout.corpus.words()["count"] >= MIN_USES).arg_true()
            others = (ids(~pl.col("is_tracked")) | set(frequent)) - ranked
        rare = ids(pl.col("is_tracked")) - ranked - others
        return cls(*map(sorted, (ranked, also_ranked, others, rare, targets)))


class _Blocks(NamedTuple):
    """Runs of ids that are about equal work. What is tracked moves no border."""

    of_id: Integers

    @classmethod
    def of(cls, contexts: Contexts) -> "_Blocks":
        design, counts = contexts.design(), contexts.grid.sample.corpus.words()["count"].to_numpy()
        work = design.most_uses(counts) + USES_PER_CELL * design.cells * (counts >= MIN_USES)
        budget = np.clip(work.sum() // MIN_TASKS, MIN_USES_PER_TASK, USES_PER_PASS)
        return cls((work.cumsum() - work) // budget)

    def cut(self, ids: list[int]) -> list[list[int]]:
        """A few words, such as those that are also names, share one pass over the text."""
        if len(ids) <= MAX_UNCUT_WORDS:
            return [ids] if ids else []
        return [list(block) for _, block in groupby(ids, self.of_id.item)]


def _folders(tasks: list[Task]) -> list[Path]:
    return [task.folder for task in tasks]


TABLES = (
    "context_means", "context_folds", "context_slices", "group_contrasts", "document_counts",
    "drift_sizes", "step_sizes", "gap_sizes",
)  # fmt: skip
ANALYSIS = Analysis(TABLES, plan, needs=("corpus", "vocabulary", "sample", "names", "word_counts"))
ANALYSES = (ANALYSIS,)
