"""The ways of writing a word, brought to one: letters first, then spellings and lemmas."""

from collections.abc import Callable
from functools import cache
from typing import Literal

import polars as pl

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.series import change_rows
from semwarehouse_ingestion.text.languages import code_among, language_of
from semwarehouse_ingestion.text.pieces import APOSTROPHES, DOTTED_I_STAND_IN, FIRM_HYPHEN

EVERY_LANGUAGE = {
    # The small e that old print sets over a vowel, and its round r.
    "\u0364": "\u0308", "ꝛ": "r",
    # Lowering a Turkish İ leaves a combining dot that nobody types.
    "i\u0307": "i",
    # NFKC takes these Thai and Lao vowels apart, and gives some ligatures spaces.
    "\u0e4d\u0e32": "\u0e33", "\u0ecd\u0eb2": "\u0eb3", " ": "",
}  # fmt: skip
ONE_WORD = r"^\p{L}[\p{L}\p{M}\p{Nd}\p{Cf}'·-]*$"


def fold_letters(texts: pl.Series, settings: TextSettings) -> pl.Series:
    if settings.tokenizer == "whitespace":
        return texts
    if settings.rules == 1:
        return _lower(texts.str.replace_all("’", "'").str.normalize("NFKC"))
    letters = EVERY_LANGUAGE | dict(language_of(settings.language).letters)
    normal = _normalize(texts.str.replace_all(f"[{APOSTROPHES}]", "'"), "NFKC")
    # Before lowering for the Turkish I, and after it for every other capital.
    lowered = normal.str.replace_many(letters).str.to_lowercase().str.replace_many(letters)
    return _normalize(lowered, "NFC")


def fold_pieces(pieces: pl.Series, settings: TextSettings) -> pl.Series:
    """The form of each piece: its folded letters, less the punctuation that it took along."""
    if settings.tokenizer == "whitespace":
        return pieces
    if settings.rules == 1:
        return _lower(pieces.str.replace_all(DOTTED_I_STAND_IN, "İ", literal=True))
    forms = fold_letters(pieces.str.replace(FIRM_HYPHEN, "-", literal=True), settings)
    if ending := language_of(settings.language).ending:
        forms = forms.str.replace(f"(.)(?:{ending})$", "${1}")
    forms = forms.str.strip_chars("-'\u200c\u200d")
    # U.S is U.S.
    return change_rows(forms, forms.str.contains(r"\.\p{L}$"), lambda cut_short: cut_short + ".")


def respell(forms: pl.Series, settings: TextSettings) -> pl.Series:
    return forms.replace(dict(settings.spellings)) if settings.spellings else forms


def standardize(forms: pl.Series, settings: TextSettings) -> pl.Series:
    """The token of each form."""
    words = respell(forms, settings)
    lemmatize = lemmatizer(settings.language) if settings.lemmatize else None
    if lemmatize is None:
        return words
    uninflected = words.is_in(language_of(settings.language).uninflected)

    def to_lemmas(inflected: pl.Series) -> pl.Series:
        found = pl.Series(map(lemmatize, inflected), dtype=pl.String)
        lemmas = respell(fold_letters(found, settings), settings)
        return lemmas.zip_with(found.str.contains(ONE_WORD), inflected)

    return change_rows(words, words.str.contains(r"\p{L}") & ~uninflected, to_lemmas)


@cache
def lemmatizer(tag: str | None) -> Callable[[str], str] | None:
    """By dictionary, or None for a language that has none. English, unless another is named."""
    import simplemma
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = code_among(SUPPORTED_LANGUAGES, tag or "en")
    return None if code is None else lambda word: simplemma.lemmatize(word, code)


def _normalize(texts: pl.Series, form: Literal["NFC", "NFKC"]) -> pl.Series:
    is_ascii = texts.str.len_bytes() == texts.str.len_chars()
    return change_rows(texts, ~is_ascii, lambda others: others.str.normalize(form))


def _lower(texts: pl.Series) -> pl.Series:
    return texts.str.to_lowercase().str.replace_all("i\u0307", "i", literal=True)
