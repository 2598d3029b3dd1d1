"""Sizes up the measured shifts of all ranked words, against those of the most frequent ones."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.contexts.grid import Contexts
from semwarehouse_ingestion.analyses.drift.drivers import SCHEMA, Drivers
from semwarehouse_ingestion.analyses.drift.shifts import (
    Measures,
    gap_contrasts,
    read_shifts,
    shifts_of,
)
from semwarehouse_ingestion.analyses.names.plan import NameUses
from semwarehouse_ingestion.analyses.vocabulary.stop_words import read_classes
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.records import Vectors
from semwarehouse_ingestion.stats import sizes
from semwarehouse_ingestion.stats.arrays import Floats, divide, squared_lengths
from semwarehouse_ingestion.stats.drift import PATTERNS
from semwarehouse_ingestion.stats.movement import relative_to_peers

# Always measured, so that a score depends neither on --rank-words nor on what is tracked.
REFERENCE_WORDS = 3000
MOVEMENT = "movement.npy"
# No q-value is less than its p-value, so every finding is among these.
MAX_P_OF_FINDING = 0.05
# Of the shift that a word's common uses predict for all of its uses.
MIN_SHARE_WITH_CAPITALS = 0.5
# A turn is for words whose size is noisy. More would favour frequent words with slight changes.
MAX_TURN = 1.5


@dataclass(frozen=True)
class Ranked:
    """A model's words that get a score, and what was measured of them in one grid."""

    model: str
    ids: list[int]
    contexts: Contexts
    stop_words: Path
    names: NameUses
    # The folders with all of their uses, and those with some words' common uses alone.
    blocks: list[Path]
    common_blocks: list[Path]

    def is_reference(self) -> NDArray[np.bool_]:
        return np.array(self.ids) < REFERENCE_WORDS

    def rows(self) -> pl.DataFrame:
        words = self.contexts.grid.sample.corpus.words()[self.ids].select("word")
        is_function = read_classes(self.stop_words).is_function[self.ids]
        return words.with_columns(model=pl.lit(self.model), is_stop_word=is_function)

    def measures(self) -> Measures:
        """A word that is also a name is judged on its common uses.

        But a shift that vanishes when the capitals are put back is one of spelling, as from
        "the Government" to "the government". Such a word is judged on all of its uses.
        """
        measures = read_shifts(self.blocks)
        if self.common_blocks:
            common = read_shifts(self.common_blocks)
            rows = np.searchsorted(self.ids, common["ids"])
            whole = {name: values[rows] for name, values in measures.items()}
            is_real = ~is_spelling(common, whole)
            for name, values in common.items():
                measures[name][rows[is_real]] = values[is_real]
                if name in ("p", "p_value"):
                    measures[name][rows[~is_real]] = np.maximum(values, whole[name])[~is_real]
        return measures

    def drivers(self) -> Drivers:
        contexts = replace(self.contexts, names=self.names)
        return Drivers(contexts, read_classes(self.stop_words).is_stop)


def score_drift(workspace: Workspace, ranked: Ranked, movement: Path | None) -> None:
    """A placebo has no `movement`, and needs no drivers."""
    measures, grid, is_reference = ranked.measures(), ranked.contexts.grid, ranked.is_reference()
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
    moved = np.where(ranked.names.words().is_mixed[ranked.ids], np.minimum(moved, turn), moved)
    words, labels = ranked.rows(), pl.Series("slice", [s.label for s in grid.slices])
    rows = words.with_columns(
        score=size * moved * turn.clip(1 / MAX_TURN, MAX_TURN),
        p_value=measures["p"],
        distance=scales.distances(size[:, None])[:, 0],
        pattern=pl.Series(PATTERNS).gather(pattern),
        start_slice=labels.gather(first),
        end_slice=labels.gather(last),
    ).fill_nan(None)
    shape = np.arange(len(size)), (pattern > 0).astype(int)
    rows = _with_drivers(
        rows, ranked, ranked.drivers(), measures["directions"][shape], shapes[shape]
    )
    rows.write_parquet(workspace.path / "drift_sizes.parquet")

    steps = shifts.only(slice(2, None))
    scores = scales.scores(steps)
    word, step = np.nonzero(~np.isnan(scores))
    words[word].with_columns(
        labels.gather(step + 1), score=scores[word, step], p_value=steps.p_value[word, step]
    ).fill_nan(None).write_parquet(workspace.path / "step_sizes.parquet")


