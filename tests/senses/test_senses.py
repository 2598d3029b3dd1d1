import shutil

import polars as pl
import pytest

import semwarehouse as sw
from semwarehouse.senses.examining import examined
from semwarehouse_ingestion import optional
from tests.command import refusal, run
from tests.corpora import COORDINATES, QUICK, WORDS, make_corpus

VIEWS = ("senses", "sense_shares", "sense_trends", "sense_usages")
QUIET = {"jobs": 1, "quiet": True}


def sense_with(senses, topic):
    """The one sense whose label is mostly of this topic."""
    words = pl.col("label").str.split(", ").list.set_intersection(list(WORDS[topic]))
    return senses.filter(words.list.len() >= 3).row(by_predicate=pl.lit(True), named=True)


def test_bank_loses_the_river_and_gains_the_money(warehouse):
    senses = warehouse.senses("Bank")
    river, money = sense_with(senses, 0), sense_with(senses, 1)
    assert (river["verdict"], money["verdict"], len(senses)) == ("lost", "gained", 2)
    shares = warehouse.sql(
        "from sense_shares where word = 'bank' and sense = ? order by time", [money["sense"]]
    )
    truth = pl.Series([0.1, 0.3, 0.5, 0.7, 0.9])
    assert truth.is_between(shares["share_low"], shares["share_high"]).sum() >= 4
    assert warehouse.sql("select word from sense_rankings where rank = 1").item() == "bank"
    ends = warehouse.sql("from target_candidates where word = 'bank'").row(0, named=True)
    assert ends["from_word"] in WORDS[0] and ends["to_word"] in WORDS[1]


def test_the_top_of_the_ranking_is_stored(warehouse):
    top = "from drift_rankings where rank <= 20 and count >= 30"
    assert len(warehouse.sql(top)) > 10
    assert warehouse.sql(f"from ({top}) anti join senses using (model, word)").is_empty()


def test_hardly_another_word_gains_or_loses_a_sense(warehouse):
    moved = "select distinct word from sense_trends where verdict in ('gained', 'lost')"
    assert len(warehouse.sql(moved)) - 1 <= 0.05 * len(warehouse.sql("from sense_rankings"))


def test_every_use_has_one_sense_and_every_slice_an_example(warehouse):
    counted = """
        select sum(occurrences) = any_value(count) and abs(sum(share) - 1) < 1e-6
        from sense_shares inner join word_counts using (model, word, slice) group by word, slice
    """
    assert warehouse.sql(counted).to_series().all()
    lacking = "from sense_shares anti join sense_usages using (word, sense, slice)"
    assert warehouse.sql(f"{lacking} where occurrences > 0").is_empty()
    quoted = "select lower(substr(snippet, match_start + 1, len(word))) = word from sense_usages"
    assert warehouse.sql(quoted).to_series().all()
    for sense, count in warehouse.senses("bank").select("sense", "occurrences").rows():
        assert len(warehouse.concordance("bank", sense=sense)) == count


def test_a_story_quotes_its_chart(warehouse):
    charted = """
        select bool_and(
            first_share = shares[1] and last_share = shares[-1]
            and (verdict != 'lost' or last_share <= 0.5)
            and coalesce(changed_from <= changed_after and changed_after < changed_until, true)
        )
        from sense_trends inner join (
            select word, sense, list(share order by time) as shares from sense_shares group by all
        ) using (word, sense)
    """
    assert warehouse.sql(charted).item()
    dates = "select distinct changed_from, changed_until from sense_trends where word = 'bank'"
    ((first, last),) = warehouse.sql(dates).rows()
    assert "2001" <= first <= "2003" <= last <= "2005"


def test_the_surest_lines_come_first(warehouse):
    money = sense_with(warehouse.senses("bank"), 1)["sense"]
    lines = warehouse.concordance("bank", sense=money)
    assert lines["confidence"].is_sorted(descending=True) and lines["confidence"][0] > 0.99
    assert warehouse.concordance("bank", sense=money, sort="time")["date"].is_sorted()
    assert "confidence" not in warehouse.concordance("bank", limit=1).columns
    counted = "select sum(confident_uses) from staging.sense_documents where word = 'bank'"
    sure = warehouse.sql(f"{counted} and sense = ?", [money]).item()
    assert sure == (lines["confidence"] >= 0.9).sum()


@pytest.fixture(scope="module")
def few(corpus, tmp_path_factory):
    """Only bank and two of the three commonest words have stored senses."""
    folder = tmp_path_factory.mktemp("senses") / "few"
    options = QUICK | {"seeds": 0, "rank_words": 2, "coordinates": COORDINATES[:1]}
    sw.build(corpus, folder, **options).close()
    return folder


def test_any_word_has_the_figures_that_storing_gives(few, tmp_path):
    folder = shutil.copytree(few, tmp_path / "asked")

    def files():
        return {file: file.stat().st_mtime_ns for file in folder.rglob("*")}

    views = [f"from {view} where word = ? order by all" for view in VIEWS]
    with sw.open(folder) as warehouse:
        others = warehouse.sql("from sense_trends order by all")
        word = next(word for word in ("of", "and", "the") if word not in others["word"])
        before = files()
        found = examined(warehouse._database, "main", word)
        lines = warehouse.concordance(word, sense=2)
        told = run("word", folder, word).stdout
        assert files() == before and len(found.sql("from senses where word = ?", [word])) > 1
        warehouse.senses(word, **QUIET)
        for view in views:
            assert found.sql(view, [word]).equals(warehouse.sql(view, [word]))
        assert lines.equals(warehouse.concordance(word, sense=2))
        assert run("word", folder, word).stdout == told
        assert warehouse.sql("from sense_trends where word != ? order by all", [word]).equals(
            others
        )


