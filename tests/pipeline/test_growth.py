"""track, add and clean."""

import polars as pl
import pytest

import semwarehouse as sw
from semwarehouse_ingestion.corpus.corpus import Corpus, Selection
from tests.command import refusal, run
from tests.contents import assert_same, contents, trained
from tests.corpora import QUICK, make_corpus


@pytest.mark.long
def test_track_trains_nothing_and_reaches_every_view(folder, tmp_path):
    before = trained(folder)
    assert "Did you mean: stone" in refusal("track", folder, "stonee", "river", "money")
    assert "stone" in run("track", folder, "Stone", "river", "money").stdout
    (tmp_path / "more.csv").write_text('target,from_word,to_word\n"river, shore",loan,nonesuch\n')
    with sw.open(folder) as warehouse:
        added = warehouse.track(coordinates=tmp_path / "more.csv", quiet=True)
        assert added["target"].item() == "river|shore"
        assert "nonesuch" in added["note"].item()
        for view in ("coordinates", "coordinate_trends", "trajectories", "acceptance_comparison"):
            targets = set(warehouse.sql(f"from {view}")["target"])
            assert targets == {"bank", "shore", "stone", "river|shore"}
        warehouse.track(coordinates=tmp_path / "more.csv", remove=True, quiet=True)
        assert set(warehouse.sql("from coordinate_trends")["target"]) == {"bank", "shore", "stone"}
        with pytest.raises(sw.SemwarehouseError, match="not tracked"):
            warehouse.track("bnak", "river", "money", remove=True)
    assert trained(folder) == before


@pytest.mark.long
def test_add_trains_only_the_slices_that_it_touches(built, folder, tmp_path):
    before, earlier = trained(folder), contents(built)
    new = make_corpus(years=(2006,)).with_columns(pl.col("text").str.replace("loan", "bitcoin"))
    new.write_csv(tmp_path / "new.csv")
    assert "900 documents" in run("add", folder, tmp_path / "new.csv", "--jobs", 1).stdout
    assert len(trained(folder).items() - before.items()) == len(QUICK["seeds"])
    later = contents(folder)
    for view in ("vectors", "coordinate_positions", "word_counts"):
        # The tests' axis is that of all years.
        kept, stored = (rows[view].select(pl.exclude("^tested_.*$")) for rows in (later, earlier))
        assert kept.filter(pl.col("slice") != "2006").equals(stored)
    published = (folder / "warehouse.duckdb").stat().st_mtime_ns
    with sw.open(folder) as warehouse:
        assert warehouse.neighbors("bitcoin")["slice"].unique().item() == "2006"
        assert warehouse.trend("bank", "river", "money")["slices_used"].item() == 6
        warehouse.add(tmp_path / "new.csv", quiet=True).add(new, quiet=True)
        warehouse.add(new.with_columns(citations=3), quiet=True)
        with pytest.raises(sw.SemwarehouseError, match="has 150 of these rows, and the other 1"):
            warehouse.add(pl.concat([new, new[:1].with_columns(text=pl.lit(""))]), quiet=True)
        with pytest.raises(sw.SemwarehouseError, match="No documents"):
            warehouse.add(new.with_columns(text=pl.lit("")), quiet=True)
    assert (folder / "warehouse.duckdb").stat().st_mtime_ns == published

    source = built.parent / "corpus.parquet"
    (tmp_path / "new.csv").unlink()
    with sw.build(source, folder, **QUICK) as warehouse:
        assert len(warehouse.sql("from documents")) == 900
    with pytest.raises(sw.SemwarehouseError, match="only copy"):
        sw.build(make_corpus(years=(1990, 1991), documents=5), folder, **QUICK)


@pytest.mark.rebuilds
def test_add_needs_no_old_source_and_keeps_slice_boundaries(corpus, tmp_path):
    source, out = tmp_path / "old.csv", tmp_path / "out"
    corpus.drop("id", "accepted").rename({"text": "said"}).write_csv(source)
    options = {**QUICK, "seeds": 0, "epochs": 1, "text": "said", "slice": "2y"}
    sw.build(source, out, **options).close()
    # The old rows again, with no ids to know them by, and an earlier year.
    grown = pl.concat([corpus, make_corpus(years=(2000,))]).drop("id", "accepted")
    source.unlink()
    with sw.open(out).add(grown.rename({"text": "said"}), jobs=1, quiet=True) as warehouse:
        sizes = warehouse.sql("select slice, documents from slices").rows()
    assert sizes == [("2000", 150), ("2001-2002", 300), ("2003-2004", 300), ("2005", 150)]


@pytest.mark.long
def test_clean_removes_only_what_no_model_uses(built, folder):
    source, used = built.parent / "corpus.parquet", trained(folder)
    untidy = pl.read_parquet(source).with_columns(
        year=pl.when(pl.col("id") != "2001-0").then("year")
    )
    with sw.build(untidy, folder, **{**QUICK, "seeds": 3, "epochs": 1, "model": "b"}) as warehouse:
        assert warehouse.sql("select model, id from rejected_documents").rows() == [("b", "2001-0")]
    assert len(trained(folder)) > len(used)
    assert "Freed" in run("clean", folder, "--drop-model", "b").stdout
    assert trained(folder) == used
    assert_same(built, folder)


@pytest.mark.rebuilds
def test_groups_are_trained_for_the_first_triple_and_seeds_share_a_base(tmp_path, capsys):
    small = make_corpus(years=(2001, 2002), documents=30)
    with sw.build(small, tmp_path, **{**QUICK, "epochs": 1}) as warehouse:
        assert len(trained(tmp_path)) == 1 + 2 * len(QUICK["seeds"])
        compared = warehouse.track("bank", "river", "money", quiet=True)
        assert len(compared) == len(warehouse.sql("from split_comparisons")) == 1
    assert "each group of accepted" in capsys.readouterr().err
    assert len(trained(tmp_path)) == 1 + 4 * len(QUICK["seeds"])


def test_a_capped_base_reads_the_years_evenly(built):
    with sw.open(built) as warehouse:
        index = warehouse.sql("select corpus_folder from staging.models").item()
    sample = Corpus(built / index).documents(Selection(max_tokens=9600))
    assert sample["month"].value_counts()["count"].to_list() == [20] * 5
