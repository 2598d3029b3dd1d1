"""Finds the uses of words in an indexed corpus, and quotes them as the source spelt them.

A use is known by its `place` in the ids file.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.corpus.corpus import Corpus, Selection, read_repeats
from semwarehouse_ingestion.corpus.texts import Texts, locate
from semwarehouse_ingestion.engine.scans import Part, Records, Scan
from semwarehouse_ingestion.records import Integers, TokenStream
from semwarehouse_ingestion.slicing import Slice, slice_numbers
from semwarehouse_ingestion.text.scanning import scan
from semwarehouse_ingestion.text.snippets import around
from semwarehouse_ingestion.text.tokens import prepare_texts

Ids = NDArray[np.int32]

# After the first batch, only rare words are still wanted.
TOKENS_PER_BATCH = 40_000
WIDTH = 80
QUOTE = dict.fromkeys(["left", "match", "right"], pl.String)
ALPHANUMERIC = r"[\p{L}\p{N}]"
# The comma of 5,000, neither side of which is a number of its own.
WITHIN_NUMBER = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
NO_SPAN = -1


class Uses(NamedTuple):
    """Ascending places, each with its length in tokens."""

    places: Integers
    tokens: Integers
    # Where a use has more than its tokens: its first character in the document's text, and its end.
    spans: Integers

    @classmethod
    def of(cls, places: Integers, tokens: Integers) -> "Uses":
        return cls(places, tokens, np.broadcast_to(NO_SPAN, (len(places), 2)))

    @classmethod
    def joined(cls, parts: Sequence["Uses"]) -> "Uses":
        if len(parts) == 1:
            return parts[0]
        whole = cls(*map(np.concatenate, zip(*parts, strict=True)))
        return whole.take(np.argsort(whole.places, kind="stable"))

    def take(self, chosen: Integers | NDArray[np.bool_]) -> "Uses":
        return Uses(*(column[chosen] for column in self))


def find(corpus: Corpus, phrases: Sequence[Sequence[int]]) -> Uses:
    """The uses of any of these runs of word ids."""

    def places_of(phrase: Sequence[int]) -> Integers:
        if len(phrase) == 1:
            return corpus.places_of(phrase[0])
        rarest = int(np.argmin(corpus.words()["count"].to_numpy()[list(phrase)]))
        places = corpus.places_of(phrase[rarest]) - rarest
        places = places[_begins(np.asarray(corpus.ids), places, phrase)]
        ends = corpus.scan().select("end").collect()["end"].sort().to_numpy()
        return places[places + len(phrase) <= ends[ends.searchsorted(places, "right")]]

    found = ((places_of(phrase), len(phrase)) for phrase in phrases)
    return Uses.joined([Uses.of(at, np.broadcast_to(size, len(at))) for at, size in found])


def find_in_text(texts: Texts, documents: pl.DataFrame, pieces: pl.DataFrame) -> Uses:
    """The uses in these documents of a phrase of `pieces_of`, of which some are not tokens.

    Their `place` is that of their first token, or else of the next one. It is in the document.
    """
    words, found = pieces["word"].to_list(), [Uses.of(np.empty(0, int), np.empty(0, int))]
    others = pieces.filter(~pl.col("is_word"))["form"]
    alone = [
        rf"(^|\D){text}(\D|$)" if form[0].isdigit() else rf"(?i)(^|\PL){text}(\PL|$)"
        for form, text in zip(others, others.str.escape_regex(), strict=True)
    ]
    for batch in texts.of(documents.sort("shard", "start"), "spans"):
        if len(batch := batch.filter(pl.col("text").str.contains(each) for each in alone)):
            found.append(_uses_in_batch(batch, words, texts.settings))
    return Uses.joined(found)


def pieces_of(typed: str, settings: TextSettings) -> pl.DataFrame:
    """Its words, and its numbers and lone letters, which are not `is_word` and are not indexed."""
    scanned = scan(prepare_texts(pl.Series([typed]), settings), settings, ALPHANUMERIC)
    return scanned.pieces[scanned.piece_ids]


def _uses_in_batch(batch: pl.DataFrame, words: list[str], settings: TextSettings) -> Uses:
    scanned = scan(batch["text"], settings, ALPHANUMERIC)
    spans, spelt = scanned.spans(), scanned.column("word")
    phrase = [(spelt.shift(-step) == word).fill_null(False) for step, word in enumerate(words)]
    first = pl.select(pl.all_horizontal(phrase)).to_series().arg_true().to_numpy().astype(np.int64)
    rows = spans.firsts.searchsorted(first, "right") - 1
    starts, ends = spans.starts[first], spans.ends[first + len(words) - 1]
    whole = " ".join(batch["text"])
    is_cut = [
        any(WITHIN_NUMBER.match(whole, at) for at in (max(start - 1, 0), end))
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True)
    ]
    kept = (first + len(words) <= spans.firsts[rows + 1]) & ~np.array(is_cut, bool)
    rows, starts, ends = rows[kept], starts[kept], ends[kept]
    tokens = locate(batch, settings)
    first = tokens.ends.searchsorted(starts, "right")
    lengths = tokens.starts.searchsorted(ends) - first
    places = batch["start"].to_numpy()[rows] + first - tokens.firsts[rows]
    places = np.minimum(places, batch["end"].to_numpy()[rows] - 1)
    return Uses(places, lengths, np.column_stack([starts, ends]) - spans.origins[rows, None])


def is_near(uses: Uses, others: Uses, document_ends: Integers, reach: int) -> NDArray[np.bool_]:
    """Whether one of the others comes within `reach` tokens of each use, in its document."""

    def edges(of: Uses) -> tuple[Integers, Integers]:
        # A gap between the documents keeps them out of each other's reach.
        starts = of.places + reach * document_ends.searchsorted(of.places, "right")
        return starts, starts + of.tokens

    def any_from(places: Integers, first: Integers) -> NDArray[np.bool_]:
        return np.asarray(places.searchsorted(first + reach) > places.searchsorted(first))

    (starts, ends), (other_starts, other_ends) = edges(uses), edges(others)
    return any_from(other_starts, ends) | any_from(np.sort(other_ends), starts - reach + 1)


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
    If it has a `span`, that is what is matched.
    """
    span = "span" if "span" in uses.columns else pl.lit([NO_SPAN] * 2, pl.Array(pl.Int64, 2))
    numbered = uses.select("start", "place", "tokens", "shard", span=span).with_row_index("line")
    by_shard = numbered.sort("shard", "place")
    documents = uses.select("start", "shard", "shard_row").unique().sort("shard", "start")
    parts = [pl.DataFrame(schema=QUOTE)]
    for batch in texts.of(documents, "spans"):
        here = by_shard.filter(pl.col("shard").is_between(batch["shard"][0], batch["shard"][-1]))
        start, place, tokens = here.select("start", "place", "tokens").to_numpy().T
        order = batch["start"].arg_sort().to_numpy()
        rows: Integers = order[batch["start"].to_numpy().searchsorted(start, sorter=order)]
        spans, given = locate(batch, texts.settings), here["span"].to_numpy()
        first = spans.firsts[rows] + place - start
        found = spans.edges.take(np.c_[2 * first, 2 * (first + tokens) - 1], mode="clip")
        edges = np.where(given == NO_SPAN, found - spans.origins[rows, None], given)
        parts.append(around(batch["text"], rows, edges, width))
    return uses.hstack(pl.concat(parts, rechunk=True)[by_shard["line"].arg_sort()])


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


