"""The process that holds the connection to Ray. It serves one build, until the pipe to it ends."""

import os
import secrets
import shutil
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NoReturn

import psutil
import ray
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from semwarehouse_ingestion.engine.executors import ray_worker
from semwarehouse_ingestion.engine.executors.protocol import SINGLE_THREADED
from semwarehouse_ingestion.engine.executors.ray_settings import (
    MARKER,
    NO_ACCELERATORS,
    NODE_WAIT,
    RETRIES,
    WAITING,
    node_wait_seconds,
    without_api_server,
)
from semwarehouse_ingestion.engine.tasks import REPORT_EVERY_SECONDS
from semwarehouse_ingestion.errors import SemwarehouseError

# The least that Ray takes. Results are files, so nothing passes through its store.
OBJECT_STORE_BYTES = 80 * 2**20
CHECK_SECONDS = 60
CANCEL_SECONDS = 10
COUNT_NODES_EVERY_SECONDS = 2
# Some tasks always wait, or an autoscaler would see no reason to add a node.
TASKS_PER_CORE = 2
RESUME = "Finished work is kept: run the same command to go on"


def serve(
    pipe: Connection, address: str | None, cores: int, folder: Path, scratch: Path
) -> NoReturn:
    job = _Job(folder / MARKER)
    try:
        _join(address, cores, scratch)
        pipe.send("joined")
        job.mark_folder()
        if not _working_nodes():
            pipe.send(WAITING)
            job.await_node()
        pipe.send(job.check_nodes())
        while True:
            for progress in job.run(*pipe.recv()):
                pipe.send(progress)
    except Exception as error:
        with suppress(ConnectionError):
            pipe.send(error)
    finally:
        try:
            job.stop()
            if address:
                ray.shutdown()
        finally:
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            shutil.rmtree(scratch, ignore_errors=True)
            os._exit(0)


def _join(address: str | None, cores: int, scratch: Path) -> None:
    try:
        if address:
            ray.init(address, log_to_driver=False)
            return
        with without_api_server():
            ray.init(
                "local",
                num_cpus=cores,
                object_store_memory=OBJECT_STORE_BYTES,
                include_dashboard=False,
                log_to_driver=False,
                _node_ip_address="127.0.0.1",
                _temp_dir=str(scratch),
                **NO_ACCELERATORS,
            )
    except SemwarehouseError:
        raise
    except Exception as error:
        cause = " ".join(str(error.__cause__ or error).split()).rstrip(".")
        if not address:
            message = f"Cannot start Ray on this machine ({cause}). Use --executor local."
        elif "Failed to connect to GCS" in cause:
            message = (
                f"What listens at {address} does not answer as the head of a Ray cluster. Give the "
                "address that `ray start --head` printed, not the dashboard's or Ray Client's."
            )
        elif "No node info found" in cause:
            message = (
                f"This machine is not a node of the Ray cluster at {address}. Run the command on "
                f"one that is, or join first: ray start --address {address} --num-cpus 0"
            )
        else:
            message = f"Cannot join the Ray cluster at {address}: {cause}."
        raise SemwarehouseError(message) from None


