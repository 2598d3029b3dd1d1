"""manifest.json: all that is needed to publish the warehouse again without its sources."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from semwarehouse_ingestion.config import (
    EvidenceSettings,
    ModelSettings,
    ReadSettings,
    TextSettings,
    TrainSettings,
)
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.own_files import MANIFEST
from semwarehouse_ingestion.records import Coordinate
from semwarehouse_ingestion.store.migrations import upgraded

FORMAT_VERSION = 3
LIBRARIES = ("semwarehouse", "duckdb", "numba", "numpy", "polars", "pyarrow")


@dataclass(frozen=True)
class Batch:
    """The documents that one `build` or `add` read. Folders are relative to the warehouse's."""

    key: str
    # Path, size and checksum of each source file. `is_added` marks one that first came by `add`.
    inputs: list[dict[str, Any]]
    token_folders: list[str]
    rejected_folder: str
    columns: list[str]
    notices: list[str]
    # None for an addition whose release did not record how it was read.
    read: ReadSettings | None

    @property
    def checksums(self) -> set[str]:
        """A source is known by these, wherever it lies and however it was named."""
        return {source["xxh3"] for source in self.inputs}

    @property
    def origin(self) -> str:
        """For messages."""
        return self.inputs[0]["path"] or "a data frame"


@dataclass(frozen=True)
class ImportedVectors:
    """Vectors that were trained elsewhere. Folders are relative to the warehouse's."""

    inputs: list[dict[str, Any]]
    # Each has a slice's label, first_month and end_month, and the folder of its aligned vectors.
    periods: list[dict[str, Any]]
    words_folder: str


@dataclass(frozen=True)
class ModelRecord:
    settings: ModelSettings
    # Empty if the model has no corpus.
    batches: list[Batch]
    # What analyses keep from one run to the next, such as the user's names for senses.
    state: dict[str, Any] = field(default_factory=dict)
    imported: ImportedVectors | None = None
    # What --slice auto chose: each slice's first month and the month after its last.
    auto_slices: tuple[tuple[int, int], ...] = ()

    @property
    def token_folders(self) -> list[str]:
        return [folder for batch in self.batches for folder in batch.token_folders]

    @property
    def selections(self) -> set[tuple[str, str | None]]:
        """Which rows of which files it has: each source's checksum, with its --where."""
        return {
            (checksum, (batch.read or self.settings.read).where)
            for batch in self.batches
            for checksum in batch.checksums
        }


@dataclass
class Manifest:
    models: dict[str, ModelRecord] = field(default_factory=dict)
    # As typed, but for case and punctuation. Each model has its own tokens for them.
    coordinates: list[Coordinate] = field(default_factory=list)
    # The results that the published warehouse was made from.
    used: list[str] = field(default_factory=list)
    # The published file's checksum, and what each of its tables was loaded from.
    published: dict[str, Any] = field(default_factory=dict)

    @property
    def primary_model(self) -> str:
        """The model that the views without a model column describe."""
        return "main" if "main" in self.models else next(iter(self.models))

    @property
    def corpora(self) -> dict[str, list[str]]:
        """The models of each corpus, which is named after the first. They have the same sources."""
        corpora: dict[frozenset[tuple[str, str | None]], list[str]] = {}
        for name in sorted(self.models, key=lambda name: name != self.primary_model):
            if selections := self.models[name].selections:
                corpora.setdefault(frozenset(selections), []).append(name)
        return {models[0]: models for models in corpora.values()}

    @classmethod
    def load(cls, folder: Path) -> "Manifest":
        file = folder / MANIFEST
        try:
            stored = json.loads(file.read_bytes())
            require_known_format(stored["format_version"], folder)
            stored = upgraded(stored)
            return cls(
                {name: _model_record(record) for name, record in stored["models"].items()},
                [Coordinate(**coordinate) for coordinate in stored["coordinates"]],
                stored["used"],
                stored.get("published", {}),
            )
        except (ValueError, KeyError, TypeError, AttributeError):
            raise SemwarehouseError(
                f"{file} is damaged, or is not semwarehouse's. Restore it from a backup, or build "
                "into another folder."
            ) from None

    def save(self, folder: Path, name: str = MANIFEST) -> None:
        stored = {
            "format_version": FORMAT_VERSION,
            "libraries": {name: version(name) for name in LIBRARIES if find_spec(name)},
            "coordinates": [coordinate._asdict() for coordinate in self.coordinates],
            "corpora": self.corpora,
            "models": {name: asdict(record) for name, record in self.models.items()},
            "used": self.used,
            "published": self.published,
        }
        partial = folder / f".{MANIFEST}.partial"
        with partial.open("w", encoding="utf-8") as stream:
            json.dump(stored, stream, indent=1)
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(folder / name)


def stored_format(folder: Path) -> int:
    """The manifest's format version, or 0: a reader can do without a manifest."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        return int(json.loads((folder / MANIFEST).read_bytes())["format_version"])
    return 0


def require_known_format(format_version: int, warehouse: Path) -> None:
    if format_version > FORMAT_VERSION:
        raise SemwarehouseError(
            f"{warehouse} has format version {format_version}, from a newer semwarehouse; this one "
            f"reads up to version {FORMAT_VERSION}. Upgrade semwarehouse."
        )


def _model_record(stored: dict[str, Any]) -> ModelRecord:
    settings = _frozen(stored["settings"])
    parts = {
        "read": ReadSettings, "text": TextSettings, "train": TrainSettings,
        "evidence": EvidenceSettings,
    }  # fmt: skip
    settings |= {name: kind(**settings[name]) for name, kind in parts.items()}
    batches = [
        Batch(**batch | {"read": batch["read"] and ReadSettings(**_frozen(batch["read"]))})
        for batch in stored["batches"]
    ]
    imported = ImportedVectors(**stored["imported"]) if stored.get("imported") else None
    auto_slices = _frozen(stored.get("auto_slices", []))
    return ModelRecord(ModelSettings(**settings), batches, stored["state"], imported, auto_slices)


def _frozen(value: Any) -> Any:
    """JSON's lists as the tuples that settings hold."""
    if isinstance(value, dict):
        return {name: _frozen(held) for name, held in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
