"""A shard's tally of each form of each word, and what is known only from all the tallies."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.text.lookup import lookup_key
from semwarehouse_ingestion.text.scanning import Tokens
from semwarehouse_ingestion.text.stop_words import listed_stop_words

FORMS = "forms.arrow"
SCHEMA = {
    "form": pl.String,
    "word": pl.String,
    "count": pl.Int64,
    "in_formulas": pl.Int64,
    "in_capitals": pl.Int64,
    "between_words": pl.Int64,
}

OPERATOR = r"[\p{Sm}{}^--+]|(?:^|[^+])\+(?:[^+]|$)"
# A use is in a formula if an operator stands this many chunks from it, or fewer.
REACH = 3
# A longer chunk is a clause of a script without spaces, and says nothing of its words.
MAX_CHUNK_LENGTH = 30
# Any two letters may be a variable and its subscript, so a few such uses spoil a short word,
# unless it is mostly written in capitals, as RL is, or often stands between two words of prose.
MAX_SHARE = 0.5
MAX_SHARE_IF_SHORT = 0.15
MIN_USES_IN_FORMULAS = 5
MIN_SHARE_BETWEEN_WORDS = 1 / 3
PROSE_WORD = r"^[A-Za-z-]{3,}[,.;:]?$"


def tally_forms(tokens: Tokens) -> pl.DataFrame:
    is_short = tokens.chunks.str.len_chars() <= MAX_CHUNK_LENGTH
    has_operator = (is_short & tokens.chunks.str.contains(OPERATOR)).to_numpy()
    operators = np.flatnonzero(has_operator[tokens.chunk_ids])
    text = np.searchsorted(tokens.text_starts, operators, side="right")[:, None]
    near = operators[:, None] + np.arange(-REACH, REACH + 1)
    near = near.clip(tokens.text_starts[text - 1], tokens.text_starts[text] - 1)
    is_near = np.zeros(len(tokens.chunk_ids), bool)
    is_near[near] = is_short.to_numpy()[tokens.chunk_ids[near]]
    size, in_formulas = len(tokens.pieces), tokens.piece_ids[is_near[tokens.places]]
    is_prose = np.pad(tokens.chunks.str.contains(PROSE_WORD).to_numpy().take(tokens.chunk_ids), 1)
    between_words = tokens.piece_ids[(is_prose[:-2] & is_prose[2:]).take(tokens.places)]
    counted = tokens.pieces.select(
        "form",
        "word",
        count=pl.Series(np.bincount(tokens.piece_ids, minlength=size)),
        in_formulas=pl.Series(np.bincount(in_formulas, minlength=size)),
        in_capitals="in_capitals",
        between_words=pl.Series(np.bincount(between_words, minlength=size)),
    ).with_columns(pl.col("in_capitals") * pl.col("count"))
    return counted.filter(pl.col("count") > 0).group_by("form", "word", maintain_order=True).sum()


def formula_debris(
    token_folders: Sequence[Path], words: pl.Series, settings: TextSettings
) -> pl.Series:
    """Whether each of `words` is what formulas left behind, as xi and argmin are in papers."""
    word, share = pl.col("word"), pl.col("in_formulas").sum() / pl.col("count").sum()
    suspects = (
        _tallies(token_folders)
        .filter(word.is_in(words.implode()), word.str.contains(r"[\p{Latin}\p{Greek}0-9]"))
        .group_by("word")
        .agg(pl.col("in_formulas", "in_capitals", "between_words", "count").sum(), share=share)
        .filter(
            pl.col("share") >= MAX_SHARE_IF_SHORT, pl.col("in_formulas") >= MIN_USES_IN_FORMULAS
        )
        .collect()
    )
    if suspects.is_empty() or settings.tokenizer == "whitespace":
        return pl.repeat(False, len(words), eager=True)
    is_short = (word.str.len_chars() <= 2) & (2 * pl.col("in_capitals") < pl.col("count"))
    is_short &= pl.col("between_words") < MIN_SHARE_BETWEEN_WORDS * pl.col("count")
    is_short &= ~word.is_in(listed_stop_words(settings.language or "en").implode())
    debris = suspects.filter(is_short | (pl.col("share") >= MAX_SHARE))
    return words.is_in(debris["word"].implode())


def other_forms(token_folders: Sequence[Path], settings: TextSettings) -> pl.DataFrame:
    """Each `form` that a typed word may fold to, other than its `word` itself. Of two words that
    a form stands for, such as the lemmas of "leaves", the commoner is meant."""
    key = lookup_key(pl.col("form"), settings)
    tallies = _tallies(token_folders)
    return (
        pl.concat([tallies, tallies.with_columns(form="word")])
        .group_by("form", "word")
        .agg(pl.col("count").sum())
        .with_columns(form=key)
        .filter(pl.col("form") != pl.col("word"))
        .sort("form", "count", "word", descending=[False, True, False])
        .unique("form", keep="first", maintain_order=True)
        .select("form", "word")
        .collect()
    )


def stored_lemmas(token_folders: Sequence[Path], forms: list[str]) -> dict[str, str]:
    """The word of each of these forms that the corpus has, as `staging.words` chooses it."""
    wanted = pl.col("form").is_in(forms) | pl.col("word").is_in(forms)
    found = _tallies(token_folders).filter(wanted).group_by("form", "word").sum()
    rarest_first = found.sort("count", "word", descending=[False, True]).collect()
    words = rarest_first["word"].to_list()
    return dict(zip(rarest_first["form"], words, strict=True)) | {word: word for word in words}


def merge_tallies(folders: Sequence[Path]) -> pl.DataFrame:
    return _tallies(folders).group_by("form", "word", maintain_order=True).sum().collect()


def _tallies(token_folders: Sequence[Path]) -> pl.LazyFrame:
    """Models of rules 1 have none."""
    files = [folder / FORMS for folder in token_folders if (folder / FORMS).exists()]
    scans = [pl.scan_ipc(file, glob=False) for file in files]
    # Those that earlier releases stored have no in_capitals and between_words.
    return pl.concat([pl.LazyFrame(schema=SCHEMA), *scans], how="diagonal_relaxed")
