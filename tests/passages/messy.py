"""Made-up prose with the kinds of repeats that real corpora have."""

from itertools import product

import numpy as np
import polars as pl

WORDS = np.array(["".join(letters) for letters in product("bdgklmnprstv", "aeiou", "bdkl", "aeio")])
ZIPF = 1 / np.arange(5, len(WORDS) + 5)
LICENCE = (
    "anybody may copy share or adapt this work for whatever purpose provided that its first "
    "authors are named beside every later revision"
)
PHRASE = "framework convention on climate change"
NUMBERED = [
    "1945 ended a war. The War of 1812 was no war of 1914, nor a war of words. See Article 5.",
    "Under article 51 and article 5,000 we took plan B, not plan C, and 19450 men home in 1945",
]
ODD = [
    "=1+1 İstanbul's Zebra-Crossing, an old ZEBRA",
    "crossing first. Neural networks and a deep neural network; zebra crossing!",
]


def prose(rng, length):
    return " ".join(rng.choice(WORDS, length, p=ZIPF / ZIPF.sum()))


def frame(texts, **columns):
    years = [2001 + number % 4 for number in range(len(texts))]
    return pl.DataFrame({"id": range(len(texts)), "year": years, "text": texts, **columns})


def edited(rng, text, edits):
    words = text.split()
    for place in rng.choice(len(words), edits):
        words[place] = str(rng.choice(["", prose(rng, 1), prose(rng, 2)]))
    return " ".join(words)


def make_messy():
    """200 texts with things that they share, and then two near copies of each of the first 40."""
    rng = np.random.default_rng(0)
    shared = [
        lambda: edited(rng, LICENCE, 1),
        lambda: f"{prose(rng, 3)}. All rights reserved, {rng.integers(2000)}.",
        lambda: PHRASE,
        lambda: (
            f"retrieved through northern archive by {prose(rng, 2)} subject to usual terms "
            f"printed overleaf {prose(rng, 1)} personal study only"
        ),
    ]
    texts = [f"{prose(rng, 60)} {shared[n % 5 % 4]()} {prose(rng, 60)}" for n in range(200)]
    texts[100:130] = [f"{text} sent from my small phone" for text in texts[100:130]]
    quotation = prose(rng, 25)
    texts[150:152] = [f"{prose(rng, 30)} quoth {quotation} {prose(rng, 30)}" for _ in range(2)]
    return frame(texts + [edited(rng, text, 4) for text in texts[:40] * 2])
