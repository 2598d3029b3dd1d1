"""Joins the words of each phrase into one token."""

from dataclasses import replace

import numpy as np
import polars as pl

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.text.pieces import is_word
from semwarehouse_ingestion.text.scanning import Tokens, scan

# A phrase may hold a number or a lone letter, but does not run across punctuation.
FIRST_KEPT = r"^[\p{L}\p{N}.,;:!?()]"
KEPT = r"[\p{L}\p{N}\p{Terminal_Punctuation}()]"


def scan_with_phrases(prepared: pl.Series, settings: TextSettings) -> Tokens:
    if not settings.phrases:
        return scan(prepared, settings)
    tokens = scan(prepared, settings, FIRST_KEPT if settings.rules == 1 else KEPT)
    phrases = pl.Series(settings.phrases)
    words, spelt = tokens.pieces["word"], phrases.str.replace_all("_", " ")
    if settings.rules > 1 and settings.tokenizer == "words":
        # The phrase k_means has "k means" and "k-means" alike. Some phrases need segmenting.
        words = words.str.replace_all("-", " ")
        spelt = scan(spelt, replace(settings, lemmatize=False), KEPT).lists().list.join(" ")
    found = _find(words.gather(tokens.piece_ids), tokens.rows(), spelt.to_list())
    first, last = found["first"].to_numpy(), found["last"].to_numpy()
    members = pl.int_ranges("first", pl.col("last") + 1)
    forms = (
        found.select("first", member=members)
        .explode("member")
        .with_columns(form=pl.lit(tokens.column("form")).gather("member"))
        .group_by("first", maintain_order=True)
        .agg(pl.col("form").str.join("_"))["form"]
    )
    joined = pl.DataFrame(
        {
            "form": forms,
            "word": phrases[found["phrase"]],
            "is_word": is_word(phrases, phrases, settings)[found["phrase"]],
            "in_capitals": tokens.column("in_capitals")[first],
            "start": tokens.column("start")[first],
            "end": tokens.column("end")[last],
        }
    )
    last_places = tokens.places.copy()
    last_places[first] = tokens.places[last]
    tokens = replace(tokens, last_places=last_places).with_pieces(first, joined)
    is_kept = tokens.column("is_word").to_numpy(writable=True)
    is_kept[found.select(members.list.slice(1).explode()).to_series().to_numpy()] = False
    return tokens.where(np.flatnonzero(is_kept))


def _find(words: pl.Series, rows: Integers, phrases: list[str]) -> pl.DataFrame:
    """The `first` and `last` word of each occurrence, and the number of its `phrase`.

    `rows` gives each word's text. The leftmost phrase wins, and then the longest.
    """
    numbers = {f" {phrase} ": number for number, phrase in enumerate(phrases)}
    text = " " + words.str.join(" ") + " "
    found = text.str.extract_many(list(numbers), overlapping=True)[0]
    starts = text.str.find_many(list(numbers), overlapping=True)[0].to_numpy().astype(np.int64)
    ends = starts + found.str.len_chars().to_numpy() - 1
    # Where the space before each word is, and the one after the last.
    spaces = np.append(0, np.cumsum(words.str.len_chars().to_numpy() + 1, dtype=np.int64))
    first, after = np.searchsorted(spaces, starts), np.searchsorted(spaces, ends)
    is_whole = (spaces[first] == starts) & (spaces[after] == ends)
    is_whole[is_whole] = rows[first[is_whole]] == rows[after[is_whole] - 1]
    number = found.replace_strict(numbers, return_dtype=pl.Int64)
    matches = (
        pl.DataFrame({"first": first, "last": after - 1, "phrase": number})
        .filter(is_whole)
        .sort("first", "last", descending=[False, True])
    )
    kept, taken = [], -1
    for place, (start, end) in enumerate(matches.select("first", "last").iter_rows()):
        if start > taken:
            kept.append(place)
            taken = end
    return matches[np.array(kept, np.int64)]
