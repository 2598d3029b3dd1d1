"""Charts of triples: one's paths, and the trends and robustness of all that are tracked."""

from functools import partial
from typing import Any

import altair as alt
import polars as pl

from semwarehouse.charts import style
from semwarehouse.charts.comparisons import SPOKEN_TERMS, TRIPLE, best_of, draw_agreement, intervals
from semwarehouse.charts.figure import Chart, Data, Figure, Labels
from semwarehouse.options import Term
from semwarehouse.panels import wording
from semwarehouse.panels.plotting import NOTHING_TRACKED, ROWS, Plotter, drawn, require, row_limit
from semwarehouse.panels.triples.positions import is_tested, paper_positions, positions
from semwarehouse.queries import Row
from semwarehouse_ingestion.errors import SemwarehouseError


class Plots(Plotter):
    def positions(
        self, target: Term, from_word: Term, to_word: Term, *, model: str | None = None
    ) -> Chart:
        """Any target's tested position between two words, with its band, line and verdict.

        Where the warehouse has no tested positions, it is the paper's position, and says so.
        """
        rows, trend = self._triple(model, target, from_word, to_word)
        if is_tested(rows):
            return positions(rows, trend).chart()
        return _paper_chart(rows, trend, wording.verdict_sentence(trend))

    def paper_positions(
        self, target: Term, from_word: Term, to_word: Term, *, model: str | None = None
    ) -> Chart:
        """Any target's position as the paper defines it, with its spread over seeds. Not tested."""
        return _paper_chart(*self._triple(model, target, from_word, to_word))

    def trajectories(
        self, target: Term, from_word: Term, to_word: Term, *, model: str | None = None
    ) -> Chart:
        """The paths of a tracked triple's three words, on their two principal components."""
        rows = self._rows(
            "chart_trajectories", model, triple=self._terms(model, target, from_word, to_word)
        )
        require(
            rows, "Only a tracked triple whose words have vectors has paths. " + NOTHING_TRACKED
        )
        return trajectories(rows).chart()

    def trends(self, *, limit: int = ROWS, model: str | None = None) -> Chart:
        """The tested slopes of the best supported tracked triples, with their intervals."""
        rows = self._rows("chart_trends", model)
        return drawn(trends(rows, row_limit(limit)), f"No triple has a test. {NOTHING_TRACKED}")

    def robustness(self, *, model: str | None = None) -> Chart:
        """Each tracked triple's slope in the other models, against its slope in this one."""
        rows = self._rows("chart_robustness", model)
        return drawn(
            robustness(rows, self._database.model(model)),
            "No tracked triple has a slope in two models. Add a model with `build --model NAME`.",
        )

    def _triple(self, model: str | None, *terms: Term) -> tuple[pl.DataFrame, Row]:
        asked = [*terms, self._database.model(model)]
        rows = self._database.call("positions(?, ?, ?, model := ?)", asked)
        return rows, self._database.call("trend(?, ?, ?, model := ?)", asked).row(0, named=True)


def trends(rows: pl.DataFrame, limit: int) -> Figure:
    """`rows` are of chart_trends.sql, the best supported first."""
    tested = rows.drop_nulls("tested_slope")
    labels = Labels(
        "Which way each word moved",
        "A dot lies toward the end that its word moved to, and its bar is a 95% interval."
        + best_of(len(tested), limit),
        x="tested slope: share of the axis a year",
    )
    return intervals(tested.head(limit), "tested_slope", labels)


def robustness(rows: pl.DataFrame, model: str) -> Figure:
    """`rows` are of chart_robustness.sql."""
    labels = Labels(
        "The paper’s slopes under other models",
        "A mark is a triple. In the upper right and lower left, its slope keeps its sign. "
        "Agreement among models is not a test.",
        x=f"slope in {model}",
        y="slope in the other model",
    )
    return Figure(
        draw_agreement,
        rows.with_columns(SPOKEN_TERMS).select(TRIPLE, "x", "y", series="other_model"),
        labels,
    )


def trajectories(rows: pl.DataFrame) -> Figure:
    """`rows` are one triple's, of chart_trajectories.sql."""
    target, from_word, to_word = rows.select(SPOKEN_TERMS).row(0)
    rows = rows.with_columns(pl.col("word").str.replace_all("|", ", ", literal=True))
    labels = Labels(
        f"Paths of “{target}”, “{from_word}” and “{to_word}”",
        "A flat map (two principal components) of the three words in each period. A path runs "
        "from its first period, in a ring, to the word’s name. It is not tested.",
    )
    return Figure(
        _draw_trajectories, rows.select("word", "role", "slice", "time", "x", "y"), labels
    )


def _draw_trajectories(data: Data, labels: Labels) -> Chart:
    plane = alt.Scale(zero=False, nice=False, padding=44)
    colours = alt.Scale(domain=["target", "from", "to"], range=style.PALETTE[:3])
    base = (
        alt.Chart()
        .transform_joinaggregate(
            first="min(time)", last="max(time)", points="count()", groupby=["role"]
        )
        .encode(
            x=alt.X("x:Q", axis=style.axis("first component", grid=False), scale=plane),
            y=alt.Y("y:Q", axis=style.axis("second component", grid=False), scale=plane),
            color=alt.Color("role:N", scale=colours, legend=None),
        )
    )
    first = base.transform_filter("datum.time == datum.first")
    last = base.transform_filter("datum.time == datum.last")
    name = partial(last.mark_text, dy=-14, fontSize=13, fontWeight="bold", limit=160)
    date = partial(first.mark_text, dy=15, fontSize=11)
    halo: dict[str, Any] = {
        "stroke": "white",
        "strokeWidth": 3,
        "strokeJoin": "round",
        "aria": False,
    }
    return style.layers(
        data,
        base.mark_line(strokeWidth=1.3, opacity=alt.expr("min(0.5, 8 / datum.points)")).encode(
            order="time:Q"
        ),
        base.mark_circle(size=26, opacity=alt.expr("min(0.85, 36 / datum.points)")).encode(
            tooltip=["word:N", "slice:N"]
        ),
        first.mark_point(size=110, strokeWidth=1.5, opacity=1),
        last.mark_circle(size=110, opacity=1),
        *(text.encode(text="slice:N") for text in (date(**halo), date())),
        *(text.encode(text="word:N") for text in (name(**halo), name())),
    )


def _paper_chart(rows: pl.DataFrame, trend: Row, note: str = "") -> Chart:
    if not rows["position"].count():
        raise SemwarehouseError(f"{trend['target']} has no position to draw: {trend['note']}.")
    return paper_positions(rows, trend, note).chart()
