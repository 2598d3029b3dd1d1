"""A word's headline, its charts and its row of the rankings agree, for every word."""

import re
from contextlib import closing

import pytest

from semwarehouse.explorer.live import Live
from tests.explorer.test_report import unpacked

SHARES = re.compile(r"\(([^()]*)\), (\d+)% to (\d+)%")


def assert_one_story(page, ranked):
    """Gives how many figures of the headline were held to the chart."""
    headline, sections = page["headline"], page["sections"]
    assert sum(sections["counts"]["columns"]["count"]) == page["count"]
    for label, *shares in SHARES.findall(headline):
        drawn = sections["senses"]["figure"]["columns"]
        dots = [
            100 * share
            for title, share in zip(drawn["title"], drawn["share"], strict=True)
            if title.partition(". ")[2].startswith(label)
        ]
        assert list(map(int, shares)) == pytest.approx([dots[0], dots[-1]], abs=0.51)
    if ranked:
        assert f"Rank {ranked['rank']:,} of" in page["details"][0]
        for words in filter(None, (ranked["before"], ranked["after"])):
            assert f"({', '.join(words)})" in headline
        assert (ranked["when"] or "") in headline
    return 2 * len(SHARES.findall(headline))


def test_in_a_report(hostile):
    packs = unpacked(hostile.path / "report.html")["packs"]
    ranked = {row["word"]: row for row in packs["rankings"][0]["changes"]["rows"]}
    assert len(packs["word"]) > 250
    assert sum(assert_one_story(page, ranked.get(page["word"])) for page in packs["word"]) >= 2


@pytest.mark.long
def test_in_the_explorer(hostile):
    """It finds senses word by word, so this takes the overview's words and every twentieth."""
    with closing(Live(hostile.path)) as live:
        overview = live.answer("overview", {})["page"]
        listed = {row["word"]: row for row in overview["changed"]["rows"]}
        words = {*listed, *live.answer("words", {})["page"]["words"][::20]}
        pages = (live.answer("word", {"word": word})["page"] for word in words)
        assert sum(assert_one_story(page, listed.get(page["word"])) for page in pages) >= 2


def test_the_rankings_query_gives_the_table(hostile):
    changes = unpacked(hostile.path / "report.html")["packs"]["rankings"][0]["changes"]
    told = ["rank", "word", "before", "after", "when", "size", "driver", "count"]
    rows = hostile.sql(changes["sql"])
    assert rows.columns == list(changes["rows"][0])
    assert rows.select(told).rows() == [tuple(map(row.get, told)) for row in changes["rows"]]
    assert rows["before"].list.len().max() > 0
