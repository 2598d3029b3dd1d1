"""Runs the command with a stopwatch on every task, and works out what a larger build would take.

python benchmarks/task_times.py LOG build SOURCE --out DIR
"""

import json
import runpy
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import polars as pl

from semwarehouse_ingestion.engine.executors.local import LocalExecutor
from semwarehouse_ingestion.vectors.training import MAX_TOKENS

# The time in which no task runs: planning, publishing, and reading a small corpus.
COMMAND = "the command itself"


def read_times(log: Path) -> pl.DataFrame:
    seconds = pl.col("seconds")
    by_stage = pl.read_ndjson(log).group_by("stage")
    return by_stage.agg(tasks=pl.len(), total=seconds.sum(), longest=seconds.max())


def projected(times: dict[int, pl.DataFrame], tokens: int, cores: int) -> pl.DataFrame:
    """Each stage's seconds, on the line through two builds. `times` is keyed by their tokens."""
    (few, small), (many, large) = sorted(times.items())

    def extended(name: str) -> pl.Expr:
        growth = (pl.col(name) - pl.col(f"{name}_small").fill_null(0)).clip(0) / (many - few)
        return pl.col(name) + growth * (tokens - many)

    # Training and scans read each token once, in tasks of a bounded size.
    longest = (
        pl.when(stage="train_static")
        .then(extended("total") * MAX_TOKENS / tokens)
        .when(pl.col("stage").str.starts_with("scan_"))
        .then("longest")
        .otherwise(extended("longest"))
    )
    both = large.join(small, on="stage", how="left", suffix="_small")
    return both.select("stage", seconds=pl.max_horizontal(extended("total") / cores, longest))


def _note(log: str, stage: str, seconds: float) -> None:
    with Path(log).open("a") as file:
        file.write(json.dumps({"stage": stage, "seconds": seconds}) + "\n")


def _timed(log: str, function: Callable[..., None], /, *workspace, **arguments) -> None:
    """A scan is noted apart even where its task makes it, so that builds of any size compare."""
    scanning, scan = [], arguments.get("scan")
    if scan and not scan.stored:
        arguments["scan"] = replace(scan, function=partial(_timed_scan, scanning, scan.function))
    started = time.perf_counter()
    function(*workspace, **arguments)
    seconds = time.perf_counter() - started
    if scanning:
        _note(log, scan.function.__name__, sum(scanning))
    part = arguments.get("scanned")
    _note(log, (part.function if part else function).__name__, seconds - sum(scanning))


def _timed_scan(seconds: list[float], function: Callable[..., Iterator], *arguments) -> Iterator:
    started = time.perf_counter()
    for record in function(*arguments):
        seconds.append(time.perf_counter() - started)
        yield record
        started = time.perf_counter()


def main() -> None:
    log, run, started, in_tasks = sys.argv.pop(1), LocalExecutor.run, time.perf_counter(), []

    def run_timed(executor, tasks, watch) -> None:
        since = time.perf_counter()
        run(executor, [replace(t, function=partial(_timed, log, t.function)) for t in tasks], watch)
        in_tasks.append(time.perf_counter() - since)

    LocalExecutor.run = run_timed
    try:
        runpy.run_module("semwarehouse", run_name="__main__")
    finally:
        _note(log, COMMAND, time.perf_counter() - started - sum(in_tasks))


if __name__ == "__main__":
    main()
