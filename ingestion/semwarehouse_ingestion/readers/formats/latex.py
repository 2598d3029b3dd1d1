"""LaTeX papers: which files of a folder are main files, and their text with every input."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from posixpath import dirname
from typing import NamedTuple

from semwarehouse_ingestion.readers import limits
from semwarehouse_ingestion.readers.decoding import read_text
from semwarehouse_ingestion.readers.entries import Entry, UnreadableError
from semwarehouse_ingestion.readers.formats.base import InputFile, Prose
from semwarehouse_ingestion.readers.names import arxiv_folder
from semwarehouse_ingestion.readers.path_dates import is_dated

# Comments, escapes and verbatim blocks are matched first so that commands inside them are not.
_COMMANDS = re.compile(
    r"%[^\n]*"
    r"|\\(?:[\\%]"
    r"|(?<!\{\\)begin\{(?P<block>verbatim|comment|lstlisting)\}(?s:.*?)(?:\\end\{(?P=block)\}|\Z)"
    r"|verb(?P<mark>[|+!])[^\n]{0,200}?(?P=mark)"
    r"|(?P<main>document(?:class|style)\b|begin[ ]?\{document\})"
    r"|(?P<end>endinput)(?![a-zA-Z])"
    r"|(?:input|include|subfile)\s{0,9}\{(?P<braced>[^{}\\#\n]{1,300})\}"
    r"|input[ \t]{1,9}(?P<bare>[\w./-]{1,300})"
    r"|(?:sub)?import\*?\{(?P<folder>[^{}\\#\n]{0,300})\}\{(?P<file>[^{}\\#\n]{1,300})\})"
)
_BODY = re.compile(r"^[^%\n]*?\\begin ?\{document\}(.*?)(?:\\end ?\{document\}|\Z)", re.M | re.S)


@dataclass
class Paper:
    main: Entry
    encoding: str | None
    text: str = ""
    has_preamble: bool = False
    has_own_preamble: bool = False
    inputs: dict[str, Entry] = field(default_factory=dict)
    # Inputs that were left out, each as the reason and the place.
    left_out: list[tuple[str, str]] = field(default_factory=list)
    _size: int = 0
    _count: int = 0

    def _expand(self, entry: Entry, folder: str, above: tuple[str, ...]) -> Iterator[str]:
        text = read_text(entry, self.encoding)
        self._check_limits(len(text), len(above))
        if self.has_preamble and above and "\\documentclass" in text:
            # A part that also compiles alone must not end the paper with its \end{document}.
            text = body[1] if (body := _BODY.search(text)) else text
        position = 0
        for match in _COMMANDS.finditer(text):
            if match.lastgroup in (None, "block", "mark"):
                continue
            if match["main"]:
                self.has_preamble = True
                self.has_own_preamble |= not above
            elif match["end"]:
                # Only on a line of its own: elsewhere it is usually behind a condition.
                if above and text[match.start() - 1 : match.start()] == "\n":
                    text = text[: match.start()]
                    break
            else:
                yield text[position : match.start()]
                position = match.end()
                name = (
                    match["braced"] or match["bare"] or f"{match['folder'] or '.'}/{match['file']}"
                )
                yield from self._input(name.strip(' "'), folder, (*above, entry.identity))
        yield text[position:]

    def _input(self, name: str, folder: str, above: tuple[str, ...]) -> Iterator[str]:
        place = f"{name} in {self.main.name}"
        # TeX looks beside the main file; the import package also looks beside the current one.
        paths = [PurePosixPath(base, name + end) for base in (".", folder) for end in (".tex", "")]
        found = ((path, self.main.neighbor(str(path))) for path in paths if "\0" not in name)
        path, entry = next(((path, entry) for path, entry in found if entry), (paths[0], None))
        if entry is None:
            self.left_out.append(("missing", place))
        elif not self._owns(entry):
            self.left_out.append(("outside their paper's folder", place))
        elif entry.identity in above:
            self.left_out.append(("including themselves", place))
        else:
            self.inputs[entry.identity] = entry
            try:
                yield from self._expand(entry, str(path.parent), above)
            except UnreadableError as error:
                self.left_out.append(("unreadable", str(error)))
            # The file may end inside a comment.
            yield "\n"

    def _owns(self, entry: Entry) -> bool:
        main = self.main
        home = main.path.parent.resolve().as_posix() if main.path else dirname(main.identity)
        return PurePosixPath(entry.identity).is_relative_to(home)

    def _check_limits(self, size: int, depth: int) -> None:
        self._size += size
        self._count += 1
        if self._size > limits.DOCUMENT_CHARACTERS:
            raise limits.too_long(self.main.name)
        if depth > limits.INPUT_DEPTH or self._count > limits.INPUTS_PER_PAPER:
            raise limits.LimitError(
                f"{self.main.name}: \\input goes past the limit of {limits.INPUT_DEPTH} levels or "
                f"{limits.INPUTS_PER_PAPER:,} files. Merge the files, or leave this paper out."
            )


def read_latex(file: InputFile) -> list[Prose]:
    paper = assemble(file.entry, file.encoding)
    for reason, place in paper.left_out:
        file.notices.count(f"LaTeX inputs left out as {reason}", place)
    return [Prose(paper.text, is_latex=True)]


def assemble(main: Entry, encoding: str | None) -> Paper:
    paper = Paper(main, encoding)
    paper.text = "".join(paper._expand(main, ".", ()))
    return paper


_README_SUFFIXES = (".json", ".yaml", ".yml", ".XXX", "")


class _Rank(NamedTuple):
    has_preamble: bool
    size: int


@dataclass(frozen=True)
class LatexPlan:
    mains: frozenset[str]
    # Every file that a paper pulls in, or that names its main file, by identity.
    inputs: dict[str, Entry]
    # Folders that hold one paper, whose other files are its figures, code and data.
    paper_folders: frozenset[tuple[str, ...]]

    def holds(self, entry: Entry) -> bool:
        sizes = range(1, len(entry.parts)) if self.paper_folders else ()
        return any(entry.parts[:size] in self.paper_folders for size in sizes)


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
    candidates = _as_declared(candidates, inputs)
    homes = {entry.parts[:-1] for entry in candidates if entry.identity in complete}

    mains: set[str] = set()
    arxiv_papers: dict[tuple[str, ...], list[str]] = {}
    for entry in candidates:
        if folder := arxiv_folder(entry):
            arxiv_papers.setdefault(folder, []).append(entry.identity)
        elif entry.identity in complete or entry.named or not _is_leftover(entry, homes):
            mains.add(entry.identity)
    mains.update(max(identities, key=ranks.__getitem__) for identities in arxiv_papers.values())
    complete &= mains
    papers = [entry for entry in candidates if entry.identity in complete]
    shared = {entry.parts[:-1] for entry in papers if not _owns_folder(entry)}
    own = {entry.parts[:-1] for entry in papers} - shared
    return LatexPlan(frozenset(mains), inputs, frozenset(own.union(arxiv_papers)))


def _owns_folder(main: Entry) -> bool:
    """Whether the folder is the paper's, and not a year's or the whole corpus's."""
    folder = "".join(main.parts[-2:-1])
    is_source = len(main.parts) <= main.root + 1 and not is_dated([folder])
    return not (is_source or is_dated([main.stem]) or re.fullmatch(r"[\d\W_]*s?", folder))


