"""Figures across all tracked triples: their trends, stability, robustness and groups."""

from functools import partial

import altair as alt
import polars as pl

from semwarehouse.charts import style, wording
from semwarehouse.charts.figure import Chart, Data, Figure, Labels

TRIPLE = pl.format("{}: {} → {}", "target", "from_word", "to_word").alias("triple")


def trends(rows: pl.DataFrame, limit: int) -> Figure:
    """`rows` are of chart_trends.sql, the best supported first."""
    tested = rows.drop_nulls("tested_slope")
    drawn = (
        tested.head(limit)
        .select(
            TRIPLE,
            "holds",
            "verdict",
            slope="tested_slope",
            low="tested_slope_low",
            high="tested_slope_high",
        )
        .sort("slope")
        .with_row_index("place")
    )
    chosen = f" The {limit} best supported of {len(tested):,}." if len(tested) > limit else ""
    labels = Labels(
        "Tested slopes",
        f"In lengths of the triple’s axis a year, with 95% intervals.{chosen}",
        x=style.two_ways("second word", "first word"),
    )
    return Figure(partial(_draw_trends, len(drawn)), drawn, labels)


def _draw_trends(rows: int, data: Data, labels: Labels) -> Chart:
    base = alt.Chart().encode(
        y=style.ranked_rows("triple"),
        color=style.by_evidence("holds", "no detectable shift"),
    )
    return style.layers(
        data,
        style.zero_line("x"),
        base.mark_rule(strokeWidth=1.5).encode(x="low:Q", x2="high:Q"),
        base.mark_circle(size=56, opacity=1).encode(
            x=alt.X("slope:Q", axis=style.axis(labels.x, tickCount=4)),
            tooltip=["triple:N", "verdict:N"],
        ),
        width=style.SQUARE,
        height=rows * style.ROW,
    ).properties(usermeta={"narrowest": 480})


def stability(rows: pl.DataFrame) -> Figure:
    """`rows` are of chart_stability.sql."""
    tests = rows.drop_nulls("p_value").unique("k").sort("k").select("k", "p_value")
    results = ", ".join(f"{wording.chance('p', p)} at k = {k}" for k, p in tests.iter_rows())
    labels = Labels(
        "Stability of targets and coordinate words",
        "A dot is a word, and a bar the mean." + (results and f" Mann-Whitney test: {results}."),
    )
    return Figure(_draw_stability, rows.drop("p_value"), labels)


def _draw_stability(data: Data, labels: Labels) -> Chart:
    roles = ["targets", "coordinate words"]
    title = "stability (1 keeps its k neighbours in every slice)"
    base = alt.Chart().encode(
        y=alt.Y(
            "k:O",
            axis=style.axis(None, labelExpr="'k = ' + datum.value", ticks=False, labelPadding=8),
            scale=alt.Scale(paddingInner=0.3),
        ),
        yOffset=alt.YOffset("role:N", scale=alt.Scale(domain=roles)),
        color=alt.Color(
            "role:N",
            scale=alt.Scale(domain=roles, range=style.PALETTE[:2]),
            legend=style.legend(symbolOpacity=1),
        ),
    )
    return style.layers(
        data,
        base.mark_circle(size=46, opacity=0.35).encode(
            x=alt.X("score:Q", axis=style.axis(title), scale=alt.Scale(domain=[0, 1])),
            tooltip=["word:N", alt.Tooltip("score:Q", format=".2f")],
        ),
        base.transform_aggregate(mean="max(mean)", groupby=["k", "role"])
        .mark_tick(thickness=3, size=22, opacity=1)
        .encode(x="mean:Q"),
    )


def robustness(rows: pl.DataFrame, model: str) -> Figure:
    """`rows` are of chart_robustness.sql."""
    labels = Labels(
        "Fitted slopes under other models",
        "A mark is a triple. In the upper right and lower left, its slope keeps its sign. "
        "Agreement among models is not a test.",
        x=f"slope in {model}",
        y="slope in the other model",
    )
    return Figure(_draw_agreement, rows.select(TRIPLE, "x", "y", series="other_model"), labels)


def split(rows: pl.DataFrame) -> Figure:
    """`rows` are one pair of groups', of chart_splits.sql."""
    column, group_a, group_b = rows.select("split", "group_a", "group_b").row(0)
    name_a, name_b = wording.group_name(column, group_a), wording.group_name(column, group_b)
    drawn = pl.concat(
        rows.select(
            TRIPLE, x=f"cosine_{end}_a", y=f"cosine_{end}_b", series=pl.lit(f"{place} coordinate")
        )
        for end, place in (("from", "first"), ("to", "second"))
    )
    labels = Labels(
        f"“{name_b}” against “{name_a}”",
        "Each target’s cosine with its two coordinate words, in each group. The groups agree on "
        "the diagonal; a difference in their size alone can move the marks off it.",
        x=f"cosine, {name_a}",
        y=f"cosine, {name_b}",
    )
    return Figure(_draw_agreement, drawn.drop_nulls(), labels)


def _draw_agreement(data: Data, labels: Labels) -> Chart:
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
