"""What to do with each file of a folder or an archive."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf

from semwarehouse_ingestion.readers import registry
from semwarehouse_ingestion.readers.archives import decompressed
from semwarehouse_ingestion.readers.entries import Entry, UnreadableError
from semwarehouse_ingestion.readers.formats.latex import LatexPlan, plan_latex
from semwarehouse_ingestion.readers.formats.pdf import missing_extra
from semwarehouse_ingestion.readers.formats.peerread import is_review, parsed_pdf
from semwarehouse_ingestion.readers.registry import PLAINEST_FIRST, Format

_ABOUT_THE_CORPUS = re.compile(r"read_?me|licen[cs]e|copying|changelog|citation", re.IGNORECASE)
# Files that known layouts keep beside the corpus: a path's end, a neighbour that confirms the
# layout, and whose files they are.
_COMPANIONS = (
    (r"/(dataset_info\.json|state\.json|cache-\w+\.arrow)", "dataset_info.json", "Hugging Face"),
    (r"/dataset_dict\.json", "dataset_dict.json", "Hugging Face"),
    (r"semeval2020\w+/(targets|truth/\w+)\.txt", "{name}", "SemEval"),
    (r"/corpus[12]/lemma/[^/]+", "../token/{name}", "SemEval"),
    (r"/ParlaMint[^/]+-meta(-en)?\.tsv", "{name}", "ParlaMint"),
)
_ANY_COMPANION = re.compile("|".join(f"(?:{pattern})$" for pattern, _, _ in _COMPANIONS))
_PEERREAD_FOLDERS = (("parsed_pdfs",), ("reviews_raw",), ("pdfs",))


@dataclass
class Plan:
    read: list[tuple[Entry, Format]] = field(default_factory=list)
    # Files that are read as part of another: LaTeX inputs, PeerRead's parsed PDFs, side tables.
    parts: dict[str, Entry] = field(default_factory=dict)
    # Each with the words that complete "Skipped files ...".
    skipped: list[tuple[Entry, str]] = field(default_factory=list)
    unreadable: list[tuple[Entry, UnreadableError]] = field(default_factory=list)
    # ParlaMint describes the speeches of NAME.txt in NAME-meta.tsv.
    side_tables: dict[str, Entry] = field(default_factory=dict)


def plan_entries(entries: Sequence[Entry], encoding: str | None) -> Plan:
    plan = Plan()
    reviews: set[str] = set()
    files: list[tuple[Entry, Format]] = []
    owners = {e: owner for owner, find in registry.SIDE_FILES.items() for e in find(entries)}
    for packed in entries:
        if packed in owners and not packed.named:
            plan.skipped.append((packed, f"that {owners[packed]} keeps beside the corpus"))
            continue
        try:
            entry, kind = decompressed(packed)
            files.append((entry, kind))
            if is_review(entry):
                reviews.add(entry.identity)
                if parsed := parsed_pdf(entry):
                    plan.parts[parsed.identity] = parsed
            elif kind in (registry.TEXT, registry.VERTICAL) and (side_table := _side_table(entry)):
                plan.side_tables[entry.identity] = plan.parts[side_table.identity] = side_table
        except UnreadableError as error:
            plan.unreadable.append((packed, error))
    latex = plan_latex([entry for entry, kind in files if kind is registry.LATEX], encoding)
    plan.parts |= latex.inputs
    peerread_splits = {entry.parts[:-2] for entry, _ in files if entry.identity in reviews}
    listed = {entry.identity for entry in entries}
    best: dict[tuple[str, ...], int] = {}
    for entry, kind in files:
        if kind in PLAINEST_FIRST and (kind is not registry.XML or _may_hold_text(entry)):
            rank = PLAINEST_FIRST.index(kind)
            best[_work(entry)] = min(rank, best.get(_work(entry), rank))

    for entry, kind in files:
        why = None
        if entry.identity in latex.mains or entry.identity in reviews:
            pass
        elif entry.identity in plan.parts:
            continue
        elif entry.parts[:-2] in peerread_splits and entry.parts[-2:-1] in _PEERREAD_FOLDERS:
            why = None if entry.named else "of PeerRead that are no review's text"
        else:
            is_copy = kind in PLAINEST_FIRST and PLAINEST_FIRST.index(kind) > best.get(
                _work(entry), inf
            )
            why = _why_skipped(entry, kind, latex, is_copy, listed)
        if why:
            plan.skipped.append((entry, why))
        else:
            plan.read.append((entry, kind))
    return plan


def _work(entry: Entry) -> tuple[str, ...]:
    return (*entry.parts[:-1], entry.stem)


def _may_hold_text(xml: Entry) -> bool:
    """The XML beside a scan is often only its catalogue record."""
    with suppress(UnreadableError):
        return bool(re.search(rb"(?i)<(\w+:)?(tei|article\b|pubmedarticle)", xml.head(4096)))
    return False


def _side_table(entry: Entry) -> Entry | None:
    if not entry.stem.startswith("ParlaMint"):
        return None
    return entry.neighbor(f"{entry.stem}-meta.tsv") or entry.neighbor(f"{entry.stem}-meta-en.tsv")


def _why_skipped(
    entry: Entry, kind: Format, latex: LatexPlan, is_copy: bool, listed: set[str]
) -> str | None:
    if kind is registry.LATEX:
        return "of LaTeX that no paper includes"
    if not entry.named:
        if latex.holds(entry):
            return "that come with a LaTeX paper"
        if _ABOUT_THE_CORPUS.fullmatch(entry.stem):
            return "that describe the corpus"
        if kind is registry.UNKNOWN:
            return "of other types"
        if is_copy:
            return "that are also there in a plainer format"
        for pattern, neighbor, owner in _COMPANIONS if _ANY_COMPANION.search(entry.name) else ():
            is_named_so = re.search(f"(?:{pattern})$", entry.name)
            other = is_named_so and entry.neighbor(neighbor.format(name=entry.parts[-1]))
            if other and other.identity in listed:
                return f"that {owner} keeps beside the corpus"
    # Left out of the plan, so that installing the extra changes what a build is known by.
    return f"of PDF ({missing_extra()})" if kind is registry.PDF and missing_extra() else None
