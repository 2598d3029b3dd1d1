"""Searches the whole corpus for a word, in the token files beside the warehouse."""

import polars as pl

from semwarehouse.database import Database
from semwarehouse.options import Term
from semwarehouse_ingestion.checks import whole_number
from semwarehouse_ingestion.concordance import USAGE_SCHEMA, Concordance
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.slicing import Slice

EVERY_DOCUMENT = 2**40


def search_usages(database: Database, word: Term, per_slice: int | None) -> pl.DataFrame:
    limit = EVERY_DOCUMENT if per_slice is None else whole_number("per_slice", per_slice, 1, 10**9)
    asked = database.select("known_terms", first=word, second=word, third=word).row(0, named=True)
    slices = database.select("slice_spans", model=database.primary_model)
    folder = database.file.parent
    concordance = Concordance(
        folder / database.about["corpus_folder"],
        [folder / name for name in database.about["token_folders"]],
        [Slice(*span) for span in slices.drop("time").iter_rows()],
        asked["tokenizer"],
    )
    if not all(part.is_dir() for part in (concordance.corpus, *concordance.token_folders)):
        raise SemwarehouseError(
            f"Searching the corpus needs the tokens and cache folders that the build left in "
            f"{folder}. If it was rebuilt, open it again. The usages view needs neither."
        )
    found = concordance.usages(pl.Series(asked["terms"][0].split("|")), limit)
    return (
        pl.concat([USAGE_SCHEMA.to_frame(), *found])
        .join(slices, on="slice")
        .sort("time", "word", "document_id", "snippet")
        .with_columns(example=pl.col("word").cum_count().over("word", "slice").cast(pl.Int64))
        .select("word", "slice", "time", "example", "document_id", "snippet")
    )
