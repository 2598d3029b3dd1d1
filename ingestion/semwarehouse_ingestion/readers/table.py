"""What every table format gives: named columns, and rows that can be read more than once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from semwarehouse_ingestion.records import Rejection

# A row's number as its user sees it, and its cells by column key. The reader may empty the dict.
Row = tuple[int | None, dict[str, object]]
Rows = Iterator[Row | Rejection]
Notify = Callable[[str], None]


@dataclass(frozen=True)
class Table:
    name: str
    # Empty for a file that holds nothing.
    columns: list[str]
    rows: Callable[[], Rows]
