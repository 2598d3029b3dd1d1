"""Fills the tables of senses: each one's share over time, its test, its documents and examples."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.contexts.grid import stray_slices
from semwarehouse_ingestion.analyses.senses.anchors import (
    MAX_ANCHORS,
    keys_of,
    make_anchors,
)
from semwarehouse_ingestion.analyses.senses.assigning import (
    Assignment,
    merged,
    most_probable,
    rows_of_parts,
)
from semwarehouse_ingestion.analyses.senses.clustering import Floats
from semwarehouse_ingestion.analyses.senses.encoders import Encoded, Encoder
from semwarehouse_ingestion.analyses.senses.examples import find_examples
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
DESCRIPTION = pl.Schema({
    "parts": pl.List(pl.Int64), "themes": pl.List(pl.List(pl.String)), "label": pl.String(),
    "like_word": pl.String(), "score": pl.Float64(),
})  # fmt: skip

Columns = dict[str, NDArray[Any]]


class Measured(NamedTuple):
    tables: dict[str, pl.DataFrame]
    anchors: dict[str, Anchors]


def assign(
    inputs: Inputs, slices: Integers, repeats: NDArray[np.uint8], fitted: Fitted, encoded: Encoded
) -> Assignment:
    """`slices` has the number of each document's."""
    uses = encoded.uses
    return Assignment.of(
        fitted.patterns, encoded.vectors, uses.documents, uses.are_repeats(repeats),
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
    found: list[tuple[Columns, Columns, Columns, Columns]] = []
    described, anchors = [], {}
    for word, encoded in encodings.items():
        uses, assignment = encoded.uses, assign(inputs, slices, repeats, fitted[word], encoded)
        groups = _groups(fitted[word], merges.get(word, []))
        sense_of_part, numbers = rows_of_parts(groups), np.array([parts[0] + 1 for parts in groups])
        confidences = assignment.confidences(assignment.likelihoods, assignment.slices)
        sense, confidence = most_probable(confidences, sense_of_part)
        is_repeat, order = uses.are_repeats(repeats), uses.spread(stream)
        given = evidence, uses.documents, assignment.weights * ~is_repeat, assignment, sense_of_part
        of_uses = {"document": uses.documents, "slice": assignment.slices, "sense": numbers[sense]}
        of_uses |= {"confidence": confidence, "is_repeat": is_repeat}
        found.append((
            {"sense": numbers, **share_tests(*given)},
            _by_slice(share_intervals(*given), sense, assignment.slices, numbers),
            _by_document(merged(confidences, sense_of_part), uses.documents, numbers),
            {"row": order} | {name: values[order] for name, values in of_uses.items()},
        ))  # fmt: skip
        score = encoder.change(encoded, assignment.slices)
        described += [(*_description(fitted[word], parts), score) for parts in groups]
        if word in merges:
            chosen = order[:MAX_ANCHORS]
            parts = np.array(fitted[word].parts)[confidences[chosen].argmax(axis=1)]
            anchors[word] = make_anchors(keys_of(inputs.corpus, uses.take(chosen)), parts)
        advance(1)

    senses, shares, counts, rows = (_frame(list(fitted), of) for of in zip(*found, strict=True))
    senses = senses.hstack(pl.DataFrame(described, DESCRIPTION, orient="row"))
    rows = rows.with_columns(length=documents["length"].gather(rows["document"]))
    examples = find_examples(inputs.texts, encodings, rows, len(inputs.slices))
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


def _groups(fitted: Fitted, merges: list[list[int]]) -> list[list[int]]:
    """The parts of each sense as it is reported."""
    return sorted([*merges, *([part] for part in set(fitted.parts).difference(*merges))])


def _description(fitted: Fitted, parts: list[int]) -> tuple[object, ...]:
    themes = [fitted.themes[part] for part in parts]
    return parts, themes, label_of(themes), fitted.like_words[parts[0]]


def _by_slice(intervals: Columns, senses: Integers, slices: Integers, numbers: Integers) -> Columns:
    """A row for each sense in each slice that has the word."""
    counts = np.zeros(intervals["share"].shape, np.int64)
    np.add.at(counts, (senses, slices), 1)
    cells = np.nonzero(np.broadcast_to(counts.any(axis=0), counts.shape))
    columns = {name: values[cells] for name, values in intervals.items()}
    return {"sense": numbers[cells[0]], "slice": cells[1], "occurrences": counts[cells], **columns}


def _by_document(confidences: Floats, documents: Integers, numbers: Integers) -> Columns:
    present, firsts = np.unique(documents, return_index=True)
    uses, confident = (
        np.add.reduceat(values, firsts) for values in (confidences, 1 * (confidences >= CONFIDENT))
    )
    cells = np.nonzero(uses >= MIN_LISTED_USES)
    return {
        "sense": numbers[cells[1]], "#row": present[cells[0]], "uses": uses[cells].round(2),
        "confident_uses": confident[cells],
    }  # fmt: skip


def _frame(words: list[str], of_words: Sequence[Columns]) -> pl.DataFrame:
    columns = {name: np.concatenate([own[name] for own in of_words]) for name in of_words[0]}
    word = np.arange(len(words)).repeat([len(own["sense"]) for own in of_words])
    return pl.DataFrame(columns).with_columns(word=pl.Series(words).gather(word))


MEASURE_SENSES = Stage("measure_senses", "cache/senses", 13, measure_senses)
