import gzip
import io
import json
import ntpath
import shutil
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest

from semwarehouse_ingestion.config import ReadSettings
from semwarehouse_ingestion.readers import find_files
from semwarehouse_ingestion.readers.entries import disk_entry
from semwarehouse_ingestion.readers.formats.latex import assemble
from semwarehouse_ingestion.records import Date


def latex(body):
    return f"\\documentclass{{article}}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


def words(document):
    return [word for word in document.text.split() if word.isupper()]


def test_an_arxiv_paper_as_folder_tarball_and_bare_gzip(tmp_path, write, read):
    write("src/1501.00001v2/z.tex", latex("ONE \\input{parts/a} THREE, and a long tail. " * 2))
    write("src/1501.00001v2/parts/a.tex", "TWO % a comment at the very end")
    write("src/1501.00001v2/letter.tex", latex("LETTER"))
    folder = write("src/1501.00001v2/data.txt", "1 2 3").parent
    tarball = Path(shutil.make_archive(tmp_path / folder.name, "gztar", folder))
    write("bulk/1501.00001.gz", tarball.read_bytes())
    write("bulk/cs0701001.gz", gzip.compress(latex("OLD").encode()))
    write("bulk/1501.00002.gz", gzip.compress(b"%PDF-1.4"))
    write("bulk/1501.00003.tar.gz", tarball.read_bytes()[:150])

    (paper,) = read(folder.parent).documents
    assert (paper.id, paper.date, paper.is_latex) == ("1501.00001", Date(2015, 1), True)
    assert words(paper) == ["ONE", "TWO", "THREE,"] * 2
    assert "end\n THREE" in paper.text
    assert read(tarball).content == read(folder).content
    for bulk in (tmp_path / "bulk", shutil.make_archive(tmp_path / "b", "tar", tmp_path / "bulk")):
        result = read(bulk)
        assert result.each("id") == ["1501.00001", "cs/0701001"]
        assert result.documents[0].text == paper.text
        assert ["1501.00003" in rejection.file for rejection in result.rejections] == [True]
        assert any("1501.00002.gz" in notice for notice in result.notices)


def test_inputs_stay_in_the_folder_and_survive_mistakes(write, read):
    outside = write("outside.tex", "OUTSIDE")
    body = (
        f"A \\input{{../outside}} \\input{{{outside}}} \\input{{link}} \\input{{absent}}\n"
        "% \\input{draft}\n\\begin{verbatim}\\input{draft}\\end{verbatim}\n"
        "5\\% \\include{loop} \\includegraphics{draft} \\input bare \\subfile{whole} Z"
    )
    main = write("paper_2007/main.tex", latex(body))
    main.with_name("link.tex").symlink_to(outside)
    write("paper_2007/draft.tex", "DRAFT")
    used = [
        write("paper_2007/loop.tex", "B \\input{loop} \\input{main} C"),
        write("paper_2007/bare.tex", "D\n\\endinput\nNOTES"),
        write("paper_2007/whole.tex", latex("E")),
    ]
    result = read(main.parent)
    (paper,) = result.documents
    assert words(paper) == ["A", "B", "C", "D", "E", "Z"]
    assert paper.text.count("\\end{document}") == 1
    notices = "\n".join(result.notices)
    for told in ("folder: 3", "missing: 1 (absent in", "themselves: 2", "draft.tex"):
        assert told in notices
    assert find_files([main], ReadSettings()) == sorted([main, *used])


def test_inputs_are_followed_on_windows():
    files = {
        PureWindowsPath(r"C:\papers\one\main.tex"): latex("A \\input{parts/b} \\input{../c}"),
        PureWindowsPath(r"C:\papers\one\parts\b.tex"): "B",
        PureWindowsPath(r"C:\papers\c.tex"): "OUTSIDE",
    }

    class WindowsFile(PureWindowsPath):
        def resolve(self):
            return WindowsFile(ntpath.normpath(self))

        def is_file(self):
            return self.resolve() in files

        exists = is_file

        def stat(self):
            return SimpleNamespace(st_size=100)

        def open(self, mode):
            return io.BytesIO(files[self.resolve()].encode())

    paper = assemble(disk_entry(WindowsFile(r"C:\papers\one\main.tex"), ("main.tex",)), None)
    assert words(paper) == ["A", "B"]
    assert [reason for reason, _ in paper.left_out] == ["outside their paper's folder"]


