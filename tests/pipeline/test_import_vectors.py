"""Vectors trained elsewhere: three periods, each in a space of its own, in which one word moves."""

import pickle

import numpy as np
import pytest

import semwarehouse as sw
from semwarehouse_ingestion.vector_files.formats import read_vectors
from semwarehouse_ingestion.vector_files.periods import find_periods
from tests.command import refusal, run

YEARS = (1970, 1980, 1990)
WORDS = ["bank", "river", "money", "Café", *(f"w{number}" for number in range(96))]


def vectors_of(year, dimensions=8):
    vectors = np.random.default_rng(0).normal(0.3, 1, (len(WORDS), dimensions))
    vectors[1:3] = 3 * np.eye(dimensions)[:2] + 0.3
    late = (year - YEARS[0]) / (YEARS[-1] - YEARS[0])
    vectors[0] = (1 - late) * vectors[1] + late * vectors[2]
    rotation = np.linalg.qr(np.random.default_rng(year).normal(size=(dimensions, dimensions)))[0]
    return (vectors @ rotation).astype(np.float32)


def as_histwords(folder, year, vectors, words=WORDS):
    np.save(folder / f"{year}-w.npy", vectors)
    (folder / f"{year}-vocab.pkl").write_bytes(pickle.dumps(words, protocol=2))
    return folder / f"{year}-w.npy"


def as_gensim(file, vectors):
    keyed = pytest.importorskip("gensim").models.KeyedVectors(vectors.shape[1])
    keyed.add_vectors(WORDS, vectors)
    if file.suffix == ".kv":
        keyed.save(str(file), separately=["vectors"])
    else:
        is_binary, is_glove = ".bin" in file.name, "glove" in file.name
        keyed.save_word2vec_format(str(file), binary=is_binary, write_header=not is_glove)
    return file


@pytest.mark.rebuilds
def test_imported_vectors_answer_what_needs_no_text(tmp_path):
    source, out = tmp_path / "sgns", tmp_path / "out"
    source.mkdir()
    for year in YEARS:
        vectors = vectors_of(year)
        if year == 1980:
            vectors[4], vectors[5, 2] = 0, np.nan
        as_histwords(source, year, vectors)
    (source / "README").write_text("About these vectors")
    said = run("import-vectors", source, "--out", out, "--jobs", 1)
    assert all(why in said.stderr for why in ("all zeros", "NaN", "README"))
    assert "No word changed" not in said.stdout
    for file in source.iterdir():
        file.unlink()
    with sw.open(out) as warehouse:
        tracked = warehouse.track("bank", "river", "money", quiet=True).row(0, named=True)
        assert tracked["slope"] < 0 and tracked["p_value"] is None
        assert tracked["verdict"] == "not tested"
        drift = warehouse.drift()
        assert drift["word"][0] == "bank" and drift["score"][1] < 0.01
        assert warehouse.neighbors("bank", 1)["neighbor"].gather([0, 2]).to_list() == WORDS[1:3]
        assert warehouse.neighbors("w0")["slice"].unique().sort().to_list() == ["1970", "1990"]
        assert len(warehouse.sql("from stability where word = 'Café'")) == 3
        assert warehouse.sql("select slice, words from slices").rows()[1] == ("1980", 98)
        assert "bank" in warehouse.report(tmp_path / "report.html").read_text(encoding="utf-8")
        with pytest.raises(sw.SemwarehouseError, match="imported vectors"):
            warehouse.usages("bank")
        with pytest.raises(sw.SemwarehouseError, match="imported vectors"):
            warehouse.add(tmp_path / "report.html")
    assert "river" in run("word", out, "bank").stdout


@pytest.mark.parametrize(
    "name", ["1990.vec", "glove.1990.txt", "1990.bin", "1990.bin.gz", "1990.kv"]
)
def test_every_format_gives_the_same_vectors(tmp_path, name):
    file = as_gensim(tmp_path / name, vectors_of(1990))
    words, vectors = read_vectors(file, True, pytest.fail)
    assert words.to_list() == WORDS and np.allclose(vectors, vectors_of(1990))


@pytest.mark.parametrize("name", ["1990.vec", "glove.1990.txt", "1990.bin", "1990.bin.gz", "npy"])
@pytest.mark.parametrize("lost", [30, 78])
def test_a_truncated_file_is_named(tmp_path, name, lost):
    vectors = vectors_of(1990)
    file = as_histwords(tmp_path, 1990, vectors) if name == "npy" else tmp_path / name
    file.write_bytes((file if name == "npy" else as_gensim(file, vectors)).read_bytes()[:-lost])
    with pytest.raises(sw.SemwarehouseError, match=f"{file.name} is cut short"):
        read_vectors(file, False, print)


class Touches:
    def __init__(self, file):
        self.file = file

    def __reduce__(self):
        return open, (str(self.file), "w")


def test_no_pickle_runs_unless_it_is_trusted(tmp_path):
    pytest.importorskip("gensim")
    touched = tmp_path / "touched"
    matrix = as_histwords(tmp_path, 1990, vectors_of(1990), Touches(touched))
    (tmp_path / "1980.txt").write_bytes(pickle.dumps(Touches(touched)))
    for file, message in ((matrix, "is refused"), (tmp_path / "1980.txt", "--trust-pickle")):
        with pytest.raises(sw.SemwarehouseError, match=message):
            read_vectors(file, False, print)
    assert not touched.exists()


def test_periods_are_read_from_names(tmp_path):
    names = ["sgns_1850s.txt", "glove.6B.300d.1900.txt", "1910-1914.bin", "2020-03.kv"]
    for name in [*names, "2020-03.kv.vectors.npy"]:
        (tmp_path / name).touch()
    labels = [period.slice.label for period in find_periods([tmp_path])[0]]
    assert labels == ["1850-1859", "1900", "1910-1914", "2020-03"]
    (tmp_path / "1900.bin").touch()
    with pytest.raises(sw.SemwarehouseError, match="both for 1900"):
        find_periods([tmp_path])


def test_mixed_dimensions_and_a_model_with_text_are_refused(tmp_path, folder):
    files = [as_histwords(tmp_path, year, vectors_of(year, year // 200)) for year in (1990, 2000)]
    assert "has 10 dimensions" in refusal("import-vectors", *files, "--out", tmp_path / "out")
    with pytest.raises(sw.SemwarehouseError, match="another --model"):
        sw.import_vectors(files, folder)
