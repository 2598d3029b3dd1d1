"""Some words' collocates in each slice, and tests of which they gained and lost."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.collocates.pairs import (
    CANDIDATES,
    PairCounter,
    Pairs,
)
from semwarehouse_ingestion.analyses.design.rate_sample import COUNTS_PER_BATCH, RateSample
from semwarehouse_ingestion.analyses.design.sample import Sample
from semwarehouse_ingestion.corpus.corpus import Corpus, Selection
from semwarehouse_ingestion.engine.scans import Part, Records, Scan
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.slicing import Slice, slice_numbers
from semwarehouse_ingestion.stats.rates import rate_change

CHOSEN = "candidates.parquet"
LISTED = 10
# The least counts of a pair that is listed in a slice, and of one that is tested.
MIN_LISTED, MIN_TESTED = 3, 10


def scan_pairs(
    part: Part, corpus: Corpus, slices: list[Slice], ids: list[int], stop_ids: list[int]
) -> Records:
    """Each slice's `Pairs`."""
    documents, counter = (
        corpus.documents(Selection()).sort("start"),
        PairCounter(corpus, ids, stop_ids),
    )
    stream = corpus.stream(documents)
    for number, rows in part.by_cell(stream, slice_numbers(documents, slices)):
        yield number, counter.count(stream.select(rows))


def list_collocates(
    workspace: Workspace,
    model: str,
    corpus: Corpus,
    slices: list[Slice],
    ids: list[int],
    scan: Scan,
) -> None:
    """Each slice's strongest pairs, and those of all slices together, which are to be tested."""
    listed = []

    def each_slice() -> Iterator[Pairs]:
        for number, records in scan:
            yield (found := Pairs.total(records))
            strongest = found.strongest(LISTED, MIN_LISTED)
            listed.append(strongest.with_columns(slice=pl.lit(slices[number].label)))

    # Chosen without a look at the dates, so the choice cannot favour a change.
    choose_candidates(workspace, Pairs.total(each_slice()))
    _named(pl.concat(listed), model, corpus, ids).write_parquet(
        workspace.path / "collocates.parquet"
    )


def choose_candidates(workspace: Workspace, overall: Pairs) -> None:
    overall.strongest(CANDIDATES, MIN_TESTED).write_parquet(workspace.path / CHOSEN)


def read_candidates(folder: Path) -> pl.DataFrame:
    return pl.read_parquet(folder / CHOSEN, glob=False)


def scan_shares(
    part: Part, sample: Sample, slices: list[Slice], ids: list[int], chosen: Path
) -> Records:
    laid_out = RateSample.of(sample, slices)
    design = laid_out.design
    text = laid_out.stream, sample.repeats(), design.cells_of_row, design.weight_of_row
    return PairCounter(sample.corpus, ids).shares(part, read_candidates(chosen), *text)


def measure_collocates(
    workspace: Workspace,
    model: str,
    sample: Sample,
    slices: list[Slice],
    ids: list[int],
    chosen: Path,
    scan: Scan,
) -> None:
    """The rate is the share of the word's uses that have the collocate, however many those are."""
    laid_out, candidates = RateSample.of(sample, slices), read_candidates(chosen)
    design, place = laid_out.design, candidates["place"].to_numpy()
    hits, uses = (table.swapaxes(0, 1) for table in scan.totals())
    places, sizes = np.unique(place, return_counts=True)
    step, tests = laid_out.items_at_once(COUNTS_PER_BATCH // CANDIDATES), []
    for batch in (slice(first, first + step) for first in range(0, len(places), step)):
        is_candidate = np.arange(sizes[batch].max()) < sizes[batch, None]
        of_batch = hits[places[batch], :, : is_candidate.shape[1]].astype(np.float64, "C").mT
        change = rate_change(design, of_batch, uses[places[batch]].astype(np.float64))
        columns = {
            "first_share": change.first[is_candidate],
            "last_share": change.last[is_candidate],
            "has_direction": change.has_direction[is_candidate],
            "p_value": change.p_value[is_candidate],
        }
        tests.append(pl.DataFrame(columns, nan_to_null=True))
    tested = candidates.select("place", "collocate").hstack(pl.concat(tests))
    _named(tested, model, sample.corpus, ids).write_parquet(
        workspace.path / "collocate_tests.parquet"
    )


def _named(pairs: pl.DataFrame, model: str, corpus: Corpus, ids: list[int]) -> pl.DataFrame:
    words = corpus.words()["word"]
    return pairs.with_columns(
        model=pl.lit(model),
        word=words.gather(ids).gather(pairs["place"]),
        collocate=corpus.by_frequency()["word"].gather(pairs["collocate"]),
    )


LIST_COLLOCATES = Stage("list_collocates", "cache/collocates", 1, list_collocates)
MEASURE_COLLOCATES = Stage("measure_collocates", "cache/collocates", 4, measure_collocates)
