"""Samples the uses of the words that shifted, and names each one's driver."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.contexts.grid import Contexts
from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.slicing import slice_numbers
from semwarehouse_ingestion.stats import drivers, tokens
from semwarehouse_ingestion.stats.arrays import Floats, divide
from semwarehouse_ingestion.stats.sums import slots_of
from semwarehouse_ingestion.stats.units import codes_of

USES_PER_SIDE = 200
MAX_NEIGHBORS = 20_000
WORDS_PER_BATCH = 200
# The commonest words are articles and the like, which go with any noun.
SLIGHT_WORDS = 25
# A column with fewer values tells kinds of text apart, and not sources.
MIN_SOURCES = 5
MAX_NAME_LENGTH = 80
SCHEMA = {"driver": pl.String, "driver_detail": pl.String, "topic_share": pl.Float64}


class Sources(NamedTuple):
    """The ways to tell who wrote each document."""

    # [document, way]. 0 where it is not known.
    numbers: NDArray[np.int32]
    # For each way, the column that names the sources, or one name for any.
    names: list[pl.Series | str]
    room: Floats

    def name(self, way: int, document: int) -> str:
        if isinstance(names := self.names[way], str):
            return names
        return f"{names.name}: {names.slice(document, 1).cast(pl.String).item()}"[:MAX_NAME_LENGTH]


@dataclass(frozen=True)
class Drivers:
    """`contexts` skips the tokens that are no evidence."""

    contexts: Contexts
    is_stop: NDArray[np.bool_]

    def of(self, ids: Integers, directions: Vectors, contrasts: Floats) -> pl.DataFrame:
        """A row for each word, whose shift is its `contrasts` [word, cell] of mean contexts."""
        neighbors = np.load(self.contexts.space / "neighbors.npy")[:MAX_NEIGHBORS].astype("f")
        neighbors = np.pad(neighbors, ((0, 1), (0, 0)))
        text, rows = np.asarray(self.contexts.grid.sample.corpus.ids), []
        start, end, cell = self._documents
        for n, (places, documents, weights) in enumerate(self._sample(ids, contrasts)):
            if n % WORDS_PER_BATCH == 0:
                projections = directions[n : n + WORDS_PER_BATCH] @ neighbors.T
            own = projections[n % WORDS_PER_BATCH]
            own[min(ids[n], len(own) - 1)] = 0
            near = places[:, None] + np.arange(-drivers.REACH, drivers.REACH + 1)
            is_inside = (near >= start[documents, None]) & (near < end[documents, None])
            windows = np.where(is_inside, text.take(near, mode="clip"), -1).astype(np.int64)
            uses = drivers.Uses(windows, _balanced(weights, cell[documents], contrasts[n]), own)
            rows.append(self._judge(uses, documents, contrasts[n]))
        return pl.DataFrame(rows, SCHEMA, orient="row")

    def _judge(
        self, uses: drivers.Uses, documents: Integers, contrast: Floats
    ) -> tuple[str, str | None, float]:
        scores = uses.along(drivers.CLOSENESS)
        if scores @ uses.weights <= 0:
            return "general", None, 0.0
        topic = drivers.topic_share(uses, scores)
        numbers, _, room = self._sources
        for way, use, side in drivers.leading_sources(
            scores, uses.weights, numbers[documents], room
        ):
            is_own = numbers[:, way] == numbers[documents[use], way]
            if self._share(is_own, side, contrast) <= drivers.MAX_SOURCE_SHARE:
                return "source", self._sources.name(way, int(documents[use])), topic
        if phrase := drivers.leading_phrase(uses, scores, self._is_slight):
            return "phrase", " ".join(self._words.gather(list(phrase))).replace("_", " "), topic
        if topic >= drivers.MIN_TOPIC_SHARE:
            subject = self._words.gather(list(drivers.subject_words(uses, self.is_stop)))
            return "topic", ", ".join(subject) or None, topic
        return "general", None, topic

    def _share(self, is_own: NDArray[np.bool_], side: int, contrast: Floats) -> float:
        """Of the text on that side of the contrast."""
        start, end, cell = self._documents
        own, whole = (
            np.bincount(cell + 1, (end - start) * chosen, len(contrast) + 1)[1:]
            for chosen in (is_own, True)
        )
        return float(np.average(divide(own, whole), weights=(side * contrast).clip(0)))

    def _sample(
        self, ids: Integers, contrasts: Floats
    ) -> Iterator[tuple[Integers, Integers, Floats]]:
        """For each word, some uses' places, documents and weights. Cells give as they count."""
        start, end, cell = self._documents
        shares = divide(np.abs(contrasts), np.abs(contrasts).sum(axis=1, keepdims=True))
        quotas = np.ceil(2 * USES_PER_SIDE * shares).astype(np.int64)
        found, filled = np.zeros((len(ids), quotas.sum(axis=1).max(), 3), np.int64), 0 * ids
        text, places = self.contexts.text(), np.empty((end - start).max() + 1, np.uint64)
        for number in np.flatnonzero(quotas.any(axis=0)):
            rows, wanted = np.flatnonzero(cell == number), quotas[:, number].copy()
            room = places, *np.zeros((3, len(ids)), np.int64)
            _take_uses(*text, start, end, rows, slots_of(ids), wanted, found, filled, *room)
        for uses, count in zip(found, filled, strict=True):
            yield uses[:count, 0], uses[:count, 1], uses[:count, 2] ** -0.5

    @cached_property
    def _documents(self) -> Integers:
        """[(start, end, cell), document]. One that is in no group has the cell -1."""
        grid = self.contexts.grid
        documents = grid.sample.documents(grid.group_number())
        group = documents["group"].to_numpy().astype(np.int64)
        place = group * len(grid.slices) + slice_numbers(documents, grid.slices)
        cell = np.where(group < 0, -1, grid.cell_of_places()[place])
        return np.array([documents["start"], documents["end"], cell], np.int64)

    @cached_property
    def _sources(self) -> Sources:
        """The source's columns, and then the units of evidence that no column gives."""
        grid, found, names = self.contexts.grid, [], list[pl.Series | str]()
        month = grid.sample.documents()["month"].to_numpy()
        _, firsts, month = np.unique(month, return_index=True, return_inverse=True)
        for column in grid.sample.corpus.columns():
            if column.name == grid.split or column.dtype.is_float():
                continue
            numbers = codes_of(column).astype(np.int32)
            follows_date = (numbers == numbers[firsts][month]).all()
            if np.count_nonzero(np.bincount(numbers)) >= MIN_SOURCES and not follows_date:
                found.append(numbers)
                names.append(column)
        for units in grid.sample.units().T:
            found.append(numbers := codes_of(pl.Series(units)).astype(np.int32))
            names.append(
                "one document" if numbers.max() == len(units) else "one group of documents"
            )
        return Sources(np.array(found).T.copy(), names, np.zeros((len(month) + 1, 2)))

    @cached_property
    def _words(self) -> pl.Series:
        return self.contexts.grid.sample.corpus.words()["word"]

    @cached_property
    def _is_slight(self) -> NDArray[np.bool_]:
        commonest = self.contexts.grid.sample.corpus.by_frequency()["id"].head(SLIGHT_WORDS)
        return np.isin(np.arange(len(self.is_stop)), commonest) & self.is_stop


