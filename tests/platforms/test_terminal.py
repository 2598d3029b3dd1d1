import errno
import os
import shlex
import sys
from contextlib import closing

import duckdb
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semwarehouse import SemwarehouseError
from semwarehouse.charts import files
from semwarehouse.cli.terminal import guarded
from semwarehouse_ingestion import optional
from semwarehouse_ingestion.engine.executors.local import LocalExecutor
from semwarehouse_ingestion.engine.progress import Reporter
from semwarehouse_ingestion.engine.tasks import Task
from semwarehouse_ingestion.printing import printable, shell_argument
from tests.command import run

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits or locales")
ESCAPE = "a\x1b[2Jb\x9b\udcff"


def ending(error):
    with pytest.raises(SystemExit) as ended, guarded():
        raise error
    return str(ended.value)


def test_control_codes_are_text_in_notices_progress_and_errors(capsys):
    reporter = Reporter()
    reporter.notify(ESCAPE)
    with reporter.stage(ESCAPE, 1, ""):
        pass
    printed = capsys.readouterr().err + ending(SemwarehouseError(ESCAPE))
    assert printed.count("a\ufffd[2Jb\ufffd\ufffd") == 3


@settings(derandomize=True, database=None, max_examples=50)
@given(st.text(st.characters()))
def test_printable_text_can_be_encoded_and_keeps_its_letters(text):
    assert b"\x1b" not in printable(text).encode()
    assert list(filter(str.isalnum, printable(text))) == list(filter(str.isalnum, text))


@linux
@pytest.mark.rebuilds
def test_an_ascii_locale_reads_and_prints_any_word(folder, tmp_path):
    moved = folder.rename(tmp_path / "café")
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "ascii"}
    shown = run("query", moved, "select upper('naïve')", env=os.environ | locale, encoding="utf-8")
    assert "NAÏVE" in shown.stdout


@pytest.mark.parametrize(
    "error",
    [
        MemoryError(),
        duckdb.OutOfMemoryException("could not allocate block"),
        SemwarehouseError("Out of Memory Error: failed to allocate\nSET threads=X"),
        OSError(errno.ENOMEM, "mmap"),
        ImportError("libllvmlite.so: failed to map segment from shared object"),
        RuntimeError("can't start new thread"),
    ],
)
def test_lack_of_memory_is_one_message(error):
    assert ending(error).startswith("Error: Out of memory")


def test_an_argument_in_another_encoding_is_one_message(warehouse, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["query", "select 'caf\udce9'"])
    with pytest.raises(SystemExit, match="Cannot read select 'caf\ufffd' as text"), guarded():
        warehouse.sql(sys.argv[1])


def test_a_fault_of_ours_keeps_its_traceback():
    with pytest.raises(KeyError), guarded():
        raise KeyError


def allocate_too_much(workspace):
    np.empty(2**60, np.uint8)


def test_lack_of_memory_in_a_worker_is_one_message(tmp_path, monkeypatch, request):
    monkeypatch.setenv("PYTHONPATH", str(request.config.rootpath), prepend=os.pathsep)
    tasks = [Task(tmp_path / name, allocate_too_much, {}, 1, 1) for name in "ab"]
    with (
        pytest.raises(SystemExit, match=r"Out of memory \(Unable to allocate"),
        guarded(),
        closing(LocalExecutor(2)) as executor,
    ):
        executor.run(tasks, lambda *_: None)


@linux
@pytest.mark.parametrize("gigabytes", [16, 500])
def test_a_chart_under_a_limit_on_address_space(gigabytes, tmp_path, monkeypatch):
    import altair as alt

    # Only the child is limited, as this process may have reserved more already.
    limit = gigabytes * 10**9
    limiting = f"import resource; resource.setrlimit(resource.RLIMIT_AS, ({limit}, {limit}))"
    monkeypatch.setattr(files, "IN_PER_CHILD", limiting + files.IN_PER_CHILD)
    monkeypatch.setattr(files, "address_space_limit", lambda: limit)
    chart, out = alt.Chart(alt.Data(values=[{}]), title="Drawn").mark_point(), tmp_path / "a.svg"
    if gigabytes > files.ENGINE_GIGABYTES:
        files.save_image(chart, out)
        assert "Drawn" in out.read_text(encoding="utf-8")
    else:
        with pytest.raises(SemwarehouseError, match=r"limited to 16\.0 GB \(ulimit -v\)"):
            files.save_image(chart, out)
        assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "on_windows"),
    [
        (r"C:\data\café", r"C:\data\café"),
        ("it's a & b", '"it\'s a & b"'),
        ("my data\\", '"my data\\\\"'),
        ("$(it's)", "'$(it''s)'"),
        ("", '""'),
    ],
)
def test_an_argument_is_quoted_for_the_systems_shell(text, on_windows, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    assert shlex.split(shell_argument(text)) == [text]
    monkeypatch.setattr(sys, "platform", "win32")
    assert shell_argument(text) == on_windows


def test_a_missing_package_names_the_way_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    with pytest.raises(SemwarehouseError, match=r"^--trainer gensim needs .*pip install gensim"):
        optional.require_gensim("--trainer gensim")
