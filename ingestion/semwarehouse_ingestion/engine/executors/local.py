"""Runs tasks on this machine's cores."""

import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import suppress
from functools import partial
from pathlib import Path

import loky
import psutil

from semwarehouse_ingestion.engine.executors.protocol import SINGLE_THREADED, Watcher
from semwarehouse_ingestion.engine.tasks import REPORT_EVERY_SECONDS, Task
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.memory import total_memory

# loky replaces a worker that has grown by this much; its default is less than our imports take.
WORKER_ENVIRONMENT = SINGLE_THREADED | {"LOKY_MAX_MEMORY_LEAK_SIZE": "7e8"}
MAX_SECONDS_WITHOUT_WORKERS = 2


class LocalExecutor:
    """A loky pool: unlike multiprocessing's, its workers never rerun the caller's script."""

    def __init__(self, jobs: int | None) -> None:
        self.cores: int = jobs or loky.cpu_count()
        self.memory: int = total_memory()
        self._pool: loky.ProcessPoolExecutor | None = None
        self._seconds_here = 0.0

    def prepare(self, folder: Path) -> None:
        """Workers start with the first stage that has work for them."""

    def run(self, tasks: Sequence[Task], watch: Watcher) -> None:
        finished, waiting = list[Task](), list(tasks)
        while waiting and self._runs_here(waiting):
            task, started = waiting.pop(0), time.monotonic()
            task.execute(partial(watch, finished, [task]))
            self._seconds_here += time.monotonic() - started
            finished.append(task)
            watch(finished, [])
        try:
            if waiting:
                self._run_in_pool(waiting, finished, watch)
        except BrokenExecutor:
            raise SemwarehouseError(
                "A worker process died, most often for lack of memory. Finished work is kept: run "
                "the same command to go on, with fewer --jobs if it happens again."
            ) from None

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(kill_workers=True)
            self._pool = None

    def _runs_here(self, waiting: list[Task]) -> bool:
        """Tasks that give no size may be over before a worker would have started."""
        may_be_quick = waiting[0].work == 1 and self._seconds_here < MAX_SECONDS_WITHOUT_WORKERS
        return self.cores == 1 or (self._pool is None and (len(waiting) == 1 or may_be_quick))

    def _run_in_pool(self, waiting: list[Task], finished: list[Task], watch: Watcher) -> None:
        if self._pool is None:
            # That gives memory back, and needs no warning.
            warnings.filterwarnings("ignore", "A worker (was restarted|stopped)", module="loky")
            self._pool = loky.ProcessPoolExecutor(
                self.cores,
                initializer=_start_worker,
                initargs=(os.getpid(),),
                env=WORKER_ENVIRONMENT,
            )
        running: dict[Future[None], Task] = {}
        while waiting or running:
            while waiting and self._has_room(waiting[0], list(running.values())):
                task = waiting.pop(0)
                running[self._pool.submit(task.execute)] = task
            for future in wait(running, REPORT_EVERY_SECONDS, FIRST_COMPLETED).done:
                future.result()
                finished.append(running.pop(future))
            watch(finished, list(running.values()))

    def _has_room(self, task: Task, running: list[Task]) -> bool:
        taken = sum(other.memory for other in running)
        return not running or (len(running) < self.cores and taken + task.memory < self.memory)


def _start_worker(parent: int) -> None:
    # Ctrl-C is the parent's to answer; it kills the workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    """A worker that outlived a killed build would go on writing under the next one."""
    if sys.platform == "win32":
        # There a process keeps its dead parent's id, and its parent may be a launcher.
        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
    else:
        while os.getppid() == parent:
            time.sleep(0.1)
    os._exit(1)
