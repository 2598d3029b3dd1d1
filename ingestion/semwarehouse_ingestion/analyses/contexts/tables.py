"""Turns the context test's arrays into rows of the staging tables, a batch of words at a time."""

from collections import defaultdict

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.contexts.grid import Grid
from semwarehouse_ingestion.engine.packing import packed
from semwarehouse_ingestion.engine.tasks import Workspace
from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.stats.arrays import Floats, effective_count, squared_lengths
from semwarehouse_ingestion.stats.regressions import CellMeans, Jackknife

# Vectors are stored as whole numbers times a scale. This rounding adds under 1% to a variance.
FOLD_BITS, SLICE_BITS = 5, 10
# Less than this is the rounding of 32-bit sums, and must not pass for change.
MIN_SLICE_SCALE = 1e-5
PACKED = ("context_folds", "context_slices")


class ContextTables:
    """Each method takes the `ids` of a batch's words."""

    def __init__(self, model: str, grid: Grid, whitening: Vectors) -> None:
        self._model, self._grid, self._whitening = model, grid, whitening
        self._words = grid.sample.corpus.words()
        self._batches: dict[tuple[str, ...], list[dict[str, np.ndarray]]] = defaultdict(list)

    def add_means(self, ids: Integers, mean: Jackknife) -> None:
        errors = mean.errors()
        self._add(
            ("context_means",),
            id=ids,
            count=self._words["count"].gather(ids).to_numpy(),
            folds=np.minimum(effective_count(mean.leverage, axis=1), mean.other_folds),
            weight=mean.information,
            noise=squared_lengths(errors * self._whitening).sum(axis=1),
            mean=(mean.estimate * self._whitening).astype(np.float32),
        )
        self.add_folds(ids, "mean", mean._replace(scores=errors))

    def add_folds(self, ids: Integers, comparison: str, fit: Jackknife) -> None:
        word, fold = np.nonzero(fit.leverage)
        scores = fit.scores[word, fold] * self._whitening
        scale, whole = _quantized(scores, FOLD_BITS, float(np.finfo(np.float32).tiny))
        self._add(
            ("context_folds", comparison),
            id=ids[word],
            fold=fold.astype(np.int8),
            leverage=fit.leverage[word, fold].astype(np.float32),
            scale=scale,
            score=whole,
        )

    def add_gap(
        self, ids: Integers, pair: tuple[str, str], measure: str, fit: Jackknife, most_folds: Floats
    ) -> None:
        split, number = str(self._grid.split), self._grid.pairs().index(pair)
        comparison = f"{measure} {number} {split}"
        self._add(
            ("group_contrasts", comparison, split, *pair, measure),
            id=ids,
            information=fit.information,
            most_folds=np.minimum(most_folds, fit.other_folds),
            estimate=(fit.estimate * self._whitening).astype(np.float32),
        )
        self.add_folds(ids, comparison, fit)

    def add_slices(self, ids: Integers, cells: CellMeans, most_folds: Floats) -> None:
        """`cells` are whitened already."""
        cell_of = self._grid.cell_of_places()
        word, place = np.nonzero(cells.weight[:, cell_of] * most_folds[:, None])
        at = word, cell_of[place]
        scale, whole = _quantized(cells.deviation[at], SLICE_BITS, MIN_SLICE_SCALE)
        self._add(
            ("context_slices",),
            id=ids[word],
            place=place,
            weight=cells.weight[at].astype(np.float32),
            variance=cells.variance[at].astype(np.float32),
            folds=cells.folds[at].astype(np.float32),
            most_folds=most_folds[word].astype(np.float32),
            scale=scale,
            deviation=whole,
        )

    def write(self, workspace: Workspace) -> None:
        tables = defaultdict(list)
        names = ("comparison", "split", "group_a", "group_b", "measure")
        for (table, *labels), batches in self._batches.items():
            rows = pl.DataFrame({n: np.concatenate([b[n] for b in batches]) for n in batches[0]})
            if "place" in rows:
                rows = rows.drop("place").hstack(self._grid.places()[rows["place"]])
            constants = {"model": self._model, **dict(zip(names, labels, strict=False))}
            rows = rows.with_columns(pl.lit(value).alias(n) for n, value in constants.items())
            tables[table].append(
                rows.with_columns(word=self._words["word"].gather(rows["id"])).drop("id")
            )
        for table, parts in tables.items():
            rows = pl.concat(parts)
            if table in PACKED:
                workspace.hand_over(table, rows.with_columns(dimensions=len(self._whitening)))
            else:
                rows.write_parquet(workspace.path / f"{table}.parquet", statistics=False)

    def _add(self, key: tuple[str, ...], **columns: np.ndarray) -> None:
        self._batches[key].append(columns)


def _quantized(vectors: Vectors, bits: int, least_scale: float) -> tuple[Vectors, Integers]:
    levels = 2 ** (bits - 1) - 1
    scale = np.maximum(np.abs(vectors).max(axis=1) / levels, least_scale).astype(np.float32)
    return scale, packed(np.rint(vectors / scale[:, None]) + (levels + 1), bits)
