"""Rules 1 are those of release 0.1.0, which gave every expectation here. None may be changed."""

import random

import polars as pl
import pytest
import xxhash

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.text.tokens import fold_concepts, prepare_texts, tokenize

PHRASES = ("ab_cd", "ab_ab_cd", "the_2", "a_b", "2_2", "x_λa")
FRAGMENTS = [
    *"abxyABIT  \n\n\t-'’.,=_2²İΣσλéﬁ\u0307\u0301\xad\xa0\x00\x1f½ŀ中·/(“—ℐ\u200c٣",
    *(" the ", " T HE ", " A WAY ", " away ", " way ", "ab-\n", "cd ", " ab cd ", "ab", "-\n"),
    *("www.a.b", "a@b.cd", "net", "work", " network ", "i\u0307", " 2 ", "<p>", "&amp;", "Ã©"),
]


def random_texts(count, longest):
    draw = random.Random(1).random
    return [
        "".join(FRAGMENTS[int(draw() * len(FRAGMENTS))] for _ in range(int(draw() * longest)))
        for _ in range(count)
    ]


def digest(values):
    return xxhash.xxh3_64_hexdigest(ascii(values).encode())


@pytest.mark.parametrize(
    ("tokenizer", "phrases", "expected"),
    [
        ("words", (), "3c60319efe8cb4a4"),
        ("words", PHRASES, "4b67bc2c404e438d"),
        ("whitespace", (), "9a77ebaa6d18d68d"),
        ("whitespace", PHRASES, "d7de9e7d73f2a5d7"),
    ],
)
def test_random_texts_give_the_same_text_tokens_and_terms(tokenizer, phrases, expected):
    settings = TextSettings(tokenizer, phrases, rules=1)
    prepared = prepare_texts(pl.Series(random_texts(2000, 60)), settings)
    terms = fold_concepts(random_texts(300, 6), settings)
    assert digest([prepared.to_list(), tokenize(prepared, settings).to_list(), terms]) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The ﬁrst classiﬁer is eﬃcient", "the first classifier is efficient"),
        ("infor-\nmation and infor- \r\n  mation", "information and information"),
        ("hyphen\u00adation, hyphen\u00ad\nation", "hyphenation hyphenation"),
        ("fifty men, the seventh or fifty-\nseventh", "fifty men the seventh or fifty seventh"),
        ("net work network net-\nwork", "net work network network"),
        ("T HE M ODEL of the model , A WAY away way", "the model of the model way away way"),
        ("non-\nGaussian", "non gaussian"),
        ("see https://example.org/a_b?c=d or www.example.org, ada@example.org", "see or"),
        ("where x and θ give λmax, 12.5% (cid:31)", "where and give"),
        ("so\nf(xi) = exp(wt) + bk\nholds", "so holds"),
        ("Windows™ model² DOI:10.1/ab WWW.EXAMPLE.ORG à é ή", "windows model à é ή"),
        ("AI in the EU and US", "ai in the eu and us"),
        ("null NaN true None", "null nan true none"),
        ("word2vec, 3D and the G20 in 2020", "word2vec 3d and the g20 in"),
        ("don’t 'quote' state-of-the-art", "don't quote state of the art"),
        ("\ufeffCafe\u0301 naïve ΟΔΟΣ Москва в हिन्दी தமிழ்", "café naïve οδος москва в हिन्दी தமிழ்"),
        ("", ""),
    ],
)  # fmt: skip
def test_tokens(text, expected):
    settings = TextSettings(rules=1)
    prepared = prepare_texts(pl.Series([text]), settings)
    assert tokenize(prepared, settings)[0].to_list() == expected.split()
