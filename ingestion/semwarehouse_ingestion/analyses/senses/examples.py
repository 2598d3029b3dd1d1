"""Picks typical uses of each sense in each slice, and quotes them."""

import numpy as np
import polars as pl

from semwarehouse_ingestion.analyses.senses.clustering import mean_by
from semwarehouse_ingestion.analyses.senses.encoders import Encoded
from semwarehouse_ingestion.analyses.senses.mixture import CONFIDENT
from semwarehouse_ingestion.corpus.concordance import quote, uses_at
from semwarehouse_ingestion.corpus.texts import Texts

CELL = "word", "sense", "slice"
# A cell's examples are the most typical of a few candidates, from among its first documents.
EXAMPLES, CANDIDATES, FIRST_DOCUMENTS = 2, 8, 40
# With more slices than this, a cell has one example.
MANY_SLICES = 15
# Quoting a use means reading its whole document. Where the candidates' documents are longer than
# this in all, only a few are read that have a use for every cell between them.
MAX_TOKENS = 2_000_000


def find_examples(
    texts: Texts, encoded: dict[str, Encoded], uses: pl.DataFrame, slices: int
) -> pl.DataFrame:
    """`uses` has each word's in the order of `Uses.spread`.

    Doubtful uses, and then repeats, serve only where nothing else does.
    """
    flaws = 2 * pl.col("is_repeat") + (pl.col("confidence") < CONFIDENT)
    uses = uses.with_columns(cell_uses=pl.len().over(CELL)).filter(flaws == flaws.min().over(CELL))
    uses = _first(uses.filter(pl.struct(*CELL, "document").is_first_distinct()), FIRST_DOCUMENTS)
    candidates = _first(uses, CANDIDATES)
    if candidates.unique("document")["length"].sum() > MAX_TOKENS:
        candidates = _first(uses.filter(pl.col("document").is_in(_cover(uses))), CANDIDATES)
    best = _rated(encoded, candidates).sort("typicality", descending=True, maintain_order=True)
    best = _first(best, EXAMPLES if slices <= MANY_SLICES else 1)
    quoted = quote(texts, uses_at(texts.corpus, best["place"].to_numpy())).select(
        "document_id",
        "match",
        snippet=pl.concat_str("left", "match", "right"),
        match_start=pl.col("left").str.len_chars(),
    )
    example = pl.col("place").cum_count().over(CELL)
    return best.select(*CELL, "typicality", example=example).hstack(quoted)


def _first(uses: pl.DataFrame, count: int) -> pl.DataFrame:
    return uses.filter(pl.int_range(pl.len()).over(CELL) < count)


def _cover(uses: pl.DataFrame) -> list[int]:
    """Each cell's document that serves the most cells for its length, rare cells counting most."""
    need = 1 / pl.len().over(CELL)
    worth = (pl.col("need").sum().over("document") / pl.col("length")).round(12)
    by_worth = uses.with_columns(need=need).sort(-worth, "document")
    chosen = set[int]()
    cells = by_worth.group_by(CELL, maintain_order=True).agg("document")["document"]
    # Arrow makes Python's lists five times as fast as polars.
    for documents in sorted(cells.to_arrow().to_pylist(), key=len):
        if chosen.isdisjoint(documents):
            chosen.add(documents[0])
    return sorted(chosen)


def _rated(encoded: dict[str, Encoded], uses: pl.DataFrame) -> pl.DataFrame:
    """With each one's `place` and `typicality`. The uses of a word are together."""
    runs = uses["word"].rle().struct.unnest()
    columns = uses.select("row", "sense", "cell_uses", pl.len().over(CELL)).to_numpy()
    of_words = np.split(columns, runs["len"].cum_sum().to_list()[:-1])
    places, closeness = [], []
    for word, own in zip(runs["value"], of_words, strict=True):
        rows, sense, cell_uses, candidates = own.T
        vectors = encoded[word].vectors(rows)
        # Each candidate stands for its part of its slice's uses.
        means = mean_by(vectors, sense, cell_uses / candidates)
        closeness.append(np.einsum("ij,ij->i", vectors, means[sense]))
        places.append(encoded[word].uses.places[rows])
    typicality = (uses["confidence"] * np.concatenate(closeness)).round(5)
    return uses.with_columns(place=np.concatenate(places), typicality=typicality)
