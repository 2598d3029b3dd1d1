"""What queries need to fold a typed word as the model did."""

from collections.abc import Generator
from pathlib import Path

import polars as pl

from semwarehouse_ingestion.analyses.plan import Analysis, Model, Rounds
from semwarehouse_ingestion.pipeline.runner import Runner
from semwarehouse_ingestion.stages.forms import LIST_FORMS, MERGE_FORMS
from semwarehouse_ingestion.tasks import Task
from semwarehouse_ingestion.text.lookup import lookup_rules

TALLIES_A_TASK = 48


def merged_tallies(runner: Runner, folders: list[Path]) -> Generator[list[Task], None, list[Path]]:
    """Folders with the same tallies of forms as the token folders, few enough for one task."""
    while len(folders) > TALLIES_A_TASK:
        merges = [
            runner.task(MERGE_FORMS, tallies=folders[first : first + TALLIES_A_TASK])
            for first in range(0, len(folders), TALLIES_A_TASK)
        ]
        yield merges
        folders = [task.folder for task in merges]
    return folders


def plan_forms(runner: Runner, model: Model) -> Rounds:
    tallies = yield from merged_tallies(runner, model.layout.token_folders)
    settings = model.record.settings.text
    yield [runner.task(LIST_FORMS, model=model.name, tallies=tallies, settings=settings)]


def plan_folding(runner: Runner, model: Model) -> Rounds:
    row = {"model": model.name, **lookup_rules(model.record.settings.text)}
    lists = {"folded_letters": pl.List(pl.String)}
    model.tables["foldings"].append(pl.DataFrame([row], schema_overrides=lists))
    yield []


FORMS = Analysis(("word_forms",), plan_forms, needs=("corpus",))
FOLDING = Analysis(("foldings",), plan_folding)
