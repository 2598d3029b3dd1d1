"""HTML, XML, Word and PDF."""

import io
import zipfile
from pathlib import Path

import polars as pl
import pytest

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.readers import limits, plan, reading
from semwarehouse_ingestion.records import Date
from semwarehouse_ingestion.text.tokens import prepare_texts

PDF = (Path(__file__).with_name("cases") / "pdf" / "report_1995.pdf").read_bytes()


def tei(body, source="<date>1800</date>", doctype=""):
    header = f"<teiHeader><fileDesc><sourceDesc>{source}</sourceDesc></fileDesc></teiHeader>"
    return f'{doctype}<TEI xmlns="http://www.tei-c.org/ns/1.0">{header}<text>{body}</text></TEI>'


def package(part, xml):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(part, xml)
    return buffer.getvalue()


def docx(body, doctype=""):
    xml = f'{doctype}<w:document xmlns:w="urn:w"><w:body>{body}</w:body></w:document>'
    return package("word/document.xml", xml)


def words(result):
    return " ".join(" ".join(result.each("text")).split())


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<p>a<note>gloss</note> b<del>old</del></p><p>c</p>", "a b c"),
        ("<choice> <abbr>Dr</abbr> <expan>Doctor</expan> </choice>s", "Doctors"),
        ("<choice><reg>very</reg><orig>verie</orig></choice>", "very"),
        ("<choice><unclear>a</unclear><unclear>b</unclear></choice>", "a"),
        ('peti-\n <lb break="no"/>\n tion one<lb/>two', "petition one two"),
        ('gov<fw>ern</fw><pb break="no"/>ern<g ref="char:EOLhyphen"/>ment', "government"),
        ("<app><lem>right</lem><rdg>wrong</rdg></app>", "right"),
        ("<app> <rdgGrp><rdg>one</rdg><rdg>two</rdg></rdgGrp> </app>", "one"),
        ('a<lb type="inWord"/>b c¦d e<g ref="char:EOLunhyphen"/>f', "ab cd ef"),
        ('a<note>b</note>c<note>d</note>, e-<note>f</note>\n<pb break="no"/>g', "a c, eg"),
        ("<u>yes<kinesic><desc>claps</desc></kinesic></u><u>no</u>", "yes no"),
    ],
)
def test_tei_gives_the_edited_text(body, expected, write, read):
    assert words(read(write("a.xml", tei(body)))) == expected


def test_tei_dates_lemmas_and_corpora(write, read):
    tagged = '<s><w lemma="ship">Ships</w><w lemma="sail">sailed</w><pc>.</pc></s>'
    first, second = tei(tagged, '<date notBefore="1650" notAfter="1660"/>'), tei("b", "<p/>")
    result = read(write("c_1700.xml", f"<teiCorpus>{first}{second}</teiCorpus>"))
    assert result.each("id") == ["c_1700:1", "c_1700:2"]
    assert result.years == [1650, 1700]
    assert result.each("text") == ["Ships sailed.", "b"]
    assert result.each("lemmas") == ["ship sail.", None]
    assert result.says("another year than their header, which is used: 1")


def test_jats_and_pubmed(write, read):
    date = "<pub-date><day>4</day><month>3</month><year>2009</year></pub-date>"
    front = f"<front><article-meta>{date}<abstract><p>Short.</p></abstract></article-meta></front>"
    body = "<body><p>H<sub>2</sub>O<xref>12</xref> boils.</p></body><back>References</back>"
    write("c/a.nxml", f"<article>{front}{body}</article>")
    citation = (
        "<PubmedArticle><MedlineCitation><PMID>{}</PMID><Article><Journal><PubDate>{}</PubDate>"
        "</Journal><Abstract><AbstractText>Sleep.</AbstractText></Abstract></Article>"
        "</MedlineCitation></PubmedArticle>"
    )
    dates = ["<Year>2004</Year><Month>Feb</Month>", "<MedlineDate>1998 Dec-1999 Jan</MedlineDate>"]
    citations = "".join(citation.format(*pair) for pair in enumerate(dates, 1))
    result = read(write("c/b.xml", f"<PubmedArticleSet>{citations}</PubmedArticleSet>").parent)
    assert result.each("date") == [Date(2009, 3, 4), Date(2004, 2), Date(1998, 12)]
    assert result.each("id") == ["a", "1", "2"]
    assert words(result) == "Short. H2O boils. Sleep. Sleep."


def test_no_external_entity_is_resolved(write, read):
    secret = write("secret.txt", "SECRET").as_uri()
    declared = write("more.dtd", '<!ENTITY far "SECRET">').as_uri()
    doctype = (
        f'<!DOCTYPE x SYSTEM "{declared}" [<!ENTITY own "ours"><!ENTITY file SYSTEM "{secret}">'
        f'<!ENTITY % more SYSTEM "{declared}">%more;]>'
    )
    include = f'<include xmlns="http://www.w3.org/2001/XInclude" href="{secret}" parse="text"/>'
    text = "&own; &file; &far; caf&eacute;"
    write("c/a.xml", tei(text + include, doctype=doctype))
    result = read(write("c/b_1800.docx", docx(f"<w:t>{text}</w:t>", doctype)).parent)
    assert words(result) == "ours café ours café"


