"""Plans the sample of uses, and publishes it with the contexts' space and the documents' folds."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.analyses.contexts.grid import MAKE_SPACE, stray_slices
from semwarehouse_ingestion.analyses.design.sample import Sample
from semwarehouse_ingestion.analyses.uses import moments, sampling
from semwarehouse_ingestion.engine.packing import packed
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.records import Integers, Vectors
from semwarehouse_ingestion.slicing import Slice, slice_numbers
from semwarehouse_ingestion.stats.arrays import Floats, divide
from semwarehouse_ingestion.stats.folds import folds_of
from semwarehouse_ingestion.stats.sums import Text
from semwarehouse_ingestion.stats.units import levels_of

# Rarer words are under 3% of a text, and their vectors are mostly noise.
NEIGHBOR_BITS = 15
MAX_NEIGHBORS = 2**NEIGHBOR_BITS - 1
USES_PER_TASK = 2**21
# The space is stored as whole numbers, so many to the root mean square of a coordinate.
LEVELS = 32
# Words of like frequency: the first so many, and then each doubling of the rank.
FIRST_BAND = 128
REFERENCE_WORDS = 2000
WORDS, SUMS = "sampled_words.parquet", "sums.npz"


@dataclass(frozen=True)
class Source:
    """What uses are drawn from. A word's number is its rank by frequency, from 1."""

    model: str
    sample: Sample
    slices: list[Slice]
    space: Path

    def words(self) -> pl.DataFrame:
        return self.sample.corpus.by_frequency().with_row_index("number", 1)

    def sampled_words(self) -> pl.DataFrame:
        """With their `band`. A last band that is under half full joins the one before."""
        words = self.words().filter(pl.col("count") >= sampling.MIN_USES)
        rank = pl.col("number").clip(upper_bound=max(1, len(words) * 2 // 3))
        band = (rank / FIRST_BAND).log(2).ceil().clip(0)
        return words.with_columns(band=band.cast(pl.Int64))

    def documents(self) -> pl.DataFrame:
        """With the number of their `slice`, and of their `cell`, which is a slice's stratum."""
        documents = self.sample.documents()
        return documents.with_columns(slice=slice_numbers(documents, self.slices)).with_columns(
            cell=pl.struct("slice", "stratum").rank("dense").cast(pl.Int64) - 1
        )

    def text(self) -> tuple[Text, Integers]:
        """And [document, (start, end)]."""
        spans = self.sample.documents().select("start", "end").cast(pl.Int64)
        text = Text(np.asarray(self.sample.corpus.ids), np.asarray(self.sample.repeats()))
        return text, spans.to_numpy(order="c", writable=True)

    def numbers(self) -> NDArray[np.int16]:
        """For each id, its number as a neighbour, or 0."""
        ids = self.words()["id"].to_numpy()
        numbers = np.zeros(len(ids), np.int16)
        numbers[ids[:MAX_NEIGHBORS]] = np.arange(1, min(len(ids), MAX_NEIGHBORS) + 1)
        return numbers

    def whitening(self) -> Vectors:
        return np.asarray(np.load(self.space / "whitening.npy"))

    def vectors(self) -> Vectors:
        """[number, dimension], whitened and rounded. Row 0 is no word's."""
        by_id, ids = np.load(self.space / "neighbors.npy"), self.words()["id"].to_numpy()
        ids = ids[:MAX_NEIGHBORS]
        vectors = np.zeros((len(ids) + 1, by_id.shape[1]), np.float32)
        vectors[1:][ids < len(by_id)] = by_id[ids[ids < len(by_id)]]
        return np.asarray(np.rint(vectors * self.whitening() * LEVELS))


def sample_uses(workspace: Workspace, source: Source, first: int, end: int) -> None:
    """Of the words from row `first` of the sampled ones, and before `end`."""
    all_words, documents = source.sampled_words(), source.documents()
    words, slices = all_words[first:end], documents["slice"].to_numpy(writable=True)
    ids = words["id"].to_numpy().astype(np.int64)
    drawn = sampling.draw_uses(*source.text(), slices, ids, source.numbers())
    measured = moments.measure(
        drawn,
        source.vectors(),
        source.whitening(),
        folds_of(source.sample.units_and_cells()),
        documents["cell"].to_numpy(),
        documents.unique("cell").sort("cell")["slice"].to_numpy(),
        words["band"].to_numpy(),
        (all_words["band"].to_numpy().max() + 1, len(source.slices)),
    )
    numbers = packed(drawn.neighbors, NEIGHBOR_BITS).T
    places = pl.DataFrame(
        {name: getattr(drawn, name) for name in ("document", "occurrences", "share")}
        | {"length": measured.lengths, "number": drawn.slot + (first + 1)}
        | {f"neighbors_{n}": column for n, column in enumerate(numbers, 1)}
    ).with_columns(model=pl.lit(source.model, pl.Enum([source.model])))
    workspace.hand_over("uses", places.filter(pl.col("length") > 0))
    is_used = np.bincount(drawn.slot, measured.lengths, len(words)) > 0
    words.select("word", "number", "count", "band", model=pl.lit(source.model)).with_columns(
        noise=measured.noise, mean=measured.means
    ).filter(is_used).write_parquet(workspace.path / WORDS)
    np.savez(
        workspace.path / SUMS,
        deviations=measured.deviations,
        weights=measured.weights,
        noise_shape=measured.noise_shape,
    )


def describe_space(workspace: Workspace, source: Source, blocks: list[Path]) -> None:
    documents, labels = source.documents(), pl.Series([s.label for s in source.slices])
    vectors, slices = source.vectors()[1:].astype(np.int16), documents["slice"].to_numpy()
    sums = [dict(np.load(block / SUMS)) for block in blocks]
    deviations, weights, noise_shape = (
        np.sum([block[name] for block in sums], axis=0)
        for name in ("deviations", "weights", "noise_shape")
    )
    reference = pl.read_parquet(blocks[0] / WORDS, glob=False).head(REFERENCE_WORDS)
    controls, column = source.sample.design().controls, source.sample.corpus.column
    levels = [pl.lit(levels_of(column(name)).cast(pl.Int32)) for name in controls]
    tables = {
        "context_vectors": source.words()
        .head(len(vectors))
        .select("number", "word", vector=vectors),
        "document_folds": documents.select(
            "stratum",
            document=pl.int_range(pl.len()),
            slice=labels.gather(slices),
            is_stray=stray_slices(slices)[slices],
            folds=folds_of(source.sample.units_and_cells()).astype(np.int8),
            levels=pl.concat_list(levels) if levels else pl.lit([], pl.List(pl.Int32)),
        ),
        "context_shifts": _shifts(documents, labels, deviations, weights),
        "context_spaces": pl.DataFrame(
            {
                "controls": pl.Series([controls], dtype=pl.List(pl.String)),
                "centre": reference["mean"].to_numpy().mean(axis=0)[None],
                "closeness": sampling.CLOSENESS[None],
                "whitening": source.whitening()[None],
                "noise_shape": divide(noise_shape, noise_shape.sum())[None],
                "unrelated": moments.unrelated_distance(
                    reference["mean"].to_numpy(), reference["noise"].to_numpy()
                ),
            }
        ),
    }
    for name, rows in tables.items():
        rows.with_columns(model=pl.lit(source.model)).write_parquet(
            workspace.path / f"{name}.parquet"
        )


def _shifts(
    documents: pl.DataFrame, labels: pl.Series, deviations: Floats, weights: Floats
) -> pl.DataFrame:
    """How ordinary words' contexts differ in each cell, and in each band beyond its slice's."""
    cells = documents.select("cell", "slice", "stratum").unique().sort("cell")
    shifts = divide(deviations, weights[:, None])
    by_band = shifts[len(cells) :].reshape(-1, len(labels), shifts.shape[1])
    band_weights = weights[len(cells) :].reshape(-1, len(labels), 1)
    by_band -= divide((by_band * band_weights).sum(axis=0), band_weights.sum(axis=0))
    band, slice_ = np.divmod(np.arange(len(shifts) - len(cells)), len(labels))
    keys = [cells.drop("cell"), pl.DataFrame({"slice": slice_, "band": band})]
    rows = pl.concat(keys, how="diagonal_relaxed")
    return rows.with_columns(slice=labels.gather(rows["slice"]), shift=shifts.astype(np.float32))


SAMPLE_USES = Stage("sample_uses", "cache/uses", 3, sample_uses)
DESCRIBE_SPACE = Stage("describe_space", "cache/uses", 1, describe_space)


def plan(runner: Runner, model: Model) -> Rounds:
    base = next(iter(model.embeddings.bases.values()))
    space = runner.task(MAKE_SPACE, corpus=model.layout.corpus.folder, base=base)
    source = Source(model.name, model.sample, model.layout.slices, space.folder)
    sizes = source.sampled_words()["count"].clip(upper_bound=sampling.DOCUMENTS_PER_WORD)
    if sizes.is_empty():
        return
    yield [space]

    blocks = np.cumsum(np.bincount((sizes.cum_sum() - sizes).to_numpy() // USES_PER_TASK)).tolist()
    tasks = [
        runner.task(SAMPLE_USES, source=source, first=first, end=end)
        for first, end in zip([0, *blocks], blocks, strict=False)
    ]
    yield tasks

    folders = [task.folder for task in tasks]
    yield [runner.task(DESCRIBE_SPACE, source=source, blocks=folders)]


TABLES = (
    "uses", "sampled_words", "context_vectors", "context_shifts", "context_spaces",
    "document_folds",
)  # fmt: skip
ANALYSES = (Analysis(TABLES, plan, needs=("corpus", "sample")),)
