"""Measures how far a block of words' contexts shift: over time, or between groups."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from semwarehouse_ingestion.analyses.contexts.grid import Contexts, Grid
from semwarehouse_ingestion.engine.scans import Scan
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.stats import regressions, sign_flips
from semwarehouse_ingestion.stats.arrays import Floats, divide, squared_lengths
from semwarehouse_ingestion.stats.drift import measure_drift
from semwarehouse_ingestion.stats.regressions import CellMeans, Jackknife
from semwarehouse_ingestion.stats.sign_flips import Shifts
from semwarehouse_ingestion.stats.sums import FoldSums

SHIFTS = "shifts.npz"
# Arrays by name, each with a row for every word.
Measures = dict[str, np.ndarray]


def shifts_over_time(batch: FoldSums, mean: Jackknife, cells: CellMeans, times: Floats) -> Measures:
    """A word's shifts are its trend, its best window, and then its steps."""
    drift = measure_drift(batch, cells, times)
    steps = sign_flips.steps(batch, batch.most_folds_over(times))
    directions = drift.shapes @ batch.cell_means()[1]
    return {
        **_measures(batch, mean, [drift.shifts, steps], directions),
        "p": drift.p_value,
        "timing": drift.timing,
        "shapes": drift.shapes,
    }


def measure_shifts(workspace: Workspace, contexts: Contexts, ids: list[int], scan: Scan) -> None:
    """In a split, a word's shifts are its gap for each pair of groups."""
    grid, whitening, measured = contexts.grid, contexts.whitening(), []
    for _, batch in contexts.sums(ids, scan):
        mean = regressions.overall_means(batch)
        if grid.split is None:
            cells = regressions.cell_means(batch, whitening)
            measured.append(shifts_over_time(batch, mean, cells, grid.times()))
            continue
        pairs, amounts = grid.pairs(), batch.weights.sum(axis=1)
        gaps = [sign_flips.gap(grid.of_group(batch, a), grid.of_group(batch, b)) for a, b in pairs]
        contrasts = np.stack([gap_contrasts(amounts, grid, pair) for pair in pairs], axis=1)
        measured.append(_measures(batch, mean, gaps, contrasts @ batch.cell_means()[1]))
    write_shifts(workspace.path, ids, measured)


def gap_contrasts(amounts: Floats, grid: Grid, pair: tuple[str, str]) -> Floats:
    """[word, cell]: the first group less the second, each period by how much both have there."""
    by_group = amounts.reshape(len(amounts), len(grid.groups), grid.periods)
    first, second = map(grid.groups.index, pair)
    overlap = divide(by_group[:, first] * by_group[:, second], by_group[:, [first, second]].sum(1))
    contrasts = np.zeros(by_group.shape)
    contrasts[:, first] = divide(overlap, overlap.sum(axis=1, keepdims=True))
    contrasts[:, second] = -contrasts[:, first]
    return contrasts.reshape(amounts.shape)


def write_shifts(folder: Path, ids: list[int], batches: Sequence[Measures]) -> None:
    np.savez(folder / SHIFTS, allow_pickle=False, ids=ids, **_joined(batches))


def read_shifts(blocks: list[Path]) -> Measures:
    parts = []
    for block in blocks:
        with np.load(block / SHIFTS) as arrays:
            parts.append(dict(arrays))
    return _joined(parts)


def shifts_of(measures: Measures) -> Shifts:
    return Shifts(*(measures[name] for name in Shifts._fields))


def _measures(
    batch: FoldSums, mean: Jackknife, shifts: list[Shifts], directions: Floats
) -> Measures:
    return {
        **Shifts.join(shifts, axis=1)._asdict(),
        "mean": mean.estimate.astype(np.float32),
        "mean_noise": squared_lengths(mean.errors()).sum(axis=1),
        "amounts": batch.weights.sum(axis=1),
        "directions": directions.astype(np.float16),
    }


def _joined(parts: Sequence[Measures]) -> Measures:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


MEASURE_SHIFTS = Stage("measure_shifts", "cache/evidence", 4, measure_shifts)
