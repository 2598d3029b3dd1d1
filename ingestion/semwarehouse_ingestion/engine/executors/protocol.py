"""What the pipeline asks of an executor."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

from semwarehouse_ingestion.engine.tasks import Task

# Called often, with the tasks that have finished and those that are running.
Watcher = Callable[[Sequence[Task], Sequence[Task]], None]

# Each task gets one core; libraries that would take them all are told so.
SINGLE_THREADED = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "POLARS_MAX_THREADS"], "1"
)


class Executor(Protocol):
    cores: int
    # The most bytes that one task can have.
    memory: int

    def prepare(self, folder: Path) -> None:
        """Make sure that tasks can run and can write to `folder`, or say why not."""

    def run(self, tasks: Sequence[Task], watch: Watcher) -> None:
        """Run them all, starting them in the given order, or raise the first failure."""

    def close(self) -> None:
        """Stop whatever still runs, and give back the workers' memory."""
