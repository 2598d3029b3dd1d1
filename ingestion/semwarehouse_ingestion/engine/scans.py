"""A pass over the text, which is made in parts where the text is too long for one task.

A task that is given a `Scan` iterates over it, and need not know whether the parts ran elsewhere.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.records import Integers, TokenStream

TOKENS_PER_PART = 50_000_000

Record = Sequence[Any]
# What one part found: a few arrays for each key, such as a slice's number. Keys ascend.
Records = Iterator[tuple[int, Record]]


class Part(NamedTuple):
    number: int = 0
    parts: int = 1

    def rows(self, sizes: Integers) -> slice:
        """Its run of the rows, with an even share of their sizes."""
        part_of_row = (np.cumsum(sizes) - sizes) * self.parts // (sizes.sum() + 1)
        return slice(*part_of_row.searchsorted([self.number, self.number + 1]).tolist())

    def documents(self, stream: TokenStream, cell: NDArray[np.integer]) -> Integers:
        """Its documents, in order of their cells, so that it has few of those."""
        order = np.argsort(cell, kind="stable")
        return order[self.rows((stream.ends - stream.starts)[order])]

    def by_cell(
        self, stream: TokenStream, cell: NDArray[np.integer]
    ) -> Iterator[tuple[int, Integers]]:
        documents = self.documents(stream, cell)
        cells, firsts = np.unique(cell[documents], return_index=True)
        return zip(cells.tolist(), np.split(documents, firsts[1:]), strict=False)


WHOLE = Part()


@dataclass(frozen=True)
class Scan:
    """`function` takes a `Part` and the `arguments`."""

    function: Callable[..., Records]
    arguments: tuple[Any, ...]
    parts: int = 1
    # The parts' folders, once they have run.
    stored: tuple[Path, ...] = ()

    def __iter__(self) -> Iterator[tuple[int, Iterable[Record]]]:
        """Each key, with the records of the parts that have it, in order."""
        if not self.stored:
            for key, record in self.function(WHOLE, *self.arguments):
                yield key, [record]
        files: dict[int, list[Path]] = {}
        for folder in self.stored:
            for file in folder.glob("*.arrays"):
                files.setdefault(int(file.stem), []).append(file)
        for key in sorted(files):
            yield key, map(_load, files[key])

    def totals(self) -> Iterator[NDArray[Any]]:
        """For each key a table, where a record is the number of a row and the rows from there."""
        for _, records in self:
            pieces = list(records)
            first, total = pieces[0]
            if first or len(pieces) > 1:
                height = max(first + len(rows) for first, rows in pieces)
                total = np.zeros((height, *total.shape[1:]), total.dtype)
                for first, rows in pieces:
                    total[first : first + len(rows)] += rows
            yield total

    def store(self, part: Part, folder: Path) -> None:
        # A part may find nothing, and an empty folder is no result.
        (folder / "scanned").touch()
        for key, record in self.function(part, *self.arguments):
            with (folder / f"{key}.arrays").open("wb") as file:
                for array in record:
                    np.save(file, array, allow_pickle=False)


def parts_of(tokens: int, stored_bytes: int = 0) -> int:
    """Records are not worth storing for less text than they take room, at four bytes a token."""
    return -(-tokens // max(TOKENS_PER_PART, stored_bytes // 4))


def _load(file: Path) -> Record:
    arrays, size = [], file.stat().st_size
    with file.open("rb") as stream:
        while stream.tell() < size:
            arrays.append(np.load(stream))
    return arrays
