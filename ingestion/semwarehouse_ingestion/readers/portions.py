"""A large corpus is read in portions, which run apart. What they find is judged together."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from semwarehouse_ingestion.engine.scans import WHOLE, Part
from semwarehouse_ingestion.readers import registry
from semwarehouse_ingestion.readers.entries import Entry
from semwarehouse_ingestion.readers.plan import Plan
from semwarehouse_ingestion.readers.registry import Format

BYTES_PER_PORTION = 2**26
# Opening a file costs about as much as reading so many bytes.
BYTES_PER_OPEN = 10_000


@dataclass(frozen=True)
class Portion:
    """Files to read, and what their reading takes from the files around them."""

    plan: Plan
    by_line: bool
    file_count: int
    has_decade_folders: bool
    # Of the row groups of its one Parquet file.
    part: Part = WHOLE

    @property
    def files(self) -> list[Path]:
        return [Path(entry.identity) for entry, _ in self.plan.read]

    @property
    def size(self) -> int:
        return sum(_size(entry) for entry, _ in self.plan.read) // self.part.parts

    def cut(self, may_cut_files: bool) -> Iterator["Portion"]:
        """The same for any number of cores, so that a build on others can finish the work."""
        run: list[tuple[Entry, Format]] = []
        size = 0
        for entry, kind in self.plan.read:
            if run and size + _size(entry) > BYTES_PER_PORTION:
                yield self._only(run)
                run, size = [], 0
            parts = _parts(entry) if may_cut_files and kind is registry.PARQUET else 1
            if parts > 1:
                yield from (self._only([(entry, kind)], Part(n, parts)) for n in range(parts))
            else:
                run.append((entry, kind))
                size += _size(entry)
        if run:
            yield self._only(run)

    def _only(self, files: list[tuple[Entry, Format]], part: Part = WHOLE) -> "Portion":
        own, sides = {entry.identity for entry, _ in files}, self.plan.side_tables
        tables = {name: sides[name] for name in own if name in sides}
        plan = Plan(files, side_tables=tables)
        return replace(self, plan=plan, part=part)


@dataclass
class Findings:
    """What can be judged only once every file is read."""

    read_any: bool = False
    # Why the first table, and the first other file, that might have been the corpus is not.
    table_misfit: str | None = None
    file_misfit: str | None = None
    # Whether --path-columns fits any file, and the first that it does not.
    path_fits: bool = False
    path_misfit: str | None = None
    # The rows of --metadata that were matched, by which columns, and whether to files or to rows.
    matched_rows: list[int] = field(default_factory=list)
    matched_by: tuple[list[str], str] | None = None

    def add(self, later: "Findings") -> None:
        rows = self.matched_rows + later.matched_rows
        for name, value in vars(later).items():
            setattr(self, name, getattr(self, name) or value)
        self.matched_rows = rows


def _size(entry: Entry) -> int:
    return entry.size + BYTES_PER_OPEN


def _parts(parquet: Entry) -> int:
    import pyarrow as pa
    import pyarrow.parquet as pq

    if parquet.size > BYTES_PER_PORTION and parquet.inner_name is None:
        # A damaged file is reported when it is read.
        with suppress(pa.ArrowException, OSError), parquet.opener() as stream:
            groups: int = pq.read_metadata(stream).num_row_groups
            return min(groups, -(-parquet.size // BYTES_PER_PORTION))
    return 1
