"""Figures of one triple: the target's position over time, and the three words' paths."""

from functools import partial
from typing import Any

import altair as alt
import polars as pl

from semwarehouse.charts import style, wording
from semwarehouse.charts.figure import Chart, Data, Figure, Labels
from semwarehouse.charts.timeline import time_axis


def positions(rows: pl.DataFrame, trend: wording.Row) -> Figure:
    """`rows` are the triple's positions in order of time, and `trend` its row of trends."""
    target, from_word, to_word = trend["target"], trend["from_word"], trend["to_word"]
    slope = pl.lit(trend["slope"], pl.Float64)
    drawn = rows.select(
        "slice",
        "time",
        "position",
        spread="position_sd",
        fitted=slope * pl.col("time") + pl.lit(trend["intercept"], pl.Float64),
        holds=pl.lit(wording.line_holds(trend)),
    )
    labels = Labels(
        f"“{target}” between “{from_word}” and “{to_word}”",
        " ".join([wording.verdict_sentence(trend), *_reading(drawn, trend)]),
        y=style.two_ways(to_word, from_word),
    )
    return Figure(partial(_draw_positions, drawn), drawn, labels)


def _reading(drawn: pl.DataFrame, trend: wording.Row) -> list[str]:
    notes = []
    if wording.line_holds(trend):
        notes.append(f"Fitted line: {trend['slope']:+.2g} a year.".replace("-", "−"))
    elif trend["slope"] is not None:
        notes.append("The test does not bear out the dashed line.")
    if drawn["spread"].count():
        notes.append("Bars: ±1 SD over seeds.")
    if missing := drawn["position"].null_count():
        notes.append(f"No position in {missing} of {len(drawn)} slices.")
    return notes


def _draw_positions(slices: pl.DataFrame, data: Data, labels: Labels) -> Chart:
    base = alt.Chart().encode(x=time_axis(slices))
    y = alt.Y("position:Q", axis=style.axis(["position", labels.y]), scale=alt.Scale(padding=10))
    bars = base.transform_filter("isValid(datum.position)").transform_calculate(
        low="datum.position - datum.spread", high="datum.position + datum.spread"
    )
    # Where there is no line, this flat and unseen one keeps every slice on the axis.
    line = base.transform_calculate(line="datum.fitted || 0").mark_line(
        color=alt.expr(f"datum.holds ? '{style.VERMILION}' : '{style.FAINT}'"),
        strokeDash=alt.expr("datum.holds ? [1, 0] : [5, 4]"),
        strokeWidth=alt.expr("isValid(datum.fitted) ? 2 : 0"),
    )
    points = bars.mark_circle(color=style.BLUE, opacity=1, size=56 if len(slices) < 30 else 24)
    return style.layers(
        data,
        style.zero_line("y"),
        bars.mark_rule(color=style.BLUE, opacity=0.45, strokeWidth=1.5).encode(
            y="low:Q", y2="high:Q"
        ),
        line.encode(y="line:Q"),
        points.encode(y=y, tooltip=["slice:N", alt.Tooltip("position:Q", format=".3f")]),
    )


def trajectories(rows: pl.DataFrame) -> Figure:
    """`rows` are one triple's, of chart_trajectories.sql."""
    target, from_word, to_word = rows.select("target", "from_word", "to_word").row(0)
    labels = Labels(
        f"Paths of “{target}”, “{from_word}” and “{to_word}”",
        "Each word’s vector in each slice, on the triple’s two principal components. "
        "A path runs from its first slice, in a ring, to the word’s name.",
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
