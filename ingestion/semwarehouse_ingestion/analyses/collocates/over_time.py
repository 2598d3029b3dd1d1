"""Some words' collocates in each slice, and tests of which they gained and lost."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.collocates.pairs import (
    CANDIDATES,
    PairCounter,
    Pairs,
    first_candidates,
)
from semwarehouse_ingestion.analyses.design.rate_sample import (
    COUNTS_PER_BATCH,
    RateSample,
    items_at_once,
    read_design,
)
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
            listed.append(strongest | {"slice": np.full(len(strongest["rank"]), number)})

    # Chosen without a look at the dates, so the choice cannot favour a change.
    choose_candidates(workspace, Pairs.total(each_slice()))
    pairs, labels = _joined(listed), pl.Series([slice_.label for slice_ in slices])
    pairs = pairs.with_columns(slice=labels.gather(pairs["slice"]))
    _named(pairs, model, corpus, ids).write_parquet(workspace.path / "collocates.parquet")


def choose_candidates(workspace: Workspace, overall: Pairs) -> None:
    pl.DataFrame(overall.strongest(CANDIDATES, MIN_TESTED)).write_parquet(workspace.path / CHOSEN)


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
    ids: list[int],
    chosen: Path,
    scan: Scan,
) -> None:
    """The rate is the share of the word's uses that have the collocate, however many those are."""
    design, candidates = read_design(sample), read_candidates(chosen)
    (hits, uses), firsts = scan.totals(), first_candidates(candidates, len(ids))
    sizes, tests = np.diff(firsts), []
    # Words with about as many candidates are tested together. A shorter list repeats its last.
    left = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    while len(left):
        ranks = np.arange(sizes[left[0]])
        batch, left = np.split(left, [items_at_once(design, COUNTS_PER_BATCH // len(ranks))])
        rows = firsts[batch, None] + np.minimum(ranks, sizes[batch, None] - 1)
        of_batch = np.moveaxis(hits.take(rows, axis=1), 0, -1)
        change = rate_change(design, of_batch, uses[:, batch].T)
        columns = {
            "row": rows,
            "first_share": change.first,
            "last_share": change.last,
            "has_direction": change.has_direction,
            "p_value": change.p_value,
        }
        tests.append({name: of[ranks < sizes[batch, None]] for name, of in columns.items()})
    tested = candidates.select("place", "collocate").hstack(_joined(tests).sort("row").drop("row"))
    _named(tested, model, sample.corpus, ids).write_parquet(
        workspace.path / "collocate_tests.parquet"
    )


def _joined(parts: list[dict[str, NDArray[Any]]]) -> pl.DataFrame:
    columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    return pl.DataFrame(columns, nan_to_null=True)


def _named(pairs: pl.DataFrame, model: str, corpus: Corpus, ids: list[int]) -> pl.DataFrame:
    words = corpus.words()["word"]
    return pairs.with_columns(
        model=pl.lit(model),
        word=words.gather(ids).gather(pairs["place"]),
        collocate=corpus.by_frequency()["word"].gather(pairs["collocate"]),
    )


LIST_COLLOCATES = Stage("list_collocates", "cache/collocates", 1, list_collocates)
MEASURE_COLLOCATES = Stage("measure_collocates", "cache/collocates", 5, measure_collocates)
