import json
from xml.etree import ElementTree

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semwarehouse import SemwarehouseError
from semwarehouse.charts import clouds, triples
from semwarehouse.charts.files import save_image
from semwarehouse.charts.plots import Plots
from semwarehouse.charts.timeline import time_axis
from semwarehouse.cli.plot import KINDS
from tests.report import hostile as text

TRIPLE = text.TARGET, text.FROM_WORD, text.TO_WORD
WORDS = {
    "positions": TRIPLE,
    "trajectories": TRIPLE,
    "frequency": (text.FROM_WORD, text.OTHER_WORDS["stone"], "constructor"),
    "split": ("venue", text.GROUPS["south"], text.GROUPS["north"]),
    "word-cloud": (2001, "accepted", True),
}


def texts_of(chart, folder):
    save_image(chart, folder / "chart.svg")
    return [
        " ".join(node.itertext())
        for node in ElementTree.parse(folder / "chart.svg").iter("{http://www.w3.org/2000/svg}text")
    ]


def test_the_command_has_every_chart():
    methods = {name for name in vars(Plots) if not name.startswith("_")}
    assert methods == {kind.replace("-", "_") for kind in KINDS}


@pytest.mark.parametrize("kind", KINDS)
def test_each_chart_of_hostile_text_is_sound_svg(hostile, kind, tmp_path):
    chart = getattr(hostile.plot, kind.replace("-", "_"))(*WORDS.get(kind, ()))
    texts = texts_of(chart, tmp_path)
    assert len(texts) > 5
    assert not [shown for shown in texts if shown in ("2,001", "NaN", "undefined", "null")]


def test_positions_show_the_views_figures_between_the_two_words(warehouse, tmp_path):
    chart = warehouse.plot.positions("Bank", "river", "money")
    stored = warehouse.sql("from coordinate_positions where target = 'bank' order by time")
    assert chart.data["position"].to_list() == pytest.approx(stored["position"].to_list())
    slope = warehouse.trend("bank", "river", "money")["slope"].item()
    assert chart.data["fitted"].diff().drop_nulls().to_list() == pytest.approx([slope] * 4)
    shown = " ".join(" ".join(texts_of(chart, tmp_path)).split())
    for part in ("← money river →", "Moved toward money", "2001 2002 2003 2004 2005"):
        assert part in shown


@pytest.mark.parametrize(
    ("verdict", "tested_slope", "solid"),
    [("toward money", -1, True), ("no detectable shift", -1, False), ("toward river", 1, False)],
)
def test_a_slope_is_stated_only_if_the_test_bears_it_out(warehouse, verdict, tested_slope, solid):
    trend = warehouse.trend("bank", "river", "money").row(0, named=True)
    trend |= {"verdict": verdict, "tested_slope": tested_slope}
    figure = triples.positions(warehouse.positions("bank", "river", "money"), trend)
    assert set(figure.rows["holds"]) == {solid}
    assert ("a year" in figure.labels.subtitle) == solid
    assert "bank" not in json.dumps(figure.template())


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


@settings(derandomize=True, deadline=None, max_examples=60)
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
