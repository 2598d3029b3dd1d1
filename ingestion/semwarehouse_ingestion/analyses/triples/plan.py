"""What the paper draws of the tracked triples: their paths, and their vectors in each group."""

from pathlib import Path

import polars as pl

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.analyses.triples.trajectories import PROJECT_TRIPLES
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.records import Coordinate
from semwarehouse_ingestion.vectors.embedding import Embedding
from semwarehouse_ingestion.vectors.export import onto_base


def plan(runner: Runner, model: Model) -> Rounds:
    embeddings, tracked = model.embeddings, model.tracked
    rows = pl.DataFrame(tracked.triples, dict.fromkeys(Coordinate._fields, pl.String), orient="row")
    model.tables["coordinates"].append(rows.with_columns(model=pl.lit(model.name)))
    paths = runner.task(
        PROJECT_TRIPLES,
        model=model.name,
        aligned=embeddings.aligned,
        triples=tracked.triples,
        members=tracked.members,
    )
    groups = [
        runner.task(
            EXPORT_GROUP,
            model=model.name,
            split=split,
            group=group,
            trained=trained,
            bases=embeddings.bases,
            method=embeddings.alignment,
            words=tracked.words,
        )
        for (split, group), trained in embeddings.groups.items()
    ]
    yield [paths, *groups] if tracked.triples else []


ANALYSIS = Analysis(("coordinates", "trajectories", "group_vectors"), plan)


def export_group(
    workspace: Workspace,
    model: str,
    split: str,
    group: str,
    trained: dict[int, Path],
    bases: dict[int, Path],
    method: str | None,
    words: list[str],
) -> None:
    """Aligned as a slice is, unless `method` is None."""
    frames = []
    for seed, folder in trained.items():
        embedding = onto_base(Embedding.load(folder), Embedding.load(bases[seed]), method)
        rows = embedding.rows_of(pl.Series(words, dtype=pl.String))
        tracked = Embedding(embedding.words[rows[rows >= 0]], embedding.vectors[rows[rows >= 0]])
        frames.append(tracked.to_frame(model=model, split=split, group=group, seed=seed))
    pl.concat(frames).write_parquet(workspace.path / "group_vectors.parquet")


EXPORT_GROUP = Stage("export_group", "cache/groups", 1, export_group)
ANALYSES = (ANALYSIS,)
