"""The output folder: who may write to it, and what may be removed from it."""

import re
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from semwarehouse_ingestion.engine.results import RESULT_NAME
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.own_files import MANIFEST, OUR_NAMES
from semwarehouse_ingestion.store import commit
from semwarehouse_ingestion.store.manifest import Manifest

LOCK = ".semwarehouse.lock"
TRAINED = "cache/trained"
RESULT_AREAS = ("tokens", "vectors", "senses", "rejected", "cache/*")


@contextmanager
def claim(folder: Path) -> Iterator[Manifest]:
    """Become the folder's only writer, making it a warehouse folder if it is not one yet."""
    if "?" in str(folder.resolve()):
        raise SemwarehouseError(
            f"DuckDB cannot write to a path with a '?' in it: {folder.resolve()}. "
            "Use another folder."
        )
    if (folder / MANIFEST).exists():
        Manifest.load(folder)
    else:
        _require_no_strangers(folder)
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / LOCK)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise SemwarehouseError(
            f"Another build is already running in {folder} and holds its lock. "
            "Wait for it to finish, or use another folder."
        ) from None
    try:
        commit.recover(folder)
        if not (folder / MANIFEST).exists():
            Manifest().save(folder)
        _remove([result for result in _results(folder) if result.suffix])
        yield Manifest.load(folder)
    finally:
        lock.release()


def remove_unused(folder: Path, used: Collection[str], keep_trained: bool) -> int:
    """Remove the results that are not in `used`, and return the bytes freed."""
    kept = {folder / name for name in used}
    return _remove(
        [
            result
            for result in _results(folder)
            if result not in kept and not (keep_trained and result.parent == folder / TRAINED)
        ]
    )


def require_free_space(folder: Path, needed: int) -> None:
    free = shutil.disk_usage(folder).free
    if free < needed:
        raise SemwarehouseError(
            f"This build needs about {needed / 1e9:.2f} GB more of disk, and {folder} has "
            f"{free / 1e9:.2f} GB free. Free some space (`semwarehouse clean` removes unused "
            "work), use fewer --seeds, or choose another --out."
        )


def _require_no_strangers(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise SemwarehouseError(f"{folder} is a file. --out takes a folder.")
    for name in OUR_NAMES:
        if (folder / name).exists():
            raise SemwarehouseError(
                f"{folder / name} exists, and no {MANIFEST} beside it says that semwarehouse wrote "
                "it. Move it away, or choose another --out."
            )


def _results(folder: Path) -> list[Path]:
    """Only names that we give: whatever else a user has put here is theirs."""
    entries = (entry for area in RESULT_AREAS for entry in folder.glob(f"{area}/*"))
    return [entry for entry in entries if re.fullmatch(RESULT_NAME, entry.name)]


def _remove(results: list[Path]) -> int:
    freed = 0
    for result in results:
        freed += sum(file.stat().st_size for file in result.glob("*"))
        if result.is_dir():
            shutil.rmtree(result, ignore_errors=True)
        else:
            result.unlink(missing_ok=True)
    return freed