def test_papers_that_share_a_folder_are_separate(write, read):
    write("c/a_2007.tex", latex("\\input{macros} A"))
    write("c/b_2008.tex", latex("\\input{macros} B"))
    write("c/c_2009.tex", "C")
    result = read(write("c/macros.tex", "M").parent)
    assert [words(paper) for paper in result.documents] == [["M", "A"], ["M", "B"], ["C"]]
    assert not result.rejections


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("00README.XXX", "nohypertex\nsrc/a.tex toplevelfile\n"),
        ("00README.XXX", "b.tex ignore\n"),
        ("00README.yaml", "sources:\n  - filename: src/a.tex\n    usage: toplevel\n"),
    ],
)
def test_arxivs_readme_names_the_main_file(name, content, write, read):
    write("2505.00001/src/a.tex", latex("A"))
    write("2505.00001/b.tex", latex("B is the longer"))
    readme = write(f"2505.00001/{name}", content)
    assert [words(paper) for paper in read(readme.parent).documents] == [["A"]]
    assert readme in find_files([readme.parent], ReadSettings())


def test_a_folder_of_a_year_is_not_one_papers(write, read):
    write("c/2007/paper.tex", latex("A"))
    assert len(read(write("c/2007/speech.txt", "B").parents[1]).documents) == 2


def test_aapr(write, read):
    def paper(venue, lines):
        about = {"title": "T", "authors": "A B, C D,E", "abstract": "5% short", "category": "cs"}
        return about | {"venue": venue, "tex_data": lines}

    papers = {
        "0704.0001": paper("ICML", ["% note", "one\n", "\n", "two"]),
        "1501.00001v2": paper("CoRR", []),
        "cs/0701001": paper("", ["x"]),
        "odd": paper("No", ["x"]),
    }
    path = write("aapr/data1", json.dumps(papers))
    result = read(path.parent)
    assert result.each("date") == [Date(2007, 4), Date(2015, 1), Date(2007, 1)]
    assert result.each("text") == ["% note\none\n\ntwo", "5\\% short", "x"]
    assert all(result.each("is_latex"))
    assert [fields["accepted"] for fields in result.each("fields")] == ["true", "false", "false"]
    assert result.documents[0].fields["authors"] == "A B; C D; E"
    assert [rejection.id for rejection in result.rejections] == ["odd"]
    titles = read(path, text=("title",)).documents[0]
    assert (titles.text, titles.is_latex, "tex_data" in titles.fields) == ("T", False, False)


def test_peerread(write, read):
    review = {"title": "T", "abstract": "Short.", "authors": ["A", "B"], "reviews": [{"x": 1}]}
    first = review | {"id": "1001.2", "accepted": True, "DATE_OF_SUBMISSION": "13-Jan-2010"}
    margin = "\n".join(["2", *map(str, range(101, 150))])
    sections = [
        {"heading": "1 Intro", "text": f"1 000\n{margin}\nLo-\n{margin}\nng 42."},
        {"heading": None, "text": "More."},
    ]
    files = [
        write("p/cs/train/reviews/1001.2.json", json.dumps(first)),
        write(
            "p/cs/train/parsed_pdfs/1001.2.pdf.json",
            json.dumps({"metadata": {"year": 2009, "sections": sections}}),
        ),
    ]
    write("p/cs/train/parsed_pdfs/lost.pdf.json", "{}")
    write("p/iclr_2017/dev/reviews/304.json", json.dumps(review | {"id": 304, "accepted": False}))
    write("p/iclr_2017/dev/parsed_pdfs/304.pdf.json", '{"metadata": {"year": 2016}}')
    write("p/iclr_2017/dev/pdfs/304.pdf", "%PDF")
    root = files[0].parents[3]
    result = read(root)
    fields = {"title": "T", "abstract": "Short.", "authors": "A; B"}
    assert result.content == [
        (
            "1001.2",
            Date(2010, 1, 13),
            "Short.\n\n1 Intro\n\nLo-\nng 42.\n\nMore.",
            fields | {"accepted": "true"},
        ),
        ("304", Date(2017), "Short.", fields | {"accepted": "false"}),
    ]
    assert result.says("lost.pdf.json, p/iclr_2017/dev/pdfs/304.pdf")
    assert read(shutil.make_archive(root, "zip", root)).content == result.content
    assert read(root, text=("abstract",)).each("text") == ["Short."] * 2
    assert find_files([files[0].parent], ReadSettings()) == sorted(files)


def test_other_folders_called_reviews_are_not_peerread(write, read):
    path = write("train/reviews/a.json", '[{"year": 2007, "abstract": "a"}, {"year": 2008}]')
    result = read(path.parent)
    assert (result.years, len(result.rejections)) == ([2007], 1)
