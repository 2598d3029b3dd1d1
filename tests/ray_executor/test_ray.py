"""One module, so that one cluster serves every test."""

import errno
import os
import shutil
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from polars.testing import assert_frame_equal

import semwarehouse as sw
from semwarehouse_ingestion.engine.executors import ray_worker
from semwarehouse_ingestion.engine.executors.ray import RayExecutor
from semwarehouse_ingestion.engine.executors.ray_settings import NODE_WAIT
from semwarehouse_ingestion.engine.results import recorded_checksums
from tests.command import refusal
from tests.corpora import COORDINATES, QUICK
from tests.ray_executor import stages
from tests.ray_executor.cluster import (
    NODE_MEMORY,
    family,
    is_running,
    kill,
    loopback_cluster,
    wait_until,
)
from tests.ray_executor.stages import facts_of, task

pytestmark = pytest.mark.long

CALLER_WITH_ITS_OWN_RAY = """
import sys, ray, semwarehouse as sw
from tests.corpora import COORDINATES, QUICK

ray.init(sys.argv[1])
kept = ray.put("mine")
sw.build(sys.argv[2], sys.argv[3], coordinates=COORDINATES, executor="ray", **QUICK)
print(ray.get(ray.remote(lambda text: text).remote(kept)))
"""


def unwatched(finished, running):
    pass


def assert_same_views(folder, expected):
    views = expected.sql("select view_name from duckdb_views() where not internal")["view_name"]
    assert {"vectors", "coordinate_trends", "drift_rankings", "split_rankings"} <= set(views)
    with sw.open(folder) as found:
        for view in views:
            query = f"from {view} order by all"
            assert_frame_equal(found.sql(query), expected.sql(query), check_exact=True)


def build_on(cluster, built, out):
    options = QUICK | {"jobs": None, "ray_address": cluster.address, "coordinates": COORDINATES}
    sw.build(built.parent / "corpus.parquet", out, **options).close()


@pytest.fixture
def meet(tmp_path):
    """Where each attempt at a task leaves its process id."""
    (tmp_path / "meet").mkdir()
    return tmp_path / "meet"


@pytest.fixture(scope="module")
def executor(cluster, tmp_path_factory):
    """Shared, as each connection starts new workers. After a failure it connects again."""
    with closing(RayExecutor(cluster.address, None)) as made:
        made.prepare(tmp_path_factory.mktemp("shared"))
        yield made


def test_a_cluster_builds_what_one_machine_does_though_a_worker_is_killed(
    cluster, built, warehouse, tmp_path
):
    def unfinished():
        return list(tmp_path.glob("cache/trained/*.partial"))

    def kill_in_mid_task():
        workers = cluster.busy_workers() if unfinished() else []
        for worker in workers:
            worker.suspend()
        caught = bool(workers and unfinished())
        for worker in workers:
            worker.kill() if caught else worker.resume()
        return caught

    with ThreadPoolExecutor(1) as thread:
        build = thread.submit(build_on, cluster, built, tmp_path)
        wait_until(kill_in_mid_task, pause=0.01)
        build.result()
    assert_same_views(tmp_path, warehouse)
    assert not unfinished()
    assert not list(tmp_path.glob(".semwarehouse.ray*"))


def test_a_private_ray_goes_on_with_a_local_build_beside_the_callers_own(
    cluster, built, warehouse, folder
):
    for area in ("cache/trained", "vectors"):
        shutil.rmtree(folder / area)
    arguments = [cluster.address, built.parent / "corpus.parquet", folder]
    script = [sys.executable, "-c", CALLER_WITH_ITS_OWN_RAY, *arguments]
    assert subprocess.check_output(script, text=True).splitlines()[-1] == "mine"
    remade, first = (
        list(map(recorded_checksums, sorted(f.glob("vectors/*")))) for f in (folder, built)
    )
    assert remade == first != []
    assert_same_views(folder, warehouse)


