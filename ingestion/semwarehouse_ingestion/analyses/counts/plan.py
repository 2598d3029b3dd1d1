"""Counts every word in every slice, and lists the top words of each slice and group."""

from pathlib import Path

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.analyses.vocabulary.stop_words import read_classes, stop_words_task
from semwarehouse_ingestion.corpus.corpus import Corpus, Selection, field
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.scans import Part, Records, Scan
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.slicing import Slice, slice_numbers

TOP_WORDS = 100
EVERYONE = "all"


def scan_counts(
    part: Part, corpus: Corpus, slices: list[Slice], groups: dict[str, list[str]]
) -> Records:
    """For each slice, the ids and counts of each of its cells in turn."""
    documents, vocabulary = _documents(corpus, slices, groups), len(corpus.words())
    for number, rows in part.by_cell(corpus.stream(documents), documents["slice"].to_numpy()):
        record = []
        for cell in _cells(documents[rows], groups).values():
            counts = corpus.stream(cell).counts(vocabulary)
            record += [ids := np.flatnonzero(counts), counts[ids]]
        yield number, record


def count_words(
    workspace: Workspace,
    model: str,
    corpus: Corpus,
    slices: list[Slice],
    groups: dict[str, list[str]],
    stop_words: Path,
    scan: Scan,
) -> None:
    """`groups` gives the compared values of each split column."""
    words, is_content = corpus.words()["word"], ~read_classes(stop_words).is_stop
    by_slice = _documents(corpus, slices, groups).partition_by("slice", as_dict=True)
    sizes, top_words = [], []
    for number, records in scan:
        parts = list(records)
        for place, ((split, group), cell) in enumerate(_cells(by_slice[number,], groups).items()):
            counts = np.zeros(len(words), np.int64)
            for part in parts:
                counts[part[2 * place]] += part[2 * place + 1]
            labels = {"model": model, "slice": slices[number].label, "split": split, "group": group}
            if is_whole := place == 0:
                found = _found(words, counts, labels).drop("split", "group")
                found.write_parquet(workspace.path / f"word_counts.{number}.parquet")
            size = {"is_whole": is_whole, "documents": len(cell), "tokens": int(counts.sum())}
            sizes.append(labels | size)
            content = _found(words, counts * is_content, labels)
            top_words.append(content.top_k(TOP_WORDS, by=["count", "word"], reverse=[False, True]))
    pl.concat(top_words).write_parquet(workspace.path / "top_words.parquet")
    pl.DataFrame(sizes).write_parquet(workspace.path / "sizes.parquet")


def _documents(corpus: Corpus, slices: list[Slice], groups: dict[str, list[str]]) -> pl.DataFrame:
    documents = corpus.documents(Selection(), *(field(s).alias(f"split {s}") for s in groups))
    return documents.with_columns(slice=slice_numbers(documents, slices))


def _cells(
    documents: pl.DataFrame, groups: dict[str, list[str]]
) -> dict[tuple[str, str], pl.DataFrame]:
    return {(EVERYONE, EVERYONE): documents} | {
        (split, group): documents.filter(documents[f"split {split}"] == group)
        for split in groups
        for group in groups[split]
    }


def _found(words: pl.Series, counts: Integers, labels: dict[str, str]) -> pl.DataFrame:
    ids = np.flatnonzero(counts)
    found = pl.DataFrame({"word": words.gather(ids), "count": counts[ids]})
    return found.with_columns(pl.lit(value).alias(name) for name, value in labels.items())


COUNT_WORDS = Stage("count_words", "cache/counts", 1, count_words)


def plan(runner: Runner, model: Model) -> Rounds:
    layout = model.layout
    yield [stop_words := stop_words_task(runner, layout)]
    yield [
        runner.task(
            COUNT_WORDS,
            model=model.name,
            corpus=layout.corpus,
            slices=layout.slices,
            groups=layout.groups,
            stop_words=stop_words.folder,
            scan=model.scan(scan_counts, layout.corpus, layout.slices, layout.groups),
        )
    ]


ANALYSIS = Analysis(("word_counts", "top_words", "sizes"), plan, needs=("corpus",))
ANALYSES = (ANALYSIS,)
