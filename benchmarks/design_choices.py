"""How often the build allows for columns that are harmless, and what choosing a design costs.

    python benchmarks/design_choices.py CORPUS.parquet [SINCE]

Harmless columns are dealt at random beside the corpus's real texts and years.
"""

import itertools
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from untrained import untrained

from semwarehouse_ingestion.analyses.analysis import analyse
from semwarehouse_ingestion.analyses.design import plan as design
from semwarehouse_ingestion.analyses.repeats import plan as repeats


def harmless(year: np.ndarray, rng: np.random.Generator) -> dict[str, np.ndarray]:
    size, lateness = len(year), pl.Series(year).rank().to_numpy() / len(year)
    return {
        "label": rng.integers(3, size=size),
        "word": np.char.add("w", rng.integers(30, size=size).astype(str)),
        "code": rng.integers(size // 5, size=size),
        "name": np.char.add("n", rng.integers(size // 5, size=size).astype(str)),
        "spreading": rng.random(size) < 0.1 + 0.8 * lateness,
        "growing": (lateness + rng.normal(0, 0.2, size)).round(3),
        "issue": year * 10 + rng.integers(6, size=size),
        "era": (year + rng.integers(5)) // rng.integers(1, 6),
        "serial": rng.permutation(size),
        "noise": rng.random(size).round(3),
    }


def harmless_columns(year: np.ndarray, count: int) -> dict[str, np.ndarray]:
    rng = np.random.default_rng(0)
    draws = (harmless(year, rng) for _ in itertools.count())
    named = (
        (f"{kind}_{n}", values) for n, draw in enumerate(draws) for kind, values in draw.items()
    )
    return dict(itertools.islice(named, count))


def main(corpus: str, since: str = "0") -> None:
    rows = pl.read_parquet(corpus).filter(pl.col("year") >= int(since)).select("year", "text")
    for count in (100, 990):
        columns = harmless_columns(rows["year"].to_numpy(), count)
        wide = rows.with_columns(**columns)
        with TemporaryDirectory() as folder, untrained(wide, Path(folder)) as (runner, model):
            analyse(runner, model, [repeats.ANALYSIS])
            model.tables.clear()
            started = time.process_time()
            analyse(runner, model, [repeats.ANALYSIS, design.ANALYSIS])
            seconds, applied = time.process_time() - started, model.sample.design()
        chosen = {*applied.clusters, *applied.controls} & columns.keys()
        print(f"{count} columns: {seconds:.1f} CPU seconds; allowed for {sorted(chosen)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
