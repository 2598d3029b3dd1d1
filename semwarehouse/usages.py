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
from semwarehouse_ingestion.slicing import Slice
from semwarehouse_ingestion.store.manifest import Manifest

EVERY_DOCUMENT = 2**40


def search_usages(
    database: Database, word: Term, per_slice: int | None, model: str
) -> pl.DataFrame:
    limit = EVERY_DOCUMENT if per_slice is None else whole_number("per_slice", per_slice, 1, 10**9)
    texts = open_texts(database, model)
    terms = database.select("known_terms", model=model, first=word, second=word, third=word)[
        "terms"
    ][0]
    slices = database.select("slice_spans", model=model)
    located = database.select("corpus_folder", model=model).row(0, named=True)
    repeats = database.folder / database.select("repeats_folder", model=model).item()
    words, spans = pl.Series(terms[0].split("|")), slices_of(database, model)
    scan = Scan(scan_first_uses, (texts.corpus, spans, words, limit, repeats))
    found = usages(texts, spans, first_uses(scan, limit))
    return (
        found.join(slices, on="slice")
        .sort("time", "word", "document_id", "snippet")
        .select("word", "slice", "time", *found.columns[2:], corpus=pl.lit(located["corpus"]))
    )


def open_texts(database: Database, model: str) -> Texts:
    """The model's own corpus."""
    database.require_text("Searching the corpus", model)
    folder, record = database.folder, Manifest.load(database.folder).models.get(model)
    corpus = folder / database.select("corpus_folder", model=model)["corpus_folder"].item()
    if record is None or not corpus.exists():
        raise SemwarehouseError(
            f"Searching the corpus needs the tokens and cache folders that the build left in "
            f"{folder}. If it was rebuilt, open it again. The usages view needs neither."
        )
    token_folders = [folder / name for name in record.token_folders]
    return Texts(Corpus(corpus), token_folders, record.settings.text)


def slices_of(database: Database, model: str) -> list[Slice]:
    spans = database.select("slice_spans", model=model)
    return [Slice(*span) for span in spans.drop("time").iter_rows()]
