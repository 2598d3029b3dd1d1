"""Which of a table's columns hold the text, the date and the id."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from semwarehouse_ingestion.config import ReadSettings
from semwarehouse_ingestion.errors import SemwarehouseError

# In order of preference.
TEXT_NAMES = (
    *("tex_data", "text", "full_text", "fulltext", "body", "content", "contents", "speech"),
    *("transcript", "abstract", "article", "document", "review", "comment", "message", "tweet"),
    *("sentence", "paragraph", "lyrics", "tokens", "lemmas"),
)
# A time stamp ranks below the year: beside one, it usually says when the row was saved.
DATE_NAMES = (
    *("date", "publication_date", "pub_date", "published_date", "date_published"),
    *("date_of_submission", "year", "publication_year", "pub_year", "published", "published_at"),
    *("datetime", "timestamp", "created_at", "created_utc", "created", "time", "decade"),
)
ID_NAMES = ("id", "doc_id", "document_id", "docid", "paper_id", "arxiv_id", "article_id", "_id")


class NoTextColumnError(SemwarehouseError):
    """The table may be no corpus at all."""


@dataclass(frozen=True)
class Columns:
    text: tuple[str, ...]
    date: str | None
    id: str | None
    # Stands in for an empty date.
    year: str | None = None
    # The month, and the day, where the date column holds only the year.
    finer: tuple[str, ...] = ()


@lru_cache(maxsize=4096)
def column_key(name: str) -> str:
    """A column's name trimmed, in lower case, with underscores for spaces."""
    return "_".join(unicodedata.normalize("NFC", name).replace("\ufeff", "").lower().split())


def header_keys(names: Iterable[str]) -> list[str]:
    """One distinct key a column. A column without a name is called after its position."""
    keys: dict[str, None] = {}
    for position, name in enumerate(names, 1):
        key = base = column_key(name) or f"column_{position}"
        copy = 1
        while key in keys:
            copy += 1
            key = f"{base}_{copy}"
        keys[key] = None
    return list(keys)


def expected_names(settings: ReadSettings) -> frozenset[str]:
    """The names by which a corpus's header row is known."""
    asked = [*settings.text, *",".join(settings.text).split(","), settings.date, settings.id]
    given = [column_key(name) for name in asked if name]
    return frozenset((*TEXT_NAMES, *DATE_NAMES, *ID_NAMES, *given))


def choose_columns(file: str, found: Sequence[str], settings: ReadSettings) -> Columns:
    text = _text_columns(file, found, settings.text)
    rest = [key for key in found if key not in text]
    if settings.id:
        id_column: str | None = require_column(file, found, "--id", settings.id)
    else:
        id_column = guess_column(rest, ID_NAMES)
    if settings.date:
        return Columns(text, require_column(file, found, "--date", settings.date), id_column)
    return with_guessed_date(rest, text, id_column)


def with_guessed_date(
    found: Sequence[str], text: tuple[str, ...], id_column: str | None
) -> Columns:
    date = guess_column(found, DATE_NAMES, r"(.+_)?(date|year)(_.+)?")
    if date == "year" and "month" in found:
        finer = ("month", "day") if "day" in found else ("month",)
        return Columns(text, date, id_column, finer=finer)
    return Columns(text, date, id_column, "year" if date != "year" and "year" in found else None)


def guess_column(found: Sequence[str], names: Sequence[str], pattern: str = "") -> str | None:
    """The first of the usual names, or else the only column that resembles one."""
    if exact := next((name for name in names if name in found), None):
        return exact
    alike = [key for key in found if key.rpartition(".")[2] in names or re.fullmatch(pattern, key)]
    return alike[0] if len(alike) == 1 else None


def require_column(file: str, found: Sequence[str], option: str, name: str) -> str:
    key = column_key(name)
    if key in found:
        return key
    close = difflib.get_close_matches(key, found, n=3)
    hint = f" Did you mean {' or '.join(close)}?" if close else ""
    error = NoTextColumnError if option == "--text" else SemwarehouseError
    raise error(f'{file}: no column "{name}" for {option}.{hint} {listing(found)}')


def listing(found: Sequence[str]) -> str:
    more = f" and {len(found) - 40:,} more" if len(found) > 40 else ""
    return f"Columns found: {', '.join(key[:40] for key in found[:40]) or 'none'}{more}."


def _text_columns(file: str, found: Sequence[str], asked: Sequence[str]) -> tuple[str, ...]:
    if asked:
        split = ([name] if column_key(name) in found else name.split(",") for name in asked)
        keys = (require_column(file, found, "--text", name) for names in split for name in names)
        return tuple(dict.fromkeys(keys))
    if guess := guess_column(found, TEXT_NAMES, r".+_(text|body|content)"):
        return (guess,)
    raise NoTextColumnError(
        f"{file}: cannot tell which column holds the text. Name it with --text. {listing(found)}"
    )
