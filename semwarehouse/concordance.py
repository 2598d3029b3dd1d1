"""Every use of a word or phrase in a model's corpus, as lines of a concordance."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypedDict, Unpack

import numpy as np
import polars as pl

from semwarehouse.conditions import rows_where
from semwarehouse.database import Database
from semwarehouse.options import Term
from semwarehouse.usages import open_texts, slices_of
from semwarehouse_ingestion.checks import choice, whole_number
from semwarehouse_ingestion.corpus import concordance
from semwarehouse_ingestion.corpus.columns import public_names
from semwarehouse_ingestion.corpus.concordance import Uses
from semwarehouse_ingestion.corpus.corpus import Selection
from semwarehouse_ingestion.corpus.texts import Texts
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.slicing import slice_numbers
from semwarehouse_ingestion.stats.arrays import Floats
from semwarehouse_ingestion.text.tokens import fold, prepare_texts, tokenize

SORTS = ("time", "left", "right")
LINE = ("slice", "date", "document_id", "left", "match", "right", "place")
# The first columns of the documents view.
DOCUMENT = {
    "id": pl.col("document_id"),
    "date": pl.col("date"),
    "year": pl.col("date").dt.year(),
    "slice": pl.col("slice"),
    "tokens": pl.col("end") - pl.col("start"),
}
NEAR_TOKENS = 5
SORTED_TOKENS = 3
PASSAGE_WIDTH = 1000
LINES_PER_BATCH = 200_000
MAX_NUMBER = 2**62
MAX_YEAR = 99_999
# The comma of 5,000 parts nothing.
SEPARATOR = re.compile(r"\||(?<!\d),|,(?!\d{3}(?!\d))")


class ConcordanceOptions(TypedDict, total=False):
    since: int | None
    until: int | None
    slice: str | int | None
    where: str | None
    near: Term | None
    sense: int | None
    sort: str | None
    sample: int | None
    model: str | None


@dataclass(frozen=True)
class Lines:
    """The uses that a search found. Text is read only for the page that is asked for."""

    texts: Texts
    found: Uses
    # The earliest first, each with its `uses` from the `first` of `found` on.
    documents: pl.DataFrame
    column_names: list[str]
    # Lines are numbered through the documents. This lists them, unless all are shown in turn.
    order: Integers | None = None
    # For each place, the probability of the sense that was asked for.
    confidences: Floats | None = None

    @property
    def total(self) -> int:
        return int(self.documents["uses"].sum()) if self.order is None else len(self.order)

    def page(self, offset: int = 0, limit: int | None = None) -> pl.DataFrame:
        """The columns of LINE, `confidence` for a sense, and then the document's."""
        lines = concordance.quote(self.texts, self.uses(offset, limit))
        own = LINE if self.confidences is None else (*LINE, "confidence")
        names = public_names(self.column_names, own)
        columns = zip(self.texts.corpus.columns(), names, strict=True)
        return lines.select(own).hstack([c.gather(lines["row"]).alias(n) for c, n in columns])

    def pages(self, offset: int = 0, limit: int | None = None) -> Iterator[pl.DataFrame]:
        """The rows of `page` in parts, of which there is at least one."""
        lines = self._numbers(offset, limit)
        for first in range(0, max(len(lines), 1), LINES_PER_BATCH):
            yield self.page(offset + first, len(lines[first : first + LINES_PER_BATCH]))

    def uses(self, offset: int = 0, limit: int | None = None) -> pl.DataFrame:
        shown = self._numbers(offset, limit)
        lines = np.arange(shown.start, shown.stop)
        lines = lines if self.order is None else self.order[lines]
        ends = self.documents["uses"].cum_sum().to_numpy()
        rows = ends.searchsorted(lines, side="right")
        documents = self.documents[rows]
        index = (documents["first"] + documents["uses"]).to_numpy() + lines - ends[rows]
        if self.confidences is not None:
            documents = documents.with_columns(confidence=self.confidences[index])
        places, tokens, spans = self.found.take(index)
        span = pl.Series(spans, dtype=pl.Array(pl.Int64, 2))
        return documents.with_columns(place=places, tokens=tokens, span=span)

    def counts(self, column: str) -> pl.DataFrame:
        """The number of `lines` for each `value` of a column of the source, the greatest first."""
        place = self.column_names.index(choice("The column", column, self.column_names))
        values = self.texts.corpus.columns().to_series(place).gather(self.documents["row"])
        uses = pl.DataFrame({"value": values.cast(pl.String), "lines": self.documents["uses"]})
        counts = uses.drop_nulls().group_by("value").sum()
        return counts.sort("lines", "value", descending=[True, False])

    def _numbers(self, offset: int, limit: int | None) -> range:
        rest = range(self.total)[whole_number("offset", offset, 0, MAX_NUMBER) :]
        return rest if limit is None else rest[: whole_number("--limit", limit, 0, MAX_NUMBER)]


