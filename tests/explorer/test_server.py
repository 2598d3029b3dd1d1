"""The server's guards, and what it does as the warehouse under it changes or lacks things."""

import http.client
import json
import shutil
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from urllib.parse import urlencode, urlsplit

import psutil
import pytest

import semwarehouse as sw
from semwarehouse import SemwarehouseError
from semwarehouse.explorer import console, pages
from semwarehouse.explorer.guarded import GuardedDatabase
from semwarehouse.explorer.live import Live
from semwarehouse.explorer.pages import studies
from semwarehouse.explorer.server import listening

ENDLESS = "select sum(hash(range)) from range(1000000000000)"


def get(url, path, method="GET", **headers):
    with closing(http.client.HTTPConnection(urlsplit(url).netloc)) as connection:
        connection.request(
            method, path, headers={k.replace("_", "-"): v for k, v in headers.items()}
        )
        response = connection.getresponse()
        return response.status, response.read().decode()


@pytest.fixture(scope="module")
def live(built):
    with closing(Live(built)) as opened:
        yield lambda name, **params: opened.answer(name, params)["page"]


def test_it_listens_on_loopback_and_answers_only_to_its_own_names(served):
    port = urlsplit(served).port
    assert served == f"http://127.0.0.1:{port}/"
    assert get(served, "/", Host=f"localhost:{port}")[0] == 200
    for path in ("/", "/page/overview"):
        assert get(served, path, Host=f"elsewhere.invalid:{port}")[0] == 400
    assert get(served, "/page/overview", Sec_Fetch_Site="cross-site")[0] == 403
    assert get(served, "/page/overview", "POST")[0] == 405
    assert get(served, "/warehouse.duckdb")[0] == 404


def test_a_mistake_is_a_refusal_with_its_cause(served):
    status, body = get(served, "/page/overview?model=other")
    assert status == 400
    assert "The models are: main, smooth" in json.loads(body)["page"]["refusal"]


def test_a_port_in_use_is_explained(built):
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        pytest.raises(SemwarehouseError, match="Choose another --port"),
        listening(built, taken.getsockname()[1]),
    ):
        pass


@pytest.mark.parametrize(
    ("name", "params", "message"),
    [
        ("word", {"word": "bnak"}, "Did you mean: bank"),
        ("studies", {"study": "pie"}, "no study"),
        ("word", {"word": "\0"}, "NUL"),
        ("word", {}, "Name a word"),
        ("axis", {"target": "bank", "from": "river", "to": "River"}, "two different ends"),
        ("axis", {"target": "bank", "from": "river", "to": "money", "since": "x"}, "whole number"),
        ("lines", {"word": "bank", "since": "2005", "until": "2001"}, "Swap them"),
        ("passage", {}, "from a line"),
        ("nothing", {}, "no such page"),
    ],
)
def test_a_page_explains_a_mistake(live, name, params, message):
    assert message in live(name, **params)["refusal"]


def test_a_word_that_was_not_ranked_is_tested_now_or_called_too_rare(bare):
    before = sorted(bare.path.rglob("*"))
    unranked = bare.sql("select word from word_counts anti join drift_rankings using (word)")
    assert "pebble" in unranked["word"]
    with closing(Live(bare.path)) as live:
        pebble, hapax = (live.answer("word", {"word": w})["page"] for w in ("pebble", "hapax"))
    assert "In a test of it alone (p" in pebble["headline"]
    assert pebble["sections"]["senses"]["rows"] and "command" not in pebble["sections"]["senses"]
    assert "too few documents have it for a test (1 use)" in hapax["headline"]
    assert not hapax["sections"]["collocates"]["is_tested"]
    assert sorted(bare.path.rglob("*")) == before


