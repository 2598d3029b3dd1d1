"""How often the build warns of columns that are harmless, and of those that are not.

    python benchmarks/corpus_warnings.py CORPUS.parquet COLUMN [SINCE] [DRAWS]

COLUMN names real writers or sources. Harmless columns are dealt at random beside the real dates.
For the harmful ones, dates are dealt so that they go with COLUMN.
"""

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from semwarehouse_ingestion.analyses.design.examination import Examination, in_periods
from untrained import untrained

from semwarehouse_ingestion.analyses.analysis import analyse
from semwarehouse_ingestion.analyses.design import plan as sample
from semwarehouse_ingestion.analyses.design.warnings import about_columns

YEARS = 10
SOURCE_GROWTH = np.array([0.7, 1.4, 0.8, 1.25])


def harmless(documents: pl.DataFrame, rng: np.random.Generator) -> dict[str, np.ndarray]:
    size, lateness = len(documents), documents["time"].rank().to_numpy() / len(documents)
    year = documents["date"].dt.year().to_numpy()
    return {
        "3 random labels": rng.integers(3, size=size),
        "30 random labels": rng.integers(30, size=size),
        "a random code for every five documents": rng.integers(size // 5, size=size),
        "a label that spreads over time": rng.random(size) < 0.1 + 0.8 * lateness,
        "a number that grows over time": lateness + rng.normal(0, 0.2, size),
        "a random issue within the year": year * 10 + rng.integers(6, size=size),
        "the date restated": (year + rng.integers(5)) // rng.integers(1, 6),
        "an id": rng.permutation(size),
    }


def harmful(writer: np.ndarray, rng: np.random.Generator) -> dict[str, tuple[np.ndarray, ...]]:
    """For each kind of warning, a column that deserves it and the years that go with it."""
    active = rng.integers(YEARS, size=writer.max() + 1)[writer] + rng.integers(-1, 2, len(writer))
    source = rng.permutation(writer.max() + 1)[writer] % len(SOURCE_GROWTH)
    odds = np.cumsum(SOURCE_GROWTH[:, None] ** np.arange(YEARS), axis=1)[source]
    drawn = (odds < rng.random((len(source), 1)) * odds[:, -1:]).sum(axis=1)
    return {"cluster": (writer, active.clip(0, YEARS - 1)), "mixture": (source, drawn)}


def main(corpus: str, column: str, since: str = "0", draws: str = "25") -> None:
    rows = pl.read_parquet(corpus).filter(pl.col("year") >= int(since))
    warned = Counter[str]()
    with TemporaryDirectory() as folder, untrained(rows, Path(folder)) as (runner, model):
        analyse(runner, model, [sample.ANALYSIS])
        documents = in_periods(model.sample.documents(), model.layout.slices)
        writer = model.layout.corpus.columns()[column].rank("dense").to_numpy().astype(int) - 1

        def warns(documents: pl.DataFrame, values: np.ndarray) -> bool:
            return any(about_columns(Examination(model.sample, documents), [pl.Series(values)]))

        for rng in map(np.random.default_rng, range(int(draws))):
            for name, values in harmless(documents, rng).items():
                warned[f"Harmless: {name}"] += warns(documents, values)
            for kind, (values, step) in harmful(writer, rng).items():
                dealt = documents.with_columns(time=step + 0.5, period=step, month=step * 12)
                dealt = dealt.with_columns(date=pl.date(2001 + pl.col("period"), 1, 1))
                warned[f"Harmful: {kind}"] += warns(dealt, values)
    for name, count in warned.items():
        print(f"{name}: {count} of {draws}")


if __name__ == "__main__":
    main(*sys.argv[1:])
