"""The chart of authors per paper."""

from functools import partial

import altair as alt
import polars as pl

from semwarehouse.charts import style
from semwarehouse.charts.figure import Chart, Data, Figure, Labels
from semwarehouse.charts.timeline import time_axis
from semwarehouse.panels.plotting import Plotter, require


class Plots(Plotter):
    def authorship(self, *, model: str | None = None) -> Chart:
        """Authors per paper, by year."""
        years = self._rows("chart_authorship", model)
        require(years, "The corpus has no column named authors.")
        return authorship(years).chart()


def authorship(years: pl.DataFrame) -> Figure:
    """`years` are of chart_authorship.sql."""
    ends = (
        dict(years[[0, -1]].select("slice", "single_author_share").iter_rows())
        if len(years)
        else {}
    )
    shares = " and ".join(f"{share:.1%} in {year}" for year, share in ends.items())
    labels = Labels("Authors per paper", f"Papers with one author: {shares}.")
    return Figure(partial(_draw_authorship, years), years, labels)


def _draw_authorship(years: pl.DataFrame, data: Data, labels: Labels) -> Chart:
    base = alt.Chart().encode(
        x=time_axis(years),
        y=alt.Y("mean_authors:Q", axis=style.axis("mean authors"), scale=alt.Scale(zero=False)),
    )
    points = base.mark_circle(color=style.BLUE, size=44, opacity=1).encode(
        tooltip=[
            alt.Tooltip("slice:N", title="year"),
            "papers:Q",
            alt.Tooltip("mean_authors:Q", format=".2f"),
        ]
    )
    return style.layers(data, base.mark_line(color=style.BLUE, strokeWidth=2), points, height=220)
