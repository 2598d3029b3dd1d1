"""No command drops an only copy, or a person's own work, without being told to."""

import random
import shutil
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import semwarehouse as sw
from semwarehouse.building import operations
from semwarehouse.building.session import Session
from semwarehouse_ingestion.corpus.layout import index_batches
from semwarehouse_ingestion.engine.executors.local import LocalExecutor
from semwarehouse_ingestion.engine.progress import Reporter
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.store.folder import remove_unused
from semwarehouse_ingestion.store.manifest import Manifest
from semwarehouse_ingestion.vectors import imported
from tests.corpora import QUICK, WORDS, make_corpus

RUN = {"jobs": 1, "quiet": True}
OPTIONS = {**QUICK, "seeds": 0, "epochs": 1, "rank_words": 20}
OUT = Path("out")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def unpublished(monkeypatch):
    """Commands read, keep and clean up as ever, but nothing is trained or analysed."""

    def publish(session, rebuilt=None):
        runner, manifest = session.runner, session.manifest
        for name, record in manifest.models.items():
            if record.batches:
                index_batches(runner, name, record)
            else:
                imported.embed(runner, name, record.imported, record.settings.alignment)
        manifest.save(runner.root)
        remove_unused(runner.root, runner.used, keep_trained=False)

    monkeypatch.setattr(Session, "publish", publish)


def write(name, *years, documents=6):
    Path(name).parent.mkdir(exist_ok=True)
    make_corpus(years, documents).select("id", "year", "text").write_csv(name)
    return name


def write_vectors(folder):
    Path(folder).mkdir(exist_ok=True)
    for year in (2001, 2005):
        vectors = np.random.default_rng(year).normal(size=(WORDS.size, 4)).round(3).astype(str)
        rows = (" ".join([word, *row]) for word, row in zip(WORDS.ravel(), vectors, strict=True))
        Path(folder, f"{year}.txt").write_text("\n".join(rows))
    return folder


def build(source, **options):
    operations.build(source, OUT, {**OPTIONS, **options})


def add(source, **options):
    operations.add(source, OUT, {**RUN, **options})


def held():
    """The ids of main's documents."""
    record = Manifest.load(OUT).models["main"]
    if not record.batches:
        return []
    corpus = index_batches(Runner(OUT.resolve(), LocalExecutor(1), Reporter(True)), "main", record)
    return corpus.scan().collect()["id"].to_list()


def years():
    assert len(held()) == len(set(held()))
    return sorted({int(name[:4]) for name in held()})


def test_imported_vectors_whose_files_are_gone_are_not_built_over(unpublished):
    operations.import_vectors(write_vectors("v"), OUT, RUN)
    shutil.rmtree("v")
    with pytest.raises(sw.SemwarehouseError, match=r"2001\.txt.*only copy.*--replace"):
        build(write("a.csv", 2001))
    assert Manifest.load(OUT).models["main"].imported
    build("a.csv", replace=True)
    assert years() == [2001]


def test_an_addition_that_a_rebuild_took_in_is_kept_when_its_file_goes(unpublished):
    build(write("a.csv", 2001, 2002))
    add(write("b.csv", 2003))
    build(["a.csv", "b.csv"])
    Path("b.csv").unlink()
    build("a.csv")
    assert years() == [2001, 2002, 2003]
    build("a.csv", lemmatize=True, language="en")
    assert years() == [2001, 2002, 2003]
    build("a.csv", replace=True)
    assert years() == [2001, 2002]


def test_other_rows_of_the_same_file_are_an_addition(unpublished):
    build(write("a.csv", 2001, 2002, 2003), where="year < 2003")
    add("a.csv", where="year = 2003")
    build("a.csv", where="year < 2003")
    assert years() == [2001, 2002, 2003]
    build("a.csv")
    assert len(Manifest.load(OUT).models["main"].batches) == 1


def test_the_first_source_can_be_edited_while_an_added_file_is_gone(unpublished):
    build(write("a.csv", 2001, 2002))
    add(write("b.csv", 2003))
    Path("b.csv").unlink()
    build(write("a.csv", 2000, 2001))
    assert years() == [2000, 2001, 2003]


def test_a_file_that_left_a_folder_is_kept_and_an_edited_one_is_read_again(unpublished):
    write("texts/a.csv", 2001, 2002), write("texts/b.csv", 2003)
    build("texts")
    write("texts/a.csv", 2001), Path("texts/b.csv").unlink()
    build("texts")
    assert years() == [2001, 2003]


