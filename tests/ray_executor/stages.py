"""Small tasks that show how they were run. As a program, it runs one that never ends."""

import json
import os
import sys
import time
from contextlib import closing
from pathlib import Path

from semwarehouse_ingestion.engine.executors.ray import RayExecutor
from semwarehouse_ingestion.engine.tasks import Task


def task(folder, name, function, memory=2**28, **arguments):
    return Task(folder / name, function, arguments, work=1, memory=memory)


def describe(workspace, meet=None, company=1):
    """Waits until `company` attempts have started, which keeps each task's CPU taken."""
    import polars as pl
    import ray

    if meet:
        (meet / str(os.getpid())).touch()
        while len(list(meet.iterdir())) < company:
            time.sleep(0.02)
    context = ray.get_runtime_context()
    facts = {"node": context.get_node_id(), "threads": pl.thread_pool_size()}
    (workspace.path / "facts.json").write_text(json.dumps(facts | context.get_assigned_resources()))


def facts_of(done):
    return json.loads((done.folder / "facts.json").read_text())


def fail(workspace, error, meet):
    while not any(meet.iterdir()):
        time.sleep(0.02)
    raise error


def die(workspace):
    os._exit(1)


def write_for_ever(workspace, meet):
    while True:
        (meet / str(os.getpid())).touch()
        time.sleep(0.02)


if __name__ == "__main__":
    from tests.ray_executor import stages

    out, meeting = Path(sys.argv[1]), Path(sys.argv[2])
    with closing(RayExecutor(sys.argv[3] or None, 1)) as executor:
        executor.prepare(out)
        executor.run([task(out, "a", stages.write_for_ever, meet=meeting)], lambda *_: None)