def test_tasks_take_a_core_and_their_memory_on_both_nodes(executor, tmp_path, meet):
    assert (executor.cores, executor.memory) == (2, NODE_MEMORY)
    pair = [task(tmp_path, name, stages.describe, meet=meet, company=2) for name in "ab"]
    executor.run(pair, unwatched)
    first, second = map(facts_of, pair)
    assert first.pop("node") != second.pop("node")
    assert first == second == {"threads": 1, "CPU": 1, "memory": 2**28}

    too_large, seen = task(tmp_path, "c", stages.describe, memory=2**50), []
    executor.run([too_large], lambda finished, _: seen.append(list(finished)))
    assert facts_of(too_large)["memory"] == NODE_MEMORY
    assert seen[-1] == [too_large]


def test_a_dead_nodes_task_is_run_elsewhere(cluster, executor, tmp_path, meet):
    tasks = [task(tmp_path, name, stages.describe, meet=meet, company=4) for name in "abc"]

    def kill_the_node(finished, running):
        if len(list(meet.iterdir())) == 3:
            node.kill()
            (meet / "go on").touch()

    with cluster.extra_node() as node:
        executor.run(tasks, kill_the_node)
    assert len({facts_of(done)["node"] for done in tasks}) == 2


def test_losing_the_only_node_large_enough_is_an_error(cluster, executor, tmp_path, meet):
    large = task(tmp_path, "a", stages.write_for_ever, memory=2 * NODE_MEMORY, meet=meet)
    with (
        cluster.extra_node(memory=2 * NODE_MEMORY) as node,
        pytest.raises(sw.SemwarehouseError, match=r"needs 6\.4 GB .* have left"),
    ):
        executor.run([large], lambda *_: any(meet.iterdir()) and node.kill())


@pytest.mark.parametrize("error", [sw.SemwarehouseError("row 3"), OSError(errno.ENOSPC, "full")])
def test_a_failure_arrives_as_itself_and_stops_the_other_tasks(executor, tmp_path, meet, error):
    endless = task(tmp_path, "a", stages.write_for_ever, meet=meet)
    failing = task(tmp_path, "b", stages.fail, error=error, meet=meet)
    with pytest.raises(type(error)) as raised:
        executor.run([endless, failing], unwatched)
    assert (type(raised.value), str(raised.value)) == (type(error), str(error))
    wait_until(lambda: not psutil.pid_exists(int(next(meet.iterdir()).name)))


def test_a_task_that_always_dies_is_given_up(executor, tmp_path):
    with pytest.raises(sw.SemwarehouseError, match="died each of the 4 times"):
        executor.run([task(tmp_path, "a", stages.die)], unwatched)


@pytest.mark.parametrize(
    ("private", "stop"), [(False, signal.SIGINT), (False, signal.SIGKILL), (True, signal.SIGKILL)]
)
def test_nothing_outlives_a_stopped_build(cluster, tmp_path, meet, private, stop):
    arguments = [tmp_path, meet, "" if private else cluster.address]
    program = [sys.executable, "-m", "tests.ray_executor.stages", *arguments]
    with subprocess.Popen(program, start_new_session=True) as build:
        try:
            wait_until(lambda: any(meet.iterdir()) or build.poll() is not None)
            worker = psutil.Process(int(next(meet.iterdir()).name))
            started = family(build.pid)
            assert (worker in started) == private
            assert_on_loopback_alone(started)
        finally:
            os.killpg(build.pid, stop)
    try:
        wait_until(lambda: not any(map(is_running, [worker, *started])))
    finally:
        kill(started)
    assert len(list(meet.iterdir())) == 1, "the task was started again"
    assert not list(tmp_path.glob(".semwarehouse.ray*"))


def assert_on_loopback_alone(processes):
    running = [process for process in processes if is_running(process)]
    ends = [end for p in running for c in p.net_connections() for end in (c.laddr, c.raddr) if end]
    assert {end.ip.removeprefix("::ffff:") for end in ends} == {"127.0.0.1"}
    # This is the program that would ask cloud metadata addresses.
    assert not any("dashboard.py" in part for p in running for part in p.cmdline())


