"""Plans the tests and scores that say whether a change is real. None of it trains anything."""

from bisect import bisect
from dataclasses import replace
from itertools import compress, groupby
from pathlib import Path
from typing import Any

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
    background_ids,
)
from semwarehouse_ingestion.analyses.drift.movement import movement_task
from semwarehouse_ingestion.analyses.drift.scores import (
    REFERENCE_WORDS,
    SCORE_DRIFT,
    SCORE_GAPS,
    Ranked,
)
from semwarehouse_ingestion.analyses.drift.shifts import MEASURE_SHIFTS
from semwarehouse_ingestion.analyses.names.plan import name_uses
from semwarehouse_ingestion.analyses.uses.sampling import MIN_USES
from semwarehouse_ingestion.analyses.vocabulary.stop_words import stop_words_task
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Stage, Task

WORDS_PER_TASK = 2500
# The first words make up most of any text, so their tasks are smaller.
FIRST_CUTS = (200, 1200)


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
    ordinary = background_ids(len(layout.corpus.words()))
    backgrounds = [runner.task(FIND_BACKGROUND, contexts=c, scan=c.scan(ordinary)) for c in mapped]
    yield backgrounds

    def summing(stage: Stage, contexts: Contexts, ids: list[int], **more: Any) -> Task:
        return runner.task(stage, contexts=contexts, ids=ids, scan=contexts.scan(ids), **more)

    over_time, *by_group = (
        replace(contexts, background=task.folder)
        for contexts, task in zip(mapped, backgrounds, strict=True)
    )
    ranked = _ids(model, pl.col("is_ranked") | (pl.col("id") < REFERENCE_WORDS))
    published = _ids(model, pl.col("id").is_in(ranked) | pl.col("is_tracked") | any_triple)
    if any_triple:
        frequent = (layout.corpus.words()["count"] >= MIN_USES).arg_true().to_list()
        published = sorted({*published, *frequent})
    targets = _ids(model, pl.col("word").is_in(model.tracked.targets))
    fits = [
        summing(FIT_OVER_TIME, over_time, block, model=name, is_ranked=is_ranked)
        for ids, is_ranked in ((ranked, True), (sorted({*published} - {*ranked}), False))
        for block in _blocks(ids)
    ]
    # Each grid's shifts: those of all uses, and those of some words' common uses alone.
    wholes = [fits[: len(_blocks(ranked))]]
    wholes += [[summing(MEASURE_SHIFTS, c, block) for block in _blocks(ranked)] for c in by_group]
    names = name_uses(runner, model)
    mixed = list(compress(ranked, names.words().is_mixed[ranked]))
    commons = [
        [summing(MEASURE_SHIFTS, replace(c, names=names), block) for block in _blocks(mixed)]
        for c in (over_time, *by_group)
    ]
    moves = [] if placebo else [movement_task(runner, model, ranked)]
    counts = [
        runner.task(
            COUNT_DOCUMENTS,
            model=name,
            grid=grid,
            ids=ids,
            scan=model.scan(scan_documents, grid, ids),
        )
        for grid in grids
        if (ids := targets if grid.split else published)
    ]
    yield [task for tasks in (fits, counts, moves, *wholes[1:], *commons) for task in tasks]

    drift, *gaps = (
        Ranked(name, ranked, contexts, stop_words.folder, names, _folders(whole), _folders(common))
        for contexts, whole, common in zip((over_time, *by_group), wholes, commons, strict=True)
    )
    scores = [runner.task(SCORE_DRIFT, ranked=drift, movement=moves[0].folder if moves else None)]
    scores += [runner.task(SCORE_GAPS, ranked=each) for each in gaps]
    for contexts in by_group if targets else ():
        scores += [summing(COMPARE_GROUPS, contexts, targets, model=name, fitted=_folders(fits))]
    yield scores


def _ids(model: Model, chosen: pl.Expr) -> list[int]:
    return model.vocabulary.table().filter(chosen)["id"].sort().to_list()


def _folders(tasks: list[Task]) -> list[Path]:
    return [task.folder for task in tasks]


def _blocks(ids: list[int]) -> list[list[int]]:
    """Cut at fixed ids, so that tracking a word redoes few blocks. The rarest share the last."""
    cuts = [*FIRST_CUTS, *range(REFERENCE_WORDS, len(ids) + REFERENCE_WORDS, WORDS_PER_TASK)]
    return [list(block) for _, block in groupby(ids, lambda id_: bisect(cuts, id_))]


TABLES = (
    "context_means", "context_folds", "context_slices", "group_contrasts", "document_counts",
    "drift_sizes", "step_sizes", "gap_sizes",
)  # fmt: skip
ANALYSIS = Analysis(TABLES, plan, needs=("corpus", "vocabulary", "sample", "names", "word_counts"))
ANALYSES = (ANALYSIS,)
