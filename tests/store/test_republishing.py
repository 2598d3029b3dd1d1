"""A change to a few tables gives the warehouse that a whole publication would."""

import duckdb
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import semwarehouse as sw
from semwarehouse.building import patching, publishing
from semwarehouse_ingestion.analyses.vocabulary import plan as vocabulary
from semwarehouse_ingestion.store.manifest import Manifest
from tests.command import run
from tests.contents import contents
from tests.corpora import QUICK, make_corpus

QUIET = {"jobs": 1, "quiet": True}


@pytest.fixture
def patched(folder, monkeypatch):
    """Makes a change that may not write the file whole, and compares it with one that does."""

    def change(how):
        with sw.open(folder) as warehouse:
            with monkeypatch.context() as patch:
                patch.delattr(publishing, "write_warehouse")
                how(warehouse)
            views, held = contents(folder), Manifest.load(folder).published["contents"]
            with monkeypatch.context() as patch:
                patch.setattr(publishing, "_copy_if_ours", lambda *_: None)
                warehouse.upgrade(**QUIET)
        for name, rows in contents(folder).items():
            assert_frame_equal(rows, views[name], rel_tol=1e-9, abs_tol=1e-12)
        return views, held

    return change


def test_tracking_reloads_only_stale_tables(patched):
    views, _ = patched(lambda warehouse: warehouse.track("stone", "river", "money", **QUIET))
    assert "stone" in views["coordinate_trends"]["target"]


@pytest.mark.rebuilds
def test_a_rare_word_is_published_and_withdrawn_by_itself(folder, patched, monkeypatch):
    for limit in ("NEIGHBOR_WORDS", "PUBLISHED_WORDS"):
        monkeypatch.setattr(vocabulary, limit, 20)
    options = {**QUICK, **QUIET, "seeds": 0, "epochs": 1, "rank_words": 20, "replace": True}
    with sw.build(make_corpus(documents=60), folder, **options) as warehouse:
        unpublished = "from word_counts anti join vectors using (word) order by count desc, word"
        rare = warehouse.sql(unpublished)["word"][0]
    for remove in (False, True):
        views, _ = patched(lambda w, r=remove: w.track(rare, "river", "money", remove=r, **QUIET))
        for view in ("vectors", "neighbors", "stability", "change_points"):
            assert (rare in views[view]["word"]) != remove


@pytest.mark.rebuilds
@pytest.mark.parametrize("max_scattered", [0, 1])
def test_adding_replaces_only_the_slices_that_changed(folder, patched, monkeypatch, max_scattered):
    monkeypatch.setattr(patching, "MAX_SCATTERED", max_scattered)
    new = make_corpus(years=(2005, 2006), documents=60, seed=5)
    new = new.with_columns(id=new["id"] + "b", text=new["text"] + " novelty" * 3)
    views, held = patched(lambda warehouse: warehouse.add(new, **QUIET))
    vectors = views["vectors"]
    assert "novelty" in vectors["word"]
    replaced = len(vectors.filter(slice="2005")) + len(vectors.filter(slice="2006"))
    appended = held["scattered"].get("staging.vectors", 0)
    assert replaced < appended < len(vectors) if max_scattered else appended == 0


@pytest.mark.rebuilds
def test_adding_a_slice_keeps_the_usages_of_the_others(folder, patched):
    before = Manifest.load(folder).published["contents"]["parts"]["staging.usages"]
    year = int(contents(folder)["slices"]["slice"].max()) + 1
    new = make_corpus(years=(year,), documents=60, seed=5)
    new = new.with_columns(id=new["id"] + "b")
    views, held = patched(lambda warehouse: warehouse.add(new, **QUIET))
    assert str(year) in views["usages"]["slice"]
    assert before.keys() & held["parts"]["staging.usages"].keys()


@pytest.mark.rebuilds
def test_rows_that_only_the_warehouse_held_are_computed_again(folder):
    assert not list(folder.rglob("*.rows.arrow"))
    before = contents(folder)["coordinate_trends"]
    with duckdb.connect(folder / "warehouse.duckdb") as shell:
        shell.execute("delete from staging.context_folds")
    with sw.open(folder) as warehouse:
        warehouse.upgrade(**QUIET)
    assert contents(folder)["coordinate_trends"].equals(before)


@pytest.mark.rebuilds
@pytest.mark.parametrize("how", ["dropped", "edited"])
def test_a_withdrawn_source_is_not_left_in_the_files_bytes(folder, how):
    options = {**QUICK, "seeds": 0, "epochs": 1, "model": "other"}
    source, file = make_corpus((2001, 2003), 30, seed=3), folder / "warehouse.duckdb"
    secret = source.with_columns(venue=pl.lit("confidential"))
    sw.build(secret, folder, **options).close()
    assert b"confidential" in file.read_bytes()
    if how == "dropped":
        run("clean", folder, "--drop-model", "other")
    else:
        sw.build(source, folder, replace=True, **options).close()
    assert file.read_bytes().count(b"confidential") == 0
