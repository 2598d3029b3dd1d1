"""Whole builds find what was planted, and say so when they cannot tell."""

import numpy as np
import polars as pl
import pytest

import semwarehouse as sw
from semwarehouse.database import Database
from semwarehouse.panels.summary import finding_lines
from semwarehouse_ingestion.analyses.contexts.grid import MAX_GROUP_CELLS, Grid, stray_slices
from semwarehouse_ingestion.analyses.design.sample import Sample
from semwarehouse_ingestion.corpus.corpus import Corpus
from semwarehouse_ingestion.slicing import Slice
from tests.corpora import COORDINATES, QUICK, WORDS, make_corpus

HUMP, STEP, SPLIT, DIVERGING = WORDS[3:7, 0].tolist()
DONORS = WORDS[8:12, 0].tolist()
FIGURES = ["tested_slope", "tested_slope_low", "tested_slope_high", "p_value", "q_value"]


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """Acceptance grows with the year, as "bank" moves. One document is dated a century early."""
    corpus = make_corpus([1900, *range(2001, 2006)], [1, 150, 150, 150, 150, 150])
    corpus[0, "text"] = "bank river shore " + corpus[0, "text"]
    year, accepted, text = pl.col("year"), pl.col("accepted"), pl.col("text")
    luck = pl.Series(np.random.default_rng(0).random(len(corpus)))
    corpus = corpus.with_columns(accepted=(year - 2000) / 6 > luck, era=year > 2003)
    reaches = [year.is_between(2002, 2004), year >= 2004, accepted, accepted & (year >= 2004)]
    for word, donor, reach in zip([HUMP, STEP, SPLIT, DIVERGING], DONORS, reaches, strict=True):
        taken = text.str.replace_all(f"(?i){donor}", word)
        corpus = corpus.with_columns(pl.when(reach).then(taken).otherwise(text).alias("text"))
    rare = text + " stone seldom scarce pebble"
    corpus = corpus.with_columns(
        text=pl.when(pl.col("id").is_in(["2001-0", "2003-0", "2005-0"])).then(rare).otherwise(text)
    )
    coordinates = [
        ("bank", "river", "money"),
        (SPLIT, WORDS[5, 1], WORDS[10, 1]),
        (DIVERGING, WORDS[6, 1], WORDS[11, 1]),
        ("seldom", "river", "money"),
        ("bank", "seldom", "money"),
        ("absent", "river", "money"),
    ]
    options = {**QUICK, "seeds": 0, "split": "era", "rank_words": 200, "coordinates": coordinates}
    with sw.build(corpus, tmp_path_factory.mktemp("planted"), **options) as built:
        yield built


def row_of(warehouse, view, target):
    return warehouse.sql(f"from {view} where target = '{target}' order by p_value").row(
        0, named=True
    )


def test_only_the_moving_word_gets_a_verdict(warehouse):
    bank, shore = (row_of(warehouse, "coordinate_trends", word) for word in ("bank", "shore"))
    assert (bank["verdict"], shore["verdict"]) == ("toward money", "no detectable shift")
    assert bank["tested_slope_low"] < bank["tested_slope"] < bank["tested_slope_high"] < 0
    assert warehouse.sql("from drift_rankings where q_value < 0.05")["word"].to_list() == ["bank"]


def test_trend_repeats_a_tracked_row_and_mirrors_its_reverse(warehouse):
    tracked = row_of(warehouse, "coordinate_trends", "bank")
    asked = warehouse.trend(*COORDINATES[0][:3]).row(0, named=True)
    assert [asked[name] for name in FIGURES] == pytest.approx([tracked[name] for name in FIGURES])
    reverse = warehouse.trend("bank", "money", "river").row(0, named=True)
    assert reverse["tested_slope"] == pytest.approx(-tracked["tested_slope"])
    assert reverse["verdict"] == "toward money"


@pytest.mark.rebuilds
def test_tracking_tests_the_new_triple_and_changes_no_score(warehouse, folder):
    with sw.open(folder) as copy:
        copy.track("pebble", "stone", "loan")
        assert row_of(copy, "acceptance_comparison", "pebble")["p_value"] > 0
        assert copy.sql("from drift_rankings").equals(warehouse.sql("from drift_rankings"))


def test_every_shape_of_change_leads_the_ranking(planted):
    assert {"bank", HUMP, STEP} <= set(planted.sql("from drift_rankings where rank <= 5")["word"])
    steps = planted.sql(f"from change_points where word = '{STEP}' order by rank").row(
        0, named=True
    )
    assert steps["slice"] == "2004"
    assert steps["rank"] <= 5


