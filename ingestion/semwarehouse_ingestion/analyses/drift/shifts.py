"""Measures how far a block of words' contexts shift: over time, or between groups."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from semwarehouse_ingestion.analyses.contexts.grid import Contexts, Grid
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.stats import contrasts, regressions, sign_flips
from semwarehouse_ingestion.stats.arrays import Floats
from semwarehouse_ingestion.stats.drift import measure_drift
from semwarehouse_ingestion.stats.fold_sums import FoldSums
from semwarehouse_ingestion.stats.regressions import CellMeans, Jackknife
from semwarehouse_ingestion.stats.sign_flips import Shifts

SHIFTS = "shifts.npz"
# Arrays by name, each with a row for every word.
Measures = dict[str, np.ndarray]


def shifts_over_time(batch: FoldSums, mean: Jackknife, cells: CellMeans, times: Floats) -> Measures:
    """A word's shifts are its trend, its best window, and then its steps."""
    drift = measure_drift(batch, cells, times)
    steps = sign_flips.steps(batch, batch.most_folds_over(times))
    return {
        **_measures(batch, mean, [drift.shifts, steps], drift.shapes),
        "p": drift.p_value,
        "timing": drift.timing,
        "shapes": drift.shapes,
    }


def measure_shifts(workspace: Workspace, contexts: Contexts, ids: list[int]) -> None:
    """In a split, a word's shifts are its gap for each pair of groups."""
    grid, whitening, measured = contexts.grid, contexts.whitening(), []
    for _, batch in contexts.sums(ids):
        mean = regressions.overall_means(batch)
        if grid.split is None:
            cells = regressions.cell_means(batch, whitening)
            measured.append(shifts_over_time(batch, mean, cells, grid.times()))
            continue
        gaps = [sign_flips.gap(batch.only(grid.cells_of(pair))) for pair in grid.pairs()]
        shapes = np.stack([gap_contrasts(batch.weights, grid, p) for p in grid.pairs()], axis=1)
        measured.append(_measures(batch, mean, gaps, shapes))
    write_shifts(workspace.path, ids, measured)


def gap_contrasts(amounts: Floats, grid: Grid, pair: tuple[str, str]) -> Floats:
    """[word, cell]: `contrasts.gap` among all of the grid's cells."""
    coefficients, cells = np.zeros(amounts.shape), grid.cells_of(pair)
    coefficients[:, cells] = contrasts.gap(amounts[:, cells])
    return coefficients


def write_shifts(folder: Path, ids: list[int], batches: Sequence[Measures]) -> None:
    np.savez(folder / SHIFTS, allow_pickle=False, ids=ids, **_joined(batches))


def read_shifts(blocks: list[Path]) -> Measures:
    """In order of the words' ids."""
    parts = []
    for block in blocks:
        with np.load(block / SHIFTS) as arrays:
            parts.append(dict(arrays))
    joined = _joined(parts)
    order = np.argsort(joined["ids"])
    return {name: values[order] for name, values in joined.items()}


def shifts_of(measures: Measures) -> Shifts:
    return Shifts(*(measures[name] for name in Shifts._fields))


def _measures(batch: FoldSums, mean: Jackknife, shifts: list[Shifts], shapes: Floats) -> Measures:
    directions = shapes.astype(np.float32) @ batch.deviations
    return {
        **Shifts.join(shifts, axis=1)._asdict(),
        "mean": mean.estimate,
        "mean_noise": mean.variance(),
        "amounts": batch.weights.astype(np.float32),
        "directions": directions[..., : batch.dimensions].astype(np.float16),
    }


def _joined(parts: Sequence[Measures]) -> Measures:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


MEASURE_SHIFTS = Stage("measure_shifts", "cache/evidence", 5, measure_shifts)