def first_uses(scanned: Scan, most: int) -> pl.DataFrame:
    """The `row`, `place`, `id` and `slice` of those that `scan_first_uses` found, of all parts."""
    found = pl.concat(
        pl.DataFrame(list(record), ["row", "place", "id"], orient="col").with_columns(slice=number)
        for number, records in scanned
        for record in records
    )
    found = found.sort("slice", "id", maintain_order=True)
    return found.filter(place_in_run("slice", "id") < most)


def usages(texts: Texts, slices: list[Slice], uses: pl.DataFrame) -> pl.DataFrame:
    """Quotes what `first_uses` gave."""
    corpus, name = texts.corpus, pl.col("id").alias("document_id")
    documents = corpus.documents(Selection(), "shard", "shard_row", name)
    # Ranks are far quicker to sort than names.
    rows, row_of_use = np.unique(uses["row"].to_numpy(), return_inverse=True)
    ranks = documents["document_id"].gather(rows).rank("ordinal")
    uses = uses.sort("id", "slice", ranks.gather(row_of_use))
    picks = documents[uses["row"]].with_columns(uses["place"], tokens=1)
    return quote(texts, picks).select(
        word=corpus.words()["word"].gather(uses["id"]),
        slice=pl.Series([slice_.label for slice_ in slices]).gather(uses["slice"]),
        example=uses.select(place_in_run("id", "slice") + 1).to_series(),
        document_id="document_id",
        snippet=pl.concat_str("left", "match", "right"),
        match="match",
        match_start=pl.col("left").str.len_chars().cast(pl.Int32),
    )


def place_in_run(*columns: str) -> pl.Expr:
    """From 0, among adjacent rows that agree in the columns. A window takes ten times as long."""
    row = pl.int_range(pl.len())
    is_first = pl.any_horizontal(pl.col(c).ne_missing(pl.col(c).shift()) for c in columns)
    return row - (row * is_first).cum_max()


def _first_uses(
    stream: TokenStream, wanted: Integers, repeats: NDArray[np.uint8] | None
) -> tuple[Integers, Integers]:
    wanted, is_wanted, left = wanted.copy(), wanted > 0, wanted.sum()
    ends = np.cumsum(stream.ends - stream.starts)
    documents, uses, offset = [], [], 0
    for _, ids in stream.chunks(TOKENS_PER_BATCH):
        found = np.flatnonzero(is_wanted.take(ids))
        document = np.searchsorted(ends, found + offset, side="right")
        places = found + offset + stream.ends[document] - ends[document]
        # With its number below it, a word needs only a plain sort, far quicker than a stable one.
        keys = (ids[found].astype(np.int64) << 32) + np.arange(len(found))
        if repeats is not None:
            keys = keys[repeats[places >> 3] >> (places & 7) & 1 == 0]
        keys.sort()
        word, use = keys >> 32, keys & (2**32 - 1)
        is_first = np.diff(word * len(ends) + document[use], prepend=-1) > 0
        word, use = word[is_first], use[is_first]
        taken = np.arange(len(word)) - np.searchsorted(word, word) < wanted[word]
        np.subtract.at(wanted, word[taken], 1)
        is_wanted[word] = wanted[word] > 0
        documents.append(document[use[taken]])
        uses.append(places[use[taken]])
        offset, left = offset + len(ids), left - taken.sum()
        if not left:
            break
    return np.concatenate(documents), np.concatenate(uses)
