"""Generated sources: any input is survived, and well-formed input agrees with pylatexenc."""

import re
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st
from pylatexenc.latex2text import LatexNodes2Text

from semwarehouse_ingestion.text.latex import marks, strip_latex

seeded = settings(derandomize=True, deadline=None, max_examples=200)

PIECES = [
    *"{}[]$%#~&*\\\n \t=-`'1.,()é\r", *marks.ALL, "\n\n", "$$", "#1", "owl", "{equation}",
    "{figure}", "{verbatim}", "{document}", "{abstract}",
    *(
        "\\" + name
        for name in [
            "begin", "end", "def", "let", "newcommand", "newenvironment", "a", "b", "be", "ee",
            "cite", "footnote", "caption", "section", "item", "iffalse", "else", "fi", "newif",
            "verb", "url", "author", "c", "i", "csname", "twocolumn", "ifthenelse", '"', "[", "]",
        ]
    ),
]  # fmt: skip
soup = st.lists(st.sampled_from(PIECES), max_size=60).map("".join)

words = st.sampled_from(
    ["owl", "Barn", "hunts", r"na\"ive", r"caf\'{e}", r"fa\c{c}ade", r"S{\o}ren", r"Gau{\ss}"]
)
silent = st.sampled_from(
    ["$x^{2}$", r"\[ y_i \]", r"\begin{equation}z\end{equation}", r"\label{k}", "% note\n", r"\%"]
)
WRAPPERS = [
    "{%s}", r"\emph{%s}", r"\textbf{%s}", r"{\it %s}", r"\footnote{%s}",
    r"\begin{itemize}\item %s\end{itemize}", r"\begin{center}%s\end{center}",
]  # fmt: skip


def joined(parts):
    return st.lists(parts, min_size=1, max_size=5).map(" ".join)


well_formed = st.recursive(
    joined(words | silent),
    lambda inner: joined(st.builds(str.__mod__, st.sampled_from(WRAPPERS), inner) | words),
    max_leaves=8,
)


def words_of(text):
    return re.findall(r"[^\W\d_]+", text)


@settings(seeded, max_examples=1000)
@given(soup | st.text())
def test_any_input_gives_clean_paragraphs(source):
    prose = strip_latex(source)
    assert not set(prose) & {*marks.ALL, "\\"}
    assert all(line == line.strip() and "\n" not in line for line in prose.split("\n\n"))


@seeded
@given(well_formed)
def test_words_agree_with_pylatexenc(source):
    expected = words_of(LatexNodes2Text(math_mode="remove").latex_to_text(source))
    found = words_of(strip_latex(source))
    assert Counter(found) == Counter(expected)
    # Footnotes move to the end of their paragraph.
    assert found == expected or "footnote" in source


@seeded
@given(well_formed, well_formed, st.data())
def test_a_paragraph_cut_short_spares_the_next(first, second, data):
    cut = first[: data.draw(st.integers(0, len(first)))]
    assert strip_latex(f"{cut}\n\n{second}").endswith(strip_latex(second))


@seeded
@given(well_formed)
def test_a_macro_prints_what_its_body_would(body):
    expanded = strip_latex(
        rf"\newcommand{{\body}}{{{body}}}\newcommand{{\id}}[1]{{#1}}\id{{\body}}"
    )
    assert expanded == strip_latex(body)


@seeded
@given(well_formed)
def test_line_ends_and_a_preamble_change_nothing(body):
    paper = f"\ufeff\\documentclass{{article}}\n\\begin{{document}}\n{body}\n\\end{{document}}"
    assert strip_latex(paper.replace("\n", "\r\n")) == strip_latex(body)
