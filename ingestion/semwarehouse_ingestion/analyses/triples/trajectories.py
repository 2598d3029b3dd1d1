"""The paths of each triple's three words through the slices, on their two principal axes."""

from pathlib import Path

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.neighbors.plan import side_by_side
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.records import Coordinate, Vectors
from semwarehouse_ingestion.vectors.alignment import unit_rows
from semwarehouse_ingestion.vectors.embedding import read_aligned

NAMES = ["model", "target", "from_word", "to_word", "word", "slice"]
SCHEMA = pl.Schema(dict.fromkeys(NAMES, pl.String()) | {"x": pl.Float64(), "y": pl.Float64()})


def project_triples(
    workspace: Workspace,
    model: str,
    aligned: dict[str, Path],
    triples: list[Coordinate],
    members: dict[str, list[str]],
) -> None:
    """`aligned` gives each slice's folder, and `members` the words of each term of a triple."""
    paths: dict[str, dict[str, Vectors]] = {term: {} for term in members}
    all_words = sorted({word for words in members.values() for word in words})
    for label, folder in aligned.items():
        found, by_seed = read_aligned(folder, all_words)
        row_of = {all_words[place]: row for row, place in enumerate(found)}
        for term, term_words in members.items():
            if rows := [row_of[word] for word in term_words if word in row_of]:
                concept = unit_rows(by_seed[:, rows]).sum(axis=1, keepdims=True)
                paths[term][label] = side_by_side(concept)[0]
    points = []
    for triple in triples:
        places = [(term, label) for term in dict.fromkeys(triple[:3]) for label in paths[term]]
        if len(places) > 2:
            plane = _principal_plane(np.array([paths[term][label] for term, label in places]))
            points += [
                (model, *triple[:3], *place, *xy)
                for place, xy in zip(places, plane.tolist(), strict=True)
            ]
    frame = pl.DataFrame(points, SCHEMA, orient="row")
    frame.write_parquet(workspace.path / "trajectories.parquet")


def _principal_plane(points: Vectors) -> Vectors:
    left, sizes, _ = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    return np.asarray(left[:, :2] * sizes[:2])


PROJECT_TRIPLES = Stage("project_triples", "cache/trajectories", 2, project_triples)
