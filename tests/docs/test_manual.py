"""The manual's commands and queries run, and its reference is current."""

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import semwarehouse as sw
from semwarehouse.cli import app
from tests.command import run

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


@pytest.mark.long
def test_the_tutorial_supports_its_claim_and_every_recipe_answers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    script = "".join(blocks("tutorial.md", "sh"))
    done = subprocess.run(["sh", "-e", "-c", script], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert "<svg" in Path("energy.svg").read_text()
    with sw.open("speeches") as warehouse:
        trends = warehouse.sql("from coordinate_trends")
        assert len(trends) == 3 * 2
        for row in trends.filter(target="energy").to_dicts():
            assert row["verdict"] == f"toward {row['to_word']}" and row["q_value"] < 0.01
        assert trends.filter(target="justice", model="main")["verdict"][0] == "no detectable shift"
        early = warehouse.sql("from trend('energy', 'vigor', 'oil', until := 1909)")
        assert early["verdict"].item() == "no detectable shift"
        assert "“energy” lost the sense" in done.stdout
        real, dealt = re.search(r"words that changed +\d+ +(\d+) +\d+ +(\d+)", done.stdout).groups()
        assert int(real) > 200 and int(dealt) < 10
        for recipe in blocks("guides/recipes.md", "sql"):
            assert len(warehouse.sql(recipe)), recipe
    exec(blocks("reference/python.md", "python")[0], {})


@pytest.mark.long
def test_the_demo_prints_findings_and_supports_the_guides_study(tmp_path, monkeypatch):
    shown = run("demo", cwd=tmp_path).stdout
    assert "toward oil" in shown and "Which words changed most?" in shown
    assert shown.endswith("semwarehouse serve demo\n")
    assert "energy" in (tmp_path / "demo" / "report.html").read_text(encoding="utf-8")

    monkeypatch.chdir(tmp_path)
    with sw.open("demo") as warehouse:
        answers = [warehouse.sql(query) for query in blocks("guides/study.md", "sql")]
        Path("valence.csv").write_text("word,score\nhappiness,1\ndependency,-1\n")
        others = re.findall(r"\? \| `(\w+\(.*?\))`", page("guides/study.md"))
        assert [len(warehouse.sql(f"from {call}")) > 0 for call in others] == [True] * 5
    assert all(map(len, answers))
    _, places, trend, party, _, step, *_ = answers
    assert places["tested_projection"][:3].to_list() == pytest.approx([0.6] * 3, abs=0.3)
    assert places["tested_projection"][-1] == pytest.approx(-0.8, abs=0.3)
    assert trend["verdict"].item().startswith("toward programs")
    assert 100 * trend["tested_slope"].item() == pytest.approx(-1, abs=0.3)
    assert party["p_value"].item() > 0.05 > step["p_value"].item()
    assert step["frequency_ratio_low"].item() > 1
    exec(blocks("guides/study.md", "python")[0], {})
    assert "moved toward" in Path("figure.svg").read_text(encoding="utf-8")


def test_the_generated_reference_is_current():
    for name, generate in runpy.run_path(ROOT / "docs" / "make_reference.py")["PAGES"].items():
        assert page(f"reference/{name}") == generate(), "Run `make docs`."


def test_every_command_and_flag_is_documented():
    manual = "".join(file.read_text(encoding="utf-8") for file in PAGES)
    for name, command in typer.main.get_command(app).commands.items():
        assert f"`semwarehouse {name}" in page("reference/commands.md")
        flags = [p.opts[0] for p in command.params if p.opts[0].startswith("--")]
        assert [flag for flag in flags if flag not in manual] == []


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)
def test_links_lead_somewhere(file):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", file.read_text("utf-8")):
        linked = file.parent / target if target else file
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
