"""Drawings that set many triples side by side."""

from functools import partial

import altair as alt
import polars as pl

from semwarehouse.charts import style
from semwarehouse.charts.figure import Chart, Data, Figure, Labels

# A concept's words, as a reader would list them.
SPOKEN_TERMS = pl.col("target", "from_word", "to_word").str.replace_all("|", ", ", literal=True)
TRIPLE = pl.format("{}: {} → {}", "target", "from_word", "to_word").alias("triple")
END_WIDTH = 104


def best_of(tested: int, limit: int) -> str:
    return f" The {limit} best supported of {tested:,}." if tested > limit else ""


def intervals(rows: pl.DataFrame, estimate: str, labels: Labels) -> Figure:
    """A row for each triple, with zero in the middle and its own two ends at the sides."""
    shown = rows.with_columns(SPOKEN_TERMS).select(
        "is_detected",
        verdict=pl.col("verdict").str.replace_all("|", ", ", literal=True),
        name="target",
        left="to_word",
        right="from_word",
        estimate=estimate,
        low=f"{estimate}_low",
        high=f"{estimate}_high",
    )
    placed = shown.sort("estimate").with_row_index("place")
    return Figure(_draw_intervals, placed, labels, narrow=_draw_stacked_intervals)


def _draw_intervals(data: Data, labels: Labels) -> Chart:
    text = partial(_rows().mark_text, fontSize=12, limit=END_WIDTH - 10, aria=False)
    return style.layers(
        data,
        *_bars(labels, offset=0),
        text(x=-2 * END_WIDTH, align="left", fontWeight="bold", color=style.INK).encode(
            text="name:N"
        ),
        text(x=-8, align="right", color=style.MUTED).encode(text="left:N"),
        text(x="width", dx=8, align="left", color=style.MUTED).encode(text="right:N"),
        width=260,
        height=style.ROW,
    )


def _draw_stacked_intervals(data: Data, labels: Labels) -> Chart:
    """With the words above their bar."""
    text = partial(_rows().mark_text, fontSize=12, limit=130, aria=False)
    return style.layers(
        data,
        *_bars(labels, offset=17),
        text(x=0, dy=-14, align="left", fontWeight="bold", color=style.INK).encode(text="name:N"),
        text(x=0, dy=2, align="left", color=style.MUTED).encode(text="left:N"),
        text(x="width", dy=2, align="right", color=style.MUTED).encode(text="right:N"),
        height=alt.Step(54),
    )


def _rows() -> alt.Chart:
    rows: alt.Chart = alt.Chart().encode(y=alt.Y("place:O", axis=None))
    return rows


def _bars(labels: Labels, offset: int) -> list[alt.Chart]:
    marks = _rows().encode(color=style.by_evidence("detected", "could be chance"))
    # The mirror image of every bar, unseen, keeps zero in the middle.
    mirror = _rows().transform_calculate(a="-datum.low", b="-datum.high")
    return [
        mirror.mark_rule(opacity=0, aria=False).encode(x="a:Q", x2="b:Q"),
        _rows().mark_rule(color=style.GRID, yOffset=offset, aria=False),
        style.zero_line("x"),
        marks.mark_rule(strokeWidth=2, yOffset=offset).encode(x="low:Q", x2="high:Q"),
        marks.mark_circle(size=56, opacity=1, yOffset=offset).encode(
            x=alt.X("estimate:Q", axis=style.axis(labels.x, tickCount=4, grid=False)),
            tooltip=[
                alt.Tooltip("name:N", title="word"),
                alt.Tooltip("estimate:Q", format=".2~r"),
                "verdict:N",
            ],
        ),
    ]


def draw_agreement(data: Data, labels: Labels) -> Chart:
    diagonal = (
        alt.Chart()
        .transform_fold(["x", "y"])
        .transform_aggregate(low="min(value)", high="max(value)")
        .mark_rule(color=style.FAINT, strokeDash=[5, 4], aria=False)
        .encode(x="low:Q", y="low:Q", x2="high:Q", y2="high:Q")
    )
    scale = alt.Scale(padding=8, nice=False)
    legend = style.legend(columns=2)
    marks = (
        alt.Chart()
        .mark_point(filled=True, size=52, opacity=0.75)
        .encode(
            x=alt.X("x:Q", axis=style.axis(labels.x), scale=scale),
            y=alt.Y("y:Q", axis=style.axis(labels.y), scale=scale),
            color=alt.Color("series:N", scale=alt.Scale(range=style.PALETTE), legend=legend),
            shape=alt.Shape("series:N", legend=legend),
            tooltip=["triple:N", "series:N"],
        )
    )
    guides = style.zero_line("x"), style.zero_line("y"), diagonal
    return style.layers(data, *guides, marks, width=style.SQUARE, height=style.SQUARE)
