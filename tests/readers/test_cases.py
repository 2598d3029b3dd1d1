"""Small inputs in the shapes of real archives and exports, each with its right result."""

from pathlib import Path
from typing import NamedTuple

import polars as pl
import pytest

import semwarehouse as sw
from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.text.latex import strip_latex
from semwarehouse_ingestion.text.tokens import prepare_texts, tokenize

CASES = Path(__file__).with_name("cases")


class Case(NamedTuple):
    source: str
    dates: str
    has: str = ""
    lacks: str = ""
    # Where given: all the tokens, the ids, and each rejection's row and the start of its reason.
    tokens: str = ""
    ids: str = ""
    rejected: tuple = ()
    says: str = ""
    flags: dict | None = None


NAMED = {"text": ("Abstract",), "date": "Year"}
SCOPUS = ("2015 2018 2021", "syllables pictures vowels", "vocabulary surname")
WOS_TAB = ("web-of-science-tab.txt", "2010 2014 2018", "rivers carbon ice", "soil surname")
WOS_IDS = " ".join(f"WOS:{number:015}" for number in (1, 2, 3))
PLACEHOLDER = 'cannot read "{}" as a date: it is a placeholder'
TABLE = [
    Case(
        "days-since-1970.csv", "2005-3-4 2010-7-9 2015-11-30 2020-5-2",
        says="'days since 1899-12-30' (spreadsheets: 1935 to 1950)",
    ),
    Case(
        "placeholder-dates.csv", " ".join(f"{year}-3-4" for year in range(2015, 2021)),
        rejected=((4, PLACEHOLDER.format("1970-01-01T00:00:00Z")), (7, "cannot")),
    ),
    Case(
        "two-digit-years.csv", "1948-3-4 1965-7-9 1972-11-30 1999-5-2",
        flags={"date_format": "%d-%b-%y"},
    ),
    Case("pandas_1970.json", "1965-5-1 1969-11-15 1970-1-1 1970-2-1 1970-4-20 1975-5-1"),
    Case("compact_stamps.csv", "2010-1-13 2021-6-1 2010-1-13 2010-1-13"),
    Case("bare-quotes-between-pipes.txt", "1950-3-4 1955-3-4 1960-3-4 1965-3-4 1970-3-4"),
    Case(
        "backslash-quotes.csv", " ".join(f"{year}-3-4" for year in range(1950, 1990, 5)),
        "wharf jetty deed mate obeyed",
    ),
    Case("r-row-names.tsv", "1990 1991 1992 1993", "timber tolls", "left"),
    Case(
        "qualtrics.csv", " ".join(f"{2019 + n // 2}-5-{10 + n}" for n in range(8)), "timber fog",
        "boat mean", says="text = q1, date = recordeddate",
    ),
    Case(
        "python-bytes.csv", "2016-3-4 2017-3-4 2018-3-4 2019-3-4",
        "the café isn't don't try grain timber", "b'the xc3 xe2 x80 x99t ntry ngrain",
    ),
    Case(
        "escaped-line-breaks.csv", "2010 2012", "tickets cost timber café",
        "nthe ntickets tcost ntimber u00e9",
    ),
    Case("scopus_notices.csv", "2017 2019 2017", "we we voles worst farms mice", "author acme"),
    Case(
        "reddit_removed.jsonl", "2020-9-13", tokens="a real title here tea toast",
        rejected=((1, "no text"), (2, "no text")),
    ),
    Case("v2_stream.jsonl", "2021-3-4 2022-3-4", "tea tea toast", "rt ann amp", ids="1 2"),
    Case("nested.vrt", "1901-2-3 1950-2-3", tokens="ships sail far planes fly far", ids="a b"),
    Case("cp1251.csv", "1995 2005", "школу город рынок", says="Files read as windows-1251"),
    Case(
        "truncated-tweets.jsonl", "2018-3-6 2019-6-5 2019-6-6",
        "neighbourhood library cyclists regatta ferry", "neighbour cycl midsum rt",
    ),
    Case(
        "coha-word-lemma-pos", "1853 1921",
        tokens="the horses were drinking children watched them the engines ran quietly",
    ),
    Case("coha-file-names", "1853 1855 1924"),
    Case(
        "gutenberg", "",
        rejected=tuple((None, f"no date: {n} is Project Gutenberg's id") for n in (1342, 1661)),
    ),
    Case(
        "gutenberg", "1813 1892",
        tokens="the carriage stopped at the orchard gate the lantern swung above the wharf",
        flags={"metadata": str(CASES / "gutenberg-years.csv")},
    ),
    Case(
        "year-zero.csv", "1851 1852 1853 1854 1855 1856",
        rejected=((4, PLACEHOLDER.format(0)), (7, PLACEHOLDER.format(9999))),
    ),
    Case(
        "archive-dates.csv", "1650 1651 1652 1653 1850-3-3 1851-2-12 1850 1860",
        says="Uncertain dates and ranges, each read as its start: 5",
    ),
    Case("date-range-columns.csv", "1765-1-15 1809-5-1 1840-1-14", says="date = date_earliest"),
    Case("medline-dates.csv", "2004-1 2005 2006 2007-12 2009-3-4"),
    Case("sentence-a-line", "1850 " * 300 + "1990 " * 300, says="each line is a document"),
    Case(
        "tei", "1788-5-2 1832", "parliament petition dear turn chimneys",
        "digitisation catchword daer liament turnchimneys",
    ),
    Case(
        "conllu", "1998 1998 2008", tokens="members voted farmers objected banks failed",
        ids="d1 d2 d3",
    ),
    Case("newspapers.vrt", "1871-3-4 1901-11-20", tokens="ships arrived trams cabs stopped"),
    Case(
        "parlamint-text", "2017-3-14 2017-3-14 2021-3-14", "sitting quotas vaccines",
        "lower house parlamint u1 applause interruption",
    ),
    Case("docx", "1995 2005", "committee budget members laptop", "mittee budgetmembers"),
    Case(
        "pdf", "1995 2000 2005", "infrastructure engineers website",
        rejected=((None, "has no text layer"),),
    ),
    Case(
        "html-files", "2004 2014", "harbour café ferries barges",
        "serif tracker unpublished charset ferriesbarges",
    ),
    Case("speeches.jsonl.zst", "2001 2002", "harbour harbour"),
    Case("scopus.csv", *SCOPUS),
    Case("scopus.csv", *SCOPUS, flags=NAMED),
    Case("scopus-header-row.csv", *SCOPUS),
    Case("scopus-header-row.csv", *SCOPUS, flags=NAMED),
    Case(
        "scopus-boilerplate.csv", "2015 2021 2021", "rights", "reserved ltd author available",
        rejected=((3, "no text"),),
    ),
    Case("web-of-science.csv", "2010 2014 2018 2020", "silt carbon ice lakes"),
    Case(*WOS_TAB, ids=WOS_IDS),
    Case(*WOS_TAB, ids=WOS_IDS, flags={"text": ("AB",), "date": "PY"}),
    Case(
        "web-of-science-tagged.txt", "2010 2014 2019-11", "silt delta carbon ice",
        "clarivate pt ab surname soil", ids=WOS_IDS,
    ),
    Case(
        "pubmed.txt", "1998-3-4 2008-1 2018", "patients treatment queues",
        "pmid nlm medline surname", ids="1 2 3",
    ),
    Case("zotero.csv", "2009-4 2019", "pastures commons"),
    Case(
        "openalex.jsonl", "2012-3-1 2016-7-1 2020-1-15", rejected=((4, "no text"),),
        tokens="the bees found the clover near the hive moths avoid bright streets "
        "ants farm fungus aphids",
    ),
    Case(
        "reddit_submissions.zst", "2012-2-23 2015-4-25 2018-6-26 2018-6-26",
        "sourdough vinegar crust rye bagel", "removed amp",
    ),
    Case(
        "twitter-v2-pages.jsonl", "2020-3-1 2020-4-1 2021-5-1", "ferry market library",
        ids="201 202 203",
    ),
    Case("chat-export.json", "2018-6-26 2021-8-26", "ferry bridge"),
    Case("nexis-dates.csv", "2015-3-3 2016-6-5 2017-10-9 2018-5-4", "quay tolls ferry hafen"),
    Case("hugging-face", "2001-5-1 2002-6-1", "harbour harbour"),
    Case("hugging-face/data-00000-of-00001.arrow", "2001-5-1 2002-6-1", "harbour harbour"),
    Case("latex-drop-capitals", "2015 2020", "wireless sensors", "ireless ensors"),
    Case("arxiv-readme", "2024-5 2025-5", "drones robots", "formatting margins"),
    Case(
        "latex-with-config", "2019 2021", "robots drones", "placeholder",
        says="Skipped files that come with a LaTeX paper: 2",
    ),
]  # fmt: skip


