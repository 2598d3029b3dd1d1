"""Compressed files, zip and tar. Members are read in place, never written under their names."""

import bz2
import gzip
import io
import lzma
import posixpath
import sys
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from typing import IO, Any, NamedTuple, cast

from semwarehouse_ingestion.readers import limits, registry
from semwarehouse_ingestion.readers.entries import Entry, UnreadableError, is_junk
from semwarehouse_ingestion.readers.registry import Format, format_of

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_GZIP = b"\x1f\x8b"
# Reddit's dumps need the largest window, of 2 GiB.
_open_zstd = partial(zstd.open, options={zstd.DecompressionParameter.window_log_max: 31})
_UNPACKERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    _GZIP: gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
    b"\x28\xb5\x2f\xfd": _open_zstd,
    # A frame to skip, with which pzstd starts.
    b"\x50\x2a\x4d\x18": _open_zstd,
}


class _Member(NamedTuple):
    name: str
    size: int
    opener: Callable[[], IO[bytes]]


class _Inflated(io.RawIOBase):
    """An unpacked stream that stops at the entry's allowance."""

    def __init__(self, entry: Entry, signature: bytes) -> None:
        self._name, self._left = entry.name, entry.allowance
        self._open = ExitStack()
        self._stream = _UNPACKERS[signature](self._open.enter_context(entry.opener()))

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            size: int = self._stream.readinto(buffer)
        except (lzma.LZMAError, zstd.ZstdError) as error:
            raise EOFError(error) from error
        self._left -= size
        if self._left < 0:
            raise limits.too_expanded(self._name)
        return size

    def close(self) -> None:
        if hasattr(self, "_open"):
            self._open.close()
        super().close()


def decompressed(entry: Entry) -> tuple[Entry, Format]:
    """The entry with any compression taken off, and what it then is."""
    while (kind := format_of(entry)) is registry.COMPRESSED:
        inner_name = f"{entry.stem}.tar" if entry.suffix == ".tgz" else entry.stem
        # Browsers often unpack a download and keep its name.
        signature = next(filter(entry.head(5).startswith, _UNPACKERS), None)
        claimed_size = _claimed_size(entry) if signature == _GZIP else 0
        entry = replace(
            entry,
            opener=partial(_inflate, entry, signature) if signature else entry.opener,
            inner_name=inner_name,
            archive_depth=_deeper(entry),
        )
        if claimed_size > entry.allowance:
            # Unpacking alone is quick, and tells a file past the limit from one cut short.
            with entry.open() as stream:
                while stream.read(1 << 20):
                    pass
    return entry, kind


@contextmanager
def open_archive(archive: Entry, kind: Format) -> Iterator[list[Entry]]:
    """The files of a zip or tar, sorted by name."""
    depth = _deeper(archive) if archive.inner_name is None else archive.archive_depth
    with archive.open_seekable() as stream:
        found = _zip_members(archive.name, stream) if kind is registry.ZIP else _tar_members(stream)
        members = list(found)
        total = sum(member.size for member in members)
        if total > archive.allowance:
            raise limits.too_expanded(archive.name)
        entries: dict[str, Entry] = {}

        def neighbor(folder: str, relative: str) -> Entry | None:
            return entries.get(posixpath.normpath(posixpath.join(folder, relative)))

        for member in members:
            name = member.name.encode(errors="replace").decode().replace("\\", "/")
            name = posixpath.normpath(name).lstrip("/")
            if any(part != ".." and is_junk(part) for part in name.split("/")):
                continue
            entries[name] = Entry(
                parts=(*archive.parts, *name.split("/")),
                opener=member.opener,
                neighbor=partial(neighbor, posixpath.dirname(name)),
                # Members share the allowance, so that nesting cannot multiply it.
                allowance=max(1 << 20, archive.allowance * member.size // max(total, 1)),
                identity=f"{archive.identity}/{name}",
                root=archive.root or len(archive.parts),
                archive_depth=depth,
            )
        if len(entries) == 1:
            entries = {name: replace(only, named=archive.named) for name, only in entries.items()}
        yield sorted(entries.values(), key=lambda entry: entry.parts)


def _claimed_size(entry: Entry) -> int:
    """The unpacked size that ends a gzip file, where that can be reached without unpacking."""
    if not entry.path or entry.inner_name is not None or entry.path.stat().st_size < 4:
        return 0
    with entry.open() as stream:
        stream.seek(-4, io.SEEK_END)
        return int.from_bytes(stream.read(), "little")


def _inflate(entry: Entry, signature: bytes) -> IO[bytes]:
    return io.BufferedReader(_Inflated(entry, signature), 1 << 16)


def _deeper(entry: Entry) -> int:
    if entry.archive_depth >= limits.ARCHIVE_DEPTH:
        raise limits.LimitError(
            f"{entry.name}: archives are nested deeper than the limit of {limits.ARCHIVE_DEPTH}. "
            "Unpack the outer ones first."
        )
    return entry.archive_depth + 1


def _zip_members(name: str, stream: IO[bytes]) -> Iterator[_Member]:
    archive = zipfile.ZipFile(stream)

    def open_member(info: zipfile.ZipInfo) -> IO[bytes]:
        try:
            return archive.open(info)
        except RuntimeError as error:
            reason = "has a password or an unusual compression. Unpack it and name the folder."
            raise UnreadableError(name, reason) from error

    for info in archive.infolist():
        if not info.is_dir():
            yield _Member(info.filename, info.file_size, partial(open_member, info))


def _tar_members(stream: IO[bytes]) -> Iterator[_Member]:
    archive = tarfile.TarFile(fileobj=stream)
    for info in archive:
        if info.isfile():
            opener = cast("Callable[[], IO[bytes]]", partial(archive.extractfile, info))
            yield _Member(info.name, info.size, opener)
