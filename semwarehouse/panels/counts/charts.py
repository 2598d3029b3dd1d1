"""Charts of how often words occur."""

from functools import partial

import altair as alt
import polars as pl

from semwarehouse.charts import style
from semwarehouse.charts.figure import Chart, Data, Figure, Labels
from semwarehouse.charts.timeline import PERIOD, whole_time_axis
from semwarehouse.options import Term
from semwarehouse.panels import wording
from semwarehouse.panels.counts import clouds
from semwarehouse.panels.plotting import Plotter, drawn, group_text, having
from semwarehouse.queries import Row
from semwarehouse_ingestion.errors import SemwarehouseError


class Plots(Plotter):
    def frequency(self, word: Term, *others: Term, model: str | None = None) -> Chart:
        """Occurrences per million tokens in each slice, of up to eight words."""
        terms = [self._terms(model, term, term, term)[0] for term in (word, *others)]
        members = {member for term in terms for member in term.split("|")}
        if len(members) > len(style.PALETTE):
            raise SemwarehouseError(
                f"One chart tells {len(style.PALETTE)} words apart, and these are {len(members)}."
                " Draw several."
            )
        rows = self._rows("word_frequency", model, words=sorted(members)).to_dicts()
        figure = frequency(rows, self._rows("chart_slices", model))
        return drawn(figure, "Imported vectors have no counts.")

    def word_cloud(
        self,
        slice: str | int,
        column: str | None = None,
        group: str | None = None,
        *,
        model: str | None = None,
    ) -> Chart:
        """The most frequent words of a slice, or of one group of a split in it."""
        rows = having(self._rows("chart_top_words", model, cloud=None), "slice", str(slice))
        if (column is None) != (group is None):
            raise SemwarehouseError("Name both the split's column and one of its groups.")
        rows = having(rows, "split", column or "all")
        rows = having(rows, "group", "all" if group is None else group_text(group))
        return clouds.word_cloud(rows).chart()


def frequency(rows: list[Row], slices: pl.DataFrame) -> Figure:
    """`rows` are of word_frequency.sql."""
    words = dict.fromkeys(row["word"] for row in rows)
    labels = Labels("Frequency of " + ", ".join(map(wording.quoted, words)))
    return Figure(partial(_draw_frequency, slices, len(words) > 1), rows, labels)


def _draw_frequency(slices: pl.DataFrame, several: bool, data: Data, labels: Labels) -> Chart:
    legend = style.legend(columns=4) if several else None
    colours = alt.Scale(range=style.PALETTE)
    base = alt.Chart().encode(
        x=whole_time_axis(slices),
        y=alt.Y("per_million:Q", axis=style.axis("uses per million words", tickCount=4)),
    )
    lines = base.mark_line(strokeWidth=2).encode(alt.Color("word:N", scale=colours, legend=None))
    points = base.mark_point(filled=True, opacity=1, size=44 if len(slices) < 30 else 14).encode(
        color=alt.Color("word:N", scale=colours, legend=legend),
        shape=alt.Shape("word:N", legend=legend),
        tooltip=[
            "word:N",
            PERIOD,
            alt.Tooltip("count:Q", title="uses", format=","),
            alt.Tooltip("per_million:Q", title="per million", format=",.3~r"),
        ],
    )
    # Otherwise colour and shape would have a legend each.
    chart: Chart = style.layers(data, lines, points, height=200).resolve_scale(
        color="independent", shape="independent"
    )
    return chart
