"""Trains one embedding: of a slice, of a group, of everything, or of all slices jointly."""

from dataclasses import asdict
from pathlib import Path

import numpy as np
import polars as pl

from semwarehouse_ingestion.config import TrainSettings
from semwarehouse_ingestion.corpus.corpus import Corpus, Selection
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.records import TokenStream
from semwarehouse_ingestion.slicing import Slice, slice_numbers
from semwarehouse_ingestion.store.folder import TRAINED
from semwarehouse_ingestion.vectors.alignment import align
from semwarehouse_ingestion.vectors.embedding import Embedding
from semwarehouse_ingestion.vectors.trainers.static import train_static_vectors

BY_SLICE = "by_slice.npy"
LOG = "log.parquet"
# Odd and about 2^64 over the golden ratio: its multiples spread evenly.
SPREAD = np.uint64(0x9E3779B97F4A7C15)


def train_static(
    workspace: Workspace, corpus: Path, selection: Selection, settings: TrainSettings, seed: int
) -> None:
    stream, words = _own_stream(Corpus(corpus), _shuffled(Corpus(corpus), selection), settings)
    counts = words["count"].to_numpy(writable=True)
    vectors = train_static_vectors(stream, counts, settings, seed, workspace.advance)
    # Half the room, for an error that is a hundredth of what another seed makes.
    Embedding(words["word"], vectors.astype(np.float16)).save(workspace.path)


def merge_parts(workspace: Workspace, parts: list[Path]) -> None:
    """Each word's mean over the parts that have it, all turned to face as the largest does."""
    embeddings = [Embedding.load(folder) for folder in parts]
    ranks = pl.concat(e.words.to_frame().with_row_index("rank") for e in embeddings)
    counted = ranks.group_by("word").agg(pl.col("rank").sum(), parts=pl.len())
    counted = counted.sort("parts", "rank", "word", descending=[True, False, False])
    largest = max(embeddings, key=lambda embedding: len(embedding.words))
    merged = Embedding(
        counted["word"], np.zeros((len(counted), largest.vectors.shape[1]), np.float32)
    )
    for embedding in embeddings:
        rows, largest_rows = embedding.anchors(largest)
        anchors = embedding.vectors[rows], largest.vectors[largest_rows]
        turned = align(embedding.vectors, *anchors, "procrustes")
        merged.vectors[merged.rows_of(embedding.words)] += turned
    means = merged.vectors / counted["parts"].to_numpy()[:, None].astype(np.float32)
    Embedding(merged.words, means.astype(np.float16)).save(workspace.path)


def train_dynamic(
    workspace: Workspace, corpus: Path, slices: list[Slice], settings: TrainSettings, seed: int
) -> None:
    """Writes every slice's vectors, and as the base their mean over the word's occurrences."""
    from semwarehouse_ingestion.vectors.trainers.bernoulli import train_bernoulli

    documents = _shuffled(Corpus(corpus), Selection())
    stream, words = _own_stream(Corpus(corpus), documents, settings)
    slice_of_document = slice_numbers(documents, slices)
    starts = np.array([slice_.span[0] for slice_ in slices])
    steps = (starts - starts[0]) / np.median(np.diff(starts))
    counts = words["count"].to_numpy(writable=True)
    fit = train_bernoulli(
        stream, slice_of_document, steps, counts, settings, seed, workspace.advance
    )
    mean = np.zeros(fit.vectors.shape[1:], np.float32)
    vocabulary = len(Corpus(corpus).words())
    for number, vectors in enumerate(fit.vectors):
        in_slice = stream.select(np.flatnonzero(slice_of_document == number))
        mean += vectors * (in_slice.counts(vocabulary)[: len(counts)] / counts)[:, None]
    Embedding(words["word"], mean).save(workspace.path)
    np.save(workspace.path / BY_SLICE, fit.vectors)
    pl.DataFrame([asdict(epoch) for epoch in fit.log]).write_parquet(workspace.path / LOG)


def _shuffled(corpus: Corpus, selection: Selection) -> pl.DataFrame:
    """Hash order is a shuffle, except that it puts copies of a text side by side."""
    documents = corpus.documents(selection)
    hashes = documents["hash"].to_numpy()
    copy = (np.arange(len(hashes)) - np.searchsorted(hashes, hashes)).astype(np.uint64)
    return documents[np.argsort(hashes + copy * SPREAD, kind="stable")]


def _own_stream(
    corpus: Corpus, documents: pl.DataFrame, settings: TrainSettings
) -> tuple[TokenStream, pl.DataFrame]:
    """Number words by their counts in these documents, so that no other document matters."""
    stream = corpus.stream(documents)
    words = corpus.words().with_row_index("id")
    is_everything = stream.tokens == len(stream.ids)
    if not is_everything:
        words = words.with_columns(count=stream.counts(len(words)))
    kept = words.filter(pl.col("count") >= settings.min_count)
    kept = kept.sort("count", "word", descending=[True, False])
    if is_everything and np.array_equal(kept["id"], np.arange(len(kept))):
        return stream, kept
    own_id = np.full(len(words), len(kept), np.int32)
    own_id[kept["id"].to_numpy()] = np.arange(len(kept))
    ends = np.cumsum(stream.ends - stream.starts)
    starts = ends - (stream.ends - stream.starts)
    ids = np.empty(stream.tokens, np.int32)
    for first, chunk in stream.chunks():
        ids[starts[first] : starts[first] + len(chunk)] = own_id[chunk]
    return TokenStream(ids, starts, ends), kept


TRAIN_STATIC = Stage("train_static", TRAINED, 1, train_static)
TRAIN_PART = Stage("train_part", "cache/parts", 1, train_static)
MERGE_PARTS = Stage("merge_parts", TRAINED, 1, merge_parts)
TRAIN_DYNAMIC = Stage("train_dynamic", TRAINED, 1, train_dynamic)
