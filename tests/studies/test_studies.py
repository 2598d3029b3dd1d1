"""The ten macros on the shared build, where "bank" goes from the river to the money."""

import datetime

import duckdb
import numpy as np
import polars as pl
import pytest

import semwarehouse as sw
from semwarehouse.panels.studies.designs import STUDIES, run
from semwarehouse_ingestion.stats import sign_flips
from tests import command
from tests.corpora import WORDS
from tests.evidence.simulated import Table, joined

RIVER, MONEY, STONE = (WORDS[topic].tolist() for topic in range(3))
LEXICON = {**dict.fromkeys(MONEY, 1), **dict.fromkeys(RIVER, -1)}
ARGUMENTS = {
    "projections": (["bank", "shore"], "river", "money"),
    "projection_trend": ("bank", "river", "money"),
    "weat": (RIVER[2:8], MONEY[2:8], RIVER[:2], MONEY[:2]),
    "angles": ("river", "money", "stone", "money"),
    "context_scores": ("bank", LEXICON),
    "contrast": ("bank", "year"),
    "before_after": ("bank", 2003),
    "document_positions": ("bank", "river", "money"),
    "successors": ("river", 2005, 2001),
    "adopters": ("bank", 1, "venue"),
}


@pytest.fixture(scope="module")
def money_sense(warehouse):
    rising = "select max_by(sense, share) from sense_shares where word = 'bank' and slice = '2005'"
    return warehouse.sql(rising).item()


def test_sampled_contexts_add_up_to_the_builds_means(warehouse):
    rows = warehouse.sql("""
        with asked as (from staging.sampled_words where word in ('bank', 'shore', 'pebble')),
        used as (from staging.uses_of('main', 'asked')),
        summed as (
            select number, staging.weighted_sum(list(context), list(weight)) total, sum(weight) w
            from staging.contexts_of('main', 'used') group by number
        )
        select total, w, asked.mean as stored, asked.noise, built.mean, built.noise as built_noise
        from summed join asked using (number) join staging.context_means built using (word)
    """)
    assert len(rows) == 3
    for row in rows.to_dicts():
        mean = np.array(row["total"]) / row["w"]
        assert mean == pytest.approx(row["stored"], abs=2e-3)
        assert mean == pytest.approx(row["mean"], abs=0.02)
        assert row["noise"] == pytest.approx(row["built_noise"], rel=0.25)


def test_documents_positions_average_to_the_builds(warehouse):
    weight = pl.col("uses").sqrt()
    ours = warehouse.document_positions("bank", "river", "money")
    means = ours.group_by("slice").agg((pl.col("position") * weight).sum() / weight.sum())
    built = warehouse.positions("bank", "river", "money")
    assert means.sort("slice")["position"].to_list() == pytest.approx(
        built["tested_position"].to_list(), abs=0.08
    )
    assert len(ours) == built["documents"].sum()


def test_a_trend_has_the_builds_t(warehouse):
    for word in ("bank", "shore", "stone"):
        ours, built = (
            study(word, "river", "money").row(0, named=True)
            for study in (warehouse.projection_trend, warehouse.trend)
        )
        t = [
            r["tested_slope"] / (r["tested_slope_high"] - r["tested_slope"]) for r in (ours, built)
        ]
        assert t[0] == pytest.approx(t[1], rel=0.35, abs=0.35)


@pytest.mark.parametrize("word", ["bank", "shore", "stone"])
def test_a_contrast_is_the_builds_test_of_two_groups(warehouse, word):
    query = """
        with asked as (from staging.sampled_words where word = ?),
        used as (from staging.uses_of('main', 'asked'))
        select accepted::int, folds[1], year - 2001, weight, context
        from staging.contexts_of('main', 'used') join staging.documents on document = "#row"
    """
    sums, weights = np.zeros((2, 1, 32, 5, 16), "f"), np.zeros((2, 1, 32, 5), "f")
    for group, fold, year, weight, context in warehouse.sql(query, [word]).rows():
        sums[group, 0, fold, year] += weight * np.array(context)
        weights[group, 0, fold, year] += weight
    built = sign_flips.gap(joined(*map(Table, sums, weights), axis=2))
    ours = warehouse.contrast(word, "accepted")["p_value"].item()
    assert ours == pytest.approx(built.p_value.item(), abs=0.05)


