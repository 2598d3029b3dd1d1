import csv
import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semwarehouse_ingestion.records import Date

CLEAN = 'id,year,text\na,2007,"café, it’s"\nb,2008,two\n'
EXPECTED = [("a", Date(2007), "café, it’s", {}), ("b", Date(2008), "two", {})]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "id;year;text\na;2007,0;café, it’s\nb;2008;two",
        "sep=|\nid|year|text\na|2007.0|café, it’s\nb|2008|two",
        f'Our "best speeches\nDate,2024-01-31\n\n{CLEAN}\n  \n,,\n',
        ' ID , Year ,TEXT,\na, 2007, "café, it’s" ,\n\nb, 2008, two,\n',
        ',id,year,text\n0,a,2007,"café, it’s"\n1,b,2008,two\n',
        f"```csv\n{CLEAN}```\n",
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16")),
    ],
)
def test_ordinary_mess_reads_like_the_clean_file(content, write, read):
    assert read(write("a.csv", content)).content == EXPECTED


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("The café’s owner said “no” to the naïve plan.", "cp1252"),
        ("Правительство решило построить новую школу в городе.", "cp1251"),
        ("政府は新しい学校と病院を建てることを決めました。", "shift_jis"),
    ],
)
def test_the_chosen_encoding_is_named(text, encoding, write, read):
    result = read(write("a.csv", ("year,text\n" + f"2007,{text}\n" * 3).encode(encoding)))
    assert result.each("text") == [text] * 3
    named = re.fullmatch(r"Files read as (\S+) \(see --encoding\): 1 \(a.csv\)", result.notices[-1])
    assert text.encode(encoding).decode(named[1]) == text


def test_a_named_encoding_wins_and_a_bad_byte_costs_one_character(write, read, refusal):
    path = write("a.csv", "year,text\n2007,мир ".encode() + b"\xe9 " + "труд".encode())
    result = read(path, encoding="utf-8")
    assert result.each("text") == ["мир \ufffd труд"]
    assert result.says("lost in decoding: 1 (a.csv row 2)")
    assert "--encoding" in refusal(path, encoding="klingon")


@pytest.mark.parametrize(
    "text",
    ["Правительство решило построить школу", "सरकार ने स्कूल बनाया", "Rząd żyje w mieście"],
)  # fmt: skip
def test_one_bad_byte_in_a_table_costs_one_character(text, write, read):
    rows = f"2007,{text}\n".encode() * 200
    result = read(write("a.csv", b"year,text\n" + rows + b"2008,a\xe9b\n" + rows))
    assert result.each("text") == [text] * 200 + ["a\ufffdb"] + [text] * 200
    assert result.says("lost in decoding: 1 (a.csv row 202)")


def test_a_form_feed_does_not_hide_a_late_accent(write, read):
    content = "year,text\n2007,page\fbreak\n" + "2007,plain words\n" * 5000 + "2008,café\n"
    assert read(write("a.csv", content)).each("text")[-1] == "café"


def test_a_late_first_accent_or_quote_is_read(write, read):
    content = "year,text\n" + "2007,'tis plain\n" * 21_000 + '2008,"été, ""là"""\n'
    texts = read(write("a.csv", content)).each("text")
    assert (len(texts), texts[0], texts[-1]) == (21_001, "'tis plain", 'été, "là"')


def test_a_very_long_cell_is_whole(write, read):
    text = "word, " * 500_000 + "end"
    assert read(write("a.csv", f'year,text\n2007,"{text}"\n')).each("text") == [text]


def test_bad_rows_are_rejected_with_their_spreadsheet_row(write, read):
    content = 'Title\nid,year,text\na,2007,"1\n2"\n\nb,,t\nc,soon,t\nd,2007\ne,2007,x, y\nTotal\n'
    result = read(write("a.csv", content))
    assert result.each("row") == [3]
    assert [(r.file, r.row, r.id, r.reason[:18]) for r in result.rejections] == [
        ("a.csv", 5, "b", "no date"),
        ("a.csv", 6, "c", 'cannot read "soon"'),
        ("a.csv", 7, "d", "no text"),
        ("a.csv", 8, None, "4 cells where the "),
        ("a.csv", 9, "Total", "no text"),
    ]


