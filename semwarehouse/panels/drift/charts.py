"""Charts of which words changed most, and when."""

from functools import partial

import altair as alt
import polars as pl

from semwarehouse.charts import style
from semwarehouse.charts.figure import Chart, Data, Figure, Labels
from semwarehouse.charts.timeline import PERIOD, whole_time_axis
from semwarehouse.panels.plotting import ROWS, Plotter, drawn, row_limit

EVIDENCE = "detected", "could be chance, or untested"


class Plots(Plotter):
    def drift(self, *, limit: int = ROWS, model: str | None = None) -> Chart:
        """The words that changed most."""
        rows = self._rows("chart_drift", model, limit=row_limit(limit))
        return drawn(drift(rows), "No word has a score. See the view slices for warnings.")

    def change_points(self, *, limit: int = ROWS, model: str | None = None) -> Chart:
        """The largest steps from one slice to the next."""
        rows = self._rows("chart_change_points", model, limit=row_limit(limit))
        figure = change_points(rows, self._rows("chart_slices", model))
        return drawn(figure, "No word has a step. See the view slices for warnings.")


def drift(rows: pl.DataFrame) -> Figure:
    """`rows` are of chart_drift.sql."""
    labels = Labels("Words that changed most", "The score allows for how much text there is.")
    return Figure(_draw_drift, rows, labels)


def _draw_drift(data: Data, labels: Labels) -> Chart:
    bars = (
        alt.Chart()
        .mark_bar(height=12)
        .encode(
            # Vega's stacking fails on a word that JavaScript objects own, such as "constructor".
            x=alt.X("score:Q", axis=style.axis("change score"), stack=None),
            y=style.ranked_rows("word"),
            color=style.by_evidence(*EVIDENCE),
            tooltip=["word:N", alt.Tooltip("score:Q", format=".3~r")],
        )
    )
    return style.layers(data, bars, width=style.SQUARE, height=style.ROW)


def change_points(rows: pl.DataFrame, slices: pl.DataFrame) -> Figure:
    """`rows` are of chart_change_points.sql."""
    labels = Labels(
        "The largest sudden changes",
        "A circle marks the period in which a word’s use shifted. Its area is the shift’s size.",
    )
    shown = rows.sort("time", "rank").with_row_index("place")
    return Figure(partial(_draw_change_points, slices), shown, labels)


def _draw_change_points(slices: pl.DataFrame, data: Data, labels: Labels) -> Chart:
    y = style.ranked_rows("word")
    circles = (
        alt.Chart()
        .mark_circle(opacity=0.9)
        .encode(
            x=whole_time_axis(slices),
            y=y,
            size=alt.Size("step:Q", scale=alt.Scale(range=[0, 280]), legend=None),
            color=style.by_evidence(*EVIDENCE),
            tooltip=["word:N", PERIOD, alt.Tooltip("step:Q", format=".3~r")],
        )
    )
    guides = alt.Chart().mark_rule(color=style.GRID, aria=False).encode(y=y)
    return style.layers(data, guides, circles, width=400, height=style.ROW)
