"""A corpus that is read in portions gives what one pass gives."""

import gzip
import pickle

import polars as pl
import pytest

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.readers import portions
from semwarehouse_ingestion.readers.entries import UnreadableError


@pytest.fixture(autouse=True)
def tiny_portions(monkeypatch):
    monkeypatch.setattr(portions, "BYTES_PER_PORTION", 500)


@pytest.fixture
def both(read):
    def both(*sources, **settings):
        apart = read(*sources, apart=True, **settings)
        whole = read(*sources, **settings)
        assert apart.portions > 1 and sorted(apart.notices) == sorted(whole.notices)
        assert (apart.documents, apart.rejections) == (whole.documents, whole.rejections)
        return apart

    return both


def test_a_folder_of_all_sorts(both, write, tmp_path):
    write("c/1990/a.txt", "The first.")
    write("c/1991/b.txt.gz", gzip.compress(b"The second \xef\xbf\xbd."))
    write("c/1992/main.tex", r"\documentclass{article}\begin{document}\input{body}\end{document}")
    write("c/1992/body.tex", "The third.")
    write("c/codes.csv", "code,meaning\n1,one\n2,two\n")
    write("c/rows.csv", "text,date\nThe fourth \ufffd.,c. 1993\nThe fifth.,never\n")
    write("c/picture.png", "none")
    found = both(tmp_path / "c")
    assert found.years == [1990, 1991, 1992, 1993] and len(found.rejections) == 1
    assert found.says("lost in decoding: 2") and found.says("without a text column")


def test_metadata_is_judged_by_all_files_and_reported_once(both, write, tmp_path):
    for name in "abc":
        write(f"c/{name}.txt", f"Text {name}.")
    table = write("about.csv", "file,date\na,c. 2001\nb,2002\nc,2003\nd,2004\n")
    found = both(tmp_path / "c", metadata=str(table))
    assert found.says("match no file: 1 (d)") and found.says("read as its start: 1 ")


def test_row_groups_share_the_row_numbers_and_the_order_of_day_and_month(both, tmp_path):
    dates = ["03/04/2011"] * 38 + ["never", "25/12/2011"]
    frame = pl.DataFrame({"text": [f"Text {n}." for n in range(40)], "date": dates})
    frame.write_parquet(tmp_path / "rows.parquet", row_group_size=7)
    found = both(tmp_path / "rows.parquet")
    assert found.documents[0].date == (2011, 4, 3) and found.rejections[0].row == 39


def test_only_the_whole_corpus_is_refused(read, both, write, tmp_path):
    for name in "ab":
        write(f"c/{name}.csv", "code,meaning\n1,one\n2,two\n")
    with pytest.raises(SemwarehouseError, match=r"c/a\.csv: cannot tell which column"):
        read(tmp_path / "c", apart=True)
    write("c/z_2001.txt", "At last.")
    assert both(tmp_path / "c", path_columns="z_{year}.txt").years == [2001]


def test_a_workers_refusal_arrives_whole():
    error = pickle.loads(pickle.dumps(UnreadableError("a.csv", "is cut short", 3)))
    assert str(error) == "a.csv, line 3: is cut short"
