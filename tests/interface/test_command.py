import csv
import io
import json

import polars as pl
import pytest
import typer
from rich.console import Console

from semwarehouse.cli import app
from semwarehouse.cli.terminal import print_table
from tests.command import refusal, run
from tests.corpora import QUICK_FLAGS

COMMANDS = typer.main.get_command(app).commands


@pytest.mark.parametrize("name", COMMANDS)
def test_each_help_has_an_example(name):
    assert f"semwarehouse {name} " in COMMANDS[name].help.partition("Example")[2]


def test_completion_is_offered():
    assert "--install-completion" in run("--help").stdout


def test_query_formats(built, tmp_path):
    query = "select slice, sum(documents) as n, [1.5::double] as list from slices"
    query += " group by all order by 1"
    assert run("query", built, query).stdout.split()[-3:] == ["2005", "150", "[1.5]"]
    rows = json.loads(run("query", built, query, "--format", "json").stdout)
    assert rows[0] == {"slice": "2001", "n": 150, "list": [1.5]}
    run("query", built, query, "--out", tmp_path / "rows.parquet")
    assert len(pl.read_parquet(tmp_path / "rows.parquet")) == 5


def test_csv_cannot_hold_a_formula(built):
    texts = "['=1+1', '+a', '-a', '@a', ' =a', chr(9) || 'a', '-500', 'a=b']"
    query = f'select unnest({texts}) as "=name", -1.5 as number, [1, 2] as list'
    header, *rows = csv.reader(io.StringIO(run("query", built, query, "--format", "csv").stdout))
    assert header == ["'=name", "number", "list"]
    assert [row[0] for row in rows] == ["'=1+1", "'+a", "'-a", "'@a", "' =a", "'\ta", "-500", "a=b"]
    assert rows[0][1:] == ["-1.5", "[1, 2]"]


@pytest.mark.parametrize("width", [30, 200])
def test_tables_show_all_text_as_text_at_any_width(width):
    frame = pl.DataFrame({"[b]name": ["[/red]\x1b[2J"], **{f"column{n}": [n] for n in range(9)}})
    screen = io.StringIO()
    print_table(frame, Console(file=screen, width=width))
    assert all(text in screen.getvalue() for text in ["[/red]", *frame.columns])
    assert "\x1b" not in screen.getvalue()


def test_tables_show_early_dates_and_intervals(built):
    shown = run("query", built, "select date '0001-01-01' - 800, interval 2 days").stdout
    assert "-0002-10-24" in shown and "2 days" in shown


def test_query_mistakes(built):
    assert "slope" in refusal("query", built, "select slop from coordinate_trends")
    assert "--format" in refusal("query", built, "from slices", "--out", "rows.xlsx")
    assert "part of the warehouse" in refusal(
        "query", built, "from slices", "--format", "csv", "--out", built / "warehouse.duckdb"
    )


def test_info(built):
    shown = run("info", built).stdout
    assert all(text in shown for text in ("least-squares", "2005", "Too small", "drift_rankings"))


def test_dry_run_shows_the_plan_and_writes_nothing(built, corpus, tmp_path):
    source = built.parent / "corpus.parquet"
    shown = run("build", source, "--out", tmp_path / "out", "--dry-run", *QUICK_FLAGS).stdout
    assert "text = text, date = year" in shown
    assert ["2003", "150", "14400"] in [line.split() for line in shown.splitlines()]
    assert any(text.lower().split(".")[0] in shown for text in corpus["text"])
    assert "Estimated time to build: about" in shown
    assert not list(tmp_path.iterdir())
