"""How far positions move when seeds share a base, beside how far they differ between seeds.

python benchmarks/shared_base.py DIR

DIR holds a model built with --base paper, several seeds and tracked triples. Nothing is trained.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl

from semwarehouse.building.session import open_session
from semwarehouse_ingestion.corpus.corpus import Selection
from semwarehouse_ingestion.corpus.layout import lay_out
from semwarehouse_ingestion.vectors.alignment import unit_rows
from semwarehouse_ingestion.vectors.embedding import Embedding
from semwarehouse_ingestion.vectors.export import onto_base
from semwarehouse_ingestion.vectors.training import Training


def positions(trained: Path, base: Path, words: pl.Series) -> np.ndarray:
    aligned = onto_base(Embedding.load(trained), Embedding.load(base), "least-squares")
    rows = aligned.rows_of(words).reshape(-1, 3)
    vectors = unit_rows(aligned.vectors[rows])
    cosines = np.einsum("td,tkd->kt", vectors[:, 0], vectors[:, 1:])
    is_defined = (rows >= 0).all(axis=1) & (cosines > 0).all(axis=0)
    return np.subtract(*np.log(np.where(is_defined, cosines, np.nan)))


def main() -> None:
    with open_session(Path(sys.argv[1]), {}) as session:
        manifest = session.manifest
        layout = lay_out(session.runner, "main", manifest.models["main"])
        training = Training(session.runner, layout, with_groups=False)
        bases = training.static(Selection(batch=0))
        slices = [training.static(Selection(slice=slice_)) for slice_ in layout.slices]
    words = pl.Series([word for triple in manifest.coordinates for word in triple[:3]])
    first, *others = bases
    by_base, by_seed = [], []
    for trained in slices:
        reference = positions(trained[first].folder, bases[first].folder, words)
        for seed in others:
            own = positions(trained[seed].folder, bases[seed].folder, words)
            by_base.append(own - positions(trained[seed].folder, bases[first].folder, words))
            by_seed.append(own - reference)
    for name, moves in (("With the first seed's base", by_base), ("Between seeds", by_seed)):
        print(f"{name}: median {np.nanmedian(np.abs(moves)):.3f}")


if __name__ == "__main__":
    main()