def test_other_sources_replace_only_what_has_a_copy(unpublished):
    frame = pl.read_csv(write("a.csv", 2001, 2002))
    build(frame)
    with pytest.raises(sw.SemwarehouseError, match=r"a data frame.*only copy"):
        build(write("c.csv", 1990))
    build("a.csv")
    build("c.csv")
    assert years() == [1990]


@pytest.mark.rebuilds
def test_a_tracked_triple_follows_the_models_lemmas_and_can_be_removed():
    corpus = make_corpus((2001, 2005), 40).select(
        "year", pl.col("text").str.replace_all("river", "rivers")
    )
    sw.build(corpus, OUT, coordinates=[("bank", "rivers", "money")], **OPTIONS).close()
    with sw.build(corpus, OUT, lemmatize=True, language="en", **OPTIONS) as warehouse:
        (trend,) = warehouse.sql("from coordinate_trends").to_dicts()
        assert trend["from_word"] == "river" and trend["slices_used"] is not None
        assert warehouse.sql("select count(cosine_from) from coordinate_positions").item() == 2
        warehouse.track("bank", "rivers", "money", remove=True, quiet=True)
        assert warehouse.sql("from coordinates").is_empty()


class Life:
    """Random commands on one folder, and what its user may count on."""

    def __init__(self, seed, is_published):
        self.rng, self.is_published = random.Random(seed), is_published
        self.year, self.files, self.triples, self.names = 2000, {}, set(), set()
        build(self.new_file())

    def new_file(self):
        self.year += 2
        documents = 40 if self.is_published else 6
        name = write(f"{self.year}.csv", self.year, self.year + 1, documents=documents)
        self.files[name] = set(pl.read_csv(name)["id"])
        return name

    def some_files(self):
        files = sorted(self.files)
        return (
            self.rng.sample(files, self.rng.randint(1, len(files))) if files else [self.new_file()]
        )

    def build(self):
        sources = self.some_files() + [self.new_file()] * (self.rng.random() < 0.3)
        where = self.rng.choice([None, None, "year % 2 = 0"]) if not self.is_published else None
        build(sources, where=where, lemmatize=self.rng.random() < 0.3, language="en")

    def add(self):
        source = self.new_file() if self.rng.random() < 0.6 else self.some_files()[0]
        add(source, where=self.rng.choice([None, None, "year % 2 = 1"]))

    def import_vectors(self):
        operations.import_vectors(write_vectors("v"), OUT, {**RUN, "model": "other"})
        shutil.rmtree("v")

    def build_over_the_vectors(self):
        if "other" in Manifest.load(OUT).models:
            build(self.some_files(), model="other")

    def track(self):
        triple = (str(self.rng.choice(WORDS[3:, 0])), "river", "money")
        operations.track(OUT, [triple], False, RUN)
        self.triples.add(triple)

    def name(self):
        if self.is_published and not self.names:
            with sw.open(OUT) as warehouse:
                warehouse.senses("bank", name={1: "named by me"}, **RUN)
            self.names.add("named by me")

    def move(self):
        name = self.some_files()[0]
        self.files[str(Path(name).rename(f"moved-{name}"))] = self.files.pop(name)

    def delete(self):
        Path(name := self.some_files()[0]).unlink()
        del self.files[name]

    def step(self):
        documents, had_vectors = set(held()), "other" in Manifest.load(OUT).models
        commands = [self.build, self.add, self.delete] * 2 + [self.track, self.name, self.move]
        try:
            self.rng.choice([*commands, self.import_vectors, self.build_over_the_vectors])()
        except sw.SemwarehouseError as refusal:
            assert "only copy" in str(refusal) or "No documents" in str(refusal)
        manifest = Manifest.load(OUT)
        assert documents - set(held()) <= set().union(*self.files.values())
        assert len(held()) == len(set(held()))
        assert self.triples == {triple[:3] for triple in manifest.coordinates}
        assert all(name in (OUT / "manifest.json").read_text() for name in self.names)
        assert not had_vectors or manifest.models["other"].imported


@pytest.mark.parametrize("seed", range(4))
def test_no_sequence_of_commands_loses_anything(unpublished, seed):
    life = Life(seed, is_published=False)
    for _ in range(20):
        life.step()


@pytest.mark.long
def test_nor_does_one_whose_every_step_is_published():
    life = Life(0, is_published=True)
    life.name()
    for _ in range(8):
        life.step()
