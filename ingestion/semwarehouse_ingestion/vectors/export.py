"""Puts every seed's vectors of one slice in the base model's space, and writes them as Parquet."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow.parquet as pq

from semwarehouse_ingestion.corpus.corpus import Corpus, Selection
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.slicing import Slice
from semwarehouse_ingestion.vectors import alignment
from semwarehouse_ingestion.vectors.embedding import ALIGNED, Embedding
from semwarehouse_ingestion.vectors.train import BY_SLICE

# Not Parquet, so that a glob over vectors/ meets only vectors.
FIT = "fit.arrow"
FIT_SCHEMA = pl.Schema(
    {
        "model": pl.String, "slice": pl.String, "words": pl.Int64, "anchors": pl.Int64,
        "anchors_needed": pl.Int64, "mean_cosine": pl.Float64,
    }
)  # fmt: skip
# Collapse is judged on the most frequent words, which are the first to be told apart.
WORDS_FOR_COLLAPSE = 1000


def align_slice(
    workspace: Workspace,
    model: str,
    label: str,
    trained: dict[int, Path],
    bases: dict[int, Path],
    method: str | None,
) -> None:
    """`trained` and `bases` give a folder for each seed."""
    loaded = {folder: Embedding.load(folder) for folder in (*trained.values(), *bases.values())}
    first = loaded[next(iter(trained.values()))]
    anchors = len(first.anchors(loaded[next(iter(bases.values()))])[0])
    needed = alignment.min_anchors(first.vectors.shape[1]) if method else None
    aligned = (
        (seed, onto_base(loaded[folder], loaded[bases[seed]], method))
        for seed, folder in trained.items()
    )
    _write_vectors(workspace.path, model, label, aligned)
    _write_fit(workspace.path, (model, label, len(first.words), anchors, needed), first)


def export_slice(
    workspace: Workspace,
    model: str,
    corpus: Path,
    slice_: Slice,
    number: int,
    trained: dict[int, Path],
) -> None:
    """A jointly trained slice needs no alignment. It keeps the words that occur in it."""
    indexed = Corpus(corpus)
    documents = indexed.documents(Selection(slice=slice_))
    words, known = Embedding.load(next(iter(trained.values()))).words, indexed.words()["word"]
    present = known.filter(indexed.stream(documents).counts(len(known)) > 0)
    rows = words.is_in(present.implode()).arg_true().to_numpy()
    embeddings = {
        seed: Embedding(words[rows], np.load(folder / BY_SLICE, mmap_mode="r")[number][rows])
        for seed, folder in trained.items()
    }
    _write_vectors(workspace.path, model, slice_.label, embeddings.items())
    fit = (model, slice_.label, len(rows), None, None)
    _write_fit(workspace.path, fit, next(iter(embeddings.values())))


def onto_base(embedding: Embedding, base: Embedding, method: str | None) -> Embedding:
    """The aligned embedding, or an empty one if the two share too few words for a fit."""
    if method is None:
        return embedding
    rows, base_rows = embedding.anchors(base)
    vectors = embedding.vectors
    if len(rows) < alignment.min_anchors(vectors.shape[1]):
        return Embedding(embedding.words.clear(), vectors[:0])
    aligned = alignment.align(vectors, vectors[rows], base.vectors[base_rows], method)
    return Embedding(embedding.words, aligned)


def _write_vectors(
    out: Path, model: str, label: str, embeddings: Iterable[tuple[int, Embedding]]
) -> None:
    frames = (e.to_frame(model=model, seed=seed, slice=label) for seed, e in embeddings)
    # Floats compress only a byte at a time: the exponents, and the digits that training left zero.
    pq.write_table(
        pl.concat(frames).to_arrow(),
        out / ALIGNED,
        row_group_size=8192,
        use_dictionary=["model", "seed", "slice"],
        use_byte_stream_split=["vector.list.element"],
        write_statistics=["model", "seed", "slice", "word"],
        compression="zstd",
        compression_level=1,
    )


def _write_fit(out: Path, fit: tuple[object, ...], trained: Embedding) -> None:
    collapse = alignment.mean_cosine(trained.vectors[:WORDS_FOR_COLLAPSE].astype(np.float32))
    pl.DataFrame([(*fit, collapse)], FIT_SCHEMA, orient="row").write_ipc(out / FIT)


ALIGN = Stage("align_slice", "vectors", 1, align_slice)
EXPORT = Stage("export_slice", "vectors", 1, export_slice)
