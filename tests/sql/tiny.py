"""Twenty-seven words in four dimensions, and the paper's figures for them computed with NumPy."""

import tempfile
from pathlib import Path

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.neighbors.plan import find_neighbors
from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.engine.tasks import Workspace
from semwarehouse_ingestion.records import Coordinate
from semwarehouse_ingestion.text.lookup import lookup_rules
from semwarehouse_ingestion.vectors.embedding import ALIGNED

MODELS = ("main", "other")
SEEDS = (0, 7)
# With a gap, so that a slope on the slices' numbers would differ from one on time.
TIMES = {"2001": 2001.5, "2002": 2002.5, "2003": 2003.5, "2005": 2005.5, "2006": 2006.5}
PLAIN = [letter * 2 for letter in "abcdefghijklmnopqrstuvwx"]
WORDS = [*PLAIN, "gappy", "contrary", "once"]
TRIPLES = [
    *zip(PLAIN[:8], PLAIN[8:16], PLAIN[16:], strict=True),
    ("aa", "gappy", "cc"),
    ("aa", "contrary", "cc"),
    ("contrary", "bb", "cc"),
    ("aa", "once", "cc"),
    ("aa", "absent", "cc"),
    ("aa|absent", "bb", "cc"),
    ("aa|gappy", "bb", "cc|dd"),
]
GROUPS = ("false", "true")

_rng = np.random.default_rng(0)
VECTORS = {
    (model, seed, label, word): _rng.uniform(0.1, 1, 4).astype(np.float32)
    * (-1 if word == "contrary" and label == "2002" else 1)
    for model in MODELS
    for seed in SEEDS
    for label in TIMES
    for word in WORDS
    if (word, label) != ("gappy", "2003") and (word != "once" or label == "2001")
}
GROUP_VECTORS = {
    ("main", seed, group, word): _rng.uniform(0.1, 1, 4).astype(np.float32)
    for seed in SEEDS
    for group in GROUPS
    for word in PLAIN
}


def cosine(first, second, seed, place, model="main"):
    """Between two terms in a slice or a group. NaN where either has no vector."""
    table = GROUP_VECTORS if place in GROUPS else VECTORS
    sums = []
    for term in (first, second):
        keys = [(model, seed, place, word) for word in term.split("|")]
        members = [table[key].astype(float) for key in keys if key in table]
        if not members or "absent" in term:
            return np.nan
        sums.append(sum(vector / np.linalg.norm(vector) for vector in members))
    return sums[0] @ sums[1] / np.linalg.norm(sums[0]) / np.linalg.norm(sums[1])


def positions(triple, model="main"):
    """[seed, slice], with NaN where undefined."""
    target, start, end = triple
    cosines = np.array(
        [
            [[cosine(target, word, seed, label, model) for label in TIMES] for seed in SEEDS]
            for word in (start, end)
        ]
    )
    cosines[~(cosines > 0)] = np.nan
    return np.log(cosines[0] / cosines[1])


def lines(triple, model="main"):
    """Each seed's slope and intercept."""
    times = np.array(list(TIMES.values()))
    defined = [(row, ~np.isnan(row)) for row in positions(triple, model)]
    return np.array([np.polyfit(times[ok], row[ok], 1) for row, ok in defined if ok.sum() > 1])


def nearest(word, label, k):
    similarity = {
        other: np.mean([cosine(word, other, seed, label) for seed in SEEDS])
        for other in WORDS
        if other not in word.split("|")
    }
    found = [(other, value) for other, value in similarity.items() if not np.isnan(value)]
    return sorted(found, key=lambda pair: -pair[1])[:k]


def staging_tables():
    vectors = _frame(VECTORS, "slice")
    counts = vectors.select("model", "word", "slice", count=10).unique()
    vocabulary = pl.DataFrame({"word": WORDS}).with_row_index("frequency_rank", 1)
    flags = dict.fromkeys(["is_neighbor", "is_ranked", "is_described"], True)
    vocabulary = vocabulary.with_columns(count=50, **flags)
    models = pl.DataFrame({"model": MODELS})
    whole = counts.group_by("model", "slice").agg(tokens=pl.col("count").sum())
    whole = whole.with_columns(split=pl.lit("all"), group=pl.lit("all"), is_whole=True, documents=9)
    groups = pl.DataFrame({"group": GROUPS, "documents": [2, 7], "tokens": [40, 200]})
    slices = pl.DataFrame({"slice": TIMES.keys(), "time": TIMES.values()})
    unused = dict.fromkeys(
        ["window", "epochs", "negatives", "min_count", "sample", "documents_outside_years"], 1
    )
    unused |= dict.fromkeys(["since", "until", "smoothness"], None)
    names = ["trainer", "alignment", "slicing", "architecture"]
    unused |= {name: pl.lit("given") for name in names}
    fits = {"first_month": 0, "end_month": 0, "words": 27, "anchors": 27, "anchors_needed": 8}
    return {
        "models": [
            models.with_columns(
                seeds=pl.lit("0,7"), tokenizer=pl.lit("words"), dimensions=4, **unused
            )
        ],
        "slices": [models.join(slices, how="cross").with_columns(mean_cosine=0.1, **fits)],
        "sizes": [
            whole,
            groups.with_columns(
                model=pl.lit("main"), slice=pl.lit("2001"), split=pl.lit("accepted"), is_whole=False
            ),
        ],
        "vocabulary": [models.join(vocabulary, how="cross")],
        "vectors": [vectors],
        "group_vectors": [_frame(GROUP_VECTORS, "group").with_columns(split=pl.lit("accepted"))],
        "foldings": [pl.DataFrame([{"model": m, **lookup_rules(TextSettings())} for m in MODELS])],
        "word_counts": [counts],
        "neighbors": list(_neighbors(vectors)),
        "coordinates": [
            pl.DataFrame([Coordinate(*t, "kind")._asdict() | {"model": model} for t in TRIPLES])
            for model in ("main", "other")
        ],
    }


def _frame(vectors, place):
    columns = ["model", "seed", place, "word", "vector"]
    rows = [(*key, vector.tolist()) for key, vector in vectors.items()]
    return pl.DataFrame(rows, columns, orient="row").cast({"vector": pl.Array(pl.Float32, 4)})


def _neighbors(vectors):
    """By the real stage."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for (model, label), rows in vectors.group_by("model", "slice"):
            rows.sort("seed", "word").write_parquet(folder / ALIGNED)
            find_neighbors(Workspace(folder, print), model, {label: folder}, WORDS, WORDS)
            yield pl.read_parquet(folder / "neighbors.0.parquet")
