"""Names each task by what it depends on, and runs those whose result is not there yet."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from semwarehouse_ingestion.engine.executors.protocol import Executor
from semwarehouse_ingestion.engine.progress import Reporter
from semwarehouse_ingestion.engine.results import HANDED_OVER, is_intact, key_of
from semwarehouse_ingestion.engine.scans import Part, Scan
from semwarehouse_ingestion.engine.tasks import Stage, Task, Workspace

ORDINARY_MEMORY = 2**29


class Runner:
    def __init__(self, root: Path, executor: Executor, reporter: Reporter) -> None:
        self.root = root
        self.executor = executor
        self.reporter = reporter
        self._intact: set[Path] = set()
        self._tasks: dict[Path, Task] = {}

    def task(
        self,
        stage: Stage,
        *,
        work: int = 1,
        memory: int = ORDINARY_MEMORY,
        identity: Any = None,
        **arguments: Any,
    ) -> Task:
        """A task keyed by its arguments, or by `identity` where less than those decides it.

        Arguments are JSON values, dataclasses and paths. A path must be another task's folder,
        whose name already stands for its content. The argument `scan` is a `Scan`.
        """
        key = key_of(stage.name, stage.version, identity or arguments)
        return Task(self.root / stage.area / key, stage.function, arguments, work, memory)

    def has(self, folder: Path) -> bool:
        if folder not in self._intact and is_intact(folder):
            self._intact.add(folder)
        return folder in self._intact

    def unfinished(self, tasks: Sequence[Task]) -> list[Task]:
        """Each once, and the longest first, so that no core is left with a long one at the end."""
        self._tasks |= {task.folder: task for task in tasks}
        distinct = {task.folder: task for task in tasks if not self.has(task.folder)}
        return sorted(distinct.values(), key=lambda task: -task.work)

    def run(self, title: str, tasks: Sequence[Task], unit: str = "") -> None:
        if pending := self.unfinished(tasks):
            with self.reporter.stage(title, sum(task.work for task in pending), unit) as update:
                self._execute(title, pending, update)

    @contextmanager
    def rounds(self, title: str) -> Iterator[Callable[[Sequence[Task]], None]]:
        """Yields a `run` for several lists of tasks under one title, whose total is not known."""
        with self.reporter.stage(title, None, "") as update:
            yield lambda tasks: self._execute(title, self.unfinished(tasks), update)

    def _execute(self, title: str, pending: list[Task], update: Callable[[int], None]) -> None:
        if any(task.folder.exists() for task in pending):
            self.reporter.notify(f"{title}: a stored result is damaged, and is being made again.")
        parts = {task.folder: self._parts(task) for task in pending}
        whole = [task for task in pending if not parts[task.folder]]
        gathering = [_after(task, parts[task.folder]) for task in pending if parts[task.folder]]
        scanning = [part for tasks in parts.values() for part in tasks]
        earlier = done = 0

        def watch(finished: Sequence[Task], running: Sequence[Task]) -> None:
            nonlocal done
            now = sum(t.work for t in finished) + sum(t.work_done() for t in running)
            # A task that is caught rewriting its progress seems to have made none.
            done = max(done, earlier + now)
            update(done)

        for tasks in ([*whole, *self.unfinished(scanning)], gathering):
            if tasks:
                self.executor.run(tasks, watch)
            earlier = done
        self._intact.update(parts)
        for part in scanning:
            self.release(part.folder)
            shutil.rmtree(part.folder, ignore_errors=True)

    def _parts(self, task: Task) -> list[Task]:
        scan = task.arguments.get("scan")
        if scan is None or scan.parts == 1:
            return []
        parts = [Part(number, scan.parts) for number in range(scan.parts)]
        return [
            self.task(SCAN_PART, work=0, identity=(task.folder, part), scanned=scan, part=part)
            for part in parts
        ]

    def release(self, folder: Path) -> None:
        """Let a result be removed once the warehouse is published."""
        self._intact.discard(folder)

    def restore(self, files: Sequence[Path]) -> None:
        """Run again the tasks that handed over these files, which have been deleted since."""
        tasks = [self._tasks[folder] for folder in dict.fromkeys(file.parent for file in files)]
        for task in tasks:
            self.release(task.folder)
            shutil.rmtree(task.folder)
        self.run("Analysing again", tasks)

    def remove_handed_over(self) -> None:
        for file in (file for folder in self._intact for file in folder.glob(f"*{HANDED_OVER}")):
            file.unlink()

    def relative(self, folder: Path) -> str:
        return folder.relative_to(self.root).as_posix()

    @property
    def used(self) -> list[str]:
        """Every result that was made or asked for."""
        return sorted(map(self.relative, self._intact))


def _after(task: Task, parts: list[Task]) -> Task:
    scan = replace(task.arguments["scan"], stored=tuple(part.folder for part in parts))
    return replace(task, arguments={**task.arguments, "scan": scan})


def scan_part(workspace: Workspace, scanned: Scan, part: Part) -> None:
    scanned.store(part, workspace.path)


SCAN_PART = Stage("scan_part", "cache/scans", 1, scan_part)