def search(database: Database, word: Term, **options: Unpack[ConcordanceOptions]) -> Lines:
    if unknown := options.keys() - ConcordanceOptions.__annotations__.keys():
        raise TypeError(f"concordance() got an unexpected keyword argument {min(unknown)!r}")
    model = database.model(options.get("model"))
    database.require_text("concordance", model)
    texts = open_texts(database, model)
    sense, confidences = options.get("sense"), None
    sorts = SORTS if sense is None else ("confidence", *SORTS)
    sort = choice("--sort", options.get("sort") or sorts[0], sorts)
    documents = _documents(database, model, texts)
    found = _find(database, model, texts, documents, word, options)
    if sense is not None:
        from semwarehouse.senses.examining import uses_of_sense

        places, of_places = uses_of_sense(database, model, word, sense)
        found = found.take(np.isin(found.places, places))
        confidences = of_places[places.searchsorted(found.places)].astype(np.float64)
    first = found.places.searchsorted(documents["start"].to_numpy())
    documents = documents.with_columns(first=first, uses=np.diff(first, append=len(found.places)))
    names = public_names(texts.corpus.column_names())
    documents = _chosen(database, model, documents.filter(pl.col("uses") > 0), options)
    if (where := options.get("where")) is not None:
        columns = zip(texts.corpus.columns(), names, strict=True)
        table = documents.select(**DOCUMENT)
        table = table.hstack([c.gather(documents["row"]).alias(name) for c, name in columns])
        documents = documents[rows_where(where, table)]
    documents = documents.sort("date", "document_id", "row")
    lines = Lines(texts, found, documents, names, confidences=confidences)
    if (sample := options.get("sample")) is not None:
        size = min(whole_number("--sample", sample, 1, MAX_NUMBER), lines.total)
        drawn = np.random.default_rng(0).choice(lines.total, size, replace=False)
        lines = replace(lines, order=np.sort(drawn))
    if sort == "confidence":
        order = np.argsort(-lines.uses()["confidence"].to_numpy(), kind="stable")
        return replace(lines, order=order if lines.order is None else lines.order[order])
    return lines if sort == "time" else _alphabetical(lines, sort)


def passage(
    database: Database,
    place: int,
    tokens: int = 1,
    model: str | None = None,
    span: tuple[int, int] | None = None,
) -> tuple[str, str, str]:
    """The text before a line's `place`, its match of so many `tokens` or with this `span` of
    characters, and the text after."""
    texts = open_texts(database, database.model(model))
    places = np.array([whole_number("place", place, 0, MAX_NUMBER)])
    use = concordance.uses_at(texts.corpus, places, whole_number("tokens", tokens, 1, 10**6))
    if place + tokens > use["end"].item():
        raise SemwarehouseError(f"No line is at place {place}. Search again.")
    if span is not None:
        use = use.with_columns(span=pl.Series([span], dtype=pl.Array(pl.Int64, 2)))
    left, match, right = concordance.quote(texts, use, PASSAGE_WIDTH).row(0)[-3:]
    return left, match, right


