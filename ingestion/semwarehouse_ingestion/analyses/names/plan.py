"""Marks the published words that are names, from a sample of the text."""

from pathlib import Path

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.analyses.names import capitals
from semwarehouse_ingestion.analyses.vocabulary.words import Vocabulary
from semwarehouse_ingestion.corpus.concordance import first_uses, scan_first_uses
from semwarehouse_ingestion.corpus.corpus import Selection
from semwarehouse_ingestion.corpus.texts import Texts
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.scans import Scan
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.text.tokens import locate_tokens

SAMPLE_TOKENS = 2_000_000
DOCUMENTS_PER_WORD = 2


def find_names(
    workspace: Workspace, model: str, texts: Texts, vocabulary: Path, scan: Scan
) -> None:
    corpus, published = texts.corpus, Vocabulary(vocabulary).table()
    words, ids = corpus.words()["word"], published["id"].to_numpy()
    documents = corpus.documents(Selection(), "shard", "shard_row")
    # A random sample serves most words. Those that it lacks bring documents of their own.
    rows = first_uses(scan, DOCUMENTS_PER_WORD)["row"].to_numpy()
    chosen = documents[np.union1d(rows, np.arange(len(texts.sample(SAMPLE_TOKENS))))]

    is_article = words.str.contains(capitals.GERMAN_ARTICLE).to_numpy()
    counts = np.zeros((3, len(words)), np.int64)
    for batch in texts.of(chosen.sort("start")):
        tokens = np.concatenate([chunk for _, chunk in corpus.stream(batch).chunks()])
        spans = locate_tokens(batch["text"], texts.settings)
        uses = capitals.count_capitals(batch["text"], spans, is_article[tokens])
        kinds = np.logical_and.accumulate(uses.to_numpy().T)
        counts += [np.bincount(tokens[kind], minlength=len(words)) for kind in kinds]
    is_name = capitals.are_names(*counts)[ids]
    names = published.select("word", model=pl.lit(model), is_name=is_name)
    names.write_parquet(workspace.path / "names.parquet")


FIND_NAMES = Stage("find_names", "cache/names", 2, find_names)


def plan(runner: Runner, model: Model) -> Rounds:
    texts, vocabulary = model.layout.texts, model.vocabulary
    words = vocabulary.table()["word"]
    yield [
        runner.task(
            FIND_NAMES,
            # Tracking a word that is published already changes nothing here.
            identity=(model.name, texts, vocabulary.table()["id"].to_list()),
            model=model.name,
            texts=texts,
            vocabulary=vocabulary.folder,
            scan=model.scan(scan_first_uses, texts.corpus, None, words, DOCUMENTS_PER_WORD, None),
        )
    ]


ANALYSIS = Analysis(("names",), plan, needs=("corpus", "vocabulary"))
ANALYSES = (ANALYSIS,)