def test_damaged_files_are_rejected_by_name_and_the_rest_is_read(write, read):
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    damaged = {
        "cut_1800.xml": tei("a")[:-10],
        "deep_1700.html": "<div>" * 5000 + "a",
        "deep_1800.xml": tei("<p>" * 5000 + "a" + "</p>" * 5000),
        "empty_1800.xml": "",
        "laughs_1800.xml": tei("&e10;", doctype=f'<!DOCTYPE x [<!ENTITY e0 "ha">{laughs}]>'),
        "old_1800.docx": b"\xd0\xcf\x11\xe0",
        "part_1800.docx": docx("<w:p>"),
        "short_1800.docx": docx("<w:t>a</w:t>")[:-30],
        "torn_1800.pdf": PDF[:100],
    }
    for name, content in damaged.items():
        write(f"c/{name}", content)
    write("c/people.xml", "<listPerson><person>A</person></listPerson>")
    result = read(write("c/whole_1900.pdf", PDF).parent)
    assert result.each("file") == ["c/whole_1900.pdf"]
    assert [rejection.file for rejection in result.rejections] == [f"c/{name}" for name in damaged]
    assert result.says("not TEI, JATS or PubMed's: 1 (c/people.xml)")


def test_word_and_open_document(write, read):
    body = (
        "<w:p><w:r><w:t>new</w:t><w:tab/><w:t>hy</w:t><w:softHyphen/><w:t>phen</w:t></w:r>\n"
        "<w:del><w:r><w:delText>gone</w:delText></w:r></w:del><w:ins><w:r><w:t>s</w:t></w:r></w:ins>"
        "<w:r><w:instrText>PAGE</w:instrText></w:r></w:p>"
        "<w:tbl><w:tr><w:tc><w:p><w:r><w:t>cell</w:t></w:r></w:p></w:tc></w:tr></w:tbl>"
    )
    assert words(read(write("a_2000.docx", docx(body)))) == "new hyphens cell"
    content = "<d><p>com<span>mittee</span><s/>met<annotation>why?</annotation></p><p>end</p></d>"
    assert words(read(write("a_2000.odt", package("content.xml", content)))) == "committee met end"


def test_sizes_are_limited(write, refusal, monkeypatch):
    monkeypatch.setattr(limits, "EXPANSION_FLOOR", 1000)
    assert "200 times its size" in refusal(write("a_2000.docx", docx(" " * 1_000_000)))
    monkeypatch.setattr(limits, "DOCUMENT_CHARACTERS", 10)
    files = {"a.pdf": PDF, "a.docx": docx(f"<w:t>{'a' * 11}</w:t>"), "a.xml": tei("a")}
    for name, content in files.items():
        assert "limit of 10 characters" in refusal(write(name, content))


def test_html_in_its_own_encoding_and_with_its_own_date(write, read):
    page = (
        '<meta charset="windows-1251"><meta property="article:published_time" content="2014-05-06">'
        "<nav>Home</nav><p>шко<b>ла</b><br>и<table><td>а<td>б</table><p hidden>no<p>end"
    )
    result = read(write("a.htm", page.encode("cp1251")))
    assert (words(result), result.each("date")) == ("школа и а б end", [Date(2014, 5, 6)])
    reprint = read(write("speech_1863.htm", page.encode("cp1251")))
    assert (reprint.years, reprint.says("another year than the path: 1")) == ([1863], True)


def test_a_scan_beside_its_text_is_not_read_twice(write, read):
    write("c/a_1995.txt", "typed")
    result = read(write("c/a_1995.pdf", PDF).parent)
    assert (words(result), result.says("plainer format: 1 (c/a_1995.pdf)")) == ("typed", True)
    write("d/a_1995.xml", "<record><title>A</title></record>")
    assert read(write("d/a_1995.pdf", PDF).parent).each("file") == ["d/a_1995.pdf"]


def test_pdf_without_its_extra(write, read, refusal, monkeypatch):
    for module in (plan, reading):
        monkeypatch.setattr(module, "missing_extra", lambda: SemwarehouseError("pip install"))
    path = write("c/a_1995.pdf", PDF)
    assert refusal(path) == refusal(path.parent) == "pip install"
    assert read(write("c/b_1995.txt", "b").parent).says("of PDF (pip install): 1")


