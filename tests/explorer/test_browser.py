"""The pages as a reader meets them in a real browser, from the report and from the server."""

import csv
import json
import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.corpora import WORDS
from tests.explorer import hostile as text
from tests.explorer.test_server import ENDLESS

AXIS = {"target": text.TARGET, "from": text.FROM_WORD, "to": text.TO_WORD}
COUNTS = "select slice, count from word_counts where model = 'main' and word = ?"
SEARCH = "[role=search] input"


@pytest.fixture(scope="module")
def visits(visit, hostile, served):
    return {"report": visit((hostile.path / "report.html").as_uri()), "live": visit(served)}


def unharmed(seen):
    """After whatever a test does, the page has still run and fetched nothing of the corpus's."""
    yield seen
    assert [each for each in seen.complaints if "status of 400" not in each] == []
    assert all(url.startswith(seen.url) for url in seen.requests)
    assert seen.page.evaluate("window.ran") is None
    assert seen.page.locator("img, u, main script").count() == 0


@pytest.fixture
def report(visits):
    yield from unharmed(visits["report"])


@pytest.fixture
def live(visits):
    yield from unharmed(visits["live"])


@pytest.mark.parametrize(
    ("name", "params", "charts"),
    [
        ("word", {"word": text.TARGET}, 2),
        ("axis", AXIS, 3),
        ("axis", AXIS | {"view": "paper"}, 4),
        ("axis", {}, 1),
        ("rankings", {"list": "steps"}, 1),
        ("groups", {}, 1),
        ("corpus", {}, 7),
    ],
)
def test_a_page_has_its_charts_and_fits_a_phone(report, name, params, charts):
    report.page.set_viewport_size({"width": 360, "height": 700})
    figures = report.open(name, **params).locator("figure:visible").all()
    assert len(figures) == charts
    for figure in figures:
        assert figure.locator("svg .role-mark > *").count() > 0
        assert figure.locator(".tools button").all_inner_texts() == [
            "Query",
            "Save CSV",
            "Save SVG",
        ]
        assert figure.locator(".chart").evaluate("(c) => c.scrollWidth <= c.clientWidth + 1")
    assert report.page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_report_and_the_server_tell_the_same_overview(report, live, hostile):
    report.page.set_viewport_size(live.page.viewport_size)
    told = [seen.open("overview").locator("section").all_inner_texts() for seen in (report, live)]
    assert told[0][:2] == told[1][:2]
    main = report.page.locator("main")
    assert hostile.path.name in main.locator("h1").inner_text()
    assert main.locator("td.headword").first.inner_text() == text.TARGET
    assert main.locator(".findings li").all_inner_texts() == [
        f"{text.TARGET} between {text.FROM_WORD} and {text.TO_WORD}: toward {text.TO_WORD}"
    ]
    assert "do not occur in the corpus: absent" in main.locator(".warnings").inner_text()


@pytest.mark.parametrize("word", [text.TARGET, text.TO_WORD, text.OTHER_WORDS["stone"], "{title}"])
def test_search_opens_a_word_and_the_focus_follows(report, hostile, word):
    report.open("overview")
    report.enter(SEARCH, word)
    main = report.page.locator("main")
    expect(main.locator("h1")).to_be_focused()
    expect(main).to_contain_text(f"Rank {hostile.drift().filter(word=word)['rank'].item()} of")
    nearest = hostile.neighbors(word)["neighbor"].to_list()
    assert main.locator(".near .word").all_text_contents() == nearest
    if word == text.TARGET:
        assert word in main.locator("mark").all_text_contents()
        assert main.locator("cite").last.text_content().startswith("2005 · <i>")
    else:
        assert (word in main.locator("mark").all_text_contents()) or main.locator(
            ".abridged"
        ).count()


def test_search_helps_with_a_misspelling_and_a_phrase(report, live):
    report.enter(SEARCH, "consturctor")
    report.click(report.page.locator("main .chips a"))
    expect(report.page.locator("h1")).to_have_text("constructor")
    report.page.fill(SEARCH, "[b], constr")
    expect(report.page.locator("#words option")).to_have_attribute("value", "[b], constructor")
    live.enter(SEARCH, "the constructor")
    live.click(live.page.get_by_role("link", name="read every line"))
    expect(live.page.locator("td.match").first).to_have_text("the constructor")


