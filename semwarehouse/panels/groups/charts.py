"""Charts of how groups differ along the tracked axes."""

from collections.abc import Iterable
from functools import partial

import altair as alt
import polars as pl

from semwarehouse.charts import style
from semwarehouse.charts.comparisons import SPOKEN_TERMS, TRIPLE, best_of, draw_agreement, intervals
from semwarehouse.charts.figure import Chart, Data, Figure, Labels
from semwarehouse.charts.timeline import whole_time_axis
from semwarehouse.options import Term
from semwarehouse.panels import wording
from semwarehouse.panels.plotting import (
    NOTHING_TRACKED,
    Plotter,
    drawn,
    group_text,
    having,
    require,
)
from semwarehouse.panels.triples.positions import ENDS, TESTED, band_and_dots, end_rules, title
from semwarehouse_ingestion.checks import choice
from semwarehouse_ingestion.errors import SemwarehouseError


class Plots(Plotter):
    def group_positions(
        self,
        target: Term,
        from_word: Term,
        to_word: Term,
        column: str = "accepted",
        *,
        model: str | None = None,
    ) -> Chart:
        """A tracked triple's tested position in each group of a split."""
        triple = self._terms(model, target, from_word, to_word)
        rows = self._rows("chart_group_positions", model, triple=triple)
        require(rows, f"This needs a build with --split, and a tracked triple. {NOTHING_TRACKED}")
        slices = self._rows("chart_slices", model)
        groups = named_groups(self._rows("split_groups", model))
        figure = group_positions(having(rows, "split", column), slices, groups)
        return drawn(figure, "No group has enough documents with these words.")

    def split(
        self,
        column: str = "accepted",
        group_a: str | None = None,
        group_b: str | None = None,
        *,
        model: str | None = None,
    ) -> Chart:
        """The tracked cosines in two groups. Name them if the split has more than two."""
        rows = self._rows("chart_splits", model, pair=None)
        require(rows, f"This needs a build with --split, and tracked triples. {NOTHING_TRACKED}")
        rows = having(rows, "split", column)
        groups = sorted({*rows["group_a"], *rows["group_b"]})
        named = _checked_groups((group_a, group_b), groups)
        rows = rows.filter(*((pl.col("group_a") == g) | (pl.col("group_b") == g) for g in named))
        if rows.n_unique(["group_a", "group_b"]) > 1:
            raise SemwarehouseError(f"Name two of the groups of {column}: {', '.join(groups)}.")
        return drawn(split(rows), "No tracked triple has vectors in both groups.")


def named_groups(groups: pl.DataFrame) -> pl.DataFrame:
    """`groups` are of split_groups.sql."""
    rows = [
        (split, group, wording.group_name(split, group), style.PALETTE[place % len(style.PALETTE)])
        for split, group, place in groups.iter_rows()
    ]
    schema = dict.fromkeys(["split", "group", "name", "colour"], pl.String)
    return pl.DataFrame(rows, schema, orient="row")


def group_positions(rows: pl.DataFrame, slices: pl.DataFrame, groups: pl.DataFrame) -> Figure:
    """`rows` are one triple's in one split, of chart_group_positions.sql."""
    named = rows.join(groups, on=["split", "group"], maintain_order="left")
    shown = named.select(ENDS, "slice", "time", *TESTED, "colour", group="name")
    labels = Labels(
        f"{title(rows.row(0, named=True))}, by {rows['split'][0]}",
        "Each group’s own documents. The bands are 95% intervals.",
        y="tested position",
    )
    wide, narrow = (partial(_draw_groups, slices, is_narrow) for is_narrow in (False, True))
    return Figure(wide, shown.drop_nulls(TESTED[0]), labels, narrow)


def _draw_groups(slices: pl.DataFrame, is_narrow: bool, data: Data, labels: Labels) -> Chart:
    legend = style.legend(columns=2, symbolOpacity=1, symbolType="circle")
    colour = alt.Color("group:N", scale=alt.Scale(range=alt.FieldRange("colour")), legend=legend)
    base = alt.Chart().encode(
        x=whole_time_axis(slices), color=alt.Color("colour:N", scale=None), detail="group:N"
    )
    band, dots = band_and_dots(base, len(slices), labels, "group:N")
    lines = base.mark_line(strokeWidth=1.5, aria=False).encode(y="tested_position:Q")
    marks = *end_rules(is_narrow), *band, lines, dots.encode(color=colour)
    chart: Chart = style.layers(data, *marks).resolve_scale(color="independent")
    return chart


def differences(rows: pl.DataFrame, limit: int) -> Figure:
    """`rows` are one pair of groups', of chart_splits.sql, the best supported first."""
    column, group_a, group_b = rows.select("split", "group_a", "group_b").row(0)
    name_a, name_b = wording.group_name(column, group_a), wording.group_name(column, group_b)
    tested = rows.drop_nulls("difference")
    labels = Labels(
        f"“{name_a}” compared with “{name_b}”",
        f"A dot lies toward the end that its word is nearer in “{name_a}”, within the same "
        "periods. Its bar is a 95% interval." + best_of(len(tested), limit),
        x="tested difference: share of the axis",
    )
    return intervals(tested.head(limit), "difference", labels)


def split(rows: pl.DataFrame) -> Figure:
    """`rows` are one pair of groups', of chart_splits.sql."""
    column, group_a, group_b = rows.select("split", "group_a", "group_b").row(0)
    name_a, name_b = wording.group_name(column, group_a), wording.group_name(column, group_b)
    shown = pl.concat(
        rows.with_columns(SPOKEN_TERMS).select(
            TRIPLE, x=f"cosine_{end}_a", y=f"cosine_{end}_b", series=pl.lit(f"with the {place} end")
        )
        for end, place in (("from", "first"), ("to", "second"))
    )
    labels = Labels(
        f"“{name_b}” against “{name_a}”",
        "The paper’s measure, untested: each word’s likeness (cosine) to its two ends. The groups "
        "agree on the diagonal; a difference in their size alone can move the marks off it.",
        x=f"likeness in “{name_a}”",
        y=f"likeness in “{name_b}”",
    )
    return Figure(draw_agreement, shown.drop_nulls(), labels)


def _checked_groups(given: Iterable[object], groups: list[str]) -> set[str]:
    return {choice("The group", group_text(group), groups) for group in given if group is not None}
