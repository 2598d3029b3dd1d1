"""A corpus with a change of each kind: the ranking says which is which, and orders them."""

import numpy as np
import polars as pl
import pytest

import semwarehouse as sw
from semwarehouse.database import Database
from semwarehouse.panels.drift.panel import findings
from semwarehouse.panels.story import Stories
from semwarehouse_ingestion.stats import drivers
from tests.corpora import QUICK, WORDS

WRITERS = 6


def document(rng, is_late, writer):
    subject = int(rng.integers(6))

    def sentence(middle=(), topic=subject):
        words = [*rng.choice(WORDS[topic], 12)]
        return " ".join([*words[:6], *middle, *words[6:]]) + "."

    # Topics from 6 on are never a document's subject.
    planted = [
        (["mouse"], 6 + is_late),
        (["bottom", "line"], 10) if is_late and rng.random() < 0.6 else (["line"], 11),
        (["bottom"], 10),
        (["Geneva"], 8 + is_late),
        (["black"], 10),
        (["Black"] if is_late else [], 11),
        # The same two senses throughout, of which the first loses its capital.
        (["state" if is_late else "State"], 8),
        (["state"], 9),
        (["quirk"], 7) if is_late and writer == 0 else (["quirk"] * (rng.random() < 0.15), 6),
        (["harvest"] * (subject == (0, 2)[is_late]), subject),
    ]
    sentences = [sentence() for _ in range(3 * len(planted))]
    sentences[1::3] = [sentence(*planted[n]) for n in rng.permutation(len(planted))]
    return " ".join(text[0].upper() + text[1:] for text in sentences)


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    """Group b writes in both years as group a does in the later one."""
    rng, folder = np.random.default_rng(0), tmp_path_factory.mktemp("drivers")
    rows = [
        (year, f"w{n % WRITERS}", side, document(rng, is_late, n % WRITERS))
        for year, side, is_late, documents in (
            (2001, "a", 0, 200),
            (2001, "b", 1, 30),
            (2002, "a", 1, 200),
        )
        for n in range(documents)
    ]
    corpus = pl.DataFrame(rows, ["year", "writer", "side", "text"], orient="row")
    options = {**QUICK, "seeds": 0, "epochs": 3, "cluster": "none", "control": "none"}
    with sw.build(corpus, folder, split="side", **options) as warehouse:
        yield warehouse, Database(folder)


def rows_of(warehouse, view="drift_rankings"):
    return warehouse.sql(f"from {view}").rows_by_key("word", named=True, unique=True)


def test_each_kind_of_change_has_its_driver(changed):
    rows = rows_of(changed[0])
    told = {word: (row["driver"], row["driver_detail"]) for word, row in rows.items()}
    assert told["mouse"] == ("general", None)
    assert told["line"] == ("phrase", "bottom line")
    assert told["quirk"] == ("source", "writer: w0")
    assert told["geneva"] == ("name", None)
    assert told["harvest"][0] == "topic"
    assert set(told["harvest"][1].split(", ")) <= {*WORDS[0], *WORDS[2]}


def test_groups_have_drivers_too(changed):
    rows = rows_of(changed[0], "split_rankings")
    assert [rows[word]["driver"] for word in ("mouse", "line", "geneva")] == [
        "general",
        "phrase",
        "name",
    ]
    assert rows["black"]["driver"] is None


def test_neither_a_new_name_nor_a_lost_capital_changes_the_common_word(changed):
    rows = rows_of(changed[0])
    assert [(rows[word]["size"], rows[word]["is_name"]) for word in ("black", "state")] == [
        (None, False)
    ] * 2


@pytest.mark.parametrize("view", ["drift_rankings", "split_rankings"])
def test_names_and_sources_rank_between_the_other_findings_and_the_undetected(changed, view):
    drivers = changed[0].sql(f"from {view} order by rank")["driver"]
    tiers = [{None: 2, "name": 1, "source": 1}.get(driver, 0) for driver in drivers]
    assert tiers == sorted(tiers)
    assert set(tiers) == {0, 1, 2}


def test_the_summary_and_the_story_say_the_driver(changed):
    named, *rest = findings(changed[1], "main")
    assert "mouse" in named
    assert "geneva" not in named
    assert "quirk" not in named
    assert any("one phrase" in line and "bottom line" in line for line in rest)
    story = Stories(changed[1], "main", ["quirk"])["quirk"]
    assert "It changed mostly in one source (writer: w0)." in story.details()


def test_a_triple_is_suggested_only_where_the_word_moved_that_way(changed):
    offered = changed[0].sql("from target_candidates where from_word is not null")
    assert not {"geneva", "quirk", "black", "state"} & set(offered["word"])
    assert set(offered["word"]) <= {w for w, row in rows_of(changed[0]).items() if row["size"]}
    ends = offered.filter(word="mouse").select("from_word", "to_word").row(0)
    assert changed[0].trend("mouse", *ends)["verdict"].item() == f"toward {ends[1]}"


@pytest.mark.parametrize(
    ("is_slight", "rest", "is_phrase"),
    [(False, 0.45, True), (False, 0.9, False), (True, 0.05, True), (True, 0.25, False)],
)
def test_a_phrase_must_carry_most_of_the_shift_and_nearly_all_if_slight(is_slight, rest, is_phrase):
    """Half of the later uses follow word 1 and score 1. The other later ones score `rest`."""
    windows = np.random.default_rng(0).integers(2, 500, (200, 2 * drivers.REACH + 1))
    windows[:, drivers.REACH], windows[150:, drivers.REACH - 1] = 0, 1
    uses = drivers.Uses(windows, np.repeat([-0.01, 0.01], 100), np.zeros(500))
    scores = np.repeat([0, 0, rest, 1], 50)
    found = drivers.leading_phrase(uses, scores, np.full(500, is_slight))
    assert found == ([1, 0] if is_phrase else [])
