import numpy as np
import polars as pl
import pytest
from scipy.linalg import orthogonal_procrustes
from scipy.stats import ortho_group
from sklearn.linear_model import LinearRegression

from semwarehouse_ingestion.config import ALIGNMENTS
from semwarehouse_ingestion.vectors.alignment import align, mean_cosine
from semwarehouse_ingestion.vectors.embedding import Embedding
from semwarehouse_ingestion.vectors.export import onto_base


def random_vectors(seed, rows=60):
    return np.random.default_rng(seed).normal(0.3, 1, (rows, 6)).astype(np.float32)


@pytest.mark.parametrize("seed", range(3))
def test_maps_agree_with_scikit_learn_and_scipy(seed):
    vectors, targets = random_vectors(seed), random_vectors(seed + 10, 40)
    fitted = LinearRegression().fit(vectors[:40], targets).predict(vectors)
    rotated = vectors @ orthogonal_procrustes(vectors[:40], targets)[0]
    assert align(vectors, vectors[:40], targets, "least-squares") == pytest.approx(fitted, abs=1e-4)
    assert align(vectors, vectors[:40], targets, "procrustes") == pytest.approx(rotated, abs=1e-4)


@pytest.mark.parametrize("method", ALIGNMENTS)
def test_a_rotated_slice_with_its_words_reordered_has_no_drift(method):
    base = Embedding(pl.Series([f"word{n}" for n in range(60)]), random_vectors(0))
    order = np.random.default_rng(1).permutation(60)
    rotated = Embedding(base.words[order], base.vectors[order] @ ortho_group.rvs(6, random_state=2))
    aligned = onto_base(rotated, base, method)
    assert aligned.vectors[aligned.rows_of(base.words)] == pytest.approx(base.vectors, abs=1e-4)


def test_too_few_shared_words_give_no_vectors():
    base = Embedding(pl.Series([f"word{n}" for n in range(60)]), random_vectors(0))
    few = Embedding(base.words[:11], base.vectors[:11])
    assert len(onto_base(few, base, "least-squares").words) == 0


def test_mean_cosine_is_over_distinct_pairs():
    assert mean_cosine(np.array([[2, 0], [3, 0], [0, 1]], np.float32)) == pytest.approx(1 / 3)


@pytest.mark.parametrize("rank", [8, 3, 0])
def test_the_linear_map_is_the_least_squares_one_even_if_the_anchors_are_flat(rank):
    rng = np.random.default_rng(rank)
    anchors = 5 + rng.normal(size=(60, rank)) @ rng.normal(size=(rank, 8))
    targets = rng.normal(size=(60, 8))
    design = np.column_stack([anchors, np.ones(60)])
    expected = design @ np.linalg.lstsq(design, targets, rcond=1e-10)[0]
    assert align(anchors, anchors, targets, "linear") == pytest.approx(expected, abs=1e-6)
