"""The kinds of chart: the controls for Superset's editor, and the query for its API."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, ClassVar

MAX_ROWS = 10_000
BARS = 20
# Three significant digits.
NUMBER = ",.3~r"

Settings = dict[str, Any]


@dataclass(frozen=True)
class Lines:
    """A line for each value of `series`. Its points sit on the slices' names."""

    kind: ClassVar[str] = "echarts_timeseries_line"
    value: str
    series: str
    axis: str

    def settings(self, filled: Collection[str]) -> tuple[Settings, Settings]:
        shared = {"metrics": [_mean(self.value)], "row_limit": MAX_ROWS}
        controls = {
            "x_axis": "period",
            "xAxisForceCategorical": True,
            "groupby": [self.series],
            "truncate_metric": True,
            "truncateYAxis": True,
            "y_axis_format": NUMBER,
            "y_axis_title": self.axis,
            "y_axis_title_margin": 60,
            "y_axis_title_position": "Left",
            "markerEnabled": True,
            "show_legend": True,
            "legendType": "plain",
            "rich_tooltip": True,
        }
        return controls | shared, {"columns": ["period", self.series]} | shared


@dataclass(frozen=True)
class Bars:
    """A bar for each of the rows with the lowest value in the column `lowest`."""

    kind: ClassVar[str] = "echarts_timeseries_bar"
    label: str
    value: str
    lowest: str
    axis: str

    def settings(self, filled: Collection[str]) -> tuple[Settings, Settings]:
        shared = {"metrics": [_mean(self.value)], "row_limit": BARS}
        controls = {
            "x_axis": self.label,
            "timeseries_limit_metric": _mean(self.lowest),
            "order_desc": False,
            "orientation": "horizontal",
            "x_axis_sort": self.value,
            "x_axis_sort_asc": True,
            "xAxisLabelInterval": "0",
            "y_axis_format": NUMBER,
            "y_axis_title": self.axis,
            "y_axis_title_margin": 35,
            "y_axis_title_position": "Left",
            "show_legend": False,
            "rich_tooltip": True,
        }
        query = {"columns": [self.label], "orderby": [[_mean(self.lowest), True]]}
        return controls | shared, query | shared


@dataclass(frozen=True)
class Table:
    """Those of the columns that hold anything."""

    kind: ClassVar[str] = "table"
    columns: str
    order: str

    @property
    def value(self) -> str:
        return self.columns.split()[0]

    def settings(self, filled: Collection[str]) -> tuple[Settings, Settings]:
        names = [name for name in self.columns.split() if name in filled]
        controls = {
            "query_mode": "raw",
            "all_columns": names,
            "order_by_cols": [f'["{self.order}", true]'],
            "row_limit": MAX_ROWS,
            "include_search": self.order != "time",
            "show_cell_bars": False,
            "allow_render_html": False,
            "column_config": {
                name: {"d3NumberFormat": ",d" if name in ("rank", "count") else ".3~g"}
                for name in names
            },
        }
        return controls, {"columns": names, "orderby": [[self.order, True]], "row_limit": MAX_ROWS}


Drawing = Lines | Bars | Table


def _mean(column: str) -> dict[str, str]:
    """Superset draws only aggregates. With one model chosen, each is of a single row."""
    return {"expressionType": "SQL", "sqlExpression": f"avg({column})", "label": column}
