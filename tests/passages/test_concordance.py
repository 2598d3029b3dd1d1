import csv
import io
import re
from unittest.mock import patch

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

import semwarehouse as sw
from semwarehouse.cli import app
from semwarehouse.concordance import passage, search
from semwarehouse.database import Database
from semwarehouse_ingestion.corpus import concordance, word_index
from semwarehouse_ingestion.corpus.corpus import DOCUMENTS, IDS, WORDS, Corpus
from semwarehouse_ingestion.text.snippets import around
from tests.passages.messy import NUMBERED, ODD

seeded = settings(derandomize=True, deadline=None, max_examples=60)


def words(text):
    return re.findall("[a-z]+", text.lower())


def find_all(word, line):
    return [match.start() for match in re.finditer(word, line)]


def test_the_lines_are_every_use_as_it_was_written(warehouse, corpus):
    lines = warehouse.concordance("RIVER")
    counts = warehouse.sql("select slice, count from word_counts where word = 'river'")
    assert dict(lines["slice"].value_counts().rows()) == dict(counts.rows())
    assert set(lines["match"]) == {"river", "River"} and lines["date"].is_sorted()
    joined = lines.join(corpus, left_on="document_id", right_on="id")
    for row in joined.iter_rows(named=True):
        assert row["left"] + row["match"] + row["right"] in row["text"]
        assert (row["venue"], row["accepted"]) == (row["venue_right"], row["accepted_right"])


def test_filters_agree_with_a_search_of_the_text(warehouse, corpus):
    chosen = corpus.filter(pl.col("year").is_between(2002, 2003), venue="north")
    expected = sum(
        word == "bank" and "money" in tokens[max(place - 5, 0) : place + 6]
        for tokens in map(words, chosen["text"])
        for place, word in enumerate(tokens)
    )
    options = {"where": "venue = 'north' and documents.tokens > 0", "near": "money"}
    assert len(warehouse.concordance("bank", since=2002, until=2003, **options)) == expected > 0
    assert warehouse.concordance("bank", slice=2004)["slice"].unique().to_list() == ["2004"]
    nothing = warehouse.concordance("bank", since=2030)
    assert nothing.is_empty() and nothing.schema == warehouse.concordance("bank", limit=1).schema


def test_the_senses_share_out_the_lines(warehouse):
    senses = warehouse.sql("select sense from senses where word = 'bank'")["sense"]
    parts = [warehouse.concordance("bank", sense=sense)["place"] for sense in senses]
    assert len(parts) > 1 and all(len(part) for part in parts)
    assert sorted(pl.concat(parts)) == sorted(warehouse.concordance("bank")["place"])


@pytest.mark.parametrize("side", ["left", "right"])
def test_sorting_sampling_and_paging(warehouse, side):
    lines = warehouse.concordance("bank", sort=side, sample=60)
    keys = [words(text)[:: -1 if side == "left" else 1][:3] for text in lines[side]]
    assert keys == sorted(keys) and lines["place"].n_unique() == 60
    assert warehouse.concordance("bank", sort=side, sample=60, offset=50, limit=30).equals(
        lines[50:]
    )


def test_phrases_concepts_and_awkward_columns(odd):
    def matches(term):
        return sorted(odd.concordance(term)["match"])

    assert matches("zebra crossing") == ["Zebra-Crossing", "zebra crossing"]
    assert matches("deep neural network") == ["deep neural network"]
    assert matches(["neural_network", "zebra"])[:3] == [
        "ZEBRA",
        "Zebra",
        "neural network",
    ]
    assert odd.concordance("zebra", where="\"left\" = '@home'")["source_left"].len() == 3
    line = odd.concordance("zebra crossing", sort="right").row(-1, named=True)
    assert "".join(passage(Database(odd.path), line["place"], 2)) == ODD[0]


