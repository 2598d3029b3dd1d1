"""Finds a corpus's function words and stop words, for the analyses that leave them out."""

from pathlib import Path

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.corpus.corpus import Corpus, Selection
from semwarehouse_ingestion.corpus.layout import Layout
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Stage, Task, Workspace
from semwarehouse_ingestion.text.function_words import WordClasses, classify_words

CLASSES = "classes.npy"


def find_stop_words(workspace: Workspace, corpus: Corpus, language: str | None) -> None:
    stream = corpus.stream(corpus.documents(Selection()))
    np.save(workspace.path / CLASSES, classify_words(corpus.words(), stream, language))


FIND_STOP_WORDS = Stage("find_stop_words", "cache/vocabulary", 1, find_stop_words)


def stop_words_task(runner: Runner, layout: Layout) -> Task:
    """Any plan may yield it, and it runs once. `read_classes` reads its folder."""
    language = layout.settings.text.language
    return runner.task(FIND_STOP_WORDS, corpus=layout.corpus, language=language)


def read_classes(folder: Path) -> WordClasses:
    return WordClasses(*np.load(folder / CLASSES))


def plan(runner: Runner, model: Model) -> Rounds:
    yield [task := stop_words_task(runner, model.layout)]
    words = model.vocabulary.table()
    is_stop = read_classes(task.folder).is_stop[words["id"].to_numpy()]
    model.tables["stop_words"].append(words.filter(pl.Series(is_stop)).select("model", "word"))


ANALYSES = (Analysis(("stop_words",), plan, needs=("corpus", "vocabulary")),)
