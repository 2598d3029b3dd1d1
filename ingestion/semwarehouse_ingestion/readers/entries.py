"""One file to read, whether it lies on disk or inside an archive."""

import gzip
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import IO

import cchardet

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.readers import limits

# Letters only, so that the dot in an arXiv id or a date does not start an extension.
_SUFFIX = re.compile(r"(?<=.)\.([a-z]+|bz2)$", re.IGNORECASE)
_DETECTED_BYTES = 10_000_000
_DAMAGE = (EOFError, gzip.BadGzipFile, tarfile.TarError, zipfile.BadZipFile, zlib.error)


class UnreadableError(SemwarehouseError):
    """A file's bytes cannot be read. Where the file is one document, only that is rejected."""

    def __init__(self, file: str, reason: str, line: int | None = None) -> None:
        super().__init__(f"{file}, line {line}: {reason}" if line else f"{file}: {reason}")
        self.file, self.reason, self.line = file, reason, line

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """So that it can travel back from a worker."""
        return type(self), (self.file, self.reason, self.line)


@dataclass(frozen=True, eq=False)
class Entry:
    # The path shown to the user, from the source's own name down.
    parts: tuple[str, ...]
    opener: Callable[[], IO[bytes]]
    # Finds another file by its path relative to this one's folder.
    neighbor: Callable[[str], "Entry | None"]
    # How many bytes this may unpack to.
    allowance: int
    # The same for every route to one file, and written with forward slashes on every system.
    identity: str
    path: Path | None = None
    # Whether the user named this very file. One merely found in a folder may be skipped.
    named: bool = False
    # How many leading parts are the source's own name, and so no part of an id.
    root: int = 0
    archive_depth: int = 0
    # The file's name once decompressed.
    inner_name: str | None = None
    # Of a file on disk, as it lies there.
    size: int = 0

    @cached_property
    def name(self) -> str:
        return "/".join(self.parts)

    @cached_property
    def suffix(self) -> str:
        match = _SUFFIX.search(self.inner_name or self.parts[-1])
        return match[0].lower() if match else ""

    @cached_property
    def stem(self) -> str:
        return _SUFFIX.sub("", self.inner_name or self.parts[-1])

    @cached_property
    def encoding(self) -> str:
        found = (cchardet.detect(self.head(_DETECTED_BYTES))["encoding"] or "ascii").lower()
        return "utf-8" if found == "ascii" else found

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as stream:
                yield stream
        except _DAMAGE as error:
            reason = f"the archive is damaged or cut short ({error}). Fetch or pack it again."
            raise UnreadableError(self.name, reason) from error
        except OSError as error:
            reason = f"cannot be read: {error.strerror or error}."
            raise UnreadableError(self.name, reason) from error

    @contextmanager
    def open_seekable(self) -> Iterator[IO[bytes]]:
        """Open for random access, which in compressed data needs an unpacked copy."""
        with self.open() as stream:
            if self.path and self.inner_name is None:
                yield stream
                return
            with tempfile.SpooledTemporaryFile(max_size=1 << 25) as copy:
                shutil.copyfileobj(stream, copy)
                copy.seek(0)
                yield copy

    def head(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)


def disk_entry(
    path: Path, parts: tuple[str, ...], *, named: bool = False, root: int = 0, real: str = ""
) -> Entry:
    """`real` is the resolved path, where the caller knows it."""
    size = 0
    with suppress(OSError):
        size = path.stat().st_size
    return Entry(
        # A file name need not be valid Unicode, but the warehouse's text must.
        parts=tuple(part.encode(errors="replace").decode() for part in parts),
        opener=partial(_open_on_disk, path),
        neighbor=partial(_neighbor_on_disk, path, parts, root),
        allowance=max(limits.EXPANSION_FLOOR, limits.EXPANSION_RATIO * size),
        identity=real or path.resolve().as_posix(),
        path=path,
        named=named,
        root=root,
        size=size,
    )


def _open_on_disk(path: Path) -> IO[bytes]:
    return path.open("rb")


def _neighbor_on_disk(path: Path, parts: tuple[str, ...], root: int, relative: str) -> Entry | None:
    other = path.parent / relative
    try:
        if not other.is_file():
            return None
    except OSError:
        return None
    return disk_entry(other, (*parts[:-1], *relative.split("/")), root=root)


def is_junk(name: str) -> bool:
    """Whether an operating system, editor or version control left this file or folder."""
    return name.startswith((".", "~$")) or name.lower() in {"__macosx", "thumbs.db", "desktop.ini"}
