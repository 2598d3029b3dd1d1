"""A small version of benchmarks/known_answers.py, with all that misleads a test in one corpus."""

import polars as pl
import pytest
from typer.testing import CliRunner

import semwarehouse as sw
from semwarehouse.cli import app
from tests.corpora import QUICK
from tests.evidence.confounded import MOVERS, MOVING, SLOPE, STILL, make_confounded, true_position

pytestmark = pytest.mark.rebuilds

OPTIONS = {**QUICK, "seeds": 0, "epochs": 8, "slice": "1y"}
IS_MOVER = pl.col("target").str.starts_with("mover")


def files_of(folder, part="**"):
    return {file: file.stat().st_mtime_ns for file in folder.glob(f"{part}/*") if file.is_file()}


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    """What an overruled build gave, and then the same folder built with no flag."""
    folder, corpus = tmp_path_factory.mktemp("confounded"), make_confounded()
    with sw.build(corpus, folder, **OPTIONS, cluster="none", control="none") as built:
        naive = {view: built.sql(f"from {view}") for view in ("drift_rankings", "corpus_warnings")}
        naive["vectors"] = files_of(folder, "vectors/*")
        naive["placebo"] = built.placebo(by="author", jobs=1, quiet=True)
    with sw.build(corpus, folder, **OPTIONS, coordinates=MOVING + STILL) as built:
        yield naive, built


def test_overruled_words_are_falsely_found_and_the_build_says_why(builds):
    naive, _ = builds
    assert len(naive["drift_rankings"].filter(pl.col("q_value") < 0.05)) > len(MOVERS) + 10
    advice = " ".join(naive["corpus_warnings"]["message"])
    assert "--cluster author" in advice
    assert "--control source" in advice
    assert "coin" not in advice
    assert naive["placebo"]["placebo_uncorrected_share"][0] > 0.15


def test_the_build_chooses_the_design_and_leaves_the_vectors_alone(builds):
    naive, built = builds
    chosen = built.sql("select kind, subject from adjustments").rows()
    assert chosen == [("cluster", "author"), ("control", "source")]
    assert built.sql("select cluster, controls from models").row(0) == ("author", "source")
    assert files_of(built.path, "vectors/*") == naive["vectors"] != {}


def test_with_no_flag_false_alarms_are_one_in_twenty(builds):
    _, built = builds
    for view in ("coordinate_trends", "split_comparisons"):
        p_values = built.sql(f"from {view}").filter(~IS_MOVER)["p_value"]
        assert p_values.null_count() == 0
        assert 0.015 < (p_values < 0.05).mean() < 0.085
    for view in ("drift_rankings", "change_points", "split_rankings"):
        assert len(built.sql(f"from {view} where q_value < 0.05 and word not like 'mover%'")) <= 3


def test_the_words_that_moved_are_still_found(builds):
    _, built = builds
    trends = built.sql("from coordinate_trends").filter(IS_MOVER)
    assert (trends["verdict"] == "toward " + trends["to_word"]).mean() >= 0.75
    assert len(set(built.drift(len(MOVERS))["word"]) & set(MOVERS)) >= 10


def test_intervals_cover_the_true_slopes_and_positions(builds):
    _, built = builds
    trends = built.sql("from coordinate_trends").filter(IS_MOVER)
    # The 48 triples share twelve targets. Four seeds of this small corpus give 83 to 92%.
    covers = (trends["tested_slope_low"] < SLOPE) & (trends["tested_slope_high"] > SLOPE)
    assert covers.mean() > 0.8
    for view in ("coordinate_positions", "split_positions"):
        rows = built.sql(f"from {view} where tested_position_low is not null").filter(IS_MOVER)
        truth = true_position(rows["slice"].cast(int))
        covers = truth.is_between(rows["tested_position_low"], rows["tested_position_high"])
        assert len(rows) > 200
        assert 0.9 < covers.mean() < 0.995


def test_a_placebo_finds_nothing_and_stores_nothing(builds):
    _, built = builds
    before = files_of(built.path)
    found = built.placebo(jobs=1, quiet=True)
    assert files_of(built.path) == before
    words = found.row(0, named=True)
    assert words["findings"] == len(built.sql("from drift_rankings where q_value < 0.05")) > 0
    assert len(found) == 5
    assert (found["placebo_tested"] > 0.9 * found["tested"]).all()
    assert found["placebo_findings"].sum() <= 2


def test_the_placebo_command_names_the_columns_there_are(builds):
    result = CliRunner().invoke(app, ["placebo", str(builds[1].path), "--by", "autor"])
    assert "Did you mean author?" in str(result.exception)