def test_a_filter_matches_whole_words_and_survives_back_and_reload(report):
    page, words = report.page, report.page.locator("td.headword")
    report.open("rankings")
    report.enter("main [name=word]", "struct")
    expect(words).to_have_count(0)
    expect(page.locator("main [name=word]")).to_be_focused()
    report.enter("main [name=word]", "constr*")
    report.click(words.locator("a"))
    with report.turning():
        page.go_back()
    page.reload()
    expect(words).to_have_text(["constructor"])
    expect(page.locator("main [name=word]")).to_have_value("constr*")


def test_a_ranking_is_sorted_and_filtered_as_the_view_has_it(report, hostile):
    ranked = hostile.drift().sort("count", descending=True, maintain_order=True)
    least = ranked["count"][9]
    report.open("rankings", uses=least)
    report.click(report.page.get_by_label("Sort by Uses"))
    expected = ranked.filter(ranked["count"] >= least)["word"].to_list()
    assert report.page.locator("td.headword").all_text_contents() == expected
    large = ranked.filter(size="large").sort("rank")["word"].to_list()
    assert report.open("rankings", size="large").locator("td.headword").all_text_contents() == large


@pytest.mark.long
def test_a_sense_or_a_period_opens_its_lines_and_a_line_its_passage(live, hostile):
    live.click(live.open("word", word=text.TARGET).locator(".senses a"))
    assert "sense=" in live.page.url
    expect(live.page.locator("td.match").first).to_have_text(text.TARGET)
    live.click(live.open("word", word=text.TARGET).locator(".neighbours .period a"))
    count = hostile.sql(
        "select count from word_counts where word = ? and slice = '2001'", [text.TARGET]
    )
    expect(live.page.get_by_role("status")).to_contain_text(f"{count.item():,} lines")
    live.click(live.page.locator("td.match a"))
    expect(live.page.locator(".passage mark")).to_have_text(text.TARGET)
    expect(live.page.locator("h1")).to_contain_text("<i>2001")


@pytest.mark.long
def test_a_word_that_differs_by_group_shows_how(report, live):
    word, west = text.OTHER_WORDS["pebble"], text.GROUPS["west"]
    pair = json.dumps(["venue", text.GROUPS["north"], west], separators=(",", ":"))
    report.click(report.open("groups", pair=pair, word=word).locator("td.headword a"))
    part = report.page.locator("section.groups")
    expect(part).to_contain_text(f"used differently in “venue: {text.GROUPS['north']}” and")
    in_the_west = part.locator(f".columns > div:has(h3:has-text('{west}'))")
    assert in_the_west.locator(".chips > *").first.inner_text() in WORDS[4:6]
    live.click(live.open("word", word=word).locator("section.groups .chips a"))
    assert "column=venue" in live.page.url
    expect(live.page.locator("td.match").first).to_have_text(word)


def test_any_axis_can_be_typed_and_is_called_exploratory(live, report):
    main = live.open("axis", target=text.TARGET)
    live.page.fill("[name=from]", text.FROM_WORD)
    live.enter("[name=to]", f"{text.TO_WORD}, {{title}}")
    expect(main.locator(".verdict")).to_contain_text("Moved toward")
    expect(main.locator(".exploratory code")).to_contain_text("semwarehouse track")
    assert text.FROM_WORD[:9] in main.locator("figure svg").first.text_content()
    assert main.locator(".near .after").count() > 0
    expect(report.open("axis", **AXIS | {"to": "[b]"})).to_contain_text("semwarehouse serve")


@pytest.mark.long
def test_a_figure_saves_itself_and_its_rows_and_its_query_runs(live):
    figure = live.open("word", word=text.OTHER_WORDS["pebble"]).locator("figure").last
    svg = ElementTree.parse(live.saved(figure.get_by_text("Save SVG")))
    assert "Frequency of “[b]”" in "".join(svg.getroot().itertext())
    with live.saved(figure.get_by_text("Save CSV")).open(encoding="utf-8") as file:
        assert [row["slice"] for row in csv.DictReader(file)] == ["2001", "2003", "2005"]
    figure.get_by_text("Query").click()
    live.click(figure.get_by_text("Open in the SQL console"))
    expect(live.page.locator("tbody tr")).to_have_count(3)


@pytest.mark.long
def test_a_saved_axis_stands_alone(live):
    to = [text.TO_WORD, "{title}", *map(str, WORDS[1, 2:12])]
    main = live.open("axis", **AXIS | {"to": ", ".join(to), "since": 2003})
    svg = ElementTree.parse(live.saved(main.get_by_text("Save SVG")))
    said = " ".join(" ".join(svg.getroot().itertext()).split())
    for part in (", ".join(to), "exploratory", "the years from 2003"):
        assert part in said
    assert "|" not in main.locator("figcaption").first.inner_text()


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("to", "[b], natural gas", "“natural gas” is not one word"),
        ("to", "", "Name a word for this end"),
        ("from", text.TARGET, "cannot be an end too"),
        ("target", "consturctor", "Did you mean: constructor"),
    ],
)
def test_an_axis_has_the_cause_of_a_mistake_beside_its_field(live, field, typed, cause):
    main = live.open("axis", **AXIS | {field: typed})
    expect(main.locator(f".field:has([name={field}]) .problem")).to_contain_text(cause)
    assert main.locator(".problem, figure").count() == 1


