"""The company that words keep: in each slice, over time, and in each group."""

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.analyses.collocates.by_group import (
    CHOOSE_GROUP_COLLOCATES,
    COMPARE_COLLOCATES,
    scan_group_pairs,
    scan_group_shares,
)
from semwarehouse_ingestion.analyses.collocates.over_time import (
    LIST_COLLOCATES,
    MEASURE_COLLOCATES,
    read_candidates,
    scan_pairs,
    scan_shares,
)
from semwarehouse_ingestion.analyses.collocates.pairs import CANDIDATES, COLLOCATE_WORDS
from semwarehouse_ingestion.analyses.contexts.grid import Grid
from semwarehouse_ingestion.analyses.design.rate_sample import (
    COUNTS_PER_TASK,
    items_at_once,
    read_design,
)
from semwarehouse_ingestion.analyses.vocabulary.stop_words import read_classes, stop_words_task
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Task

# This bounds a task's table of pairs.
WORDS_PER_TASK = 1500
WORDS_PER_PAIR_OF_GROUPS = 300


def plan_over_time(runner: Runner, model: Model) -> Rounds:
    yield [stop_words := stop_words_task(runner, model.layout)]
    slices, stop_ids = model.layout.slices, _stop_ids(stop_words)
    function_ids = np.flatnonzero(read_classes(stop_words.folder).is_function).tolist()
    # Words that are here only because they are tracked have their own blocks, so that `track`
    # leaves the others' results standing.
    is_frequent = pl.col("is_ranked").cum_sum() <= model.record.settings.rank_words
    is_usual = pl.col("is_ranked") & is_frequent & ~pl.col("id").is_in(function_ids)
    words, sample = model.vocabulary.table(), model.sample
    most = min(items_at_once(read_design(sample), COUNTS_PER_TASK // CANDIDATES), WORDS_PER_TASK)
    blocks = [
        ids
        for is_chosen in (is_usual, pl.col("is_tracked") & ~is_usual)
        for ids in _blocks(words.filter(is_chosen), most)
    ]
    lists = [
        runner.task(
            LIST_COLLOCATES,
            model=model.name,
            corpus=sample.corpus,
            slices=slices,
            ids=ids,
            scan=model.scan(scan_pairs, sample.corpus, slices, ids, stop_ids),
        )
        for ids in blocks
    ]
    yield lists
    yield [
        runner.task(
            MEASURE_COLLOCATES,
            model=model.name,
            sample=sample,
            ids=ids,
            chosen=chosen.folder,
            scan=model.scan(scan_shares, sample, slices, ids, chosen.folder),
        )
        for ids, chosen in zip(blocks, lists, strict=True)
        if len(read_candidates(chosen.folder))
    ]


def plan_by_group(runner: Runner, model: Model) -> Rounds:
    if not model.tables["gap_sizes"]:
        return
    yield [stop_words := stop_words_task(runner, model.layout)]
    ranked = model.vocabulary.table().filter("is_ranked").select("id", "word")
    gaps = model.table("gap_sizes").join(ranked, on="word").filter(pl.col("score") > 0)
    place = pl.int_range(pl.len()).over("split", "group_a", "group_b")
    gaps = gaps.sort(-pl.col("score"), "word").filter(place < WORDS_PER_PAIR_OF_GROUPS)
    stop_ids = _stop_ids(stop_words)
    blocks = [
        (Grid(model.sample, model.layout.slices, split, groups), ids)
        for split, groups in model.layout.groups.items()
        for ids in _blocks(gaps.filter(split=split), WORDS_PER_TASK)
    ]
    choices = [
        runner.task(CHOOSE_GROUP_COLLOCATES, scan=model.scan(scan_group_pairs, *block, stop_ids))
        for block in blocks
    ]
    yield choices
    yield [
        runner.task(
            COMPARE_COLLOCATES,
            model=model.name,
            grid=grid,
            wanted=gaps.filter(pl.col("id").is_in(ids), split=grid.split)
            .select("id", "group_a", "group_b")
            .sort(pl.all())
            .rows(),
            chosen=chosen.folder,
            scan=model.scan(scan_group_shares, grid, ids, chosen.folder),
        )
        for (grid, ids), chosen in zip(blocks, choices, strict=True)
    ]


def _stop_ids(task: Task) -> list[int]:
    return list(np.flatnonzero(read_classes(task.folder).is_stop[:COLLOCATE_WORDS]).tolist())


def _blocks(words: pl.DataFrame, most: int) -> list[list[int]]:
    ids = words["id"].unique().sort().to_list()
    return [ids[first : first + most] for first in range(0, len(ids), most)]


NEEDS = ("corpus", "vocabulary", "sample")
OVER_TIME = Analysis(("collocates", "collocate_tests"), plan_over_time, NEEDS)
BY_GROUP = Analysis(("split_collocates",), plan_by_group, (*NEEDS, "gap_sizes"))
ANALYSES = (OVER_TIME, BY_GROUP)
