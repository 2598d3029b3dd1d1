"""A folder that each format's release wrote stays whole. freeze.py makes them."""

import shutil
import tarfile
from dataclasses import replace
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import semwarehouse as sw
from semwarehouse_ingestion.store.manifest import FORMAT_VERSION, stored_format
from semwarehouse_ingestion.vectors.trainers.settings import TRAINERS
from tests.command import refusal, run
from tests.contents import trained
from tests.corpora import make_corpus
from tests.formats.freeze import COMMON, MODELS

ARCHIVES = sorted(Path(__file__).parent.glob("version-*.tar.xz"))
# These columns come from the tests, which follow today's method.
RETESTED = {"note", "tested_position", "tested_position_low", "tested_position_high"}
# What no command but a rebuild may change.
STORED = ("vectors", "word_counts", "documents", "neighbors", "coordinate_positions")


@pytest.fixture(scope="module", params=ARCHIVES, ids=lambda file: file.name)
def frozen(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("frozen")
    with tarfile.open(request.param) as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture
def old(frozen, tmp_path):
    return shutil.copytree(frozen / "folder", tmp_path / "old")


@pytest.fixture
def newer_trainers(monkeypatch):
    for name, trainer in TRAINERS.items():
        monkeypatch.setitem(TRAINERS, name, replace(trainer, version=trainer.version + 1))


def assert_stored(frozen, folder, views, where="true"):
    """`where` picks among today's rows. Newer columns are not compared."""
    with sw.open(folder) as warehouse:
        for view in views:
            file = str(frozen / "views" / f"{view}.parquet")
            columns = ", ".join(
                f'"{name}"' for name in pl.read_parquet_schema(file) if name not in RETESTED
            )
            stored, today = (
                warehouse.sql(f"select {columns} from {rows} where {where} order by all", given)
                for rows, given in (("read_parquet(?)", [file]), (view, None))
            )
            # Cosines are worked out afresh, and CPUs round them differently.
            is_exact = view not in ("neighbors", "coordinate_positions")
            assert_frame_equal(
                today, stored, check_dtypes=False, check_exact=is_exact, abs_tol=1e-6
            )


def tokens(folder):
    return {file.parent.name: file.read_bytes() for file in folder.glob("tokens/*/*.parquet")}


def test_every_format_has_a_fixture():
    names = {file.name for file in ARCHIVES}
    assert names >= {f"version-{number}.tar.xz" for number in range(1, FORMAT_VERSION + 1)}


def assert_answers(frozen, path, tmp_path):
    assert_stored(frozen, path, STORED)
    story = run("word", path, "Bank").stdout
    assert "2006" in story and "money" in story
    assert "joint" in run("info", path).stdout
    with sw.open(path) as warehouse:
        assert "bank" in warehouse.report(tmp_path / "report.html").read_text(encoding="utf-8")
        assert warehouse.trend("Bank", "river", "money", since=2002)["toward"].item() == "money"
        assert warehouse.sql("from my_notes").rows() == [("bank", "check")]
        if (frozen / "views" / "senses.parquet").exists():
            assert "my name" in warehouse.sql("from senses where word = 'bank'")["name"]


@pytest.mark.rebuilds
def test_it_is_migrated_when_it_is_opened(frozen, old, built, newer_trainers, tmp_path):
    before = trained(old), tokens(old)
    assert_answers(frozen, old, tmp_path)
    assert stored_format(old) == FORMAT_VERSION
    with sw.open(old) as warehouse, sw.open(built) as current:
        views = "select view_name from duckdb_views() where not internal order by all"
        assert warehouse.sql(views).equals(current.sql(views))
        assert warehouse.drift(1)["word"].item() == "bank"
        assert warehouse.trend("Bank", "river", "stone")["p_value"].item() is not None
        assert len(warehouse.concordance("river shore")) > 0 < len(warehouse.senses("bank"))
        tracked = warehouse.track("stone", "river shore", "money", quiet=True)
        assert set(tracked["model"]) >= set(MODELS)
    assert_stored(frozen, old, STORED[:-1])
    assert (trained(old), tokens(old)) == before


@pytest.mark.rebuilds
def test_a_file_without_its_folder_is_read_from_a_copy(frozen, tmp_path):
    file = Path(shutil.copy(frozen / "folder" / "warehouse.duckdb", tmp_path / "alone.duckdb"))
    assert_answers(frozen, file, tmp_path)
    assert file.read_bytes() == (frozen / "folder" / "warehouse.duckdb").read_bytes()
    assert "needs the text" in refusal("concordance", file, "bank")


@pytest.mark.long
def test_a_read_only_folder_is_migrated_in_a_copy(frozen, old):
    before = {file: file.read_bytes() for file in old.rglob("*") if file.is_file()}
    old.chmod(0o555)
    with sw.open(old) as warehouse:
        assert len(warehouse.concordance("bank")) > 0 and warehouse.path == old
    assert {file: file.read_bytes() for file in old.rglob("*") if file.is_file()} == before
    old.chmod(0o755)


@pytest.mark.long
def test_add_keeps_the_other_slices_and_the_tokenization(frozen, old, newer_trainers):
    new = make_corpus(years=(2008,), documents=50)
    new = new.with_columns(pl.col("text") + " River shore e-mail.")
    with sw.open(old) as warehouse:
        warehouse.add(new, jobs=1, quiet=True)
        words = warehouse.sql("from word_counts where slice = '2008' and model = 'main'")["word"]
    # Format 1 split words at hyphens.
    assert "river_shore" in words and ("mail" in words) == (stored_format(frozen / "folder") == 1)
    assert_stored(frozen, old, ["word_counts", "documents"], "slice != '2008'")
    assert_stored(frozen, old, ["vectors"], "slice != '2008' and model = 'main'")


@pytest.mark.long
def test_a_rebuild_keeps_the_addition_whose_source_is_gone(frozen, old):
    phrase = make_corpus(years=(2006,), documents=1)["text"].item().lower().split()[:2]
    options = {**COMMON, "epochs": 1, "seeds": 0, "phrases": [" ".join(phrase)]}
    with sw.build(frozen / "first.csv", old, **options) as warehouse:
        added = warehouse.sql("from word_counts where slice = '2006' and model = 'main'")["word"]
        assert "_".join(phrase) in added and "river_shore" not in added
        assert len(warehouse.sql("from documents")) == 200
        assert len(warehouse.sql("from my_notes")) == 1
    assert_stored(frozen, old, ["vectors", "word_counts"], "model = 'joint'")