@pytest.mark.long
def test_a_sense_is_named_in_its_filter_and_does_not_outlast_its_word(live):
    sense = live.open("word", word=text.TARGET).locator(".senses a").first
    label = sense.inner_text()
    live.click(sense)
    expect(live.page.locator("main .chips a").first).to_contain_text(label)
    live.enter("main [name=word]", "the constructor")
    assert "sense=" not in live.page.url
    expect(live.page.locator("td.source").first).to_contain_text(re.compile(r"(200\d) · <i>\1-"))


@pytest.mark.long
def test_a_refused_filter_shows_no_lines_and_names_no_flag(live):
    for params in ({"slice": "1999"}, {"sort": "up"}, {"sense": 9}, {"column": "x", "value": "y"}):
        main = live.open("lines", word=text.TARGET, **params)
        assert main.locator("table, blockquote").count() == 0
        assert "--" not in main.locator(".caution").inner_text()
    for name in ("overview", "corpus"):
        assert not re.search(r" --\w", live.open(name).inner_text())


@pytest.mark.long
def test_a_passage_has_its_word_in_view_and_a_way_back(live):
    live.page.set_viewport_size({"width": 390, "height": 500})
    lines = live.open("lines", word="constructor", sort="left", page=2)
    first = lines.locator("tbody tr").first.inner_text()
    live.click(lines.locator("td.match a").last)
    expect(live.page.locator(".passage mark")).to_be_in_viewport()
    expect(back := live.page.get_by_text("Back to the lines")).to_be_in_viewport()
    live.click(back)
    assert lines.locator("tbody tr").first.inner_text() == first
    live.page.set_viewport_size({"width": 1280, "height": 720})


def test_a_year_in_a_ranking_chooses_its_period(report):
    main = report.open("rankings", list="steps", since=2002, until=2004)
    assert [main.locator(f"[name={end}]").input_value() for end in ("since", "until")] == [
        "2003"
    ] * 2
    assert set(main.locator("td[data-name=When]").all_inner_texts()) == {"2001 → 2003"}


@pytest.mark.long
def test_values_can_be_read_by_key_and_by_touch(visit, served, hostile):
    seen = visit(served, viewport={"width": 390, "height": 800}, has_touch=True)
    figure = seen.open("word", word="constructor").locator("figure:has-text('Frequency of')")
    counts = dict(hostile.sql(COUNTS, ["constructor"]).rows())
    figure.locator(".chart").press("ArrowRight")
    expect(figure.locator(".readout")).to_contain_text(f"2001 · uses: {counts['2001']}")
    figure.locator(".chart").tap(position={"x": 300, "y": 150})
    expect(figure.locator(".readout")).to_contain_text(f"2005 · uses: {counts['2005']}")
    with seen.turning():
        figure.locator(".chart").press("Enter")
    expect(seen.page.get_by_role("status")).to_contain_text(f"{counts['2005']} lines")
    seen.page.close()


def test_back_keeps_the_focus_and_an_arrow_in_a_list_runs_nothing(live):
    page = live.page
    link = live.open("rankings").locator("td.headword a").nth(3)
    with live.turning():
        link.press("Enter")
    with live.turning():
        page.go_back()
    expect(link).to_be_focused()
    before, size = page.url, page.locator("[name=size]")
    size.press("ArrowDown")
    size.press("ArrowDown")
    assert page.url == before
    with live.turning():
        size.press("Enter")
    assert "size=large" in page.url
    expect(size).to_be_focused()


@pytest.mark.long
def test_a_group_has_one_colour_and_always_its_lines(live):
    main = live.open("word", word="constructor")
    expect(main.locator("section.groups")).to_contain_text("no difference was detected")
    colour = "(part) => getComputedStyle(part).backgroundColor"
    swatch = main.locator("h3:has-text('toString') .swatch").evaluate(colour)
    live.click(main.get_by_text("Read its lines in “venue: toString”"))
    expect(main.locator("[name=value]")).to_have_value("toString")
    dots = live.open("axis", **AXIS).locator(".role-mark.mark-symbol [aria-label*=toString]")
    expect(dots.first).to_have_css("fill", swatch)
    assert live.open("groups").locator(".misses .badge").all_inner_texts() == ["not detected"] * 10


