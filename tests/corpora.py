"""Made-up text with a known answer: words keep to their topics, and one changes topic."""

from itertools import product

import numpy as np
import polars as pl

TOPICS, WORDS_PER_TOPIC, SENTENCE = 12, 24, 12
YEARS = (2001, 2002, 2003, 2004, 2005)
FILLERS = ["the", "of", "and"]
_NAMES = ["".join(letters) for letters in product("bdgklmnprstv", "aeiou", "bdklmnrs", "ao")]
WORDS = (
    np.array(_NAMES[::3][: TOPICS * WORDS_PER_TOPIC]).reshape(TOPICS, WORDS_PER_TOPIC).astype("U12")
)
WORDS[0, :2] = "river", "shore"
WORDS[1, :2] = "money", "loan"
WORDS[2, :2] = "stone", "pebble"

# "bank" goes from the river to the money. "shore" stays where it is.
COORDINATES = [("bank", "river", "money", "moves"), ("shore", "river", "money", "stays")]
# Enough to tell twelve topics apart, and quick.
QUICK = {"dimensions": 16, "epochs": 15, "sample": 1, "seeds": (0, 7), "jobs": 1, "quiet": True}
QUICK_FLAGS = ["--dimensions", "16", "--epochs", "15", "--sample", "1", "--seeds", "0,7"]


def sentence(rng, lateness):
    topic = rng.integers(TOPICS)
    # Some words of the next topic and of any topic, so that all topics share a little.
    topics = rng.choice([topic, topic ^ 1, rng.integers(TOPICS)], SENTENCE, p=[0.8, 0.1, 0.1])
    words = WORDS[topics, (WORDS_PER_TOPIC * rng.random(SENTENCE) ** 1.5).astype(int)]
    words[rng.integers(SENTENCE)] = rng.choice(FILLERS)
    if topic < 2 and rng.random() < (0.9 - 0.8 * lateness, 0.1 + 0.8 * lateness)[topic]:
        words[SENTENCE // 2] = "bank"
    return " ".join(words).capitalize() + "."


def make_corpus(years=YEARS, documents=150, sentences=8, seed=0):
    """`documents` is a number for every year, or one number a year."""
    rows = []
    for year, count in zip(years, np.broadcast_to(documents, len(years)), strict=True):
        rng = np.random.default_rng([seed, abs(year)])
        lateness = np.clip((year - YEARS[0]) / (YEARS[-1] - YEARS[0]), 0, 1)
        rows += [
            {
                "id": f"{year}-{number}",
                "year": year,
                "accepted": bool(rng.random() < 0.5),
                "venue": str(rng.choice(["north", "south", "west"])),
                "authors": "; ".join(f"author {n}" for n in range(1 + number % 3)),
                "text": " ".join(sentence(rng, lateness) for _ in range(sentences)),
            }
            for number in range(count)
        ]
    return pl.DataFrame(rows)