class _Job:
    """The tasks of one build. A node that can read the marker's token shares the folder."""

    def __init__(self, marker: Path) -> None:
        self._marker, self._token = marker, secrets.token_hex()
        self._expected = ray_worker.installed()
        self._running: dict[Any, int] = {}
        # The cores of the cluster and the memory of its largest node, when it last had any.
        self._cores = self._memory = 0
        ray.cloudpickle.register_pickle_by_value(ray_worker)
        self._execute = ray.remote(ray_worker.execute)

    def mark_folder(self) -> None:
        self._marker.write_text(self._token)

    def await_node(self) -> None:
        """A task that waits for a CPU is what makes an autoscaler start a node.

        Unlike `request_resources`, it overrides nobody's request, and ends with this process.
        """
        request = self._submit(None, num_cpus=1)
        if not ray.wait([request], timeout=node_wait_seconds())[0]:
            raise _no_node()

    def check_nodes(self) -> tuple[int, int]:
        """Returns the cluster's cores, and the memory of its largest node."""
        nodes = self._count_nodes()
        if not nodes:
            raise _no_node()
        checks = [
            # Asking for no CPU, these run even where the cluster is busy.
            self._submit(
                None,
                num_cpus=0,
                scheduling_strategy=NodeAffinitySchedulingStrategy(node["NodeID"], soft=False),
            )
            for node in nodes
        ]
        deadline = time.monotonic() + CHECK_SECONDS
        for node, check in zip(nodes, checks, strict=True):
            try:
                fault = ray.get(check, timeout=max(deadline - time.monotonic(), 0))
            except ray.exceptions.RayError as error:
                fault = (
                    f"The Ray node {node['NodeManagerHostname']} cannot run a task "
                    f"({type(error).__name__}). Restart it, or take it out of the cluster."
                )
            if fault:
                raise SemwarehouseError(fault)
        return self._cores, self._memory

    def run(
        self, jobs: int | None, tasks: list[tuple[bytes, int]]
    ) -> Iterator[tuple[list[int], list[int]]]:
        """Yields the numbers of the tasks that have just finished, and of those that run."""
        self._count_nodes()
        counted = had_nodes = time.monotonic()
        # Ray would hold for ever a request that no node can meet. Such a task gets a whole node.
        requests = [min(memory, self._memory) for _, memory in tasks]
        waiting = deque(range(len(tasks)))
        while waiting or self._running:
            while waiting and len(self._running) < (jobs or TASKS_PER_CORE * self._cores):
                number = waiting.popleft()
                result = self._submit(tasks[number][0], num_cpus=1, memory=requests[number])
                self._running[result] = number
            ready, _ = ray.wait(list(self._running), timeout=REPORT_EVERY_SECONDS)
            for result in ready:
                _require_success(result)
            yield [self._running.pop(result) for result in ready], list(self._running.values())
            if self._running and time.monotonic() - counted > COUNT_NODES_EVERY_SECONDS:
                counted = time.monotonic()
                # An idle cluster goes back to no nodes, as it may while the sources are read.
                if self._count_nodes():
                    had_nodes = counted
                    self._require_room(max(requests[number] for number in self._running.values()))
                elif counted - had_nodes > node_wait_seconds():
                    raise _no_node()

    def stop(self) -> None:
        """Kill the workers that have a task, and wait until they are gone."""
        with suppress(OSError):
            if self._marker.read_text() == self._token:
                self._marker.unlink()
        for result in self._running:
            ray.cancel(result, force=True)
        if self._running:
            ray.wait(list(self._running), num_returns=len(self._running), timeout=CANCEL_SECONDS)

    def _count_nodes(self) -> list[dict[str, Any]]:
        if nodes := _working_nodes():
            self._cores = sum(int(node["Resources"]["CPU"]) for node in nodes)
            self._memory = max(int(node["Resources"].get("memory", 0)) for node in nodes)
        return nodes

    def _require_room(self, request: int) -> None:
        if request > self._memory:
            raise SemwarehouseError(
                f"A task needs {request / 1e9:.1f} GB of memory, and the Ray nodes that had so "
                f"much have left the cluster. {RESUME}."
            )

    def _submit(self, task: bytes | None, **options: Any) -> Any:
        return self._execute.options(max_retries=RETRIES, **options).remote(
            task, SINGLE_THREADED, self._expected, self._marker, self._token
        )


def _require_success(result: Any) -> None:
    try:
        fault = ray.get(result)
    except ray.exceptions.RayTaskError as error:
        error.cause.add_note(f"On the Ray worker:\n{error}")
        raise error.cause from None
    except ray.exceptions.RayError as error:
        fault = (
            f"A task's Ray worker died each of the {RETRIES + 1} times that it was tried "
            f"({type(error).__name__}), most often for lack of memory. {RESUME}, with fewer "
            "--jobs if it happens again."
        )
    if fault:
        raise SemwarehouseError(fault)


def _working_nodes() -> list[dict[str, Any]]:
    return [node for node in ray.nodes() if node["Alive"] and node["Resources"].get("CPU", 0) >= 1]


def _no_node() -> SemwarehouseError:
    return SemwarehouseError(
        f"The Ray cluster has no node with a CPU, and started none in {node_wait_seconds():g} s. "
        f"Start one, or allow more seconds with {NODE_WAIT}. {RESUME}."
    )
