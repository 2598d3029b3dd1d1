"""Refuses a batch of documents that is empty, or of which too much is unusable."""

from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

import polars as pl

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.corpus.corpus import Corpus
from semwarehouse_ingestion.corpus.index import EMPTY, OUTSIDE, REPEATS
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.records import EMPTY_RECORD
from semwarehouse_ingestion.text.hints import seeming_language


def check_batch(corpus: Corpus, batch: int, rejected_file: Path, max_rejected: float) -> None:
    empty = pl.read_parquet(corpus.folder / EMPTY, glob=False).filter(batch=batch).drop("batch")
    rejected = pl.concat([pl.read_parquet(rejected_file, glob=False), empty], how="diagonal")
    outside = pl.read_parquet(corpus.folder / OUTSIDE, glob=False).filter(batch=batch)["year"]
    kept = corpus.scan().filter(batch=batch).select(pl.len()).collect().item()
    repeats = pl.read_parquet(corpus.folder / REPEATS, glob=False)
    known = len(repeats.filter(batch=batch, kept=False))
    if kept == 0 and len(outside):
        raise SemwarehouseError(
            f"No new document is left: they date from {outside.min()!s} to {outside.max()!s}, "
            "outside the years that the build's --since, --until and --slice allow."
        )
    if kept == 0 and known and len(rejected):
        raise SemwarehouseError(
            f"No new document is left: the warehouse has {known:,} of these rows, and the other "
            f"{len(rejected):,} cannot be used. {_first_problem(rejected)}"
        )
    if kept + known == 0:
        refuse_empty(rejected)
    rejected = rejected.remove(reason=EMPTY_RECORD)
    rows = kept + known + len(outside) + len(rejected)
    if len(rejected) > max_rejected * rows:
        raise SemwarehouseError(
            f"{len(rejected):,} of {rows:,} rows cannot be used. {_first_problem(rejected)} "
            "Check --text, --date and --date-format, or pass --max-rejected 1 to build from the "
            "rest."
        )


def refuse_empty(rejected: pl.DataFrame) -> NoReturn:
    if rejected.is_empty():
        raise SemwarehouseError("The corpus is empty: its sources hold no documents.")
    raise SemwarehouseError(
        f"No documents: all {len(rejected):,} rows are empty or cannot be used. "
        f"{_first_problem(rejected)} Check --text, --date and --date-format."
    )


def hint_language(corpus: Corpus, settings: TextSettings, notify: Callable[[str], None]) -> None:
    is_unset = settings.rules > 1 and settings.tokenizer == "words" and settings.language is None
    if is_unset and (language := seeming_language(corpus.words())):
        notify(
            f"This text does not seem to be English. --language {language}, if that is its code, "
            "sets how its words are cut and folded, and the stop words of displays."
        )


def _first_problem(rejected: pl.DataFrame) -> str:
    file, row, reason = rejected.select("file", "row", "reason").row(0)
    return f"The first is {place(file, row)}: {reason.rstrip('.')}."


def place(file: str, row: int | None) -> str:
    return file if row is None else f"{file}, row {row}"
