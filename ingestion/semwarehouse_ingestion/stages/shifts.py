"""Measures how far a block of words' contexts shift: over time, or between groups."""

from pathlib import Path

import numpy as np

from semwarehouse_ingestion.evidence import shifts
from semwarehouse_ingestion.evidence.cells import Floats
from semwarehouse_ingestion.evidence.shifts import Shifts
from semwarehouse_ingestion.stages.contexts import Contexts
from semwarehouse_ingestion.tasks import Stage, Workspace

SHIFTS = "shifts.npy"
SQUARED_MEANS = "squared_means.npy"


def measure_shifts(workspace: Workspace, contexts: Contexts, ids: list[int]) -> None:
    """A word's shifts are its trend, its bend and its steps, or its gap for each pair of groups."""
    grid, times = contexts.grid, contexts.grid.times()
    batches, squared_means = [], []
    for cells in contexts.cells(ids):
        if grid.split is None:
            found = [shifts.drift(cells, times), shifts.steps(cells)]
        else:
            found = [
                shifts.gap(grid.of_group(cells, a), grid.of_group(cells, b))
                for a, b in grid.pairs()
            ]
        batches.append(Shifts.join(found, axis=1))
        squared_means.append(np.square(cells.means()).sum(axis=1))
    np.save(workspace.path / SHIFTS, Shifts.join(batches, axis=0))
    np.save(workspace.path / SQUARED_MEANS, np.concatenate(squared_means))


def read_shifts(blocks: list[Path]) -> tuple[Shifts, Floats]:
    """The shifts of the blocks' words, and the squared lengths of their mean contexts."""
    measured = Shifts.join([Shifts(*np.load(block / SHIFTS)) for block in blocks], axis=0)
    return measured, np.concatenate([np.load(block / SQUARED_MEANS) for block in blocks])


MEASURE_SHIFTS = Stage("cache/evidence", 1, measure_shifts)
