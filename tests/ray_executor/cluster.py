"""A real Ray cluster on loopback. Only processes that it started are ever signalled."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from semwarehouse_ingestion.engine.executors.ray_settings import driver_environment

NODE_MEMORY = 3 * 2**30


def quiet_settings():
    """The variables that keep a Ray on loopback, reporting nothing."""
    return {k: v for k, v in driver_environment(private=True).items() if k.startswith("RAY_")}


class Node:
    def __init__(self, scratch, environment=(), **options):
        options = {"temp_dir": str(scratch), "memory": NODE_MEMORY, "num_cpus": 1, **options}
        self._program = subprocess.Popen(
            [sys.executable, "-m", "tests.ray_executor.node", json.dumps(options)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | dict(environment),
            cwd=Path(__file__).parents[2],
            start_new_session=True,
        )
        ready = next(line for line in self._program.stdout if line.startswith("ready"))
        self.address = ready.split()[1]

    def processes(self):
        return family(self._program.pid)

    def kill(self):
        if self._program.poll() is None:
            kill(self.processes())
            self._program.communicate()


class Cluster:
    def __init__(self, scratch, **options):
        self._scratch = scratch
        self.nodes = [Node(scratch, **options)]
        self.address = self.nodes[0].address

    def add_node(self, **options):
        self.nodes.append(Node(self._scratch, gcs_address=self.address, **options))
        return self.nodes[-1]

    @contextmanager
    def extra_node(self, **options):
        node = self.add_node(**options)
        try:
            yield node
        finally:
            self.nodes.remove(node)
            # Told to stop, a node takes its leave, so that the next test does not count on it.
            with suppress(psutil.Error):
                raylets = [process for process in node.processes() if process.name() == "raylet"]
                for raylet in raylets:
                    raylet.terminate()
                wait_until(lambda: not any(map(is_running, raylets)))
            node.kill()

    def wants_a_cpu(self):
        """Whether the head tells an autoscaler of a task that no node can take."""
        from ray._raylet import GcsClient
        from ray.core.generated.autoscaler_pb2 import GetClusterResourceStateReply

        reply = GetClusterResourceStateReply.FromString(
            GcsClient(address=self.address).get_cluster_resource_state()
        )
        waiting = reply.cluster_resource_state.pending_resource_requests
        return any(each.request.resources_bundle["CPU"] for each in waiting)

    def busy_workers(self):
        busy = []
        for process in (process for node in self.nodes for process in node.processes()):
            with suppress(psutil.Error, IndexError):
                if process.cmdline()[0].startswith("ray::execute"):
                    busy.append(process)
        return busy


@contextmanager
def loopback_cluster(**head):
    # pytest's own folders have paths too long for a socket.
    with tempfile.TemporaryDirectory(prefix="ray-", dir="/tmp", ignore_cleanup_errors=True) as temp:
        cluster = Cluster(temp, **head)
        try:
            yield cluster
        finally:
            for node in reversed(cluster.nodes):
                node.kill()


def family(pid):
    process = psutil.Process(pid)
    return [process, *process.children(recursive=True)]


def kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def wait_until(condition, pause=0.05):
    deadline = time.monotonic() + 90
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
    return found
