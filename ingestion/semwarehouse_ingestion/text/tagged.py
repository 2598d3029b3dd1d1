"""Texts that come with their own lemmas: one between spaces for each chunk of the text."""

from dataclasses import replace

import numpy as np
import polars as pl

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.series import encode, flatten
from semwarehouse_ingestion.text.cleaning import prepare_texts
from semwarehouse_ingestion.text.scanning import Tokens, scan


def prepare_tagged(
    texts: pl.Series, lemmas: pl.Series, settings: TextSettings
) -> tuple[pl.Series, pl.Series]:
    """Clean word by word, which keeps the two in step."""
    forms = texts.str.extract_all(r"[^\s\x1c-\x1f]+")
    lemmas = lemmas.str.extract_all(r"[^\s\x1c-\x1f]+")
    pairs = pl.DataFrame({"form": forms, "lemma": lemmas}).with_row_index("row")
    pairs = pairs.with_columns(
        lemma=pl.when(forms.list.len() == lemmas.list.len()).then("lemma").otherwise("form")
    ).explode("form", "lemma", empty_as_null=False)
    distinct, ids = encode(flatten(forms))
    cleaned = (
        pairs.with_columns(form=prepare_texts(distinct, settings).str.split(" ")[ids])
        .explode("form")
        .filter(pl.col("form") != "")
        .group_by("row")
        .agg(pl.col("form", "lemma").str.join(" "))
    )
    empty = pl.repeat("", len(texts), eager=True)
    return (
        empty.clone().scatter(cleaned["row"], cleaned["form"]),
        empty.clone().scatter(cleaned["row"], cleaned["lemma"]),
    )


def with_own_lemmas(
    tokens: Tokens, prepared: pl.Series, lemmas: pl.Series, settings: TextSettings
) -> Tokens:
    """A chunk takes its lemmas if it has one for each token. Phrases stay as they were found."""
    blanks = prepared.str.replace_all("[^ ]+", "")
    own = scan(lemmas.fill_null(blanks), replace(settings, lemmatize=False))
    places = len(tokens.chunk_ids)
    is_matched = np.bincount(tokens.places, minlength=places) == np.bincount(
        own.places, minlength=places
    )
    is_phrase = tokens.column("word").is_in(settings.phrases).to_numpy()
    is_matched[tokens.places[is_phrase]] = False
    changed = np.flatnonzero(is_matched[tokens.places])
    words = own.where(np.flatnonzero(is_matched[own.places])).column("word")
    return tokens.with_pieces(
        changed, tokens.pieces[tokens.piece_ids[changed]].with_columns(word=words)
    )
