"""The development page's recipe for an analysis is complete: its files alone make it work."""

import os
import re
import shutil
from pathlib import Path

import pytest

from tests.command import run
from tests.corpora import make_corpus
from tests.explorer.test_report import unpacked

ROOT = Path(__file__).parents[2]
FILE = re.compile(r"```(?:python|sql)\n(?:#|--) (\S+/\S+)\n(.*?)```", re.DOTALL)


@pytest.mark.long
def test_an_analysis_is_a_folder_in_each_tree_and_one_entry(tmp_path):
    for tree in ("ingestion", "sql", "semwarehouse"):
        shutil.copytree(ROOT / tree, tmp_path / tree)
    recipe = (ROOT / "docs" / "development.md").read_text(encoding="utf-8")
    for name, text in FILE.findall(recipe):
        file = tmp_path / name
        assert not file.exists()
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
        if file.suffix == ".py":
            file.with_name("__init__.py").touch()
    registry = tmp_path / "ingestion/semwarehouse_ingestion/analyses/registry.py"
    entry = re.search(r'The one entry is `(".*?")`', recipe)[1]
    registry.write_text(registry.read_text().replace("MODULES = (", f"MODULES = ({entry},"))

    corpus = make_corpus((2001, 2003), 60)
    corpus.write_parquet(tmp_path / "corpus.parquet")
    paths = os.pathsep.join(map(str, (tmp_path, tmp_path / "ingestion")))
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": paths}}
    quick = ["--dimensions", 16, "--epochs", 1, "--seeds", 0, "--jobs", 1, "--rank-words", 20]
    run("build", "corpus.parquet", "--out", "out", *quick, **options)
    run("report", "out", "--out", "report.html", **options)

    openers = corpus["text"].str.extract(r"(\w+)").str.to_lowercase()
    word, documents = openers.value_counts().sort("count", "text").row(-1)
    sentence = f"It is the first word of {documents} documents."
    assert f"Openings\n  {sentence}" in run("word", "out", word, **options).stdout
    pages = unpacked(tmp_path / "report.html")["packs"]["word"]
    section = next(page for page in pages if page["word"] == word)["sections"]["openings"]
    assert section["sentences"] == [sentence]
    assert sum(section["figure"]["columns"]["documents"]) == documents
