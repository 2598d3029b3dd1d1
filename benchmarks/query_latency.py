"""Median latency of the macros, and of each view filtered by one word.

    python benchmarks/query_latency.py WAREHOUSE [OTHER...]

Other warehouses are also given as a ratio to the first. Exits non-zero if a target is missed.
"""

import random
import statistics
import sys
import time
from functools import partial

import semwarehouse as sw

LOOKUPS = 15
MAX_RATIO = 2
BY_WORD = """
    select table_name, max(column_name) from duckdb_columns()
    where schema_name = 'main' and not internal and column_name in ('word', 'target')
    group by all order by all
"""


def run(warehouse: sw.Warehouse, query: str, words: list[str]) -> None:
    warehouse.sql(query, words[: query.count("?")])


def latencies(path: str) -> dict[str, float]:
    """Milliseconds, through Python into a polars frame, with other words each time."""
    with sw.open(path) as warehouse:
        words = warehouse.drift()["word"].sort().to_list()
        lookups = {
            "wh.trend()": lambda asked: warehouse.trend(*asked),
            "trend()": partial(run, warehouse, "from trend(?, ?, ?)"),
            "nearest()": partial(run, warehouse, "from nearest(?)"),
        }
        for view, column in warehouse.sql(BY_WORD).rows():
            lookups[view] = partial(run, warehouse, f"from {view} where {column} = ?")
        medians, draw = {}, random.Random(0)
        for name, look_up in lookups.items():
            seconds = []
            for _ in range(LOOKUPS):
                asked, started = draw.sample(words, 3), time.perf_counter()
                look_up(asked)
                seconds.append(time.perf_counter() - started)
            medians[name] = 1000 * statistics.median(seconds)
        return medians


def main() -> None:
    first, *others = map(latencies, sys.argv[1:])
    missed = False
    for name, milliseconds in first.items():
        limit = {"wh.trend()": 50, "trend()": 50, "nearest()": 500}.get(name, 100)
        beside = "".join(f" {o[name]:6.1f} ms ({o[name] / milliseconds:.1f}x)" for o in others)
        print(f"{name:24}{milliseconds:6.1f} ms (target {limit}){beside}")
        missed |= milliseconds > limit or any(o[name] > MAX_RATIO * milliseconds for o in others)
    sys.exit(missed)


if __name__ == "__main__":
    main()
