"""The public charts: `wh.plot` and `semwarehouse plot`."""

from collections.abc import Iterable, Sized

import polars as pl

from semwarehouse.charts import clouds, corpus, paths, style, tracked, triples, wording, words
from semwarehouse.charts.figure import Chart, Figure
from semwarehouse.database import Database
from semwarehouse.options import Term
from semwarehouse_ingestion.checks import choice, whole_number
from semwarehouse_ingestion.errors import SemwarehouseError

ROWS, MAX_ROWS = 25, 200
NOTHING_TRACKED = "Add triples with `semwarehouse track`."


class Plots:
    """Each method returns an Altair chart, which a notebook shows and `.save("x.svg")` writes."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def positions(
        self, target: Term, from_word: Term, to_word: Term, *, model: str | None = None
    ) -> Chart:
        """Any target's tested position between two words, with its band, line and verdict.

        Where the warehouse has no tested positions, it is the paper's position, and says so.
        """
        rows, trend = self._triple(model, target, from_word, to_word)
        if triples.is_tested(rows):
            return triples.positions(rows, trend).chart()
        return _paper_chart(rows, trend, wording.verdict_sentence(trend))

    def paper_positions(
        self, target: Term, from_word: Term, to_word: Term, *, model: str | None = None
    ) -> Chart:
        """Any target's position as the paper defines it, with its spread over seeds. Not tested."""
        return _paper_chart(*self._triple(model, target, from_word, to_word))

    def group_positions(
        self,
        target: Term,
        from_word: Term,
        to_word: Term,
        column: str = "accepted",
        *,
        model: str | None = None,
    ) -> Chart:
        """A tracked triple's tested position in each group of a split."""
        triple = self._terms(model, target, from_word, to_word)
        rows = self._rows("chart_group_positions", model, triple=triple)
        _require(rows, f"This needs a build with --split, and a tracked triple. {NOTHING_TRACKED}")
        slices = self._rows("chart_slices", model)
        figure = triples.group_positions(_having(rows, "split", column), slices)
        return _drawn(figure, "No group has enough documents with these words.")

    def senses(self, word: str, encoder: str = "corpus", *, model: str | None = None) -> Chart:
        """The share of each of a word's senses in each slice, with its 95% interval."""
        token = self._terms(model, word, word, word)[0]
        rows = self._rows("word_sense_shares", model, word=token, encoder=encoder)
        figure = words.sense_shares(token, rows.to_dicts(), self._rows("chart_slices", model))
        return _drawn(figure, f"`semwarehouse senses` finds the senses of {token}.")

    def trajectories(
        self, target: Term, from_word: Term, to_word: Term, *, model: str | None = None
    ) -> Chart:
        """The paths of a tracked triple's three words, on their two principal components."""
        rows = self._rows(
            "chart_trajectories", model, triple=self._terms(model, target, from_word, to_word)
        )
        _require(
            rows, "Only a tracked triple whose words have vectors has paths. " + NOTHING_TRACKED
        )
        return paths.trajectories(rows).chart()

    def trends(self, *, limit: int = ROWS, model: str | None = None) -> Chart:
        """The tested slopes of the best supported tracked triples, with their intervals."""
        rows = self._rows("chart_trends", model)
        return _drawn(
            tracked.trends(rows, _limit(limit)), f"No triple has a test. {NOTHING_TRACKED}"
        )

    def frequency(self, word: Term, *others: Term, model: str | None = None) -> Chart:
        """Occurrences per million tokens in each slice, of up to eight words."""
        terms = [self._terms(model, term, term, term)[0] for term in (word, *others)]
        members = {member for term in terms for member in term.split("|")}
        if len(members) > len(style.PALETTE):
            raise SemwarehouseError(
                f"One chart tells {len(style.PALETTE)} words apart, and these are {len(members)}."
                " Draw several."
            )
        rows = self._rows("word_frequency", model, words=sorted(members)).to_dicts()
        figure = words.frequency(rows, self._rows("chart_slices", model))
        return _drawn(figure, "Imported vectors have no counts.")

    def drift(self, *, limit: int = ROWS, model: str | None = None) -> Chart:
        """The words that changed most."""
        rows = self._rows("chart_drift", model, limit=_limit(limit))
        return _drawn(words.drift(rows), "No word has a score. See the view slices for warnings.")

    def change_points(self, *, limit: int = ROWS, model: str | None = None) -> Chart:
        """The largest steps from one slice to the next."""
        rows = self._rows("chart_change_points", model, limit=_limit(limit))
        figure = words.change_points(rows, self._rows("chart_slices", model))
        return _drawn(figure, "No word has a step. See the view slices for warnings.")

    def stability(self, *, model: str | None = None) -> Chart:
        """How well the targets and the coordinate words keep their neighbours."""
        figure = tracked.stability(self._rows("chart_stability", model))
        return _drawn(figure, f"No tracked word has a stability. {NOTHING_TRACKED}")

    def robustness(self, *, model: str | None = None) -> Chart:
        """Each tracked triple's slope in the other models, against its slope in this one."""
        rows = self._rows("chart_robustness", model)
        return _drawn(
            tracked.robustness(rows, self._database.model(model)),
            "No tracked triple has a slope in two models. Add a model with `build --model NAME`.",
        )

    def split(
        self,
        column: str = "accepted",
        group_a: str | None = None,
        group_b: str | None = None,
        *,
        model: str | None = None,
    ) -> Chart:
        """The tracked cosines in two groups. Name them if the split has more than two."""
        rows = self._rows("chart_splits", model, pair=None)
        _require(rows, f"This needs a build with --split, and tracked triples. {NOTHING_TRACKED}")
        rows = _having(rows, "split", column)
        groups = sorted({*rows["group_a"], *rows["group_b"]})
        named = _checked_groups((group_a, group_b), groups)
        rows = rows.filter(*((pl.col("group_a") == g) | (pl.col("group_b") == g) for g in named))
        if rows.n_unique(["group_a", "group_b"]) > 1:
            raise SemwarehouseError(f"Name two of the groups of {column}: {', '.join(groups)}.")
        return _drawn(tracked.split(rows), "No tracked triple has vectors in both groups.")

    def word_cloud(
        self, slice: str | int, column: str | None = None, group: str | None = None
    ) -> Chart:
        """The most frequent words of a slice, or of one group of a split in it."""
        rows = _having(self._database.select("chart_top_words", cloud=None), "slice", str(slice))
        if (column is None) != (group is None):
            raise SemwarehouseError("Name both the split's column and one of its groups.")
        rows = _having(rows, "split", column or "all")
        rows = _having(rows, "group", "all" if group is None else _group_text(group))
        return clouds.word_cloud(rows).chart()

    def authorship(self, *, model: str | None = None) -> Chart:
        """Authors per paper, by year."""
        years = self._rows("chart_authorship", model)
        _require(years, "The corpus has no column named authors.")
        return corpus.authorship(years).chart()

    def corpus_size(self, *, model: str | None = None) -> Chart:
        """Tokens in each slice."""
        slices = self._rows("chart_slices", model)
        _require(slices.filter(pl.col("tokens") > 0), "Imported vectors have no counts.")
        return corpus.corpus_size(slices).chart()

    def training(self, *, model: str | None = None) -> Chart:
        """A Bernoulli model's objective by epoch: of the first such model, unless one is named."""
        rows = self._database.select("chart_training")
        name = self._database.model(model or rows["model"].first())  # type: ignore[arg-type]
        return _drawn(
            corpus.training(rows.filter(model=name), name),
            f"Model {name} has no training curves: only --trainer bernoulli records them.",
        )

    def _rows(self, query: str, model: str | None, **params: object) -> pl.DataFrame:
        return self._database.select(query, model=self._database.model(model), **params)

    def _triple(self, model: str | None, *terms: Term) -> tuple[pl.DataFrame, wording.Row]:
        asked = [*terms, self._database.model(model)]
        rows = self._database.call("positions(?, ?, ?, model := ?)", asked)
        return rows, self._database.call("trend(?, ?, ?, model := ?)", asked).row(0, named=True)

    def _terms(self, model: str | None, first: Term, second: Term, third: Term) -> list[str]:
        return list(
            self._rows("chart_terms", model, first=first, second=second, third=third).item()
        )


def _paper_chart(rows: pl.DataFrame, trend: wording.Row, note: str = "") -> Chart:
    if not rows["position"].count():
        raise SemwarehouseError(f"{trend['target']} has no position to draw: {trend['note']}.")
    return triples.paper_positions(rows, trend, note).chart()


def _limit(limit: int) -> int:
    return whole_number("limit", limit, 1, MAX_ROWS)


def _require(rows: Sized, otherwise: str) -> None:
    if not len(rows):
        raise SemwarehouseError(f"There is nothing to draw. {otherwise}")


def _drawn(figure: Figure, otherwise: str) -> Chart:
    _require(figure.rows, otherwise)
    return figure.chart()


def _having(rows: pl.DataFrame, column: str, value: str) -> pl.DataFrame:
    choice(f"The {column}", value, rows[column].unique(maintain_order=True).to_list())
    return rows.filter(pl.col(column) == value)


def _checked_groups(given: Iterable[object], groups: list[str]) -> set[str]:
    return {choice("The group", _group_text(group), groups) for group in given if group is not None}


def _group_text(group: object) -> str:
    """Groups are stored as text, whatever their column's type."""
    return str(group).lower() if isinstance(group, bool) else str(group)
