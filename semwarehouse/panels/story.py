"""A word's story: the rows that the panels read of it, and the opening that they give together."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import polars as pl

from semwarehouse import queries
from semwarehouse.database import Database
from semwarehouse.panels.panel import panels
from semwarehouse.queries import Row
from semwarehouse_ingestion.errors import SemwarehouseError

# With fewer uses in a slice, a word's neighbours there are mostly chance.
FEW_USES = 20

Result = TypeVar("Result")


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
    # A batch, such as a report's, reads what is stored, and computes nothing word by word.
    is_batch: bool = False
    _by_word: dict[str, dict[str, list[Row]]] = field(default_factory=dict, init=False)
    _computed: dict[tuple[object, str], Any] = field(default_factory=dict, init=False)

    def __getitem__(self, word: str) -> "Story":
        return Story(self, word)

    @cached_property
    def has_text(self) -> bool:
        """False for imported vectors."""
        return bool(self.database.select("totals", model=self.model)["has_text"].item())

    @cached_property
    def slices(self) -> pl.DataFrame:
        return self.database.select("chart_slices", model=self.model)

    @property
    def omissions(self) -> list[str]:
        """What no story of this model can tell, and why."""
        if self.has_text:
            return []
        return [
            "These vectors were imported without their text, so nothing is tested, and there are "
            "no counts, senses or examples. Words are ranked by how far their vectors moved."
        ]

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


@dataclass(frozen=True)
class Story:
    stories: Stories
    word: str

    def rows(self, query: str) -> list[Row]:
        return self.stories.rows(query, self.word)

    def statement(self, query: str) -> str:
        """The SQL that gives those rows."""
        return queries.statement(query, self.stories.parameters([self.word]))

    def once(self, compute: Callable[["Story"], Result]) -> Result:
        """For what a panel computes on demand, and needs in several of its parts."""
        if (compute, self.word) not in self.stories._computed:
            self.stories._computed[compute, self.word] = compute(self)
        result: Result = self.stories._computed[compute, self.word]
        return result

    @property
    def facts(self) -> Row | None:
        """Its row of word_facts.sql, if it is ranked."""
        return next(iter(self.rows("word_facts")), None)

    @property
    def count(self) -> int:
        return sum(row["count"] for row in self.rows("word_frequency"))

    def headline(self) -> str:
        """The one sentence that a story opens with."""
        return next(filter(None, (panel.headline(self) for panel in panels().values())))

    def details(self) -> list[str]:
        """The rank, the test and the other figures behind the headline."""
        return [sentence for panel in panels().values() for sentence in panel.details(self)]


def tokens_of(database: Database, model: str, typed: str) -> list[str]:
    """A comma parts the words of a concept, unless the corpus has the whole as one token."""
    if len(database.select("word_known", model=model, word=typed)):
        return [typed]
    if not typed.strip():
        raise SemwarehouseError("Name a word.")
    terms = database.select("chart_terms", model=model, first=typed, second=typed, third=typed)
    return str(terms.item()[0]).split("|")
