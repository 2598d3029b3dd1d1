"""A word's story: what the warehouse knows of it, for the `word` command and the pages alike."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import polars as pl

from semwarehouse import queries
from semwarehouse.charts.wording import Row
from semwarehouse.database import Database
from semwarehouse.usages import search_usages
from semwarehouse_ingestion.errors import SemwarehouseError

TELLING_WORDS = 3
# With fewer uses in a slice, a word's neighbours there are mostly chance.
FEW_USES = 20
# The label of a slice of several years, and its last year.
ERA = re.compile(r"^\d{4}-(\d{4})$")


@dataclass(frozen=True)
class Stories:
    """The stories of some words. Each query runs when it is first needed, once for them all."""

    database: Database
    model: str
    words: list[str]
    encoder: str = "corpus"
    periods: int | None = None
    examples: int = 3
    collocates: int = 8
    _by_word: dict[str, dict[str, list[Row]]] = field(default_factory=dict, init=False)

    def __getitem__(self, word: str) -> "Story":
        return Story(self, word)

    @cached_property
    def has_text(self) -> bool:
        """False for imported vectors."""
        return bool(self.database.select("totals", model=self.model)["has_text"].item())

    def parameters(self, words: list[str]) -> dict[str, Any]:
        """For the files word_*.sql, each of which takes some of these."""
        return {
            "model": self.model,
            "word": words[0] if len(words) == 1 else None,
            "words": words,
            "encoder": self.encoder,
            "periods": self.periods,
            "few": FEW_USES,
            "each": self.examples,
            "collocates": self.collocates,
        }

    def rows(self, query: str, word: str) -> list[Row]:
        if query not in self._by_word:
            rows = queries.select(self.database, query, self.parameters(self.words))
            grouped = defaultdict(list)
            for row in rows.iter_rows(named=True):
                grouped[row["word"]].append(row)
            self._by_word[query] = dict(grouped)
        return self._by_word[query].get(word, [])


class Shift(NamedTuple):
    """From what to what a word changed, by the words of its senses, collocates or neighbours."""

    source: str
    before: list[str]
    after: list[str]


class Timing(NamedTuple):
    """When a word changed, and the time of its first slice in the new use, unless gradual."""

    text: str
    time: float | None


@dataclass(frozen=True)
class Story:
    stories: Stories
    word: str

    def rows(self, query: str) -> list[Row]:
        return self.stories.rows(query, self.word)

    def statement(self, query: str) -> str:
        """The SQL that gives those rows."""
        return queries.statement(query, self.stories.parameters([self.word]))

    @property
    def facts(self) -> Row | None:
        """Its row of word_facts.sql, if it is ranked."""
        return next(iter(self.rows("word_facts")), None)

    @property
    def count(self) -> int:
        return sum(row["count"] for row in self.rows("word_frequency"))

    def senses(self, verdict: str) -> list[Row]:
        """Those with this verdict, the greatest change first."""
        found = [row for row in self.rows("word_senses") if row["verdict"] == verdict]
        return sorted(found, key=lambda row: -abs(row["last_share"] - row["first_share"]))

    def shifts(self) -> list[Shift]:
        """Each account that there is of its change, the most telling first."""
        lost, gained = self.senses("lost"), self.senses("gained")
        before, after = (label_words(found[0]) if found else [] for found in (lost, gained))
        shifts = [Shift("senses", before, after)]
        changes = self.rows("word_collocates")
        before, after = (
            [row["collocate"] for row in changes if row["direction"] == direction][:TELLING_WORDS]
            for direction in ("lost", "gained")
        )
        shifts.append(Shift("collocates", before, after))
        turn = self.facts["change_time"] if self.facts else None
        for row in self.rows("word_turnover"):
            # They tell nothing of a change with only thin slices on one side of it.
            if turn is None or row["first_time"] < turn <= row["last_time"]:
                shifts.append(Shift("neighbours", row["lost"], row["gained"]))
        return [shift for shift in shifts if shift.before or shift.after]

    def shift(self) -> Shift | None:
        """The most telling account, of those with both a before and an after if there are any."""
        return min(self.shifts(), key=lambda s: not (s.before and s.after), default=None)

    def sense_timing(self) -> Timing | None:
        for sense in (self.senses("gained") or self.senses("lost"))[:1]:
            if sense["changed_after"] is not None:
                end = ERA.sub(r"\1", sense["changed_after"])
                return Timing(f"mostly after {end}", sense["change_time"])
        return None

    def timing(self) -> Timing | None:
        """By its senses, or its contexts, or else its largest step."""
        facts = self.facts
        if (by_senses := self.sense_timing()) or facts is None:
            return by_senses
        if facts["timing"]:
            return Timing(facts["timing"], facts["change_time"])
        if facts["step_holds"]:
            between = f"most between {facts['step_from']} and {facts['step_slice']}"
            return Timing(between, facts["step_time"])
        return None

    def neighbors(self) -> tuple[str, list[Row]]:
        """The query that has them, and its rows. It refuses a word that has no vectors."""
        if self.rows("word_neighbors") or len(self.stories.words) > 1:
            return "word_neighbors", self.rows("word_neighbors")
        return "word_nearest", self.rows("word_nearest")

    def examples(self) -> list[Row]:
        """Early and late uses. Those of a rare word are searched for, which needs the corpus."""
        if self.rows("word_snippets") or len(self.stories.words) > 1:
            return self.rows("word_snippets")
        each, time = self.stories.examples, pl.col("time")
        found = search_usages(self.stories.database, [self.word], each, self.stories.model)
        found = found.with_columns(is_late=time > (time.min() + time.max()) / 2)
        early, late = found.filter(is_late=False).head(each), found.filter("is_late").tail(each)
        return [*early.iter_rows(named=True), *late.iter_rows(named=True)]


def label_words(sense: Row) -> list[str]:
    return str(sense["label"]).split(", ")[:TELLING_WORDS]


def tokens_of(database: Database, model: str, typed: str) -> list[str]:
    """A comma parts the words of a concept, unless the corpus has the whole as one token."""
    if len(database.select("word_known", model=model, word=typed)):
        return [typed]
    if not typed.strip():
        raise SemwarehouseError("Name a word.")
    terms = database.select("chart_terms", model=model, first=typed, second=typed, third=typed)
    return str(terms.item()[0]).split("|")
