"""What would be one long task is done in parts."""

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy.stats import ortho_group

import semwarehouse as sw
from semwarehouse_ingestion.analyses.contexts import plan as contexts
from semwarehouse_ingestion.analyses.vocabulary import forms
from semwarehouse_ingestion.corpus import layout
from semwarehouse_ingestion.corpus import reading as read
from semwarehouse_ingestion.engine import scans
from semwarehouse_ingestion.engine.executors.local import LocalExecutor
from semwarehouse_ingestion.engine.tasks import Workspace
from semwarehouse_ingestion.readers import portions
from semwarehouse_ingestion.vectors import training
from semwarehouse_ingestion.vectors.embedding import Embedding
from semwarehouse_ingestion.vectors.train import merge_parts
from tests.contents import contents, trained
from tests.corpora import COORDINATES, QUICK, WORDS, make_corpus

pytestmark = pytest.mark.long


def test_large_slices_are_trained_in_parts_and_merged_once(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "MAX_TOKENS", 15_000)
    corpus, options = make_corpus(documents=300), QUICK | {"seeds": 0}
    with sw.build(corpus, tmp_path, coordinates=COORDINATES, **options) as warehouse:
        slopes = dict(warehouse.sql("select target, slope from coordinate_trends").rows())
        nearest = warehouse.sql("from nearest('river', k := 1)")["neighbor"]
    assert slopes["bank"] < -3 * abs(slopes["shore"])
    assert set(nearest) <= {*WORDS[0], "bank"}
    assert not any((tmp_path / "cache" / "parts").iterdir())
    before = trained(tmp_path)
    sw.build(corpus, tmp_path, align="procrustes", **options).close()
    assert trained(tmp_path) == before


def test_merging_undoes_the_parts_rotations(tmp_path):
    rng = np.random.default_rng(0)
    whole = Embedding(pl.Series([f"word{n}" for n in range(60)]), rng.normal(size=(60, 6)))
    parts = {tmp_path / "a": np.arange(55), tmp_path / "b": np.arange(59, 9, -1)}
    turns = np.eye(6), ortho_group.rvs(6, random_state=1)
    for (folder, rows), turn in zip(parts.items(), turns, strict=True):
        folder.mkdir()
        Embedding(whole.words[rows], whole.vectors[rows] @ turn).save(folder)
    merge_parts(Workspace(tmp_path, lambda _: None), list(parts))
    merged = Embedding.load(tmp_path)
    assert merged.vectors[merged.rows_of(whole.words)] == pytest.approx(whole.vectors, abs=0.002)


def test_words_are_counted_alike_however_the_files_are_grouped(tmp_path, monkeypatch):
    monkeypatch.setattr(read, "SHARD_BYTES", 20_000)
    monkeypatch.setattr(layout, "SHARDS_PER_TASK", 2)
    corpus = make_corpus(documents=60)
    options = QUICK | {"seeds": 0, "epochs": 1, "since": 2003}
    with sw.build(pl.concat([corpus, corpus.tail(9)]), tmp_path, **options) as warehouse:
        counts = warehouse.sql("select word, sum(count)::int from word_counts group by word")
        found = warehouse.concordance("bank", limit=None)
    words = corpus.filter(pl.col("year") >= 2003)["text"].str.to_lowercase().str.extract_all(r"\w+")
    assert len(list(tmp_path.glob("tokens/*"))) > 4
    assert dict(counts.rows()) == dict(words.explode().value_counts().rows())
    assert len(found) == dict(counts.rows())["bank"]


def test_a_corpus_that_is_read_and_scanned_in_parts_gives_the_same(built, tmp_path, monkeypatch):
    source = tmp_path / "corpus.parquet"
    pl.read_parquet(built.parent / source.name).write_parquet(source, row_group_size=100)
    monkeypatch.setattr(portions, "BYTES_PER_PORTION", 40_000)
    monkeypatch.setattr(scans, "TOKENS_PER_PART", 20_000)
    monkeypatch.setattr(contexts, "MIN_USES_PER_TASK", 1)
    monkeypatch.setattr(contexts, "MAX_UNCUT_WORDS", 1)
    monkeypatch.setattr(forms, "TALLIES_PER_TASK", 2)
    monkeypatch.setattr(layout, "SHARDS_PER_TASK", 1)
    monkeypatch.setattr(layout, "RUNS_PER_PART", 2)
    stored, store = [], scans.Scan.store
    monkeypatch.setattr(scans.Scan, "store", lambda *given: stored.append(given) or store(*given))
    sw.build(source, tmp_path / "out", coordinates=COORDINATES, **QUICK).close()

    assert len({scan.function for scan, *_ in stored}) == 11
    assert len(list(tmp_path.glob("out/tokens/*"))) > 2
    assert not [*tmp_path.glob("out/cache/scans/*"), *tmp_path.glob("out/cache/raw/*")]
    whole = contents(built)
    for view, rows in contents(tmp_path / "out").items():
        assert_frame_equal(rows, whole[view], rel_tol=1e-4, abs_tol=1e-6)


def test_the_command_reads_what_a_worker_cannot_see(tmp_path, monkeypatch):
    for year, rows in make_corpus(documents=40).partition_by("year", as_dict=True).items():
        rows.write_csv(tmp_path / f"{year[0]}.csv")
    monkeypatch.setattr(portions, "BYTES_PER_PORTION", 1)
    run, files = LocalExecutor.run, sorted(tmp_path.glob("*.csv"))

    def run_elsewhere(*arguments):
        hidden = files[0].rename(tmp_path / "hidden")
        run(*arguments)
        hidden.rename(files[0])

    monkeypatch.setattr(LocalExecutor, "run", run_elsewhere)
    with sw.build(files, tmp_path / "out", **QUICK | {"seeds": 0, "epochs": 1}) as warehouse:
        assert len(warehouse.sql("from documents")) == 200
