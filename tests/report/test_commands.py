import shutil

import pytest

from semwarehouse import SemwarehouseError
from semwarehouse.cli.plot import plot
from semwarehouse.cli.word import word
from tests.command import refusal, run
from tests.report import hostile as text


def test_report_writes_the_chosen_models_page_from_the_file_alone(hostile, tmp_path):
    shutil.copy(hostile.path / "warehouse.duckdb", tmp_path)
    out = tmp_path / "new" / "smooth.html"
    assert str(out) in run("report", tmp_path, "--model", "smooth", "--out", out).stdout
    page = out.read_text(encoding="utf-8")
    assert "Model smooth." in page
    assert "2 slices from" in page
    assert "<img/" not in page
    assert list(out.parent.iterdir()) == [out]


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
    run("plot", built, "positions", "bank", "river", "money", "--out", tmp_path / "bank.svg")
    assert "Moved toward money" in (tmp_path / "bank.svg").read_text(encoding="utf-8")
    assert ".svg or .png or .pdf" in refusal("plot", built, "drift", "--out", tmp_path / "a.gif")


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("pie", {}, "Use one of: positions"),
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


def test_word_prints_neither_control_codes_nor_markup(hostile, capsys):
    word(hostile.path, f"{text.OTHER_WORDS['stone']},[b]")
    story = capsys.readouterr().out
    assert "\x01" not in story
    assert "\n[b]: " in story
