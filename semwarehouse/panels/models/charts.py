"""Charts of the slices' sizes and of training."""

from functools import partial

import altair as alt
import polars as pl

from semwarehouse.charts import style
from semwarehouse.charts.figure import Chart, Data, Figure, Labels
from semwarehouse.charts.timeline import time_axis
from semwarehouse.panels.plotting import Plotter, drawn, require

TERMS = ["observed words", "negative samples", "prior", "total"]


class Plots(Plotter):
    def corpus_size(self, *, model: str | None = None) -> Chart:
        """Tokens in each slice."""
        slices = self._rows("chart_slices", model)
        require(slices.filter(pl.col("tokens") > 0), "Imported vectors have no counts.")
        return corpus_size(slices).chart()

    def training(self, *, model: str | None = None) -> Chart:
        """A Bernoulli model's objective by epoch: of the first such model, unless one is named."""
        rows = self._database.select("chart_training")
        name = self._database.model(model or rows["model"].first())  # type: ignore[arg-type]
        return drawn(
            training(rows.filter(model=name), name),
            f"Model {name} has no training curves: only --trainer bernoulli records them.",
        )


def corpus_size(slices: pl.DataFrame) -> Figure:
    """`slices` are of chart_slices.sql."""
    labels = Labels(
        "Size of each period",
        f"{slices['tokens'].sum():,} words in {slices['documents'].sum():,} documents.",
    )
    shown = slices.select(
        "slice", "time", "years", "documents", "tokens", is_detected=pl.col("warning").is_null()
    )
    return Figure(partial(_draw_size, slices), shown, labels)


def _draw_size(slices: pl.DataFrame, data: Data, labels: Labels) -> Chart:
    warned = slices["warning"].count() > 0
    bars = (
        alt.Chart()
        .transform_calculate(
            start="datum.time - 0.4 * datum.years", end="datum.time + 0.4 * datum.years", floor="0"
        )
        .mark_rect()
        .encode(
            x=time_axis(slices, "start", padding=6),
            x2="end:Q",
            y=alt.Y("tokens:Q", axis=style.axis("words of text", format="~s")),
            y2="floor:Q",
            color=style.by_evidence("sound", "has a warning") if warned else alt.value(style.BLUE),
            tooltip=["slice:N", "documents:Q", alt.Tooltip("tokens:Q", format=",")],
        )
    )
    return style.layers(data, bars, height=220)


def training(rows: pl.DataFrame, model: str) -> Figure:
    """`rows` are of chart_training.sql."""
    labels = Labels(
        f"Training of the Bernoulli model {model}",
        "The objective and its terms in nats per token. Higher is better. Epoch 0 ignores time.",
    )
    return Figure(_draw_training, rows, labels)


def _draw_training(data: Data, labels: Labels) -> Chart:
    texts = alt.Scale(domain=["training", "held out"], range=style.PALETTE[:2])
    curves = (
        alt.Chart(data, width=200, height=140, view=style.NO_FRAME)
        .mark_line(strokeWidth=2, point=alt.OverlayMarkDef(size=20))
        .encode(
            x=alt.X("epoch:Q", axis=style.axis("epoch", format="d", tickMinStep=1, grid=False)),
            y=alt.Y("value:Q", axis=style.axis(None, tickCount=4), scale=alt.Scale(zero=False)),
            color=alt.Color("text:N", scale=texts, legend=style.legend()),
            detail="seed:N",
            tooltip=["epoch:Q", "seed:N", alt.Tooltip("value:Q", format=".4~r")],
        )
    )
    header = alt.Header(title=None, labelFontSize=12, labelFontWeight="bold", labelColor=style.INK)
    panels = curves.facet(alt.Facet("term:N", sort=TERMS, header=header), columns=2)
    separate: Chart = panels.resolve_scale(y="independent")
    return separate
