"""Stored texts to their tokens. Rules run once on each distinct chunk, a thirteenth of them all."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl
import pyarrow as pa

from semwarehouse_ingestion.config import TextSettings
from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.series import Ids, as_lists, encode, flatten
from semwarehouse_ingestion.text.folding import fold_pieces, standardize
from semwarehouse_ingestion.text.pieces import BOUNDARY, cut, is_word
from semwarehouse_ingestion.text.spans import Spans


@dataclass(frozen=True)
class Tokens:
    # The distinct runs of text between spaces, and which of them stands at each place.
    chunks: pl.Series
    chunk_ids: Ids
    # The first place of each text, and the end of the last.
    text_starts: Integers
    # The pieces of the distinct chunks: `start`, `end`, `form`, `word`, `is_word`, `in_capitals`.
    pieces: pl.DataFrame
    # For each token, its row of `pieces` and its place. A phrase also has a last place.
    piece_ids: Ids
    places: Ids
    last_places: Ids

    def where(self, kept: Integers) -> "Tokens":
        return replace(
            self,
            piece_ids=self.piece_ids[kept],
            places=self.places[kept],
            last_places=self.last_places[kept],
        )

    def with_pieces(self, tokens: Integers, pieces: pl.DataFrame) -> "Tokens":
        """The same, but that each of `tokens` has a new piece."""
        ids = self.piece_ids.copy()
        ids[tokens] = len(self.pieces) + np.arange(len(pieces))
        pieces = pl.concat([self.pieces, pieces.select(self.pieces.columns)], rechunk=True)
        return replace(self, piece_ids=ids, pieces=pieces)

    def column(self, name: str) -> pl.Series:
        return self.pieces[name].gather(self.piece_ids.view(np.uint32))

    def offsets(self) -> Integers:
        """Each text's first token, and the end of the last."""
        return np.searchsorted(self.places, self.text_starts.astype(np.int32))

    def rows(self) -> Integers:
        lengths = np.diff(self.offsets())
        return np.repeat(np.arange(len(lengths)), lengths)

    def lists(self) -> pl.Series:
        return as_lists(self.column("word"), self.offsets())

    def encoded_lists(self) -> pa.LargeListArray:
        """The same, as numbers into a dictionary of the words."""
        words, ids = encode(self.pieces["word"])
        flat = pa.DictionaryArray.from_arrays(ids[self.piece_ids], words.to_arrow(), safe=False)
        return pa.LargeListArray.from_arrays(self.offsets(), flat)

    def spans(self) -> Spans:
        widths = self.chunks.str.len_chars().to_numpy().astype(np.int64) + 1
        chunk_starts = np.zeros(len(self.chunk_ids) + 1, np.int64)
        widths.take(self.chunk_ids).cumsum(out=chunk_starts[1:])
        edges = np.column_stack([self.pieces["start"], self.pieces["end"]]).take(self.piece_ids, 0)
        edges[:, 0] += chunk_starts.take(self.places)
        edges[:, 1] += chunk_starts.take(self.last_places)
        return Spans(chunk_starts[self.text_starts], self.offsets(), edges.ravel())


def scan(prepared: pl.Series, settings: TextSettings, keep: str = "") -> Tokens:
    """The words of each text, and the other pieces whose form matches the pattern `keep`."""
    spaced = prepared.str.split(" ")
    chunks, chunk_ids = encode(flatten(spaced))
    pieces = describe_pieces(cut(chunks, settings), settings)
    pieces = pieces.filter(pl.col("is_word") | (pl.col("form").str.contains(keep) & bool(keep)))
    pieces_in = np.bincount(pieces["chunk"].to_numpy(), minlength=len(chunks)).astype(np.int32)
    counts = pieces_in.take(chunk_ids)
    places = np.repeat(np.arange(len(chunk_ids), dtype=np.int32), counts)
    # A chunk's pieces end in the table where its tokens end in the text.
    shifts = pieces_in.cumsum(dtype=np.int32).take(chunk_ids) - counts.cumsum(dtype=np.int32)
    piece_ids = shifts.take(places) + np.arange(len(places), dtype=np.int32)
    text_starts = np.append(0, np.cumsum(spaced.list.len().to_numpy(), dtype=np.int64))
    return Tokens(chunks, chunk_ids, text_starts, pieces.drop("chunk"), piece_ids, places, places)


def describe_pieces(lists: pl.Series, settings: TextSettings) -> pl.DataFrame:
    """A row for each piece that `cut` gave, with the number of its list as `chunk`."""
    distinct, ids = encode(flatten(lists))
    forms = fold_pieces(distinct, settings)
    described = pl.DataFrame(
        {
            "form": forms,
            "word": standardize(forms, settings),
            "is_word": is_word(distinct, forms, settings),
            "in_capitals": distinct.str.contains(r"^-?\p{Lu}{2}"),
        }
    )
    counts = lists.list.len().to_numpy().astype(np.int64)
    chunk = np.repeat(np.arange(len(lists)), counts)
    widths = distinct.str.replace_all(BOUNDARY, "").str.len_chars().to_numpy().astype(np.int64)[ids]
    edges = np.append(0, np.cumsum(widths))
    ends = edges[1:] - edges[np.cumsum(counts) - counts][chunk]
    took_hyphen = (distinct.str.starts_with("-") & ~forms.str.starts_with("-")).to_numpy()
    return described[ids].with_columns(
        chunk=pl.Series(chunk),
        start=pl.Series(ends - widths + took_hyphen[ids]),
        end=pl.Series(ends),
    )