def _balanced(weights: Floats, cell: Integers, contrast: Floats) -> Floats:
    """Each cell's uses share its part of the contrast, and each side's weights sum to 1 or -1."""
    signed = weights * divide(contrast, np.bincount(cell, weights, len(contrast)))[cell]
    return divide(signed, np.where(signed > 0, signed.clip(0).sum(), -signed.clip(max=0).sum()))


@Kernel
def _take_uses(
    ids: NDArray[np.int32],
    skipped: NDArray[np.uint8],
    starts: Integers,
    ends: Integers,
    documents: Integers,
    slots: NDArray[np.int32],
    wanted: Integers,
    found: Integers,
    filled: Integers,
    places: tokens.Places,
    totals: Integers,
    passed: Integers,
    counts: Integers,
) -> None:
    """Adds each word's `wanted` evenly spaced uses: place, document, and that document's count."""
    for document in documents:
        for place in places[: tokens.find(ids, starts[document], ends[document], slots, places)]:
            totals[slots[ids[place]]] += not tokens.is_repeat(skipped, place)
    for document in documents:
        uses = places[: tokens.find(ids, starts[document], ends[document], slots, places)]
        for place in uses:
            counts[slots[ids[place]]] += not tokens.is_repeat(skipped, place)
        for place in uses:
            if not tokens.is_repeat(skipped, place):
                slot = slots[ids[place]]
                passed[slot] += min(wanted[slot], totals[slot])
                if passed[slot] >= totals[slot]:
                    passed[slot] -= totals[slot]
                    row = found[slot, filled[slot]]
                    row[0], row[1], row[2] = place, document, counts[slot]
                    filled[slot] += 1
        for place in uses:
            counts[slots[ids[place]]] = 0
