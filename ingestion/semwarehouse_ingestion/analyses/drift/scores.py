"""Sizes up the measured shifts of all ranked words, against those of the most frequent ones."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.contexts.grid import Grid
from semwarehouse_ingestion.analyses.drift.shifts import read_shifts
from semwarehouse_ingestion.analyses.vocabulary.stop_words import read_classes
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.stats.arrays import Floats
from semwarehouse_ingestion.stats.drift import PATTERNS
from semwarehouse_ingestion.stats.sizes import Scales

# Always measured, so that a score depends neither on --rank-words nor on what is tracked.
REFERENCE_WORDS = 3000


@dataclass(frozen=True)
class Ranked:
    """A model's words that get a score."""

    model: str
    stop_words: Path
    ids: list[int]

    def is_reference(self) -> NDArray[np.bool_]:
        return np.array(self.ids) < REFERENCE_WORDS

    def rows(self, grid: Grid) -> pl.DataFrame:
        words = grid.sample.corpus.words()[self.ids]["word"]
        is_stop = read_classes(self.stop_words).is_function[self.ids]
        return words.to_frame().with_columns(model=pl.lit(self.model), is_stop_word=is_stop)


def score_drift(workspace: Workspace, ranked: Ranked, grid: Grid, blocks: list[Path]) -> None:
    shifts, measures = read_shifts(blocks, ranked.ids)
    scales = Scales.of(measures["mean"], measures["mean_noise"], ranked.is_reference())
    pattern, first, last = measures["timing"].T
    scores = scales.drift(shifts, pattern == 0, len(grid.slices))
    words, labels = ranked.rows(grid), pl.Series("slice", [s.label for s in grid.slices])
    words.with_columns(
        score=scores[:, 0],
        p_value=measures["p"],
        distance=scales.distances(scores)[:, 0],
        pattern=pl.Series(PATTERNS).gather(pattern),
        start_slice=labels.gather(first),
        end_slice=labels.gather(last),
    ).fill_nan(None).write_parquet(workspace.path / "drift_sizes.parquet")
    steps = shifts.only(slice(2, None))
    rows = _each_with(words, labels[1:].to_frame(), scales.scores(steps), p_value=steps.p_value)
    rows.write_parquet(workspace.path / "step_sizes.parquet")


def score_gaps(workspace: Workspace, ranked: Ranked, grid: Grid, blocks: list[Path]) -> None:
    shifts, measures = read_shifts(blocks, ranked.ids)
    scales = Scales.of(measures["mean"], measures["mean_noise"], ranked.is_reference())
    pairs = pl.DataFrame(grid.pairs(), ["group_a", "group_b"], orient="row")
    scores = np.hstack([scales.scores(shifts.only(slice(n, n + 1))) for n in range(len(pairs))])
    words = ranked.rows(grid).with_columns(split=pl.lit(grid.split))
    rows = _each_with(
        words, pairs, scores, p_value=shifts.p_value, distance=scales.distances(scores)
    )
    rows.write_parquet(workspace.path / "gap_sizes.parquet")


def _each_with(
    words: pl.DataFrame, labels: pl.DataFrame, scores: Floats, **more: Floats
) -> pl.DataFrame:
    """One row for each word and label that has a score."""
    word, label = np.nonzero(~np.isnan(scores))
    columns = {name: values[word, label] for name, values in {"score": scores, **more}.items()}
    return words[word].hstack(labels[label]).with_columns(**columns).fill_nan(None)


SCORE_DRIFT = Stage("score_drift", "cache/evidence", 6, score_drift)
SCORE_GAPS = Stage("score_gaps", "cache/evidence", 4, score_gaps)
