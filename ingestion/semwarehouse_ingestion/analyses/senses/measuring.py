"""Fills the tables of senses: each one's share over time, its test, its documents and examples."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.contexts.grid import stray_slices
from semwarehouse_ingestion.analyses.senses.anchors import (
    MAX_ANCHORS,
    keys_of,
    make_anchors,
)
from semwarehouse_ingestion.analyses.senses.assigning import Assignment, merged, most_probable
from semwarehouse_ingestion.analyses.senses.clustering import Floats
from semwarehouse_ingestion.analyses.senses.encoders import Encoded, Encoder
from semwarehouse_ingestion.analyses.senses.examples import find_examples, first_documents
from semwarehouse_ingestion.analyses.senses.fitting import Fitted, Inputs
from semwarehouse_ingestion.analyses.senses.mixture import CONFIDENT
from semwarehouse_ingestion.analyses.senses.shares import Evidence, share_intervals, share_tests
from semwarehouse_ingestion.analyses.senses.state import Anchors, label_of
from semwarehouse_ingestion.engine.scans import Scan
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.slicing import slice_numbers

TABLES = ("senses", "sense_shares", "sense_documents", "sense_usages")
ANCHORS = "anchors.json"
# A document with fewer expected uses of a sense is not listed under it.
MIN_LISTED_USES = 0.02


class Measured(NamedTuple):
    tables: dict[str, pl.DataFrame]
    anchors: dict[str, Anchors]


def assign(inputs: Inputs, slices: Integers, fitted: Fitted, encoded: Encoded) -> Assignment:
    """`slices` has the number of each document's."""
    uses = encoded.uses
    return Assignment.of(
        fitted.patterns, encoded.vectors, uses.documents, uses.are_repeats(inputs.sample.repeats()),
        slices[uses.documents], len(inputs.slices),
    )  # fmt: skip


def measure_words(
    inputs: Inputs,
    encoder: Encoder,
    fitted: dict[str, Fitted],
    merges: dict[str, list[list[int]]],
    scan: Scan,
    advance: Callable[[int], None] = lambda _: None,
) -> Measured:
    """`merges` has, for each corrected word, the lists of its parts that count as one sense."""
    documents = inputs.sample.documents("length")
    stream, repeats = inputs.corpus.stream(documents), inputs.sample.repeats()
    slices, times = slice_numbers(documents, inputs.slices), [s.time for s in inputs.slices]
    evidence = Evidence(
        inputs.sample.units(), documents["stratum"].to_numpy(), slices,
        stray_slices(slices)[slices], np.array(times),
    )  # fmt: skip
    encodings = dict(zip(fitted, encoder.encode(inputs.corpus, scan), strict=True))
    found, anchors = [], {}
    for word, encoded in encodings.items():
        uses, assignment = encoded.uses, assign(inputs, slices, fitted[word], encoded)
        senses, sense_of_part = _senses(fitted[word], merges.get(word, []))
        confidences = assignment.confidences(assignment.likelihoods, assignment.slices)
        sense, confidence = most_probable(confidences, sense_of_part)
        is_repeat, order = uses.are_repeats(repeats), uses.spread(stream)
        weights = assignment.weights * ~is_repeat
        tests = share_tests(evidence, uses.documents, weights, assignment, sense_of_part)
        intervals = share_intervals(evidence, uses.documents, weights, assignment, sense_of_part)
        score = pl.lit(encoder.change(encoded, assignment.slices), pl.Float64)
        rows = pl.DataFrame({
            "row": np.arange(len(sense)), "document": uses.documents, "slice": assignment.slices,
            "length": documents["length"].gather(uses.documents), "sense": sense,
            "confidence": confidence, "is_repeat": is_repeat,
        }).with_columns(word=pl.lit(word))  # fmt: skip
        by_sense = (
            _by_slice(intervals, sense, assignment.slices),
            _by_document(merged(confidences, sense_of_part), uses.documents),
            first_documents(rows[order]),
        )
        numbered = (f.with_columns(sense=senses["sense"].gather(f["sense"])) for f in by_sense)
        frames = (senses.hstack(pl.DataFrame(tests)).with_columns(score=score), *numbered)
        found.append([frame.with_columns(word=pl.lit(word)) for frame in frames])
        if word in merges:
            chosen = order[:MAX_ANCHORS]
            parts = np.array(fitted[word].parts)[confidences[chosen].argmax(axis=1)]
            anchors[word] = make_anchors(keys_of(inputs.corpus, uses.take(chosen)), parts)
        advance(1)

    senses, shares, counts, candidates = map(pl.concat, zip(*found, strict=True))
    examples = find_examples(inputs.texts, encodings, candidates, len(inputs.slices))
    labels = pl.Series([slice_.label for slice_ in inputs.slices])
    shares, examples = (f.with_columns(slice=labels.gather(f["slice"])) for f in (shares, examples))
    tables = (frame.fill_nan(None) for frame in (senses, shares, counts, examples))
    return Measured(dict(zip(TABLES, tables, strict=True)), anchors)


def measure_senses(
    workspace: Workspace,
    inputs: Inputs,
    encoder: Encoder,
    fitted: Path,
    words: list[str],
    merges: dict[str, list[list[int]]],
    scan: Scan,
) -> None:
    stored = Fitted.read(fitted, words)
    in_order = {word: stored[word] for word in words}
    tables, anchors = measure_words(inputs, encoder, in_order, merges, scan, workspace.advance)
    for name, frame in tables.items():
        frame.write_ipc(workspace.path / name, compression="lz4")
    (workspace.path / ANCHORS).write_text(json.dumps(anchors))


def _senses(fitted: Fitted, merges: list[list[int]]) -> tuple[pl.DataFrame, Integers]:
    """A row for each sense as it is reported, and the row of each of the word's parts."""
    groups = sorted([*merges, *([part] for part in set(fitted.parts).difference(*merges))])
    themes = [[fitted.themes[part] for part in parts] for parts in groups]
    row_of = {part: row for row, parts in enumerate(groups) for part in parts}
    senses = pl.DataFrame([
        pl.Series("sense", [parts[0] + 1 for parts in groups]),
        pl.Series("parts", groups),
        pl.Series("themes", themes, pl.List(pl.List(pl.String))),
        pl.Series("label", map(label_of, themes)),
        pl.Series("like_word", [fitted.like_words[parts[0]] for parts in groups], pl.String),
    ])  # fmt: skip
    return senses, np.array([row_of[part] for part in fitted.parts])


def _by_slice(intervals: dict[str, Floats], senses: Integers, slices: Integers) -> pl.DataFrame:
    """A row for each sense in each slice that has the word."""
    counts = np.zeros(intervals["share"].shape, np.int64)
    np.add.at(counts, (senses, slices), 1)
    cells = np.nonzero(np.broadcast_to(counts.any(axis=0), counts.shape))
    columns = {name: values[cells] for name, values in intervals.items()}
    return pl.DataFrame(
        {"sense": cells[0], "slice": cells[1], "occurrences": counts[cells], **columns}
    )


def _by_document(confidences: Floats, documents: Integers) -> pl.DataFrame:
    present, firsts = np.unique(documents, return_index=True)
    uses, confident = (
        np.add.reduceat(values, firsts) for values in (confidences, 1 * (confidences >= CONFIDENT))
    )
    cells = np.nonzero(uses >= MIN_LISTED_USES)
    return pl.DataFrame({
        "sense": cells[1], "#row": present[cells[0]], "uses": uses[cells].round(2),
        "confident_uses": confident[cells],
    })  # fmt: skip


MEASURE_SENSES = Stage("measure_senses", "cache/senses", 10, measure_senses)
