"""The tracked triples: as the manifest keeps them, and as each model's tokens joined by "|"."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.records import Coordinate
from semwarehouse_ingestion.store.manifest import Manifest, ModelRecord
from semwarehouse_ingestion.text.tokens import fold_concepts


@dataclass(frozen=True)
class Tracked:
    triples: list[Coordinate]
    # The tokens of each target, from_word and to_word: one, unless it is a concept.
    members: dict[str, list[str]]

    @classmethod
    def of(cls, root: Path, record: ModelRecord, stored: Iterable[Coordinate]) -> "Tracked":
        triples = distinct(as_tokens(root, record, stored))
        terms = sorted({term for triple in triples for term in triple[:3]})
        return cls(triples, {term: term.split("|") for term in terms})

    @property
    def words(self) -> list[str]:
        return sorted({word for words in self.members.values() for word in words})

    @property
    def targets(self) -> list[str]:
        return sorted({word for triple in self.triples for word in self.members[triple.target]})


def as_tokens(root: Path, record: ModelRecord, triples: Iterable[Coordinate]) -> list[Coordinate]:
    """One for each of the triples, in the model's own tokens."""
    return _folded(triples, record.settings.text, [root / name for name in record.token_folders])


def as_stored(record: ModelRecord, typed: Iterable[Coordinate]) -> list[Coordinate]:
    """Without lemmas or standard spellings, which a rebuild may change."""
    return _folded(typed, replace(record.settings.text, lemmatize=False, spellings=()), [])


def distinct(triples: Iterable[Coordinate]) -> list[Coordinate]:
    """Of equal triples, the last that has a category gives it."""
    categories: dict[tuple[str, str, str], str | None] = {}
    for triple in triples:
        categories[triple[:3]] = triple.category or categories.get(triple[:3])
    return [Coordinate(*terms, category) for terms, category in categories.items()]


def track(root: Path, manifest: Manifest, record: ModelRecord, typed: list[Coordinate]) -> None:
    for given, (target, start, end, _) in zip(typed, as_tokens(root, record, typed), strict=True):
        shown = ", ".join(map(repr, given[:3]))
        if not (target and start and end):
            raise SemwarehouseError(f"{shown}: a target and both its coordinates must be given.")
        if start == end:
            raise SemwarehouseError(f"{shown}: from_word and to_word must be different words.")
    manifest.coordinates = distinct([*manifest.coordinates, *as_stored(record, typed)])


def untrack(root: Path, manifest: Manifest, typed: list[Coordinate]) -> None:
    """Removes each tracked triple that the primary model takes for one of these."""
    record = manifest.models[manifest.primary_model]
    tracked = [triple[:3] for triple in as_tokens(root, record, manifest.coordinates)]
    removed = {triple[:3] for triple in as_tokens(root, record, typed)}
    for terms in sorted(removed.difference(tracked)):
        raise SemwarehouseError(
            f"{', '.join(terms)} is not tracked. The view coordinates lists what is."
        )
    pairs = zip(manifest.coordinates, tracked, strict=True)
    manifest.coordinates = [triple for triple, terms in pairs if terms not in removed]


def _folded(
    triples: Iterable[Coordinate], settings: TextSettings, token_folders: list[Path]
) -> list[Coordinate]:
    if not (given := list(triples)):
        return []
    terms = iter(fold_concepts([term for t in given for term in t[:3]], settings, token_folders))
    return [Coordinate(next(terms), next(terms), next(terms), t.category) for t in given]
