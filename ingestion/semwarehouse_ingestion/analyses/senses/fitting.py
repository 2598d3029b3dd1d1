"""Clusters words' uses into senses, without looking at their dates, and stores the senses."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.design.sample import Sample
from semwarehouse_ingestion.analyses.senses.clustering import (
    MIN_USES,
    Patterns,
    find_patterns,
    mean_by,
)
from semwarehouse_ingestion.analyses.senses.encoders import Encoder, whole_stream
from semwarehouse_ingestion.analyses.senses.state import Theme
from semwarehouse_ingestion.analyses.senses.themes import Background, find_themes
from semwarehouse_ingestion.analyses.vocabulary.stop_words import read_classes
from semwarehouse_ingestion.engine.scans import Scan
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.records import Integers, Vectors

FITTED = "fitted.parquet"
USES_TO_FIT = 1600
USES_PER_BATCH = 10_000
SCHEMA = pl.Schema({
    "word": pl.String(), "themes": pl.List(pl.List(pl.String)), "like_words": pl.List(pl.String),
    "senses": pl.List(pl.Int64), "means": pl.Binary(),
})  # fmt: skip


class Fitted(NamedTuple):
    """A word's stored senses."""

    themes: list[Theme]
    like_words: list[str | None]
    patterns: Patterns

    @classmethod
    def read(cls, folder: Path, words: list[str]) -> dict[str, "Fitted"]:
        rows = pl.read_parquet(folder / FITTED, glob=False).filter(pl.col("word").is_in(words))
        return {
            word: cls(themes, likes, Patterns(_matrix(means, len(senses)), np.array(senses)))
            for word, themes, likes, senses, means in rows.iter_rows()
        }

    def assign(self, vectors: Callable[[Integers], Vectors], count: int) -> Integers:
        """The sense of each of so many rows, which are encoded only if there is a choice."""
        if len(self.themes) == 1:
            return np.zeros(count, np.int64)
        parts = np.array_split(np.arange(count), count // USES_PER_BATCH + 1)
        return np.concatenate([self.patterns.assign(vectors(rows)) for rows in parts])


def fit_senses(
    workspace: Workspace,
    encoder: Encoder,
    sample: Sample,
    stop_words: Path,
    words: list[str],
    scan: Scan,
) -> None:
    stream, known, repeats = whole_stream(sample.corpus), sample.corpus.words(), sample.repeats()
    counts, is_stop = known["count"].to_numpy(), read_classes(stop_words).is_stop
    background = Background(counts / counts.sum(), is_stop)
    rows, means = [], {}
    for word, (uses, vectors_of) in zip(words, encoder.encode(sample.corpus, scan), strict=True):
        own = np.flatnonzero(~uses.are_repeats(repeats))
        usable = own if len(own) >= MIN_USES else np.arange(len(uses.places))
        chosen = usable[uses.take(usable).spread(stream)[:USES_TO_FIT]]
        vectors, some = vectors_of(chosen), uses.take(chosen)
        patterns = find_patterns(vectors, some.documents, encoder.grain())
        senses = patterns.assign(vectors)
        themes = find_themes(some.windows(stream), senses, some.documents, background)
        named = [known["word"].gather(ids).to_list() for ids in themes]
        means[word] = mean_by(vectors, senses)
        rows.append((word, named, None, patterns.senses.tolist(), patterns.means.tobytes()))
        workspace.advance(1)
    likes = pl.Series(encoder.like_words(means), dtype=SCHEMA["like_words"])
    fitted = pl.DataFrame(rows, SCHEMA, orient="row").with_columns(like_words=likes)
    fitted.write_parquet(workspace.path / FITTED)


def _matrix(stored: bytes, rows: int) -> Vectors:
    return np.frombuffer(stored, np.float32).reshape(rows, -1)


FIT_SENSES = Stage("fit_senses", "senses", 5, fit_senses)
