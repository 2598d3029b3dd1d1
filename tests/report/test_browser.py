"""The report as a reader meets it, in a real browser with no network."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.report import hostile as text

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def opened(visit, hostile):
    return visit(hostile.path / "report.html")


@pytest.fixture
def full(opened):
    """After whatever a test does, the page has still run and fetched nothing of the corpus's."""
    yield opened
    opened.page.keyboard.press("Escape")
    assert opened.complaints == []
    assert len(opened.requests) == 1
    assert opened.page.evaluate("window.ran") is None
    assert opened.page.locator("img, i, u, main script, dialog script").count() == 0


def sections(page):
    return page.eval_on_selector_all("section", "all => all.map(section => section.id)")


def test_every_section_has_its_charts_drawn(full):
    charted = sections(full.page)[1:]
    assert (
        " ".join(charted)
        == "tracked drift steps stability robustness groups clouds corpus training"
    )
    for section in charted:
        figures = full.page.locator(f"#{section} figure:visible").all()
        assert figures, section
        for figure in figures:
            assert figure.locator("svg .role-mark > *").count() > 0, section


def test_the_findings_hold_only_the_shift_that_was_planted(full):
    shifts = full.page.locator("#findings [data-show-triple]").all_inner_texts()
    assert shifts == [f"{text.TARGET} moved toward {text.TO_WORD}"]
    assert full.page.locator("#findings .chips .word").first.inner_text() == text.TARGET
    assert "do not occur in the corpus: absent" in full.page.inner_text(".warnings")


def test_hostile_text_is_shown_as_it_is(full):
    assert "<u>hostile" in full.page.inner_text("h1")
    assert text.CATEGORY in full.page.inner_text("#triples")
    assert text.GROUPS["north"] in full.page.text_content("#pair")
    axes = full.page.locator("[data-part=positions] .role-axis-title").text_content()
    assert text.FROM_WORD in axes
    assert text.TO_WORD in axes


@pytest.mark.parametrize("word", [text.TARGET, text.TO_WORD, text.OTHER_WORDS["stone"], "{title}"])
def test_search_opens_a_words_story(full, hostile, word):
    story = full.search(word)
    rank = hostile.drift().filter(word=word)["rank"].item()
    expect(story).to_contain_text(f"Rank {rank} of")
    expect(story.locator("svg .role-mark.mark-symbol > path")).to_have_count(3)
    nearest = hostile.neighbors(word)["neighbor"].to_list()
    assert story.locator(".neighbors .word").all_text_contents() == nearest


@pytest.mark.parametrize("word", [text.TARGET, text.FROM_WORD, text.OTHER_WORDS["stone"]])
def test_a_story_marks_its_word_in_early_and_late_snippets(full, word):
    story = full.search(word)
    assert word in story.locator("mark").all_text_contents()
    sources = story.locator("cite").all_text_contents()
    assert (sources[0][:10], sources[-1][:10]) == ("2001 · <i>", "2005 · <i>")


def test_search_folds_what_is_typed_and_suggests_words(full):
    full.search(" CONSTRUCTOR ", heading="constructor")
    story = full.search("construct")
    expect(story).to_contain_text("not in the report")
    story.get_by_role("button", name="constructor").click()
    expect(story.locator("h2")).to_have_text("constructor")


def test_choosers_redraw_their_figures(full):
    page = full.page
    page.fill("#triple-filter", "[B]")
    page.locator("#triples tbody tr:visible a").click()
    expect(page.locator("[data-part=positions] figcaption")).to_contain_text("“constructor|[b]”")
    expect(page.locator("[data-part=neighbors] table")).to_have_count(2)
    page.fill("#triple-filter", "")
    page.select_option("#triple select", index=3)
    expect(page.locator("[data-part=note]")).to_contain_text("no vector for absent")
    expect(page.locator("#triple svg")).to_have_count(1)
    page.select_option("#triple select", index=0)
    expect(page.locator("[data-part=positions] figcaption")).to_contain_text("Moved toward")
    page.select_option("#pair", label=f"venue: toString against venue: {text.GROUPS['south']}")
    expect(page.locator("[data-pair]:visible svg")).to_contain_text(text.GROUPS["south"])
    page.locator("[data-cloud] select").first.select_option(label="2003, not accepted")
    expect(page.locator("[data-cloud] figcaption").first).to_contain_text("2003, not accepted")


def test_a_figure_saves_as_svg_with_its_title(full):
    with full.page.expect_download() as download:
        full.page.locator("#triples .save").click()
    words = "".join(ElementTree.parse(download.value.path()).getroot().itertext())
    assert "Tested slopes" in words
    assert "constructor: <!--" in words


def test_a_phone_needs_no_sideways_scrolling(full):
    full.page.set_viewport_size({"width": 360, "height": 700})
    assert full.page.evaluate("document.documentElement.scrollWidth") == 360


def test_sections_without_data_are_left_out(visit, bare, tmp_path):
    seen = visit(bare.report(tmp_path / "bare.html"))
    assert not {"tracked", "robustness", "groups", "training"} & set(sections(seen.page))
    assert seen.page.locator("#corpus figure").count() == 1
    expect(seen.search("Bank", heading="bank")).to_contain_text("Late uses")
    assert seen.complaints == []
