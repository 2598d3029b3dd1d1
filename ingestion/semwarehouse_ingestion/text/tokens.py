"""Prose to tokens, and a typed word to the token that it stands for."""

import re
from collections.abc import Sequence

import polars as pl

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.text.cleaning import clean_texts, collapse_spaces

TOKENIZERS = ("words", "whitespace")

# Marks and joiners belong to the word: Indic vowels are marks, and Persian uses non-joiners.
WORD = r"\p{N}*\p{L}[\p{L}\p{M}\p{N}\x{200C}\x{200D}]*(?:'\p{L}[\p{L}\p{M}]*)*"
# What formulas leave behind: a lone unaccented letter, or the two scripts run together.
DEBRIS = r"^[a-zα-ω]$|[a-z]\p{Greek}|\p{Greek}[a-z0-9]"
CONCEPT_SEPARATOR = re.compile(r"[|,]")


def prepare_texts(texts: pl.Series, settings: TextSettings) -> pl.Series:
    if settings.tokenizer == "whitespace":
        return collapse_spaces(texts.str.strip_prefix("\ufeff"))
    return clean_texts(texts)


def tokenize(prepared: pl.Series, settings: TextSettings) -> pl.Series:
    """One list of tokens for each text that `prepare_texts` returned."""
    if settings.tokenizer == "whitespace":
        return _join_phrases(prepared.str.extract_all(r"\S+"), settings.phrases)
    lowered = _lower(prepared)
    if not settings.phrases:
        return lowered.str.extract_all(WORD).list.filter(~pl.element().str.contains(DEBRIS))
    # Numbers and punctuation are kept for a moment: a phrase may hold the one and not the other.
    pieces = lowered.str.extract_all(rf"{WORD}|\p{{N}}+|[.,;:!?()]")
    is_word = pl.element().str.contains(r"\p{L}") & ~pl.element().str.contains(DEBRIS)
    return _join_phrases(pieces, settings.phrases).list.filter(is_word)


def fold(word: str, tokenizer: str) -> str:
    """The token for a word or phrase as a user types it."""
    if tokenizer == "whitespace":
        return "_".join(word.split())
    normal = pl.Series([word.replace("’", "'")]).str.normalize("NFKC")
    return "_".join(_lower(normal)[0].replace("-", " ").split())


def concept_members(concept: str, tokenizer: str) -> list[str]:
    """The tokens of "asylum|immigration", or of one word. `staging.fold_term` is its SQL twin."""
    members = (fold(member, tokenizer) for member in CONCEPT_SEPARATOR.split(concept))
    return list(dict.fromkeys(member for member in members if member))


def _lower(texts: pl.Series) -> pl.Series:
    # Lowering a Turkish İ leaves a combining dot that nobody types.
    return texts.str.to_lowercase().str.replace_all("i\u0307", "i", literal=True)


def _join_phrases(tokens: pl.Series, phrases: Sequence[str]) -> pl.Series:
    if not phrases:
        return tokens
    # Each token gets a space of its own on either side, so that adjacent phrases both match.
    spaced = " " + tokens.list.join("  ") + " "
    longest_first = sorted(phrases, key=len, reverse=True)
    patterns = [f" {phrase.replace('_', '  ')} " for phrase in longest_first]
    joined = [f" {phrase} " for phrase in longest_first]
    return spaced.str.replace_many(patterns, joined, leftmost=True).str.extract_all(r"\S+")
