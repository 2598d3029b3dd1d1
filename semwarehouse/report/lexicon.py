"""What the search box can open: every ranked word, and any other with stored neighbours."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from semwarehouse.charts import wording, words
from semwarehouse.database import Database
from semwarehouse.report.packing import compact, pack

NEIGHBOR_SLICES = 12
WORDS_A_CHUNK = 500
# Snippets are most of the page's size, so a long list of words has fewer of them.
SNIPPETS_EACH_END = {6_000: 3, 12_000: 2}


def lexicon(database: Database, model: str, facts: pl.DataFrame) -> dict[str, Any]:
    """`facts` are of word_facts.sql. A word's place in `words` is its place in `entries`."""
    neighbors = database.select("report_neighbors", model=model, most=NEIGHBOR_SLICES)
    listed = pl.concat([facts["word"], neighbors["word"], neighbors["neighbor"].alias("word")])
    listed = listed.unique(maintain_order=True)
    frequencies = database.select("word_frequency", model=model, words=listed.to_list())
    each = next((n for most, n in SNIPPETS_EACH_END.items() if len(listed) <= most), 1)
    snippets = database.select("word_snippets", words=listed.to_list(), each=each)
    entries = listed.to_frame()
    for part in _parts(facts, frequencies, neighbors, snippets, listed):
        entries = entries.join(part, on="word", how="left", maintain_order="left")
    example = words.frequency(frequencies.filter(word=listed[0]))
    records = entries.drop("word").write_ndjson().rstrip("\n").split("\n")
    return {
        "words": pack([compact(listed.to_list())], 1),
        "entries": pack(records, WORDS_A_CHUNK),
        "slices": example.rows.select("slice", "time").to_dicts(),
        "frequency": example.template(),
    }


def _parts(
    facts: pl.DataFrame,
    frequencies: pl.DataFrame,
    neighbors: pl.DataFrame,
    snippets: pl.DataFrame,
    listed: pl.Series,
) -> Iterator[pl.DataFrame]:
    stories = [" ".join(wording.word_sentences(row)) for row in facts.iter_rows(named=True)]
    yield facts.select("word", story=pl.Series(stories, dtype=pl.String))
    yield frequencies.group_by("word").agg(
        pl.col("count").sum(), pl.col("per_million").round_sig_figs(3)
    )
    number = pl.col("neighbor").cast(pl.Enum(listed)).to_physical()
    by_slice = neighbors.group_by("word", "slice", maintain_order=True).agg(nearest=number)
    yield by_slice.group_by("word").agg(neighbors=pl.struct("slice", "nearest"))
    yield snippets.group_by("word").agg(
        snippets=pl.struct("is_late", "slice", "document_id", "snippet")
    )
