import re
import shutil
from types import SimpleNamespace

import pytest

from semwarehouse import SemwarehouseError
from semwarehouse.cli.plot import plot
from semwarehouse.cli.report import report
from semwarehouse.cli.word import word
from semwarehouse.panels.story import Story
from tests.command import run
from tests.explorer import hostile as text


def test_report_writes_the_chosen_models_page_from_the_file_alone(hostile, tmp_path, capsys):
    shutil.copy(hostile.path / "warehouse.duckdb", tmp_path)
    out = tmp_path / "new" / "smooth.html"
    report(tmp_path, out, "smooth")
    assert str(out) in capsys.readouterr().out
    page = out.read_text(encoding="utf-8")
    assert '"model":"smooth"' in page
    assert '"slices":2,' in page
    assert "<img/" not in page
    assert list(out.parent.iterdir()) == [out]


@pytest.mark.rebuilds
def test_a_report_is_the_same_each_time(hostile, tmp_path):
    again = hostile.report(tmp_path / "again.html")
    assert again.read_bytes() == (hostile.path / "report.html").read_bytes()


def test_a_refused_report_replaces_nothing(warehouse, tmp_path):
    earlier = tmp_path / "report.html"
    earlier.write_text("earlier")
    for out, model, message in (
        (earlier, "other", "There is no model"),
        (warehouse.path / "warehouse.duckdb", None, "must end in .html"),
        (tmp_path, None, "is not a file"),
        (earlier / "inside.html", None, "Cannot write"),
    ):
        with pytest.raises(SemwarehouseError, match=message):
            warehouse.report(out, model=model)
    assert earlier.read_text() == "earlier"


def test_plot_saves_a_figure(built, tmp_path):
    plot(built, "positions", tmp_path / "bank.svg", ["bank", "river", "money"])
    assert "Moved toward money" in (tmp_path / "bank.svg").read_text(encoding="utf-8")
    with pytest.raises(SemwarehouseError, match=r"\.svg or \.png or \.pdf"):
        plot(built, "drift", tmp_path / "a.gif")


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("pie", {}, "Use one of: .*positions"),
        ("positions", {"words": ["bank"]}, "takes TARGET FROM TO"),
        ("drift", {"words": ["bank"]}, "takes no words"),
        ("drift", {"limit": 0}, "from 1 to 200"),
        ("corpus_size", {"limit": 3}, "takes no --limit"),
    ],
)
def test_plot_explains_a_mistake(built, tmp_path, kind, options, message):
    with pytest.raises(SemwarehouseError, match=message):
        plot(built, kind, tmp_path / "figure.svg", **options)
    assert not list(tmp_path.iterdir())


def test_word_tells_the_story_of_a_word_that_moved(built, warehouse):
    story = run("word", built, "Bank").stdout
    assert re.match(
        r"“bank” lost the sense \(.*\), \d\d+% to \d+% of its uses, and gained \(.*\), "
        r"\d+% to \d\d+%, mostly after 200[23]\.\n",
        story,
    )
    assert "Rank 1 of" in story
    assert "changed more than chance explains" in story
    assert "bank, from river to money: Moved toward money" in story
    last = warehouse.neighbors("bank", 8).filter(slice="2005")["neighbor"]
    assert ", ".join(last) in story
    early, late = story.split("Early uses")[1].split("Late uses")
    assert (early.count("  2001  "), late.count("  2005  ")) == (3, 3)


def test_word_tells_what_there_is_of_a_word_used_once(bare, capsys):
    word(bare.path, "hapax")
    story = capsys.readouterr().out
    assert "hapax: 1 occurrence " in story
    assert "not among the ranked words" in story
    assert "Hapax." in story.split("Uses")[1]
    with pytest.raises(SemwarehouseError, match="Did you mean: bank"):
        word(bare.path, "bnak")
    with pytest.raises(SemwarehouseError, match="Did you mean: hapax"):
        word(bare.path, "hapxa")


@pytest.mark.parametrize(
    ("facts", "opening"),
    [
        (
            {"q_value": None, "is_detected": False},
            "“w” was not tested: too few documents have it (7 uses)",
        ),
        ({"q_value": 0.4, "is_detected": False}, "No change was detected"),
        ({"size": "slight"}, "“w” changed only slightly"),
        ({}, "“w” changed in 2003 only, by a large amount: it came to be used less like (a) and"),
        ({"before": [], "after": []}, "“w” changed in 2003 only, by a large amount."),
    ],
)
def test_a_story_opens_by_saying_how_much_and_when_or_that_it_is_untested(facts, opening):
    usual = {"q_value": 1e-9, "is_detected": True, "size": "large", "count": 7}
    usual |= {"driver": "general", "driver_detail": None, "told_by": "neighbours"}
    row = usual | {"when": "in 2003 only", "before": ["a"], "after": ["b"]} | facts
    rows = {"word_facts": [row], "word_changes": [row]}
    stored = {"has_text": True, "is_batch": True, "encoder": "corpus", "_computed": {}}
    stories = SimpleNamespace(**stored, rows=lambda query, _: rows.get(query, []))
    assert Story(stories, "w").headline().startswith(opening)


def test_word_prints_neither_control_codes_nor_markup(hostile, capsys):
    word(hostile.path, f"{text.OTHER_WORDS['stone']},[b]")
    story = capsys.readouterr().out
    assert "\x01" not in story
    assert "\n[b]: " in story
