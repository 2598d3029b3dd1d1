"""Corpora whose true answer is known, made from a real one by dealing out its dates at random.

null     No word changes, and `accepted` is a coin toss, so every finding is false.
planted  Forty targets take over a share of a donor word's occurrences that rises with time.
split    They take it over in the accepted documents only.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

KINDS = ("null", "planted", "split")
YEARS = np.arange(2001, 2011)
# Each year has this many times the documents of the one before, as in a growing field.
GROWTH = 1.35
ACCEPTED_SHARE = 0.3
CANDIDATES = 2000
NULL_TRIPLES = 1000
PLANTED_TRIPLES = 40
TRIPLE = ["target", "from_word", "to_word"]


@dataclass(frozen=True)
class KnownCorpus:
    documents: pl.DataFrame
    coordinates: pl.DataFrame
    # The words on which a ranking is scored, and whether each is `planted`.
    candidates: pl.DataFrame

    @classmethod
    def read(cls, folder: Path) -> "KnownCorpus":
        return cls(
            pl.read_parquet(folder / "corpus.parquet"),
            pl.read_csv(folder / "coordinates.csv", infer_schema=False),
            pl.read_csv(
                folder / "candidates.csv", schema={"word": pl.String, "planted": pl.Boolean}
            ),
        )


def make_known(kind: str, texts: pl.Series, seed: int) -> KnownCorpus:
    rng = np.random.default_rng([KINDS.index(kind), seed])
    documents = texts.str.to_lowercase().str.extract_all("[a-z]{2,}")
    documents = documents.filter(documents.list.len() > 0)
    tokens = documents.explode().rename("word")
    vocabulary = tokens.value_counts().sort("count", "word", descending=[True, False])["word"]
    ids = tokens.cast(pl.Enum(vocabulary)).to_physical().to_numpy(writable=True)
    document_of = np.arange(len(documents)).repeat(documents.list.len().to_numpy())

    odds = GROWTH ** np.arange(len(YEARS))
    years = rng.choice(YEARS, len(documents), p=odds / odds.sum())
    accepted = rng.random(len(documents)) < ACCEPTED_SHARE
    triples = _null_triples(rng) if kind == "null" else _planted_triples(rng)
    planted = triples[:0] if kind == "null" else triples
    reach = np.interp(years, YEARS[[0, -1]], [0, 1]) if kind == "planted" else accepted
    for target, _, donor in planted:
        places = np.flatnonzero(ids == donor)
        chance = rng.uniform(0.3, 0.7) * reach[document_of[places]]
        ids[places[rng.random(len(places)) < chance]] = target

    words = pl.DataFrame({"id": document_of, "text": vocabulary.gather(ids)})
    joined = words.group_by("id", maintain_order=True).agg(pl.col("text").str.join(" "))
    is_planted = np.isin(np.arange(CANDIDATES), planted[:, 0])
    return KnownCorpus(
        joined.with_columns(year=years, accepted=accepted),
        pl.DataFrame([vocabulary.gather(column) for column in triples.T], TRIPLE),
        pl.DataFrame({"word": vocabulary.head(CANDIDATES), "planted": is_planted}),
    )


def _null_triples(rng: np.random.Generator) -> np.ndarray:
    content_words = np.arange(50, CANDIDATES)
    return np.array([rng.choice(content_words, 3, replace=False) for _ in range(NULL_TRIPLES)])


def _planted_triples(rng: np.random.Generator) -> np.ndarray:
    """Target, bystander and donor are of like frequency, and no word serves twice."""
    neighbors_in_rank = np.arange(150, 1500).reshape(-1, 3)
    return rng.permuted(rng.permutation(neighbors_in_rank)[:PLANTED_TRIPLES], axis=1)
