"""Which of a folder's LaTeX files are papers, and which only parts of one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from semwarehouse_ingestion.readers.dates import DateError
from semwarehouse_ingestion.readers.entries import Entry, UnreadableError
from semwarehouse_ingestion.readers.latex_papers import assemble
from semwarehouse_ingestion.readers.names import arxiv_folder
from semwarehouse_ingestion.readers.path_dates import path_date


@dataclass(frozen=True)
class LatexPlan:
    mains: frozenset[str]
    # Every file that a paper pulls in, by identity.
    inputs: dict[str, Entry]
    # Folders that hold one arXiv paper, whose other files are its figures and data.
    paper_folders: frozenset[tuple[str, ...]]


def plan_latex(files: Sequence[Entry], encoding: str | None) -> LatexPlan:
    """Reads every file once and keeps no text, so memory does not grow with the corpus."""
    sizes: dict[str, int] = {}
    complete: set[str] = set()
    reach: dict[str, set[str]] = {}
    inputs: dict[str, Entry] = {}
    for entry in files:
        try:
            paper = assemble(entry, encoding)
        except UnreadableError:
            # It is rejected, with the cause, when its turn comes.
            sizes[entry.identity] = 0
            complete.add(entry.identity)
            continue
        sizes[entry.identity] = len(paper.text)
        reach[entry.identity] = set(paper.inputs)
        inputs |= paper.inputs
        if paper.has_preamble:
            complete.add(entry.identity)

    def rank(identity: str) -> tuple[bool, int]:
        return identity in complete, sizes[identity]

    # Of files that include each other, the first keeps the text.
    included: set[str] = set()
    for identity in sorted(reach, key=lambda key: (*rank(key), len(reach[key])), reverse=True):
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
    mains.update(max(identities, key=rank) for identities in arxiv_papers.values())
    return LatexPlan(frozenset(mains), inputs, frozenset(arxiv_papers))


def _is_leftover(entry: Entry, homes: set[tuple[str, ...]]) -> bool:
    """A fragment in a paper's folder is a draft or a table, unless its own name dates it."""
    with suppress(DateError):
        path_date([entry.stem])
        return False
    return any(entry.parts[:size] in homes for size in range(len(entry.parts)))