@pytest.mark.parametrize(
    ("source", "year"),
    [
        ("<bibl>An e-text, <date>2006</date></bibl><bibl><date>1871</date></bibl>", 1871),
        ("<bibl>Miller (<date>1775-1817</date>), <date>1813</date></bibl>", 1813),
        ("<bibl><author>A</author> (b. <date>1775</date>), <date>1813</date></bibl>", 1813),
        ('<bibl><author>A</author><date from="1775" to="1817"/></bibl>', 1900),
        ("<bibl><author>A</author> <date>1871-1872</date></bibl>", 1871),
        ('<bibl>A page, accessed on <date when="2019-01-01"/></bibl>', 1900),
        ('<bibl type="firstEdition"><date>2006</date></bibl><bibl><date>1871</date></bibl>', 1871),
        ("<bibl><title>The Year <date>1588</date></title><date>1813</date></bibl>", 1813),
        ('<bibl type="digitalSource"><date>2006</date></bibl>', 1900),
        (
            '<bibl type="digitalSource"><bibl type="originalSource"><date>1970</date>'
            '<date type="print" when="1781"/><date type="premiere" when="1782"/></bibl></bibl>',
            1781,
        ),
        (
            "<biblFull><publicationStmt><date>2003</date></publicationStmt><sourceDesc><biblStruct>"
            "<imprint><date>1640</date></imprint></biblStruct></sourceDesc></biblFull>",
            1640,
        ),
    ],
)
def test_tei_is_dated_by_the_work(source, year, write, read):
    assert read(write("a_1900.xml", tei("a", source))).years == [year]


def test_pubmed_is_streamed_and_keeps_what_precedes_damage(write, read, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_CHARACTERS", 150_000)
    record = (
        "<PubmedArticle><MedlineCitation><PMID>{}</PMID><Article><Journal><PubDate><Year>2004"
        f"</Year></PubDate></Journal><Abstract>{'Mice ran. ' * 400}</Abstract></Article>"
        "</MedlineCitation></PubmedArticle>\n"
    )
    records = "".join(map(record.format, range(100)))
    result = read(write("a.xml", f"<PubmedArticleSet>\n{records}<PubmedArt"))
    assert result.each("id") == [str(number) for number in range(100)]
    assert [rejection.row for rejection in result.rejections] == [102]


def test_word_hides_text_by_style(write, read):
    runs = {"a ": "", "b ": '<w:rStyle w:val="Secret"/>', "c": '<w:vanish w:val="0"/>'}
    body = "".join(
        f"<w:r><w:rPr>{how}</w:rPr><w:t>{text}</w:t></w:r>" for text, how in runs.items()
    )
    path = write("a_2000.docx", docx(f"<w:p>{body}</w:p>"))
    with zipfile.ZipFile(path, "a") as archive:
        style = '<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
        archive.writestr("word/styles.xml", f'<w:styles xmlns:w="urn:w">{style}</w:styles>')
    assert words(read(path)) == "a c"


def test_heads_that_alternate_and_footers_go(write, read):
    bodies = [f"{word} began it.\nSo {word} saw the {word}-" for word in "abcdefgh"]
    pages = [
        f"{f'{n} A Writer' if n % 2 else f'Of Harbours {n}'}\n{body}\nAll rights reserved.\n- {n} -"
        for n, body in enumerate(bodies, 9)
    ]
    result = read(write("a_1990.txt", "\n\f".join(pages)))
    assert words(result) == " ".join(" ".join(bodies).split())
    assert result.says("without running heads")


@pytest.mark.parametrize(
    "between",
    [
        "\f",
        "\n\n12\n\n",
        "\n[Page 12]\n",
        "\n\fOf Piers\n",
        "\n\n12 OF HARBOURS\n\n",
        "\n- 3 -\nOf Piers\n",
    ],
)
def test_a_word_broken_between_pages(between, write, read):
    texts = pl.Series(read(write("a_1990.txt", f"infor-{between}mation")).each("text"))
    assert prepare_texts(texts, TextSettings()).to_list() == ["information"]


@pytest.mark.parametrize(
    "front",
    [
        "---\ntitle: Notes\ndate: 2012-03-04 23:00:00 -0500\ntags:\n  - a\n---",
        "---\ntitle: Notes\nlede: a: b\npubDate: 'Mar 04 2012'\n...",
        '+++\ntitle = "Notes"\ndate = 2012-03-04T10:00:00Z\n[extra]\na = 1\n+++',
        '{\n  "title": "Notes",\n  "date": "2012-03-04"\n}',
        "Title: Notes\nDate: 2012-03-04 10:20\n",
        "title: Notes\ndate: 2012/3/4 10:20:00\n---",
        "% Notes\n% A Writer\n% 4 March 2012",
        "<!--\n.. title: Notes\n.. date: 2012-03-04 10:20:00 UTC\n-->",
    ],
)
def test_front_matter(front, write, read):
    body = (
        "# One {#top}\n\n[two]({{ site.url }}/a_(b).pdf) ![alt](c.png) [th*re*e][r][^1]\n\n"
        "{% include d.html %}\n```py\ne = 1\n```\n\n    four<!-- f -->\n\n[r]: g/h.html\n"
    )
    result = read(write("post.md", f"{front}\n{body}".replace("\n", "\r\n")))
    assert (result.each("date"), words(result)) == ([(2012, 3, 4)], "One two three four")
    assert result.each("fields")[0]["title"] == "Notes"


def test_a_rule_is_no_front_matter(write, read):
    assert words(read(write("a_2012.md", "---\nOne two.\n\n---\nThree."))) == "One two. Three."
