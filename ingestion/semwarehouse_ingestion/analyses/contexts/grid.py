"""Lays a corpus out for the context test, by slice alone or by slice and group."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.design.sample import Sample
from semwarehouse_ingestion.analyses.names.plan import NameUses
from semwarehouse_ingestion.corpus.corpus import Corpus, field
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.slicing import Slice, slice_numbers
from semwarehouse_ingestion.stats.arrays import Floats
from semwarehouse_ingestion.stats.background import median_shift, remove_background
from semwarehouse_ingestion.stats.fold_sums import FoldSums
from semwarehouse_ingestion.stats.folds import folds_of, shuffled
from semwarehouse_ingestion.stats.space import context_space
from semwarehouse_ingestion.stats.sums import Design, Text, sum_contexts
from semwarehouse_ingestion.vectors.embedding import Embedding

MAX_NEIGHBORS = 100_000
BACKGROUND_IDS = (100, 2000, 3)
# Beyond this many slices times groups, adjacent slices are compared as one period.
MAX_GROUP_CELLS = 512
MIN_DOCUMENTS = 5
MAX_STRAY_SHARE = 0.05


@dataclass(frozen=True)
class Placebo:
    """Dates and groups are dealt at random: to the design's units, or to a column's values."""

    seed: int
    by: str | None


@dataclass(frozen=True)
class Grid:
    """A cell for each period of each group. With no split, the periods are the slices."""

    sample: Sample
    slices: list[Slice]
    split: str | None = None
    groups: Sequence[str] = ()
    placebo: Placebo | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "sample", replace(self.sample, split=self.split))

    @property
    def periods(self) -> int:
        limit = MAX_GROUP_CELLS // len(self.groups) if self.groups else len(self.slices)
        return min(len(self.slices), limit)

    def places(self) -> pl.DataFrame:
        """Each group's slices in turn. With no split, `split` and `group` are empty."""
        groups = pl.DataFrame({"split": self.split or "", "group": self.groups or [""]})
        slices = pl.DataFrame([{"slice": s.label, "time": s.time} for s in self.slices])
        return groups.join(slices, how="cross", maintain_order="left_right")

    def cell_of_places(self) -> Integers:
        firsts = np.arange(max(len(self.groups), 1)) * self.periods
        return np.add.outer(firsts, self._period_of_slices()).ravel()

    def times(self) -> Floats:
        period = self._period_of_slices()
        return np.bincount(period, [slice_.time for slice_ in self.slices]) / np.bincount(period)

    def pairs(self) -> list[tuple[str, str]]:
        return list(combinations(self.groups, 2))

    def cells_of(self, pair: tuple[str, str]) -> Integers:
        """The first group's, and then the second's."""
        firsts = np.array([self.groups.index(group) for group in pair]) * self.periods
        return np.ravel(firsts[:, None] + np.arange(self.periods))

    def group_number(self) -> pl.Expr:
        """Each document's, or -1."""
        if self.split is None:
            return pl.lit(0).alias("group")
        numbers = range(len(self.groups))
        return field(self.split).replace_strict(self.groups, numbers, default=-1).alias("group")

    def design(self) -> Design:
        documents = self.sample.documents(self.group_number())
        slices, groups = slice_numbers(documents, self.slices), documents["group"].to_numpy()
        if self.placebo:
            rng, by = np.random.default_rng(self.placebo.seed), self.placebo.by
            blocks = self.sample.units_of(by)[:, None] if by else self.sample.units()
            slices, groups = shuffled(slices, blocks, rng), shuffled(groups, blocks, rng)
        cell = groups.astype(np.int64) * self.periods + self._period_of_slices()[slices]
        times = self.times()
        line = np.vander((times - times.mean()) / times.std(), 2)
        return Design.of(
            documents.select("start", "end", "stratum").cast(pl.Int64).to_numpy(order="c"),
            folds_of(self.sample.units_and_cells()),
            np.where(stray_slices(slices)[slices], -1, cell),
            np.kron(np.eye(len(self.groups)), line) if self.groups else line[:, :1],
        )

    def _period_of_slices(self) -> Integers:
        return np.arange(len(self.slices)) * self.periods // len(self.slices)


