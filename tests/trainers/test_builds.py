"""The Bernoulli model, from the command to the views."""

import pytest

import semwarehouse as sw
from tests.command import refusal, run
from tests.corpora import make_corpus


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    path = tmp_path_factory.mktemp("bernoulli") / "corpus.parquet"
    make_corpus(years=(2001, 2002, 2004, 2005), documents=100).write_parquet(path)
    return path


@pytest.mark.long
def test_vectors_and_log_reach_the_views(source, tmp_path):
    flags = ["--trainer", "bernoulli", "--dimensions", 20, "--sample", 1, "--lambda", 100]
    run("build", source, "--out", tmp_path / "out", *flags, "--epochs", 6, "--jobs", 1)
    warehouse = sw.open(tmp_path / "out")
    log = warehouse.sql("from training_log order by epoch")
    assert log["is_static"].to_list() == [True] + [False] * 6
    held_out = log["held_out_l_pos"] + log["held_out_l_neg"]
    assert held_out[0] < held_out[-1] < 0
    drift = warehouse.sql("select word from drift_rankings order by euclidean_drift desc")
    assert drift["word"][0] == "bank"


def test_lambda_without_the_model_is_refused_before_any_work(source, tmp_path):
    assert "--lambda" in refusal("build", source, "--out", tmp_path / "out", "--lambda", 10)
    assert not (tmp_path / "out").exists()
