"""Finds the uses of words in an indexed corpus, and quotes them as the source spelt them.

A use is known by its `place` in the ids file.
"""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.corpus.corpus import Corpus, Selection, read_repeats
from semwarehouse_ingestion.corpus.texts import Texts
from semwarehouse_ingestion.engine.scans import Part, Records, Scan
from semwarehouse_ingestion.records import Integers, TokenStream
from semwarehouse_ingestion.slicing import Slice, slice_numbers
from semwarehouse_ingestion.text.snippets import around
from semwarehouse_ingestion.text.tokens import locate_tokens

Ids = NDArray[np.int32]

TOKENS_PER_BATCH = 100_000
WIDTH = 80
QUOTE = dict.fromkeys(["left", "match", "right"], pl.String)


def find(corpus: Corpus, phrases: Sequence[Sequence[int]]) -> tuple[Integers, Integers]:
    """The places where any of the phrases begins, ascending, and how many tokens it has there."""

    def places_of(phrase: Sequence[int]) -> Integers:
        if len(phrase) == 1:
            return corpus.places_of(phrase[0])
        rarest = int(np.argmin(corpus.words()["count"].to_numpy()[list(phrase)]))
        places = corpus.places_of(phrase[rarest]) - rarest
        places = places[_begins(np.asarray(corpus.ids), places, phrase)]
        ends = corpus.scan().select("end").collect()["end"].sort().to_numpy()
        return places[places + len(phrase) <= ends[ends.searchsorted(places, "right")]]

    found = list(map(places_of, phrases))
    if len(phrases) == 1:
        return found[0], np.broadcast_to(len(phrases[0]), len(found[0]))
    places, tokens = np.concatenate(found), np.repeat([*map(len, phrases)], [*map(len, found)])
    order = np.argsort(places, kind="stable")
    return places[order], tokens[order]


def is_near(
    stream: TokenStream,
    places: Integers,
    tokens: Integers,
    phrases: Sequence[Sequence[int]],
    reach: int,
) -> NDArray[np.bool_]:
    """Whether one of the phrases comes within `reach` tokens of each use, in its document."""
    document = stream.ends.searchsorted(places, "right")
    starts, ends = stream.starts[document], stream.ends[document]
    found = np.zeros(len(places), bool)
    for phrase, gap in product(phrases, range(reach)):
        for near in (places - gap - len(phrase), places + tokens + gap):
            inside = (starts <= near) & (near + len(phrase) <= ends)
            found |= inside & _begins(np.asarray(stream.ids), near, phrase)
    return found


def _begins(ids: Ids, places: Integers, phrase: Sequence[int]) -> NDArray[np.bool_]:
    found = (places >= 0) & (places + len(phrase) <= len(ids))
    for step, word in enumerate(phrase):
        found &= ids.take(places + step, mode="clip") == word
    return found


def uses_at(corpus: Corpus, places: Integers, tokens: int = 1) -> pl.DataFrame:
    """A row for each place, with its `document_id` and what `quote` needs."""
    name = pl.col("id").alias("document_id")
    documents = corpus.documents(Selection(), name, "shard", "shard_row").sort("start")
    rows = documents["start"].to_numpy().searchsorted(places, "right") - 1
    return documents[rows].with_columns(place=places, tokens=tokens)


def quote(texts: Texts, uses: pl.DataFrame, width: int = WIDTH) -> pl.DataFrame:
    """The uses with their `match`, and up to `width` characters to its `left` and `right`.

    A use has a `place`, a length in `tokens`, and its document's `start`, `shard` and `shard_row`.
    """
    numbered = uses.select("start", "place", "tokens", "shard").with_row_index("line")
    by_shard = numbered.sort("shard", "place")
    documents = uses.select("start", "shard", "shard_row").unique().sort("shard", "start")
    parts = [pl.DataFrame(schema=QUOTE)]
    for batch in texts.of(documents):
        here = by_shard.filter(pl.col("shard").is_between(batch["shard"][0], batch["shard"][-1]))
        start, place, tokens = here.select("start", "place", "tokens").to_numpy().T
        order = batch["start"].arg_sort().to_numpy()
        rows: Integers = order[batch["start"].to_numpy().searchsorted(start, sorter=order)]
        spans, whole = locate_tokens(batch["text"], texts.settings), batch["text"].to_list()
        first = spans["row"].to_numpy().searchsorted(rows) + place - start
        found = zip(rows, spans["start"][first], spans["end"][first + tokens - 1], strict=True)
        quotes = [around(whole[row], begin, end, width) for row, begin, end in found]
        parts.append(pl.DataFrame(quotes, QUOTE, orient="row"))
    return uses.hstack(pl.concat(parts)[by_shard["line"].arg_sort()])