@pytest.mark.parametrize(
    ("term", "options", "matches"),
    [
        ("war of 1812", {}, ["War of 1812"]),
        ("article 5", {}, ["Article 5"]),
        ("article 5,000", {}, ["article 5,000"]),
        ("plan b", {}, ["plan B"]),
        ("1945", {"sort": "left"}, ["1945", "1945"]),
        ("1812,1914|men", {}, ["1812", "1914", "men"]),
        ("1945", {"near": "men"}, ["1945"]),
        ("article", {"near": "1945"}, []),
        ("ended", {"near": "1945"}, ["ended"]),
        ("1946", {}, []),
    ],
)
def test_numbers_and_lone_letters_are_found_in_the_text(odd, term, options, matches):
    lines = odd.concordance(term, **options)
    assert sorted(lines["match"]) == matches
    for line in lines.select(pl.concat_str("left", "match", "right")).to_series():
        assert any(line in text for text in NUMBERED)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"word": "rivr bank"}, "Did you mean: river"),
        ({"word": ""}, "Unknown word"),
        ({"near": "rivr"}, "Did you mean: river"),
        ({"sort": "up"}, "time, left"),
        ({"sample": 0}, "--sample"),
        ({"since": 2004, "until": 2002}, "--until"),
        ({"slice": "1999"}, "2001, 2002"),
        ({"where": "nothing = 1"}, "columns of documents: id, date, year, slice, tokens, accepted"),
        ({"where": "true; select 1"}, "one SQL condition"),
        ({"where": "count(*) > 0"}, "one SQL condition"),
    ],
)
def test_a_mistake_is_explained(warehouse, options, message):
    with pytest.raises(sw.SemwarehouseError, match=message):
        warehouse.concordance(**{"word": "bank", **options})


def test_a_condition_reads_no_file_and_ends(warehouse, tmp_path, monkeypatch):
    (file := tmp_path / "ids.csv").write_text("id\n2001-1\n")
    with pytest.raises(sw.SemwarehouseError, match="disabled"):
        warehouse.concordance("bank", where=f"id in (from read_csv('{file}'))")
    monkeypatch.setattr("semwarehouse.conditions.SECONDS", 0.05)
    with pytest.raises(sw.SemwarehouseError, match="took over"):
        warehouse.concordance("bank", where="(select max(hash(range)) from range(10000000000)) > 0")


def test_the_command_pages_a_table_and_writes_all_as_safe_csv(built, odd, tmp_path, monkeypatch):
    def run(*arguments):
        return CliRunner().invoke(
            app, ["concordance", *map(str, arguments)], catch_exceptions=False
        )

    total = search(Database(built), "bank").total
    table = run(built, "bank", "--page", 2).stdout.splitlines()
    assert len(set.intersection(*({*find_all("bank", line)} for line in table[:40]))) == 1
    assert table[-1].startswith(f"Lines 41 to 80 of {total:,}. For more: --page 3")
    monkeypatch.setattr("semwarehouse.concordance.LINES_PER_BATCH", 200)
    rows = list(csv.DictReader(io.StringIO(run(built, "bank", "--format", "csv").stdout)))
    assert len({row["place"] for row in rows}) == len(rows) == total > 200
    run(odd.path, "istanbul's", "--out", tmp_path / "lines.csv")
    row = pl.read_csv(tmp_path / "lines.csv").row(0, named=True)
    assert (row["left"], row["match"], row["source_left"]) == ("'=1+1 ", "İstanbul's", "'@home")


@seeded
@given(
    st.lists(st.lists(st.integers(0, 2), min_size=1, max_size=6), min_size=1, max_size=5),
    st.lists(st.integers(0, 2), min_size=1, max_size=3),
)
def test_a_phrase_is_found_within_documents_only(tmp_path_factory, documents, phrase):
    ends = np.cumsum([len(document) for document in documents])
    starts = np.r_[0, ends[:-1]]
    corpus, ids = Corpus(tmp_path_factory.mktemp("ids")), np.concatenate(documents).astype(np.int32)
    ids.tofile(corpus.folder / IDS)
    pl.DataFrame({"count": np.bincount(ids, minlength=3)}).write_parquet(corpus.folder / WORDS)
    pl.DataFrame({"end": ends}).write_parquet(corpus.folder / DOCUMENTS)
    expected = [
        start + place
        for start, document in zip(starts, documents, strict=True)
        for place in range(len(document))
        if document[place : place + len(phrase)] == phrase
    ]
    with patch.object(word_index, "TOKENS_PER_BLOCK", 4):
        word_index.write_index(corpus.folder, ids, 3)
        assert concordance.find(corpus, [phrase])[0].tolist() == expected


def test_a_snippet_ends_on_whole_words_or_where_there_are_no_spaces():
    def cut(text, start, end, width):
        texts = pl.Series(["été", text, "x y"])
        return around(texts, np.array([1]), np.array([[start, end]]), width).row(0)

    assert cut("deeply a Deep net after", 9, 13, 5) == ("a ", "Deep", " net")
    assert cut("一二三四五六七", 3, 4, 2) == ("二三", "四", "五六")
    assert cut("😀 où ça", 2, 4, 80) == ("😀 ", "où", " ça")
    assert cut("one two", 4, 99, 0) == ("", "two", "")