def test_a_list_is_the_mean_of_its_words_and_names_those_it_lacks(warehouse):
    rows = warehouse.projections(["Bank", "shore", "nowhere"], "river", "money|loan")
    whole, words = rows.filter(pl.col("word").is_null()), rows.drop_nulls("word")
    assert whole["missing"].to_list() == ["nowhere"] * 5
    for column in ("projection", "tested_projection"):
        means = words.group_by("slice").agg(pl.col(column).mean()).sort("slice")
        assert whole[column].to_list() == pytest.approx(means[column].to_list())
    bank = words.filter(word="bank")
    assert bank["tested_projection_low"][0] > 0 > bank["tested_projection_high"][-1]
    assert bank["projection"][0] > 0 > bank["projection"][-1]


def test_zero_is_an_ordinary_word(warehouse):
    rows = warehouse.projections(WORDS.ravel().tolist(), "river", "money")
    assert rows.filter(pl.col("word").is_null())["tested_projection"].abs().max() < 0.2
    assert rows.drop_nulls("word")["tested_projection"].std() == pytest.approx(1.15, abs=0.25)


def test_one_moving_word_does_not_move_its_list(warehouse):
    assert warehouse.projection_trend("bank", "river", "money")["verdict"].item() == "toward money"
    row = warehouse.projection_trend(["bank", *STONE[:5]], "river", "money", since=2002).to_dicts()[
        0
    ]
    assert (row["verdict"], row["first_slice"]) == ("no detectable shift", "2002")


def test_weat_tells_topics_apart(warehouse):
    rows = warehouse.weat(*ARGUMENTS["weat"])
    assert rows["tested_effect_size_low"].min() > 0.5
    assert rows["p_value"].to_list() == pytest.approx([1 / 924] * 5)


def test_axes_that_share_an_end_meet_at_about_sixty_degrees(warehouse):
    rows = warehouse.angles("river", WORDS[4, 0], "stone", WORDS[4, 0])
    assert rows["tested_angle"].to_list() == pytest.approx([60] * 5, abs=15)
    assert (rows["tested_angle_low"] < rows["tested_angle_high"]).all()


def test_ends_that_are_used_alike_give_no_tested_figure(warehouse):
    rows = warehouse.projections("bank", "river", "river")
    assert rows["tested_projection"].count() == 0
    assert "alike" in rows["note"][0]


def test_an_end_may_be_absent_from_a_slice(folder):
    with duckdb.connect(folder / "warehouse.duckdb") as connection:
        connection.execute("""
            delete from staging.uses using staging.sampled_words as w, staging.document_folds as d
            where uses.number = w.number and uses.document = d.document
                and word in ('river', 'loan') and slice = '2002'
        """)
        rows = connection.sql("from projections('money|loan', 'river', 'stone') where word is null")
        rows = rows.pl()
    assert rows["missing"].to_list() == [None, "loan", None, None, None]
    assert rows["tested_projection"].count() == 5


def test_a_word_without_a_published_vector_is_reached_by_its_contexts(folder):
    with duckdb.connect(folder / "warehouse.duckdb") as connection:
        for table in ("vocabulary", "vectors", "neighbors"):
            connection.execute(f"delete from staging.{table} where word = 'bank'")
        nearest = connection.sql("from nearest('bank', k := 1)").pl()["neighbor"]
        verdict = connection.sql("from trend('bank', 'river', 'money')").pl()["verdict"].item()
    assert (nearest[0] in RIVER, nearest[-1] in MONEY, verdict) == (True, True, "toward money")


def test_a_lexicon_may_be_a_mapping_a_frame_or_a_file(warehouse, tmp_path):
    frame = pl.DataFrame({"Word": [w.title() for w in LEXICON], "Score": LEXICON.values()})
    frame.write_csv(tmp_path / "it's.csv")
    rows = warehouse.context_scores("bank", LEXICON)
    assert rows["score_high"][0] < 0 < rows["score_low"][-1]
    assert rows["breadth"][2] > max(rows["breadth"][0], rows["breadth"][-1])
    for lexicon in (frame, tmp_path / "it's.csv"):
        same = warehouse.context_scores("bank", lexicon)["score"]
        assert same.to_list() == pytest.approx(rows["score"].to_list())


def test_a_covariate_is_a_category_a_number_or_a_date(warehouse):
    venues = warehouse.contrast("bank", "venue")
    assert len(venues) == 2
    assert venues["p_value"].min() > 0.01
    year, date = (warehouse.contrast("bank", name).to_dicts()[0] for name in ("year", "DATE"))
    assert year["distance"] == pytest.approx(date["distance"])
    assert year["p_value"] < 0.001
    assert 0 < year["distance_low"] < year["distance"] < year["distance_high"]
    assert set(year["more_like"].split(", ")) <= set(MONEY)


