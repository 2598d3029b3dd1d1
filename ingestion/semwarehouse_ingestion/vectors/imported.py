"""Vectors that were trained elsewhere. They are aligned once, and then kept as they are."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from semwarehouse_ingestion.config import (
    NO_ALIGNMENT,
    EvidenceSettings,
    ModelSettings,
    ReadSettings,
    TextSettings,
    TrainSettings,
)
from semwarehouse_ingestion.corpus.corpus import WORDS
from semwarehouse_ingestion.engine.results import fingerprint, key_of, writing
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.slicing import Slice
from semwarehouse_ingestion.store.manifest import ImportedVectors, ModelRecord
from semwarehouse_ingestion.vector_files.formats import read_vectors
from semwarehouse_ingestion.vector_files.periods import Period, find_periods
from semwarehouse_ingestion.vectors.embedding import Embedding
from semwarehouse_ingestion.vectors.embeddings import Embeddings
from semwarehouse_ingestion.vectors.export import ALIGN

SEED = 0
# Bytes for each number of a period: as read, as doubles, as aligned and as a frame.
ALIGNING_BYTES = 32


def import_model(
    runner: Runner,
    model: str,
    sources: Sequence[str | Path],
    alignment: str,
    rank_words: int,
    trust_pickle: bool,
) -> ModelRecord:
    periods, skipped = find_periods(sources)
    if len(periods) == 1:
        alignment = NO_ALIGNMENT
    if skipped:
        runner.reporter.notify(
            f"Skipped files with no year in their names: {len(skipped):,}, first {skipped[0].name}."
        )
    inputs = [[fingerprint(file) for file in period.files] for period in periods]
    folders = [
        runner.root / "cache" / "raw" / key_of("vectors", [source["xxh3"] for source in files])
        for files in inputs
    ]
    shapes = _read(runner, periods, folders, trust_pickle)
    # The period with the most words shares the most with each of the others.
    base = max(zip(shapes, range(len(folders)), folders, strict=True))[2]
    aligning = [
        runner.task(
            ALIGN,
            memory=ALIGNING_BYTES * words * dimensions,
            model=model,
            label=period.slice.label,
            trained={SEED: folder},
            bases={SEED: base},
            method=None if alignment == NO_ALIGNMENT else alignment,
        )
        for period, folder, (words, dimensions) in zip(periods, folders, shapes, strict=True)
    ]
    ordering = runner.task(ORDER_WORDS, periods=folders)
    runner.run("Aligning", [*aligning, ordering])
    for folder in folders:
        runner.release(folder)
    stored = [
        {"label": s.label, "first_month": s.first_month, "end_month": s.end_month, "folder": folder}
        for (s, _), task in zip(periods, aligning, strict=True)
        for folder in [runner.relative(task.folder)]
    ]
    settings = ModelSettings(
        ReadSettings(),
        # Their words are spelled as somebody else's tokenizer left them, so none is folded.
        TextSettings(tokenizer="whitespace"),
        TrainSettings(trainer="imported", dimensions=shapes[0][1]),
        slicing="", since=None, until=None, alignment=alignment, seeds=(SEED,), splits=(),
        rank_words=rank_words, max_rejected=0, evidence=EvidenceSettings(), trainer_version=0,
        base="shared",
    )  # fmt: skip
    files = [source for sources_ in inputs for source in sources_]
    imported = ImportedVectors(files, stored, runner.relative(ordering.folder))
    return ModelRecord(settings, [], imported=imported)


def embed(runner: Runner, model: str, imported: ImportedVectors, alignment: str) -> Embeddings:
    slices = [Slice(p["label"], p["first_month"], p["end_month"]) for p in imported.periods]
    aligned = {period["label"]: runner.root / period["folder"] for period in imported.periods}
    words = runner.root / imported.words_folder
    if not all(map(runner.has, [words, *aligned.values()])):
        raise SemwarehouseError(
            f"The imported vectors of model {model} in {runner.root} are missing or damaged. Run "
            f"`semwarehouse import-vectors` on {imported.inputs[0]['path']} and the others again."
        )
    embeddings = Embeddings(
        slices, aligned, words, None if alignment == NO_ALIGNMENT else alignment
    )
    if len(slices) > 1:
        embeddings.require_two_aligned("Use files that share more words, or --align none.")
    return embeddings


def _read(
    runner: Runner, periods: list[Period], folders: list[Path], trust_pickle: bool
) -> list[tuple[int, ...]]:
    """In this process, which alone may have the files. Returns each period's shape."""
    shapes: list[tuple[int, ...]] = []
    with runner.reporter.stage("Reading", len(periods), "files") as update:
        for (_, file), folder in zip(periods, folders, strict=True):
            words, vectors = read_vectors(file, trust_pickle, runner.reporter.notify)
            shapes.append(vectors.shape)
            if shapes[-1][1] != shapes[0][1]:
                raise SemwarehouseError(
                    f"{file.name} has {shapes[-1][1]} dimensions, and {periods[0].file.name} has "
                    f"{shapes[0][1]}. All periods of a model need the same number."
                )
            with writing(folder) as partial:
                Embedding(words, vectors).save(partial)
            update(len(shapes))
    return shapes


def order_words(workspace: Workspace, periods: list[Path]) -> None:
    """As an index's words, with no counts. By Zipf's law, a word's share is 1 over its rank."""
    ranked = pl.concat(
        Embedding.load(folder).words.to_frame().with_row_index("rank", 1) for folder in periods
    )
    # Whole numbers add up alike in any order.
    shares = ranked.group_by("word").agg(share=(2**40 // pl.col("rank").cast(pl.Int64)).sum())
    shares.sort("share", "word", descending=[True, False]).select(
        "word", count=pl.lit(None, pl.Int64), best_rank=pl.int_range(1, pl.len() + 1)
    ).write_parquet(workspace.path / WORDS)


ORDER_WORDS = Stage("order_words", "cache/words", 1, order_words)
