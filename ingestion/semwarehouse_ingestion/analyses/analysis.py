"""What an analysis is, what it is given, and how a list of them is run."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import polars as pl

from semwarehouse_ingestion.analyses.design.sample import Sample
from semwarehouse_ingestion.analyses.vocabulary.words import Vocabulary
from semwarehouse_ingestion.corpus.layout import Layout
from semwarehouse_ingestion.engine.results import is_handed_over, recorded_checksums
from semwarehouse_ingestion.engine.runner import Runner
from semwarehouse_ingestion.engine.scans import Records, Scan, parts_of
from semwarehouse_ingestion.engine.tasks import Task
from semwarehouse_ingestion.store.manifest import ModelRecord
from semwarehouse_ingestion.store.tracking import Tracked
from semwarehouse_ingestion.vectors.embeddings import Embeddings

# For each table of the staging schema, the files or the frames that hold its rows.
Rows = Path | pl.DataFrame
Tables = dict[str, list[Rows]]
# Each list of tasks is finished when the plan resumes.
Rounds = Iterator[list[Task]]


@dataclass(frozen=True)
class Model:
    """Vectors, a corpus if there is one, and what the analyses have found so far."""

    name: str
    record: ModelRecord
    embeddings: Embeddings
    tracked: Tracked
    corpus_layout: Layout | None
    corpus_name: str | None
    # Whether this run builds the model from its sources, unlike `add`, `track` and `upgrade`.
    is_rebuilt: bool
    tables: Tables = field(default_factory=lambda: defaultdict(list))

    @property
    def layout(self) -> Layout:
        assert self.corpus_layout is not None, "This analysis must list the corpus in its needs."
        return self.corpus_layout

    @property
    def state(self) -> dict[str, Any]:
        """What analyses keep in the manifest, each under its own name. They may change it."""
        return self.record.state

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.files("vocabulary")[0].parent)

    @property
    def sample(self) -> Sample:
        return Sample(self.layout.corpus, self.files("sample")[0].parent)

    def scan(self, function: Callable[..., Records], *arguments: Any) -> Scan:
        return Scan(function, arguments, parts_of(self.layout.corpus.tokens))

    def files(self, table: str) -> list[Path]:
        return [part for part in self.tables[table] if isinstance(part, Path)]

    def table(self, name: str) -> pl.DataFrame:
        return pl.concat(
            pl.read_parquet(part, glob=False) if isinstance(part, Path) else part
            for part in self.tables[name]
        )


@dataclass(frozen=True)
class Analysis:
    """`plan` fills `tables`, through its tasks' TABLE.parquet and TABLE.PART.parquet files.

    Its tasks may instead `hand_over` a table's rows.
    It may also append rows to `model.tables` itself. `needs` has tables of other analyses, and
    "corpus" or "no corpus". A model that cannot meet them goes without the analysis.
    """

    tables: tuple[str, ...]
    plan: Callable[[Runner, Model], Iterable[list[Task]]]
    needs: tuple[str, ...] = ()


def analyse(runner: Runner, model: Model, analyses: Sequence[Analysis]) -> None:
    """The next rounds of all analyses that are ready run together, which keeps the cores busy."""
    met = {"no corpus" if model.corpus_layout is None else "corpus"}
    waiting, running = list(analyses), dict[Analysis, Rounds]()
    with runner.rounds(f"Analysing {model.name}") as run:
        while True:
            ready = [analysis for analysis in waiting if met.issuperset(analysis.needs)]
            waiting = [analysis for analysis in waiting if analysis not in ready]
            running |= {analysis: iter(analysis.plan(runner, model)) for analysis in ready}
            if not running:
                return
            rounds = {analysis: next(plan, None) for analysis, plan in running.items()}
            run([task for tasks in rounds.values() for task in tasks or ()])
            for analysis, tasks in rounds.items():
                if tasks is None:
                    met.update(analysis.tables)
                    del running[analysis]
                else:
                    _gather(model.tables, analysis, tasks)


def prerequisites(analysis: Analysis, analyses: Sequence[Analysis]) -> list[Analysis]:
    """Those of `analyses` whose tables it needs, however indirectly."""
    direct = [other for other in analyses if set(other.tables) & set(analysis.needs)]
    needed = {*direct, *(more for other in direct for more in prerequisites(other, analyses))}
    return [other for other in analyses if other in needed]


def _gather(tables: Tables, analysis: Analysis, tasks: list[Task]) -> None:
    for task in tasks:
        for name in recorded_checksums(task.folder):
            table = name.partition(".")[0]
            if (name.endswith(".parquet") or is_handed_over(name)) and table in analysis.tables:
                tables[table].append(task.folder / name)
