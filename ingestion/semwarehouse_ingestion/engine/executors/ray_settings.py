"""How Ray is set up, above all so that it contacts nothing but its own cluster."""

import os
import secrets
from contextlib import AbstractContextManager
from importlib.metadata import version
from typing import Any

from semwarehouse_ingestion.engine.executors.protocol import SINGLE_THREADED
from semwarehouse_ingestion.errors import SemwarehouseError

RETRIES = 3
# The release whose start-up has been read for what it contacts. pyproject.toml allows no other.
TESTED_RAY = "2.61"
NODE_WAIT = "SEMWAREHOUSE_NODE_WAIT"
WAITING = "The Ray cluster has no node with a CPU. Waiting for it to start one."
# A file in the output folder for as long as a build is connected to Ray.
MARKER = ".semwarehouse.ray"

QUIET = {
    # Despite its name this holds on Linux too. Without it Ray exchanges 127.0.0.1 for the address
    # of the route to a public DNS server, and then listens on every interface.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_USAGE_STATS_ENABLED": "0",
    # Under `uv run`, Ray would send the whole current folder to the workers.
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
}

# Ray would wait a minute or more for a head node to answer, and for a node on this machine.
IMPATIENT = {
    "RAY_NUM_REDIS_GET_RETRIES": "1",
    "RAY_py_gcs_connect_timeout_s": "5",
    "RAY_gcs_server_request_timeout_seconds": "10",
}

# Given a count, Ray does not look for the devices. It asks a cloud's metadata service about a TPU.
NO_ACCELERATORS = {"num_gpus": 0, "resources": {"TPU": 0}}


def node_wait_seconds() -> float:
    """How long a cluster may take to start a node."""
    given = os.environ.get(NODE_WAIT, "600")
    if not given.isdecimal():
        raise SemwarehouseError(f'{NODE_WAIT} must be a whole number of seconds, not "{given}".')
    return int(given)


def driver_environment(private: bool) -> dict[str, str]:
    """A private Ray takes no setting that was meant for a cluster of the user's."""
    inherited = {k: v for k, v in os.environ.items() if not (private and k.startswith("RAY_"))}
    # By default a task that is killed for lack of memory is tried for ever.
    environment = inherited | QUIET | SINGLE_THREADED | {"RAY_task_oom_retries": str(RETRIES)}
    if private:
        # Loopback is open to the machine's other users.
        return environment | {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": secrets.token_hex(32)}
    return IMPATIENT | environment


def without_api_server() -> AbstractContextManager[Any]:
    """Start a head node inside this.

    With the dashboard and usage reporting both off, Ray still starts their server, which asks
    three cloud metadata addresses where it is. No setting stops that, and tasks do not need it.
    """
    from unittest.mock import patch

    if not (installed := version("ray")).startswith(f"{TESTED_RAY}."):
        raise SemwarehouseError(
            f"semwarehouse can keep only Ray {TESTED_RAY} from contacting other hosts, and this is "
            f'{installed}. Run pip install "ray=={TESTED_RAY}.*", start a cluster yourself and '
            "give --ray-address, or use --executor local."
        )
    return patch("ray._private.node.Node.start_api_server")
