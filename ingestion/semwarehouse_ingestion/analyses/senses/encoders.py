"""What clustering and measuring need of an encoder, and the warehouse's own vectors as one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.senses.clustering import Grain, unit
from semwarehouse_ingestion.analyses.senses.space import GRAIN, SenseSpace, neighbor_vectors
from semwarehouse_ingestion.analyses.senses.uses import Uses, find_uses, uses_at
from semwarehouse_ingestion.corpus.corpus import Corpus, Selection
from semwarehouse_ingestion.engine.scans import Part, Records, Scan, parts_of
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.records import Integers, TokenStream, Vectors
from semwarehouse_ingestion.vectors.embedding import Embedding

MAX_NEIGHBORS = 50_000
MAX_USES = 20_000
# Up to so many words are looked up in the index, which is quicker than a pass over the corpus.
MAX_INDEXED_WORDS = 5
# The space is fitted on so many uses of so many words, from so much of the corpus.
SPACE_USES, SPACE_WORDS, SPACE_TOKENS = 40, 3000, 8_000_000
MIN_SPACE_USES = 10


class Encoded(NamedTuple):
    """A word's uses, and a function from rows of them to their unit vectors."""

    uses: Uses
    vectors: Callable[[Integers], Vectors]


class Encoder(Protocol):
    @property
    def space(self) -> Path:
        """The result that defines its vectors, which the stored senses are among."""

    def scan(self, corpus: Corpus, words: list[str]) -> Scan:
        """Finds the uses of each word. The rows of documents are those of `corpus.documents`."""

    def encode(self, corpus: Corpus, scan: Scan) -> Iterator[Encoded]:
        """For each of the scanned words."""

    def grain(self) -> Grain:
        """How finely its vectors are divided."""

    def like_words(self, senses: dict[str, Vectors]) -> list[list[str | None]]:
        """For each sense's mean, the other word whose uses are most like it."""

    def change(self, encoded: Encoded, slices: Integers) -> float | None:
        """A score for the word, where its vectors give a better one than its senses' shares."""


@dataclass(frozen=True)
class CorpusEncoder:
    space: Path

    def scan(self, corpus: Corpus, words: list[str]) -> Scan:
        parts = parts_of(corpus.tokens) if len(words) > MAX_INDEXED_WORDS else 1
        return Scan(scan_uses, (corpus, words), parts)

    def encode(self, corpus: Corpus, scan: Scan) -> Iterator[Encoded]:
        stream, describe = whole_stream(corpus), self.describer(corpus)
        for _, records in scan:
            uses = Uses(*map(np.concatenate, zip(*records, strict=True)))
            yield Encoded(uses, lambda rows, uses=uses: describe(uses.take(rows).windows(stream)))  # type: ignore[misc]

    def describer(self, corpus: Corpus) -> Callable[[NDArray[np.int32]], Vectors]:
        """From windows of the corpus's ids to vectors. A rebuild changes ids, but not a space."""
        space, rows = SenseSpace.load(self.space), _rows(self._words(), corpus)
        return lambda windows: space.vectors(rows[windows])

    def grain(self) -> Grain:
        return GRAIN

    def like_words(self, senses: dict[str, Vectors]) -> list[list[str | None]]:
        others = Embedding.load(self.space)
        names, likes = others.words.to_list(), []
        for word, means in senses.items():
            cosines = means @ others.vectors.T
            cosines[:, (others.words == word).to_numpy()] = -np.inf
            likes.append([names[i] if names[i] != word else None for i in cosines.argmax(axis=1)])
        return likes

    def change(self, encoded: Encoded, slices: Integers) -> float | None:
        return None

    def _words(self) -> pl.Series:
        return pl.read_parquet(self.space / "neighbors.parquet", glob=False)["word"]


def scan_uses(part: Part, corpus: Corpus, words: list[str]) -> Records:
    ids = ids_of(corpus, words)
    shares = MAX_USES / corpus.words()["count"].to_numpy()[ids]
    stream = whole_stream(corpus)
    if len(words) > MAX_INDEXED_WORDS:
        return enumerate(find_uses(stream, ids, shares, part))
    places = map(corpus.places_of, ids.tolist())
    return enumerate(uses_at(stream, *pair) for pair in zip(places, shares, strict=True))


def make_sense_space(workspace: Workspace, corpus: Path, base: Path) -> None:
    """Also writes the mean of each frequent word's uses, as an `Embedding`."""
    indexed, embedding = Corpus(corpus), Embedding.load(base)
    words = indexed.words()
    frequent = words.head(MAX_NEIGHBORS)
    frequent = frequent.with_columns(row=embedding.rows_of(frequent["word"])).filter(
        pl.col("row") >= 0
    )
    vectors = embedding.vectors[frequent["row"]].astype(np.float32)
    neighbors = neighbor_vectors(vectors, frequent["count"].to_numpy())

    whole = whole_stream(indexed)
    lengths = whole.ends - whole.starts
    part = whole.select(np.flatnonzero(np.cumsum(lengths) - lengths < SPACE_TOKENS))
    expected = words["count"].head(SPACE_WORDS).to_numpy() * (part.tokens / whole.tokens)
    found = find_uses(part, np.arange(len(expected)), SPACE_USES / expected)
    sizes = np.array([len(uses.places) for uses in found])
    ids = np.flatnonzero(sizes >= min(MIN_SPACE_USES, sizes.max()))
    uses = Uses(*map(np.concatenate, zip(*(found[id_] for id_ in ids), strict=True)))
    windows = _rows(frequent["word"], indexed)[uses.windows(part)]
    space, means = SenseSpace.fit(neighbors, windows, sizes[ids])
    space.save(workspace.path)
    frequent.select("word").write_parquet(workspace.path / "neighbors.parquet")
    Embedding(words["word"].gather(ids), unit(means)).save(workspace.path)


def whole_stream(corpus: Corpus) -> TokenStream:
    return corpus.stream(corpus.documents(Selection()))


def ids_of(corpus: Corpus, words: list[str]) -> Integers:
    found = corpus.words().with_row_index("id").filter(pl.col("word").is_in(words))
    ids = dict(found.select("word", "id").iter_rows())
    return np.array([ids[word] for word in words], np.int64)


def _rows(neighbors: pl.Series, corpus: Corpus) -> NDArray[np.int32]:
    """For each id its row among the neighbours, or else the one after them, as for `NO_WORD`."""
    count = len(neighbors)
    rows = corpus.words()["word"].replace_strict(neighbors, np.arange(count), default=count)
    return np.append(rows.to_numpy(), count).astype(np.int32)


MAKE_SENSE_SPACE = Stage("make_sense_space", "senses", 2, make_sense_space)
