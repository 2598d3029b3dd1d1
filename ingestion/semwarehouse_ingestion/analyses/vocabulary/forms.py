"""Adds up the shards' tallies of word forms, and lists the forms that a typed word may have."""

from collections.abc import Generator
from pathlib import Path

import polars as pl

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Stage, Task, Workspace
from semwarehouse_ingestion.text.forms import FORMS, merge_tallies, other_forms
from semwarehouse_ingestion.text.lookup import lookup_rules

TALLIES_PER_TASK = 48


def merge_forms(workspace: Workspace, tallies: list[Path]) -> None:
    merge_tallies(tallies).write_ipc(workspace.path / FORMS, compression="zstd")


def list_forms(
    workspace: Workspace, model: str, tallies: list[Path], settings: TextSettings
) -> None:
    forms = other_forms(tallies, settings).with_columns(model=pl.lit(model))
    forms.write_parquet(workspace.path / "word_forms.parquet")


MERGE_FORMS = Stage("merge_forms", "cache/forms", 1, merge_forms)
LIST_FORMS = Stage("list_forms", "cache/forms", 1, list_forms)


def merged_tallies(runner: Runner, folders: list[Path]) -> Generator[list[Task], None, list[Path]]:
    """Folders with the same tallies of forms as the token folders, few enough for one task."""
    while len(folders) > TALLIES_PER_TASK:
        merges = [
            runner.task(MERGE_FORMS, tallies=folders[first : first + TALLIES_PER_TASK])
            for first in range(0, len(folders), TALLIES_PER_TASK)
        ]
        yield merges
        folders = [task.folder for task in merges]
    return folders


def plan_forms(runner: Runner, model: Model) -> Rounds:
    tallies = yield from merged_tallies(runner, model.layout.token_folders)
    settings = model.record.settings.text
    yield [runner.task(LIST_FORMS, model=model.name, tallies=tallies, settings=settings)]


def describe_folding(workspace: Workspace, model: str, settings: TextSettings) -> None:
    row, lists = {"model": model, **lookup_rules(settings)}, {"folded_letters": pl.List(pl.String)}
    pl.DataFrame([row], schema_overrides=lists).write_parquet(workspace.path / "foldings.parquet")


DESCRIBE_FOLDING = Stage("describe_folding", "cache/vocabulary", 1, describe_folding)


def plan_folding(runner: Runner, model: Model) -> Rounds:
    yield [runner.task(DESCRIBE_FOLDING, model=model.name, settings=model.record.settings.text)]


WORD_FORMS = Analysis(("word_forms",), plan_forms, needs=("corpus",))
FOLDING = Analysis(("foldings",), plan_folding)
ANALYSES = (WORD_FORMS, FOLDING)
