"""Encodes a sample of words' uses with a pretrained model, and reads the stored vectors."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.design.sample import Sample
from semwarehouse_ingestion.analyses.senses.change import GRAIN, change_score, standardized
from semwarehouse_ingestion.analyses.senses.clustering import Grain
from semwarehouse_ingestion.analyses.senses.encoders import MAX_USES, Encoded, ids_of
from semwarehouse_ingestion.analyses.senses.transformer import load_in_worker
from semwarehouse_ingestion.analyses.senses.uses import Uses, find_uses
from semwarehouse_ingestion.corpus.concordance import quote, uses_at
from semwarehouse_ingestion.corpus.corpus import Corpus, Selection
from semwarehouse_ingestion.corpus.texts import Texts
from semwarehouse_ingestion.engine.scans import Part, Records, Scan
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.records import Integers, Vectors

USES, VECTORS = "encoded.parquet", "encoded.npy"
CHARACTERS_PER_SIDE = 200
# The early and the late uses are each this share of the sample, rounded up to whole slices.
END_SHARE = 0.2


@dataclass(frozen=True)
class PretrainedEncoder:
    """`space` has the vectors of assorted words, and `encoded` those of a block's, by slice."""

    space: Path
    encoded: list[Path]

    def scan(self, corpus: Corpus, words: list[str]) -> Scan:
        return Scan(scan_encoded, (corpus, self.encoded, words))

    def encode(self, corpus: Corpus, scan: Scan) -> Iterator[Encoded]:
        vectors = standardized(_load(self.encoded), _load([self.space]))
        for _, ((rows, places, chosen),) in scan:
            yield Encoded(Uses(rows, places), vectors[chosen].__getitem__)

    def grain(self) -> Grain:
        return GRAIN

    def like_words(self, senses: dict[str, Vectors]) -> list[list[str | None]]:
        return [[None] * len(means) for means in senses.values()]

    def change(self, encoded: Encoded, slices: Integers) -> float | None:
        ordered, end = np.sort(slices), int(END_SHARE * len(slices))
        if len(np.unique(slices)) < 2:
            return None
        last_early = min(ordered[end], ordered[ordered < ordered[-1]][-1])
        is_late = (slices >= ordered[-1 - end]) & (slices > last_early)
        early, late = map(np.flatnonzero, (slices <= last_early, is_late))
        return change_score(encoded.vectors(early), encoded.vectors(late))


def scan_encoded(_: Part, corpus: Corpus, encoded: list[Path], words: list[str]) -> Records:
    """Each word's stored uses, and the rows of their vectors."""
    documents = corpus.documents(Selection(), "document").with_row_index("row")
    uses = pl.concat(pl.read_parquet(folder / USES, glob=False) for folder in encoded)
    uses = uses.with_row_index("vector").join(documents, on="document").sort("row", "offset")
    for number, word in enumerate(words):
        own = uses.filter(word=word).select("row", pl.col("start") + pl.col("offset"), "vector")
        yield number, list(own.cast(pl.Int64).to_numpy().T)


def encode_uses(
    workspace: Workspace,
    source: str,
    sample: Sample,
    texts: Texts,
    selection: Selection,
    words: list[str],
    count: int,
) -> None:
    """Up to `count` uses of each word, from as many documents as possible, repeats last.

    A use is stored by its document and offset, as `add` moves places.
    """
    corpus = sample.corpus
    documents = corpus.documents(selection, "document")
    stream, ids, repeats = corpus.stream(documents), ids_of(corpus, words), sample.repeats()
    expected = corpus.words()["count"].to_numpy()[ids] * (stream.tokens / len(stream.ids))
    picks = []
    for word, uses in zip(words, find_uses(stream, ids, MAX_USES / expected), strict=True):
        spread = uses.take(uses.spread(stream))
        chosen = spread.take(np.argsort(spread.are_repeats(repeats), kind="stable")[:count])
        place = pl.Series("place", chosen.places)
        picks.append(documents[chosen.documents].with_columns(place, word=pl.lit(word)))
    picked = pl.concat(picks).select(
        "word", "document", "place", offset=pl.col("place") - pl.col("start")
    )
    picked.drop("place").write_parquet(workspace.path / USES)
    if len(picked):
        quoted = quote(texts, uses_at(corpus, picked["place"].to_numpy()), CHARACTERS_PER_SIDE)
        quotes = quoted.select("left", "match", "right").rows()
        np.save(workspace.path / VECTORS, load_in_worker(source).encode(quotes, workspace.advance))


def _load(folders: list[Path]) -> Vectors:
    files = (folder / VECTORS for folder in folders)
    return np.concatenate([np.load(file) for file in files if file.exists()])


ENCODE_USES = Stage("encode_uses", "senses", 1, encode_uses)
