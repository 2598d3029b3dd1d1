"""Tests whether each word's share of the text changes with time."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.analyses.design.rate_sample import (
    COUNTS_PER_BATCH,
    COUNTS_PER_TASK,
    RateSample,
)
from semwarehouse_ingestion.analyses.design.sample import Sample
from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.scans import Part, Records, Scan
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.records import Integers, TokenStream
from semwarehouse_ingestion.slicing import Slice
from semwarehouse_ingestion.stats.arrays import Floats
from semwarehouse_ingestion.stats.rate_design import RateDesign
from semwarehouse_ingestion.stats.rates import end_rates, rate_change
from semwarehouse_ingestion.stats.sums import slots_of

Counts = NDArray[np.int32]

MIN_DOCUMENTS = 10
# Under this share of its peak, a word is as good as absent: a stray mention changes nothing.
ABSENT_SHARE = 0.02
# As evidence, a stretch of text has a word at most twice, plus four times its expected count. So
# a paper that repeats a word neither makes a trend nor hides one.
MAX_USES, MAX_MULTIPLE = 2, 4
SHORTEST_STRETCH = 50


def scan_frequencies(part: Part, sample: Sample, slices: list[Slice], ids: list[int]) -> Records:
    """The words' counts and capped counts by cell, the cells' tokens, and their documents."""
    laid_out = RateSample.of(sample, slices)
    rows = part.documents(laid_out.stream, laid_out.design.cell_of_row)
    if not len(rows):
        return
    cell, frequencies = laid_out.design.cell_of_row[rows], sample.corpus.words()["count"].to_numpy()
    most_rates = MAX_MULTIPLE * frequencies[ids] / frequencies.sum()
    counts, capped = np.zeros((2, cell[-1] - cell[0] + 1, len(ids)), np.int32)
    tokens, documents = np.zeros(len(counts)), np.zeros(len(ids), np.int64)
    stream, document = _stretches(laid_out.stream.select(rows), _usual_length(laid_out))
    text = (np.asarray(stream.ids), np.asarray(sample.repeats()), stream.starts, stream.ends)
    sums = (counts, capped, tokens, documents)
    scratch = np.zeros((3, len(ids) + 1), np.int64)
    _count_words(
        *text, document, cell - cell[0], slots_of(np.array(ids)), most_rates, *sums, *scratch
    )
    yield from enumerate([(cell[0], counts), (cell[0], capped), (cell[0], tokens), (0, documents)])


def measure_frequencies(
    workspace: Workspace,
    model: str,
    sample: Sample,
    slices: list[Slice],
    ids: list[int],
    scan: Scan,
) -> None:
    laid_out = RateSample.of(sample, slices)
    design, words = laid_out.design, sample.corpus.words()
    counts, capped, tokens, documents = scan.totals()
    tested = np.flatnonzero(documents >= MIN_DOCUMENTS)
    if not len(tested):
        return
    batches = np.array_split(tested, -(-len(tested) // laid_out.items_at_once(COUNTS_PER_BATCH)))
    pl.concat(
        _measure(design, counts.T[batch], capped.T[batch], tokens, documents[batch])
        for batch in batches
    ).with_columns(
        model=pl.lit(model), word=words["word"].gather(np.array(ids)[tested])
    ).write_parquet(workspace.path / "frequency_tests.parquet")


def _measure(
    design: RateDesign, counts: Counts, capped: Counts, tokens: Floats, documents: Integers
) -> pl.DataFrame:
    change = rate_change(design, capped.astype(np.float64), tokens)
    first_rate, last_rate, first_tokens = end_rates(design, counts.astype(np.float64), tokens)
    is_absent = change.rates <= ABSENT_SHARE * change.peak[:, None]
    sizes = design.by_period(tokens)

    def is_missed(step: int) -> NDArray[np.bool_]:
        """Whether it is absent at one end, from text that would have had it many times over."""
        absent = np.cumprod(is_absent[:, ::step], axis=1) @ sizes[::step]
        return np.asarray(documents * absent >= MIN_DOCUMENTS * (sizes.sum() - absent))

    return pl.DataFrame(
        {
            "documents": documents,
            "first_tokens": first_tokens,
            "first_rate": first_rate,
            "last_rate": last_rate,
            "first_capped_rate": change.first,
            "last_capped_rate": change.last,
            "peak_capped_rate": change.peak,
            "shape": change.shape,
            "has_direction": change.has_direction,
            "is_absent_at_first": is_missed(1),
            "is_absent_at_last": is_missed(-1),
            "p_value": change.p_value,
        },
        nan_to_null=True,
    )


def _usual_length(laid_out: RateSample) -> float:
    stream, design = laid_out.stream, laid_out.design
    lengths, period = stream.ends - stream.starts, design.period[design.cell_of_row]
    return float(min(np.median(lengths[period == number]) for number in np.unique(period)))


def _stretches(stream: TokenStream, length: float) -> tuple[TokenStream, Integers]:
    """Documents cut to about one length, and the document of each piece.

    A cap for each document would lower every rate in the years whose documents are longer.
    """
    lengths = stream.ends - stream.starts
    pieces = np.round(lengths / max(length, SHORTEST_STRETCH)).clip(1).astype(np.int64)
    document = np.arange(len(pieces)).repeat(pieces)
    piece = np.arange(len(document)) - (pieces.cumsum() - pieces).repeat(pieces)
    starts, ends = (
        stream.starts[document] + lengths[document] * edge // pieces[document]
        for edge in (piece, piece + 1)
    )
    return TokenStream(stream.ids, starts, ends), document


@Kernel
def _count_words(
    ids: NDArray[np.int32],
    repeats: NDArray[np.uint8],
    starts: Integers,
    ends: Integers,
    document_of: Integers,
    cells: Integers,
    slots: NDArray[np.int32],
    most_rates: Floats,
    counts: Counts,
    capped: Counts,
    tokens: Floats,
    documents: Integers,
    in_stretch: Integers,
    last_seen: Integers,
    seen: Integers,
) -> None:
    for stretch in range(len(starts)):
        document, length, found = document_of[stretch], 0, 0
        for at in range(starts[stretch], ends[stretch]):
            if not repeats[at >> 3] >> (at & 7) & 1:
                length += 1
                word = slots[min(ids[at], len(slots) - 1)]
                if word >= 0:
                    seen[found] = word
                    found += in_stretch[word] == 0
                    in_stretch[word] += 1
        cell = cells[document]
        tokens[cell] += length
        for number in range(found):
            word = seen[number]
            counts[cell, word] += in_stretch[word]
            capped[cell, word] += min(in_stretch[word], MAX_USES + int(most_rates[word] * length))
            documents[word] += last_seen[word] != document + 1
            last_seen[word], in_stretch[word] = document + 1, 0


MEASURE_FREQUENCIES = Stage("measure_frequencies", "cache/frequencies", 2, measure_frequencies)


def plan(runner: Runner, model: Model) -> Rounds:
    slices = model.layout.slices
    ids = (model.layout.corpus.words()["count"] >= MIN_DOCUMENTS).arg_true().to_list()
    block = RateSample.of(model.sample, slices).items_at_once(COUNTS_PER_TASK // 2)
    yield [
        runner.task(
            MEASURE_FREQUENCIES,
            model=model.name,
            sample=model.sample,
            slices=slices,
            ids=ids[first : first + block],
            scan=model.scan(scan_frequencies, model.sample, slices, ids[first : first + block]),
        )
        for first in range(0, len(ids), block)
    ]


ANALYSIS = Analysis(("frequency_tests",), plan, needs=("corpus", "sample"))
ANALYSES = (ANALYSIS,)
