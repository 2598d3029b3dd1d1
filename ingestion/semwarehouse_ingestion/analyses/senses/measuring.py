"""Gives every use one of its word's stored senses, and tests their shares over time."""

from pathlib import Path

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.contexts.grid import stray_slices
from semwarehouse_ingestion.analyses.design.sample import Sample
from semwarehouse_ingestion.analyses.senses.clustering import document_weights
from semwarehouse_ingestion.analyses.senses.encoders import Encoder
from semwarehouse_ingestion.analyses.senses.examples import find_examples, first_documents
from semwarehouse_ingestion.analyses.senses.fitting import Fitted
from semwarehouse_ingestion.analyses.senses.state import label_of
from semwarehouse_ingestion.corpus.texts import Texts
from semwarehouse_ingestion.engine.scans import Scan
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.slicing import Slice, slice_numbers
from semwarehouse_ingestion.stats.arrays import Floats
from semwarehouse_ingestion.stats.rate_design import MAX_PERIODS, RateDesign
from semwarehouse_ingestion.stats.rate_intervals import rate_intervals
from semwarehouse_ingestion.stats.rates import rate_change

TABLES = ("senses", "sense_shares", "sense_usages", "sense_documents")


def measure_senses(
    workspace: Workspace,
    encoder: Encoder,
    sample: Sample,
    texts: Texts,
    slices: list[Slice],
    fitted: Path,
    words: list[str],
    merges: list[list[int]],
    scan: Scan,
) -> None:
    """Each of `merges` lists stored senses that count as the first of them."""
    documents, stored = sample.documents("length"), Fitted.read(fitted, words)
    stream, repeats = sample.corpus.stream(documents), sample.repeats()
    numbers = slice_numbers(documents, slices)
    documents = documents.with_row_index("document").select(
        "document", "length", "^unit.*$", "stratum",
        slice=numbers, is_stray=stray_slices(numbers)[numbers],
    )  # fmt: skip
    times = np.array([slice_.time for slice_ in slices])
    encodings = dict(zip(words, encoder.encode(sample.corpus, scan), strict=True))
    trends, shares, candidates, counted = [], [], [], []
    for word, encoded in encodings.items():
        uses, senses = encoded.uses, _senses(word, stored[word], merges)
        sense_of_part = senses.explode("parts").sort("parts")["sense"]
        rows = documents[uses.documents].with_columns(
            word=pl.lit(word),
            sense=sense_of_part.gather(stored[word].assign(encoded.vectors, len(uses.places))),
            is_repeat=uses.are_repeats(repeats),
        )
        score = pl.lit(encoder.change(encoded, rows["slice"].to_numpy()), pl.Float64)
        trends.append(senses.with_columns(**_trends(rows, senses["sense"], times), score=score))
        shares.append(_shares(rows, senses["sense"], times).with_columns(word=pl.lit(word)))
        candidates.append(first_documents(rows.with_row_index("row")[uses.spread(stream)]))
        counts = rows.group_by("word", "sense", pl.col("document").alias("#row"))
        counted.append(counts.agg(uses=pl.len(), confident_uses=pl.len()))
        workspace.advance(1)

    examples = find_examples(texts, encodings, pl.concat(candidates), len(slices))
    labels = pl.Series([slice_.label for slice_ in slices])
    dated = (f.with_columns(slice=labels.gather(f["slice"])) for f in (pl.concat(shares), examples))
    for name, frame in zip(TABLES, (pl.concat(trends), *dated, pl.concat(counted)), strict=True):
        frame.fill_nan(None).write_ipc(workspace.path / name)


def _senses(word: str, fitted: Fitted, merges: list[list[int]]) -> pl.DataFrame:
    """A row for each sense as it is reported, with the stored ones that are its `parts`."""
    single = set(range(len(fitted.themes))).difference(*merges)
    groups = sorted([*merges, *([part] for part in single)])
    themes = [[fitted.themes[part] for part in parts] for parts in groups]
    return pl.DataFrame([
        pl.Series("word", [word] * len(groups)),
        pl.Series("sense", [parts[0] + 1 for parts in groups]),
        pl.Series("parts", groups),
        pl.Series("themes", themes, pl.List(pl.List(pl.String))),
        pl.Series("label", map(label_of, themes)),
        pl.Series("like_word", [fitted.like_words[parts[0]] for parts in groups], pl.String),
    ])  # fmt: skip


def _totals(
    rows: pl.DataFrame, senses: pl.Series, times: Floats, most_periods: int = MAX_PERIODS
) -> tuple[RateDesign, Floats, Floats]:
    """A document with k uses weighs the root of k, as it does in the test of contexts."""
    units = rows.select("^unit.*$").to_numpy()
    strata, slices = rows["stratum"].to_numpy(), rows["slice"].to_numpy()
    weights = np.sqrt(document_weights(rows["document"].to_numpy()))
    design = RateDesign.of(units, strata, slices, times, most_periods, weights)
    hits = design.totals((senses.to_numpy()[:, None] == rows["sense"].to_numpy()) * weights)
    return design, hits, hits.sum(axis=0)


def _trends(rows: pl.DataFrame, senses: pl.Series, times: Floats) -> dict[str, pl.Series]:
    tested = rows.filter(~pl.col("is_repeat"), ~pl.col("is_stray"))
    # One use alone is too little data, as none would be.
    change = rate_change(*_totals(tested if len(tested) else rows.head(1), senses, times))
    columns = {
        "first_share": change.first, "last_share": change.last, "peak_share": change.peak,
        "shape": change.shape, "has_direction": change.has_direction, "p_value": change.p_value,
    }  # fmt: skip
    return {name: pl.Series(values) for name, values in columns.items()}


def _shares(rows: pl.DataFrame, senses: pl.Series, times: Floats) -> pl.DataFrame:
    """For each sense in each slice that has the word. It has no share where all are repeats."""
    own = rows.filter(~pl.col("is_repeat"))
    intervals = np.full((3, len(senses), len(times)), np.nan)
    if len(own):
        intervals = np.array(rate_intervals(*_totals(own, senses, times, len(times))))
    counts = np.zeros((len(senses), len(times)), np.int64)
    np.add.at(counts, (np.searchsorted(senses, rows["sense"]), rows["slice"].to_numpy()), 1)
    sense, slice_ = np.nonzero(np.broadcast_to(counts.any(axis=0), counts.shape))
    share, low, high = intervals[:, sense, slice_]
    return pl.DataFrame({
        "sense": senses.gather(sense), "slice": slice_, "share": share, "share_low": low,
        "share_high": high, "occurrences": counts[sense, slice_],
    })  # fmt: skip


MEASURE_SENSES = Stage("measure_senses", "cache/senses", 5, measure_senses)
