import json
from xml.etree import ElementTree

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semwarehouse import SemwarehouseError
from semwarehouse.charts.files import save_image
from semwarehouse.charts.timeline import time_axis
from semwarehouse.cli.plot import KINDS
from semwarehouse.panels import wording
from semwarehouse.panels.counts import clouds
from semwarehouse.panels.plots import Plots
from semwarehouse.panels.triples import positions as triples
from tests.explorer import hostile as text

TEXT = "{http://www.w3.org/2000/svg}text"
TRIPLE = text.TARGET, text.FROM_WORD, text.TO_WORD
WORDS = {
    "positions": TRIPLE,
    "group-positions": (*TRIPLE, "venue"),
    "paper-positions": TRIPLE,
    "senses": (text.TARGET,),
    "trajectories": TRIPLE,
    "frequency": (text.FROM_WORD, text.OTHER_WORDS["stone"], "constructor"),
    "split": ("venue", text.GROUPS["south"], text.GROUPS["north"]),
    "word-cloud": (2001, "accepted", True),
    "projections": TRIPLE,
    "projection-trend": TRIPLE,
    "weat": (["constructor", text.TARGET], ["{title}", "[b]"], text.FROM_WORD, text.TO_WORD),
    "angles": (text.FROM_WORD, text.TO_WORD, "constructor", "{title}"),
    "context-scores": (text.TARGET, {text.FROM_WORD: 1, text.TO_WORD: -1}),
    "contrast": ("[b]", "venue"),
    "before-after": (text.TARGET, "2003"),
    "document-positions": TRIPLE,
    "successors": (text.TARGET, 2001, 2005),
    "adopters": (text.TARGET, 1, "venue"),
}


def texts_of(chart, folder):
    save_image(chart, folder / "chart.svg")
    return [
        " ".join(node.itertext()) for node in ElementTree.parse(folder / "chart.svg").iter(TEXT)
    ]


def assert_agreement(figure, trend):
    dots = figure.rows.drop_nulls("tested_position")
    slopes = dots["fitted"].diff().drop_nulls() / dots["time"].diff().drop_nulls()
    assert slopes.to_list() == pytest.approx([trend["tested_slope"]] * len(slopes))
    assert figure.rows["fitted"].count() == len(dots)
    assert set(dots["is_detected"]) == {wording.has_moved(trend)}
    assert figure.labels.subtitle.startswith(wording.verdict_sentence(trend))
    if wording.has_moved(trend):
        rises = dots.select(pl.corr("time", "tested_position")).item() > 0
        assert trend["verdict"] == f"toward {trend['from_word' if rises else 'to_word']}"


def test_the_command_has_every_chart():
    methods = {name for name in dir(Plots) if not name.startswith("_")}
    assert methods == {kind.replace("-", "_") for kind in KINDS}


@pytest.mark.parametrize("kind", KINDS)
def test_each_chart_of_hostile_text_is_sound_svg(hostile, kind, tmp_path):
    chart = getattr(hostile.plot, kind.replace("-", "_"))(*WORDS.get(kind, ()))
    texts = texts_of(chart, tmp_path)
    assert len(texts) > 5
    assert not [shown for shown in texts if shown in ("2,001", "NaN", "undefined", "null")]


def test_positions_show_the_tested_figures_with_each_end_named(warehouse, tmp_path):
    chart = warehouse.plot.positions("Bank", "river", "money")
    stored = warehouse.sql("from coordinate_positions where target = 'bank' order by time")
    for column in triples.TESTED:
        assert chart.data[column].to_list() == pytest.approx(stored[column].to_list())
    shown = " ".join(" ".join(texts_of(chart, tmp_path)).split())
    for part in ("Moved toward money", "Tested slope: −0.", "2001 2002 2003 2004 2005"):
        assert part in shown
    heights = {
        node.text: float(node.get("transform").split(",")[1].rstrip(")"))
        for node in ElementTree.parse(tmp_path / "chart.svg").iter(TEXT)
        if node.text in ("river", "0.0", "money")
    }
    assert heights["river"] < heights["0.0"] < heights["money"]


def test_the_picture_agrees_with_the_verdict_of_every_triple(warehouse, hostile):
    verdicts = set()
    for each in (warehouse, hostile):
        for trend in each.sql("from coordinate_trends where p_value is not null").to_dicts():
            rows = each.sql(
                "from coordinate_positions where [model, target, from_word, to_word] = ?"
                " order by time",
                [[trend["model"], *wording.terms(trend)]],
            )
            assert_agreement(triples.positions(rows, trend), trend)
            verdicts.add(wording.has_moved(trend))
    assert verdicts == {True, False}


