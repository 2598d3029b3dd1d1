"""The values that pass between readers, trainers and stages."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Integers = NDArray[np.int64]


class Date(NamedTuple):
    """A date as exact as its source gives it. The year may be zero or negative."""

    year: int
    month: int | None = None
    day: int | None = None


@dataclass(slots=True)
class Document:
    """One dated text, as read and not yet cleaned."""

    text: str
    date: Date
    file: str
    row: int | None = None
    id: str | None = None
    # The source's other columns, as text, so that every format gives the same warehouse.
    fields: dict[str, str] = field(default_factory=dict)
    is_latex: bool = False


@dataclass(slots=True)
class Rejection:
    """A row or file that could not become a document."""

    file: str
    row: int | None
    reason: str
    id: str | None = None


@dataclass(frozen=True)
class TokenStream:
    """Documents as runs of word ids: document i is ids[starts[i]:ends[i]].

    Ids count up from the most frequent word. `ids` may be a read-only memory map that is too
    large to copy, and may hold runs that no document here refers to.
    """

    ids: NDArray[np.int32]
    starts: Integers
    ends: Integers

    @property
    def tokens(self) -> int:
        return int((self.ends - self.starts).sum())

    def select(self, documents: Integers) -> "TokenStream":
        return TokenStream(self.ids, self.starts[documents], self.ends[documents])
