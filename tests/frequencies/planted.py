"""A corpus with known frequencies, collocates and axes. Several features' tests share its build."""

from functools import cache

import numpy as np
import polars as pl
import pytest

import semwarehouse as sw
from tests.corpora import WORDS

YEARS, DOCUMENTS, LENGTH = 6, 80, 150
CHEAP = {"dimensions": 16, "epochs": 1, "seeds": (0,), "slice": "1y", "jobs": 1, "quiet": True}


FOOTER = " ".join(f"foot{a}{b}" for a in "abcde" for b in "abcdef")


def document(rng, year, number):
    late, accepted = year / (YEARS - 1), bool(number % 2)
    author = "prolific" if year == 5 and number % 3 == 0 else f"{year}-{number}"
    venue = "growing" if rng.random() < 0.2 + 0.6 * late else "waning"
    parts = [
        *rng.choice(WORDS[3:6].ravel(), LENGTH),
        *["rises"] * rng.poisson(0.5 + 1.5 * late),
        *["falls"] * rng.poisson(2 - 1.5 * late),
        *["arrives"] * rng.poisson(year >= 4),
        *["spreads"] * (rng.poisson(year >= 4) + ((year, number) == (1, 0))),
        *["survives"] * (rng.poisson(year >= 4) + ((year, number) == (0, 0))),
        *["constant"] * 6,
        "then soon old he said aloud today",
        f"then soon old she said aloud {'today' if rng.random() < 0.5 else 'quirk'}",
        *["scarce"] * (rng.random() < 0.05),
        *["colour" if rng.random() > 1.4 * late - 0.2 else "color" for _ in range(2)],
        *["wireless" if year < 3 else "radio"] * 2,
        *["leaves"] * rng.poisson(year < 2),
        *["peaks"] * rng.poisson(2 if year in (2, 3) else 0.4),
        *["creeps"] * (12 + 2 * (year >= 3)),
        *["bursts"] * (rng.poisson(0.3) + 300 * (year == 5 and number == 0)),
        *["bank money" if rng.random() < 0.1 + 0.8 * late else "bank river" for _ in range(2)],
        *["boom town"] * rng.poisson(0.5 + 2 * late),
        *["rule of law"] * rng.poisson(0.3),
        *["proof sound" if accepted else "proof vague"] * 3,
        *["habit", "tool quirk"] * 4 * (author == "prolific"),
        *["jargon", "tool kit"] * 2 * (venue == "growing"),
        *["tool"] * 2,
    ]
    text = " ".join([*rng.permutation(parts), *[FOOTER] * (year == 4)])
    columns = {"accepted": accepted, "author": author, "venue": venue}
    return {"year": 2001 + year, "text": text, **columns}


@pytest.fixture(scope="module")
def texts():
    return _texts()


@pytest.fixture(scope="module")
def words(tmp_path_factory):
    with sw.open(_built(tmp_path_factory.getbasetemp())) as opened:
        yield opened


@cache
def _texts():
    rng = np.random.default_rng(0)
    rows = [document(rng, year, number) for year in range(YEARS) for number in range(DOCUMENTS)]
    return pl.DataFrame(rows)


@cache
def _built(base):
    folder = base / "words"
    triples = [("bank", "river", "money"), ("bank", "river", "money|monye")]
    sw.build(
        _texts(), folder, cluster="author", control="venue", coordinates=triples, **CHEAP
    ).close()
    return folder
