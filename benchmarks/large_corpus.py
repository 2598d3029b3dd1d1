"""Makes a corpus of any size out of real ones, with a vocabulary that keeps growing."""

from pathlib import Path

import numpy as np
import polars as pl

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.text.tokens import prepare_texts, tokenize

TOKENS_PER_FILE = 5_000_000
MONTHS = 120
YEARLY_GROWTH = 1.25
# Heaps' law: a text's vocabulary grows with about this power of its length.
HEAPS_EXPONENT = 0.6
RARE_COUNT = 20


class RealText:
    """Every token of the given Parquet corpora, end to end."""

    def __init__(self, corpora: list[Path]) -> None:
        texts = pl.concat(pl.read_parquet(corpus, columns=["text"]) for corpus in corpora)
        ids, settings = [], TextSettings()
        categories = pl.Categorical(pl.Categories("real text"))
        for part in texts.iter_slices(500):
            tokens = tokenize(prepare_texts(part["text"], settings), settings)
            ids.append(tokens.explode().drop_nulls().cast(categories))
        tokens = pl.concat(ids)
        self.ids = tokens.to_physical().to_numpy()
        self.words = _by_id(tokens)
        self.is_rare = np.bincount(self.ids) <= RARE_COUNT

    def spelling(self, copy: int) -> pl.Series:
        """Each further copy of the text respells some rare words, fewer as the corpus grows."""
        growth = (copy + 1) ** HEAPS_EXPONENT - copy**HEAPS_EXPONENT if copy else 0
        is_new = self.is_rare & (np.random.default_rng(copy).random(len(self.words)) < growth)
        return (self.words + f"x{copy}").zip_with(pl.Series(is_new), self.words)

    def write(self, folder: Path, tokens: int, document_length: int) -> None:
        """Documents are cut from the text in turn, and dated at random over ten growing years."""
        folder.mkdir(parents=True)
        rng = np.random.default_rng(0)
        odds = YEARLY_GROWTH ** (np.arange(MONTHS) / 12)
        size = TOKENS_PER_FILE // document_length * document_length
        for first in range(0, tokens, size):
            count = min(size, tokens - first) // document_length
            copy, start = divmod(first, len(self.ids))
            # The shift keeps a later copy from repeating an earlier one's documents.
            places = np.arange(count * document_length) + start + 7 * copy
            words = self.spelling(copy).gather(self.ids[places % len(self.ids)])
            months = pl.lit(pl.Series(rng.choice(MONTHS, count, p=odds / odds.sum())))
            texts = words.reshape((count, document_length)).arr.join(" ").to_frame("text")
            dated = texts.with_columns(date=pl.date(2007 + months // 12, 1 + months % 12, 1))
            dated.write_parquet(
                folder / f"{first:012}.parquet", row_group_size=10**6 // document_length
            )


def _by_id(tokens: pl.Series) -> pl.Series:
    distinct = tokens.unique()
    return distinct.gather(distinct.to_physical().arg_sort()).cast(pl.String)