def test_a_changed_word_has_a_size_and_a_time(planted):
    rows = planted.sql("select word, timing, change_slice, size from drift_rankings")
    told = {word: rest for word, *rest in rows.iter_rows()}
    assert told[STEP][:2] == ["between 2003 and 2004", "2004"]
    assert told[HUMP][:2] == ["from 2002 to 2004 only", "2002"]
    assert told["bank"][:2] == ["gradually from 2001 to 2005", None]
    assert [told[word][2] for word in ("bank", STEP)] == ["moderate", "slight"]
    assert told["seldom"] == [None] * 3


def test_the_summary_names_what_was_not_tested(planted):
    said = "\n".join(finding_lines(Database(planted.path), "main"))
    for name in ("too few documents: 1900", "seldom (river to money)", "era false and true"):
        assert name in said


@pytest.mark.rebuilds
def test_two_long_documents_are_not_tested_rather_than_unchanged(tmp_path):
    corpus = make_corpus([2001, 2005], documents=1, sentences=400).select("year", "text")
    sw.build(corpus, tmp_path, **{**QUICK, "seeds": 0}).close()
    (said,) = finding_lines(Database(tmp_path), "main")
    assert said.startswith("Nothing was tested: no word is in enough independent documents")


@pytest.mark.rebuilds
def test_a_control_that_is_the_year_leaves_nothing_to_test(folder, corpus):
    editions = corpus.with_columns(edition=pl.format("no. {}", "year"))
    with sw.build(editions, folder, **QUICK, control="edition") as built:
        assert set(built.sql("from coordinate_trends")["verdict"]) == {"too little data"}
    (said,) = finding_lines(Database(folder), "main")
    assert said.startswith("Nothing was tested")
    assert "within values of edition" in said


def test_rare_words_of_the_same_documents_make_no_axis(planted):
    (row,) = planted.trend("bank", ["seldom", "scarce"], "money").iter_rows(named=True)
    assert row["verdict"] == "too little data"
    assert "scarce (count 3), seldom (count 3)" in row["note"]


def test_one_misdated_document_costs_no_verdict(planted):
    assert row_of(planted, "coordinate_trends", "bank")["verdict"] == "toward money"
    assert planted.sql("from drift_rankings where word = 'bank'")["p_value"].item() < 0.001


@pytest.mark.parametrize(
    ("documents", "strays"), [([1, 90, 90, 4], [0, 3]), ([1] * 50 + [5, 5], []), ([1, 900], [])]
)
def test_thin_slices_are_strays_only_among_full_ones(documents, strays):
    slice_of_document = np.arange(len(documents)).repeat(documents)
    assert np.flatnonzero(stray_slices(slice_of_document)).tolist() == strays


def test_groups_are_compared_within_slices(planted):
    assert row_of(planted, "acceptance_comparison", "bank")["verdict"] == "no detectable difference"
    split = row_of(planted, "acceptance_comparison", SPLIT)
    assert split["verdict"] == f"accepted is nearer {WORDS[10, 1]}"
    assert split["difference_low"] < split["difference"] < split["difference_high"] < 0
    differing = planted.sql("from split_rankings where split = 'accepted' and rank <= 2")
    assert set(differing["word"]) == {SPLIT, DIVERGING}


def test_a_gap_that_opens_is_a_difference_in_trend(planted):
    diverging = row_of(planted, "acceptance_comparison", DIVERGING)
    assert diverging["trend_difference"] < 0
    assert diverging["trend_q_value"] < 0.05
    assert row_of(planted, "acceptance_comparison", SPLIT)["trend_q_value"] > 0.05


def test_groups_that_share_no_slice_cannot_be_compared(planted):
    compared = planted.sql("from split_comparisons where split = 'era'")
    assert set(compared["verdict"]) == {"too little data"}
    ranked = planted.sql("select distinct score, rank from split_rankings where split = 'era'")
    assert ranked.rows() == [(None, None)]


@pytest.mark.parametrize("view", ["coordinate_trends", "acceptance_comparison"])
def test_a_rare_or_absent_word_is_too_little_data(planted, view):
    rows = planted.sql(f"from {view} where target in ('seldom', 'absent') or from_word = 'seldom'")
    assert rows["verdict"].to_list() == ["too little data"] * 3
    assert rows["p_value"].is_null().all()
    assert rows["note"].str.contains(r"seldom \(count 3\)").sum() == 2


def test_a_tracked_target_is_ranked_however_rare(planted):
    ranked = planted.sql("from drift_rankings")
    assert 200 < len(ranked) <= 204
    seldom = ranked.row(by_predicate=pl.col("word") == "seldom", named=True)
    assert seldom["score"] >= 0
    assert seldom["p_value"] is None


def test_many_slices_and_groups_are_merged_into_even_periods(tmp_path):
    slices = [Slice(str(month), month, month + 1) for month in range(120)]
    times = Grid(Sample(Corpus(tmp_path), tmp_path), slices, "venue", list("abcdefghijkl")).times()
    assert len(times) == MAX_GROUP_CELLS // 12
    assert np.ptp(np.diff(times)) <= 1 / 12
