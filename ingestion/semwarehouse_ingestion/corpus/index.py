"""Token files to one vocabulary and one array of word ids, which every later stage reads."""

import shutil
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import xxhash

from semwarehouse_ingestion.corpus.columns import text_columns, typed_columns
from semwarehouse_ingestion.corpus.corpus import (
    COLUMNS,
    DECIMALS,
    DOCUMENTS,
    IDS,
    TOKENS,
    WORDS,
    Corpus,
    with_has_day,
)
from semwarehouse_ingestion.corpus.word_index import write_index
from semwarehouse_ingestion.engine.scans import Part, Records, Scan
from semwarehouse_ingestion.engine.tasks import Stage, Workspace

REPEATS = "repeats.parquet"
EMPTY = "empty.parquet"
OUTSIDE = "outside.parquet"
# Every row of the numbered token files: its run, and its start in the ids file if it is kept.
ROWS = "rows.parquet"
DESCRIPTION = [
    "id",
    "has_id",
    "date",
    "has_month",
    "has_day",
    "length",
    "hash",
    "file",
    "row",
    "fields",
]


def list_corpus(
    workspace: Workspace,
    batches: list[list[Path]],
    columns: list[str],
    since: int | None,
    until: int | None,
    numbered: list[tuple[int, Path]],
    earlier: Path | None,
) -> None:
    """The tables of documents and words.

    `batches` holds the token folders of each batch. A shard is a folder's place among all.
    `numbered` has, in order, how many shards `number_words` took at once, and its folder. Where
    `earlier` is the index of all batches but the last, only the last one's shards were numbered.
    """
    shards = [(batch, folder) for batch, folders in enumerate(batches) for folder in folders]
    read = pl.concat(
        _describe(folder, shard, batch) for shard, (batch, folder) in enumerate(shards)
    )
    documents = _drop_repeats(_usable(read, since, until, workspace.path), workspace.path)
    documents = documents.sort("batch", "date", "shard", "shard_row")
    documents = documents.with_columns(end=pl.col("length").cum_sum())
    documents = documents.with_columns(
        start=pl.col("end") - pl.col("length"),
        month=pl.col("date").dt.year() * 12 + pl.col("date").dt.month() - 1,
    )
    kept = documents.select("shard", "shard_row", "start")
    read = read.filter(batch=len(batches) - 1) if earlier else read
    marked = read.join(kept, on=["shard", "shard_row"], how="left", maintain_order="left")
    run_of_shard = pl.Series(np.arange(len(numbered)).repeat([size for size, _ in numbered]))
    run = run_of_shard.gather(marked["shard"] - (len(shards) - len(run_of_shard)))
    rows = marked.select("batch", "length", "start", is_kept=pl.col("start").is_not_null(), run=run)
    rows.write_parquet(workspace.path / ROWS)
    counts = _kept_counts(rows, [folder for _, folder in numbered])
    _list_words(counts, earlier).write_parquet(workspace.path / WORDS)
    documents = documents.sort("hash", "month", "id", "fields")
    described = documents.drop("fields").with_columns(document=_identities(documents))
    described.write_parquet(workspace.path / DOCUMENTS)
    texts = text_columns(documents["fields"], columns)
    typed = typed_columns(texts)
    decimals = [text for text, column in zip(texts, typed, strict=True) if column.dtype.is_float()]
    for name, stored in ((COLUMNS, typed), (DECIMALS, decimals)):
        pl.DataFrame(stored).write_parquet(
            workspace.path / name, compression="lz4", statistics=False
        )


