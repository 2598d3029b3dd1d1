"""False alarms and power of the tests and rankings, on corpora whose true answer is known.

Give a Parquet corpus with `year` and `text` columns, from which known_corpora.py makes them. Or
give folders, each with corpus.parquet, coordinates.csv and candidates.csv, and with a name that
starts with null, planted or split. Builds use the default settings.
"""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from known_corpora import KINDS, KnownCorpus, make_known
from sklearn.metrics import average_precision_score

import semwarehouse as sw

LEVEL = 0.05


def share(frame: pl.DataFrame, condition: pl.Expr) -> float:
    """Among all rows: one without a figure counts against it."""
    return len(frame.filter(condition)) / len(frame)


def precision(ranking: pl.DataFrame, known: KnownCorpus, column: str) -> float:
    scored = known.candidates.join(ranking, on="word", how="left")
    return float(average_precision_score(scored["planted"], scored[column].fill_null(0)))


def measure(kind: str, known: KnownCorpus, warehouse: sw.Warehouse) -> dict[str, float]:
    views = ("coordinate_trends", "drift_rankings", "acceptance_comparison", "split_rankings")
    trends, drift, groups, gaps = (warehouse.sql(f"from {view}") for view in views)
    p, q = pl.col("p_value"), pl.col("q_value")
    if kind == "planted":
        return {
            "triples at p < 0.05, right way": share(
                trends, (p < LEVEL) & (pl.col("tested_slope") < 0)
            ),
            "average precision of score": precision(drift, known, "score"),
            "average precision of cosine_drift": precision(drift, known, "cosine_drift"),
        }
    if kind == "split":
        return {
            "triples at p < 0.05, right way": share(
                groups, (p < LEVEL) & (pl.col("difference") < 0)
            ),
            "average precision of score": precision(gaps, known, "score"),
        }
    return {
        "trends with a p-value": share(trends, p.is_not_null()),
        "trends at p < 0.05": share(trends, p < LEVEL),
        "drifting words at q < 0.05": share(drift, q < LEVEL),
        "steps at q < 0.05": share(warehouse.sql("from change_points"), q < LEVEL),
        "group differences with a p-value": share(groups, p.is_not_null()),
        "group differences at p < 0.05": share(groups, p < LEVEL),
        "trend differences at p < 0.05": share(groups, pl.col("trend_p_value") < LEVEL),
        "differing words at q < 0.05": share(gaps, q < LEVEL),
    }


def corpora(arguments: argparse.Namespace) -> Iterator[tuple[str, KnownCorpus]]:
    for source in arguments.sources:
        if source.is_dir():
            yield next(k for k in KINDS if source.name.startswith(k)), KnownCorpus.read(source)
            continue
        texts = pl.read_parquet(source).filter(pl.col("year") >= arguments.since)["text"]
        for kind in arguments.kinds:
            for seed in range(arguments.corpora):
                yield kind, make_known(kind, texts, seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, nargs="+")
    parser.add_argument("--since", type=int, default=0, help="the first year of the source to use")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--corpora", type=int, default=3, help="how many to make of each kind")
    parser.add_argument("--seeds", help="training seeds, if not the default ones")
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    options = {name: value for name in ("seeds", "jobs") if (value := getattr(arguments, name))}
    figures = defaultdict(list)
    for kind, known in corpora(arguments):
        coordinates = known.coordinates.rows()
        with (
            tempfile.TemporaryDirectory() as folder,
            sw.build(
                known.documents, folder, coordinates=coordinates, quiet=True, **options
            ) as built,
        ):
            for name, value in measure(kind, known, built).items():
                figures[kind, name].append(value)
    print("| Corpus | Figure | Mean | Each corpus |\n|---|---|---|---|")
    for (kind, name), values in figures.items():
        each = ", ".join(f"{value:.3f}" for value in values)
        print(f"| {kind} | {name} | {np.mean(values):.3f} | {each} |")


if __name__ == "__main__":
    main()
