"""The rows of the `documents` view, with the source's other columns given back their types."""

from pathlib import Path

import polars as pl

from semwarehouse_ingestion.analyses.analysis import Analysis, Model, Rounds
from semwarehouse_ingestion.corpus.columns import public_names
from semwarehouse_ingestion.corpus.corpus import Corpus
from semwarehouse_ingestion.corpus.index import REPEATS
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.slicing import Slice, slice_numbers
from semwarehouse_ingestion.text.people import AUTHOR_COLUMNS, split_names


def describe_documents(
    workspace: Workspace, model: str, name: str, corpus: Path, slices: list[Slice]
) -> None:
    documents = Corpus(corpus).scan().select("id", "date", "month", "length").collect()
    labels = pl.Series([slice_.label for slice_ in slices]).gather(slice_numbers(documents, slices))
    rows = (
        documents.select(
            "id",
            "date",
            year=pl.col("date").dt.year(),
            slice=labels,
            tokens="length",
            corpus=pl.lit(name),
        )
        .with_row_index("#row")
        .with_columns(pl.lit(model).alias("#model"))
    )
    authors = pl.repeat(None, len(rows), dtype=pl.UInt32, eager=True)
    columns = Corpus(corpus).columns()
    for column in columns:
        if column.name in AUTHOR_COLUMNS:
            names = split_names(column.cast(pl.String))
            authors = names.list.filter(pl.element().str.contains(r"\w")).list.len()
    columns.columns = public_names(columns.columns)
    order = rows.sort("date", "id", "tokens", "#row")["#row"]
    rows.hstack(columns.get_columns())[order].write_parquet(
        workspace.path / "documents.parquet", compression="lz4", statistics=False
    )
    by_author = rows.select("year", model=pl.lit(model), authors=authors).drop_nulls()
    by_author.write_parquet(workspace.path / "author_counts.parquet")


DESCRIBE_DOCUMENTS = Stage("describe_documents", "cache/documents", 4, describe_documents)


def plan(runner: Runner, model: Model) -> Rounds:
    layout = model.layout
    yield [
        runner.task(
            DESCRIBE_DOCUMENTS,
            model=model.name,
            name=model.corpus_name,
            corpus=layout.corpus.folder,
            slices=layout.slices,
        )
    ]


def list_left_out(runner: Runner, model: Model) -> Rounds:
    for table, files in (
        ("rejected_documents", model.layout.rejected_files),
        ("repeated_documents", [model.layout.corpus.folder / REPEATS]),
    ):
        frames = (pl.read_parquet(file, glob=False) for file in files)
        model.tables[table] += [frame.with_columns(model=pl.lit(model.name)) for frame in frames]
    yield []


LEFT_OUT = Analysis(("rejected_documents", "repeated_documents"), list_left_out, needs=("corpus",))
ANALYSIS = Analysis(("documents", "author_counts"), plan, needs=("corpus",))
ANALYSES = (LEFT_OUT, ANALYSIS)
