"""Vector files as their makers publish them."""

import numpy as np
import pytest

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.vector_files.formats import read_vectors
from semwarehouse_ingestion.vector_files.periods import find_periods


def test_a_word_may_have_spaces_but_a_row_no_more_numbers(tmp_path):
    pytest.importorskip("gensim")
    file = tmp_path / "1990.txt"
    file.write_text("the 0.1 0.2 0.3\n. . . 0.3 0.2 0.1\ncat 0.5 0.1 0.2\n")
    words, vectors = read_vectors(file, False, print)
    assert words.to_list() == ["the", ". . .", "cat"]
    assert vectors[1] == pytest.approx([0.3, 0.2, 0.1])
    file.write_text("the 0.11 0.22\ncat 0.55 0.11 0.22\n")
    with pytest.raises(SemwarehouseError, match="line 2"):
        read_vectors(file, False, print)


def test_the_factors_of_an_svd_are_no_periods(tmp_path):
    for year in (1980, 1990):
        for end in ("w.npy", "u.npy", "s.npy", "v.npy", "vocab.pkl"):
            (tmp_path / f"{year}-{end}").touch()
    assert [p.file.name for p in find_periods([tmp_path])[0]] == ["1980-w.npy", "1990-w.npy"]


def test_a_fasttext_model_is_read(tmp_path):
    fasttext, file = pytest.importorskip("gensim.models.fasttext"), tmp_path / "1990.bin"
    model = fasttext.FastText([["the", "the", "cat"]], vector_size=4, min_count=1, bucket=20)
    fasttext.save_facebook_model(model, str(file))
    words, vectors = read_vectors(file, False, print)
    assert words.to_list() == ["the", "cat"]
    assert np.allclose(vectors[1], model.wv["cat"])
    file.write_bytes(file.read_bytes()[:200])
    with pytest.raises(SemwarehouseError, match="cut short"):
        read_vectors(file, False, print)
