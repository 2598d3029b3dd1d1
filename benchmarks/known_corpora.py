"""Corpora whose true answer is known, made from a real one by dealing out its dates at random.

A corpus has a design, which changes no word, and may have senses planted in it.

independent  Each year has more documents than the one before; `accepted` is a coin toss.
authors      An author writes in three adjacent years, and is accepted or not as a whole.
crossed      A document's year follows the sum of a random number for its author and for its debate.
mixture      Authors belong to four sources. Two wane; two grow, and are accepted more often.
boilerplate  Three passages enter a rising share of the documents, with two words changed each time.
reprints     Half of the documents are printed again in their year, with 1% of the words dropped.

Forty planted targets each take over a share of a donor word's occurrences: one that rises with time
(steady), in the last two years only (late), in one year (brief), or in accepted documents (split).
With `boom`, the targets are rare words, and their donors so frequent that the new sense leads.
With `mixed`, each target is a new word, made of a known mix of its two ends' documents.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl

YEARS = 10
FIRST_YEAR = 2001
GROWTH = 1.35
SOURCE_GROWTH = np.array([0.7, 1.4, 0.8, 1.25])
CANDIDATES = 2000
NULL_TRIPLES = 1000
PLANTED_TRIPLES = 40
MIXED_TRIPLES = 400
# The uses that a word has of its own, before it booms.
RARE_USES = (30, 100)
PASSAGES, PASSAGE_WORDS = 3, 60
TRIPLE = ["target", "from_word", "to_word"]
# How much of its full strength a planted sense has in each year.
REACH = {
    "steady": np.linspace(0, 1, YEARS),
    "late": np.arange(YEARS) >= YEARS - 2,
    "boom": np.array([0, 0, 0, 0, 0, 0.1, 0.5, 1, 1, 1]),
    "brief": np.arange(YEARS) == YEARS // 2,
}


@dataclass(frozen=True)
class Source:
    """A real corpus as word ids, which count up from the most frequent word."""

    vocabulary: pl.Series
    ids: np.ndarray
    lengths: np.ndarray
    author: np.ndarray
    debate: np.ndarray

    @classmethod
    def of(cls, texts: pl.Series, authors: pl.Series, debates: pl.Series | None = None) -> "Source":
        words = texts.str.to_lowercase().str.extract_all("[a-z]{2,}")
        has_words = words.list.len() > 0
        words = words.filter(has_words)
        named = (authors, authors if debates is None else debates)
        tokens = words.explode().rename("word")
        vocabulary = tokens.value_counts().sort("count", "word", descending=[True, False])["word"]
        ids = tokens.cast(pl.Enum(vocabulary)).to_physical()
        columns = (ids, words.list.len(), *(n.filter(has_words).rank("dense") - 1 for n in named))
        return cls(vocabulary, *(column.to_numpy().astype(np.int64) for column in columns))


@dataclass(frozen=True)
class KnownCorpus:
    corpus: pl.DataFrame
    # Each with its true `slope`, where that is known.
    coordinates: pl.DataFrame
    # The words on which a ranking is scored, and whether each is `planted`.
    candidates: pl.DataFrame
    # Each target's occurrences in a year, and the `share` of them that came from another word.
    shares: pl.DataFrame


def make_known(design: str, planted: str | None, source: Source, seed: int) -> KnownCorpus:
    rng = np.random.default_rng([seed, *f"{design} {planted}".encode()])
    vocabulary, ids, lengths = source.vocabulary, source.ids.copy(), source.lengths
    labels = _deal(design, source.author, source.debate, rng)
    step = labels["year"].to_numpy() - FIRST_YEAR

    triples = _planted_triples(rng, PLANTED_TRIPLES) if planted else _null_triples(rng)
    slopes = np.full(len(triples), np.nan if planted else 0)
    if planted == "mixed":
        triples = _planted_triples(rng, MIXED_TRIPLES)
        slopes = np.resize([0, -0.1], MIXED_TRIPLES)
        triples[:, 0] = len(vocabulary) + np.arange(MIXED_TRIPLES)
        vocabulary = pl.concat([vocabulary, "xq" + vocabulary.gather(triples[:, 1])])
        _mix(ids, lengths, triples, true_position(slopes[:, None], FIRST_YEAR + step), rng)
    elif planted:
        if planted == "boom":
            counts = np.bincount(ids)
            rare = np.flatnonzero((counts >= RARE_USES[0]) & (counts <= RARE_USES[1]))
            triples[:, 0] = rng.choice(rare, len(triples), replace=False)
        reach = labels["accepted"].to_numpy() if planted == "split" else REACH[planted][step]
        reach = reach.repeat(lengths)
        for target, _, donor in triples:
            places = np.flatnonzero(ids == donor)
            ids[places[rng.random(len(places)) < rng.uniform(0.3, 0.7) * reach[places]]] = target
    targets = triples[:, 0] if planted else triples[:0, 0]
    of_target = np.isin(ids, targets)
    uses = pl.DataFrame(
        {
            "word": vocabulary.gather(ids[of_target]),
            "year": FIRST_YEAR + step.repeat(lengths)[of_target],
            "is_new": (ids != source.ids)[of_target],
        }
    )
    shares = uses.group_by("word", "year").agg(occurrences=pl.len(), share=pl.col("is_new").mean())

    documents = np.split(ids, lengths.cumsum()[:-1])
    if design == "boilerplate":
        documents = _with_boilerplate(documents, step, rng)
    elif design == "reprints":
        printed = np.arange(len(documents)).repeat(rng.choice([1, 1, 2, 6], len(documents)))
        documents = [documents[n][rng.random(lengths[n]) > 0.01] for n in printed]
        labels = labels[printed]
    text = [vocabulary.gather(document).str.join(" ").item() for document in documents]
    candidates = np.union1d(np.arange(CANDIDATES), targets if planted == "boom" else 0)
    coordinates = pl.DataFrame([vocabulary.gather(column) for column in triples.T], TRIPLE)
    return KnownCorpus(
        labels.with_columns(text=pl.Series(text)).with_row_index("id"),
        coordinates.with_columns(slope=slopes).unique(TRIPLE, maintain_order=True),
        pl.DataFrame(
            {"word": vocabulary.gather(candidates), "planted": np.isin(candidates, targets)}
        ),
        shares.sort("word", "year"),
    )


def true_position(slope, year):
    """Of a mixed target, which is halfway between its ends in the middle of the years."""
    return slope * (year - FIRST_YEAR - (YEARS - 1) / 2)


def _mix(
    ids: np.ndarray,
    lengths: np.ndarray,
    triples: np.ndarray,
    positions: np.ndarray,
    rng: np.random.Generator,
) -> None:
    """A document may give the target all its uses of one end, by chances that set its position."""
    places = np.flatnonzero(np.isin(ids, triples[:, 1:]))
    words, document = ids[places], np.searchsorted(lengths.cumsum(), places, side="right")
    for (target, *ends), position in zip(triples, positions, strict=True):
        uses = [np.bincount(document[words == end], minlength=len(lengths)) for end in ends]
        # As the test weighs documents.
        weights = np.sqrt(uses).sum(axis=1)
        luck = rng.random(len(lengths))
        for end, weight, side in zip(ends, weights, (1, -1), strict=True):
            gives = side * luck % 1 < 0.8 * weights.min() / weight * (0.5 + side * position)
            ids[places[(words == end) & gives[document]]] = target


def _deal(
    design: str, author: np.ndarray, debate: np.ndarray, rng: np.random.Generator
) -> pl.DataFrame:
    documents, authors = len(author), author.max() + 1
    source = (rng.permutation(authors) % len(SOURCE_GROWTH))[author]
    growth = {"independent": GROWTH, "mixture": SOURCE_GROWTH[source]}.get(design, 1.0)
    odds = (np.broadcast_to(growth, documents)[:, None] ** np.arange(YEARS)).cumsum(axis=1)
    step = (rng.random((documents, 1)) * odds[:, -1:] > odds).sum(axis=1)
    chance = {"independent": 0.3, "mixture": np.where(odds[:, -1] > YEARS, 0.6, 0.2)}
    accepted = rng.random(documents) < chance.get(design, 0.4)
    if design == "authors":
        step = rng.integers(YEARS, size=authors)[author] + rng.integers(-1, 2, size=documents)
        accepted = (rng.random(authors) < 0.4)[author]
    if design == "crossed":
        scores = rng.random(authors)[author] + rng.random(debate.max() + 1)[debate]
        step, source = scores.argsort().argsort() * YEARS // documents, debate
    year = FIRST_YEAR + step.clip(0, YEARS - 1)
    return pl.DataFrame({"year": year, "accepted": accepted, "author": author, "source": source})


def _with_boilerplate(
    documents: list[np.ndarray], step: np.ndarray, rng: np.random.Generator
) -> list[np.ndarray]:
    long = [document for document in documents if len(document) > 2 * PASSAGE_WORDS]
    passages = [long[n][PASSAGE_WORDS : 2 * PASSAGE_WORDS] for n in rng.choice(len(long), PASSAGES)]
    stamped = []
    for document, reach in zip(documents, REACH["steady"][step], strict=True):
        parts = np.split(document, np.sort(rng.integers(len(document) + 1, size=PASSAGES)))
        for number, passage in enumerate(passages):
            if rng.random() < reach / 2:
                copy = passage.copy()
                copy[rng.integers(PASSAGE_WORDS, size=2)] = rng.integers(CANDIDATES, size=2)
                parts[number] = np.concatenate([parts[number], copy])
        stamped.append(np.concatenate(parts))
    return stamped


def _null_triples(rng: np.random.Generator) -> np.ndarray:
    content_words = np.arange(50, CANDIDATES)
    return np.array([rng.choice(content_words, 3, replace=False) for _ in range(NULL_TRIPLES)])


def _planted_triples(rng: np.random.Generator, count: int) -> np.ndarray:
    """Target, bystander and donor are of like frequency, and no word serves twice."""
    neighbors_in_rank = np.arange(150, 1500).reshape(-1, 3)
    return rng.permuted(rng.permutation(neighbors_in_rank)[:count], axis=1)
