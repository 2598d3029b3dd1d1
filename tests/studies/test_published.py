"""The published figures, on one undated file of vectors, against NumPy and SciPy."""

import numpy as np
import polars as pl
import pytest
from scipy import stats

import semwarehouse as sw

WORDS = [f"w{number}" for number in range(50)]
VECTORS = np.random.default_rng(0).normal(0.3, 1, (len(WORDS), 20)).round(4)
UNITS = VECTORS / np.linalg.norm(VECTORS, axis=1, keepdims=True)
A, B = WORDS[40:45], WORDS[45:]
AXIS = UNITS[40:45].mean(axis=0) - UNITS[45:].mean(axis=0)


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    pytest.importorskip("gensim")
    folder = tmp_path_factory.mktemp("single")
    lines = (" ".join([word, *map(str, row)]) for word, row in zip(WORDS, VECTORS, strict=True))
    (folder / "glove.txt").write_text("\n".join(lines) + "\n")
    with sw.import_vectors(folder / "glove.txt", folder / "out", quiet=True, jobs=1) as opened:
        yield opened


@pytest.mark.parametrize(("first", "second"), [(8, 8), (3, 6), (2, 3), (20, 18)])
def test_weat_is_caliskans(imported, first, second):
    scores = UNITS[: first + second] @ AXIS
    x, y = scores[:first], scores[first:]
    row = imported.weat(WORDS[:first], WORDS[first : first + second], A, B).row(0, named=True)
    assert row["effect_size"] == pytest.approx((x.mean() - y.mean()) / scores.std(ddof=1), abs=1e-6)
    deals = stats.permutation_test(
        (x, y), lambda x, _, axis: x.sum(axis), alternative="greater", n_resamples=20_000, rng=0
    )
    assert row["p_value"] == pytest.approx(deals.pvalue, abs=1e-9 if first < 20 else 0.01)
    assert (row["slice"], row["tested_effect_size"]) == ("all", None)


def test_projections_and_angles_are_the_published_ones(imported):
    rows = imported.projections(["w0", "w1", "w99"], A, B)
    first, second = UNITS[:2] @ AXIS
    assert rows["projection"][:3].to_list() == pytest.approx([(first + second) / 2, first, second])
    assert rows["missing"][0] == "w99"
    other = UNITS[0] - UNITS[1]
    cosine = other @ AXIS / np.linalg.norm(other) / np.linalg.norm(AXIS)
    angle = imported.angles(A, B, "w0", "w1")["angle"].item()
    assert angle == pytest.approx(np.degrees(np.arccos(cosine)))


def test_what_needs_text_says_so(imported):
    with pytest.raises(sw.SemwarehouseError, match="only imported vectors"):
        imported.contrast("w0", "year")


def test_shipped_lists_are_whole(imported):
    lists = imported.sql("select list, count(*) n, min(source) source from word_lists group by 1")
    sizes = dict(lists.select("list", "n").rows())
    assert sizes["weat_flowers"] == sizes["weat_insects"] == sizes["weat_pleasant"] == 25
    assert sizes["weat_european_names"] == sizes["weat_african_names"] == 32
    assert sizes["kozlowski_rich"] == sizes["kozlowski_poor"] == 42
    assert sizes["garg_male"] == sizes["garg_female"] == 20
    assert lists.select(pl.col("source").str.contains("arXiv").all()).item()
