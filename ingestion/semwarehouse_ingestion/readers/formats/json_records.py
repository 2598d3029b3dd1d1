"""JSON objects as rows, from JSON Lines or any other layout."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from semwarehouse_ingestion.readers import limits
from semwarehouse_ingestion.readers.cells import INVERTED_INDEX, cell_text
from semwarehouse_ingestion.readers.columns import DATE_NAMES, ID_NAMES, Expected, column_key
from semwarehouse_ingestion.readers.decoding import read_lines
from semwarehouse_ingestion.readers.entries import Entry, UnreadableError
from semwarehouse_ingestion.readers.known_exports import recognize
from semwarehouse_ingestion.readers.table import REASON, ROW, Record, Table, records_table

# Each value with its row's number. One that could not be parsed is given as the error.
Values = Iterable[tuple[int, Any]]
_SAMPLED_PAGES = 20

parse_json = json.JSONDecoder(strict=False).decode


def json_lines(entry: Entry, encoding: str | None) -> Values:
    for number, line in enumerate(read_lines(entry, encoding), 1):
        if line.isspace():
            continue
        try:
            value = parse_json(line)
        except ValueError as error:
            value = error
        except RecursionError:
            raise limits.too_deep(f"{entry.name}, row {number}") from None
        yield number, value


def json_table_of(name: str, values: Callable[[], Values], expected: Expected) -> Table:
    def records() -> Iterator[Record]:
        for number, value in _unpaged(((n, _opened(value)) for n, value in values()), expected):
            if type(value) is dict:
                yield number, flattened(value, f"{name}, row {number}")
            elif isinstance(value, ValueError):
                yield number, {REASON: f"not valid JSON ({getattr(value, 'msg', value)})"}
            else:
                yield number, {REASON: 'not an object such as {"year": 2007, "text": "..."}'}

    table = records_table(name, records)
    if not table.columns and REASON in table.first:
        row, reason = table.first.select(ROW, REASON).row(0)
        raise UnreadableError(name, f"holds no records: row {row} is {reason}.")
    return table


def has_text(record: Any, expected: Expected) -> bool:
    """An id or a date may as well describe the whole export; a text makes it a document."""
    keys = set(map(column_key, record) if isinstance(record, dict) else ())
    return bool((keys & expected.known).difference(DATE_NAMES, ID_NAMES) or recognize(keys))


def has_date(record: Any, expected: Expected) -> bool:
    keys = map(column_key, record) if isinstance(record, dict) else ()
    return any(key in DATE_NAMES or key in expected.asked for key in keys)


def flattened(members: dict[str, Any], place: str) -> dict[str, str]:
    """Nested objects become columns named like meta.year."""
    record: dict[str, str] = {}
    try:
        _flatten(record, "", members, 1)
    except RecursionError:
        raise limits.too_deep(place) from None
    return record


def is_tweet(record: Any) -> bool:
    """Of version 2 of Twitter's API."""
    signs = ("edit_history_tweet_ids", "public_metrics", "referenced_tweets")
    return type(record) is dict and "text" in record and any(sign in record for sign in signs)


def _opened(value: Any) -> Any:
    """A known export's record out of its envelope, and with the whole text of what it retweets."""
    if type(value) is not dict:
        return value
    inner = value.get("data") or value.get("tweet")
    if tweets := [each for each in _items(inner or value) if is_tweet(each)]:
        includes = value.get("includes")
        included = _items(includes.get("tweets")) if type(includes) is dict else []
        by_id = {str(each.get("id")): each for each in included if type(each) is dict}
        for tweet in tweets:
            for other in _items(tweet.get("referenced_tweets")):
                if type(other) is dict and other.get("type") == "retweeted":
                    original = by_id.get(str(other.get("id")), other)
                    tweet["retweeted_text"] = cell_text(
                        original.get("note_tweet") or original.get("text")
                    )
    return inner if type(inner) is dict and recognize(inner) else value


def _unpaged(values: Iterator[tuple[int, Any]], expected: Expected) -> Values:
    """An API's answers may be saved as they came, each a page with a list of records."""
    first = list(islice(values, _SAMPLED_PAGES))
    pages = [value for _, value in first if isinstance(value, dict)]
    lists = (
        key
        for page in pages
        for key, items in page.items()
        if isinstance(items, list) and column_key(key) not in expected.asked
        if any(has_text(item, expected) and has_date(item, expected) for item in items[:20])
    )
    key = next(lists, None)
    others = ({name: value for name, value in page.items() if name != key} for page in pages)
    if key is None or any(has_text(rest, expected) for rest in others):
        return chain(first, values)
    return (
        (number, item)
        for number, page in chain(first, values)
        for item in _items(page.get(key) or [] if isinstance(page, dict) else page)
    )


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _flatten(record: dict[str, str], prefix: str, members: dict[str, Any], depth: int) -> None:
    if depth > limits.JSON_DEPTH:
        raise RecursionError
    for name, value in members.items():
        kind, key = type(value), prefix + column_key(name) or "_"
        if kind is str:
            record[key] = value
        elif kind is dict and key != INVERTED_INDEX:
            _flatten(record, f"{key}.", value, depth + 1)
        else:
            if kind is list:
                _check_depth(value, depth + 1)
            record[key] = cell_text(value, key)


def _check_depth(values: Iterable[Any], depth: int) -> None:
    if depth > limits.JSON_DEPTH:
        raise RecursionError
    for value in values:
        if isinstance(value, list | dict):
            _check_depth(value.values() if isinstance(value, dict) else value, depth + 1)
