"""Writes a user's file whole or not at all, and never over the corpus or the warehouse."""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from semwarehouse.database import Database
from semwarehouse.options import FilePath
from semwarehouse_ingestion.engine.results import checksum
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.exports import record_export
from semwarehouse_ingestion.own_files import MANIFEST, OUR_NAMES, WAREHOUSE
from semwarehouse_ingestion.store.folder import LOCK

# These stay streams even where the shell has pointed them at a file, as with >>.
DESCRIPTOR = r"/dev/std(out|err)|/(dev|proc/[^/]+)/fd/\d+"


@contextmanager
def writing(path: FilePath, database: Database | None) -> Iterator[Path]:
    """Yield a path to write to. If the block finishes, that file takes the place of `path`.

    A symbolic link stays one, and a replaced file keeps its permissions. A pipe or a device is
    sent the finished content. Refusals come first, so do the work inside the block.
    """
    given = Path(path).expanduser()
    try:
        require_replaceable(given, database)
        if given.is_dir():
            raise SemwarehouseError(f"{given} is a folder. Name a file.")
        is_stream = re.fullmatch(DESCRIPTOR, given.as_posix()) or (
            given.exists() and not given.is_file()
        )
        with _sending(given) if is_stream else _replacing(given) as partial:
            yield partial
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _cannot_write(given, error) from None


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Hidden, so that one which a killed command leaves behind is not read as corpus."""
    if not parent.exists():
        parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(
        dir=parent, prefix=".semwarehouse-", ignore_cleanup_errors=True
    ) as scratch:
        yield Path(scratch)


def require_replaceable(path: Path, database: Database | None) -> None:
    target = _real(path)
    if _is_of_a_warehouse(target, database):
        raise SemwarehouseError(f"{path} is part of the warehouse. Choose another --out.")
    if not target.is_file():
        return
    if database is not None and _is_of_the_corpus(target, database.file.with_name(MANIFEST)):
        raise SemwarehouseError(
            f"{path} is part of the corpus that the warehouse was built from. Choose another --out."
        )
    if not os.access(target, os.W_OK):
        raise SemwarehouseError(f"{path} is read-only. Make it writable, or choose another --out.")


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    target = _real(path)
    # A folder, as a temporary file would be readable by its owner alone.
    with scratch_folder(target.parent) as scratch:
        partial = scratch / path.name
        yield partial
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        record_export(partial, target)
        # Not every file system has permissions.
        with suppress(OSError):
            shutil.copymode(target, partial)
        partial.replace(target)


@contextmanager
def _sending(stream: Path) -> Iterator[Path]:
    with scratch_folder(Path(tempfile.gettempdir())) as scratch:
        partial = scratch / f"partial{stream.suffix}"
        yield partial
        with partial.open("rb") as content, stream.open("ab") as receiver:
            shutil.copyfileobj(content, receiver)


def _is_of_a_warehouse(target: Path, database: Database | None) -> bool:
    """Of the open one, or of any other that it lies in."""
    folders = [f for f in target.parents if (f / MANIFEST).is_file() and (f / WAREHOUSE).exists()]
    ours = [database.file, database.file.with_name(f"{database.file.name}.wal")] if database else []
    if database is not None and database.file.name == WAREHOUSE:
        folders.append(database.file.parent)
    ours += [folder / name for folder in folders for name in (*OUR_NAMES, MANIFEST, LOCK)]
    return any(_is_same(step, own) for own in ours for step in (target, *target.parents))


def _is_of_the_corpus(target: Path, manifest: Path) -> bool:
    """By its path, as it may have been edited, or by its content, as it may have moved."""
    inputs = _inputs(manifest)
    if any(each.get("path") == str(target) for each in inputs):
        return True
    size = target.stat().st_size
    checksums = {each["xxh3"] for each in inputs if each.get("bytes") == size}
    return size > 0 and bool(checksums) and checksum(target) in checksums


def _inputs(manifest: Path) -> list[dict[str, Any]]:
    """Every record of a file that was read, wherever the manifest's version keeps it."""
    records: list[dict[str, Any]] = []
    with suppress(OSError, ValueError):
        json.loads(manifest.read_bytes(), object_hook=records.append)
    return [record for record in records if "xxh3" in record]


def _is_same(first: Path, second: Path) -> bool:
    """Also through a hard link, or in another letter case where the file system ignores that."""
    with suppress(OSError):
        return first.samefile(second)
    return first == second


def _real(path: Path) -> Path:
    # Path.resolve raises at a loop of links, in some versions of Python.
    return Path(os.path.realpath(path))


def _cannot_write(path: Path, error: OSError) -> SemwarehouseError:
    # Windows says the same of a file that another program holds open.
    may_be_open = isinstance(error, PermissionError) and path.is_file()
    return SemwarehouseError(
        f"Cannot write {path}: {error.strerror or error}. "
        + ("Close any program that has it open, or choose" if may_be_open else "Choose")
        + " another place."
    )
