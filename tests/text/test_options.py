"""--language, --lemmatize, --spellings and --phrases, from the option to a query."""

import polars as pl
import pytest

import semwarehouse as sw
from semwarehouse.building.text_settings import text_settings
from tests.corpora import QUICK


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"language": "french"}, "BCP 47"),
        ({"language": "xx"}, "BCP 47"),
        ({"lemmatize": "no"}, "True or False"),
        ({"phrases": "my phrases.txt"}, "no such file"),
        ({"phrases": "lists/phrases"}, "no such file"),
        ({"spellings": "vnto,unto,1\nhaue,have,2"}, "variant and standard"),
        ({"spellings": "variant,standard\nvnto,"}, "row 2: give both"),
        ({"spellings": "variant,standard\nbe,by\nBe,bee"}, 'row 3: "be" is "by"'),
        ({"spellings": "variant,standard\nbe,by\nby,be"}, "back to it"),
        ({"spellings": "variant,standard\nto day,today"}, "--phrases"),
    ],
)
def test_a_mistake_is_named(options, message, tmp_path):
    if "spellings" in options:
        (tmp_path / "old.csv").write_text(options["spellings"])
        options = {"spellings": tmp_path / "old.csv"}
    with pytest.raises(sw.SemwarehouseError, match=message):
        text_settings(options)


@pytest.mark.parametrize("header", ["", "variant,standard\n", "Old\tModern\n"])
def test_spellings_need_no_header(header, tmp_path):
    rows = "Vnto,unto\nstandarde,standard\n".replace(",", "\t" if "\t" in header else ",")
    (tmp_path / "old.csv").write_text(header + rows, "utf-8-sig", newline="\r\n")
    spellings = text_settings({"spellings": tmp_path / "old.csv"}).spellings
    assert spellings == (("standarde", "standard"), ("vnto", "unto"))


def test_a_missing_segmenter_gives_the_command(monkeypatch):
    monkeypatch.setattr("semwarehouse_ingestion.optional.find_spec", lambda _: None)
    with pytest.raises(sw.SemwarehouseError, match=r"pip install .*\[segmenters\]"):
        text_settings({"language": "th"})


@pytest.mark.rebuilds
def test_queries_and_tracking_fold_as_the_model_did(corpus, tmp_path):
    (tmp_path / "old.csv").write_text("variant,standard\nestat,état\n")
    corpus = corpus.gather_every(4)
    french = " L'Estat des chevaux, l'E-mail aujourd'hui. xi = yi"
    corpus = corpus.with_columns(pl.col("text") + french)
    options = QUICK | {"language": "fr", "lemmatize": True, "spellings": tmp_path / "old.csv"}
    typed = ("l’ESTAT", "Chevaux", "E-mail, aujourd’hui")
    with sw.build(corpus, tmp_path / "w", coordinates=[typed], **options) as warehouse:
        folded = [("état", "cheval", "e-mail|aujourd'hui")]
        columns = "select target, from_word, to_word from"
        assert warehouse.sql(f"{columns} trend(?, ?, ?)", list(typed)).rows() == folded
        assert warehouse.sql(f"{columns} coordinates").rows() == folded
        assert "xi" in warehouse.sql("select word from word_counts")["word"]
        assert "xi" not in warehouse.sql("select neighbor from neighbors")["neighbor"]
        assert "de" not in warehouse.sql("select word from top_words")["word"]
        assert "Estat" in str(warehouse.concordance("état").head(1).row(0))
