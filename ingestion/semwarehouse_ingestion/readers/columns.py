"""Which of a table's columns hold the text, the date and the id, by their names and values."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import polars as pl

from semwarehouse_ingestion.config import ReadSettings
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.readers.known_exports import Export

# In order of preference.
_SURE_TEXT_NAMES = ("tex_data", "text", "full_text", "fulltext")
TEXT_NAMES = (
    *_SURE_TEXT_NAMES,
    *("body", "content", "contents", "speech", "transcript", "abstract", "article", "document"),
    *("review", "comment", "message", "tweet", "sentence", "paragraph", "lyrics", "tokens"),
    *("lemmas", "utterance", "selftext", "texte", "texto", "testo", "tekst", "текст"),
)
_YEAR_NAMES = (
    *("year", "publication_year", "pub_year"),
    *("jahr", "année", "año", "anno", "ano", "jaar", "år", "rok", "год"),
)
# A time stamp ranks below the year: beside one, it usually says when the row was saved.
DATE_NAMES = (
    *("date", "publication_date", "pub_date", "published_date", "date_published"),
    *("date_of_submission", *_YEAR_NAMES, "published", "published_at", "datetime", "timestamp"),
    *("created_at", "created_utc", "created", "time", "decade", "timestamp_ms"),
    *("datum", "fecha", "дата"),
)
ID_NAMES = ("id", "doc_id", "document_id", "docid", "paper_id", "arxiv_id", "article_id", "_id")

_LIKE_TEXT = re.compile(r".+_(text|body|content)")
_LIKE_DATE = re.compile(r"(.+[\W_])?(date|year)([\W_].+)?|(date|year)(from|to)|not_?before")
_RANGE_START = re.compile(r"earliest|start|begin|first|from|min|not_?before")
_RECORD_KEEPING = re.compile(r"add|modif|updat|access|export|retriev|download|crawl|scrap|birth")
_WHOLE_DATE = r"^(\d{4}-\d\d-\d\d|\d\d?[-/.]\d\d?[-/.]\d{4})([T ]|$)"
# Three digits that are not part of a time, a date that ends in a short year, or an era.
_HAS_YEAR = r"(?i)(^|[^\d:.])\d{3}|\.\d{4}\b|\w+[-/. ]\w+[-/. ,]+\d\d\b|\d ?b\.?c"
_SAMPLE = 1000


class NoTextColumnError(SemwarehouseError):
    """The table may be no corpus at all."""


@dataclass(frozen=True)
class Expected:
    """The names by which a header is known. Those that the user gave count first."""

    known: frozenset[str]
    asked: frozenset[str] = frozenset()

    @classmethod
    def of(cls, settings: ReadSettings, *more: str) -> "Expected":
        names = [*settings.text, *",".join(settings.text).split(","), settings.date, settings.id]
        asked = frozenset(column_key(name) for name in names if name)
        return cls(asked.union(TEXT_NAMES, DATE_NAMES, ID_NAMES, more), asked)


@lru_cache(maxsize=4096)
def column_key(name: str) -> str:
    """A column's name trimmed, in lower case, with underscores for spaces."""
    name = unicodedata.normalize("NFC", name.encode(errors="replace").decode())
    # Polars would take these two for patterns.
    key = "_".join(name.replace("\ufeff", "").lower().split()).lstrip("^")
    return "_" if key == "*" else key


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


def present(alternatives: str, found: Sequence[str]) -> tuple[str, ...]:
    return tuple(key for key in alternatives.split("|") if key in found)


def asked_text(
    file: str, found: Sequence[str], asked: Sequence[str], export: Export | None
) -> list[tuple[str, ...]]:
    """The parts of the text, each as the columns of which the first filled one is taken."""
    split = ([name] if column_key(name) in found else name.split(",") for name in asked)
    keys = (require_column(file, found, "--text", name) for names in split for name in names)
    # A tweet's text means the whole of it, wherever that is.
    fuller = {part[-1]: part for part in export_text(export, found)}
    return [fuller.get(key, (key,)) for key in dict.fromkeys(keys)]


def export_text(export: Export | None, found: Sequence[str]) -> list[tuple[str, ...]]:
    return [keys for part in (export.text if export else ()) if (keys := present(part, found))]


def guess_text(sample: pl.DataFrame, found: Sequence[str], by_values: bool) -> str | None:
    """`by_values` lets a column of any name be the text, if it is by far the longest."""
    named = [key for key in _named(found, TEXT_NAMES) if len(_filled(sample, key))]
    # A column called body may name a chamber, and one called article may number it.
    if prose := next((k for k in named if k in _SURE_TEXT_NAMES or _is_prose(sample, k)), None):
        return prose
    alike = [key for key in _alike(found, TEXT_NAMES, _LIKE_TEXT) if len(_filled(sample, key))]
    if len(prosaic := [key for key in alike if _is_prose(sample, key)]) == 1:
        return prosaic[0]
    if by_values:
        *others, longest = sorted((_mean_length(sample, key), key) for key in found)
        is_far_longer = longest[0] >= max([100, *(4 * length for length, _ in others)])
        is_json = sample[longest[1]].str.contains(r"^\s*[\[{]").all()
        if is_far_longer and not is_json and _is_prose(sample, longest[1]):
            return longest[1]
    return named[0] if named else alike[0] if len(alike) == 1 else None