def scan_ids(part: Part, listed: Path, numbered: list[Path]) -> Records:
    """For each numbered run, its kept tokens under the corpus's ids, and where they go.

    That is a start and a length for each stretch of the ids file that they fill.
    """
    new_ids = Corpus(listed).words().select("word", id=pl.int_range(pl.len(), dtype=pl.Int32))
    rows, length = pl.read_parquet(listed / ROWS, glob=False), pl.col("length")
    for run in range(len(numbered))[part.rows(np.ones(len(numbered), np.int64))]:
        own, folder = rows.filter(run=run), numbered[run]
        own = own.with_columns(end=length.cum_sum()).filter("is_kept").sort("start")
        if own.is_empty():
            continue
        words = Corpus(folder).words().join(new_ids, on="word", how="left", maintain_order="left")
        stream = Corpus(folder).stream(own.select("end", start=pl.col("end") - length))
        ids = np.concatenate([chunk for _, chunk in stream.chunks()])
        stretch = (pl.col("start") - length.cum_sum() + length).rle_id().alias("stretch")
        stretches = own.group_by(stretch, maintain_order=True).agg(pl.first("start"), length.sum())
        places = stretches.select("start", "length").to_numpy()
        yield run, [words["id"].fill_null(-1).to_numpy()[ids], places]


def index_corpus(workspace: Workspace, listed: Path, earlier: Path | None, scan: Scan) -> None:
    for name in (DOCUMENTS, WORDS, COLUMNS, DECIMALS, REPEATS, EMPTY, OUTSIDE):
        shutil.copyfile(listed / name, workspace.path / name)
    if earlier:
        shutil.copyfile(earlier / IDS, workspace.path / IDS)
    # Plain writes: a memory map meets a full disk with a crash, not an error.
    with (workspace.path / IDS).open("r+b" if earlier else "wb") as file:
        for _, ((ids, places),) in scan:
            for start, stretch in zip(
                places[:, 0], np.split(ids, places[:-1, 1].cumsum()), strict=True
            ):
                file.seek(start * ids.itemsize)
                file.write(stretch.data)
            workspace.advance(1)
    corpus = Corpus(workspace.path)
    ids = corpus.ids if corpus.tokens else np.empty(0, np.int32)
    write_index(workspace.path, ids, len(corpus.words()))


def _identities(documents: pl.DataFrame) -> pl.Series:
    """Unlike `hash`, different for copies of a text. No `add` or order of files changes it."""
    facts = documents.select(pl.concat_str("id", "date", "hash", separator="\x1f")).to_series()
    pairs = zip(facts.cast(pl.Binary), documents["fields"].cast(pl.Binary), strict=True)
    numbers = [xxhash.xxh3_64_intdigest(b"\x1f".join(pair)) for pair in pairs]
    return pl.Series(numbers, dtype=pl.UInt64)


def _describe(folder: Path, shard: int, batch: int) -> pl.DataFrame:
    described = (
        with_has_day(pl.scan_parquet(folder / TOKENS, glob=False)).select(DESCRIPTION).collect()
    )
    return described.with_row_index("shard_row").with_columns(shard=shard, batch=batch)


def _usable(read: pl.DataFrame, since: int | None, until: int | None, out: Path) -> pl.DataFrame:
    year = pl.col("date").dt.year()
    inside = year.is_between(year if since is None else since, year if until is None else until)
    read.filter(~inside).select("batch", year=year).write_parquet(out / OUTSIDE)
    read.filter(inside, length=0).select(
        "batch", "file", "row", id=pl.when("has_id").then("id"),
        reason=pl.lit("no words are left after cleaning"),
    ).write_parquet(out / EMPTY)  # fmt: skip
    return read.filter(inside, pl.col("length") > 0)


def _drop_repeats(documents: pl.DataFrame, out: Path) -> pl.DataFrame:
    """Drop a row that repeats another in everything, or that an earlier batch has with other
    columns. Keep, and report, any lesser repeat."""
    is_suspect = documents["id"].is_duplicated() | documents["hash"].is_duplicated()
    suspects = _numbered(documents.filter(is_suspect)).sort("batch", "file", "row", "id")
    is_new_id, is_new_text = pl.col("id").is_first_distinct(), pl.col("hash").is_first_distinct()
    marked = suspects.with_columns(
        kept=pl.struct("id", "date", "hash", "fields").is_first_distinct()
        & (pl.col("batch") == pl.col("batch").min().over("id", "date", "hash"))
    ).with_columns(
        reason=pl.when(~pl.col("kept")).then(pl.lit("repeated row"))
        .when(~is_new_id).then(pl.lit("repeated id"))
        .when(~is_new_text).then(pl.lit("repeated text"))
    )  # fmt: skip
    repeats = marked.filter(pl.col("reason").is_not_null())
    firsts = marked.filter(is_new_text).select("hash", first_id="id")
    repeats.join(firsts, on="hash", how="left", maintain_order="left").select(
        "batch", "file", "row", "id", "reason", "kept",
        repeats_id=pl.when(reason="repeated text").then("first_id").otherwise("id"),
    ).write_parquet(out / REPEATS)  # fmt: skip
    kept = marked.filter("kept").drop("kept", "reason")
    return pl.concat([documents.filter(~is_suspect), kept]).drop("has_id")


