"""Tests whether each word's share of the text changes with time."""

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.analyses.design.rate_sample import (
    COUNTS_PER_BATCH,
    COUNTS_PER_TASK,
    RateSample,
    items_at_once,
    read_design,
)
from semwarehouse_ingestion.analyses.design.sample import Sample
from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.scans import Part, Records, Scan
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.records import Integers, TokenStream, Vectors
from semwarehouse_ingestion.slicing import Slice
from semwarehouse_ingestion.stats import tokens as text
from semwarehouse_ingestion.stats.arrays import Floats, divide
from semwarehouse_ingestion.stats.rate_design import RateDesign
from semwarehouse_ingestion.stats.rate_intervals import change_interval
from semwarehouse_ingestion.stats.rates import rate_change
from semwarehouse_ingestion.stats.sums import slots_of

MIN_DOCUMENTS = 10
# Under this share of its peak, a word is as good as absent: a stray mention changes nothing.
ABSENT_SHARE = 0.02
# Such mentions are also under this share of what the text next to them would lead one to expect.
MAX_STRAY_SHARE = 0.05
# As evidence, a stretch of text has a word at most twice, plus four times its expected count. So
# a paper that repeats a word neither makes a trend nor hides one.
MAX_USES, MAX_MULTIPLE = 2, 4
MIN_STRETCH = 50


def scan_frequencies(part: Part, sample: Sample, slices: list[Slice], ids: list[int]) -> Records:
    """Whole and capped counts and tokens by cell; capped ones and tokens by slice; documents."""
    laid_out = RateSample.of(sample, slices, for_frequencies=True)
    design, rows = laid_out.design, laid_out.rows(part)
    if not len(rows):
        return
    cells, frequencies = design.cells_of_row[rows], sample.corpus.words()["count"].to_numpy()
    first, max_rates = cells.min(), MAX_MULTIPLE * frequencies[ids] / frequencies.sum()
    counts = np.zeros((cells.max() - first + 1, len(ids), 2), np.float32)
    by_slice = np.zeros((len(laid_out.slices), len(ids)), np.int64)
    tokens, slice_tokens = np.zeros(len(counts)), np.zeros(len(by_slice))
    documents = np.zeros(len(ids), np.int64)
    stream, document = _stretches(laid_out.stream.select(rows), _usual_length(laid_out))
    _count_words(
        np.asarray(stream.ids), np.asarray(sample.repeats()), stream.starts, stream.ends, document,
        cells - first, design.weight_of_row[rows], laid_out.slice_of_row[rows],
        slots_of(np.array(ids)), max_rates,
        counts, tokens, by_slice, slice_tokens, documents,
        *np.zeros((3, len(ids) + 1), np.uint32),
    )  # fmt: skip
    by_cell = [(first, table) for table in (counts, tokens)]
    yield from enumerate([*by_cell, (0, by_slice), (0, slice_tokens), (0, documents)])


