"""Loads a Parquet corpus with `year` and `text` columns as the trainers see it."""

import argparse
from dataclasses import dataclass

import numpy as np
import polars as pl

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.records import Integers, TokenStream
from semwarehouse_ingestion.text.tokens import prepare_texts, tokenize


@dataclass(frozen=True)
class Corpus:
    stream: TokenStream
    words: list[str]
    counts: Integers
    years: Integers

    def vocabulary(self, min_count: int) -> Integers:
        return self.counts[self.counts >= min_count]


def corpus_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", help="a Parquet file with the columns year and text")
    parser.add_argument("--until", type=int, help="the last year to use")
    parser.add_argument("--documents", type=int, help="use a random sample of this many")
    return parser


def load_corpus(arguments: argparse.Namespace) -> Corpus:
    table = pl.read_parquet(arguments.corpus, columns=["year", "text"])
    if arguments.until is not None:
        table = table.filter(pl.col("year") <= arguments.until)
    table = table[np.random.default_rng(0).permutation(len(table))[: arguments.documents]]
    documents = tokenize(prepare_texts(table["text"], TextSettings()), TextSettings())
    lengths = documents.list.len().to_numpy().astype(np.int64)
    tokens = documents.filter(lengths > 0).explode().rename("word")
    counted = tokens.value_counts().sort("count", "word", descending=[True, False])
    ids = tokens.cast(pl.Enum(counted["word"])).to_physical().cast(pl.Int32).to_numpy()
    ends = np.cumsum(lengths)
    return Corpus(
        TokenStream(ids, ends - lengths, ends),
        counted["word"].to_list(),
        counted["count"].to_numpy().astype(np.int64),
        table["year"].to_numpy().astype(np.int64),
    )


def ignore_progress(tokens: int) -> None:
    pass
