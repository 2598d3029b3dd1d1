"""One shard of raw text to the Parquet file of its cleaned text and tokens."""

import json
import math
from collections import Counter
from pathlib import Path

import polars as pl
import pyarrow.parquet as pq
import xxhash

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.corpus.corpus import TOKENS
from semwarehouse_ingestion.engine.tasks import Stage, Workspace
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.text import latex
from semwarehouse_ingestion.text.cleaning import prepare_texts
from semwarehouse_ingestion.text.folding import lemmatizer
from semwarehouse_ingestion.text.forms import FORMS, tally_forms
from semwarehouse_ingestion.text.phrases import scan_with_phrases
from semwarehouse_ingestion.text.tagged import prepare_tagged, with_own_lemmas

# For each message, the number of documents that it is about.
NOTICES = "notices.json"
# A concordance reads the texts of one group at a time. Each group repeats the dictionary.
ROW_GROUPS = 4


def clean_shard(workspace: Workspace, shard: Path, settings: TextSettings) -> None:
    raw, notices = pl.read_ipc(shard.read_bytes()), Counter[str]()
    texts, lemmas = _prepare(raw, settings, notices)
    found = scan_with_phrases(texts, settings)
    if settings.lemmatize:
        _require_lemmas(raw["file"].filter(lemmas.is_null()), settings)
        if lemmas.count():
            found = with_own_lemmas(found, texts, lemmas, settings)
    tokens = found.lists()
    hashes = [xxhash.xxh3_64_intdigest(joined) for joined in tokens.list.join(" ").cast(pl.Binary)]
    cleaned = raw.select(
        "id",
        date=pl.date("year", pl.col("month").fill_null(1), pl.col("day").fill_null(1)),
        has_month=pl.col("month").is_not_null(),
        has_day=pl.col("day").is_not_null(),
        text=texts,
        lemmas=lemmas,
        length=tokens.list.len().cast(pl.Int64),
        hash=pl.Series(hashes, dtype=pl.UInt64),
        file="file",
        row="row",
        fields="fields",
        spans=found.spans().packed(),
    )
    # Polars would number the words again, and write a third more.
    pq.write_table(
        _with_ids(cleaned).to_arrow().append_column("tokens", found.encoded_lists()),
        workspace.path / TOKENS,
        row_group_size=math.ceil(len(cleaned) / ROW_GROUPS) or 1,
        use_dictionary=["tokens.list.element", "file"],
        compression="zstd",
        compression_level=1,
        write_statistics=False,
        store_schema=False,
    )
    if settings.rules > 1:
        tally_forms(found).write_ipc(workspace.path / FORMS, compression="zstd")
    if notices:
        (workspace.path / NOTICES).write_text(json.dumps(notices))


def _prepare(
    raw: pl.DataFrame, settings: TextSettings, notices: Counter[str]
) -> tuple[pl.Series, pl.Series]:
    """The texts to store, and the lemmas of those that came with their own."""
    texts = raw["text"]
    if len(marked_up := raw["is_latex"].arg_true()):
        texts = texts.scatter(marked_up, [latex.strip_latex(text) for text in texts[marked_up]])
    prepared = prepare_texts(texts, settings, notices)
    lemmas = raw.get_column("lemmas", default=texts.clear(len(texts)))
    if len(tagged := lemmas.is_not_null().arg_true()):
        forms, aligned = prepare_tagged(texts[tagged], lemmas[tagged], settings)
        return prepared.scatter(tagged, forms), lemmas.scatter(tagged, aligned)
    return prepared, lemmas


def _require_lemmas(untagged_files: pl.Series, settings: TextSettings) -> None:
    if len(untagged_files) and lemmatizer(settings.language) is None:
        raise SemwarehouseError(
            f"--lemmatize has no dictionary for {settings.language}, and {untagged_files[0]} gives "
            "no lemmas of its own. Leave the flag out, or tag the text as CoNLL-U or VRT."
        )


def _with_ids(documents: pl.DataFrame) -> pl.DataFrame:
    """Name a document that has no id by its content, which no order of files or rows changes."""
    documents = documents.with_columns(has_id=pl.col("id").is_not_null())
    if documents["has_id"].all():
        return documents
    contents = documents.select(pl.concat_str("hash", "date", separator=" ")).to_series()
    names = pl.Series([xxhash.xxh3_64_hexdigest(content.encode()) for content in contents])
    return documents.with_columns(pl.col("id").fill_null(names))


# Its version keys the token folders, which must stay. So readers allow for missing columns.
CLEAN = Stage("clean_shard", "tokens", 5000 + latex.VERSION, clean_shard)
