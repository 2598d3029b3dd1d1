"""A task's result is a folder named by its key, which appears whole or not at all."""

import dataclasses
import hashlib
import json
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import xxhash

RECEIPT = "checksums.json"
# The ending of a file of rows that no task reads, which is deleted once they are published.
HANDED_OVER = ".rows.arrow"
RESULT_NAME = r"[0-9a-f]{32}(\.[0-9a-f]{32}\.partial|\.progress)?"


def key_of(*parts: Any) -> str:
    """A name for these values. A path stands for its last part, so that a warehouse can move."""
    return xxhash.xxh3_128_hexdigest(json.dumps(parts, sort_keys=True, default=_plain).encode())


def checksum(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, xxhash.xxh3_128).hexdigest()


def fingerprint(file: Path) -> dict[str, Any]:
    """By content: a file's size and time can stay the same through an edit."""
    return {"path": str(file), "bytes": file.stat().st_size, "xxh3": checksum(file)}


def recorded_checksums(folder: Path) -> dict[str, str]:
    return dict(json.loads((folder / RECEIPT).read_bytes()))


def is_handed_over(name: str) -> bool:
    return name.endswith(HANDED_OVER)


def is_intact(folder: Path) -> bool:
    """Whether the folder holds a finished result, every byte as it was written."""
    try:
        recorded = recorded_checksums(folder)
        kept = (name for name in recorded if not is_handed_over(name) or (folder / name).exists())
        return bool(recorded) and all(checksum(folder / name) == recorded[name] for name in kept)
    except (OSError, ValueError, TypeError):
        return False


@contextmanager
def writing(folder: Path) -> Iterator[Path]:
    """Yield an empty folder that becomes `folder` if the block finishes."""
    partial = folder.with_name(f"{folder.name}.{uuid.uuid4().hex}.partial")
    partial.mkdir(parents=True)
    try:
        yield partial
        checksums = {file.name: checksum(file) for file in sorted(partial.iterdir())}
        (partial / RECEIPT).write_text(json.dumps(checksums))
        shutil.rmtree(folder, ignore_errors=True)
        partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _plain(value: Any) -> Any:
    if isinstance(value, Path):
        return value.name
    if callable(value):
        return value.__name__
    # A field that is None is left out, so that a new optional one changes no stored key.
    given = ((field.name, getattr(value, field.name)) for field in dataclasses.fields(value))
    return {name: held for name, held in given if held is not None}
