"""What to do with each file of a folder or an archive."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from semwarehouse_ingestion.readers.archives import decompressed
from semwarehouse_ingestion.readers.entries import Entry, UnreadableError
from semwarehouse_ingestion.readers.kinds import Kind
from semwarehouse_ingestion.readers.latex_folders import plan_latex
from semwarehouse_ingestion.readers.names import arxiv_folder
from semwarehouse_ingestion.readers.peerread import is_review, parsed_pdf

_ABOUT_THE_CORPUS = re.compile(r"read_?me|licen[cs]e|copying|changelog|citation", re.IGNORECASE)


@dataclass
class Plan:
    read: list[tuple[Entry, Kind]] = field(default_factory=list)
    # Files that are read as part of another: LaTeX inputs and PeerRead's parsed PDFs.
    parts: dict[str, Entry] = field(default_factory=dict)
    # Each with the words that complete "Skipped files ...".
    skipped: list[tuple[Entry, str]] = field(default_factory=list)
    unreadable: list[tuple[Entry, UnreadableError]] = field(default_factory=list)
    reviews: set[str] = field(default_factory=set)


def plan_entries(entries: Sequence[Entry], encoding: str | None) -> Plan:
    plan = Plan()
    files: list[tuple[Entry, Kind]] = []
    peerread_splits = set()
    for entry in entries:
        try:
            files.append(decompressed(entry))
            if is_review(entry):
                plan.reviews.add(entry.identity)
                peerread_splits.add(entry.parts[:-2])
                if pdf := parsed_pdf(entry):
                    plan.parts[pdf.identity] = pdf
        except UnreadableError as error:
            plan.unreadable.append((entry, error))
    latex = plan_latex([entry for entry, kind in files if kind is Kind.LATEX], encoding)
    plan.parts |= latex.inputs

    for entry, kind in files:
        if entry.identity in latex.mains or entry.identity in plan.reviews:
            plan.read.append((entry, kind))
        elif entry.identity in plan.parts:
            continue
        elif kind is Kind.LATEX:
            plan.skipped.append((entry, "of LaTeX that no paper includes"))
        elif latex.paper_folders and arxiv_folder(entry) in latex.paper_folders:
            plan.skipped.append((entry, "that come with a LaTeX paper"))
        elif entry.named:
            plan.read.append((entry, kind))
        elif entry.parts[:-2] in peerread_splits and entry.parts[-2] in (
            "parsed_pdfs",
            "reviews_raw",
        ):
            plan.skipped.append((entry, "of PeerRead that belong to no review"))
        elif _ABOUT_THE_CORPUS.fullmatch(entry.stem):
            plan.skipped.append((entry, "that describe the corpus"))
        elif kind is Kind.UNKNOWN:
            plan.skipped.append((entry, "of other types"))
        else:
            plan.read.append((entry, kind))
    return plan
