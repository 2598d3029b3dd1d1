"""Searches the whole corpus for a word, in the token files beside the warehouse."""

import polars as pl

from semwarehouse.database import Database
from semwarehouse.options import Term
from semwarehouse_ingestion.checks import whole_number
from semwarehouse_ingestion.corpus.concordance import first_uses, scan_first_uses, usages
from semwarehouse_ingestion.corpus.corpus import Corpus
from semwarehouse_ingestion.corpus.texts import Texts
from semwarehouse_ingestion.engine.scans import Scan
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.own_files import MANIFEST
from semwarehouse_ingestion.slicing import Slice
from semwarehouse_ingestion.store.manifest import Manifest

EVERY_DOCUMENT = 2**40


def search_usages(database: Database, word: Term, per_slice: int | None) -> pl.DataFrame:
    limit = EVERY_DOCUMENT if per_slice is None else whole_number("per_slice", per_slice, 1, 10**9)
    texts = open_texts(database)
    terms = database.select("known_terms", first=word, second=word, third=word)["terms"][0]
    slices = database.select("slice_spans", model=database.primary_model)
    repeats = None
    if database.is_current:
        folder = database.select("repeats_folder", model=database.primary_model).item()
        repeats = database.file.parent / folder
    words, spans = pl.Series(terms[0].split("|")), slices_of(database)
    scan = Scan(scan_first_uses, (texts.corpus, spans, words, limit, repeats))
    found = usages(texts, spans, first_uses(scan, limit))
    return (
        found.join(slices, on="slice")
        .sort("time", "word", "document_id", "snippet")
        .with_columns(example=pl.col("word").cum_count().over("word", "slice").cast(pl.Int64))
        .select("word", "slice", "time", "example", *found.columns[2:])
    )


def open_texts(database: Database) -> Texts:
    """The primary model's corpus."""
    if database.is_current:
        database.require_text("Searching the corpus")
    folder = database.file.parent
    corpus = folder / database.about["corpus_folder"]
    token_folders = [folder / name for name in database.about["token_folders"]]
    if not all(part.exists() for part in (folder / MANIFEST, corpus, *token_folders)):
        raise SemwarehouseError(
            f"Searching the corpus needs the tokens and cache folders that the build left in "
            f"{folder}. If it was rebuilt, open it again. The usages view needs neither."
        )
    record = Manifest.load(folder).models[database.primary_model]
    return Texts(Corpus(corpus), token_folders, record.settings.text)


def slices_of(database: Database) -> list[Slice]:
    spans = database.select("slice_spans", model=database.primary_model)
    return [Slice(*span) for span in spans.drop("time").iter_rows()]