def tokens_of(documents):
    texts = [strip_latex(d.text) if d.is_latex else d.text for d in documents]
    settings = TextSettings()
    tokens = tokenize(prepare_texts(pl.Series(texts, dtype=pl.String), settings), settings)
    return [token for document in tokens.to_list() for token in document]


@pytest.mark.parametrize("case", TABLE, ids=lambda case: case.source + "+flags" * bool(case.flags))
def test_case(case, read):
    result = read(CASES / case.source, **(case.flags or {}))
    dates = ["-".join(map(str, filter(None, date))) for date in result.each("date")]
    assert dates == case.dates.split()
    assert len(result.rejections) == len(case.rejected)
    for rejection, (row, reason) in zip(result.rejections, case.rejected, strict=True):
        assert (rejection.row, rejection.reason[: len(reason)]) == (row, reason)
    tokens, wanted = tokens_of(result.documents), case.has.split()
    assert [word for word in wanted if tokens.count(word) < wanted.count(word)] == []
    assert set(tokens) & set(case.lacks.split()) == set()
    assert not case.tokens or tokens == case.tokens.split()
    assert not case.ids or result.each("id") == case.ids.split()
    assert not case.says or result.says(case.says)


def test_a_sentence_a_line_is_tested_without_a_flag(tmp_path):
    with sw.build(CASES / "sentence-a-line", tmp_path, dimensions=8, seeds=[0], jobs=1) as built:
        first = built.sql("select word, q_value from drift_rankings where rank = 1").row(0)
    assert first[0] == "mouse"
    assert first[1] < 0.05