@pytest.fixture(scope="module")
def corrected(few, tmp_path_factory):
    """Bank's senses are named, and two of "the" are merged."""
    folder = shutil.copytree(few, tmp_path_factory.mktemp("senses") / "corrected")
    with sw.open(folder) as warehouse:
        senses = warehouse.senses("bank")
        names = {sense_with(senses, n)["sense"]: name for n, name in enumerate(["edge", "l'or"])}
        warehouse.senses("bank", name=names, **QUIET)
    run("senses", folder, "the", "--merge", "1,3", "--name", "3=both", "--jobs", "1")
    return folder


def test_merged_senses_count_as_one(few, corrected, tmp_path):
    with sw.open(shutil.copytree(few, tmp_path / "plain")) as plain:
        before = plain.senses("the", **QUIET)
    with sw.open(corrected) as opened:
        after = opened.senses("the")
        assert len(opened.concordance("the", sense=1)) == after["occurrences"][0]
    assert after["sense"].to_list() == before.filter(pl.col("sense") != 3)["sense"].to_list()
    assert after["occurrences"][0] == before["occurrences"][[0, 2]].sum()
    assert after["name"][0] == "both"


@pytest.mark.rebuilds
def test_add_assigns_new_uses_to_the_stored_senses(corrected, tmp_path):
    with sw.open(shutil.copytree(corrected, tmp_path / "added")) as warehouse:
        stored = "select word, sense, label, name from senses order by all"
        before = warehouse.sql(stored)
        warehouse.add(make_corpus([2006], seed=1), **QUIET)
        after = warehouse.sql(stored)
        assert after.join(before, on="word", how="semi", maintain_order="left").equals(before)
        named = "sense_shares semi join (from senses where name = 'l''or') using (word, sense)"
        assert warehouse.sql(f"select share from {named} where slice = '2006'").item() > 0.75


@pytest.mark.rebuilds
def test_corrections_outlast_rebuilds_until_they_are_removed(corpus, corrected, tmp_path, capsys):
    folder = shutil.copytree(corrected, tmp_path / "rebuilt")
    with sw.open(folder) as warehouse:
        merged = set(warehouse.concordance("the", sense=1)["place"])
    options = QUICK | {"seeds": 3, "rank_words": 3, "dimensions": 12}
    # "the" becomes another token, and one of a few uses.
    text = pl.col("text").str.replace_all(r"(?i)\bthe\b", "of")
    zebra = pl.when(pl.col("id").str.starts_with("2001-14")).then(text + " Zebra.").otherwise(text)
    with sw.build(corpus.select("year", text=zebra), folder, **options) as warehouse:
        senses = warehouse.senses("bank")
        assert [sense_with(senses, topic)["name"] for topic in (0, 1)] == ["edge", "l'or"]
        assert 'the name "both"' in capsys.readouterr().err
        warehouse.senses()
        assert 'the name "both"' in capsys.readouterr().err
        too_rare = 'Too rare: finding senses takes 30 uses of a word, and "zebra" has 11'
        assert too_rare in run("word", folder, "zebra").stdout
        (listed := tmp_path / "words.txt").write_text("zebra\n\nShore\nnowhere\n")
        assert set(warehouse.senses(file=listed, **QUIET)["word"]) == {"shore"}
        said = capsys.readouterr().err
        assert '"zebra" has 11' in said and 'Unknown word "nowhere"' in said
    with sw.open(shutil.copytree(folder, tmp_path / "forgotten")) as warehouse:
        warehouse.senses(["the", "bank"], remove=True, **QUIET)
        assert warehouse.senses()["name"].is_null().all()
        assert "both" not in capsys.readouterr().err
    with sw.build(corpus, folder, replace=True, **options) as warehouse:
        assert warehouse.senses("the").filter(name="both")["sense"].to_list() == [1]
        again = set(warehouse.concordance("the", sense=1)["place"])
        assert len(again & merged) > 0.7 * len(again | merged)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"words": "bnak"}, "Did you mean: bank"),
        ({"words": "bank", "name": {7: "x"}}, "no sense 7: it has senses 1, 2"),
        ({"words": "bank", "merge": [1, 1]}, "two or more senses"),
        ({"words": ["bank", "shore"], "merge": [1, 2]}, "correct one word"),
        ({"file": "no such file"}, "one word a line"),
        ({"encoder": "some/model"}, "Name a word"),
        ({"words": "bank", "encoder": "some/model"}, r"needs torch.*\[encoder\]"),
    ],
)
def test_mistakes_get_one_message(folder, monkeypatch, arguments, message):
    monkeypatch.setattr(optional, "find_spec", lambda _: None)
    with sw.open(folder) as warehouse, pytest.raises(sw.SemwarehouseError, match=message):
        warehouse.senses(**arguments, **QUIET)


def test_the_command_refuses_a_name_without_a_number(built):
    assert "2=weather" in refusal("senses", built, "bank", "--name", "weather")