def measure_frequencies(
    workspace: Workspace,
    model: str,
    sample: Sample,
    slices: list[Slice],
    ids: list[int],
    scan: Scan,
) -> None:
    laid_out = RateSample.of(sample, slices, for_frequencies=True)
    counts, tokens, by_slice, slice_tokens, documents = scan.totals()
    tested = np.flatnonzero(documents >= MIN_DOCUMENTS)
    if not len(tested):
        return
    step = items_at_once(laid_out.design, COUNTS_PER_BATCH)
    tests = pl.concat(
        _test(laid_out.design, counts.take(batch, axis=1), tokens, documents[batch])
        for batch in np.array_split(tested, -(-len(tested) // step))
    )
    labels = pl.Series([slices[number].label for number in laid_out.slices])
    first, last = slices_in_use(by_slice.T[tested], slice_tokens, tests["peak_capped_rate"])
    tests.with_columns(
        model=pl.lit(model),
        word=sample.corpus.words()["word"].gather(np.array(ids)[tested]),
        in_use_from=labels.gather(first),
        in_use_until=labels.gather(last),
        is_absent_at_first=pl.col("is_absent_at_first") & pl.Series(first > 0),
    ).write_parquet(workspace.path / "frequency_tests.parquet")


def slices_in_use(counts: Integers, tokens: Floats, peaks: ArrayLike) -> tuple[Integers, Integers]:
    """The first and last of the run of slices in which each word [word, slice] was in use.

    It is the likeliest run, if the word has its peak rate in it and is as good as absent outside.
    So a stray early use, with a gap after it, is not the word's take-up.
    """
    threshold = np.asarray(peaks)[:, None] * (1 - ABSENT_SHARE) / -np.log(ABSENT_SHARE)
    gains = counts - threshold * tokens
    through = gains.cumsum(axis=1)
    before = through - gains
    last = np.argmax(through - np.minimum.accumulate(before, axis=1), axis=1)
    is_earlier = np.arange(len(tokens)) <= last[:, None]
    return np.argmin(np.where(is_earlier & (counts > 0), before, np.inf), axis=1), last


def is_absent_at_first(
    rates: Floats, tokens: Floats, peaks: Floats, documents: Integers
) -> NDArray[np.bool_]:
    """Whether each word [word, period] is missing from first periods that should have had it.

    They are compared with as much of the text that follows. So a word that grows slowly from
    little is not absent, however far it rises in the end.
    """
    is_absent = np.cumprod(rates <= ABSENT_SHARE * peaks[:, None], axis=1) > 0
    absent, hits = is_absent @ tokens, rates * tokens
    is_next = ~is_absent & (tokens.cumsum() - tokens < 2 * absent[:, None])
    expected = absent * divide((hits * is_next).sum(axis=1), is_next @ tokens)
    is_stray = (hits * is_absent).sum(axis=1) <= MAX_STRAY_SHARE * expected
    return np.asarray(is_stray & (documents * divide(expected, hits.sum(axis=1)) >= MIN_DOCUMENTS))


def _test(design: RateDesign, counts: Vectors, tokens: Floats, documents: Integers) -> pl.DataFrame:
    """`counts` is [cell, word, (whole, capped)]."""
    change = rate_change(design, counts[..., 1].T, tokens)
    ends = change_interval(design, counts[..., 0].T, tokens)
    sizes = design.by_period(design.by_group(tokens))
    at_first, at_last = (
        is_absent_at_first(change.rates[:, ::step], sizes[::step], change.peak, documents)
        for step in (1, -1)
    )
    return pl.DataFrame(
        {
            "documents": documents,
            "first_tokens": ends.first_trials,
            "first_rate": ends.first,
            "last_rate": ends.last,
            "ratio_low": ends.ratio_low,
            "ratio_high": np.where(np.isinf(ends.ratio_high), np.nan, ends.ratio_high),
            "first_capped_rate": change.first,
            "last_capped_rate": change.last,
            "peak_capped_rate": change.peak,
            "trough_capped_rate": change.trough,
            "shape": change.shape,
            "has_direction": change.has_direction,
            "is_absent_at_first": at_first,
            "is_absent_at_last": at_last,
            "p_value": change.p_value,
        },
        nan_to_null=True,
    )


def _usual_length(laid_out: RateSample) -> float:
    stream, design = laid_out.stream, laid_out.design
    lengths, period = stream.ends - stream.starts, design.period_of_slice[laid_out.slice_of_row]
    return float(min(np.median(lengths[period == number]) for number in np.unique(period)))


def _stretches(stream: TokenStream, length: float) -> tuple[TokenStream, Integers]:
    """Documents cut to about one length, and the document of each piece.

    A cap for each document would lower every rate in the years whose documents are longer.
    """
    lengths = stream.ends - stream.starts
    pieces = np.round(lengths / max(length, MIN_STRETCH)).clip(1).astype(np.int64)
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
    weights: Floats,
    slices: Integers,
    slots: NDArray[np.int32],
    max_rates: Floats,
    counts: Vectors,
    tokens: Floats,
    by_slice: Integers,
    slice_tokens: Floats,
    documents: Integers,
    in_stretch: NDArray[np.uint32],
    last_seen: NDArray[np.uint32],
    seen: NDArray[np.uint32],
) -> None:
    rarest = np.uint32(len(slots) - 1)
    for stretch in range(len(starts)):
        document, length, found = document_of[stretch], 0, 0
        for at in range(np.uint64(starts[stretch]), np.uint64(ends[stretch])):
            if not text.is_repeat(repeats, at):
                length += 1
                slot = slots[min(np.uint32(ids[at]), rarest)]
                if slot >= 0:
                    seen[found] = slot
                    found += in_stretch[np.uint32(slot)] == 0
                    in_stretch[np.uint32(slot)] += 1
        weight, slice_ = weights[document], np.uint64(slices[document])
        slice_tokens[slice_] += length
        for layer in range(cells.shape[1]):
            tokens[cells[document, layer]] += weight * length
        for number in range(found):
            word = seen[number]
            kept = min(np.int64(in_stretch[word]), MAX_USES + int(max_rates[word] * length))
            for layer in range(cells.shape[1]):
                cell = np.uint64(cells[document, layer])
                counts[cell, word, 0] += weight * in_stretch[word]
                counts[cell, word, 1] += weight * kept
            by_slice[slice_, word] += kept
            documents[word] += last_seen[word] != document + 1
            last_seen[word], in_stretch[word] = document + 1, 0


MEASURE_FREQUENCIES = Stage("measure_frequencies", "cache/frequencies", 6, measure_frequencies)


def plan(runner: Runner, model: Model) -> Rounds:
    slices = model.layout.slices
    ids = (model.layout.corpus.words()["count"] >= MIN_DOCUMENTS).arg_true().to_list()
    block = items_at_once(read_design(model.sample, for_frequencies=True), COUNTS_PER_TASK // 2)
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