def test_an_untracked_axis_has_the_macros_figures_and_its_track_command(live, warehouse):
    page = live("axis", target="Bank", to="money, loan", since="2002", **{"from": "river"})
    trend = warehouse.sql(page["test_sql"]).row(0, named=True)
    assert "since := 2002" in page["test_sql"]
    assert page["track"].startswith("semwarehouse track ")
    assert "bank river" in page["track"]
    drawn = page["positions"]["tested"]["columns"]
    assert drawn["chosen"] == [False, True, True, True, True]
    assert drawn["fitted"][0] is None
    assert drawn["fitted"][2] - drawn["fitted"][1] == pytest.approx(trend["tested_slope"], abs=1e-4)


def exhibits(part):
    if isinstance(part, dict) and part.get("sql"):
        yield part
    elif isinstance(part, dict | list):
        for each in part.values() if isinstance(part, dict) else part:
            yield from exhibits(each)


def test_every_query_that_is_shown_runs_and_gives_the_rows_drawn(live, warehouse):
    word = live("word", word="bank")
    shown = [word, live("axis", target="bank", to="money", **{"from": "river"})]
    found = {each["sql"]: each for each in exhibits(shown + [live(name) for name in pages.FIXED])}
    assert len(found) > 20
    for query, exhibit in found.items():
        assert len(warehouse.sql(query)) or not (exhibit.get("rows") or exhibit.get("columns"))
    for figure, column in (
        (word["sections"]["counts"], "per_million"),
        (word["sections"]["senses"]["figure"], "share"),
    ):
        expected = warehouse.sql(figure["sql"])[column].to_list()
        assert figure["columns"][column] == pytest.approx(expected, rel=1e-3)


@pytest.mark.rebuilds
def test_it_blocks_no_build_and_picks_up_the_new_warehouse(folder):
    asked = {"target": "loan", "from": "river", "to": "money"}
    with closing(Live(folder)) as live, sw.open(folder) as warehouse:
        before = live.answer("axis", asked)
        warehouse.track(*asked.values(), quiet=True)
        after = live.answer("axis", asked)
    assert (bool(before["page"]["track"]), after["page"]["track"]) == (True, None)
    assert before["site"]["edition"] != after["site"]["edition"]


def test_the_file_alone_has_every_page_but_the_lines(built, tmp_path):
    shutil.copy(built / "warehouse.duckdb", tmp_path)
    with closing(Live(tmp_path)) as live:
        assert live.answer("word", {"word": "bank"})["page"]["sections"]["usages"]["rows"]
        assert "warehouse.duckdb alone" in live.answer("lines", {"word": "bank"})["page"]["refusal"]
        (tmp_path / "warehouse.duckdb").unlink()
        assert "no warehouse" in live.answer("overview", {})["page"]["refusal"]


def every_page(folder, omission):
    """Each page answers, and says what is missing. Gives those of "bank" and of its axis."""
    with closing(Live(folder)) as live:
        answers = {name: live.answer(name, {}) for name in pages.FIXED}
        answers["word"] = live.answer("word", {"word": "bank"})
        answers["axis"] = live.answer("axis", {"target": "bank", "from": "shore", "to": "loan"})
        assert "refusal" in live.answer("lines", {"word": "bank"})["page"]
    for answer in answers.values():
        assert "refusal" not in answer["page"]
        assert omission in answer["site"]["omissions"][0]
    assert list(answers["axis"]["page"]["positions"]) == ["paper"]
    assert answers["overview"]["page"]["changed"]["rows"][0]["word"] == "bank"
    return answers["word"]["page"], answers["axis"]["page"]


def test_imported_vectors_are_shown_as_untested(warehouse, tmp_path):
    files = [tmp_path / f"{year}.vec" for year in (2001, 2005)]
    for file in files:
        warehouse.keyed_vectors(file.stem).save_word2vec_format(str(file))
    sw.import_vectors(files, tmp_path / "out", jobs=1, quiet=True).close()
    word, axis = every_page(tmp_path / "out", "without their text")
    assert word["headline"].startswith("“bank” was not tested")
    assert "counts" not in word["sections"] and axis["verdict"].startswith("Not tested")


