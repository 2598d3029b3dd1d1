"""The words of imported vectors, and their drift, which cannot be tested without text."""

from pathlib import Path

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.analyses.vocabulary.words import Vocabulary
from semwarehouse_ingestion.corpus.corpus import WORDS
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.vectors.alignment import unit_rows
from semwarehouse_ingestion.vectors.embedding import read_aligned


def score_vectors(
    workspace: Workspace, model: str, aligned: list[Path], times: list[float], vocabulary: Path
) -> None:
    """The cosine distance between the ends of a line through a word's unit vectors."""
    words = Vocabulary(vocabulary).words("is_ranked")
    powers = np.vander(np.array(times) - np.mean(times), 3, increasing=True)
    is_present, sums = np.zeros((len(words), len(times)), np.bool_), np.zeros(())
    for number, folder in enumerate(aligned):
        found, by_seed = read_aligned(folder, words)
        is_present[found, number] = True
        vectors = np.zeros((len(words), by_seed.shape[2]))
        vectors[is_present[:, number]] = unit_rows(by_seed[0])
        sums = sums + powers[number, :2, None, None] * vectors
    moves = is_present.sum(axis=1) > 1
    count, total, squares = (is_present[moves] @ powers).T[..., None]
    level, tilt = sums[:, moves]
    slope = (tilt - level * total / count) / (squares - total**2 / count)
    spans = np.where(is_present[moves], powers[:, 1], np.nan)
    early, late = (
        unit_rows(level / count + slope * (end(spans, axis=1, keepdims=True) - total / count))
        for end in (np.nanmin, np.nanmax)
    )
    scores = (1 - (early * late).sum(axis=1, dtype=np.float64)).clip(0)
    rows = pl.DataFrame({"model": model, "word": words.filter(moves), "score": scores})
    rows.write_parquet(workspace.path / "drift_sizes.parquet")


SCORE_VECTORS = Stage("score_vectors", "cache/evidence", 1, score_vectors)


def plan(runner: Runner, model: Model) -> Rounds:
    embeddings = model.embeddings
    words = pl.read_parquet(embeddings.words / WORDS, glob=False)
    model.tables["imported_words"].append(words.select("word", model=pl.lit(model.name)))
    yield [
        runner.task(
            SCORE_VECTORS,
            model=model.name,
            aligned=list(embeddings.aligned.values()),
            times=[slice_.time for slice_ in embeddings.slices],
            vocabulary=model.vocabulary.folder,
        )
    ]


ANALYSIS = Analysis(("imported_words", "drift_sizes"), plan, needs=("no corpus", "vocabulary"))
ANALYSES = (ANALYSIS,)
