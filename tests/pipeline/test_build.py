"""What a finished build holds."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from sklearn.decomposition import PCA

import semwarehouse as sw
from semwarehouse_ingestion.store.manifest import FORMAT_VERSION
from tests.command import run
from tests.contents import assert_same, trained
from tests.corpora import COORDINATES, QUICK, QUICK_FLAGS, WORDS, make_corpus


def words_of(texts):
    return Counter(re.findall("[a-z]+", " ".join(texts).lower()))


def test_the_planted_shift_is_found(warehouse):
    trends = {row["target"]: row for row in warehouse.sql("from coordinate_trends").to_dicts()}
    assert trends["bank"]["slope"] < -abs(trends["shore"]["slope"] or 0)
    assert trends["bank"]["verdict"] == "toward money"
    assert warehouse.drift(1)["word"].item() == "bank"
    near = warehouse.neighbors("bank", 5)
    assert set(near.filter(slice="2001")["neighbor"]) <= set(WORDS[0])
    assert set(near.filter(slice="2005")["neighbor"]) <= set(WORDS[1])


def test_counts_are_exact(warehouse, corpus):
    expected = words_of(corpus.filter(year=2003)["text"])
    counted = warehouse.sql("from word_counts where slice = '2003'")
    assert dict(counted.select("word", "count").rows()) == expected
    assert counted["per_million"].sum() == pytest.approx(1e6)
    sizes = warehouse.sql("select time, documents, tokens from slices where slice = '2003'")
    assert sizes.row(0) == (2003.5, 150, expected.total())


def test_documents_keep_their_columns_and_types(warehouse, corpus):
    columns = ["id", "year", "accepted", "venue", "authors"]
    stored = warehouse.sql("from documents").select(columns).sort("id")
    assert stored.rows() == corpus.select(columns).sort("id").rows()
    authorship = warehouse.sql("select * exclude (corpus) from authorship where year = 2001")
    assert authorship.row(0) == pytest.approx((2001, 150, 2, 1 / 3))


def test_top_words_by_group_leave_out_stop_words(warehouse, corpus):
    counts = words_of(corpus.filter(year=2002, accepted=True)["text"])
    content = [(-count, word) for word, count in counts.items() if word not in ("the", "of", "and")]
    top = warehouse.sql("from top_words where slice = '2002' and \"group\" = 'true' order by rank")
    assert top.select(-pl.col("count"), "word").rows() == sorted(content)[:100]


def test_trajectories_are_a_pca_of_the_unit_vectors(warehouse):
    points = warehouse.sql(
        "select x, y, list(vector order by seed) as vectors from trajectories "
        "join vectors using (model, word, slice) where target = 'bank' group by all"
    )
    vectors = np.array(points["vectors"].to_list())
    units = vectors / np.linalg.norm(vectors, axis=2, keepdims=True) / np.sqrt(2)
    expected = PCA(2).fit_transform(units.reshape(15, -1))
    assert np.abs(points.select("x", "y").to_numpy()) == pytest.approx(np.abs(expected), abs=1e-4)


def test_usages_are_real_text(warehouse, corpus):
    texts = dict(corpus.select("id", "text").rows())
    stored, searched = warehouse.sql("from usages where word = 'bank'"), warehouse.usages("Bank")
    assert len(stored) == 3 * 5
    assert set(searched["document_id"]) == {name for name in texts if "bank" in texts[name]}
    assert len(warehouse.usages(["bank", "loan"], per_slice=2)) == 2 * 2 * 5
    for row in pl.concat([stored, searched]).to_dicts():
        assert "bank" in row["snippet"] and row["snippet"] in texts[row["document_id"]]
        assert row["document_id"].startswith(row["slice"])


def test_parquet_holds_the_tokens_and_the_vectors(built, warehouse, corpus):
    tokens = pl.read_parquet(built / "tokens/*/*.parquet")["tokens"]
    assert Counter(tokens.explode()) == words_of(corpus["text"])
    keys = ["model", "seed", "word", "slice"]
    vectors = pl.read_parquet(built / "vectors/*/*.parquet").select(*keys, "vector").sort(keys)
    assert vectors.rows() == warehouse.sql("from vectors").sort(keys).rows()
    manifest = json.loads((built / "manifest.json").read_text())
    assert manifest["format_version"] == FORMAT_VERSION and "duckdb" in manifest["libraries"]


def test_the_file_alone_works_in_the_shell_after_a_move(built, tmp_path):
    moved = shutil.copy(built / "warehouse.duckdb", tmp_path / "it's moved.duckdb")
    query = (
        "select toward from trend('Bank', 'river', 'money'); select count(*) from nearest('bank')"
    )
    shell = [Path(sys.executable).with_name("duckdb"), "-readonly", "-list", "-noheader"]
    answer = subprocess.run([*shell, moved, query], capture_output=True, text=True, check=True)
    assert answer.stdout.split() == ["money", "50"]


@pytest.mark.long
def test_jobs_file_order_format_and_hash_seed_change_nothing(built, corpus, tmp_path):
    shuffled = corpus.sample(fraction=1, shuffle=True, seed=1)
    shuffled[:300].write_ndjson(tmp_path / "b.jsonl")
    shuffled[300:].write_csv(tmp_path / "a.csv")
    names = ["target", "from_word", "to_word", "category"]
    pl.DataFrame(COORDINATES, names, orient="row").write_csv(tmp_path / "triples.csv")
    done = run(
        *["build", "b.jsonl", "a.csv", "./a.csv", "--out", "odd [1] 'name'", "--jobs", 2],
        *["--coordinates", "triples.csv", *QUICK_FLAGS],
        cwd=tmp_path,
        env={**os.environ, "PYTHONHASHSEED": "5"},
    )
    assert "text = text" in done.stderr and "tokens/s" in done.stderr
    assert "750 documents" in done.stdout and "semwarehouse query" in done.stdout
    assert_same(built, tmp_path / "odd [1] 'name'")


@pytest.mark.long
def test_further_models_reuse_what_they_can(built, folder):
    before, source = trained(folder), built.parent / "corpus.parquet"
    sw.build(source, folder, model="rotated", align="procrustes", **QUICK).close()
    assert trained(folder) == before
    tokens = {file: file.stat().st_mtime_ns for file in folder.glob("tokens/*/*")}
    with sw.build(source, folder, model="wide", slice="2y", split="Venue", **QUICK) as warehouse:
        labels = warehouse.sql("select slice from slices where model = 'wide'").to_series()
        assert labels.to_list() == ["2001-2002", "2003-2004", "2005"]
        assert len(warehouse.sql("from trend_robustness")) == 3
        assert len(warehouse.sql("from split_tests where split = 'venue'")) == 3 * 3
        assert warehouse.trend("bank", "river", "money", model="wide")["toward"].item() == "money"
    assert {file: file.stat().st_mtime_ns for file in folder.glob("tokens/*/*")} == tokens


@pytest.mark.parametrize("trainer", ["gensim", "bernoulli"])
@pytest.mark.rebuilds
def test_other_trainers_fill_the_same_views(folder, built, trainer):
    options = {**QUICK, "trainer": trainer, "seeds": 0, "epochs": 10, "model": trainer}
    options["dimensions"] = 16 if trainer == "gensim" else 12
    with sw.build(built.parent / "corpus.parquet", folder, **options) as warehouse:
        assert warehouse.trend("bank", "river", "money", model=trainer)["toward"].item() == "money"
        assert "bank" in warehouse.drift(3, model=trainer)["word"]
        assert len(warehouse.sql("from training_log")) == (11 if trainer == "bernoulli" else 0)


@pytest.mark.long
def test_an_untidy_corpus_is_accounted_for(tmp_path):
    corpus = make_corpus(years=(2001, 2002, 2003, 2005), documents=(16, 64, 1, 256), sentences=2)
    long = "the of " * 6000 + "alpha beta " * 100
    extra = pl.DataFrame(
        [
            ("long", 2005, long),
            ("rare", 2005, "neural network " * 5 + " ".join(f"once{n}" for n in range(10**6))),
            ("undated", None, "river"),
            ("digits", 2005, "12 34"),
            ("old", 1990, "river"),
            ("2005-0", 2005, "river money"),
            ("copy", 2005, long),
        ],
        ["id", "year", "text"],
        orient="row",
    )
    frame = pl.concat([corpus, corpus[:1], extra], how="diagonal").drop("accepted")
    frame = frame.with_columns(tokens=pl.lit("007"), **{"^a.*$": 1})
    options = {**QUICK, "seeds": 0, "epochs": 2, "since": 2000, "phrases": "Neural network"}
    with sw.build(frame, tmp_path, **options) as warehouse:

        def rows(query):
            return warehouse.sql(f"{query} order by all").rows()

        assert rows("select id from rejected_documents") == [("digits",), ("undated",)]
        assert rows("select reason, kept from repeated_documents") == [
            ("repeated id", True), ("repeated row", False), ("repeated text", True),
        ]  # fmt: skip
        assert rows("select count(*), any_value(source_tokens) from documents") == [(341, "007")]
        assert rows("select count(*) from word_counts where word like 'once%'") == [(10**6,)]
        assert rows("select count from word_counts where word = 'alpha'") == [(200,)]
        assert "2005" in warehouse.neighbors("alpha")["slice"]
        assert "neural network" in warehouse.usages("Neural Network")["snippet"].item()
        warnings = dict(rows("select slice, warning from slices"))
        assert "Too small to align" in warnings["2003"]
        assert "too few documents (16)" in warnings["2001"]
        assert "2003" not in warehouse.sql("from vectors")["slice"]
        assert "--min-count" in warehouse.trend("once9999", "river", "money")["note"].item()
        with pytest.raises(sw.SemwarehouseError, match="--min-count"):
            warehouse.neighbors("once1")


@pytest.mark.rebuilds
def test_track_publishes_a_rare_word(corpus, tmp_path, monkeypatch):
    monkeypatch.setattr("semwarehouse_ingestion.analyses.vocabulary.plan.PUBLISHED_WORDS", 100)
    monkeypatch.setattr("semwarehouse_ingestion.analyses.vocabulary.plan.NEIGHBOR_WORDS", 100)
    rare, options = WORDS[0, -1].item(), {**QUICK, "seeds": 0, "epochs": 1, "rank_words": 100}
    with sw.build(corpus.drop("accepted"), tmp_path, **options) as warehouse:
        assert "`semwarehouse track` adds it" in warehouse.trend(rare, "river", "money")["note"][0]
        assert warehouse.track(rare, "river", "money", quiet=True)["slices_used"].item() == 5
        assert rare in warehouse.drift()["word"]
