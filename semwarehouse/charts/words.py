"""Figures of single words: how often they occur, how much they changed, and when."""

from functools import partial

import altair as alt
import polars as pl

from semwarehouse.charts import style
from semwarehouse.charts.figure import Chart, Data, Figure, Labels
from semwarehouse.charts.timeline import time_axis

EVIDENCE = "q < 0.05", "not significant, or untested"


def frequency(rows: pl.DataFrame) -> Figure:
    """`rows` are of word_frequency.sql."""
    words = rows["word"].unique(maintain_order=True)
    slices = rows.select("slice", "time").unique().sort("time")
    labels = Labels("Frequency of " + ", ".join(f"“{word}”" for word in words))
    return Figure(partial(_draw_frequency, slices, len(words) > 1), rows, labels)


def _draw_frequency(slices: pl.DataFrame, several: bool, data: Data, labels: Labels) -> Chart:
    legend = style.legend(columns=4) if several else None
    colours = alt.Scale(range=style.PALETTE)
    base = alt.Chart().encode(
        x=time_axis(slices), y=alt.Y("per_million:Q", axis=style.axis("per million tokens"))
    )
    lines = base.mark_line(strokeWidth=2).encode(alt.Color("word:N", scale=colours, legend=None))
    points = base.mark_point(filled=True, opacity=1, size=44 if len(slices) < 30 else 14).encode(
        color=alt.Color("word:N", scale=colours, legend=legend),
        shape=alt.Shape("word:N", legend=legend),
        tooltip=["word:N", "slice:N", alt.Tooltip("per_million:Q", format=",.3~r")],
    )
    # Otherwise colour and shape would have a legend each.
    chart: Chart = style.layers(data, lines, points, height=200).resolve_scale(
        color="independent", shape="independent"
    )
    return chart


def drift(rows: pl.DataFrame) -> Figure:
    """`rows` are of chart_drift.sql."""
    labels = Labels("Words that changed most", "The score allows for frequency and slice size.")
    return Figure(partial(_draw_drift, len(rows)), rows, labels)


def _draw_drift(rows: int, data: Data, labels: Labels) -> Chart:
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
    return style.layers(data, bars, width=style.SQUARE, height=rows * style.ROW)


def change_points(rows: pl.DataFrame, slices: pl.DataFrame) -> Figure:
    """`rows` are of chart_change_points.sql."""
    labels = Labels(
        "The largest steps",
        "A circle marks the slice into which a word stepped. Its area is the step’s size.",
    )
    drawn = rows.sort("time", "rank").with_row_index("place")
    return Figure(partial(_draw_change_points, slices, rows["word"].n_unique()), drawn, labels)


def _draw_change_points(slices: pl.DataFrame, rows: int, data: Data, labels: Labels) -> Chart:
    x = time_axis(slices)
    x["scale"].domain = [slices["time"][0], slices["time"][-1]]
    y = style.ranked_rows("word")
    circles = (
        alt.Chart()
        .mark_circle(opacity=0.9)
        .encode(
            x=x,
            y=y,
            size=alt.Size("step:Q", scale=alt.Scale(range=[0, 280]), legend=None),
            color=style.by_evidence(*EVIDENCE),
            tooltip=["word:N", "slice:N", alt.Tooltip("step:Q", format=".3~r")],
        )
    )
    guides = alt.Chart().mark_rule(color=style.GRID, aria=False).encode(y=y)
    return style.layers(data, guides, circles, width=400, height=rows * style.ROW)
