"""Unbalanced and runaway input costs at most its own paragraph."""

import string
from itertools import pairwise

import pytest

from semwarehouse_ingestion.text.latex import strip_latex

OPENERS = [
    "{", "}", "$", "$$", r"\[", r"\(", r"\be", r"\emph{", r"\cite{", r"\cite[", r"\footnote{",
    r"\section{", r"\author{", r"\begin{", r"\begin{equation}", r"\end{equation}", r"\verb|",
    r"\begin{figure}", r"\begin{tabular}{ll}", r"\begin{verbatim}", r"\begin{comment}",
    r"\iffalse", r"\else", r"\newcommand{\a}{", r"\url{", r"\item[", r"\"{",
]  # fmt: skip
LATER = r"""
Second $x$ paragraph \[ y \] stays \begin{equation} z \end{equation} whole \emph{too}.
\begin{figure} \begin{tabular}{l} cell \end{tabular} \end{figure} \iffalse no \fi
\begin{verbatim} code \end{verbatim} \begin{comment} no \end{comment} End.
"""


@pytest.mark.parametrize("opener", OPENERS)
def test_next_paragraph_survives(opener):
    prose = strip_latex(f"First words {opener} x\n{LATER}")
    assert prose.startswith("First words")
    assert prose.endswith("\n\nSecond paragraph stays whole too. End.")


@pytest.mark.parametrize("opener", ["$", "$$", r"\[", r"\begin{align}", r"\emph{", r"\cite{"])
def test_prose_resumes_within_the_paragraph(opener):
    prose = strip_latex(f"We have {opener}x and the owls hunt for $y$ mice at night.")
    assert prose.endswith("and the owls hunt for mice at night.")


def test_deep_nesting_keeps_its_text():
    for opener in ("{", r"\emph{", r"\footnote{", r"\unheardof{"):
        assert "owl" in strip_latex(opener * 3000 + "owl" + "}" * 3000)


def test_doubling_macros_stay_small_and_spare_the_others():
    names = [f"\\m{letter}" for letter in string.ascii_letters[:18]]
    chain = "".join(rf"\def{a}{{{b}{b}{b}{b} }}" for a, b in pairwise(names))
    prose = strip_latex(rf"{chain}\def{names[-1]}{{ha}} \def\ok{{owl}} \ma{{}} \ok")
    assert len(prose) < 20_000
    assert prose.endswith("owl")


def test_doubling_arguments_stay_small():
    source = r"\def\x#1{#1#1#1#1#1#1#1#1}" + r"\x{" * 11 + "ha" + "}" * 11 + " end"
    prose = strip_latex(source)
    assert len(prose) < 200_000
    assert prose.endswith("end")


def test_long_chain_of_macros_does_not_overflow_the_stack():
    names = ["\\m" + "a" * length for length in range(600)]
    chain = "".join(rf"\def{a}{{{b}{{}}}}" for a, b in pairwise(names))
    assert strip_latex(rf"{chain} before \m{{}} after") == "before after"
