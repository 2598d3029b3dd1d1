"""The stored neighbours, and which of them an addition changes."""

import shutil

import numpy as np
import polars as pl
import pytest

import semwarehouse as sw
from semwarehouse_ingestion.analyses.neighbors.plan import find_neighbors
from semwarehouse_ingestion.engine.tasks import Workspace
from semwarehouse_ingestion.vectors.embedding import ALIGNED, Embedding
from tests.command import run
from tests.corpora import QUICK, WORDS, YEARS, make_corpus


@pytest.mark.parametrize(("size", "pooled"), [(0, 0), (3, 0), (1, 1), (30, 12), (700, 600)])
def test_neighbors_are_those_of_a_full_sort(tmp_path, size, pooled):
    rng = np.random.default_rng(size)
    words = [f"w{number:03}" for number in rng.permutation(size)]
    # Four signs give exact cosines, and so many ties.
    by_seed = rng.choice(np.float32([-1, 1]), (4, size, 4))
    embeddings = (Embedding(pl.Series(words, dtype=pl.String), vectors) for vectors in by_seed)
    frames = (embedding.to_frame(seed=-seed) for seed, embedding in enumerate(embeddings))
    pl.concat(frames).write_parquet(tmp_path / ALIGNED)
    workspace, pool = Workspace(tmp_path, print), [*words[:pooled], "absent"]
    find_neighbors(workspace, "main", {"2001": tmp_path}, [*words, "absent"], pool)
    cosines = np.einsum("swd,svd->wv", by_seed, by_seed) / 16
    expected = []
    for row in np.argsort(words):
        others = sorted((-cosines[row, n], words[n]) for n in range(pooled) if n != row)
        if nearest := others[:20]:
            expected.append((words[row], [n for _, n in nearest], [-c for c, _ in nearest]))
    found = pl.read_parquet(tmp_path / "neighbors.0.parquet").drop("model", "slice")
    assert found.rows() == expected


@pytest.mark.rebuilds
def test_add_changes_only_the_lists_of_the_slices_that_it_touches(tmp_path, monkeypatch):
    monkeypatch.setattr("semwarehouse_ingestion.analyses.vocabulary.plan.NEIGHBOR_WORDS", 20)
    corpus, rare = make_corpus(documents=60).drop("accepted"), WORDS[0, -1].item()
    early, late = corpus.filter(pl.col("year") < YEARS[-1]), corpus.filter(year=YEARS[-1])
    late = late.with_columns(pl.col("text") + f" {rare}" * 10)
    options = {**QUICK, "seeds": 0, "epochs": 1, "rank_words": 20, "slice": "1y", "min_count": 1}
    lists = "from neighbors order by all"
    with sw.build(early, tmp_path, **options) as warehouse:
        before = warehouse.sql(lists)
        after = warehouse.add(late, jobs=1, quiet=True).sql(lists)
    assert rare not in before["word"]
    old = after.filter(pl.col("slice") != str(YEARS[-1]))
    assert old.join(before, on="word", how="semi", maintain_order="left").equals(before)
    assert rare in old["word"]
    assert rare not in old["neighbor"]
    assert rare in after["neighbor"]

    for area in ("vocabulary", "neighbors"):
        shutil.rmtree(tmp_path / "cache" / area)
    (tmp_path / "warehouse.duckdb").unlink()
    run("upgrade", tmp_path)
    with sw.open(tmp_path) as warehouse:
        assert warehouse.sql(lists).equals(after)
