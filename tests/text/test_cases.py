"""Small texts in many languages and states of repair, each with the tokens that it must give."""

import json
from collections import Counter
from pathlib import Path

import polars as pl
import pytest

from semwarehouse.building.text_settings import text_settings
from semwarehouse_ingestion import readers
from semwarehouse_ingestion.config import ReadSettings
from semwarehouse_ingestion.corpus.cleaning import NOTICES, clean_shard
from semwarehouse_ingestion.corpus.corpus import TOKENS
from semwarehouse_ingestion.corpus.reading import shard_files, write_shards
from semwarehouse_ingestion.engine.tasks import Workspace

CASES = Path(__file__).with_name("cases")
SHORT = "i*2 u.s.*2 us*1 r&d 9/11 tnfα e-mail mail*0"
# The source, its options, its years, and tokens: "word*2" occurs twice, "word" at least once.
TABLE = [
    (
        "html-in-text.csv", {}, "2011 2012 2013 2014",
        "harbour timber grain café didn't notice price demand div*0 class*0 td*0 tr*0 br*0 href*0 "
        "nbsp*0 amp*0 gt*0 quot*0 eacute*0 tracker*0 timbergrain*0",
    ),
    (
        "elision-french.csv", {"language": "fr"}, "1950 1960",
        "état*2 école*2 homme économie il elle aujourd'hui",
    ),
    ("elision-italian.csv", {"language": "it"}, "1950 1960", "acqua*2 isola*2 ospedale*2 ora anno"),
    ("elision-catalan.csv", {"language": "ca"}, "1950 1960", "aigua*2 estiu*2 aquesta acaba"),
    (
        "catalan-middle-dot.csv", {"language": "ca"}, "1950 1960",
        "col·lecció*2 col·legi novel·la col*0 lecció*0 legi*0 novel*0",
    ),
    ("short-and-joined-words.csv", {}, "2000 2005", SHORT),
    ("short-and-joined-words.csv", {"phrases": "u.s."}, "2000 2005", SHORT),
    ("short-and-joined-words.csv", {"phrases": "u.s., r&d, e-mail, 9/11"}, "2000 2005", SHORT),
    (
        "old-print-hyphens", {}, "1781 1791",
        "regierung versammlung gesellschaft wasser government province ships regie*0 rung*0 "
        "sammlung*0 schaft*0 govern*0 ment*0 vince*0",
    ),
    ("old-print-letters", {"language": "de"}, "1701 1901", "bürger*2 hören*2 männer*2 herrn*2"),
    (
        "turkish-i.csv", {"language": "tr"}, "1990 2000",
        "ışık*2 ırmak*2 kapı*2 istanbul*2 işik*0 irmak*0 kapi*0",
    ),
    (
        "arabic-vowel-marks.csv", {"language": "ar"}, "1950 1960",
        "قرأ*2 الولد*2 الكتاب*2 في*2 المدرسة*2",
    ),
    ("hebrew-vowel-marks.csv", {"language": "he"}, "1950 1960", "הילד*2 קרא*2 ספר*2 בבית*2"),
    ("persian-letter-forms.csv", {"language": "fa"}, "1995 2015", "این*2 کتاب*2 قدیمی*2 است*2"),
    ("greek-elision.csv", {"language": "grc"}, "-400 -350 -300", "ἀλλ*3 ἐγώ*3 παρ*3 αὐτῷ*3 μένω*3"),
    ("greek-grave-accent.csv", {"language": "grc"}, "-400 -300", "ἀγαθός*2 ἀνήρ*2 ὁ*2"),
    ("chinese.csv", {"language": "zh-Hans"}, "1990 2000", "学校*2 政府 医院 电脑"),
    ("japanese.csv", {"language": "jpn"}, "1990 2000", "学校*2 政府 病院 経済"),
    ("thai.csv", {"language": "th"}, "1990 2000", "สะพาน*2 เมือง*2 รัฐบาล ถนน"),
    ("pos_only.vrt", {"lemmatize": True}, "1990", "the house need new roof houses*0"),
    ("no_lemmas.conllu", {"lemmatize": True}, "1990", "house need roof"),
    ("one-bad-byte.csv", {}, "2001 2001 2002 2002 2003", "café*2 naïve ferry"),
    ("one-bad-byte-early.csv", {}, "2001 2001 2002 2002 2003", "café*3 naïve résumé façade cafã*0"),
    ("garbled-utf8.jsonl", {}, "2012 2018", "café*2 près*2 rivière*2 cafã*0"),
]  # fmt: skip
MENDED = {"one-bad-byte.csv": 3, "one-bad-byte-early.csv": 4, "garbled-utf8.jsonl": 1}


def clean(source, options, folder):
    workspace = Workspace(folder, lambda _: None)
    write_shards(workspace, readers.read_sources([source], ReadSettings(), lambda _: None), [])
    clean_shard(workspace, shard_files(folder)[0], text_settings(options))
    return pl.read_parquet(folder / TOKENS)


@pytest.mark.parametrize(("source", "options", "years", "expected"), TABLE)
def test_case(source, options, years, expected, tmp_path):
    documents = clean(CASES / source, options, tmp_path)
    assert documents["date"].dt.year().to_list() == list(map(int, years.split()))
    counts = Counter(documents["tokens"].explode())
    for word, _, times in (item.partition("*") for item in expected.split()):
        assert counts[word] == int(times) if times else counts[word], word
    assert all(word in expected.split() for word in counts if "'" in word)
    notices = json.loads((tmp_path / NOTICES).read_text()) if (tmp_path / NOTICES).exists() else {}
    assert sum(notices.values()) == MENDED.get(source, 0)


def test_a_tagged_file_gives_its_own_lemmas_and_keeps_its_words(tmp_path):
    words = [
        ("The", "the"), ("leaves", "leaf"), ("of", "of"), ("www.example.org", "_"), ("New", "New"),
        ("York", "York"), ("saw", "saw"), ("geese", "<unknown>"), (".", "."),
    ]  # fmt: skip
    lines = ['<text year="1900">', *(f"{form}\tX\t{lemma}" for form, lemma in words), "</text>"]
    source = tmp_path / "tagged.vrt"
    source.write_text("\n".join(["<!-- #vrt positional-attributes: word pos lemma -->", *lines]))
    document = clean(source, {"lemmatize": True, "phrases": "New York"}, tmp_path).row(
        0, named=True
    )
    assert document["tokens"] == ["the", "leaf", "of", "new_york", "saw", "geese"]
    assert document["text"] == "The leaves of New York saw geese."
    assert len(document["lemmas"].split(" ")) == len(document["text"].split(" "))
