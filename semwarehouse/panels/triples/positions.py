"""Where a target lies between two ends over time: as tested, and as the paper has it."""

from functools import partial
from typing import Any

import altair as alt
import polars as pl

from semwarehouse.charts import style
from semwarehouse.charts.figure import Chart, Data, Figure, Labels
from semwarehouse.charts.timeline import PERIOD, whole_time_axis
from semwarehouse.panels import wording
from semwarehouse.queries import Row

TESTED = ["tested_position", "tested_position_low", "tested_position_high", "documents"]
ENDS = pl.col("from_word", "to_word").str.replace_all("|", ", ", literal=True)
# Where a tested position puts the two ends.
FROM_END, TO_END = 0.5, -0.5
# The test gives a slice with this many documents about half the weight of a very large one.
HALF_WEIGHT = 8
LARGE_DOTS_UP_TO = 30


def is_tested(rows: pl.DataFrame) -> bool:
    """Imported vectors have no tested positions, nor has a folder that is not upgraded."""
    return "tested_position" in rows.columns and rows["tested_position"].count() > 0


def positions(
    rows: pl.DataFrame, trend: Row, chosen: pl.Series | None = None, caveat: str = ""
) -> Figure:
    """`rows` are a triple's positions in order of time, and `trend` tests the `chosen` ones."""
    drawn = rows.select(
        ENDS,
        "slice",
        "time",
        *TESTED,
        "position",
        chosen=pl.lit(True if chosen is None else chosen) & pl.col(TESTED[0]).is_not_null(),
        is_detected=pl.lit(wording.has_moved(trend)),
    )
    drawn = drawn.with_columns(fitted=_tested_line(trend["tested_slope"]))
    notes = [wording.verdict_sentence(trend), wording.slope_sentence(trend)]
    notes.append("The band is a 95% interval.")
    if chosen is not None and not chosen.all():
        notes.append("The pale dots are outside the years tested.")
    if missing := drawn["tested_position"].null_count():
        notes.append(f"Too little data in {missing} of {len(drawn)} periods.")
    labels = Labels(title(trend), " ".join(filter(None, [*notes, caveat])), y="tested position")
    wide, narrow = (partial(_draw_positions, drawn, is_narrow) for is_narrow in (False, True))
    return Figure(wide, drawn, labels, narrow)


def title(triple: Row) -> str:
    target, from_word, to_word = map(wording.quoted, wording.terms(triple))
    return f"{target} between {from_word} and {to_word}"


def _tested_line(slope: float | None) -> pl.Expr:
    """The tested slope through the middle of the chosen dots, and no further than they reach."""
    weight = pl.when("chosen").then(pl.col("documents") / (pl.col("documents") + HALF_WEIGHT))
    time, position = ((pl.col(c) * weight).sum() / weight.sum() for c in ("time", TESTED[0]))
    return pl.when("chosen").then(position + pl.lit(slope, pl.Float64) * (pl.col("time") - time))


def _draw_positions(slices: pl.DataFrame, is_narrow: bool, data: Data, labels: Labels) -> Chart:
    base = alt.Chart().encode(x=whole_time_axis(slices))
    line = base.transform_filter("isValid(datum.fitted)").mark_line(
        color=alt.expr(f"datum.is_detected ? '{style.INK}' : '{style.FAINT}'"),
        strokeDash=alt.expr("datum.is_detected ? [1, 0] : [5, 4]"),
        strokeWidth=1.8,
    )
    band, dots = band_and_dots(base.encode(color=alt.value(style.BLUE)), len(slices), labels)
    faded = alt.when("datum.chosen").then(alt.value(1)).otherwise(alt.value(0.25))
    return style.layers(
        data, *end_rules(is_narrow), *band, line.encode(y="fitted:Q"), dots.encode(opacity=faded)
    )


def band_and_dots(
    base: alt.Chart, slices: int, labels: Labels, *tooltip: str
) -> tuple[list[alt.Chart], alt.Chart]:
    interval = base.encode(y="tested_position_low:Q", y2="tested_position_high:Q")
    # A slice between two gaps has no band, so each has a bar too.
    bars = interval.transform_filter("isValid(datum.tested_position_low)")
    dots = base.mark_circle(opacity=1, size=56 if slices < LARGE_DOTS_UP_TO else 24).encode(
        y=alt.Y(
            "tested_position:Q",
            axis=style.axis(labels.y, grid=False),
            scale=alt.Scale(padding=12, nice=False),
        ),
        tooltip=[
            *tooltip,
            PERIOD,
            alt.Tooltip("tested_position:Q", title="position", format=".2f"),
            alt.Tooltip("documents:Q", format=","),
        ],
    )
    band = interval.mark_area(opacity=0.14, aria=False)
    return [band, bars.mark_rule(opacity=0.3, aria=False)], dots


