"""The time axis. A slice stands at its middle, so a year's tick stands at the year's middle."""

import json
import math

import altair as alt
import polars as pl

from semwarehouse.charts.figure import Chart, Data, Figure, Labels
from semwarehouse.charts.style import BLUE, axis, layers
from semwarehouse.queries import Row

MAX_TICKS = 10
FEW_SLICES = 6
PERIOD = alt.Tooltip("slice:N", title="period")
YEAR_STEPS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1000, 2000)


def time_axis(slices: pl.DataFrame, field: str = "time", padding: int = 16) -> alt.X:
    """`slices` has the columns slice and time, in order. Their labels are ours, not corpus text."""
    ticks = _ticks(slices["time"].to_list(), slices["slice"].to_list())
    times, labels = json.dumps(list(ticks)), json.dumps(list(ticks.values()))
    return alt.X(
        f"{field}:Q",
        scale=alt.Scale(zero=False, nice=False, padding=padding),
        axis=axis(
            None,
            values=list(ticks),
            labelExpr=f"{labels}[indexof({times}, datum.value)]",
            labelOverlap="parity",
            labelSeparation=6,
            labelFlush=False,
            grid=False,
            tickCount=len(ticks),
        ),
    )


def whole_time_axis(slices: pl.DataFrame) -> alt.X:
    """With every slice on it, whichever of them have marks."""
    x = time_axis(slices)
    x["scale"].domain = [slices["time"][0], slices["time"][-1]]
    return x


def _ticks(times: list[float], labels: list[str]) -> dict[float, str]:
    span = times[-1] - times[0]
    if len(times) <= FEW_SLICES or span < 3:
        return dict(zip(times, labels, strict=True))
    step = next((step for step in YEAR_STEPS if span / step < MAX_TICKS), YEAR_STEPS[-1])
    # Slices of months fall inside their year, which then starts at its tick.
    offset = 0.5 if all(time % 0.5 == 0 for time in times) else 0.0
    first = math.ceil((times[0] - offset) / step) * step
    years = range(first, math.floor(times[-1] - offset) + 1, step)
    return {year + offset: str(year) for year in years}


def over_time(rows: list[Row], column: str, slices: pl.DataFrame, labels: Labels) -> Figure:
    """A line through one column of rows that have slice and time."""

    def draw(data: Data, labels: Labels) -> Chart:
        base = alt.Chart().encode(
            x=whole_time_axis(slices), y=alt.Y(f"{column}:Q", axis=axis(labels.y))
        )
        dots = base.mark_circle(color=BLUE, size=44, opacity=1)
        tooltip = [PERIOD, alt.Tooltip(f"{column}:Q", format=",.3~r")]
        return layers(data, base.mark_line(color=BLUE), dots.encode(tooltip=tooltip))

    return Figure(draw, rows, labels)