def _numbered(documents: pl.DataFrame) -> pl.DataFrame:
    """Within a batch, copies with no id cannot be told from honest repetition, so each gets one."""
    copy = pl.col("id").cum_count().over("batch", "id")
    numbered = pl.when(~pl.col("has_id") & (copy > 1)).then(pl.format("{}-{}", "id", copy))
    return documents.sort("fields", "file", "row").with_columns(id=pl.coalesce(numbered, "id"))


def _kept_counts(rows: pl.DataFrame, numbered: list[Path]) -> pl.DataFrame:
    """Only the tokens of the documents that are left out are read."""
    counted = [pl.DataFrame(schema={"word": pl.String, "count": pl.Int64, "batch": pl.Int32})]
    for own in rows.partition_by("run"):
        folder, is_dropped = numbered[own["run"][0]], ~own["is_kept"]
        if is_dropped.all():
            continue
        words, end = Corpus(folder).words(), pl.col("length").cum_sum()
        dropped = own.select(start=end - pl.col("length"), end=end).filter(is_dropped)
        counts = words["count"] - pl.Series(Corpus(folder).stream(dropped).counts(len(words)))
        counted.append(words.with_columns(count=counts, batch=pl.lit(own["batch"][0], pl.Int32)))
    return pl.concat(counted).filter(pl.col("count") > 0)


def _list_words(counts: pl.DataFrame, earlier: Path | None) -> pl.DataFrame:
    """Each batch's new words follow the others, the most frequent first.

    `best_rank` is the best that a word had after any batch, so `add` unpublishes no word.
    """
    words = pl.DataFrame(schema={"word": pl.String, "count": pl.Int64, "best_rank": pl.Int64})
    words = Corpus(earlier).words() if earlier else words
    for batch in counts.partition_by("batch"):
        words = (
            pl.concat([words.with_row_index("id"), batch.drop("batch")], how="diagonal")
            .group_by("word")
            .agg(pl.col("count").sum(), pl.col("best_rank", "id").min())
            .sort("count", "word", descending=[True, False])
            .with_columns(best_rank=pl.min_horizontal("best_rank", pl.int_range(1, pl.len() + 1)))
            .sort("id", nulls_last=True, maintain_order=True)
            .drop("id")
        )
    return words


LIST_CORPUS = Stage("list_corpus", "cache/numbered", 3, list_corpus)
INDEX = Stage("index_corpus", "cache/index", 6, index_corpus)


def number_words(workspace: Workspace, folders: list[Path]) -> None:
    """Writes an id for every token of every document, and each id's word and count."""
    chunks = []
    for folder in folders:
        # The file has its words numbered by row group, so no token is ever read as text.
        with pq.ParquetFile(folder / TOKENS, read_dictionary=["tokens.list.element"]) as file:
            for group in range(file.num_row_groups):
                lists = file.read_row_group(group, ["tokens"], use_threads=False)["tokens"]
                chunks += pc.list_flatten(lists).chunks
        workspace.advance(1)
    kind = pa.dictionary(pa.int32(), pa.large_string())
    tokens = pa.chunked_array([chunk.cast(kind) for chunk in chunks], kind).combine_chunks()
    ids = tokens.indices.to_numpy()
    counts = np.bincount(ids, minlength=len(tokens.dictionary))
    pl.DataFrame({"word": tokens.dictionary, "count": counts}).write_parquet(workspace.path / WORDS)
    (workspace.path / IDS).write_bytes(ids.data)


NUMBER = Stage("number_words", "cache/numbered", 2, number_words)
