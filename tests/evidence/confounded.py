"""Made-up text in which authors, sources, boilerplate and reprints change, and a few words."""

import numpy as np
import polars as pl

from tests.corpora import SENTENCE, TOPICS, WORDS, WORDS_PER_TOPIC

FIRST_YEAR, YEARS = 2001, 6
AUTHORS, DOCUMENTS, SENTENCES = 48, 720, 8
# Mover n goes from topic n to topic n ^ 1, by this share of its occurrences a year.
MOVERS = np.array([f"mover{letter}" for letter in "abcdefghijkl"])
SLOPE = -0.16
# These stay with one topic. The second of each is rare, so that its axis is noisy.
ENDS = np.array([[f"often{letter}", f"seldom{letter}"] for letter in "abcdefghijkl"])
MOVING = [
    (str(mover), str(start), str(end))
    for n, mover in enumerate(MOVERS)
    for start in ENDS[n]
    for end in ENDS[n ^ 1]
]
_rng = np.random.default_rng(0)
STILL = [
    tuple(WORDS[_rng.permutation(TOPICS)[:3], _rng.integers(WORDS_PER_TOPIC, size=3)].tolist())
    for _ in range(200)
]


def true_position(year):
    return SLOPE * (year - FIRST_YEAR - (YEARS - 1) / 2)


def make_confounded(seed=0):
    rng = np.random.default_rng(seed)
    author = rng.integers(AUTHORS, size=DOCUMENTS)
    step = rng.integers(YEARS, size=AUTHORS)[author] + rng.integers(-1, 2, size=DOCUMENTS)
    step = step.clip(0, YEARS - 1)
    source = (rng.random(DOCUMENTS) < 0.15 + 0.14 * step).astype(int)
    accepted = (rng.random(AUTHORS) < 0.5)[author]

    # Each author and each source has its own habit of what goes with a topic.
    topic = rng.integers(TOPICS, size=(DOCUMENTS, SENTENCES, 1))
    habits = [
        rng.integers(TOPICS, size=(who.max() + 1, TOPICS))[who[:, None, None], topic]
        for who in (author, source)
    ]
    shape = (DOCUMENTS, SENTENCES, SENTENCE)
    topics = np.choose(rng.choice(3, shape, p=[0.6, 0.25, 0.15]), [topic, *habits])
    words = WORDS[topics, (WORDS_PER_TOPIC * rng.random(shape) ** 1.5).astype(int)]
    has_moved = rng.random(topic.shape) < 0.5 - true_position(FIRST_YEAR + step)[:, None, None]
    inserted = [words, MOVERS[topic ^ has_moved], ENDS[topic, 0], ENDS[topic, 1]]
    words = np.choose(rng.choice(4, shape, p=[0.91, 0.04, 0.04, 0.01]), inserted)

    texts = [" ".join(document.ravel()) for document in words]
    stamp = " ".join(rng.choice(WORDS.ravel(), 30))
    texts = [
        f"{t} {stamp}" if rng.random() < n / YEARS else t for t, n in zip(texts, step, strict=True)
    ]
    columns = {"author": author, "source": source, "accepted": accepted, "text": texts}
    corpus = pl.DataFrame(
        {"year": FIRST_YEAR + step, "coin": rng.integers(3, size=DOCUMENTS), **columns}
    )
    reprints = [
        corpus[: DOCUMENTS // 10].with_columns(
            pl.col("text").str.replace(rf"^((?:\w+ ){{{n}}})\w+ ", "$1")
        )
        for n in (10, 40, 70)
    ]
    return pl.concat([corpus, *reprints])
