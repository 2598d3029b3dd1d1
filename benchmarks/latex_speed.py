"""CPU time of the LaTeX scanner: on real papers, against pylatexenc, and on pathological input.

    python benchmarks/latex_speed.py PAPERS

PAPERS holds one folder of .tex files per paper. Exits non-zero if a target is missed.
"""

import argparse
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path

from pylatexenc.latex2text import LatexNodes2Text

from semwarehouse_ingestion.text.latex import strip_latex

MIN_MEGABYTES_PER_SECOND = 15
MIN_SPEEDUP = 50
SMALL, LARGE = 25_000, 200_000
# Time per character may grow by this much from SMALL to LARGE; quadratic time would give 8.
MAX_GROWTH = 2.5

INPUT = re.compile(r"%.*|\\(?:input|include)\{([^{}]+)\}")

# Each kind is a start, a piece that is repeated, and a piece repeated as often after those.
PATHOLOGICAL = {
    "open braces": ("", "{", ""),
    "unclosed arguments": ("", r"\footnote{word ", ""),
    "unclosed citations": ("", r"\cite{key ", ""),
    "unclosed options": ("", r"\cite[{a} ", ""),
    "unclosed definitions": ("", r"\newcommand{\a}{b ", ""),
    "unclosed displays": ("", r"\[ x and then some words ", ""),
    "unclosed equations": ("", "\\begin{equation} x\n\n", ""),
    "unclosed figures": ("", "\\begin{figure}\\caption{a\n\n", ""),
    "unclosed aliases": (r"\def\x{\end{align}\begin{align}}", "\\be \\x y\n\n", ""),
    "unclosed verbatim": ("", "\\begin{verbatim} x\n\n", ""),
    "unclosed inline verbatim": ("", r"\url{a \lstinline[b \verb", ""),
    "unclosed conditionals": (r"\let\hide\iffalse", "\\hide x\n\n", ""),
    "stray closers": ("", r"}\end{figure}\]\fi\else ", ""),
    "nested groups": ("", r"\unknown{a ", "}"),
    "nested notes": ("", r"\footnote{a ", "}"),
    "nested accents": ("", r"\'{", "}"),
    "nested environments": ("", r"\begin{tabular}", r"\end{tabular}"),
    "backslashes": ("", "\\", ""),
    "dollars": ("", "$", ""),
    "stray dollars": ("", "$5 for all of the ", ""),
    "dollars in braces": ("$", r"\text{$} ", ""),
    "percent signs": ("", "\\%%\\url{a}\n", ""),
    "blanks": ("\\cite", " \t", ""),
    "one long name": ("\\", "cite", "@{"),
    "self-referring macro": (r"\def\a{x\a\a}", r"\a ", ""),
    "mutually referring macros": (r"\def\a#1{\b{#1#1}}\def\b#1{\a{#1#1}}", r"\a{x} ", ""),
    "doubling arguments": (r"\def\a#1{#1#1#1#1}", r"\a{" * 11 + "x" + "}" * 11, ""),
    "macros that define macros": (r"\def\a#1{\def\b{#1#1}\a{\b}\b}", r"\a{\a{x}}", ""),
    "redefinitions": (r"\def\a{" + r"\b{}" * 500 + "}", r"\def\b{x}\a ", ""),
    "one huge paragraph": ("", r"Some words, $x$ and \emph{more}~\cite{key}. ", ""),
}


def read_paper(folder: Path) -> str:
    """The main file with the files that it names put in place."""
    sources = {
        path.relative_to(folder).with_suffix("").as_posix(): path.read_text("utf-8", "replace")
        for path in sorted(folder.rglob("*.tex"))
    }
    main = max(sources.values(), key=lambda source: "\\begin{document}" in source)

    def inline(match: re.Match[str]) -> str:
        source = sources.pop((match[1] or "").removesuffix(".tex"), None)
        return match[0] if source is None else INPUT.sub(inline, source)

    return INPUT.sub(inline, main)


def cpu_seconds(convert: Callable[[str], str], source: str, runs: int) -> float:
    """The best of several runs."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        convert(source)
        times.append(time.process_time() - start)
    return min(times)


def measure_papers(papers: list[str]) -> bool:
    megabytes = [len(paper.encode()) / 1e6 for paper in papers]
    # Rounds over all papers, so that a busy moment does not spoil every run of one of them.
    rounds = [[cpu_seconds(strip_latex, paper, runs=1) for paper in papers] for _ in range(50)]
    ours = [min(times) for times in zip(*rounds, strict=True)]
    speed = sum(megabytes) / sum(ours)
    print(f"{len(papers)} papers, {sum(megabytes):.2f} MB: {speed:.1f} MB a CPU-second")

    theirs = {}
    for index, paper in enumerate(papers):
        try:
            theirs[index] = cpu_seconds(LatexNodes2Text().latex_to_text, paper, runs=1)
        except Exception as error:
            print(f"pylatexenc fails on paper {index + 1}: {type(error).__name__}")
    speedup = sum(theirs.values()) / sum(ours[index] for index in theirs)
    print(f"{speedup:.0f} times pylatexenc, on the {len(theirs)} papers that it converts")
    return speed >= MIN_MEGABYTES_PER_SECOND and speedup >= MIN_SPEEDUP


def measure_pathological() -> bool:
    print(f"\n{'input':28}{'MB/s':>8}  time per character, {LARGE:,} against {SMALL:,}")
    growths = []
    for kind, (start, opener, closer) in PATHOLOGICAL.items():
        per_character = []
        for size in (SMALL, LARGE):
            count = size // len(opener + closer)
            source = start + opener * count + closer * count
            per_character.append(cpu_seconds(strip_latex, source, runs=2) / len(source))
        growths.append(per_character[1] / per_character[0])
        print(f"{kind:28}{1e-6 / per_character[1]:8.1f}  {growths[-1]:.2f}")
    return max(growths) <= MAX_GROWTH


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("papers", type=Path)
    folders = sorted(parser.parse_args().papers.iterdir())
    papers = [read_paper(folder) for folder in folders if any(folder.rglob("*.tex"))]
    if not all([measure_papers(papers), measure_pathological()]):
        sys.exit("A target was missed.")


if __name__ == "__main__":
    main()
