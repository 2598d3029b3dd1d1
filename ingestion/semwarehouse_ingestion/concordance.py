"""Finds real uses of words in an indexed corpus, a snippet from each document."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from semwarehouse_ingestion.records import Integers, TokenStream
from semwarehouse_ingestion.slicing import Slice, slice_numbers
from semwarehouse_ingestion.store.corpus import TOKENS, Corpus, Selection
from semwarehouse_ingestion.text.snippets import SnippetCutter

TOKENS_AT_ONCE = 100_000
USAGE_SCHEMA = pl.Schema(
    {"word": pl.String, "slice": pl.String, "document_id": pl.String, "snippet": pl.String}
)


@dataclass(frozen=True)
class Concordance:
    corpus: Path
    token_folders: list[Path]
    slices: list[Slice]
    tokenizer: str

    def usages(self, words: pl.Series, per_slice: int) -> Iterator[pl.DataFrame]:
        """Up to `per_slice` uses of each word in each slice, one token file at a time."""
        for picked in self._pick_documents(words, per_slice).partition_by("shard"):
            file = self.token_folders[picked["shard"][0]] / TOKENS
            texts = pl.read_parquet(file, columns=["text"], glob=False)["text"]
            by_document = picked.group_by("shard_row", "slice", "id").agg("word", "near")
            usages = []
            for row, label, document_id, tokens, nears in by_document.sort("shard_row").iter_rows():
                cutter = SnippetCutter(texts[row], self.tokenizer)
                usages += [
                    (token, label, document_id, cutter.cut(token, near))
                    for token, near in zip(tokens, nears, strict=True)
                ]
            yield pl.DataFrame(usages, USAGE_SCHEMA, orient="row").drop_nulls("snippet")

    def _pick_documents(self, words: pl.Series, per_slice: int) -> pl.DataFrame:
        corpus = Corpus(self.corpus)
        all_words = corpus.words()["word"]
        wanted = all_words.is_in(words.implode()).to_numpy() * np.int64(per_slice)
        documents = corpus.documents(Selection(), "shard", "shard_row", "id")
        documents = documents.with_columns(slice=slice_numbers(documents, self.slices))
        picks = []
        for in_slice in documents.partition_by("slice"):
            stream = corpus.stream(in_slice)
            rows, places = _first_uses(stream, wanted.copy())
            picks.append(
                in_slice[rows].with_columns(
                    word=all_words.gather(np.asarray(stream.ids)[places]),
                    near=(places - stream.starts[rows]) / (stream.ends - stream.starts)[rows],
                    slice=pl.lit(self.slices[in_slice["slice"][0]].label),
                )
            )
        return pl.concat(picks)


def _first_uses(stream: TokenStream, wanted: Integers) -> tuple[Integers, Integers]:
    """Each word's first use in its first `wanted` documents: those documents, and the places."""
    ends = np.cumsum(stream.ends - stream.starts)
    documents, uses, offset = [], [], 0
    for _, ids in stream.chunks(TOKENS_AT_ONCE):
        places = np.flatnonzero(wanted[ids])
        in_document = np.searchsorted(ends, places + offset, side="right")
        pairs = ids[places].astype(np.int64) * len(ends) + in_document
        distinct, firsts = np.unique(pairs, return_index=True)
        word, document = np.divmod(distinct, len(ends))
        taken = np.arange(len(word)) - np.searchsorted(word, word) < wanted[word]
        np.subtract.at(wanted, word[taken], 1)
        documents.append(document[taken])
        uses.append(places[firsts[taken]] + offset)
        offset += len(ids)
    found = np.concatenate(documents)
    return found, np.concatenate(uses) + (stream.ends - ends)[found]