def guess_answers(sample: pl.DataFrame, found: Sequence[str]) -> str | None:
    """A survey's only open question. Choices repeat, and Q2_4_TEXT is the box beside "Other"."""
    prose = [key for key in found if not key.endswith("_text") and _is_prose(sample, key)]
    answers = ((key, _filled(sample, key)) for key in prose)
    keys = [key for key, cells in answers if 2 * cells.n_unique() > len(cells)] or prose
    return keys[0] if len(keys) == 1 else None


def guess_dates(sample: pl.DataFrame | None, found: Sequence[str]) -> tuple[str, ...]:
    """The date column, then a column of years that stands in for it. No sample: by name alone."""

    def dated(keys: Iterable[str]) -> list[str]:
        return [key for key in keys if sample is None or _holds_years(sample, key)]

    named = dated(_named(found, DATE_NAMES))
    if not named:
        alike = dated(_alike(found, DATE_NAMES, _LIKE_DATE))
        if sample is not None:
            alike = [key for key in alike if not _RECORD_KEEPING.search(key)]
        starts = [key for key in alike if _RANGE_START.search(key)]
        named = alike if len(alike) == 1 else starts if len(starts) == 1 else []
    years = [key for key in found if key in _YEAR_NAMES]
    return (*named[:1], *years[:1]) if named and named[0] not in years else tuple(named[:1])


def whole_dates(sample: pl.DataFrame, found: Sequence[str]) -> tuple[str, ...]:
    """The only column, whatever its name, that holds nothing but days."""
    filled = ((key, _filled(sample, key)) for key in found)
    keys = [key for key, cells in filled if len(cells) and cells.str.contains(_WHOLE_DATE).all()]
    return tuple(keys) if len(keys) == 1 else ()


def is_year(key: str) -> bool:
    return key in _YEAR_NAMES or "year" in key or key in ("py", "decade")


def year_beside(key: str, found: Sequence[str]) -> str | None:
    """A column of years that can tell how the column `key` is to be read."""
    years = [other for other in found if other != key and is_year(other) and other != "decade"]
    years = [other for other in years if not _RECORD_KEEPING.search(other)]
    return min(years, key=lambda other: other not in _YEAR_NAMES, default=None)


def finer_columns(dates: Sequence[str], found: Sequence[str]) -> tuple[str, ...]:
    """The month, and the day, where the date column holds only the year."""
    if tuple(dates) != ("year",) or "month" not in found:
        return ()
    return ("month", "day") if "day" in found else ("month",)


def guess_column(found: Sequence[str], names: Sequence[str]) -> str | None:
    """The first of the usual names, or else the only nested column with such a name."""
    if exact := next((name for name in names if name in found), None):
        return exact
    alike = [key for key in found if key.rpartition(".")[2] in names]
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


def _named(found: Sequence[str], names: Sequence[str]) -> list[str]:
    """In the order of `names`. PubDate and pub-date are pub_date."""
    by_letters = {_letters(key): key for key in reversed(found)}
    keys = (name if name in found else by_letters.get(_letters(name)) for name in names)
    return list(dict.fromkeys(filter(None, keys)))


def _letters(key: str) -> str:
    return key.replace("_", "").replace("-", "")


def _alike(found: Sequence[str], names: Sequence[str], pattern: re.Pattern[str]) -> list[str]:
    return [
        key
        for key in found
        if ("." in key and key.split(".")[-1] in names) or pattern.fullmatch(key)
    ]


def _filled(sample: pl.DataFrame, key: str) -> pl.Series:
    cells = sample[key]
    return cells.filter(cells.str.contains(r"\S")).head(_SAMPLE)


def _mean_length(sample: pl.DataFrame, key: str) -> float:
    return float(sample[key].str.len_bytes().sum()) / max(len(sample), 1)


def _is_prose(sample: pl.DataFrame, key: str) -> bool:
    """Three words, or a run of a script that is written without spaces."""
    cells = _filled(sample, key)
    return 2 * cells.str.contains(r"\pL\S*[\s\x1f]+\S+[\s\x1f]+\S|[^\x00-\x7f]{10}").sum() > len(
        cells
    )


def _holds_years(sample: pl.DataFrame, key: str) -> bool:
    cells = _filled(sample, key)
    cells = cells.filter(cells.str.contains(r"\d"))
    years = cells.str.contains(r"^\s*-?\d+\s*$|\d{3}" if is_year(key) else _HAS_YEAR).sum()
    return 2 * years > len(cells)
