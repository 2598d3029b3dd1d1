"""Our patch of Ray's start-up, tried on mocks: no Ray is started here."""

import tomllib
from pathlib import Path
from unittest.mock import MagicMock, patch

import pytest

from semwarehouse import SemwarehouseError
from semwarehouse_ingestion.engine.executors import ray_settings
from semwarehouse_ingestion.engine.executors.ray_settings import TESTED_RAY, without_api_server


def api_servers_of_a_head():
    """Runs Ray's own two methods on a node whose every other part is a mock."""
    from ray._private.node import Node

    node = MagicMock(_gcs_address=None, _gcs_client=None, all_processes={})
    node.get_log_file_names.return_value = None, None
    node.start_api_server = lambda **options: Node.start_api_server(node, **options)
    with (
        patch("ray._private.services.start_api_server", return_value=(None, None)) as start,
        patch("subprocess.Popen.__init__", side_effect=AssertionError),
    ):
        Node.start_head_processes(node)
    return start.call_count


def test_the_patch_keeps_a_head_from_starting_the_server_that_probes_clouds():
    assert api_servers_of_a_head() == 1
    with without_api_server():
        assert api_servers_of_a_head() == 0


def test_another_release_of_ray_is_neither_installed_nor_started(monkeypatch):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert project["project"]["optional-dependencies"]["ray"] == [f"ray=={TESTED_RAY}.*"]
    monkeypatch.setattr(ray_settings, "version", lambda _: f"{TESTED_RAY}0.0")
    with pytest.raises(SemwarehouseError, match="from contacting other hosts"):
        without_api_server()
