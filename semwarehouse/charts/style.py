"""The look that all charts share. None of it is Vega-Lite config, which would bar `a | b`."""

from typing import Any

import altair as alt

# explorer.css finds these colours by their values, to change them for a dark page.
INK, MUTED, FAINT, GRID = "#1c2430", "#566070", "#9aa3af", "#e9ecf0"
# Okabe and Ito's colours, which stay apart under each common colour blindness.
BLUE, VERMILION, GREEN = "#0072b2", "#d55e00", "#009e73"
PALETTE = [BLUE, VERMILION, GREEN, "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999"]

WIDTH, HEIGHT, SQUARE = 460, 260, 340
ROW = alt.Step(20)
NO_FRAME = alt.ViewBackground(stroke=None)
_TEXT: dict[str, Any] = {
    "labelColor": INK,
    "labelFontSize": 12,
    "titleColor": INK,
    "titleFontSize": 12,
    "titleFontWeight": "normal",
    "titleLineHeight": 18,
}


def axis(title: str | list[str] | None, **settings: Any) -> alt.Axis:
    lines: dict[str, Any] = {
        "domainColor": FAINT,
        "tickColor": FAINT,
        "gridColor": GRID,
        "tickCount": 6,
    }
    return alt.Axis(title=title, titlePadding=10, titleLimit=420, **(_TEXT | lines | settings))


def legend(**settings: Any) -> alt.Legend:
    return alt.Legend(title=None, orient="bottom", labelLimit=250, **(_TEXT | settings))


def ranked_rows(field: str) -> alt.Y:
    """One named row of the chart for each value, in the order of the column `place`."""
    names = axis(None, ticks=False, domain=False, labelPadding=8, labelLimit=240)
    return alt.Y(f"{field}:N", sort=alt.EncodingSortField("place", op="min"), axis=names)


def by_evidence(detected: str, undetected: str) -> alt.Color:
    """Blue where the column `is_detected` is true, and grey where chance could explain the row."""
    return alt.Color(
        "is_detected:N",
        scale=alt.Scale(domain=[True, False], range=[BLUE, FAINT]),
        legend=legend(labelExpr=f"datum.value ? '{detected}' : '{undetected}'"),
    )


def zero_line(channel: str) -> alt.Chart:
    once = alt.Chart().transform_aggregate(rows="count()")
    line: alt.Chart = once.mark_rule(color=FAINT, aria=False).encode(**{channel: alt.datum(0)})
    return line


def layers(
    data: Any, *marks: alt.Chart, width: int = WIDTH, height: int | alt.Step = HEIGHT
) -> alt.LayerChart:
    return alt.LayerChart(data=data, layer=list(marks), width=width, height=height, view=NO_FRAME)
