"""The build's controls apply. Each outlet keeps its sense of "bank", and only their mix moves."""

import numpy as np
import polars as pl
import pytest

import semwarehouse as sw
from tests.corpora import QUICK, YEARS, sentence


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    rng = np.random.default_rng(0)
    years = np.repeat(YEARS, 120)
    is_ledger = rng.random(len(years)) < 0.15 + 0.175 * (years - YEARS[0])
    texts = [" ".join(sentence(rng, float(late)) for _ in range(8)) for late in is_ledger]
    outlets = np.where(is_ledger, "ledger", "angler")
    corpus = pl.DataFrame({"year": years, "News Outlet": outlets, "text": texts})
    options = {**QUICK, "seeds": 0, "control": "news_outlet", "rank_words": 20}
    with sw.build(corpus, tmp_path_factory.mktemp("mixed") / "out", **options) as opened:
        yield opened


def test_a_changing_mix_moves_only_the_published_figure(mixed):
    trend = mixed.projection_trend("bank", "river", "money").row(0, named=True)
    assert trend["slope"] < 0
    assert trend["tested_slope_high"] > 0
    assert trend["p_value"] > 0.01
    rows = mixed.projections("bank", "river", "money").filter(word="bank")
    assert rows["tested_projection_low"].max() < rows["tested_projection_high"].min()
    scores = mixed.context_scores("bank", {"money": 1, "loan": 1, "river": -1, "shore": -1})
    assert scores["score_low"].max() < scores["score_high"].min()


def test_a_control_is_held_fixed_unless_it_is_the_covariate(mixed):
    by_year, by_outlet = (mixed.contrast("bank", c).to_dicts()[0] for c in ("year", "News Outlet"))
    assert (by_year["within"], by_outlet["within"]) == ("news_outlet", "slice")
    assert by_outlet["p_value"] < 0.001 < 0.01 < by_year["p_value"]


def test_a_changing_mix_turns_no_axis(mixed):
    rows = mixed.angles("bank", "stone", "river", "money")
    assert rows["angle"][-1] > rows["angle"][0] + 20
    assert rows["tested_angle_low"].max() < rows["tested_angle_high"].min()


def test_a_changing_mix_is_no_adoption(mixed):
    rising = "select max_by(sense, share) from sense_shares where word = 'bank' and slice = '2005'"
    halves = mixed.sql("select id, hash(id) % 2 as half from documents")
    rows = mixed.adopters("bank", mixed.sql(rising).item(), "half", halves)
    assert rows["adopted"].to_list() == [None, None]
