"""Marks the published words that are names, and the uses of other words as names."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.analyses.names import capitals
from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.corpus.corpus import TOKENS, Corpus, Selection
from semwarehouse_ingestion.corpus.texts import locate
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Stage, Task, Workspace
from semwarehouse_ingestion.records import Integers

CAPITALS, NAME_USES, NAMES = "capitals.npz", "name_uses.npy", "names.npy"


@dataclass(frozen=True)
class NameUses:
    """Reads the folder of `find_names`."""

    folder: Path

    def words(self) -> capitals.Names:
        return capitals.Names(*np.load(self.folder / NAMES))

    def bits(self) -> NDArray[np.uint8]:
        """Like `Sample.repeats`: set where a word that `is_mixed` has a capital."""
        return np.asarray(np.load(self.folder / NAME_USES, mmap_mode="r"))


def mark_capitals(workspace: Workspace, tokens: Path, settings: TextSettings) -> None:
    """For one token file, so that an addition reads only its own text."""
    wanted = pl.selectors.by_name("text", "spans", require_all=False)
    rows = pl.scan_parquet(tokens / TOKENS, glob=False).select(wanted).collect()
    spans, flags = locate(rows, settings), np.zeros((2, 0), bool)
    if len(spans.edges):
        flags = capitals.read_capitals(rows["text"], spans)
    np.savez(workspace.path / CAPITALS, flags=np.packbits(flags, axis=1), starts=spans.firsts)


def find_names(workspace: Workspace, corpus: Corpus, marked: list[Path]) -> None:
    words, tokens = corpus.words()["word"], np.asarray(corpus.ids)
    is_article = words.str.contains(capitals.GERMAN_ARTICLE).to_numpy()
    counts = np.zeros((3, len(words)), np.int64)
    for places, is_capital, is_running in _capitals(corpus, marked):
        own, at = tokens.take(places), np.flatnonzero(is_capital & is_running)
        after_article = at[capitals.follows_article(at, is_article.take(own), is_capital)]
        counts += [
            np.bincount(own[kind], minlength=len(words)) for kind in (is_running, at, after_article)
        ]
    names = capitals.judge_names(*counts)
    bits = np.zeros(len(tokens) // 8 + 1, np.uint8)
    for places, is_capital, _ in _capitals(corpus, marked) if names.is_mixed.any() else ():
        at = places[np.flatnonzero(is_capital)]
        at = at[names.is_mixed[tokens[at]]]
        np.bitwise_or.at(bits, at >> 3, (1 << (at & 7)).astype(np.uint8))
    np.save(workspace.path / NAME_USES, bits)
    np.save(workspace.path / NAMES, names)


def _capitals(
    corpus: Corpus, marked: list[Path]
) -> Iterator[tuple[Integers, capitals.Flags, capitals.Flags]]:
    """For each token file: its tokens' places in the corpus, and their two flags."""
    for rows in corpus.documents(Selection(), "shard", "shard_row").partition_by("shard"):
        with np.load(marked[rows["shard"][0]] / CAPITALS) as stored:
            flags, starts = np.unpackbits(stored["flags"], axis=1).view(bool), stored["starts"]
        start, lengths = rows["start"].to_numpy(), (rows["end"] - rows["start"]).to_numpy()
        places = np.arange(lengths.sum()) + (start - lengths.cumsum() + lengths).repeat(lengths)
        in_file = places + (starts[rows["shard_row"].to_numpy()] - start).repeat(lengths)
        yield places, flags[0].take(in_file), flags[1].take(in_file)


MARK_CAPITALS = Stage("mark_capitals", "cache/names", 2, mark_capitals)
FIND_NAMES = Stage("find_names", "cache/names", 4, find_names)


def plan(runner: Runner, model: Model) -> Rounds:
    marks, found = _tasks(runner, model)
    yield marks
    yield [found]
    words = model.vocabulary.table()
    is_name = NameUses(found.folder).words().is_name[words["id"].to_numpy()]
    model.tables["names"].append(words.select("model", "word", is_name=is_name))


def name_uses(runner: Runner, model: Model) -> NameUses:
    """For an analysis that needs "names"."""
    return NameUses(_tasks(runner, model)[1].folder)


def _tasks(runner: Runner, model: Model) -> tuple[list[Task], Task]:
    layout = model.layout
    marks = [
        runner.task(MARK_CAPITALS, tokens=folder, settings=layout.settings.text)
        for folder in layout.token_folders
    ]
    marked = [task.folder for task in marks]
    return marks, runner.task(FIND_NAMES, corpus=layout.corpus, marked=marked)


ANALYSIS = Analysis(("names",), plan, needs=("corpus", "vocabulary"))
ANALYSES = (ANALYSIS,)