@pytest.mark.long
def test_a_word_is_compared_by_a_column_that_was_no_split(live, hostile):
    main = live.open("word", word="constructor")
    with live.turning():
        main.locator("[name=column]").select_option("authors")
    expect(main.locator(".comparison .lead")).to_contain_text("No difference by authors")
    live.click(main.locator(".comparison .chips a:has-text('author 2')"))
    lines = hostile.concordance("constructor", where="authors like '%author 2'")
    expect(main.get_by_role("status")).to_contain_text(f"{len(lines)} lines")


@pytest.mark.long
def test_a_study_takes_pasted_lists_and_is_its_address(live, hostile):
    main = live.open("studies", study="projection_trend")
    main.locator("[data-fills=words]").select_option("weat_math")
    expect(main.locator("[name=words]")).to_have_value("weat_math")
    main.locator("[name=words]").fill(f"{text.TARGET}\nabsent\n")
    main.locator("[name=from_words]").fill(" ".join(WORDS[0, 2:6]))
    live.click(main.get_by_role("button", name="Show"))
    expect(main.locator(".field:has([name=to_words]) .problem")).to_be_visible()
    main.locator("[name=to_words]").fill(str(WORDS[1, 2:6].tolist()))
    live.click(main.get_by_role("button", name="Show"))
    live.page.reload()
    expect(main.locator(".lead")).to_contain_text(f"moved toward “{WORDS[1, 2]}")
    expect(main.locator(".caution")).to_contain_text("absent")
    expect(main.locator("figure svg")).to_be_visible()
    query = main.locator("figure pre").text_content()
    assert hostile.sql(query)["tested_slope"].item() < 0


@pytest.mark.long
def test_the_console_keeps_what_is_typed_stops_and_runs_nothing_twice(live):
    page, box = live.page, live.page.locator("textarea")
    live.open("sql", query="select 1")
    box.fill(ENDLESS)
    page.get_by_role("button", name="Run").click()
    expect(page.get_by_role("status")).to_have_text("Running…")
    box.fill(long := f"select length('{'x' * 100_000}') as n")
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("alert")).to_have_text("The query was stopped.")
    expect(box).to_have_value(long)
    live.click(page.get_by_role("button", name="Run"))
    expect(page.locator("tbody td")).to_have_text("100000")
    asked = len(live.requests)
    with live.turning():
        page.go_back()
    expect(page.get_by_role("alert")).to_have_text("The query was stopped.")
    assert len(live.requests) == asked


@pytest.mark.long
def test_a_second_model_has_its_own_periods_on_every_page(live):
    live.click(live.open("overview").get_by_text("Model smooth"))
    live.click(live.page.locator("td.headword a"))
    periods = live.page.locator(".neighbours .period a")
    labels = periods.all_inner_texts()
    assert len(labels) == 2
    live.click(periods)
    assert "model=smooth" in live.page.url
    expect(live.page.locator("[name=slice]")).to_have_value(labels[0])
    expect(live.page.locator("td.match").first).to_be_visible()


@pytest.mark.long
def test_a_saved_cell_is_no_formula(live):
    main = live.open("sql", query="select '=1+1' as a, -1 as b, '<u>\"x\",' as c")
    saved = live.saved(main.get_by_text("Save CSV")).read_text(encoding="utf-8")
    assert saved == 'a,b,c\n\'=1+1,-1,"<u>""x"","\n'


def test_charts_follow_a_dark_page_but_not_into_print(report):
    label = report.open("word", word="constructor").locator(".role-axis-label text").first
    inks = []
    for media in ("screen", "print"):
        report.page.emulate_media(media=media, color_scheme="dark")
        inks.append(report.page.evaluate("getComputedStyle(document.body).color"))
        expect(label).to_have_css("fill", inks[-1])
    report.page.emulate_media(media="screen", color_scheme="light")
    assert inks[0] != inks[1]


@pytest.mark.long
def test_what_a_warehouse_lacks_is_left_out(visit, bare, tmp_path):
    seen = visit(bare.report(tmp_path / "bare.html").as_uri())
    assert "Groups" not in seen.page.inner_text("nav")
    assert seen.open("corpus").locator("figure").count() == 3
    expect(seen.open("word", word="Bank").locator("h1")).to_have_text("bank")
    expect(seen.open("axis")).to_contain_text("None is tracked")
    assert seen.complaints == []
