"""The pages in a browser, on warehouses unlike the usual one."""

import shutil

import polars as pl
import pytest
from playwright.sync_api import expect

import semwarehouse as sw
from tests.corpora import QUICK, make_corpus
from tests.explorer.conftest import serving

pytestmark = pytest.mark.long

HEBREW = str.maketrans("abcdefghijklmnopqrstuvwxyz", "אבכדהףגחיךקלמנעפץרסטוםןצתז")
BANK, RIVER, MONEY = (word.translate(HEBREW) for word in ("bank", "river", "money"))


@pytest.fixture(scope="module")
def hebrew(tmp_path_factory):
    """Fifteen periods of right-to-left text."""
    corpus = make_corpus(range(1996, 2011), 50)
    texts = pl.Series([f"{text.lower().translate(HEBREW)} 1945" for text in corpus["text"]])
    options = QUICK | {"seeds": 0, "epochs": 60, "slice": "1y", "rank_words": 30}
    with sw.build(
        corpus.with_columns(text=texts), tmp_path_factory.mktemp("he"), **options
    ) as built:
        yield built


@pytest.fixture(scope="module")
def seen(visit, hebrew):
    with serving(hebrew.path) as url:
        yield (opened := visit(url))
    assert [each for each in opened.complaints if "status of 400" not in each] == []


@pytest.mark.parametrize(
    ("name", "params"),
    [("word", {"word": BANK}), ("axis", {"target": BANK, "from": RIVER, "to": MONEY})],
)
def test_show_all_shows_more_than_twelve_periods(seen, name, params):
    rows = seen.open(name, **params).locator("td.near")
    expect(rows).to_have_count(12)
    seen.click(seen.page.get_by_text("Show all"))
    expect(rows).to_have_count(15)


def test_right_to_left_lines_have_what_came_before_on_the_right(seen):
    for asked in (BANK, "1945"):
        seen.enter("[role=search] input", asked)
        if asked == BANK:
            seen.click(seen.page.get_by_role("link", name="Read its").first)
        row = seen.page.locator("tbody tr").first
        before, match = (row.locator(cell).bounding_box()["x"] for cell in (".left", ".match"))
        assert before > match
        expect(row.locator(".match")).to_have_text(asked)
    seen.click(row.locator(".match a"))
    expect(seen.page.locator(".passage mark")).to_have_text("1945")
    expect(seen.page.locator(".passage")).to_have_css("direction", "rtl")


def test_a_file_without_its_folder_says_what_it_lacks(visit, built, tmp_path):
    with serving(shutil.copy(built / "warehouse.duckdb", tmp_path)) as url:
        seen = visit(url)
        main = seen.open("word", word="bank", column="venue")
        expect(main.locator(".senses li")).to_have_count(2)
        expect(main.locator(".comparison .lead")).to_contain_text("by venue")
        expect(seen.open("lines", word="bank")).to_contain_text("warehouse.duckdb alone")
        expect(main.locator("blockquote")).to_have_count(6)
        assert seen.open("lines", word="bank", slice="2001").locator("blockquote").count() == 0


def test_imported_vectors_claim_no_test(visit, warehouse, tmp_path):
    files = [tmp_path / f"{year}.vec" for year in (2001, 2003, 2005)]
    for file in files:
        warehouse.keyed_vectors(file.stem).save_word2vec_format(str(file))
    with sw.import_vectors(files, tmp_path / "out", jobs=1, quiet=True) as imported:
        report = imported.report(tmp_path / "report.html")
    with serving(tmp_path / "out") as url:
        for seen in (visit(report.as_uri()), visit(url)):
            for name, params in (("overview", {}), ("rankings", {}), ("word", {"word": "bank"})):
                expect(seen.open(name, **params)).to_contain_text("nothing is tested")
            assert seen.complaints == []
        lists = {"words": "bank", "from_words": "river", "to_words": "money"}
        main = seen.open("studies", study="projections", **lists)
        expect(main.locator(".lead")).to_contain_text("not tested")
        expect(main.locator("figure svg")).to_be_visible()