def score_gaps(workspace: Workspace, ranked: Ranked) -> None:
    measures, grid, drivers = ranked.measures(), ranked.contexts.grid, ranked.drivers()
    scales = sizes.Scales.of(measures["mean"], measures["mean_noise"], ranked.is_reference())
    words, parts = ranked.rows(), []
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
        contrasts = gap_contrasts(measures["amounts"], grid, pair)
        rows = _with_drivers(rows, ranked, drivers, measures["directions"][:, number], contrasts)
        parts.append(rows.drop_nulls("score"))
    pl.concat(parts).write_parquet(workspace.path / "gap_sizes.parquet")


def is_spelling(common: Measures, whole: Measures) -> NDArray[np.bool_]:
    """Whether the shift of a word's common uses all but vanishes among all of its uses.

    A real one is only diluted, so it keeps its share of the length, and in its own direction:
    all uses may well shift a little in some other, as any word's do.
    """
    shares = divide(common["amounts"].sum(axis=1), whole["amounts"].sum(axis=1))
    least = MIN_SHARE_WITH_CAPITALS * shares
    # Over time only the trends are comparable, as each has its own best window.
    alike = slice(1 if "timing" in common else None)
    own, diluted = (each["directions"][:, alike].astype(np.float64) for each in (common, whole))
    is_turned = (own * diluted).sum(axis=(1, 2)) < least * (own**2).sum(axis=(1, 2))
    return np.asarray(_excess(whole) < _excess(common) * np.where(is_turned, 1, least**2))


def _excess(measures: Measures) -> Floats:
    """Each word's largest squared shift, less noise. Its steps are left out."""
    excess = np.nan_to_num(measures["squared_length"] - measures["noise"])
    return np.asarray(excess[:, : measures["directions"].shape[1]].max(axis=1).clip(0))


def _turn(measures: Measures, shape: int, is_reference: NDArray[np.bool_]) -> Floats:
    """The angle between a word's mean contexts on the two sides, against its peers' angles.

    It keeps the noise in, and so still ranks words where the documents are too few to judge that.
    """
    squared = np.nan_to_num(measures["squared_length"][:, shape])
    angles = np.sqrt(divide(squared, squared_lengths(measures["mean"]) + squared / 4))
    noise = divide(measures["shapes"][:, shape] ** 2, measures["amounts"]).sum(axis=1)
    return relative_to_peers(angles, noise, is_reference)


def _with_drivers(
    rows: pl.DataFrame, ranked: Ranked, drivers: Drivers, directions: Vectors, contrasts: Floats
) -> pl.DataFrame:
    chosen = (rows["p_value"] < MAX_P_OF_FINDING).arg_true()
    if chosen.is_empty() or ranked.contexts.grid.placebo:
        return pl.concat([rows, pl.DataFrame(schema=SCHEMA)], how="diagonal")
    at = chosen.to_numpy()
    found = drivers.of(np.array(ranked.ids)[at], directions[at].astype("f"), contrasts[at])
    found = found.with_columns(row=chosen)
    numbered = rows.with_row_index("row")
    return numbered.join(found, "row", how="left", maintain_order="left").drop("row")


SCORE_DRIFT = Stage("score_drift", "cache/evidence", 10, score_drift)
SCORE_GAPS = Stage("score_gaps", "cache/evidence", 8, score_gaps)
