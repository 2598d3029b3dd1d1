"""What known exports put around an author's words."""

import json

import polars as pl
import pytest

from tests.command import run

ABSTRACT = "We weighed voles in (a) 1990 and (c) 2010. They grew."


@pytest.mark.parametrize(
    "cell",
    [
        "{}", "© The Author(s) 2017. {}", "© 2017 Elsevier B.V. {}", "© 2016 Elsevier Ltd{}",
        "© 2016 Elsevier Ltd {}", "© 2016 {}", "Copyright © 2017 John Wiley & Sons, Ltd. {}",
        "© 2017, Springer Science+Business Media, LLC, part of Springer Nature. {}",
        "© 2015 by the authors; licensee MDPI, Basel, Switzerland. {}",
        "© 2017 Lee et al. This is an open access article under the CC BY 4.0 licence. {}",
        "{} © 2017 Elsevier Ltd. All rights reserved.", "{} (C) 2009 A Press.", "{}© A Press",
        "{} (PsycINFO Database Record (c) 2016 APA, all rights reserved)",
    ],
)  # fmt: skip
def test_an_abstract_loses_its_notice_and_nothing_else(cell, read):
    frame = pl.DataFrame({"EID": "1", "Year": 2017, "Abstract": [cell.format(ABSTRACT)]})
    assert read(frame=frame).each("text") == [ABSTRACT]


@pytest.mark.parametrize("layout", ["stream", "pages", "one page", "flat"])
def test_a_retweet_has_the_whole_text(layout, write, read):
    original = {"id": "1", "text": "Tea and toast"}
    reference = {"type": "retweeted", "id": "1"} | (original if layout == "flat" else {})
    tweet = {"id": "2", "created_at": "2021-03-04", "text": "RT @ann: Tea and to…"}
    tweet["referenced_tweets"] = [reference]
    page = {"data": tweet if layout == "stream" else [tweet], "includes": {"tweets": [original]}}
    name = "a.json" if layout == "one page" else "a.jsonl"
    result = read(write(name, json.dumps(tweet if layout == "flat" else page)))
    assert result.each("text") == ["Tea and toast"]


def test_empty_records_stop_no_build_but_a_wrong_column_does(write):
    rows = [f"1,2017,{ABSTRACT},a note", *(f"{number},2018,," for number in (2, 3, 4))]
    path = write("a.csv", "\n".join(["EID,Year,Abstract,Notes", *rows]))
    assert "3 rows are rejected" in run("build", path, "--dry-run", "--jobs", 1).stdout
    stopped = run("build", path, "--dry-run", "--jobs", 1, "--text", "Notes", check=False)
    assert "3 of 4 rows cannot be used" in stopped.stderr


def test_a_survey_with_two_open_questions_asks_which(write, read, refusal):
    path = write(
        "a.csv",
        "RecordedDate,ResponseId,Q1,Q2\nRecorded Date,Response ID,Why is it so?,And what else?\n"
        "2020-05-06,R_1,It is too far,The bus is late\n",
    )
    assert "--text" in refusal(path)
    assert [row[2] for row in read(path, text=("Q2",)).content] == ["The bus is late"]


def test_a_dated_element_is_a_document_with_the_attributes_around_it(write, read):
    content = (
        '<text id="v" paper="Post" date="1901-02-03">\nFirst\n<article>\nstill\n</article>\n'
        '<div year="1950">\n<div>\nSecond\n</div>\ntoo\n</div>\n</text>\n'
        '<issue date="1960">\n<doc id="c">\nThird\n</doc>\n</issue>\n'
    )
    result = read(write("a.vrt", content))
    assert result.each("text") == ["First still", "Second too", "Third"]
    assert (result.years, result.documents[1].fields) == ([1901, 1950, 1960], {"paper": "Post"})
