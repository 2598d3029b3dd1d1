"""Options as users give them, checked and turned into a model's settings."""

import os
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import fields
from difflib import get_close_matches
from numbers import Real
from pathlib import Path
from typing import Any

import polars as pl

from semwarehouse.building.text_settings import text_settings
from semwarehouse.options import AddOptions, BuildOptions, Coordinates, Source, Term, many
from semwarehouse_ingestion import readers
from semwarehouse_ingestion.checks import choice, whole_number
from semwarehouse_ingestion.config import (
    EvidenceSettings,
    ModelSettings,
    ReadSettings,
    TrainSettings,
)
from semwarehouse_ingestion.corpus.reading import Sources
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.records import Coordinate
from semwarehouse_ingestion.slicing import Slicing
from semwarehouse_ingestion.vectors.alignment import ALIGNMENTS
from semwarehouse_ingestion.vectors.trainers.settings import TRAINERS, is_dynamic, resolve_settings

PAPER_SEEDS = (0, 7, 13, 73)
RANK_WORDS = 3000
MAX_REJECTED = 0.25
MAX_COORDINATES = 20_000
YEARS = (-9999, 9999)


def model_settings(options: BuildOptions) -> ModelSettings:
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    names = [field.name for field in fields(TrainSettings) if field.name != "trainer"]
    train = resolve_settings(given.get("trainer", "native"), **{n: given.get(n) for n in names})
    for name in given.keys() & {"align", "base"} if is_dynamic(train) else ():
        raise SemwarehouseError(f"--{name} does not apply: a Bernoulli model needs no alignment.")
    since, until = (
        whole_number(f"--{name}", given[name], *YEARS) if name in given else None
        for name in ("since", "until")
    )
    if since is not None and until is not None and since > until:
        raise SemwarehouseError(f"--since {since} is after --until {until}. Swap them.")
    return ModelSettings(
        read=read_settings(options, ReadSettings()),
        text=text_settings(given),
        train=train,
        slicing=str(Slicing.parse(",".join(map(str, many(given.get("slice", "1y")))))),
        since=since,
        until=until,
        alignment=choice("--align", given.get("align", "least-squares"), ALIGNMENTS),
        seeds=_seeds(given.get("seeds", 0 if is_dynamic(train) else PAPER_SEEDS)),
        splits=tuple(map(readers.column_key, many(given.get("split", ())))),
        rank_words=rank_words(options),
        max_rejected=max_rejected(options, MAX_REJECTED),
        evidence=EvidenceSettings(
            cluster=readers.column_key(given["cluster"]) if "cluster" in given else None,
            controls=tuple(sorted(set(map(readers.column_key, many(given.get("control", ())))))),
            repeats=choice("--repeats", given.get("repeats", "once"), ("once", "all")),
        ),
        base=choice("--base", given.get("base", "shared"), ("shared", "paper")),
        trainer_version=TRAINERS[train.trainer].version,
    )


def read_settings(options: AddOptions, stored: ReadSettings) -> ReadSettings:
    """`stored` fills what is not given, but for the metadata table, which describes its files."""
    metadata = options.get("metadata")
    return ReadSettings(
        text=tuple(many(options.get("text") or stored.text)),
        date=options.get("date") or stored.date,
        id=options.get("id") or stored.id,
        date_format=options.get("date_format") or stored.date_format,
        encoding=options.get("encoding") or stored.encoding,
        metadata=os.fspath(metadata) if metadata else None,
        lines=bool(options.get("lines") or stored.lines),
        path_columns=options.get("path_columns") or stored.path_columns,
        where=options.get("where") or stored.where,
        derive=tuple(many(options.get("derive") or stored.derive)),
    )


def rank_words(options: Mapping[str, Any]) -> int:
    given = options.get("rank_words")
    return whole_number("--rank-words", RANK_WORDS if given is None else given, 1, 10**6)


def max_rejected(options: AddOptions, default: float) -> float:
    share = options.get("max_rejected")
    if share is not None and not (isinstance(share, Real) and 0 <= share <= 1):
        raise SemwarehouseError(f"--max-rejected is a share from 0 to 1, not {share!r}.")
    return default if share is None else float(share)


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


def require_known(options: Mapping[str, object], known: Collection[str]) -> None:
    for name in options.keys() - set(known):
        close = get_close_matches(name, known, n=1)
        hint = f"Did you mean {close[0]}?" if close else f"Options: {', '.join(sorted(known))}."
        raise SemwarehouseError(f"There is no option {name}. {hint}")


def _term(term: Term) -> str:
    return "|".join(many(term))


def _seeds(given: Any) -> tuple[int, ...]:
    seeds = many(given)
    if isinstance(given, str):
        seeds = [
            int(seed) if seed.isdecimal() else seed for seed in given.replace(",", " ").split()
        ]
    checked = {whole_number("Each of --seeds", seed, 0, 2**31 - 1) for seed in seeds}
    if not 1 <= len(checked) <= 100:
        raise SemwarehouseError("--seeds takes from 1 to 100 whole numbers, such as 0,7,13,73.")
    return tuple(sorted(checked))
