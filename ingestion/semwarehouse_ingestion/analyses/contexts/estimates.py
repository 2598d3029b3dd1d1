"""What SQL needs to test a triple: over time for any published word, by group for tracked ones."""

from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.contexts.grid import Contexts, Grid
from semwarehouse_ingestion.analyses.contexts.tables import ContextTables
from semwarehouse_ingestion.analyses.drift.shifts import shifts_over_time, write_shifts
from semwarehouse_ingestion.corpus.corpus import Selection
from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.engine.scans import Part, Records, Scan
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.slicing import slice_numbers
from semwarehouse_ingestion.stats import regressions
from semwarehouse_ingestion.stats.folds import FOLDS
from semwarehouse_ingestion.stats.sums import slots_of


def fit_over_time(
    workspace: Workspace, model: str, contexts: Contexts, ids: list[int], is_ranked: bool
) -> None:
    """Also measures ranked words' shifts, as their sums are at hand."""
    whitening, times = contexts.whitening(), contexts.grid.times()
    tables, shifts = ContextTables(model, contexts.grid, whitening), []
    for batch_ids, batch in contexts.sums(ids):
        mean, cells = regressions.overall_means(batch), regressions.cell_means(batch, whitening)
        tables.add_means(batch_ids, mean)
        slopes = regressions.time_slopes(batch, times)
        tables.add_folds(batch_ids, "trend", slopes)
        most_folds = np.minimum(batch.most_folds_over(times), np.maximum(slopes.other_folds, 1))
        tables.add_slices(batch_ids, cells, most_folds)
        if is_ranked:
            shifts.append(shifts_over_time(batch, mean, cells, times))
    tables.write(workspace)
    if is_ranked:
        write_shifts(workspace.path, ids, shifts)


def compare_groups(
    workspace: Workspace, model: str, contexts: Contexts, ids: list[int], fitted: list[Path]
) -> None:
    """`fitted` are the folders of `fit_over_time`, from whose means all positions are measured."""
    grid, whitening, times = contexts.grid, contexts.whitening(), contexts.grid.times()
    means = pl.concat(pl.read_parquet(f / "context_means.parquet", glob=False) for f in fitted)
    words, tables = grid.sample.corpus.words(), ContextTables(model, grid, whitening)
    for batch_ids, batch in contexts.sums(ids):
        for pair in grid.pairs():
            both = batch.only(grid.cells_of(pair))
            fits = regressions.group_gaps(both, times)
            for measure, fit in zip(("level", "trend"), fits, strict=True):
                tables.add_gap(batch_ids, pair, measure, fit, both.most_folds_between_halves())
        overall = words[batch_ids].join(means, on="word", maintain_order="left")["mean"].to_numpy()
        offset = batch.means[:, : batch.dimensions] * whitening - overall
        cells = regressions.cell_means(batch, whitening)
        cells = cells._replace(deviation=cells.deviation + offset[:, None])
        tables.add_slices(batch_ids, cells, np.full(len(batch_ids), float(FOLDS)))
    tables.write(workspace)


def scan_documents(part: Part, grid: Grid, ids: list[int]) -> Records:
    corpus = grid.sample.corpus
    documents = corpus.documents(Selection(), grid.group_number()).filter(pl.col("group") >= 0)
    place = documents["group"].to_numpy() * len(grid.slices) + slice_numbers(documents, grid.slices)
    stream = corpus.stream(documents)
    if len(rows := part.documents(stream, place)):
        stream, place = stream.select(rows), place[rows].astype(np.int64)
        counts = np.zeros((place[-1] - place[0] + 1, len(ids)), np.int64)
        spans = (stream.starts, stream.ends, place - place[0])
        last_seen = np.full(len(ids), -1)
        _count_documents(np.asarray(stream.ids), *spans, slots_of(np.array(ids)), counts, last_seen)
        yield 0, (place[0], counts)


def count_documents(
    workspace: Workspace, model: str, grid: Grid, ids: list[int], scan: Scan
) -> None:
    """How many documents of each slice and group have each word."""
    corpus, places, (counts,) = grid.sample.corpus, grid.places(), scan.totals()
    place, slot = np.nonzero(counts)
    places[place].with_columns(
        model=pl.lit(model),
        word=corpus.words()["word"].gather(np.array(ids)[slot]),
        documents=counts[place, slot],
    ).write_parquet(workspace.path / "document_counts.parquet")


@Kernel
def _count_documents(
    ids: NDArray[np.int32],
    starts: Integers,
    ends: Integers,
    places: Integers,
    slots: NDArray[np.int32],
    counts: Integers,
    last_seen: Integers,
) -> None:
    for document in range(len(starts)):
        for word in ids[starts[document] : ends[document]]:
            slot = slots[min(word, len(slots) - 1)]
            if slot >= 0:
                counts[places[document], slot] += last_seen[slot] != document
                last_seen[slot] = document


FIT_OVER_TIME = Stage("fit_over_time", "cache/evidence", 10, fit_over_time)
COMPARE_GROUPS = Stage("compare_groups", "cache/evidence", 5, compare_groups)
COUNT_DOCUMENTS = Stage("count_documents", "cache/evidence", 1, count_documents)
