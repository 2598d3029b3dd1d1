"""The chart of a word's senses over time."""

from functools import partial
from itertools import cycle

import altair as alt
import polars as pl

from semwarehouse.charts import style
from semwarehouse.charts.figure import Chart, Data, Figure, Labels
from semwarehouse.charts.timeline import PERIOD, whole_time_axis
from semwarehouse.panels import wording
from semwarehouse.panels.plotting import Plotter, drawn
from semwarehouse.queries import Row


class Plots(Plotter):
    def senses(self, word: str, encoder: str = "corpus", *, model: str | None = None) -> Chart:
        """The share of each of a word's senses in each slice, with its 95% interval."""
        token = self._terms(model, word, word, word)[0]
        rows = self._rows("word_sense_shares", model, word=token, encoder=encoder)
        if rows.is_empty() and encoder == "corpus":
            from semwarehouse.senses.examining import examined

            name = self._database.model(model)
            found = examined(self._database, name, token)
            rows = found.select("word_sense_shares", model=name, word=token, encoder=encoder)
        figure = sense_shares(token, rows.to_dicts(), self._rows("chart_slices", model))
        return drawn(figure, f"`semwarehouse senses` finds the senses of {token}.")


def sense_shares(word: str, rows: list[Row], slices: pl.DataFrame) -> Figure:
    """`rows` are the word's, of word_sense_shares.sql."""
    labels = Labels(
        f"Senses of {wording.quoted(word)} over time",
        "Each sense’s share of the word’s uses, with a 95% interval. Senses are clusters of "
        "similar uses, labelled by a model.",
    )
    colours = sense_colours(rows)
    shown = [{**row, "colour": colours[row["sense"]]} for row in rows]
    return Figure(partial(_draw_sense_shares, slices), shown, labels)


def sense_colours(rows: list[Row]) -> dict[int, str]:
    """As everywhere on the pages, what was gained is blue and what was lost is vermilion."""
    verdicts = {row["sense"]: row["verdict"].replace("declined", "lost") for row in rows}
    kept = {"gained": style.BLUE, "lost": style.VERMILION}
    others = cycle(style.PALETTE[2:])
    return {sense: kept.pop(verdict, "") or next(others) for sense, verdict in verdicts.items()}


def _draw_sense_shares(slices: pl.DataFrame, data: Data, labels: Labels) -> Chart:
    legend = style.legend(columns=1, symbolOpacity=1, symbolType="circle")
    colour = alt.Color("title:N", scale=alt.Scale(range=alt.FieldRange("colour")), legend=legend)
    base = alt.Chart().encode(x=whole_time_axis(slices), color=alt.Color("colour:N", scale=None))
    base = base.encode(detail="sense:N")
    share = alt.Y("share:Q", axis=style.axis("share of uses", format="%", tickCount=5))
    chart: Chart = style.layers(
        data,
        base.mark_area(opacity=0.14, aria=False).encode(y="share_low:Q", y2="share_high:Q"),
        base.mark_line(strokeWidth=2, aria=False).encode(y=share),
        base.mark_circle(opacity=1, size=44 if len(slices) < 30 else 14).encode(
            y=share,
            color=colour,
            tooltip=[
                alt.Tooltip("title:N", title="sense"),
                PERIOD,
                alt.Tooltip("share:Q", format=".0%"),
            ],
        ),
    ).resolve_scale(color="independent")
    return chart
