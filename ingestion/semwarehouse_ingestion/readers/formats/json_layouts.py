"""The ways in which one JSON file holds a table."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, groupby, islice, zip_longest
from operator import attrgetter
from typing import Any

from semwarehouse_ingestion.readers.columns import DATE_NAMES, Expected, column_key
from semwarehouse_ingestion.readers.decoding import open_text
from semwarehouse_ingestion.readers.entries import Entry
from semwarehouse_ingestion.readers.formats.json_records import (
    Values,
    has_text,
    is_tweet,
    json_lines,
    json_table_of,
    parse_json,
)
from semwarehouse_ingestion.readers.formats.json_stream import Piece, json_pieces
from semwarehouse_ingestion.readers.table import Table

_SAMPLED_PIECES = 200
_FIRST_LINE_CHARACTERS = 1 << 23

_Layout = Callable[[Iterable[Piece]], Iterator[Any]]


def json_table(entry: Entry, encoding: str | None, expected: Expected) -> Table:
    """The content decides the layout, since .json and .jsonl are often swapped."""
    if _is_json_lines(entry, encoding):
        return json_table_of(entry.name, lambda: json_lines(entry, encoding), expected)
    sample = list(islice(json_pieces(entry, encoding), _SAMPLED_PIECES))
    layout = _layout(sample, expected)

    def values() -> Values:
        is_whole = len(sample) < _SAMPLED_PIECES
        return enumerate(layout(sample if is_whole else json_pieces(entry, encoding)), 1)

    return json_table_of(entry.name, values, expected)


def _is_json_lines(entry: Entry, encoding: str | None) -> bool:
    with open_text(entry, encoding) as text:
        lines = iter(lambda: text.readline(_FIRST_LINE_CHARACTERS), "")
        filled = filter(None, (line.removeprefix("\ufeff").strip() for line in lines))
        first = next(filled, "")
        if entry.suffix in (".jsonl", ".ndjson"):
            return first != "{" and not first.startswith("[")
        try:
            return isinstance(parse_json(first), dict) and next(filled, None) is not None
        except (ValueError, RecursionError):
            return False


def _layout(sample: list[Piece], expected: Expected) -> _Layout:
    if not sample or sample[0].key is None:
        return _listed
    if any(piece.key == "data" and is_tweet(piece.value) for piece in sample):
        # The tweets that these retweet come after them.
        return _single
    own = [piece for piece in sample if column_key(piece.key or "") in expected.known]
    if any(isinstance(piece.value, dict) and _is_column(piece.value) for piece in own):
        return _by_column
    is_text = has_text({p.key: p.value for p in own if isinstance(p.value, str)}, expected)
    items = [piece for piece in sample if piece.is_item and isinstance(piece.value, dict)]
    # Unless that text is an undated status message above the real records.
    is_dated = any(column_key(piece.key or "") in DATE_NAMES for piece in own)
    with_text = {piece.key for piece in items if has_text(piece.value, expected)}
    if items and (not is_text or (with_text and not is_dated)):
        # A chat lists its participants as well as its messages.
        return partial(_listed_texts, keys=with_text, expected=expected) if with_text else _listed
    if all(piece.is_item for piece in sample):
        return _by_column
    if not is_text and sum(isinstance(piece.value, dict) for piece in sample) * 2 > len(sample):
        return _by_id
    return _single


def _is_column(value: dict[str, Any]) -> bool:
    return bool(value) and all(key.isdecimal() for key in value)


def _listed(pieces: Iterable[Piece]) -> Iterator[Any]:
    """[{...}, {...}], bare or inside a wrapper such as {"count": 2, "data": [...]}."""
    lists_of_records: set[str | None] = {None}
    for key, value, is_item in pieces:
        if is_item and isinstance(value, dict):
            lists_of_records.add(key)
        if is_item and key in lists_of_records:
            yield value


def _listed_texts(
    pieces: Iterable[Piece], keys: set[str | None], expected: Expected
) -> Iterator[Any]:
    """The lists under `keys`, and any other whose first items have a text."""
    for key, run in groupby((piece for piece in pieces if piece.is_item), attrgetter("key")):
        first = list(islice(run, _SAMPLED_PIECES))
        if key in keys or any(has_text(piece.value, expected) for piece in first):
            yield from (piece.value for piece in chain(first, run))


def _by_id(pieces: Iterable[Piece]) -> Iterator[Any]:
    """{"a": {...}, "b": {...}}"""
    for key, value, _ in pieces:
        yield {"id": key, **value} if isinstance(value, dict) else value


def _single(pieces: Iterable[Piece]) -> Iterator[dict[str, Any]]:
    """{"year": 2007, "text": "..."}"""
    record: dict[str, Any] = {}
    lists: dict[str, list[Any]] = {}
    for key, value, is_item in pieces:
        if is_item:
            lists.setdefault(key or "", []).append(value)
        else:
            record[key or ""] = value
    yield record | lists


def _by_column(pieces: Iterable[Piece]) -> Iterator[Any]:
    """{"year": [...], "text": [...]}, or {"year": {"0": ...}} as pandas writes it."""
    columns = next(_single(pieces))
    if all(isinstance(cells, dict) for cells in columns.values()):
        for index in dict.fromkeys(index for cells in columns.values() for index in cells):
            yield {name: cells.get(index) for name, cells in columns.items()}
    elif all(isinstance(cells, list) for cells in columns.values()):
        for cells in zip_longest(*columns.values()):
            yield dict(zip(columns, cells, strict=True))
    else:
        yield columns
