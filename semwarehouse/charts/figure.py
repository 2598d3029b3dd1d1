"""A figure is a drawing, its rows and its labels, kept apart so that a page can refill it.

Corpus text reaches a chart only as rows and labels, never as part of a Vega expression.
"""

import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import altair as alt
import polars as pl
from altair.utils.schemapi import debug_mode

from semwarehouse.charts.style import INK, MUTED
from semwarehouse.queries import Row

Chart = alt.Chart | alt.LayerChart | alt.FacetChart
Data = pl.DataFrame | alt.NamedData
Lines = str | list[str]

TITLE_WIDTH, SUBTITLE_WIDTH = 64, 84
# SVG cannot hold these, and PNG and PDF are made from SVG.
NOT_XML = "[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
REPLACEMENT = "\N{REPLACEMENT CHARACTER}"


class Labels(NamedTuple):
    title: str
    subtitle: str = ""
    x: str = ""
    y: str = ""


Drawing = Callable[[Data, Labels], Chart]
PLACEHOLDERS = Labels(*(f"{{{name}}}" for name in Labels._fields))


@dataclass(frozen=True)
class Figure:
    drawing: Drawing
    # A list where a report has thousands of the kind, as frames would take most of its time.
    rows: pl.DataFrame | list[Row]
    labels: Labels
    # For a phone, where the drawing would not fit by being squeezed.
    narrow: Drawing | None = None

    def chart(self) -> Chart:
        rows = pl.DataFrame(self.rows, infer_schema_length=None)
        rows = rows.with_columns(pl.col(pl.String).str.replace_all(NOT_XML, REPLACEMENT))
        labels = Labels(*(re.sub(NOT_XML, REPLACEMENT, text) for text in self.labels))
        title = textwrap.wrap(labels.title, TITLE_WIDTH, break_on_hyphens=False)
        text = title if len(title) > 1 else labels.title
        return self._titled(rows, labels, text, subtitle_lines(labels))

    def templates(self) -> dict[str, dict[str, Any]]:
        narrow = {"narrow": replace(self, drawing=self.narrow).template()} if self.narrow else {}
        return {"wide": self.template(), **narrow}

    def template(self) -> dict[str, Any]:
        """The Vega-Lite specification, with no rows and a placeholder for each label."""
        # Altair would check each part against the schema, which is most of the time taken.
        with debug_mode(False):
            chart = self._titled(alt.NamedData("rows"), PLACEHOLDERS, *PLACEHOLDERS[:2])
        return chart.to_dict(validate=False)

    def _titled(self, data: Data, labels: Labels, text: Lines, subtitle: Lines) -> Chart:
        title = alt.Title(
            text,
            subtitle=subtitle,
            anchor="start",
            color=INK,
            fontSize=15,
            lineHeight=19,
            offset=12,
            subtitleColor=MUTED,
            subtitleFontSize=12,
            subtitleLineHeight=16,
            subtitlePadding=6,
        )
        return self.drawing(data, labels).properties(title=title)


def subtitle_lines(labels: Labels) -> list[str]:
    unbroken = re.sub(" ([=<]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", labels.subtitle)
    return textwrap.wrap(unbroken, SUBTITLE_WIDTH, break_on_hyphens=False)
