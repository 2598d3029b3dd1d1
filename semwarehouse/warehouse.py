"""The Python interface. Building, charts and gensim are imported when they are first used."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Self, Unpack

import polars as pl

from semwarehouse.concordance import ConcordanceOptions, search
from semwarehouse.database import Database, Parameters
from semwarehouse.options import (
    AddOptions,
    BuildOptions,
    Coordinates,
    FilePath,
    Files,
    ImportOptions,
    RunOptions,
    Source,
    Term,
)
from semwarehouse.panels.studies.methods import Studies
from semwarehouse.panels.summary import summary_lines, warning_lines
from semwarehouse.senses.requests import SenseRequest
from semwarehouse.share import share
from semwarehouse.usages import search_usages
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.optional import require_gensim
from semwarehouse_ingestion.printing import printable

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

    from semwarehouse.panels.plots import Plots


class Warehouse(Studies):
    """A warehouse, open for reading. Every result is a polars frame.

    A word may be a list of words, which is then one concept. `model` defaults to main, or to the
    first model where there is no main.
    """

    def __init__(self, path: FilePath) -> None:
        self._database = Database(path)

    @property
    def path(self) -> Path:
        """The warehouse's folder."""
        return self._database.file.parent

    def sql(self, query: str, params: Parameters = None) -> pl.DataFrame:
        """Run SQL. `params` fills its ? or $name placeholders."""
        return self._database.sql(query, params)

    def positions(
        self, target: Term, from_word: Term, to_word: Term, *, model: str | None = None
    ) -> pl.DataFrame:
        """Where the target lies between the two words, in each slice."""
        terms = [target, from_word, to_word, self._model(model)]
        return self._database.call("positions(?, ?, ?, model := ?)", terms)

    def trend(
        self,
        target: Term,
        from_word: Term,
        to_word: Term,
        *,
        model: str | None = None,
        since: int | None = None,
        until: int | None = None,
    ) -> pl.DataFrame:
        """Which way the target moved between the two words, and whether that is real.

        `since` and `until` limit the test to those years.
        """
        terms = [target, from_word, to_word, self._model(model)]
        macro = "trend(?, ?, ?, model := ?, since := ?, until := ?)"
        return self._database.call(macro, [*terms, since, until])

    def neighbors(self, word: Term, k: int = 10, *, model: str | None = None) -> pl.DataFrame:
        """The word's k nearest neighbours in each slice."""
        terms = [word, k, self._model(model)]
        return self._database.call("nearest(?, k := ?, model := ?)", terms)

    def drift(self, limit: int | None = None, *, model: str | None = None) -> pl.DataFrame:
        """The ranked words, from the one that changed most."""
        return self._database.select("drift", model=self._model(model), limit=limit)

    def usages(
        self, word: Term, per_slice: int | None = None, *, model: str | None = None
    ) -> pl.DataFrame:
        """A snippet from every document that has the word, or from `per_slice` in each slice.

        A passage that documents share is shown once.
        """
        return search_usages(self._database, word, per_slice, self._model(model))

    def placebo(
        self,
        *,
        by: str | None = None,
        seed: int = 0,
        model: str | None = None,
        jobs: int | None = None,
        quiet: bool = False,
    ) -> pl.DataFrame:
        """The real findings beside the false ones on dates and groups dealt at random.

        They are dealt to documents, or to whole values of the column `by`. Stores nothing.
        """
        from semwarehouse.placebo import placebo

        return placebo(self._database, by=by, seed=seed, model=model, jobs=jobs, quiet=quiet)

    def concordance(
        self,
        word: Term,
        *,
        limit: int | None = None,
        offset: int = 0,
        **options: Unpack[ConcordanceOptions],
    ) -> pl.DataFrame:
        """Every use of a word or phrase, with its context and its document's columns."""
        return search(self._database, word, **options).page(offset, limit)

    def senses(
        self,
        words: Term | None = None,
        *,
        file: FilePath | None = None,
        encoder: FilePath | None = None,
        name: Mapping[int, str] | None = None,
        merge: Sequence[int] | Sequence[Sequence[int]] | None = None,
        remove: bool = False,
        model: str | None = None,
        **options: Unpack[RunOptions],
    ) -> pl.DataFrame:
        """Each word's senses, which are found and stored if need be. With no word, all stored ones.

        `name={2: "weather"}` and `merge=[1, 3]` correct one word's; `remove` forgets that.
        """
        request = SenseRequest.of(self._database, words, file, encoder, name, merge, remove, model)
        if request.changes_warehouse:
            from semwarehouse.building.senses import edit_senses

            with self._closed():
                edit_senses(self.path, request, options)
        return request.senses(self._database)

    def keyed_vectors(
        self, slice: str | int, *, model: str | None = None, seed: int | None = None
    ) -> "KeyedVectors":
        """One slice's published vectors for gensim, of the first seed unless another is given."""
        require_gensim("keyed_vectors")
        from gensim.models import KeyedVectors

        name = self._model(model)
        rows = self._database.select("slice_vectors", model=name, slice=str(slice), seed=seed)
        if rows.is_empty():
            raise SemwarehouseError(
                f"Model {name} has no vectors for slice {slice}"
                + ("" if seed is None else f" and seed {seed}")
                + ". The views slices and models list what there is."
            )
        vectors = rows["vector"].list.to_array(len(rows["vector"][0])).to_numpy()
        keyed = KeyedVectors(vectors.shape[1])
        keyed.add_vectors(rows["word"].to_list(), vectors)
        return keyed

    @property
    def plot(self) -> "Plots":
        """Altair charts, such as `plot.positions("deep", "rigorous", "neural")`."""
        from semwarehouse.panels.plots import Plots

        return Plots(self._database)

    def report(self, out: FilePath, *, model: str | None = None) -> Path:
        """Write the findings and figures as one HTML page that works offline."""
        from semwarehouse.report.writing import write_report

        return write_report(self._database, out, self._model(model))

    def share(self, out: FilePath, *, model: str | None = None) -> Path:
        """Write one model's figures, and none of its text, as a DuckDB file to pass on."""
        return share(self._database, out, self._model(model))

    def track(
        self,
        target: Term | None = None,
        from_word: Term | None = None,
        to_word: Term | None = None,
        *,
        category: str | None = None,
        coordinates: Coordinates | None = None,
        remove: bool = False,
        jobs: int | None = None,
        quiet: bool = False,
    ) -> pl.DataFrame:
        """Track one triple, or many `coordinates`, and return their trends.

        With `remove`, stop tracking them. The first triple trains an embedding for each group.
        """
        from semwarehouse.building import operations, settings

        if coordinates is None and target and from_word and to_word:
            if not remove:
                self._require_known(target, from_word, to_word)
            coordinates = [(target, from_word, to_word, category or "")]
        elif coordinates is None or target or from_word or to_word:
            raise SemwarehouseError(
                "Give either a target with its from and to words, or a file of coordinates."
            )
        elif not remove:
            # A list may be meant for several corpora, so a lone absent word only has no figures.
            terms = {term for row in settings.as_coordinates(coordinates) for term in row[:3]}
            if concepts := sorted(term for term in terms if "|" in term or "," in term):
                self._require_known(concepts, concepts[0], concepts[0])
        with self._closed():
            tracked = operations.track(
                self.path, coordinates, remove, {"jobs": jobs, "quiet": quiet}
            )
        return self._database.select("trends_of", triples=tracked)

    def add(self, source: Source, **options: Unpack[AddOptions]) -> Self:
        """Append documents, training only the slices that they touch."""
        from semwarehouse.building import operations

        with self._closed():
            operations.add(source, self.path, options)
        self._summarize(options.get("model"), options.get("quiet", False))
        return self

    def upgrade(self, **options: Unpack[RunOptions]) -> Self:
        """Give a folder of an earlier release today's views. Trains nothing."""
        from semwarehouse.building import operations

        with self._closed():
            operations.upgrade(self.path, options)
        return self

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Warehouse({str(self.path)!r})"

    def _require_known(self, first: Term, second: Term, third: Term) -> None:
        terms = {"first": first, "second": second, "third": third}
        self._database.select("known_terms", model=self._model(None), **terms)

    def _model(self, model: str | None) -> str:
        return self._database.model(model)

    @contextmanager
    def _closed(self) -> Iterator[None]:
        """Windows does not replace a file that is open."""
        self._database.close()
        try:
            yield
        finally:
            self._database = Database(self._database.file)

    def _summarize(self, model: str | None, quiet: bool) -> None:
        lines = warning_lines if quiet else summary_lines
        for line in lines(self._database, self._model(model)):
            print(printable(line), file=sys.stderr)


def open(path: FilePath) -> Warehouse:
    """Open a warehouse by its folder or its .duckdb file."""
    return Warehouse(path)


def build(source: Source, out: FilePath, **options: Unpack[BuildOptions]) -> Warehouse:
    """Build a warehouse from files, folders or a polars frame. Options are the command's flags."""
    from semwarehouse.building import operations

    folder = Path(out).expanduser()
    operations.build(source, folder, options)
    warehouse = Warehouse(folder)
    warehouse._summarize(options.get("model"), options.get("quiet", False))
    return warehouse


def import_vectors(source: Files, out: FilePath, **options: Unpack[ImportOptions]) -> Warehouse:
    """Make a model of vectors trained elsewhere, from one file a period."""
    from semwarehouse.building import operations

    folder = Path(out).expanduser()
    operations.import_vectors(source, folder, options)
    warehouse = Warehouse(folder)
    warehouse._summarize(options.get("model"), options.get("quiet", False))
    return warehouse
