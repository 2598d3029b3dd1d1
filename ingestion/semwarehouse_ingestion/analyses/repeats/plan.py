"""Plans the search for repeated passages, and lists the commonest."""

from collections.abc import Generator
from pathlib import Path

import polars as pl

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.analyses.design.sample import PASSAGES
from semwarehouse_ingestion.analyses.repeats import stages
from semwarehouse_ingestion.corpus.texts import Texts
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Stage, Task, Workspace
from semwarehouse_ingestion.slicing import Slice, slice_numbers


def plan(runner: Runner, model: Model) -> Rounds:
    layout = model.layout
    found = yield from find_repeats(runner, layout.texts)
    folder = {"model": model.name, "folder": runner.relative(found)}
    model.tables["repeats_folders"].append(pl.DataFrame([folder]))
    yield [runner.task(LIST_PASSAGES, model=model.name, repeats=found, slices=layout.slices)]


def find_repeats(runner: Runner, texts: Texts) -> Generator[list[Task], None, Path]:
    """Returns the last task's folder. The others' are large, and are not kept."""
    surveying = runner.task(stages.SURVEY_CORPUS, texts=texts)
    survey = stages.Survey(texts.corpus.folder, surveying.folder, stages.BLOCK_TOKENS)
    numbers = range(texts.corpus.tokens // survey.block_tokens + 1)
    seeding = [runner.task(stages.FIND_SEEDS, survey=survey, block=n) for n in numbers]
    blocks = [task.folder for task in seeding]
    pairing = [
        runner.task(stages.PAIR_SEEDS, survey=survey, blocks=blocks, part=n) for n in numbers
    ]
    parts = [task.folder for task in pairing]
    matching = [
        runner.task(stages.MATCH_BLOCK, survey=survey, parts=parts, block=n) for n in numbers
    ]
    matched = [task.folder for task in matching]
    gathering = runner.task(stages.GATHER_REPEATS, survey=survey, blocks=matched)
    if not runner.has(gathering.folder):
        yield from ([surveying], seeding, pairing, matching, [gathering])
        for folder in (surveying.folder, *blocks, *parts, *matched):
            runner.release(folder)
    return gathering.folder


def list_passages(workspace: Workspace, model: str, repeats: Path, slices: list[Slice]) -> None:
    passages = pl.read_parquet(repeats / PASSAGES, glob=False)
    labels = pl.Series([slice_.label for slice_ in slices])
    first, last = (
        labels.gather(slice_numbers(passages.select(date=day, month=_month(day)), slices))
        for day in (pl.col("first_date"), pl.col("last_date"))
    )
    listed = passages.with_columns(model=pl.lit(model), first_slice=first, last_slice=last)
    listed.write_parquet(workspace.path / "repeated_passages.parquet")


def _month(date: pl.Expr) -> pl.Expr:
    return date.dt.year() * 12 + date.dt.month() - 1


LIST_PASSAGES = Stage("list_passages", "cache/repeats", 1, list_passages)
ANALYSIS = Analysis(("repeated_passages", "repeats_folders"), plan, needs=("corpus",))
ANALYSES = (ANALYSIS,)
