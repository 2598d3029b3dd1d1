"""Marked-up files, and files that hold many texts, each with its right result."""

import shutil
from pathlib import Path

import polars as pl
import pytest

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.records import EMPTY_RECORD
from semwarehouse_ingestion.text.tokens import prepare_texts, tokenize

CASES = Path(__file__).with_name("cases")
NEWS = "1998-3-4 2007-7-9 2016-5-2"
MAIL = "2002-3-4 2002-3-5 2008-3-4 2008-3-5"


def dates_of(result):
    return " ".join("-".join(map(str, filter(None, date))) for date in result.each("date"))


def tokens_of(result):
    texts, settings = pl.Series(result.each("text")), TextSettings()
    documents = tokenize(prepare_texts(texts, settings), settings).to_list()
    return [token for document in documents for token in document]


@pytest.mark.parametrize(
    ("source", "dates", "has", "lacks"),
    [
        ("nexis-uni", NEWS, "timber grain pier", "byline length copyright load document"),
        ("proquest", NEWS, "timber grain pier", "publication proquest newspapers"),
        ("whatsapp", "2019-3-14 2020-7-25 2021-11-2 2022-1-19", "nobody", "member media omitted"),
        ("mailing-list", MAIL, "doesn't café lighthouse", "subject encoding printable e2 org"),
        (
            "slack", "2019-6-15 2021-6-15 2021-6-15", "ferry timetable timber",
            "u02bbbbbb c01cccccc tada here joined amp",
        ),
        ("tei-broken-words", "1650 1700", "merchants timber pilots weather harbour", "mer ther"),
        ("pdf-running-heads", "1990 2000", "information lighthouse", "quarterly infor-1 mation"),
        (
            "markdown-front-matter", "2018-3-4 2012-3-4", "minutes",
            "layout draft categories final pdf png",
        ),
        ("tei_standoff.xml", "1772", "counsel", "miller"),
        ("tei_digital_source.xml", "1871", "counsel", "book"),
        ("tei_life_dates.xml", "1813", "counsel", "ann"),
    ],
)  # fmt: skip
def test_dates_and_words(source, dates, has, lacks, read):
    result = read(CASES / source)
    assert (dates_of(result), result.rejections) == (dates, [])
    tokens = set(tokens_of(result))
    assert (set(has.split()) - tokens, set(lacks.split()) & tokens) == (set(), set())


@pytest.mark.parametrize(
    ("source", "year", "text"),
    [
        ("jats_formula.xml", 2015, "The load is given by where a is the span."),
        ("tei_app.xml", 1850, "The grey mare stood still. He never left. One two."),
        ("hidden_2010.docx", 2010, "We co-operate daily."),
    ],
)
def test_whole_text(source, year, text, read):
    result = read(CASES / source)
    assert (result.years, result.each("text")) == ([year], [text])


def test_pubmed_records_without_an_abstract_are_rejected(read):
    result = read(CASES / "pubmed_missing.xml")
    assert (result.each("id"), dates_of(result)) == (["11", "14", "15"], "2004-1-5 1998-12 2001")
    assert {r.id: r.reason for r in result.rejections} == dict.fromkeys(["12", "13"], EMPTY_RECORD)


def test_columns(read):
    assert read(CASES / "whatsapp").each("fields")[0] == {"sender": "Member A"}
    assert read(CASES / "slack").each("fields")[0] == {"sender": "U01AAAAAA", "channel": "general"}
    assert read(CASES / "nexis-uni").each("fields")[0] == {
        "title": "Timber talks",
        "publication": "The Example Gazette",
        "author": "Staff Writer",
        "section": "NEWS; Pg. 3",
    }


@pytest.mark.parametrize("source", ["slack", "whatsapp", "mailing-list", "nexis-uni"])
def test_a_zipped_export_is_read_alike(source, read, tmp_path):
    packed = read(shutil.make_archive(tmp_path / "export 2024", "zip", CASES / source))
    plain = read(CASES / source)
    assert (packed.each("text"), dates_of(packed)) == (plain.each("text"), dates_of(plain))
    assert not packed.rejections


@pytest.mark.parametrize("suffix", [".mbox", ""])
def test_a_mailbox_under_any_name(suffix, read, write):
    content = b"".join(path.read_bytes() for path in sorted((CASES / "mailing-list").iterdir()))
    assert dates_of(read(write(f"inbox{suffix}", content))) == MAIL
