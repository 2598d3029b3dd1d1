"""Options as users give them, checked and turned into a model's settings."""

import os
import re
from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import polars as pl

from semwarehouse.building.text_settings import text_settings
from semwarehouse.options import AddOptions, BuildOptions, Coordinates, Source, Term, checked, many
from semwarehouse_ingestion import readers
from semwarehouse_ingestion.config import (
    MAX_CLUSTERINGS,
    EvidenceSettings,
    ModelSettings,
    ReadSettings,
    TrainSettings,
)
from semwarehouse_ingestion.corpus.reading import Sources
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.records import Coordinate
from semwarehouse_ingestion.vectors.trainers.settings import TRAINERS, is_dynamic, resolve_settings

MAX_COORDINATES = 20_000


def model_settings(options: BuildOptions) -> ModelSettings:
    values = checked(BuildOptions, options)
    given = {name for name, value in options.items() if value is not None}
    train = resolve_settings(**{field.name: values[field.name] for field in fields(TrainSettings)})
    if is_dynamic(train):
        for name in given & {"align", "base"}:
            raise SemwarehouseError(
                f"--{name} does not apply: a Bernoulli model needs no alignment."
            )
        values["seeds"] = values["seeds"] if "seeds" in given else (0,)
    since, until = values["since"], values["until"]
    if since is not None and until is not None and since > until:
        raise SemwarehouseError(f"--since {since} is after --until {until}. Swap them.")
    (clusters, finds_clusters), (controls, finds_controls) = values["cluster"], values["control"]
    if len(clusters) > MAX_CLUSTERINGS:
        raise SemwarehouseError(f"--cluster takes at most {MAX_CLUSTERINGS} columns.")
    return ModelSettings(
        read=ReadSettings(**{field.name: values[field.name] for field in fields(ReadSettings)}),
        text=text_settings(options),
        train=train,
        slicing=values["slice"],
        since=since,
        until=until,
        alignment=values["align"],
        seeds=values["seeds"],
        splits=values["split"],
        rank_words=values["rank_words"],
        max_rejected=values["max_rejected"],
        evidence=EvidenceSettings(
            clusters, controls, finds_clusters, finds_controls, values["repeats"]
        ),
        base=values["base"],
        trainer_version=TRAINERS[train.trainer].version,
        joins_stubs=True,
        adds_epochs=values["slice"] == "auto" and "epochs" not in given and not is_dynamic(train),
    )


def read_settings(options: AddOptions, stored: ReadSettings) -> ReadSettings:
    """`stored` fills what is not given, but for the metadata table, which describes its files."""
    values = checked(AddOptions, options)
    given = {field.name: values[field.name] for field in fields(stored) if values[field.name]}
    return replace(replace(stored, metadata=None), **given)


def model_name(name: str | None) -> str:
    if name is not None and not re.fullmatch(r"\w[\w. -]{0,63}", name):
        raise SemwarehouseError(
            f"--model {name!r}: a name has up to 64 letters, digits, spaces, dots and hyphens."
        )
    return name or "main"


def as_sources(source: Source) -> Sources:
    if isinstance(source, pl.DataFrame | pl.LazyFrame):
        return source.lazy().collect()
    paths = many(source)
    if not paths or not all(isinstance(path, str | os.PathLike) for path in paths):
        raise SemwarehouseError("The source must be a path, a list of paths, or a polars frame.")
    if hasattr(source, "columns"):
        raise SemwarehouseError("Convert the frame to polars first: polars.from_pandas(frame).")
    return [os.fspath(path) for path in paths]


def as_coordinates(given: Coordinates | None) -> list[Coordinate]:
    if given is None:
        return []
    if isinstance(given, str | os.PathLike):
        rows: Sequence[Sequence[Any]] = readers.read_coordinates(Path(given))
    else:
        rows = readers.read_coordinates(given) if isinstance(given, pl.DataFrame) else given
    if len(rows) > MAX_COORDINATES:
        raise SemwarehouseError(
            f"There are {len(rows):,} coordinates, and the limit is {MAX_COORDINATES:,}. "
            "trend() answers for any triple without tracking it."
        )
    if any(isinstance(row, str) or len(row) not in (3, 4) for row in rows):
        raise SemwarehouseError("Each coordinate is (target, from_word, to_word[, category]).")
    return [Coordinate(_term(row[0]), _term(row[1]), _term(row[2]), *row[3:]) for row in rows]


def _term(term: Term) -> str:
    return "|".join(many(term))
