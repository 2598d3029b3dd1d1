import os
from pathlib import Path

import pytest

from tests.ray_executor.cluster import loopback_cluster, quiet_settings


@pytest.fixture(scope="module", autouse=True)
def quiet_ray():
    """Every Ray that these tests start stays on loopback and reports nothing."""
    with pytest.MonkeyPatch.context() as patch:
        for name, value in quiet_settings().items():
            patch.setenv(name, value)
        patch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)
        # Dozens of processes import Ray, which is slow where nothing has compiled it.
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        yield


@pytest.fixture(scope="module")
def cluster(quiet_ray):
    """Two nodes of one CPU each."""
    with loopback_cluster() as started:
        started.add_node()
        yield started
