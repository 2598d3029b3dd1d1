"""Two corpora in one folder stay apart, and a shared file gives away neither."""

import duckdb
import polars as pl
import pytest

import semwarehouse as sw
from tests.command import run
from tests.corpora import COORDINATES, QUICK, make_corpus

OPTIONS = {**QUICK, "seeds": 0, "epochs": 2, "rank_words": 30}
SECRETS = ("secretid", "secretcell", "secretword", "ada@example.org")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """main is confidential. public has other documents, and gets the added ones only if named."""
    home = tmp_path_factory.mktemp("corpora")
    secret = make_corpus((2001, 2003), 40).with_columns(
        id="secretid" + pl.col("id"),
        remark="secretcell" + pl.col("venue"),
        text=pl.when(id="2001-0")
        .then(pl.col("text") + " Secretword ada@example.org.")
        .otherwise("text"),
    )
    sw.build(secret, home / "out", split="venue", coordinates=COORDINATES, **OPTIONS).close()
    public = make_corpus((2002, 2004), 30, seed=1).select("id", "year", "text", corpus=pl.lit("x"))
    with sw.build(public, home / "out", model="public", **OPTIONS) as warehouse:
        warehouse.add(make_corpus((2005,), 20).select("id", "year", "text"), jobs=1, quiet=True)
    return home / "out"


def test_each_corpus_is_listed_and_a_plain_add_goes_to_the_main_one(folder):
    with sw.open(folder) as warehouse:
        sizes = warehouse.sql("select corpus, models, documents from corpora").rows()
        assert sizes == [("main", "main", 100), ("public", "public", 60)]
        own = warehouse.sql("select distinct source_corpus from documents where corpus = 'public'")
        assert own.item() == "x"
        years = "select list(distinct slice order by slice) from usages where corpus = ?"
        assert warehouse.sql(years, ["public"]).item().to_list() == ["2002", "2004"]


def test_a_concordance_is_of_the_models_own_corpus(folder):
    with sw.open(folder) as warehouse:
        assert set(warehouse.concordance("bank")["slice"]) == {"2001", "2003", "2005"}
        lines = warehouse.concordance("bank", model="public")
        assert set(lines["slice"]) == {"2002", "2004"} and "remark" not in lines.columns
        assert set(warehouse.usages("bank", model="public")["corpus"]) == {"public"}
    assert "secretid" not in run("concordance", folder, "bank", "--model", "public").stdout


@pytest.mark.parametrize("model", ["main", "public"])
def test_a_shared_file_has_the_figures_and_no_text(folder, tmp_path, model):
    run("share", folder, "--out", tmp_path / "figures.duckdb", "--model", model)
    with duckdb.connect(tmp_path / "figures.duckdb", read_only=True) as shared:
        names = shared.sql("select schema_name || '.' || table_name from duckdb_tables()").pl()
        tables = {name: shared.table(name).pl() for name in names.to_series()}
        ranking = shared.sql("select word, score from drift_rankings order by rank").pl()
    with sw.open(folder) as warehouse:
        assert ranking.equals(warehouse.drift(model=model).select("word", "score"))
    cells = pl.concat(c.alias("cell") for t in tables.values() for c in t if c.dtype == pl.String)
    assert not cells.str.contains_any(SECRETS).any()
    assert ("north" in cells) == (model == "main")
    # No cell has four words of the corpus in a row.
    assert not cells.str.contains(r"(\b[bdgklmnprstv][aeiou][bdklmnrs][ao]\b ?){4}").any()
    assert {m for t in tables.values() if "model" in t for m in t["model"]} == {model}
    assert not any("document_id" in table or "id" in table for table in tables.values())
