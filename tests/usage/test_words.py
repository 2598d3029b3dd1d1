"""Frequencies, collocates and phrases, on one build of a corpus with known answers."""

import math
from collections import Counter

import numpy as np
import polars as pl
import pytest

import semwarehouse as sw
from tests.corpora import WORDS

YEARS, DOCUMENTS, LENGTH = 6, 80, 150
CHEAP = {"dimensions": 4, "epochs": 1, "seeds": (0,), "jobs": 1, "quiet": True}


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
    rng = np.random.default_rng(0)
    rows = [document(rng, year, number) for year in range(YEARS) for number in range(DOCUMENTS)]
    return pl.DataFrame(rows)


@pytest.fixture(scope="module")
def words(texts, tmp_path_factory):
    folder = tmp_path_factory.mktemp("words") / "built"
    with sw.build(texts, folder, cluster="author", control="venue", **CHEAP) as built:
        yield built


def test_frequency_verdicts(words):
    verdicts = dict(words.sql("select word, verdict from frequency_trends").iter_rows())
    expected = {"rises": "rising", "falls": "falling", "arrives": "new", "leaves": "gone"}
    assert {word: verdicts[word] for word in expected} == expected
    assert {verdicts[word] for word in [*WORDS[3:6].ravel(), "bursts", "bank"]} <= {
        "steady",
        "unclear",
    }


def test_an_author_a_venue_and_a_footer_make_no_trend(words):
    moving = words.sql("from frequency_trends where verdict not in ('steady', 'unclear')")["word"]
    assert not {"habit", "jargon", *FOOTER.split()} & set(moving)
    assert words.sql("from collocate_changes where word = 'tool' or word like 'foot%'").is_empty()
    tested = words.sql("from staging.collocate_tests where word = 'tool' and p_value > 0")
    assert {"kit", "quirk"} <= set(tested["collocate"])


def test_a_slight_or_passing_change_is_detected_but_is_no_trend(words):
    found = words.sql(
        "select word, verdict, shape from frequency_trends where word in ('creeps', 'peaks')"
    )
    assert sorted(found.rows()) == [
        ("creeps", "steady", "rose"),
        ("peaks", "unclear", "rose and fell"),
    ]


def test_growth_agrees_with_word_counts(words):
    rates = words.sql("select per_million from word_counts where word = 'rises' order by time")
    trend = words.sql("from frequency_trends where word = 'rises'").row(0, named=True)
    first, *_, last = rates["per_million"]
    assert (trend["first_per_million"], trend["growth"]) == pytest.approx(
        (first, last / first - 1), rel=0.05
    )
    assert (trend["first_slice"], trend["last_slice"]) == ("2001", "2006")


def test_collocates_are_counted_and_scored_by_log_dice(words, texts):
    documents = [text.split() for text in texts.filter(year=2003)["text"]]
    counts, near = Counter(word for tokens in documents for word in tokens), Counter()
    for tokens in documents:
        for at in (at for at, word in enumerate(tokens) if word == "bank"):
            near.update(word for word in tokens[max(at - 3, 0) : at + 4] if word != "bank")
    dice = {word: 2 * near[word] / (counts["bank"] + counts[word]) for word in near if word != "of"}
    listed = words.sql("from collocates where word = 'bank' and slice = '2003' order by rank")
    assert listed["count"].to_list() == [near[word] for word in listed["collocate"]]
    best = sorted(dice.values(), reverse=True)[:10]
    assert listed["log_dice"].to_list() == pytest.approx([14 + math.log2(d) for d in best])


def test_a_word_gains_and_loses_collocates(words):
    changes = words.sql("from collocate_changes where word = 'bank' and rank = 1")
    assert changes.select("direction", "collocate").rows() == [
        ("gained", "money"),
        ("lost", "river"),
    ]
    assert changes["last_share"].to_list() == pytest.approx([0.9, 0.1], abs=0.1)


def test_a_word_that_becomes_common_does_not_gain_its_old_collocate(words):
    assert words.sql("from frequency_trends where word = 'boom'")["verdict"].item() == "rising"
    assert words.sql("from collocate_changes where word = 'boom' and collocate = 'town'").is_empty()


def test_each_group_has_its_own_collocates(words):
    sides = words.sql("from staging.split_collocates where word = 'proof' and rank = 1")
    assert sorted(sides["collocate"]) == ["sound", "vague"]
    assert sides["group"].n_unique() == 2


def test_phrase_candidates_are_counted_exactly(words, texts):
    found = dict(words.sql("select phrase, count from phrase_candidates").iter_rows())
    for phrase in ("boom town", "rule of law"):
        assert found[phrase] == texts["text"].str.count_matches(phrase).sum()
    assert not set(WORDS[3:6].ravel()) & {word for phrase in found for word in phrase.split()}
