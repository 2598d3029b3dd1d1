"""Measures how far a block of words' contexts shift: over time, or between groups."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from semwarehouse_ingestion.analyses.contexts.grid import Contexts
from semwarehouse_ingestion.engine.scans import Scan
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.stats import sign_flips
from semwarehouse_ingestion.stats.arrays import Floats, squared_lengths
from semwarehouse_ingestion.stats.drift import measure_drift
from semwarehouse_ingestion.stats.regressions import CellMeans, Jackknife, overall_means
from semwarehouse_ingestion.stats.sign_flips import Shifts
from semwarehouse_ingestion.stats.sums import FoldSums

SHIFTS = "shifts.npz"
# Arrays by name, each with a row for every word.
Measures = dict[str, np.ndarray]


def shifts_over_time(batch: FoldSums, mean: Jackknife, cells: CellMeans, times: Floats) -> Measures:
    """A word's shifts are its trend, its best window, and then its steps."""
    drift = measure_drift(batch, cells, times)
    steps = sign_flips.steps(batch, batch.most_folds_over(times))
    return {**_measures(mean, [drift.shifts, steps]), "p": drift.p_value, "timing": drift.timing}


def measure_gaps(workspace: Workspace, contexts: Contexts, ids: list[int], scan: Scan) -> None:
    """A word's shifts are its gap for each pair of groups."""
    grid, measured = contexts.grid, []
    for _, batch in contexts.sums(ids, scan):
        pairs = [(grid.of_group(batch, a), grid.of_group(batch, b)) for a, b in grid.pairs()]
        measured.append(_measures(overall_means(batch), [sign_flips.gap(*pair) for pair in pairs]))
    write_shifts(workspace.path, ids, measured)


def write_shifts(folder: Path, ids: list[int], batches: Sequence[Measures]) -> None:
    np.savez(folder / SHIFTS, allow_pickle=False, ids=ids, **_joined(batches))


def read_shifts(blocks: list[Path], ids: list[int]) -> tuple[Shifts, Measures]:
    """The shifts of these words of the blocks, and what else was measured of them."""
    parts = []
    for block in blocks:
        with np.load(block / SHIFTS) as arrays:
            wanted = np.isin(arrays["ids"], ids)
            parts.append({name: arrays[name][wanted] for name in arrays})
    measures = _joined(parts)
    return Shifts(*(measures[name] for name in Shifts._fields)), measures


def _measures(mean: Jackknife, shifts: list[Shifts]) -> Measures:
    return {
        **Shifts.join(shifts, axis=1)._asdict(),
        "mean": mean.estimate.astype(np.float32),
        "mean_noise": squared_lengths(mean.errors()).sum(axis=1),
    }


def _joined(parts: Sequence[Measures]) -> Measures:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


MEASURE_GAPS = Stage("measure_gaps", "cache/evidence", 2, measure_gaps)
