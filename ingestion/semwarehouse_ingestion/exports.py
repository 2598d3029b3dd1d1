"""Tells the files that our commands wrote from a user's own, so that none is read as corpus."""

import hashlib
from pathlib import Path

import xxhash

# In each folder that has been written to: a line "SIZE CHECKSUM" for each file.
RECORD = ".semwarehouse.export"
# These need no line. A picture is never read, and a report carries its mark wherever it goes.
PICTURES, PAGES = (".svg", ".png"), (".html", ".htm")
PAGE_MARK = b'<meta name="generator" content="semwarehouse'


def record_export(content: Path, place: Path) -> None:
    """Note that the file `content` is about to be put at `place`."""
    if place.suffix.lower() in PICTURES or _is_report(content):
        return
    if (line := _line(content)) not in _lines(place.parent):
        # Appended, so that commands that write at the same time lose none of each other's lines.
        with (place.parent / RECORD).open("a", encoding="utf-8") as record:
            record.write(f"\n{line}")


def is_export(file: Path) -> bool:
    """Whether a command wrote this file, and nobody has changed it since."""
    try:
        if _is_report(file):
            return True
        lines = _lines(file.parent)
        if not lines:
            return False
        size = f"{file.stat().st_size} "
        return any(line.startswith(size) for line in lines) and _line(file) in lines
    except OSError:
        return False


def _is_report(file: Path) -> bool:
    if file.suffix.lower() not in PAGES:
        return False
    with file.open("rb") as page:
        return PAGE_MARK in page.read(2048)


def _lines(folder: Path) -> list[str]:
    record = folder / RECORD
    return record.read_text("utf-8", "replace").splitlines() if record.is_file() else []


def _line(file: Path) -> str:
    with file.open("rb") as stream:
        return f"{file.stat().st_size} {hashlib.file_digest(stream, xxhash.xxh3_128).hexdigest()}"
