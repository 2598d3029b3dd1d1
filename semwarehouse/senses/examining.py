"""Finds any word's senses on request, and writes nothing.

The functions and the SQL are those of a build, so the figures are those that storing would give.
"""

from pathlib import Path

import duckdb
import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from semwarehouse import catalog
from semwarehouse.building.loading import load_staging
from semwarehouse.database import Database
from semwarehouse.options import Term
from semwarehouse.senses.requests import no_such_sense, tokens_of, too_rare
from semwarehouse.usages import open_texts, slices_of
from semwarehouse_ingestion.analyses.analysis import Tables
from semwarehouse_ingestion.analyses.design.sample import Sample
from semwarehouse_ingestion.analyses.senses.assigning import most_probable, rows_of_parts
from semwarehouse_ingestion.analyses.senses.clustering import Floats
from semwarehouse_ingestion.analyses.senses.encoders import CorpusEncoder, ids_of, whole_stream
from semwarehouse_ingestion.analyses.senses.fitting import Fitted, Inputs, fit_words
from semwarehouse_ingestion.analyses.senses.measuring import assign, measure_words
from semwarehouse_ingestion.analyses.senses.state import CORPUS, MIN_USES
from semwarehouse_ingestion.analyses.senses.uses import uses_at
from semwarehouse_ingestion.corpus.corpus import Selection
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.records import Integers
from semwarehouse_ingestion.slicing import slice_numbers

VIEWS = ("senses", "sense_shares", "sense_trends", "sense_usages")
USES_PER_BATCH = 20_000


class Examined(Database):
    """The views of senses for one word, in memory. The queries of sql/senses run on it."""

    def __init__(self, tables: Tables) -> None:
        self._connection = duckdb.connect(config={"threads": 1})
        self._connection.execute("create schema staging")
        scripts = catalog.upstream(VIEWS)
        load_staging(self._connection, tables, [s for s in scripts if s.is_loaded])
        for script in scripts:
            if not script.is_loaded:
                self._connection.execute(script.sql)


def examined(database: Database, model: str, word: str) -> Database:
    """For a token that has no stored senses. One that is too rare is an error that says so."""
    inputs, encoder = open_inputs(database, model)
    # Threaded BLAS sums in another order than a build's.
    with threadpool_limits(1):
        fitted = {word: _fit(inputs, encoder, word)}
        found = measure_words(inputs, encoder, fitted, {}, encoder.scan(inputs.corpus, [word]))
    given = {"model": pl.lit(model), "encoder": pl.lit(CORPUS)}
    tables: Tables = {name: [rows.with_columns(**given)] for name, rows in found.tables.items()}
    unstored = {"in_family": pl.lit(False), "space_folder": pl.lit(""), "fitted_folder": pl.lit("")}
    own = found.tables["senses"].with_columns(**given, **unstored)
    tables["senses"] = [database.select("sense_family", model=model), own]
    tables["slices"] = [database.sql("from staging.slices where model = ?", [model])]
    return Examined(tables)


def uses_of_sense(
    database: Database, model: str, word: Term, sense: int
) -> tuple[Integers, Floats]:
    """Every place where the word most probably has this sense, ascending, and that probability."""
    database.require_text("--sense", model)
    token, *others = tokens_of(database, model, word, None)
    if others:
        raise SemwarehouseError("--sense is a sense of one word. Name one word.")
    inputs, encoder = open_inputs(database, model)
    stored = database.select("sense_parts", model=model, encoder=CORPUS, word=token)
    with threadpool_limits(1):
        if len(stored):
            encoder = CorpusEncoder(database.folder / stored["space_folder"][0])
            fitted = Fitted.read(database.folder / stored["fitted_folder"][0], [token])[token]
        else:
            fitted = _fit(inputs, encoder, token)
        groups = stored["parts"].to_list() or [[part] for part in fitted.parts]
        numbers = [parts[0] + 1 for parts in groups]
        if sense not in numbers:
            raise no_such_sense(database, token, sense, numbers)
        places, confidences = _all_uses(inputs, encoder, token, fitted)
    rows, confidence = most_probable(confidences, rows_of_parts(groups))
    kept = np.flatnonzero(rows == numbers.index(sense))
    kept = kept[np.argsort(places[kept])]
    return places[kept], confidence[kept]


def open_inputs(database: Database, model: str) -> tuple[Inputs, CorpusEncoder]:
    database.require_text("Finding senses", model)
    texts, rows = open_texts(database, model), database.select("sense_inputs", model=model)
    folders: list[Path] = [database.folder / name for row in rows.rows() for name in row]
    if not folders or not all(folder.is_dir() for folder in folders):
        raise SemwarehouseError(
            f"Finding senses needs the senses and cache folders that the build left in "
            f"{database.folder}. `semwarehouse upgrade` makes them again."
        )
    space, sample, base, stop_words = folders
    slices = slices_of(database, model)
    inputs = Inputs(Sample(texts.corpus, sample), texts, slices, base, stop_words)
    return inputs, CorpusEncoder(space)


def _fit(inputs: Inputs, encoder: CorpusEncoder, word: str) -> Fitted:
    if (count := int(inputs.corpus.words().filter(word=word)["count"].sum())) < MIN_USES:
        raise SemwarehouseError(too_rare({word: count}))
    return fit_words(inputs, encoder, [word], {}, encoder.scan(inputs.corpus, [word]))[word]


def _all_uses(
    inputs: Inputs, encoder: CorpusEncoder, word: str, fitted: Fitted
) -> tuple[Integers, Floats]:
    """Their places, and [use, part]. Those past the cap are judged by the same mixture."""
    corpus = inputs.corpus
    slices = slice_numbers(corpus.documents(Selection()), inputs.slices)
    (encoded,) = encoder.encode(corpus, encoder.scan(corpus, [word]))
    assignment = assign(inputs, slices, inputs.sample.repeats(), fitted, encoded)
    stream = whole_stream(corpus)
    every = corpus.places_of(ids_of(corpus, [word]).item())
    rest = uses_at(stream, every[~np.isin(every, encoded.uses.places)])
    likelihoods = [assignment.likelihoods]
    if (mixture := assignment.mixture) is None:
        likelihoods.append(np.ones((len(rest.places), 1)))
    else:
        describe = encoder.describer(corpus)
        for first in range(0, len(rest.places), USES_PER_BATCH):
            vectors = describe(rest.take(slice(first, first + USES_PER_BATCH)).windows(stream))
            likelihoods.append(mixture.likelihoods(vectors, np.zeros(len(vectors), np.float32)))
    of_uses = np.concatenate([assignment.slices, slices[rest.documents]])
    confidences = assignment.confidences(np.concatenate(likelihoods), of_uses)
    return np.concatenate([encoded.uses.places, rest.places]), confidences
