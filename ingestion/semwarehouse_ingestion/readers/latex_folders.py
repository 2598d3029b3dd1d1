"""Which of a folder's LaTeX files are papers, and which only parts of one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from semwarehouse_ingestion.readers.entries import Entry, UnreadableError
from semwarehouse_ingestion.readers.latex_papers import assemble
from semwarehouse_ingestion.readers.names import arxiv_folder
from semwarehouse_ingestion.readers.path_dates import is_dated


class _Rank(NamedTuple):
    has_preamble: bool
    size: int


@dataclass(frozen=True)
class LatexPlan:
    mains: frozenset[str]
    # Every file that a paper pulls in, by identity.
    inputs: dict[str, Entry]
    # Folders that hold one arXiv paper, whose other files are its figures and data.
    paper_folders: frozenset[tuple[str, ...]]


def plan_latex(files: Sequence[Entry], encoding: str | None) -> LatexPlan:
    """Reads every file once and keeps no text, so memory does not grow with the corpus."""
    ranks: dict[str, _Rank] = {}
    starters: set[str] = set()
    reach: dict[str, set[str]] = {}
    inputs: dict[str, Entry] = {}
    for entry in files:
        try:
            paper = assemble(entry, encoding)
        except UnreadableError:
            # It may be the main file, so it is kept, and rejected with the cause in its turn.
            ranks[entry.identity] = _Rank(has_preamble=True, size=0)
            continue
        ranks[entry.identity] = _Rank(paper.has_preamble, len(paper.text))
        inputs |= paper.inputs
        reach[entry.identity] = set(paper.inputs)
        if paper.has_own_preamble:
            starters.add(entry.identity)
    complete = {identity for identity, rank in ranks.items() if rank.has_preamble}

    # Of files that include each other, the one with the preamble keeps the text.
    included: set[str] = set()
    for identity in sorted(reach, key=lambda key: key not in starters):
        if identity not in included:
            included |= reach[identity]
    candidates = [entry for entry in files if entry.identity not in included]
    homes = {entry.parts[:-1] for entry in candidates if entry.identity in complete}

    mains: set[str] = set()
    arxiv_papers: dict[tuple[str, ...], list[str]] = {}
    for entry in candidates:
        if folder := arxiv_folder(entry):
            arxiv_papers.setdefault(folder, []).append(entry.identity)
        elif entry.identity in complete or entry.named or not _is_leftover(entry, homes):
            mains.add(entry.identity)
    mains.update(max(identities, key=ranks.__getitem__) for identities in arxiv_papers.values())
    return LatexPlan(frozenset(mains), inputs, frozenset(arxiv_papers))


def _is_leftover(entry: Entry, homes: set[tuple[str, ...]]) -> bool:
    """A fragment in a paper's folder is a draft or a table, unless its own name dates it."""
    is_inside = any(entry.parts[:size] in homes for size in range(len(entry.parts)))
    return is_inside and not is_dated([entry.stem])