@dataclass(frozen=True)
class Contexts:
    """A grid, and the folders that `make_space`, `map_contexts` and `find_background` filled."""

    grid: Grid
    space: Path
    folder: Path
    background: Path | None = None
    # With these, a common word's uses as a name are skipped, as repeats are.
    names: NameUses | None = None

    def text(self) -> Text:
        sample = self.grid.sample
        skipped = sample.repeats() | self.names.bits() if self.names else sample.repeats()
        return Text(np.asarray(sample.corpus.ids), skipped)

    def sums(self, ids: list[int]) -> Iterator[tuple[Integers, FoldSums]]:
        """Batches of these words, with their ids. Any `background` is removed."""
        background = np.load(self.background / "background.npy") if self.background else None
        left, counts = np.array(ids, np.int64), self.grid.sample.corpus.words()["count"].to_numpy()
        neighbors = np.load(self.space / "neighbors.npy", mmap_mode="r")
        for batch in sum_contexts(self.design(), self.text(), neighbors, left, counts[left]):
            if background is not None:
                remove_background(batch, background)
            batch_ids, left = np.split(left, [len(batch.weights)])
            yield batch_ids, batch

    def design(self) -> Design:
        files = (self.folder / f"{name}.npy" for name in Design._fields)
        return Design(*(np.asarray(np.load(file, mmap_mode="r")) for file in files))

    def whitening(self) -> Vectors:
        return np.asarray(np.load(self.space / "whitening.npy"))


def stray_slices(slice_of_document: Integers) -> NDArray[np.bool_]:
    """The slices that the tests leave out, as one misdated document would decide every trend.

    Where thin slices are the rule, as with one speech a year, none is a stray.
    """
    documents = np.bincount(slice_of_document)
    is_thin = documents < MIN_DOCUMENTS
    are_few = documents[is_thin].sum() <= MAX_STRAY_SHARE * len(slice_of_document)
    return is_thin & bool(are_few and (~is_thin).sum() >= 2)


def make_space(workspace: Workspace, corpus: Path, base: Path) -> None:
    words, embedding = Corpus(corpus).words(), Embedding.load(base)
    frequent = words.head(MAX_NEIGHBORS)
    # A word that came with `add`, or is below --min-count, has no base vector.
    rows = embedding.rows_of(frequent["word"])
    counts = frequent["count"].to_numpy() * (rows >= 0)
    vectors = embedding.vectors[rows].astype(np.float32)
    space = context_space(vectors, counts, int(words["count"].sum()))
    used = len(np.trim_zeros(counts, "b"))
    np.save(workspace.path / "neighbors.npy", space.neighbors[:used].astype(np.float16))
    np.save(workspace.path / "whitening.npy", space.whitening)


def map_contexts(workspace: Workspace, grid: Grid) -> None:
    for name, array in grid.design()._asdict().items():
        np.save(workspace.path / f"{name}.npy", array)


def find_background(workspace: Workspace, contexts: Contexts) -> None:
    """A few hundred words are enough for a median, and the first ones would be half of the work."""
    words = len(contexts.grid.sample.corpus.words())
    ids = list(range(*BACKGROUND_IDS) if words > BACKGROUND_IDS[1] else range(words))
    background = median_shift(batch for _, batch in contexts.sums(ids))
    np.save(workspace.path / "background.npy", background)


MAKE_SPACE = Stage("make_space", "cache/evidence", 5, make_space)
MAP_CONTEXTS = Stage("map_contexts", "cache/evidence", 8, map_contexts)
FIND_BACKGROUND = Stage("find_background", "cache/evidence", 2, find_background)
