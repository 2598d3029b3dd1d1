"""Refuses a corpus that cannot be trained on, before any training."""

import polars as pl

from semwarehouse_ingestion.config import ModelSettings
from semwarehouse_ingestion.corpus.corpus import Corpus
from semwarehouse_ingestion.corpus.layout import Layout
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.slicing import Slice
from semwarehouse_ingestion.text.hints import seeming_language
from semwarehouse_ingestion.vectors.alignment import min_anchors
from semwarehouse_ingestion.vectors.trainers.settings import is_dynamic

# Longer than nearly any word of these scripts, and shorter than most of their clauses.
UNSPACED_RUN = r"[\p{Han}\p{Hiragana}\p{Katakana}]{7}|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{20}"
MAX_UNSPACED_SHARE = 0.2


def require_trainable(layout: Layout) -> None:
    _require_two_slices(layout.slices)
    _check_words(layout.corpus, layout.settings)


def _require_two_slices(slices: list[Slice]) -> None:
    if len(slices) < 2:
        raise SemwarehouseError(
            f"Every document falls in the single slice {slices[0].label}, and change needs at "
            "least two slices. Use a narrower --slice (such as 1y or 1m), widen --since and "
            "--until, or check that --date names the right column."
        )


def _check_words(corpus: Corpus, settings: ModelSettings) -> None:
    words = corpus.words()
    unspaced = words.filter(pl.col("word").str.contains(UNSPACED_RUN))
    if unspaced["count"].sum() > MAX_UNSPACED_SHARE * float(words["count"].sum()):
        language = seeming_language(unspaced) or "CODE"
        raise SemwarehouseError(
            "This text is in a script written without spaces, so whole clauses would become words "
            f'("{unspaced["word"][0][:30]}"). Build with --language {language}, or segment it '
            "with a tool of your own and build with --tokenizer whitespace."
        )
    train = settings.train
    trainable = (words["count"] >= train.min_count).sum()
    needed = 2 if is_dynamic(train) else min_anchors(train.dimensions)
    if trainable < needed:
        raise SemwarehouseError(
            f"The corpus is too small: {trainable:,} words occur at least {train.min_count} times, "
            f"and slices of {train.dimensions} dimensions need {needed} to be trained and aligned. "
            "Use more text, or lower --dimensions or --min-count."
        )
