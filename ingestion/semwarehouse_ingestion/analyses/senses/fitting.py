"""Clusters words' uses into senses, without looking at their dates, and stores the senses."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.design.sample import Sample
from semwarehouse_ingestion.analyses.senses.anchors import (
    UNKNOWN,
    anchored_patterns,
    keys_of,
    recognize,
)
from semwarehouse_ingestion.analyses.senses.clustering import (
    USES_PER_DOCUMENT,
    Patterns,
    find_patterns,
    mean_by,
    nearest,
)
from semwarehouse_ingestion.analyses.senses.encoders import Encoder, whole_stream
from semwarehouse_ingestion.analyses.senses.state import MIN_USES, Anchors, Theme
from semwarehouse_ingestion.analyses.senses.themes import Background, find_themes
from semwarehouse_ingestion.analyses.vocabulary.stop_words import read_classes
from semwarehouse_ingestion.corpus.corpus import Corpus
from semwarehouse_ingestion.corpus.texts import Texts
from semwarehouse_ingestion.engine.scans import Scan
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.records import Vectors
from semwarehouse_ingestion.slicing import Slice

FITTED = "fitted.parquet"
# Raise it when the method changes. The stage's version would replace senses that `add` must keep.
METHOD_VERSION = 3
USES_TO_FIT = 3000
SCHEMA = pl.Schema({
    "word": pl.String(), "themes": pl.List(pl.List(pl.String)), "like_words": pl.List(pl.String),
    "senses": pl.List(pl.Int64), "means": pl.Binary(),
})  # fmt: skip


@dataclass(frozen=True)
class Inputs:
    """All that a model's senses are found from, in a build or on request."""

    sample: Sample
    texts: Texts
    slices: list[Slice]
    base: Path
    stop_words: Path

    @property
    def corpus(self) -> Corpus:
        return self.sample.corpus


class Fitted(NamedTuple):
    """A word's senses before the user's merges, which are called parts and count from 0.

    The lists have an entry for every number. A corrected word can lack the parts of some.
    """

    themes: list[Theme]
    like_words: list[str | None]
    patterns: Patterns

    @property
    def parts(self) -> list[int]:
        return sorted(set(self.patterns.senses.tolist()))

    @classmethod
    def read(cls, folder: Path, words: list[str]) -> dict[str, "Fitted"]:
        rows = pl.read_parquet(folder / FITTED, glob=False).filter(pl.col("word").is_in(words))
        return {
            word: cls(themes, likes, Patterns(_matrix(means, len(senses)), np.array(senses)))
            for word, themes, likes, senses, means in rows.iter_rows()
        }


def fit_words(
    inputs: Inputs,
    encoder: Encoder,
    words: list[str],
    anchors: dict[str, Anchors],
    scan: Scan,
    advance: Callable[[int], None] = lambda _: None,
) -> dict[str, Fitted]:
    """A word's senses do not depend on which other words are fitted with it."""
    corpus, repeats, units = inputs.corpus, inputs.sample.repeats(), inputs.sample.units()
    stream, vocabulary = whole_stream(corpus), corpus.words()
    names, counts = vocabulary["word"], vocabulary["count"].to_numpy()
    background = Background(counts / counts.sum(), read_classes(inputs.stop_words).is_stop)
    found, means = [], {}
    for word, (uses, vectors_of) in zip(words, encoder.encode(corpus, scan), strict=True):
        own = np.flatnonzero(~uses.are_repeats(repeats))
        usable = own if len(own) >= MIN_USES else np.arange(len(uses.places))
        chosen = usable[uses.take(usable).spread(stream, USES_PER_DOCUMENT)[:USES_TO_FIT]]
        if word in anchors:
            known = recognize(anchors[word], keys_of(corpus, uses))
            chosen = np.union1d(chosen, np.flatnonzero(known != UNKNOWN))
        vectors, some = vectors_of(chosen), uses.take(chosen)
        patterns = find_patterns(vectors, some.documents, encoder.grain())
        if word in anchors:
            fresh, first_new = patterns.assign(vectors), max(map(int, anchors[word])) + 1
            patterns = anchored_patterns(
                vectors, some.documents, encoder.grain(), known[chosen], fresh, first_new
            )
        pattern, windows = nearest(vectors, patterns.means), some.windows(stream)
        senses = patterns.senses[pattern]
        themes = find_themes(windows, senses, some.documents, units[some.documents], background)
        named = [[names[id_] for id_ in ids.tolist()] for ids in themes]
        found.append((named + [[]] * (patterns.senses.max() + 1 - len(named)), patterns))
        sizes = np.bincount(pattern, minlength=len(patterns.means)).astype(np.float32)
        means[word] = mean_by(patterns.means, patterns.senses, sizes)
        advance(1)
    return {
        word: Fitted(themes, likes, patterns)
        for word, (themes, patterns), likes in zip(
            words, found, encoder.like_words(means), strict=True
        )
    }


def fit_senses(
    workspace: Workspace,
    inputs: Inputs,
    encoder: Encoder,
    words: list[str],
    anchors: dict[str, Anchors],
    scan: Scan,
) -> None:
    fitted = fit_words(inputs, encoder, words, anchors, scan, workspace.advance)
    rows = [
        (word, themes, likes, patterns.senses.tolist(), patterns.means.tobytes())
        for word, (themes, likes, patterns) in fitted.items()
    ]
    pl.DataFrame(rows, SCHEMA, orient="row").write_parquet(workspace.path / FITTED)


def _matrix(stored: bytes, rows: int) -> Vectors:
    return np.frombuffer(stored, np.float32).reshape(rows, -1)


FIT_SENSES = Stage("fit_senses", "senses", 5, fit_senses)