def end_rules(is_narrow: bool) -> list[alt.Chart]:
    """A rule at each end of the axis, with its name."""
    marks = []
    for word, place in (("from_word", FROM_END), ("to_word", TO_END)):
        end = _once(word).transform_calculate(place=str(place)).encode(y="place:Q")
        marks += [
            end.mark_rule(color=style.FAINT, aria=False),
            _name(end, word, is_narrow, -8 * is_narrow),
        ]
    return marks


def _once(word: str) -> alt.Chart:
    chart: alt.Chart = alt.Chart().transform_aggregate(rows="count()", groupby=[word])
    return chart


def _name(chart: alt.Chart, field: str, is_narrow: bool, dy: int) -> alt.Chart:
    """In the margin, or inside the plot where there is no room for one."""
    place: dict[str, Any] = {"x": "width", "dx": 6, "limit": 130}
    if is_narrow:
        place = {"x": 0, "dx": 4, "limit": 240}
    name: alt.Chart = chart.mark_text(
        dy=dy, align="left", color=style.INK, fontSize=12, fontWeight="bold", **place
    )
    return name.encode(text=f"{field}:N")


def paper_positions(rows: pl.DataFrame, trend: Row, note: str = "") -> Figure:
    shown = pl.col("position").is_not_null()
    slope, intercept = (pl.lit(trend[name], pl.Float64) for name in ("slope", "intercept"))
    # A seed may have a position where the mean over seeds has none, and then tilts the line unseen.
    has_line = trend["slope"] is not None and trend["slices_used"] == rows["position"].count()
    if wording.has_moved(trend):
        has_line = has_line and trend["slope"] * trend["tested_slope"] > 0
    drawn = rows.select(
        ENDS,
        "slice",
        "time",
        "position",
        spread="position_sd",
        fitted=pl.when(shown & has_line).then(slope * pl.col("time") + intercept),
    )
    notes = [note, "The paper’s measure, which is not tested: small periods alone can move it."]
    notes.append(_disagreement(rows, trend))
    if has_line:
        notes.append("The dashed line is fitted to the dots.")
    if drawn["spread"].count():
        notes.append("Bars: ±1 SD over training runs.")
    if missing := drawn["position"].null_count():
        notes.append(f"No position in {missing} of {len(drawn)} periods.")
    labels = Labels(title(trend), " ".join(filter(None, notes)), y="the paper’s position")
    wide, narrow = (partial(_draw_paper_positions, drawn, is_narrow) for is_narrow in (False, True))
    return Figure(wide, drawn, labels, narrow)


def _disagreement(rows: pl.DataFrame, trend: Row) -> str:
    """Says so, if the paper's dots run against a detected move."""
    slope = rows.drop_nulls("position").select(pl.cov("time", "position")).item()
    if not wording.has_moved(trend) or slope is None or not slope * trend["tested_slope"] < 0:
        return ""
    ends = [wording.quoted(trend["from_word"]), wording.quoted(trend["to_word"])]
    drawn, tested = ends if slope > 0 else ends[::-1]
    return (
        f"These dots disagree with the test: they run toward {drawn}, and the test found a move "
        f"toward {tested}. The paper compares the word with each end afresh in every period, so "
        "its dots also move when an end changes. The test keeps the ends fixed."
    )


def _draw_paper_positions(
    slices: pl.DataFrame, is_narrow: bool, data: Data, labels: Labels
) -> Chart:
    base = alt.Chart().encode(x=whole_time_axis(slices))
    y = alt.Y("position:Q", axis=style.axis(labels.y), scale=alt.Scale(padding=24))
    bars = base.transform_filter("isValid(datum.position)").transform_calculate(
        low="datum.position - datum.spread", high="datum.position + datum.spread"
    )
    line = base.transform_filter("isValid(datum.fitted)")
    size = 56 if len(slices) < LARGE_DOTS_UP_TO else 24
    # At zero the target is as near one end as the other, so the directions part there.
    directions = (
        _name(
            _once(word).transform_calculate(way=f"'{arrow} ' + datum.{word}"), "way", is_narrow, dy
        ).encode(y=alt.datum(0))
        for word, arrow, dy in (("from_word", "↑", -10), ("to_word", "↓", 10))
    )
    return style.layers(
        data,
        style.zero_line("y"),
        *directions,
        bars.mark_rule(color=style.BLUE, opacity=0.45).encode(y="low:Q", y2="high:Q"),
        line.mark_line(color=style.FAINT, strokeDash=[5, 4]).encode(y="fitted:Q"),
        bars.mark_circle(color=style.BLUE, opacity=1, size=size).encode(
            y=y,
            tooltip=[
                alt.Tooltip("slice:N", title="period"),
                alt.Tooltip("position:Q", format=".3f"),
            ],
        ),
    )
