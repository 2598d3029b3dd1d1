"""The studies as methods. `Warehouse` returns their rows, and `wh.plot` their charts."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

import polars as pl

from semwarehouse.database import Database
from semwarehouse.options import FilePath, Term
from semwarehouse.panels.studies.designs import Result, run

Answer = TypeVar("Answer")
# The name of a table or view, a CSV or Parquet file, or a frame.
Table = FilePath | pl.DataFrame


class StudyMethods(Generic[Answer]):
    """Words are one word, a list of them, or the name of one of the view word_lists."""

    _database: Database

    def projections(
        self, words: Term, from_words: Term, to_words: Term, *, model: str | None = None
    ) -> Answer:
        """Where each word, and the list as a whole, lies between two ends in each slice."""
        return self._study("projections", locals())

    def projection_trend(
        self,
        words: Term,
        from_words: Term,
        to_words: Term,
        since: int | None = None,
        until: int | None = None,
        *,
        model: str | None = None,
    ) -> Answer:
        """Whether a list moved between two ends, over all years or from `since` to `until`."""
        return self._study("projection_trend", locals())

    def weat(self, x: Term, y: Term, a: Term, b: Term, *, model: str | None = None) -> Answer:
        """Whether x lies nearer a, and y nearer b, in each slice."""
        return self._study("weat", locals())

    def angles(
        self, from_1: Term, to_1: Term, from_2: Term, to_2: Term, *, model: str | None = None
    ) -> Answer:
        """The angle between two axes in each slice, in degrees."""
        return self._study("angles", locals())

    def context_scores(
        self, word: Term, lexicon: Table | Mapping[str, float], *, model: str | None = None
    ) -> Answer:
        """The mean score of a word's neighbours in each slice. `lexicon` has word and score."""
        return self._study("context_scores", locals())

    def contrast(
        self,
        word: Term,
        covariate: str,
        controls: str | Sequence[str] | None = None,
        source: Table | None = None,
        *,
        model: str | None = None,
    ) -> Answer:
        """How far a word's use differs with a column of documents, or of a `source` with ids."""
        return self._study("contrast", locals())

    def before_after(
        self,
        word: Term,
        date: str | int | datetime.date,
        years: float = 5,
        *,
        model: str | None = None,
    ) -> Answer:
        """The step in a word's use and frequency at a date, beyond the trend around it."""
        return self._study("before_after", locals())

    def document_positions(
        self, target: Term, from_word: Term, to_word: Term, *, model: str | None = None
    ) -> Answer:
        """Where the target lies between two words, in each document that has it."""
        return self._study("document_positions", locals())

    def successors(
        self, word: Term, from_year: int, to_year: int, k: int = 10, *, model: str | None = None
    ) -> Answer:
        """The words that came to be used in `to_year` as this one was in `from_year`."""
        return self._study("successors", locals())

    def adopters(
        self,
        word: str,
        sense: int,
        covariate: str,
        source: Table | None = None,
        *,
        model: str | None = None,
    ) -> Answer:
        """When each value of a column took up a sense of a word, the earliest first."""
        return self._study("adopters", locals())

    def _study(self, macro: str, arguments: dict[str, Any]) -> Answer:
        return self._answer(run(self._database, arguments["model"], macro, arguments))

    def _answer(self, result: Result) -> Answer:
        raise NotImplementedError


class Studies(StudyMethods[pl.DataFrame]):
    def _answer(self, result: Result) -> pl.DataFrame:
        return result.rows
