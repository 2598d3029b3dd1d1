"""How Ray is set up, above all so that it contacts nothing but its own cluster."""

import os
import secrets
from contextlib import AbstractContextManager
from typing import Any

from semwarehouse_ingestion.executors.protocol import SINGLE_THREADED

RETRIES = 3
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

    return patch("ray._private.node.Node.start_api_server")