@pytest.mark.parametrize("rest", ["2009,c\n", '2009,"c, d"\n'])
def test_an_open_quote_does_not_swallow_rows(rest, write, refusal):
    message = refusal(write("a.csv", f'year,text\n2007,a\n2008,"b\n{rest}'))
    assert message.startswith("a.csv, row 3: a quote")
    assert "row 3: a quote" in refusal(write("a.txt", f'year,text\n2007,a\n2008,"b\n{rest}'))


def test_quotes_in_unquoted_tsv_are_text(write, read):
    texts = ['"Peace" he said', '"never closed', "plain", 'six feet 2"', '"open again', "last"]
    content = "year\ttext\n" + "".join(f"2007\t{text}\n" for text in texts)
    assert read(write("a.tsv", content)).each("text") == texts


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ('year,text\n2007,"a\n2008,b\n2009,c"\n', ['"a', "b", 'c"']),
        ('year|text\n2007|"a\n2008|b\n', ['"a', "b"]),
        ('year|text|by\n2007|"a|b"\n', ['"a']),
        ('year|text\n2007|"a\nb|c"\n', ["a\nb|c"]),
        ('year,text\n2007,"a\\"\n2008,"b \\"" c"\n', ["a\\", 'b \\" c']),
        ('year,text\n2007,"a \\"b\\", c\\\\"\n', ['a "b", c\\']),
        ('year\ttext\n2007\tG\\"odel\n', ['G\\"odel']),
        ('"year" "text"\n"x" 2007 "a \\"b\\""\n"y" 2008 "c d"\n', ['a "b"', "c d"]),
        ("year,text\n1,2007,a\n2,2008,b\n", ["a", "b"]),
        ("year,text\n2007,a,\n2008,b,\n", ["a", "b"]),
        ("year,text\n2007,a, b\n2008,c, d\n", []),
    ],
)
def test_quotes_and_row_names_as_programs_write_them(content, texts, write, read):
    assert read(write("a.csv", content)).each("text") == texts


CELLS = st.text(st.sampled_from("ab é語'\",;|\n\\#"), max_size=12).map(lambda text: f"x{text}x")
QUOTED = CELLS.map(lambda text: text[1:].strip())


@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(
    rows=st.lists(st.tuples(QUOTED, st.integers(100, 2200), CELLS), min_size=1, max_size=6),
    separator=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    line_end=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_what_a_csv_writer_wrote_comes_back(
    rows, separator, quoting, line_end, encoding, tmp_path_factory, read
):
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=separator, quoting=quoting, lineterminator=line_end)
    writer.writerows([("note", "year", "text"), *rows])
    path = tmp_path_factory.getbasetemp() / "round_trip.csv"
    path.write_bytes(buffer.getvalue().encode(encoding))
    assert read(path).content == [(None, Date(y), text, {"note": note}) for note, y, text in rows]


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ('id|date|text\n1|May 4 2001|"We go\n2|May 5 2002|and pay"\n', ['"We go', 'and pay"']),
        ("year,text\n2001,ships\\, barges\n2002,pier\n", ["ships, barges", "pier"]),
        ("year,text\n3,2001,ships\n7,2002,pier\n", ["ships", "pier"]),
        ("year\ttext\tparty\na\t2001\tships\t\nb\t2002\tpier\t\n", ["ships", "pier"]),
        ("year,text\n2001,ships\n2002,pier\n2003,NA\n2004,\\N\n", ["ships", "pier"]),
    ],
)
def test_as_databases_and_r_write_tables(content, texts, write, read):
    result = read(write("a.csv", content))
    assert (result.years, result.each("text")) == ([2001, 2002], texts)