def test_a_blank_is_no_value_and_text_may_be_a_date(warehouse):
    coding = warehouse.sql("""
        select id, date, date::varchar as "Given On", nullif(venue, min(venue) over ()) as gaps,
            coalesce(gaps, ' ') as blanks
        from documents
    """)
    for typed, clean in (("blanks", "gaps"), ("Given On", "date")):
        one, other = (warehouse.contrast("bank", name, source=coding) for name in (typed, clean))
        assert one["distance"].item() == pytest.approx(other["distance"].item())
    joined = "select within from contrast('bank', 'year', controls := 'venue|accepted')"
    assert warehouse.sql(joined).item() == "accepted, venue"


def test_own_columns_are_text_and_can_be_controlled_for(warehouse):
    name = "x\"); drop table 'y' --"
    rows = warehouse.document_positions("bank", "river", "money")
    proxy = rows["position"] + np.random.default_rng(0).normal(0, 0.5, len(rows))
    coding = pl.DataFrame({"id": rows["document_id"], "truth": rows["position"], name: proxy})
    assert warehouse.contrast("bank", name, source=coding)["p_value"].item() < 0.001
    held = warehouse.contrast("bank", name, ["truth", "accepted"], coding).to_dicts()[0]
    assert held["p_value"] > 0.01
    assert held["within"] == "accepted, slice, truth"


def test_a_steady_trend_is_no_step(warehouse):
    for date in (2003, "2003-06", datetime.date(2004, 1, 1)):
        row = warehouse.before_after("bank", date).row(0, named=True)
        assert row["p_value"] > 0.01
        assert row["frequency_ratio_low"] < 1 < row["frequency_ratio_high"]


def test_venues_that_differ_in_nothing_adopt_together(warehouse, money_sense):
    rows = warehouse.adopters("bank", money_sense, "venue")
    assert rows["adopted"].to_list() == pytest.approx([2003.5] * 3, abs=0.7)
    assert rows["adopted_low"].max() < rows["adopted_high"].min()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("projections('banck', 'river', 'money')", "does not occur.*Did you mean: bank"),
        ("weat('bank', 'shore', [], 'money')", "`a`: it is empty"),
        ("angles('bank', 'shore', 'river', 'garg_male')", '`to_2`: "he" does not occur'),
        ("projection_trend('bank', 'river', 'money', model := 'x')", 'no model "x"'),
        ("contrast('bank', 'colour')", 'no column "colour"'),
        ("contrast('bank', 'venue', controls := ['colour'])", 'no column "colour"'),
        ("contrast('bank', 'corpus')", "is constant"),
        ("contrast('bnk', 'venue')", "does not occur"),
        ("contrast('bank', 'venue', source := 'slices')", "needs a column id"),
        ("before_after('bank', 'May')", "Cannot read"),
        ("before_after('bank', 1990)", "both before and after"),
        ("context_scores('bank', 'slices')", "columns word and score"),
        ("successors('bank', 1990, 2005)", "runs from 2001 to 2005"),
        ("adopters('bank', 9, 'venue')", "no sense 9"),
    ],
)
def test_a_refusal_names_its_cause(warehouse, call, cause):
    for query in (f"from {call}", f"select count(*) from {call}"):
        with pytest.raises(sw.SemwarehouseError, match=cause):
            warehouse.sql(query)


@pytest.mark.parametrize("macro", STUDIES)
def test_each_study_has_a_sentence_a_chart_and_a_query(warehouse, built, macro, money_sense):
    values = ("bank", money_sense, "venue") if macro == "adopters" else ARGUMENTS[macro]
    names = [parameter.name for parameter in STUDIES[macro].parameters]
    result = run(warehouse._database, None, macro, dict(zip(names, values, strict=False)))
    chart = getattr(warehouse.plot, macro)(*values).to_dict(validate=False)
    assert result.sentence.split()[0] in chart["title"]["subtitle"][0]
    assert "no figure" not in result.sentence
    with duckdb.connect() as shell:
        shell.execute(f"attach '{built / 'warehouse.duckdb'}' as w (read_only); use w")
        assert len(shell.sql(result.sql).fetchall()) == len(result.rows) > 0


def test_the_command_draws_a_study(built, tmp_path):
    out = tmp_path / "trend.svg"
    command.run("plot", built, "projection-trend", "bank", "river", "money", "2002", "--out", out)
    assert "moved toward “money” from 2002" in out.read_text(encoding="utf-8")
