"""A unit of work that any executor can run: it carries paths, and its result is a folder."""

import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import polars as pl
from threadpoolctl import ThreadpoolController

from semwarehouse_ingestion.engine.results import HANDED_OVER, writing

REPORT_EVERY_SECONDS = 0.25


@dataclass(frozen=True)
class Workspace:
    """What a stage's function is given: an empty folder to fill, and a way to report work done."""

    path: Path
    advance: Callable[[int], None]

    def hand_over(self, table: str, rows: pl.DataFrame) -> None:
        """For a large table with a "#part" that no task reads: only the warehouse will keep it."""
        with (self.path / f"{table}{HANDED_OVER}").open("wb") as file:
            rows.rechunk().write_ipc(file, compat_level=pl.CompatLevel.oldest())


@dataclass(frozen=True)
class Stage:
    """A kind of task. Raise `version` whenever the same arguments would give other files."""

    # Part of every key, so it stays when the function is renamed.
    name: str
    area: str
    version: int
    function: Callable[..., None]


@dataclass(frozen=True)
class Task:
    folder: Path
    function: Callable[..., None]
    arguments: Mapping[str, Any]
    work: int
    memory: int

    def execute(self, on_progress: Callable[[], None] = lambda: None) -> None:
        done, reported_at = 0, time.monotonic()

        def advance(amount: int) -> None:
            nonlocal done, reported_at
            done += amount
            if time.monotonic() - reported_at > REPORT_EVERY_SECONDS:
                reported_at = time.monotonic()
                self._progress_file.write_text(str(done))
                on_progress()

        try:
            # Threaded BLAS sums in another order, and results must not depend on --jobs.
            with _thread_pools(len(sys.modules)).limit(limits=1), writing(self.folder) as partial:
                self.function(Workspace(partial, advance), **self.arguments)
        finally:
            # Windows refuses while the build is reading it. The next command removes it.
            with suppress(OSError):
                self._progress_file.unlink()

    def work_done(self) -> int:
        """How far a running task has come, whichever process or machine runs it."""
        with suppress(OSError, ValueError):
            return min(int(self._progress_file.read_text()), self.work)
        return 0

    @property
    def _progress_file(self) -> Path:
        return self.folder.with_suffix(".progress")


@lru_cache(maxsize=1)
def _thread_pools(modules: int) -> ThreadpoolController:
    """Finding them takes longer than a small task, and only an import brings a new one."""
    return ThreadpoolController()
