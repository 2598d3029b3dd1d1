"""JSON objects as rows."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from semwarehouse_ingestion.readers import limits
from semwarehouse_ingestion.readers.columns import column_key
from semwarehouse_ingestion.readers.entries import UnreadableError
from semwarehouse_ingestion.readers.table import Row, Rows, Table
from semwarehouse_ingestion.records import Rejection

# JSON has no header, so the columns are those of the first records.
_SAMPLED_RECORDS = 1000


def records_table(name: str, rows: Callable[[], Rows]) -> Table:
    columns: dict[str, None] = {}
    rejected = None
    for item in islice(rows(), _SAMPLED_RECORDS):
        if isinstance(item, Rejection):
            rejected = rejected or item
        else:
            columns.update(dict.fromkeys(item[1]))
    if rejected and not columns:
        raise UnreadableError(name, f"holds no records: row {rejected.row} is {rejected.reason}.")
    return Table(name, list(columns), rows)


def json_row(name: str, number: int, value: Any) -> Row | Rejection:
    """Nested objects become columns named like meta.year."""
    if type(value) is not dict:
        return Rejection(name, number, 'not an object such as {"year": 2007, "text": "..."}')
    record: dict[str, object] = {}
    try:
        _flatten(record, "", value, 1)
    except RecursionError:
        raise limits.too_deep(f"{name}, row {number}") from None
    return number, record


def _flatten(record: dict[str, object], prefix: str, members: dict[str, Any], depth: int) -> None:
    if depth > limits.JSON_DEPTH:
        raise RecursionError
    for key, value in members.items():
        kind = type(value)
        if kind is dict:
            _flatten(record, f"{prefix}{column_key(key)}.", value, depth + 1)
            continue
        if kind is list:
            _check_depth(value, depth + 1)
        record[prefix + column_key(key)] = value


def _check_depth(values: Iterable[Any], depth: int) -> None:
    if depth > limits.JSON_DEPTH:
        raise RecursionError
    for value in values:
        if isinstance(value, list | dict):
            _check_depth(value.values() if isinstance(value, dict) else value, depth + 1)
