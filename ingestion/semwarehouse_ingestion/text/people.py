"""The names in a column's cells, where a comma may part two people or belong to one."""

import re

import polars as pl

from semwarehouse_ingestion.series import encode

AUTHOR_COLUMNS = ("authors", "author")
_AND = re.compile(r",? +(?:and|&) +")
_INITIALS = re.compile(r"(?:[^\W\d_a-z]\.?[ -]?){1,3}")
# Years of life, a rank or a role: "Miller, John, 1775-1817", "Ann Lee, Jr.", "Lee, Ann, editor".
_YEARS = re.compile(r"\d{3}")
_SUFFIX = re.compile(
    r"(?i:jr|sr|ph\.? ?d|m\.?d|esq|sir|dame|mrs?|dr|rev|saint|baron|lord|lady|eds?|editor|author"
    r"|translator|compiler|illustrator|et al|inc|ltd)\.?|II|III|IV"
)


def has_lists(cells: pl.Series) -> bool:
    """Whether any cell may hold several names."""
    return cells.name in AUTHOR_COLUMNS or bool(cells.str.contains("[;|]").any())


def split_names(cells: pl.Series) -> pl.Series:
    """A list of names for each cell. Only a column of people is split at commas and "and"."""
    if cells.name not in AUTHOR_COLUMNS or cells.str.contains("[;|]").any():
        return cells.str.replace_all("|", ";", literal=True).str.split(";")
    distinct, ids = encode(cells.fill_null(""))
    pieces = [[_pieces(part) for part in _parts(cell)] for cell in distinct]
    # "García Márquez, Gabriel José" is two people only where the column has longer lists, and
    # few names that are plainly surname first.
    flat = [found for each in pieces for found in each]
    lists = sum(len(found) > 2 and _are_full(found) for found in flat)
    # "Ann Lee, Bo Wu and Cy Dunn"
    lists += sum([*map(len, each)] == [2, 1] and _are_full(each[0]) for each in pieces)
    inverted = sum(len(found) == 2 and not _are_full(found) for found in flat)
    names = [
        [name for found in each for name in _names(found, lists > inverted)] for each in pieces
    ]
    listed = pl.Series(cells.name, names, pl.List(pl.String)).gather(ids)
    return pl.select(pl.when(cells.is_not_null()).then(listed)).to_series()


def _parts(cell: str) -> list[str]:
    """The Ministry of Health and Welfare is one author."""
    return [cell] if re.search(r" (?:of|for|on) ", cell) else _AND.split(cell)


def _pieces(text: str) -> list[str]:
    """What stands between commas, with initials and suffixes put back on their names."""
    if _YEARS.search(text) and text.count(",") <= 4:
        return [text]
    pieces: list[str] = []
    for piece in filter(None, map(str.strip, text.split(","))):
        if pieces and (_SUFFIX.fullmatch(piece) or _INITIALS.fullmatch(piece)):
            pieces[-1] += f", {piece}"
        else:
            pieces.append(piece)
    return pieces


def _are_full(pieces: list[str]) -> bool:
    """One author of several may have a single name."""
    is_full = [" " in piece for piece in pieces]
    return all(is_full) or (len(pieces) > 2 and 3 * sum(is_full) >= 2 * len(pieces))


def _names(pieces: list[str], are_pairs_lists: bool) -> list[str]:
    if _are_full(pieces):
        has_initials = all("," in piece for piece in pieces)
        if len(pieces) != 2 or are_pairs_lists or has_initials:
            return pieces
    elif len(pieces) > 3 and len(pieces) % 2 == 0:
        return [", ".join(pieces[at : at + 2]) for at in range(0, len(pieces), 2)]
    return [", ".join(pieces)]
