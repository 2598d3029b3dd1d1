"""Figures of one triple: the target's position over time, and the three words' paths."""

from functools import partial

import altair as alt
import polars as pl

from semwarehouse.charts import style, wording
from semwarehouse.charts.figure import Chart, Data, Figure, Labels
from semwarehouse.charts.timeline import time_axis

MOST_DATED_POINTS = 12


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
        y=f"← {to_word}      position      {from_word} →",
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
    y = alt.Y("position:Q", axis=style.axis(labels.y), scale=alt.Scale(padding=10))
    fitted = base.encode(y="fitted:Q")
    defined = base.transform_filter("isValid(datum.position)")
    return style.layers(
        data,
        # Unseen, so that the axis spans the slices with no position too.
        base.mark_point(opacity=0, aria=False),
        style.zero_line("y"),
        defined.transform_filter("isValid(datum.spread)")
        .transform_calculate(
            low="datum.position - datum.spread", high="datum.position + datum.spread"
        )
        .mark_rule(color=style.BLUE, opacity=0.45, strokeWidth=1.5)
        .encode(y="low:Q", y2="high:Q"),
        fitted.transform_filter("datum.holds").mark_line(color=style.VERMILION, strokeWidth=2),
        fitted.transform_filter("!datum.holds").mark_line(
            color=style.FAINT, strokeWidth=1.5, strokeDash=[5, 4]
        ),
        defined.mark_circle(
            color=style.BLUE, opacity=1, size=56 if len(slices) < 30 else 24
        ).encode(y=y, tooltip=["slice:N", alt.Tooltip("position:Q", format=".3f")]),
    )


def trajectories(rows: pl.DataFrame) -> Figure:
    """`rows` are one triple's, of chart_trajectories.sql."""
    target, from_word, to_word = rows.select("target", "from_word", "to_word").row(0)
    labels = Labels(
        f"Paths of “{target}”, “{from_word}” and “{to_word}”",
        "Each word’s vector in each slice, on the triple’s two principal components. "
        "A path runs from its ring to its name.",
    )
    return Figure(
        _draw_trajectories, rows.select("word", "role", "slice", "time", "x", "y"), labels
    )


def _draw_trajectories(data: Data, labels: Labels) -> Chart:
    def plane(title: str) -> dict[str, alt.Axis | alt.Scale]:
        scale = alt.Scale(zero=False, nice=False, padding=34)
        return {"axis": style.axis(title, grid=False, tickCount=4), "scale": scale}

    colours = alt.Scale(domain=["target", "from", "to"], range=style.PALETTE[:3])
    base = (
        alt.Chart()
        .transform_joinaggregate(
            first="min(time)", last="max(time)", points="count()", groupby=["role"]
        )
        .encode(
            x=alt.X("x:Q", **plane("first component")),  # type: ignore[arg-type]
            y=alt.Y("y:Q", **plane("second component")),  # type: ignore[arg-type]
            color=alt.Color("role:N", scale=colours, legend=None),
        )
    )
    first = base.transform_filter("datum.time == datum.first")
    last = base.transform_filter("datum.time == datum.last")
    dated = base.transform_filter(
        "datum.role == 'target' && (datum.time == datum.first || datum.time == datum.last"
        f" || datum.points <= {MOST_DATED_POINTS})"
    )
    return style.layers(
        data,
        base.mark_line(strokeWidth=1.3, opacity=0.5).encode(order="time:Q"),
        base.mark_circle(size=26, opacity=0.85).encode(tooltip=["word:N", "slice:N"]),
        first.mark_point(size=110, strokeWidth=1.5, opacity=1),
        last.mark_circle(size=110, opacity=1),
        dated.mark_text(dy=13, fontSize=10).encode(text="slice:N"),
        last.mark_text(
            dy=-14,
            fontSize=13,
            stroke="white",
            strokeWidth=3,
            fontWeight="bold",
            limit=160,
            aria=False,
        ).encode(text="word:N"),
        last.mark_text(dy=-14, fontSize=13, fontWeight="bold", limit=160).encode(text="word:N"),
    )
