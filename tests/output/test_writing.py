import os
import shutil
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from semwarehouse import SemwarehouseError
from semwarehouse.bi.export import export
from semwarehouse.cli.query import query
from semwarehouse.database import Database
from semwarehouse.output import writing
from semwarehouse_ingestion.exports import is_export

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links, pipes or limits of POSIX")


@pytest.fixture(scope="module")
def database(built):
    with closing(Database(built)) as opened:
        yield opened


def write(path, database, text="new"):
    with writing(path, database) as partial:
        partial.write_text(text)


def test_a_failed_write_keeps_the_old_file(database, tmp_path):
    (out := tmp_path / "a.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt), writing(out, database) as partial:
        partial.write_text("ne")
        raise KeyboardInterrupt
    assert (list(tmp_path.iterdir()), out.read_text()) == ([out], "old")


@posix
@pytest.mark.parametrize("suffix", ["csv", "json", "parquet", "txt"])
def test_a_full_disk_is_one_message(built, tmp_path, suffix):
    import resource

    (out := tmp_path / f"a.{suffix}").write_text("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (200, limits[1]))
    try:
        with pytest.raises(SemwarehouseError, match=r"Cannot write .*File too large"):
            query(built, "from word_counts limit 50", out=out)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (list(tmp_path.iterdir()), out.read_text()) == ([out], "old")


def test_a_file_that_another_program_holds_is_one_message(database, tmp_path, monkeypatch):
    def as_on_windows(*_):
        raise PermissionError(13, "Access is denied")

    (out := tmp_path / "a.csv").write_text("old")
    monkeypatch.setattr(Path, "replace", as_on_windows)
    with pytest.raises(SemwarehouseError, match="Close any program that has it open"):
        write(out, database)
    assert out.read_text() == "old"


@posix
def test_the_corpus_is_refused_by_any_route_and_wherever_it_has_moved(built, database, tmp_path):
    corpus = built.parent / "corpus.parquet"
    (tmp_path / "soft").symlink_to(corpus)
    (tmp_path / "hard").hardlink_to(corpus)
    shutil.copy(corpus, tmp_path / "moved")
    for path in (corpus, *tmp_path.iterdir()):
        with pytest.raises(SemwarehouseError, match="part of the corpus"), writing(path, database):
            pytest.fail("The refusal comes before the work.")
    (tmp_path / "moved").write_bytes(corpus.read_bytes()[::-1])
    write(tmp_path / "moved", database)


def test_an_edited_corpus_is_refused(built, folder, tmp_path):
    (edited := tmp_path / "edited.parquet").write_text("edited")
    manifest = folder / "manifest.json"
    old, new = (repr(str(path))[1:-1] for path in (built.parent / "corpus.parquet", edited))
    manifest.write_text(manifest.read_text().replace(old, new))
    with pytest.raises(SemwarehouseError, match="part of the corpus"):
        query(folder, "select 1", out=edited)


@posix
def test_the_files_of_any_warehouse_are_refused(built, database, folder, tmp_path):
    (tmp_path / "soft").symlink_to(built / "tokens")
    (tmp_path / "hard").hardlink_to(database.file)
    names = ["warehouse.duckdb", "warehouse.duckdb.wal", "manifest.json", "cache/new/a.csv"]
    paths = [place / name for place in (built, folder) for name in names]
    paths += [next(built.glob("vectors/*/*")), tmp_path / "soft" / "a.csv", tmp_path / "hard"]
    for path in paths:
        with pytest.raises(SemwarehouseError, match="part of the warehouse"):
            write(path, database)
    write(folder / "mine.csv", database)


@posix
def test_links_and_permissions_stay(database, tmp_path):
    (real := tmp_path / "real.csv").write_text("old")
    real.chmod(0o640)
    (link := tmp_path / "link.csv").symlink_to(real)
    write(link, database)
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o640,
    )
    write(tmp_path / "new.csv", database)
    (tmp_path / "plain.csv").touch()
    assert (tmp_path / "new.csv").stat().st_mode == (tmp_path / "plain.csv").stat().st_mode


def test_a_read_only_file_is_refused(database, tmp_path, monkeypatch):
    (out := tmp_path / "a.csv").write_text("old")
    # Root may write to any file.
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(SemwarehouseError, match="read-only"):
        write(out, database)


@posix
def test_a_pipe_or_a_descriptor_is_written_to_and_not_replaced(database, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    received = []
    reader = threading.Thread(target=lambda: received.append(pipe.read_text()), daemon=True)
    reader.start()
    write(pipe, database)
    reader.join()
    assert (received, pipe.is_fifo()) == (["new"], True)
    (log := tmp_path / "log").write_text("old ")
    with log.open("a") as appended:
        write(f"/dev/fd/{appended.fileno()}", database)
    assert (log.read_text(), set(tmp_path.iterdir())) == ("old new", {pipe, log})


def test_exports_are_known_until_they_are_edited(built, tmp_path):
    query(built, "from slices", out=tmp_path / "a" / "rows.csv")
    list(export(built, tmp_path / "a", "parquet", ["models"]))
    moved = (tmp_path / "a").rename(tmp_path / "b")
    (moved / "mine.csv").write_text("mine")
    assert {file.name for file in moved.iterdir() if is_export(file)} == {
        "rows.csv",
        "models.parquet",
    }
    (moved / "rows.csv").write_bytes((moved / "rows.csv").read_bytes().upper())
    assert not is_export(moved / "rows.csv")
