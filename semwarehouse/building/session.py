"""One change to a warehouse folder, from taking its lock to publishing."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb
import polars as pl

from semwarehouse.building.publishing import publish
from semwarehouse.options import RunOptions, checked, settings_of
from semwarehouse_ingestion.analyses.registry import make_tables
from semwarehouse_ingestion.engine.executors.local import LocalExecutor
from semwarehouse_ingestion.engine.executors.protocol import Executor
from semwarehouse_ingestion.engine.progress import Reporter
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.optional import require_extra
from semwarehouse_ingestion.own_files import MANIFEST, WAREHOUSE
from semwarehouse_ingestion.store.commit import NEXT_MANIFEST
from semwarehouse_ingestion.store.folder import claim, remove_unused, require_free_space
from semwarehouse_ingestion.store.manifest import Manifest

# Each library wraps the system's error in its own way, but all of them quote it.
DISK_FULL = re.compile(
    # Windows has no text for EDQUOT, and words of its own for a full disk.
    "|".join(os.strerror(code) for code in (errno.ENOSPC, errno.EFBIG))
    + "|[Dd]is[ck] quota exceeded|not enough space on the disk"
    + r"|\d+ requested and \d+ written"
)


@dataclass(frozen=True)
class Session:
    manifest: Manifest
    runner: Runner

    def publish(self, rebuilt: str | None = None) -> None:
        """Bring every model of the manifest up to date, and replace the warehouse."""
        runner = self.runner
        self._require_space()
        tables = make_tables(runner, self.manifest, rebuilt)
        self.manifest.used = runner.used
        publish(runner, tables, self.manifest)
        remove_unused(runner.root, runner.used, keep_trained=True)
        runner.remove_handed_over()

    def _require_space(self) -> None:
        """The new file is written beside the old one."""
        if (published := self.runner.root / WAREHOUSE).exists():
            require_free_space(self.runner.root, published.stat().st_size)


@contextmanager
def open_session(folder: Path, options: RunOptions) -> Iterator[Session]:
    reporter = Reporter(bool(options.get("quiet")))
    executor = _executor(options)
    try:
        with claim(folder) as manifest, closing(executor):
            executor.prepare(folder.resolve())
            yield Session(manifest, Runner(folder.resolve(), executor, reporter))
    except (OSError, duckdb.Error, pl.exceptions.PolarsError) as error:
        if not (cause := DISK_FULL.search(str(error))):
            raise
        raise SemwarehouseError(
            f"The disk is full: cannot write to {folder} ({cause.group()}). Finished work and the "
            "last published warehouse are kept. Free some space and run the same command."
        ) from None


def require_built(folder: Path) -> None:
    if (folder / NEXT_MANIFEST).exists():
        # Claiming the folder settles a commit that was cut short.
        with claim(folder):
            pass
    if not (folder / MANIFEST).is_file() or not Manifest.load(folder).models:
        raise SemwarehouseError(
            f"{folder} is not the folder of a finished build. Name the --out of "
            "`semwarehouse build`, with all its files."
        )


def _executor(options: RunOptions) -> Executor:
    values = checked(RunOptions, {name: options.get(name) for name in settings_of(RunOptions)})
    jobs, address = values["jobs"], values["ray_address"]
    if (values["executor"] or ("ray" if address else "local")) == "local":
        if address:
            raise SemwarehouseError("--ray-address needs --executor ray.")
        return LocalExecutor(jobs)
    require_extra("ray", "ray", "--executor ray")
    from semwarehouse_ingestion.engine.executors.ray import RayExecutor

    return RayExecutor(address, jobs)