def _uses(
    database: Database, model: str, texts: Texts, documents: pl.DataFrame, term: Term
) -> Uses:
    """Of any member of the term. Words that the build did not join are still a phrase."""
    typed = SEPARATOR.split(term if isinstance(term, str) else "|".join(term))
    words, settings = texts.corpus.words()["word"], texts.settings
    phrases, unindexed, unknown = set(), {}, []
    for member in typed:
        spelt = member.replace("_", " ")
        tokens = [fold(member, settings, texts.token_folders)]
        if tokens[0] not in words:
            pieces = concordance.pieces_of(spelt, settings)
            if not pieces["is_word"].all():
                unindexed[tuple(pieces["word"])] = pieces
                continue
            prepared = prepare_texts(pl.Series([spelt]), settings)
            tokens = tokenize(prepared, settings)[0].to_list() or tokens
        ids = [words.index_of(token) for token in tokens]
        unknown += [token for token, id_ in zip(tokens, ids, strict=True) if id_ is None]
        if None not in ids:
            phrases.add(tuple(id_ or 0 for id_ in ids))
    if any(unknown) or not (phrases or unindexed):
        missing = next(filter(None, unknown), "")
        # This raises first wherever it can suggest close spellings.
        database.select("known_terms", model=model, first=missing, second=missing, third=missing)
        raise SemwarehouseError(f'Unknown word "{missing}": it does not occur in the corpus.')
    found = [concordance.find(texts.corpus, sorted(phrases))] if phrases else []
    for pieces in unindexed.values():
        found.append(concordance.find_in_text(texts, _having(texts, documents, pieces), pieces))
    return Uses.joined(found)


def _having(texts: Texts, documents: pl.DataFrame, pieces: pl.DataFrame) -> pl.DataFrame:
    """The documents that have the rarest of the words, unless a joined phrase could hide it."""
    words = texts.corpus.words().with_row_index("id")
    words = words.filter(pl.col("word").is_in(pieces.filter("is_word")["word"].implode()))
    if texts.settings.phrases or words.is_empty():
        return documents
    places = texts.corpus.places_of(words.sort("count")["id"][0])
    return documents[np.unique(documents["end"].to_numpy().searchsorted(places, "right"))]


def _documents(database: Database, model: str, texts: Texts) -> pl.DataFrame:
    name = pl.col("id").alias("document_id")
    documents = texts.corpus.documents(Selection(), name, "shard", "shard_row")
    slices = slices_of(database, model)
    labels = pl.Series([slice_.label for slice_ in slices]).gather(slice_numbers(documents, slices))
    return documents.with_columns(slice=labels).with_row_index("row").sort("start")


def _find(
    database: Database,
    model: str,
    texts: Texts,
    documents: pl.DataFrame,
    word: Term,
    options: ConcordanceOptions,
) -> Uses:
    uses = _uses(database, model, texts, documents, word)
    if (near := options.get("near")) is not None:
        others, ends = _uses(database, model, texts, documents, near), documents["end"].to_numpy()
        uses = uses.take(concordance.is_near(uses, others, ends, NEAR_TOKENS))
    return uses


def _chosen(
    database: Database, model: str, documents: pl.DataFrame, options: ConcordanceOptions
) -> pl.DataFrame:
    since, until = options.get("since"), options.get("until")
    first = -MAX_YEAR if since is None else whole_number("--since", since, -MAX_YEAR, MAX_YEAR)
    last = MAX_YEAR if until is None else whole_number("--until", until, first, MAX_YEAR)
    if (label := options.get("slice")) is not None:
        choice("--slice", str(label), [slice_.label for slice_ in slices_of(database, model)])
        documents = documents.filter(slice=str(label))
    return documents.filter(pl.col("date").dt.year().is_between(first, last))


def _alphabetical(lines: Lines, side: str) -> Lines:
    """By the tokens on one side, the nearest first."""
    corpus = lines.texts.corpus
    ids, rank = corpus.stream(lines.documents).ids, corpus.words()["word"].rank("dense").to_numpy()
    keys = np.zeros((SORTED_TOKENS, lines.total), np.uint32)
    for first in range(0, lines.total, LINES_PER_BATCH):
        uses = lines.uses(first, LINES_PER_BATCH).select("place", "tokens", "start", "end")
        place, tokens, start, end = uses.to_numpy().T
        steps = np.arange(SORTED_TOKENS)[::-1, None]
        near = place - 1 - steps if side == "left" else place + tokens + steps
        inside = (start <= near) & (near < end)
        keys[:, first : first + len(uses)] = rank[ids.take(near, mode="clip")] * inside
    order = np.lexsort(keys)
    return replace(lines, order=order if lines.order is None else lines.order[order])
