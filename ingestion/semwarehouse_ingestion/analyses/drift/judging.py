"""Judges each ranked word by itself: which of its uses count, and what drives its shifts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.contexts.grid import Contexts, Grid
from semwarehouse_ingestion.analyses.drift.drivers import SCHEMA, Drivers
from semwarehouse_ingestion.analyses.drift.shifts import (
    Measures,
    gap_contrasts,
    read_shifts,
    write_shifts,
)
from semwarehouse_ingestion.analyses.names.plan import NameUses
from semwarehouse_ingestion.analyses.vocabulary.stop_words import read_classes
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.records import Vectors
from semwarehouse_ingestion.stats.arrays import Floats, divide

# No q-value is less than its p-value, so every finding is among these.
MAX_P_OF_FINDING = 0.05
# Of the shift that a word's common uses predict for all of its uses.
MIN_SHARE_WITH_CAPITALS = 0.5
# By `id` and `comparison`, which is 0 over time, and the number of the pair in a split.
DRIVERS = "drivers.arrow"


@dataclass(frozen=True)
class Ranked:
    """What was measured of some ranked words in one grid."""

    contexts: Contexts
    stop_words: Path
    names: NameUses
    # The folders with all of their uses, and those with some words' common uses alone.
    blocks: list[Path]
    common_blocks: list[Path]

    def measures(self) -> Measures:
        """A word that is also a name is judged on its common uses.

        But a shift that vanishes when the capitals are put back is one of spelling, as from
        "the Government" to "the government". Such a word is judged on all of its uses.
        """
        measures = read_shifts(self.blocks)
        if self.common_blocks:
            common = read_shifts(self.common_blocks)
            rows = np.searchsorted(measures["ids"], common["ids"])
            whole = {name: values[rows] for name, values in measures.items()}
            is_real = ~is_spelling(common, whole)
            for name, values in common.items():
                measures[name][rows[is_real]] = values[is_real]
                if name in ("p", "p_value"):
                    measures[name][rows[~is_real]] = np.maximum(values, whole[name])[~is_real]
        return measures


def judge_shifts(workspace: Workspace, ranked: Ranked) -> None:
    """A placebo needs no drivers."""
    measures, grid = ranked.measures(), ranked.contexts.grid
    drivers = Drivers(
        replace(ranked.contexts, names=ranked.names), read_classes(ranked.stop_words).is_stop
    )
    found = [pl.DataFrame(schema={**SCHEMA, "id": pl.Int64, "comparison": pl.Int32})]
    for number, (p_values, directions, contrasts) in enumerate(_comparisons(measures, grid)):
        if len(at := np.flatnonzero(p_values < MAX_P_OF_FINDING)) and not grid.placebo:
            rows = drivers.of(ids := measures["ids"][at], directions[at].astype("f"), contrasts[at])
            found.append(rows.with_columns(id=ids, comparison=pl.lit(number, pl.Int32)))
    pl.concat(found).write_ipc(workspace.path / DRIVERS)
    write_shifts(workspace.path, measures.pop("ids").tolist(), [measures])


def _comparisons(measures: Measures, grid: Grid) -> Iterator[tuple[Floats, Vectors, Floats]]:
    """Each one's p-values, directions, and coefficients of the cells."""
    if grid.split is None:
        shape = np.arange(len(measures["p"])), (measures["timing"][:, 0] > 0).astype(int)
        yield measures["p"], measures["directions"][shape], measures["shapes"][shape]
    for number, pair in enumerate(grid.pairs()):
        contrasts = gap_contrasts(measures["amounts"], grid, pair)
        yield measures["p_value"][:, number], measures["directions"][:, number], contrasts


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


JUDGE_SHIFTS = Stage("judge_shifts", "cache/evidence", 1, judge_shifts)
