"""The rows of the `documents` view, with the source's other columns given back their types."""

from pathlib import Path

import polars as pl

from semwarehouse_ingestion.slicing import Slice, slice_numbers
from semwarehouse_ingestion.store.corpus import Corpus
from semwarehouse_ingestion.tasks import Stage, Workspace

OUR_COLUMNS = ("id", "date", "year", "slice", "tokens")
AUTHOR_COLUMNS = ("authors", "author")
# No leading zeros and no more digits than the type holds: a postcode or a long id stays text.
INTEGER = r"^(0|-?[1-9][0-9]{0,17})$"
DECIMAL = r"^-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?(e[-+][0-9]{2})?$"


def describe_documents(
    workspace: Workspace, corpus: Path, slices: list[Slice], columns: list[str]
) -> None:
    documents = Corpus(corpus).scan().select("id", "date", "month", "length", "fields").collect()
    labels = pl.Series([slice_.label for slice_ in slices]).gather(slice_numbers(documents, slices))
    rows = documents.select(
        "id", "date", year=pl.col("date").dt.year(), slice=labels, tokens="length"
    )
    authors = pl.repeat(None, len(rows), dtype=pl.UInt32, eager=True)
    if columns:
        fields = documents["fields"].str.json_decode(pl.Struct(dict.fromkeys(columns, pl.String)))
        for name, named in zip(columns, fields.struct.unnest(), strict=True):
            # polars would read a name such as "*" as a pattern.
            values = named.alias("values")
            rows = rows.hstack([_typed(values).alias(_free_name(name, columns))])
            if name in AUTHOR_COLUMNS:
                authors = _count_names(values)
    rows.sort("date", "id").write_parquet(workspace.path / "documents.parquet")
    by_author = rows.select("year", authors=authors).drop_nulls()
    by_author.write_parquet(workspace.path / "author_counts.parquet")


def _free_name(name: str, columns: list[str]) -> str:
    if name in OUR_COLUMNS:
        while name in OUR_COLUMNS or name in columns:
            name = f"source_{name}"
    return name


def _typed(values: pl.Series) -> pl.Series:
    present = values.drop_nulls()
    if present.is_empty():
        return values
    if present.is_in(["true", "false"]).all():
        return values == "true"
    if present.str.contains(INTEGER).all():
        return values.cast(pl.Int64)
    return values.cast(pl.Float64) if present.str.contains(DECIMAL).all() else values


def _count_names(authors: pl.Series) -> pl.Series:
    """Where the column uses semicolons, a comma is inside a name: "Lovelace, Ada"."""
    separator = ";" if authors.str.contains(";").any() else r"[,|]|\band\b|&"
    names = authors.str.replace_all(separator, "\x1f").str.split("\x1f")
    return names.list.filter(pl.element().str.contains(r"\w")).list.len()


DESCRIBE_DOCUMENTS = Stage("cache/documents", 1, describe_documents)