@pytest.mark.parametrize(
    "query",
    [
        "from read_text('{file}')",
        "from '{file}'",
        "from glob('{folder}/*')",
        "copy (select 1) to '{folder}/made.csv'",
        "copy (pivot slices on slice using max(documents)) to '{folder}/made.csv'",
        "attach '{folder}/made.duckdb'",
        "create table memory.made as select 1",
        "delete from staging.models",
        "set enable_external_access = true",
        "select 1; select 2",
        "",
    ],
)
def test_the_console_reads_only_the_warehouse_and_writes_nothing(built, tmp_path, query):
    (file := tmp_path / "private.csv").write_text("a\nsecret\n")
    answer = console.answer(built, query.format(file=file, folder=tmp_path))
    assert list(answer) == ["refusal"]
    assert list(tmp_path.iterdir()) == [file]


def test_the_settings_are_locked(built):
    with (
        closing(GuardedDatabase(built)) as database,
        pytest.raises(SemwarehouseError, match="lock"),
    ):
        database.sql("set memory_limit = '100GB'")


def test_the_console_cuts_rows_and_values_and_takes_any_type(built):
    query = "select range as n, n, repeat('x', 5000), 'nan'::double, 2.5, [date '0000-01-01']"
    answer = console.run(built, f"{query}, 9007199254740993 from range(1000000000000)")
    assert (len(answer["rows"]), answer["is_cut"]) == (console.MAX_ROWS, True)
    _, _, text, *others = answer["rows"][0]
    assert len(text) == console.MAX_CHARACTERS + 1
    assert others == ["nan", 2.5, "['0001-01-01 (BC)']", "9007199254740993"]
    assert console.answer(built, "pivot slices on slice using max(documents)")["rows"]


@pytest.mark.long
def test_a_new_query_ends_the_old_and_so_does_leaving(served):
    asked = f"/page/sql?{urlencode({'query': ENDLESS})}"

    def is_running():
        return any(console.__name__ in " ".join(each.cmdline()) for each in children())

    def children():
        return [each for each in psutil.Process().children() if each.status() != "zombie"]

    def wait_until(running):
        deadline = time.monotonic() + console.MAX_SECONDS / 2
        while time.monotonic() < deadline:
            with suppress(psutil.Error):
                if is_running() == running:
                    return
            time.sleep(0.02)
        pytest.fail(f"The query's process should be running: {running}.")

    with ThreadPoolExecutor() as threads:
        old = threads.submit(get, served, asked)
        wait_until(running=True)
        assert json.loads(get(served, "/page/sql?query=select+7")[1])["page"]["rows"] == [[7]]
        assert "was stopped" in old.result()[1] and "seconds" not in old.result()[1]
    with closing(http.client.HTTPConnection(urlsplit(served).netloc)) as connection:
        connection.request("GET", asked)
        wait_until(running=True)
    wait_until(running=False)


@pytest.mark.parametrize(
    "pasted",
    ["he\r\nthe man\r\n", "he, the man,", "he;the man", "he\tthe man", "['he', 'the man']"],
)
def test_a_list_is_read_as_it_was_pasted(pasted):
    assert studies.listed_words(pasted.strip()) == ["he", "the man"]


def test_a_lexicon_is_read_or_its_line_is_named():
    assert studies.lexicon("word\tscore\ngood\t1,5\nso bad, −2") == {"good": "1.5", "so bad": "-2"}
    with pytest.raises(SemwarehouseError, match="not “bad”"):
        studies.lexicon("good 1\nbad")


def test_a_query_is_stopped_at_its_time_or_memory(built):
    with pytest.raises(SemwarehouseError, match=r"more than 0\.2 seconds"):
        console.run(built, ENDLESS, seconds=0.2)
    with pytest.raises(SemwarehouseError, match="more than 30 MB"):
        console.run(built, ENDLESS, megabytes=30)
    with closing(GuardedDatabase(built)) as database:
        with pytest.raises(SemwarehouseError, match="seconds"), database.limited(0.05):
            database.sql(ENDLESS)
        assert database.sql("select 1").item() == 1
