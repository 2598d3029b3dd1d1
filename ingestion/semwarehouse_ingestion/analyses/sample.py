"""The units, strata and repeated passages that every test draws on."""

from collections.abc import Generator
from pathlib import Path

import polars as pl

from semwarehouse_ingestion.analyses.plan import Analysis, Model, Rounds
from semwarehouse_ingestion.pipeline.layout import Layout
from semwarehouse_ingestion.pipeline.runner import Runner
from semwarehouse_ingestion.stages import repeats
from semwarehouse_ingestion.stages.sample import DRAW_SAMPLE, LIST_PASSAGES
from semwarehouse_ingestion.store.texts import Texts
from semwarehouse_ingestion.tasks import Task


def plan(runner: Runner, model: Model) -> Rounds:
    layout = model.layout
    found = yield from find_repeats(runner, texts_of(layout))
    folder = {"model": model.name, "folder": runner.relative(found)}
    model.tables["repeats_folders"].append(pl.DataFrame([folder]))
    corpus, settings = layout.corpus.folder, layout.settings.evidence
    yield [
        runner.task(DRAW_SAMPLE, corpus=corpus, repeats=found, settings=settings),
        runner.task(LIST_PASSAGES, model=model.name, repeats=found, slices=layout.slices),
    ]


def texts_of(layout: Layout) -> Texts:
    return Texts(layout.corpus, layout.token_folders, layout.settings.text)


def find_repeats(runner: Runner, texts: Texts) -> Generator[list[Task], None, Path]:
    """Returns the last task's folder. The others' are large, and are not kept."""
    surveying = runner.task(repeats.SURVEY_CORPUS, texts=texts)
    survey = repeats.Survey(texts.corpus.folder, surveying.folder, repeats.BLOCK_TOKENS)
    numbers = range(texts.corpus.tokens // survey.block_tokens + 1)
    seeding = [runner.task(repeats.SOW_SEEDS, survey=survey, block=n) for n in numbers]
    blocks = [task.folder for task in seeding]
    pairing = [
        runner.task(repeats.PAIR_SEEDS, survey=survey, blocks=blocks, part=n) for n in numbers
    ]
    parts = [task.folder for task in pairing]
    matching = [
        runner.task(repeats.MATCH_BLOCK, survey=survey, parts=parts, block=n) for n in numbers
    ]
    matched = [task.folder for task in matching]
    gathering = runner.task(repeats.GATHER_REPEATS, survey=survey, blocks=matched)
    if not runner.has(gathering.folder):
        yield from ([surveying], seeding, pairing, matching, [gathering])
        for folder in (surveying.folder, *blocks, *parts, *matched):
            runner.release(folder)
    return gathering.folder


ANALYSIS = Analysis(("sample", "repeated_passages", "repeats_folders"), plan, needs=("corpus",))
