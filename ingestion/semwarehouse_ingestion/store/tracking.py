"""The tracked coordinates, whose terms are tokens joined by "|"."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.records import Coordinate
from semwarehouse_ingestion.text.tokens import fold_concepts


@dataclass(frozen=True)
class Tracked:
    triples: list[Coordinate]
    # The tokens of each target, from_word and to_word: one, unless it is a concept.
    members: dict[str, list[str]]

    @classmethod
    def of(cls, triples: Sequence[Coordinate]) -> "Tracked":
        terms = sorted({term for triple in triples for term in triple[:3]})
        return cls(list(triples), {term: term.split("|") for term in terms})

    @property
    def words(self) -> list[str]:
        return sorted({word for words in self.members.values() for word in words})

    @property
    def targets(self) -> list[str]:
        return sorted({word for triple in self.triples for word in self.members[triple.target]})


def without_coordinates(
    tracked: Iterable[Coordinate],
    typed: Iterable[Coordinate],
    settings: TextSettings,
    token_folders: Sequence[Path] = (),
) -> list[Coordinate]:
    remaining = {triple[:3]: triple for triple in tracked}
    for triple in merge_coordinates([], typed, settings, token_folders):
        if remaining.pop(triple[:3], None) is None:
            raise SemwarehouseError(
                f"{', '.join(triple[:3])} is not tracked. The view coordinates lists what is."
            )
    return list(remaining.values())


def merge_coordinates(
    tracked: Iterable[Coordinate],
    typed: Iterable[Coordinate],
    settings: TextSettings,
    token_folders: Sequence[Path] = (),
) -> list[Coordinate]:
    """Add coordinates as a user typed them. One that is tracked already can gain a category."""
    merged = {triple[:3]: triple.category for triple in tracked}
    triples = list(typed)
    terms = iter(
        fold_concepts([term for triple in triples for term in triple[:3]], settings, token_folders)
    )
    for triple in triples:
        target, start, end = islice(terms, 3)
        shown = ", ".join(map(repr, triple[:3]))
        if not (target and start and end):
            raise SemwarehouseError(f"{shown}: a target and both its coordinates must be given.")
        if start == end:
            raise SemwarehouseError(f"{shown}: from_word and to_word must be different words.")
        merged[target, start, end] = triple.category or merged.get((target, start, end))
    return [Coordinate(*words, category) for words, category in merged.items()]
