"""Adds up the shards' tallies of word forms, and lists the forms that a typed word may have."""

from pathlib import Path

import polars as pl

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.tasks import Stage, Workspace
from semwarehouse_ingestion.text.forms import FORMS, merge_tallies, other_forms


def merge_forms(workspace: Workspace, tallies: list[Path]) -> None:
    merge_tallies(tallies).write_ipc(workspace.path / FORMS, compression="zstd")


def list_forms(
    workspace: Workspace, model: str, tallies: list[Path], settings: TextSettings
) -> None:
    forms = other_forms(tallies, settings).with_columns(model=pl.lit(model))
    forms.write_parquet(workspace.path / "word_forms.parquet")


MERGE_FORMS = Stage("merge_forms", "cache/forms", 1, merge_forms)
LIST_FORMS = Stage("list_forms", "cache/forms", 1, list_forms)
