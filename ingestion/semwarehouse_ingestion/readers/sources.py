"""From the paths, folders and globs that the user names to a list of files."""

import glob
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.exports import is_export
from semwarehouse_ingestion.own_files import MANIFEST, OUR_NAMES, WAREHOUSE
from semwarehouse_ingestion.readers.entries import Entry, disk_entry, is_junk
from semwarehouse_ingestion.readers.path_dates import is_dated

_DOCUMENT = re.compile(
    r"\.(txt|md|markdown|tex|html?|xml|docx|odt|rtf|pdf|conllu|vrt)(\.(gz|bz2|xz|zst))?$",
    re.IGNORECASE,
)
_WILDCARD = re.compile(r"[*?[]")


class Listing(NamedTuple):
    entries: list[Entry]
    # The names of files in the sources' folders that our own commands wrote.
    exports: list[str]


def list_entries(sources: Sequence[str | Path]) -> Listing:
    """Each file once, in an order and under a name that the order of `sources` cannot change."""
    if isinstance(sources, str | Path):
        sources = [sources]
    if not sources:
        raise SemwarehouseError("No corpus given. Name a file, a folder or a glob.")
    found = [entry for source in sources for entry in _expand(source)]
    named = {entry.identity for entry in found if entry.named}
    unique = {entry.identity: entry for entry in sorted(found, key=_preference)[::-1]}
    listing = Listing([], [])
    for entry in sorted(_distinctly_named(list(unique.values())), key=_order):
        if entry.identity not in named and entry.path and is_export(entry.path):
            listing.exports.append(entry.name)
        else:
            listing.entries.append(entry)
    return listing


def _order(entry: Entry) -> tuple[tuple[str, ...], str]:
    return entry.parts, entry.identity


def _preference(entry: Entry) -> tuple[bool, bool, int, tuple[str, ...]]:
    """Of several routes to a file, take the real one through the outermost folder."""
    is_link = entry.path is None or entry.path.as_posix() != entry.identity
    return is_link, not entry.root, -len(entry.parts), entry.parts


def _expand(source: str | Path) -> list[Entry]:
    path = Path(source).expanduser()
    try:
        if not str(source):
            raise SemwarehouseError("A source is empty. Name a file, a folder or a glob.")
        if path.is_file():
            return [_named(path.parent.resolve() / path.name)]
        if path.is_dir():
            folder = path.resolve()
            entries = list(_walk(folder, (folder.name,), frozenset()))
            is_ours = _is_warehouse(folder)
            problem = "is a warehouse, not a corpus" if is_ours else "the folder holds no files"
        elif path.exists():
            entries, problem = [], "is a pipe or a device, which cannot be read twice"
        elif _WILDCARD.search(str(path)):
            entries, problem = list(_matches(path)), "no file matches"
        else:
            entries, problem = [], "no such file or folder"
    except OSError as error:
        raise SemwarehouseError(f"{error.filename}: cannot be read: {error.strerror}.") from error
    if not entries:
        raise SemwarehouseError(f"{source}: {problem}. Check the path.")
    return entries


def _named(path: Path) -> Entry:
    """A file under its own name, led by the folders that date it where the name does not."""
    for depth in range(1, min(5, len(path.parts))):
        parts = path.parts[-depth:]
        is_document = _DOCUMENT.search(path.name)
        if is_document and is_dated([*parts[:-1], _DOCUMENT.sub("", path.name)]):
            return disk_entry(path, parts, named=True)
        # Only month and day folders are climbed past: higher ones belong to the machine.
        if depth > 1 and not re.fullmatch(r"\d\d?", parts[0]):
            break
    return disk_entry(path, (path.name,), named=True)


def _matches(pattern: Path) -> Iterator[Entry]:
    # The search starts at the deepest folder that exists as written, brackets and all.
    base = next(parent for parent in pattern.parents if parent.is_dir())
    folder = base.resolve()
    for match in glob.glob(str(pattern.relative_to(base)), root_dir=folder, recursive=True):  # noqa: PTH207
        path = folder / match
        between = [path, *path.parents][: len(Path(match).parts)]
        if any(is_junk(step.name) or _is_ours(step) for step in between):
            continue
        parts = (folder.name, *Path(match).parts)
        if path.is_file():
            yield disk_entry(path, parts, root=1)
        elif path.is_dir():
            yield from _walk(path, parts, frozenset())


def _walk(folder: Path, parts: tuple[str, ...], above: frozenset[Path]) -> Iterator[Entry]:
    real = folder.resolve()
    if any(ancestor.is_relative_to(real) for ancestor in above):
        return
    with os.scandir(folder) as listing:
        children = [child for child in listing if not is_junk(child.name)]
    home = real.as_posix().removesuffix("/")
    for child in children:
        path = folder / child.name
        if _is_ours(path):
            continue
        if child.is_dir():
            yield from _walk(path, (*parts, child.name), above | {real})
        # A broken link is kept so that it is reported.
        elif child.is_file() or not path.exists():
            known = "" if child.is_symlink() else f"{home}/{child.name}"
            yield disk_entry(path, (*parts, child.name), root=1, real=known)


def _is_ours(path: Path) -> bool:
    return (path.name == MANIFEST or path.name in OUR_NAMES) and _is_warehouse(path.parent)


def _is_warehouse(folder: Path) -> bool:
    manifest = folder / MANIFEST
    if not manifest.is_file():
        return False
    with manifest.open("rb") as stream:
        return (folder / WAREHOUSE).exists() or b'"format_version"' in stream.read(1 << 24)


def _distinctly_named(entries: list[Entry]) -> list[Entry]:
    """Tell a/data.csv from b/data.csv by as many of their folders as it takes."""
    while True:
        counts = Counter(entry.parts for entry in entries)
        longer = {
            index: disk_entry(e.path, e.path.parts[-len(e.parts) - 1 :], named=e.named, root=0)
            for index, e in enumerate(entries)
            if counts[e.parts] > 1 and e.path and len(e.parts) + 1 < len(e.path.parts)
        }
        if not longer:
            return entries
        entries = [longer.get(index, entry) for index, entry in enumerate(entries)]
