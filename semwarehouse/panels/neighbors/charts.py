"""The chart of how well tracked words keep their neighbours."""

import altair as alt
import polars as pl

from semwarehouse.charts import style
from semwarehouse.charts.figure import Chart, Data, Figure, Labels
from semwarehouse.panels import wording
from semwarehouse.panels.plotting import NOTHING_TRACKED, Plotter, drawn


class Plots(Plotter):
    def stability(self, *, model: str | None = None) -> Chart:
        """How well the targets and the coordinate words keep their neighbours."""
        figure = stability(self._rows("chart_stability", model))
        return drawn(figure, f"No tracked word has a stability. {NOTHING_TRACKED}")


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
    title = "stability (1 keeps its k neighbours in every period)"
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
