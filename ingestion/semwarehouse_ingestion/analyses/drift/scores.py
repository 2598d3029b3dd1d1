"""Sizes up the measured shifts of all ranked words, against those of the most frequent ones."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.contexts.grid import Grid
from semwarehouse_ingestion.analyses.drift.judging import DRIVERS
from semwarehouse_ingestion.analyses.drift.shifts import (
    Measures,
    read_shifts,
    shifts_of,
)
from semwarehouse_ingestion.analyses.names.plan import NameUses
from semwarehouse_ingestion.analyses.vocabulary.stop_words import read_classes
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.stats import sizes
from semwarehouse_ingestion.stats.arrays import Floats, divide, squared_lengths
from semwarehouse_ingestion.stats.drift import PATTERNS
from semwarehouse_ingestion.stats.movement import relative_to_peers

# Always measured, so that a score depends neither on --rank-words nor on what is tracked.
REFERENCE_WORDS = 3000
MOVEMENT = "movement.npy"
# A turn is for words whose size is noisy. More would favour frequent words with slight changes.
MAX_TURN = 1.5


@dataclass(frozen=True)
class Judged:
    """All of a model's ranked words in one grid, as the `blocks` of `judge_shifts` have them."""

    model: str
    grid: Grid
    stop_words: Path
    names: NameUses
    blocks: list[Path]

    def rows(self, ids: Integers) -> pl.DataFrame:
        words = self.grid.sample.corpus.words()[ids].select("word")
        is_function = read_classes(self.stop_words).is_function[ids]
        return words.with_columns(model=pl.lit(self.model), is_stop_word=is_function)

    def drivers(self, ids: Integers, comparison: int = 0) -> pl.DataFrame:
        found = pl.concat(pl.read_ipc((block / DRIVERS).read_bytes()) for block in self.blocks)
        found = found.filter(comparison=comparison).drop("comparison")
        rows = pl.DataFrame({"id": ids}).join(found, "id", how="left", maintain_order="left")
        return rows.drop("id")


def score_drift(workspace: Workspace, judged: Judged, movement: Path | None) -> None:
    """A placebo has no `movement`."""
    measures, grid = read_shifts(judged.blocks), judged.grid
    is_reference = (ids := measures["ids"]) < REFERENCE_WORDS
    shifts, (pattern, first, last) = shifts_of(measures), measures["timing"].T
    scales = sizes.Scales.of(measures["mean"], measures["mean_noise"], is_reference)
    shapes, amounts = measures["shapes"], measures["amounts"]
    rates = divide(amounts, amounts[is_reference].sum(axis=0))
    lengths = [
        scales.scores(shifts.only(slice(n, n + 1)), sizes.has_boomed(rates, shapes[:, n]))[:, 0]
        for n in range(2)
    ]
    is_window = sizes.window_stands_out(shifts, pattern == 0, len(grid.slices), is_reference)
    # A step also shows as a trend, so it is shrunk no further than that is.
    unshrunk = np.sqrt((shifts.squared_length - shifts.noise)[:, 1].clip(0)) / scales.units
    size = np.where(is_window, np.fmax(lengths[1], np.minimum(lengths[0], unshrunk)), lengths[0])
    turns = [_turn(measures, n, is_reference) for n in range(2)]
    turn = np.where(is_window, turns[1], turns[0])
    moved = np.load(movement / MOVEMENT) if movement else np.ones(len(size))
    # A vector mixes in a word's uses as a name, so it may claim no more than the common uses show.
    moved = np.where(judged.names.words().is_mixed[ids], np.minimum(moved, turn), moved)
    words, labels = judged.rows(ids), pl.Series("slice", [s.label for s in grid.slices])
    rows = words.with_columns(
        score=size * moved * turn.clip(1 / MAX_TURN, MAX_TURN),
        p_value=measures["p"],
        distance=scales.distances(size[:, None])[:, 0],
        pattern=pl.Series(PATTERNS).gather(pattern),
        start_slice=labels.gather(first),
        end_slice=labels.gather(last),
    ).fill_nan(None)
    rows.hstack(judged.drivers(ids)).write_parquet(workspace.path / "drift_sizes.parquet")

    steps = shifts.only(slice(2, None))
    scores = scales.scores(steps)
    word, step = np.nonzero(~np.isnan(scores))
    words[word].with_columns(
        labels.gather(step + 1), score=scores[word, step], p_value=steps.p_value[word, step]
    ).fill_nan(None).write_parquet(workspace.path / "step_sizes.parquet")


def score_gaps(workspace: Workspace, judged: Judged) -> None:
    measures, grid = read_shifts(judged.blocks), judged.grid
    is_reference = (ids := measures["ids"]) < REFERENCE_WORDS
    scales = sizes.Scales.of(measures["mean"], measures["mean_noise"], is_reference)
    words, parts = judged.rows(ids), []
    for number, pair in enumerate(grid.pairs()):
        gaps = shifts_of(measures).only(slice(number, number + 1))
        scores = scales.scores(gaps)
        rows = words.with_columns(
            split=pl.lit(grid.split),
            group_a=pl.lit(pair[0]),
            group_b=pl.lit(pair[1]),
            score=scores[:, 0],
            p_value=gaps.p_value[:, 0],
            distance=scales.distances(scores)[:, 0],
        ).fill_nan(None)
        parts.append(rows.hstack(judged.drivers(ids, number)).drop_nulls("score"))
    pl.concat(parts).write_parquet(workspace.path / "gap_sizes.parquet")


def _turn(measures: Measures, shape: int, is_reference: NDArray[np.bool_]) -> Floats:
    """The angle between a word's mean contexts on the two sides, against its peers' angles.

    It keeps the noise in, and so still ranks words where the documents are too few to judge that.
    """
    squared = np.nan_to_num(measures["squared_length"][:, shape])
    angles = np.sqrt(divide(squared, squared_lengths(measures["mean"]) + squared / 4))
    noise = divide(measures["shapes"][:, shape] ** 2, measures["amounts"]).sum(axis=1)
    return relative_to_peers(angles, noise, is_reference)


SCORE_DRIFT = Stage("score_drift", "cache/evidence", 11, score_drift)
SCORE_GAPS = Stage("score_gaps", "cache/evidence", 9, score_gaps)
