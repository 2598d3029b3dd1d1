"""Median latency of the macros, and of each view filtered by one word.

    python benchmarks/query_latency.py WAREHOUSE [OTHER...]

Other warehouses are also given as a ratio to the first. Exits non-zero if a target is missed.
"""

import random
import statistics
import sys
import time

import semwarehouse as sw

LOOKUPS = 15
MOST_RATIO = 2
BY_WORD = """
    select table_name, max(column_name) from duckdb_columns()
    where schema_name = 'main' and not internal and column_name in ('word', 'target')
    group by all order by all
"""


def latencies(path: str) -> dict[str, float]:
    """Milliseconds, through Python into a polars frame, with other words each time."""
    with sw.open(path) as warehouse:
        words = warehouse.drift()["word"].sort().to_list()
        queries = {"trend()": "from trend(?, ?, ?)", "nearest()": "from nearest(?)"}
        for view, column in warehouse.sql(BY_WORD).rows():
            queries[view] = f"from {view} where {column} = ?"
        medians, draw = {}, random.Random(0)
        for name, query in queries.items():
            seconds = []
            for _ in range(LOOKUPS):
                asked, started = draw.sample(words, query.count("?")), time.perf_counter()
                warehouse.sql(query, asked)
                seconds.append(time.perf_counter() - started)
            medians[name] = 1000 * statistics.median(seconds)
        return medians


def main() -> None:
    first, *others = map(latencies, sys.argv[1:])
    missed = False
    for name, milliseconds in first.items():
        limit = {"trend()": 50, "nearest()": 500}.get(name, 100)
        beside = "".join(f" {o[name]:6.1f} ms ({o[name] / milliseconds:.1f}x)" for o in others)
        print(f"{name:24}{milliseconds:6.1f} ms (target {limit}){beside}")
        missed |= milliseconds > limit or any(o[name] > MOST_RATIO * milliseconds for o in others)
    sys.exit(missed)


if __name__ == "__main__":
    main()