def scan_first_uses(
    part: Part,
    corpus: Corpus,
    slices: list[Slice] | None,
    words: pl.Series,
    most: int,
    repeats: Path | None,
) -> Records:
    """For each slice, or else for all text: each word's first use in its first `most` documents,
    as their rows and the places. Repeated passages are passed over if their folder is given."""
    wanted = corpus.words()["word"].is_in(words.implode()).to_numpy() * np.int64(most)
    documents = corpus.documents(Selection())
    numbers = slice_numbers(documents, slices) if slices else np.zeros(len(documents), np.int64)
    stream, bits = corpus.stream(documents), read_repeats(repeats) if repeats else None
    for number, rows in part.by_cell(stream, numbers):
        found, places = _first_uses(stream.select(rows), wanted, bits)
        yield number, (rows[found], places, np.asarray(stream.ids)[places])


def first_uses(scan: Scan, most: int) -> pl.DataFrame:
    """The `row`, `place`, `id` and `slice` of those that `scan_first_uses` found, of all parts."""
    found = pl.concat(
        pl.DataFrame(list(record), ["row", "place", "id"], orient="col").with_columns(slice=number)
        for number, records in scan
        for record in records
    )
    return found.filter(pl.int_range(pl.len()).over("slice", "id") < most)


def usages(texts: Texts, slices: list[Slice], uses: pl.DataFrame) -> pl.DataFrame:
    """Quotes what `first_uses` gave."""
    corpus, name = texts.corpus, pl.col("id").alias("document_id")
    picks = corpus.documents(Selection(), "shard", "shard_row", name)[uses["row"]].with_columns(
        slice=pl.Series([slice_.label for slice_ in slices]).gather(uses["slice"]),
        word=corpus.words()["word"].gather(uses["id"]),
        place=uses["place"],
        tokens=1,
    )
    quoted = quote(texts, picks).with_columns(
        snippet=pl.concat_str("left", "match", "right"),
        match_start=pl.col("left").str.len_chars().cast(pl.Int32),
    )
    example = pl.int_range(1, pl.len() + 1).over("word", "slice").alias("example")
    return quoted.sort("word", "document_id", "snippet").select(
        "word", "slice", example, "document_id", "snippet", "match", "match_start"
    )


def _first_uses(
    stream: TokenStream, wanted: Integers, repeats: NDArray[np.uint8] | None
) -> tuple[Integers, Integers]:
    wanted = wanted.copy()
    ends = np.cumsum(stream.ends - stream.starts)
    documents, uses, offset = [], [], 0
    for _, ids in stream.chunks(TOKENS_PER_BATCH):
        found = np.flatnonzero(wanted[ids])
        in_document = np.searchsorted(ends, found + offset, side="right")
        places = found + offset + stream.ends[in_document] - ends[in_document]
        if repeats is not None:
            own = repeats[places >> 3] >> (places & 7) & 1 == 0
            found, in_document, places = found[own], in_document[own], places[own]
        pairs = ids[found].astype(np.int64) * len(ends) + in_document
        distinct, firsts = np.unique(pairs, return_index=True)
        word, document = np.divmod(distinct, len(ends))
        taken = np.arange(len(word)) - np.searchsorted(word, word) < wanted[word]
        np.subtract.at(wanted, word[taken], 1)
        documents.append(document[taken])
        uses.append(places[firsts[taken]])
        offset += len(ids)
    return np.concatenate(documents), np.concatenate(uses)
