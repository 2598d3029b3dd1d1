"""Windows neither moves nor removes a file that is open or mapped. Linux can show which are."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import semwarehouse as sw
from semwarehouse.bi.export import export
from semwarehouse.cli.query import query
from semwarehouse.cli.superset import superset
from tests.corpora import make_corpus

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def held_files():
    mapped = [line.split(None, 5)[-1] for line in Path("/proc/self/maps").read_text().splitlines()]
    opened = []
    for descriptor in Path("/proc/self/fd").iterdir():
        with suppress(OSError):
            opened.append(str(descriptor.readlink()))
    return {*mapped, *opened}


@pytest.fixture
def refused(monkeypatch):
    """What Windows would have refused. A list, as rmtree may be told to ignore errors."""
    found = []

    def watch(name):
        original = getattr(os, name)

        def watched(*paths, dir_fd=None):
            folder = Path(f"/proc/self/fd/{dir_fd}").readlink() if dir_fd else Path.cwd()
            touched = tuple(f"{folder / path}/" for path in paths)
            found.extend((name, file) for file in held_files() if f"{file}/".startswith(touched))
            return original(*paths, **({"dir_fd": dir_fd} if dir_fd else {}))

        monkeypatch.setattr(os, name, watched)

    for name in ("rename", "replace", "unlink"):
        watch(name)
    return found


def test_the_watch_sees_an_open_file_in_a_folder_that_moves(refused, tmp_path):
    (tmp_path / "a").mkdir()
    with (tmp_path / "a" / "file").open("w"):
        (tmp_path / "a").rename(tmp_path / "b")
    assert refused == [("rename", str(tmp_path / "a" / "file"))]


@pytest.mark.rebuilds
def test_no_command_moves_or_removes_a_file_that_it_holds(folder, refused, tmp_path):
    with sw.open(folder) as warehouse:
        warehouse.add(make_corpus(years=[2005], documents=5, seed=1).drop("id"), jobs=1, quiet=True)
    for _ in range(2):
        list(export(folder, tmp_path, "parquet", ["models"]))
        query(folder, "from models", out=tmp_path / "models.csv")
    superset(folder, tmp_path / "dashboard.zip")
    assert refused == []