def test_the_line_ends_with_the_dots(warehouse):
    trend = warehouse.trend("bank", "river", "money").row(0, named=True)
    rows = warehouse.positions("bank", "river", "money")
    rows[0, "tested_position"] = None
    figure = triples.positions(rows, trend)
    assert figure.rows["fitted"].is_null().to_list() == [True, False, False, False, False]
    assert "1 of 5 periods" in figure.labels.subtitle
    assert "bank" not in json.dumps(figure.template())


@pytest.mark.parametrize(
    ("changes", "has_line"),
    [
        ({}, True),
        ({"verdict": "toward river", "tested_slope": 1}, False),
        ({"slices_used": 6}, False),
    ],
)
def test_the_papers_line_is_drawn_only_if_its_dots_and_the_verdict_bear_it_out(
    warehouse, changes, has_line
):
    trend = warehouse.trend("bank", "river", "money").row(0, named=True) | changes
    figure = triples.paper_positions(warehouse.positions("bank", "river", "money"), trend)
    assert figure.rows["fitted"].count() == 5 * has_line
    assert "not tested" in figure.labels.subtitle
    assert "Moved" not in figure.labels.subtitle


def test_the_papers_view_says_when_it_runs_against_the_verdict(warehouse):
    trend = warehouse.trend("bank", "river", "money").row(0, named=True)
    rows = warehouse.positions("bank", "river", "money")
    assert "disagree" not in triples.paper_positions(rows, trend).labels.subtitle
    said = triples.paper_positions(rows.with_columns(-pl.col("position")), trend).labels.subtitle
    assert "they run toward “river”, and the test found a move toward “money”" in said


def test_a_small_slope_has_no_exponent():
    assert [wording.signed(value) for value in (-4.71e-05, 120.0)] == ["−0.000047", "+120"]


def test_charts_combine_and_save_in_each_format(warehouse, tmp_path):
    chart = warehouse.plot.frequency("bank") | warehouse.plot.drift(limit=3)
    for name, start in (("a.png", b"\x89PNG"), ("a.pdf", b"%PDF")):
        save_image(chart, tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("kind", "words", "message"),
    [
        ("positions", ["bnak", "river", "money"], "Did you mean: bank"),
        ("trajectories", ["bank", "river", "stone"], "semwarehouse track"),
        ("robustness", [], "--model"),
        ("training", [], "--trainer bernoulli"),
        ("split", ["venue"], "Use one of: accepted"),
        ("split", ["accepted", "maybe"], "Use one of: false, true"),
        ("word_cloud", [1999], "Use one of: 2001, 2002"),
        ("word_cloud", [2001, "accepted"], "one of its groups"),
        ("frequency", ["bank,river,money,loan,shore,stone,pebble,the,of"], "8 words"),
    ],
)
def test_what_cannot_be_drawn_is_explained(warehouse, kind, words, message):
    with pytest.raises(SemwarehouseError, match=message):
        getattr(warehouse.plot, kind)(*words)


@pytest.mark.parametrize("kind", ["trends", "stability", "split", "authorship"])
def test_a_bare_warehouse_says_what_a_chart_needs(bare, kind):
    with pytest.raises(SemwarehouseError, match="nothing to draw"):
        getattr(bare.plot, kind)()


def test_a_split_of_three_groups_needs_two_named(hostile):
    with pytest.raises(SemwarehouseError, match="Name two of the groups of venue"):
        hostile.plot.split("venue")


@pytest.mark.parametrize(
    ("times", "ticks"),
    [
        ([1970.5 + year for year in range(53)], [1970.5 + 10 * n for n in range(6)]),
        ([2000 + (month + 0.5) / 12 for month in range(120)], list(range(2001, 2010))),
        ([1835.0, 1985.0], [1835.0, 1985.0]),
    ],
)
def test_a_tick_stands_where_its_year_does(times, ticks):
    slices = pl.DataFrame({"time": times, "slice": [str(int(time)) for time in times]})
    assert time_axis(slices).to_dict()["axis"]["values"] == ticks


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.dictionaries(st.text(min_size=1, max_size=40), st.integers(1, 10**9), min_size=1))
def test_a_clouds_words_stay_inside_it_and_apart(counts):
    placed = clouds.lay_out(sorted(counts.items(), key=lambda pair: -pair[1]))
    assert placed["count"].max() == max(counts.values())
    boxes = [(x, y, size * clouds.ems(word) / 2, size / 2) for word, _, size, x, y in placed.rows()]
    for number, (x, y, across, up) in enumerate(boxes):
        assert abs(x) + across <= clouds.WIDTH / 2 + 1e-6
        assert abs(y) + up <= clouds.HEIGHT / 2
        for other_x, other_y, other_across, other_up in boxes[:number]:
            assert abs(x - other_x) >= across + other_across or abs(y - other_y) >= up + other_up
