"""No sequence of commands, and no kill, loses a document."""

import shutil
from dataclasses import make_dataclass
from pathlib import Path

import pytest

import semwarehouse as sw
from semwarehouse.building.session import require_built
from semwarehouse_ingestion.engine.results import key_of
from semwarehouse_ingestion.store import commit
from semwarehouse_ingestion.store.manifest import Manifest
from tests.corpora import QUICK, make_corpus

pytestmark = pytest.mark.long

OPTIONS = {**QUICK, "seeds": 0, "epochs": 1}


def corpus_of(*years):
    return make_corpus(years, documents=30).select("id", "year", "text")


def years(warehouse):
    with warehouse:
        return warehouse.sql("select distinct year from documents order by all")["year"].to_list()


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Built from a.csv, with latest.csv added, overwritten and added again."""
    home = tmp_path_factory.mktemp("original")
    corpus_of(2001, 2002).write_csv(home / "a.csv")
    with sw.build(home / "a.csv", home / "out", **OPTIONS) as warehouse:
        for year in (2003, 2004):
            corpus_of(year).write_csv(home / "latest.csv")
            warehouse.add(home / "latest.csv", jobs=1, quiet=True)
    return home


@pytest.fixture
def project(original, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(original, tmp_path / "moved"))


def test_an_overwritten_addition_outlives_a_rebuild(project):
    with pytest.raises(sw.SemwarehouseError, match=r"latest\.csv.*only copy"):
        sw.build(corpus_of(1990, 1991), "out", **OPTIONS)
    warehouse = sw.build(["a.csv", "latest.csv"], "out", **OPTIONS)
    assert warehouse.sql("from repeated_documents").is_empty()
    assert years(warehouse) == [2001, 2002, 2003, 2004]


def test_additions_are_kept_wherever_and_however_the_build_is_repeated(project):
    sw.open("out").add(corpus_of(2005), jobs=1, quiet=True).close()
    Path("a.csv").rename("renamed.csv")
    warehouse = sw.build("renamed.csv", "out", text="text", phrases=["river shore"], **OPTIONS)
    assert len(warehouse.sql("from word_counts where word = 'river_shore' and time > 2003")) > 0
    assert years(warehouse) == [2001, 2002, 2003, 2004, 2005]


def test_lost_token_files_name_the_file_that_mends_them(project):
    lost = Manifest.load(Path("out")).models["main"].batches[2]
    shutil.rmtree(Path("out", lost.token_folders[0]))
    with pytest.raises(sw.SemwarehouseError, match=r"semwarehouse add \S+ \S+latest\.csv"):
        sw.build("a.csv", "out", **OPTIONS)
    assert years(sw.open("out").add("latest.csv", jobs=1, quiet=True)) == [2001, 2002, 2003, 2004]


def test_a_kill_at_any_step_of_publishing_loses_nothing(project, tmp_path, monkeypatch):
    """A copy made before each rename is the folder that a kill there would leave."""
    killed, rename, unlink = [], Path.replace, Path.unlink

    def after_a_copy(step):
        def watched(path, *arguments, **options):
            if "warehouse.duckdb" in path.name or "manifest.json" in path.name:
                killed.append(shutil.copytree("out", tmp_path / f"killed-{len(killed)}"))
            return step(path, *arguments, **options)

        return watched

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", after_a_copy(rename))
        patch.setattr(Path, "unlink", after_a_copy(unlink))
        sw.open("out").add(corpus_of(2005), jobs=1, quiet=True).close()
    shown = [years(sw.open(folder)) for folder in killed]
    assert {len(seen) for seen in shown} == {4, 5}
    swapped = next(folder for folder, seen in zip(killed, shown, strict=True) if len(seen) == 5)
    assert (swapped / commit.NEXT_MANIFEST).exists()
    with sw.open(swapped) as warehouse:
        warehouse.track("bank", "river", "money", quiet=True)
    for folder, seen in zip(killed, shown, strict=True):
        require_built(folder)
        assert len(Manifest.load(folder).models["main"].batches) == len(seen) - 1
        assert years(sw.open(folder)) == seen


def test_a_file_that_cannot_be_replaced_is_kept_with_its_log(project, monkeypatch):
    out, rename = Path("out"), Path.replace

    def held_open(path, target):
        if target.name == "warehouse.duckdb":
            raise PermissionError(13, "Access is denied")
        return rename(path, target)

    (out / commit.LOG).write_text("a writer's changes")
    before = {file.name: file.read_bytes() for file in out.iterdir() if file.is_file()}
    Path("new").write_text("the new warehouse")
    monkeypatch.setattr(Path, "replace", held_open)
    with pytest.raises(sw.SemwarehouseError, match="program has it open"):
        commit.commit(out, Path("new"), Manifest())
    assert {file.name: file.read_bytes() for file in out.iterdir() if file.is_file()} == before


def test_a_new_setting_at_its_default_changes_no_key():
    today = make_dataclass("Settings", [("window", int, 5)])
    later = make_dataclass("Settings", [("window", int, 5), ("language", str, None)])
    assert key_of(today(3)) == key_of(later(3)) != key_of(later(3, "fr"))