def _as_declared(candidates: list[Entry], inputs: dict[str, Entry]) -> list[Entry]:
    """Without the files that arXiv's 00README ignores, or does not count among the main ones."""
    folders: dict[tuple[str, ...], list[Entry]] = {}
    for entry in candidates:
        folders.setdefault(arxiv_folder(entry) or entry.parts[:-1], []).append(entry)
    dropped = set()
    for folder, entries in folders.items():
        up = "../" * (len(entries[0].parts) - len(folder) - 1)
        readmes = (entries[0].neighbor(f"{up}00README{end}") for end in _README_SUFFIXES)
        if len(entries) > 1 and (readme := next(filter(None, readmes), None)):
            inputs[readme.identity] = readme
            usages = _usages(readme)
            found = {e: usages.get("/".join(e.parts[len(folder) :]), "") for e in entries}
            has_main = any(usage.startswith("toplevel") for usage in found.values())
            for entry, usage in found.items():
                if not usage.startswith("toplevel") and (has_main or usage == "ignore"):
                    dropped.add(entry)
    return [entry for entry in candidates if entry not in dropped]


def _usages(readme: Entry) -> dict[str, str]:
    """A README that cannot be read declares nothing."""
    import yaml

    with suppress(
        UnreadableError, yaml.YAMLError, LookupError, TypeError, ValueError, RecursionError
    ):
        text = read_text(readme, None)
        if readme.suffix in (".xxx", ""):
            return dict(re.findall(r"(?m)^ *(?:\./)?(\S+) +(\w+)", text))
        declared = json.loads(text) if readme.suffix == ".json" else yaml.safe_load(text)
        sources = [source for source in declared["sources"] if "usage" in source]
        return {source["filename"]: str(source["usage"]) for source in sources}
    return {}


def _is_leftover(entry: Entry, homes: set[tuple[str, ...]]) -> bool:
    """A fragment in a paper's folder is a draft or a table, unless its own name dates it."""
    is_inside = any(entry.parts[:size] in homes for size in range(len(entry.parts)))
    return is_inside and not is_dated([entry.stem])
