"""Runs tasks on a Ray cluster.

Ray allows one connection a process, changes that process's signals and limits, and ends it when
the cluster goes away. So the connection is held by a child process, the driver, and this one
never imports Ray.
"""

import os
import pickle
import shutil
import socket
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import loky
import psutil
from loky.backend import get_context

from semwarehouse_ingestion.engine.executors.protocol import Watcher
from semwarehouse_ingestion.engine.executors.ray_settings import (
    MARKER,
    WAITING,
    driver_environment,
    node_wait_seconds,
)
from semwarehouse_ingestion.engine.progress import Reporter
from semwarehouse_ingestion.engine.tasks import Task
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.memory import total_memory

CONNECT_SECONDS = 5
JOIN_SECONDS = 25
START_SECONDS = 120
STOP_SECONDS = 15


class RayExecutor:
    """With no address, starts a Ray of its own on this machine, and stops it at `close`."""

    def __init__(self, address: str | None, jobs: int | None) -> None:
        self._address = address.strip() if address else None
        self._jobs = jobs
        # A mistake in it is refused now, and not in the middle of a build.
        node_wait_seconds()
        # The cluster's own figures are known after `prepare`.
        self.cores: int = jobs or loky.cpu_count()
        self.memory: int = total_memory()
        self._driver: Any = None
        self._joined = False

    def prepare(self, folder: Path) -> None:
        self.close()
        self._folder = folder
        if self._address not in (None, "auto"):
            _require_listener(str(self._address))
        try:
            self._start_driver()
            self._receive(JOIN_SECONDS if self._address else START_SECONDS)
            self._joined = True
            if (answer := self._receive()) == WAITING:
                Reporter().notify(WAITING)
                answer = self._receive()
            cores, self.memory = answer
            self.cores = self._jobs or cores
        except BaseException:
            self.close()
            raise

    def run(self, tasks: Sequence[Task], watch: Watcher) -> None:
        if self._driver is None:
            self.prepare(self._folder)
        finished: list[Task] = []
        try:
            # If the driver has gone, the next line says so.
            with suppress(ConnectionError):
                self._pipe.send((self._jobs, [(pickle.dumps(t), t.memory) for t in tasks]))
            while len(finished) < len(tasks):
                newly_finished, running = self._receive()
                finished += [tasks[number] for number in newly_finished]
                watch(finished, [tasks[number] for number in running])
        except BaseException:
            self.close()
            raise
        # A worker that died has left its unfinished folder.
        for area in {task.folder.parent for task in tasks}:
            for abandoned in area.glob("*.partial"):
                shutil.rmtree(abandoned, ignore_errors=True)

    def close(self) -> None:
        if self._driver is None:
            return
        driver, self._driver = self._driver, None
        started = []
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(driver.pid)
            started = [process, *process.children(recursive=True)]
        # The end of the pipe tells the driver to stop its tasks, as it does if we are killed.
        self._pipe.close()
        try:
            driver.join(STOP_SECONDS if self._joined and self._address else 0)
        finally:
            for process in started:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            driver.join()
            self._joined = False
            shutil.rmtree(self._scratch, ignore_errors=True)
            (self._folder / MARKER).unlink(missing_ok=True)

    def _start_driver(self) -> None:
        # Not under TMPDIR: Ray's sockets go here, and a socket's path has room for 103 bytes.
        parent = os.environ.get("RAY_TMPDIR", "/tmp" if os.name == "posix" else None)
        self._scratch = Path(tempfile.mkdtemp(prefix="ray-", dir=parent))
        self._pipe, theirs = Pipe()
        arguments = theirs, self._address, self.cores, self._folder, self._scratch
        # Unlike multiprocessing's, a loky process never reruns the caller's script.
        driver = get_context("loky").Process(target=_drive, args=arguments, daemon=True)
        driver.start()
        self._driver = driver
        theirs.close()

    def _receive(self, seconds: float | None = None) -> Any:
        try:
            if not self._pipe.poll(seconds):
                raise SemwarehouseError(self._silence(f"it gave no answer in {seconds} s"))
            message = self._pipe.recv()
        except (EOFError, ConnectionError):
            raise SemwarehouseError(self._silence("the connection to it ended")) from None
        if isinstance(message, BaseException):
            raise message
        return message

    def _silence(self, cause: str) -> str:
        if self._address and not self._joined:
            return _unreachable(self._address, cause)
        return (
            f"Ray has stopped: {cause}. Finished work is kept: run the same command to go on, "
            "with --executor local if it happens again."
        )


def _require_listener(address: str) -> None:
    """Ray itself would go on trying for minutes."""
    try:
        parts = urlsplit(f"//{address}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host, port = None, None
    if not host or not port or "/" in address:
        raise SemwarehouseError(
            f'--ray-address takes the head node\'s HOST:PORT, such as head:6379, not "{address}". '
            "Ray Client (ray://) and dashboard addresses are not supported."
        )
    try:
        socket.create_connection((host, port), CONNECT_SECONDS).close()
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise SemwarehouseError(_unreachable(address, cause)) from None


def _unreachable(address: str, cause: str) -> str:
    return (
        f"Cannot reach a Ray cluster at {address} ({cause}). Check that it is running and that "
        "this is the address that `ray start --head` printed, or leave out --ray-address to run "
        "on this machine."
    )


def _drive(pipe: Connection, address: str | None, cores: int, folder: Path, scratch: Path) -> None:
    """The driver process. Ray reads its settings when it is imported."""
    if os.name == "posix":
        # Out of reach of Ctrl-C and of a kill of the build's group, so that it can clean up.
        os.setsid()
    with (scratch / "driver.log").open("wb") as log:
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)
    environment = driver_environment(private=address is None)
    os.environ.clear()
    os.environ.update(environment)
    from semwarehouse_ingestion.engine.executors.ray_driver import serve

    serve(pipe, address, cores, folder, scratch)