def test_a_folder_that_a_node_cannot_see_is_refused(cluster, tmp_path, monkeypatch):
    # The nodes have another working folder, so for them this path names another place.
    monkeypatch.chdir(tmp_path)
    Path("unshared").mkdir()
    with pytest.raises(sw.SemwarehouseError, match=r"The Ray node \S+ cannot see unshared\."):
        RayExecutor(cluster.address, None).prepare(Path("unshared"))
    assert not list(Path("unshared").iterdir())


def test_a_folder_that_a_node_cannot_write_is_refused(tmp_path):
    # Permissions do not stop root, but no name can be longer than this one.
    marker = tmp_path / ("m" * os.pathconf(tmp_path, "PC_NAME_MAX"))
    marker.write_text("token")
    fault = ray_worker.execute(None, {}, ray_worker.installed(), marker, "token")
    assert f"cannot write to {tmp_path} (" in fault


def test_a_node_with_another_version_is_refused_before_any_work(cluster, built, tmp_path):
    record = tmp_path / "old" / "semwarehouse-0.0.1.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text("Name: semwarehouse\nVersion: 0.0.1\n")
    flags = ["--out", tmp_path / "out", "--ray-address", cluster.address]
    with cluster.extra_node(environment={"PYTHONPATH": str(record.parent)}):
        message = refusal("build", built.parent / "corpus.parquet", *flags, cwd=tmp_path)
    assert "has semwarehouse 0.0.1" in message
    assert f"this machine has {sw.__version__}" in message
    assert not (tmp_path / "out" / "cache").exists()


def test_an_unreachable_cluster_is_refused_before_any_work(built, tmp_path):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{held.getsockname()[1]}"
        flags = ["--out", tmp_path, "--executor", "ray", "--ray-address", address]
        message = refusal("build", built.parent / "corpus.parquet", *flags)
    assert message.startswith(f"Cannot reach a Ray cluster at {address} (Connection refused)")
    assert not (tmp_path / "cache").exists()


def test_a_listener_that_is_not_ray_is_refused(tmp_path, monkeypatch):
    for wait in ("py_gcs_connect_timeout_s", "gcs_rpc_server_connect_timeout_s"):
        monkeypatch.setenv(f"RAY_{wait}", "1")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        executor = RayExecutor(f"127.0.0.1:{silent.getsockname()[1]}", None)
        with pytest.raises(sw.SemwarehouseError, match="does not answer as the head"):
            executor.prepare(tmp_path)


@pytest.mark.parametrize("address", ["127.0.0.1", "127.0.0.1:x", ":1", "ray://127.0.0.1:0", "[::1"])
def test_what_is_no_address_is_refused(address, tmp_path):
    with pytest.raises(sw.SemwarehouseError, match="takes the head node's HOST:PORT"):
        RayExecutor(address, None).prepare(tmp_path)


def test_a_cluster_without_workers_is_asked_for_them_until_its_head_is_lost(
    tmp_path, meet, monkeypatch, capsys
):
    """The test plays the autoscaler."""
    monkeypatch.setenv("RAY_gcs_rpc_server_reconnect_timeout_s", "2")
    with (
        ThreadPoolExecutor(1) as thread,
        loopback_cluster(num_cpus=0) as own,
        closing(RayExecutor(own.address, None)) as executor,
    ):
        with monkeypatch.context() as patch:
            patch.setenv(NODE_WAIT, "0")
            with pytest.raises(sw.SemwarehouseError, match="started none in 0 s"):
                executor.prepare(tmp_path)
        wait_until(lambda: not own.wants_a_cpu())

        prepared = thread.submit(executor.prepare, tmp_path)
        wait_until(own.wants_a_cpu)
        with own.extra_node():
            prepared.result()
        assert (executor.cores, executor.memory) == (1, NODE_MEMORY)
        assert "Waiting for it to start one" in capsys.readouterr().err

        endless = task(tmp_path, "a", stages.write_for_ever, meet=meet)
        running = thread.submit(executor.run, [endless], unwatched)
        wait_until(own.wants_a_cpu)
        own.add_node()
        wait_until(lambda: any(meet.iterdir()))
        own.nodes[0].kill()
        with pytest.raises(sw.SemwarehouseError, match="Finished work is kept"):
            running.result()
