"""Stored text to tokens and their places, and a typed word to the token that it stands for."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from pathlib import Path

import polars as pl

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.series import flatten
from semwarehouse_ingestion.text.cleaning import prepare_texts
from semwarehouse_ingestion.text.folding import fold_letters, standardize
from semwarehouse_ingestion.text.forms import stored_lemmas
from semwarehouse_ingestion.text.phrases import scan_with_phrases
from semwarehouse_ingestion.text.pieces import cut, is_elided
from semwarehouse_ingestion.text.scanning import describe_pieces
from semwarehouse_ingestion.text.spans import Spans

__all__ = [
    "CONCEPT_SEPARATOR", "fold", "fold_all", "fold_concepts",
    "locate_tokens", "prepare_texts", "tokenize",
]  # fmt: skip

CONCEPT_SEPARATOR = re.compile(r"[|,]")


def tokenize(prepared: pl.Series, settings: TextSettings) -> pl.Series:
    """One list of tokens for each text that `prepare_texts` returned."""
    return scan_with_phrases(prepared, settings).lists().alias(prepared.name)


def locate_tokens(prepared: pl.Series, settings: TextSettings) -> Spans:
    """Where each token of `tokenize` stands."""
    return scan_with_phrases(prepared, settings).spans()


def fold_concepts(
    concepts: Sequence[str], settings: TextSettings, token_folders: Sequence[Path] = ()
) -> list[str]:
    """Each of "Asylum, asylum seekers", or of one word, as its tokens joined by "|"."""
    members = [CONCEPT_SEPARATOR.split(concept) for concept in concepts]
    distinct = list({member for each in members for member in each})
    tokens = dict(zip(distinct, fold_all(distinct, settings, token_folders), strict=True))
    return ["|".join(dict.fromkeys(filter(None, map(tokens.get, each)))) for each in members]


def fold(typed: str, settings: TextSettings, token_folders: Sequence[Path] = ()) -> str:
    return fold_all([typed], settings, token_folders)[0]


def fold_all(
    typed: Sequence[str], settings: TextSettings, token_folders: Sequence[Path] = ()
) -> list[str]:
    """The token for each word or phrase as a user types it.

    The corpus's lemmas come before the dictionary's, which takes the lemma "meeting" for "meet".
    """
    tokens = list(_fold_by_rules(tuple(typed), settings))
    if not (settings.lemmatize and token_folders):
        return tokens
    forms = _fold_by_rules(tuple(typed), replace(settings, lemmatize=False))
    return list(map(stored_lemmas(token_folders, forms).get, forms, tokens))


@lru_cache(maxsize=4)
def _fold_by_rules(typed: tuple[str, ...], settings: TextSettings) -> list[str]:
    if not typed:
        return []
    texts = pl.Series(typed, dtype=pl.String)
    if settings.tokenizer == "whitespace":
        words = standardize(pl.Series(" ".join(typed).split(), dtype=pl.String), settings)
        remaining = iter(words)
        return ["_".join(islice(remaining, len(text.split()))) for text in typed]
    if settings.rules == 1:
        return ["_".join(text.replace("-", " ").split()) for text in fold_letters(texts, settings)]
    chunks = texts.str.extract_all(r"[^\s_]+")
    term_of = pl.int_range(len(texts), eager=True).repeat_by(chunks.list.len())
    # Unsegmented: out of its sentence, a word might be cut elsewhere.
    pieces = cut(flatten(chunks).str.replace_all("[‐‑]", "-"), settings, segment=False)
    described = describe_pieces(pieces, settings).with_columns(elided=is_elided(flatten(pieces)))
    terms: list[list[str]] = [[] for _ in typed]
    described = described.filter(pl.col("word").str.contains(r"[\p{L}\p{N}]"))
    for term, word, elided in zip(
        flatten(term_of)[described["chunk"]], described["word"], described["elided"], strict=True
    ):
        terms[term].append(f"{word}'" if elided else word)
    return [_joined(words, settings) for words in terms]


def _joined(words: list[str], settings: TextSettings) -> str:
    # "l'état" asks for état.
    while len(words) > 1 and words[0].endswith("'"):
        words = words[1:]
    token = "_".join(word.rstrip("'") for word in words)
    phrase = token.replace("-", "_")
    return phrase if len(words) > 1 or phrase in settings.phrases else token
