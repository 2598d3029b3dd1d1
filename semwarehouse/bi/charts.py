"""The dashboard's charts. A dataset NAME is the query sql/queries/bi_NAME.sql."""

from dataclasses import dataclass
from typing import Any

MOST_ROWS = 10_000
BARS = 20
FRACTIONS = ("q_value", "slope", "tested_slope", "difference", "score", "cosine_drift")

# A chart's kind, controls and query.
Drawing = tuple[str, dict[str, Any], dict[str, Any]]


@dataclass(frozen=True)
class Chart:
    """`controls` is what Superset's editor shows, and `query` what its API runs for the chart."""

    title: str
    description: str
    dataset: str
    follows_word: bool
    kind: str
    controls: dict[str, Any]
    query: dict[str, Any]


def _mean(column: str) -> dict[str, str]:
    """Superset draws only aggregates. With one model chosen, each is of a single row."""
    return {"expressionType": "SQL", "sqlExpression": f"avg({column})", "label": column}


def _lines(column: str, series: str, axis: str) -> Drawing:
    query = {"columns": ["time", series], "metrics": [_mean(column)], "row_limit": MOST_ROWS}
    controls = {
        "x_axis": "time",
        "groupby": [series],
        "metrics": query["metrics"],
        "row_limit": MOST_ROWS,
        "truncate_metric": True,
        "x_axis_number_format": "~g",
        "truncateXAxis": True,
        "truncateYAxis": True,
        "y_axis_format": ",.3~r",
        "y_axis_title": axis,
        "y_axis_title_margin": 60,
        "y_axis_title_position": "Left",
        "markerEnabled": True,
        "show_legend": True,
        "rich_tooltip": True,
    }
    return "echarts_timeseries_line", controls, query


def _bars(label: str, column: str, lowest: str) -> Drawing:
    """A bar for each of the rows with the lowest value in the column `lowest`."""
    metrics = [_mean(column)]
    query = {
        "columns": [label],
        "metrics": metrics,
        "orderby": [[_mean(lowest), True]],
        "row_limit": BARS,
    }
    controls = {
        "x_axis": label,
        "metrics": metrics,
        "row_limit": BARS,
        "timeseries_limit_metric": _mean(lowest),
        "order_desc": False,
        "orientation": "horizontal",
        "x_axis_sort": column,
        "x_axis_sort_asc": True,
        "xAxisLabelInterval": "0",
        "y_axis_format": ",.3~r",
        "show_legend": False,
        "rich_tooltip": True,
    }
    return "echarts_timeseries_bar", controls, query


def _table(columns: str, order: str) -> Drawing:
    names = columns.split()
    query = {"columns": names, "orderby": [[order, True]], "row_limit": MOST_ROWS}
    controls = {
        "query_mode": "raw",
        "all_columns": names,
        "order_by_cols": [f'["{order}", true]'],
        "row_limit": MOST_ROWS,
        "include_search": order != "time",
        "show_cell_bars": False,
        "allow_render_html": False,
        "column_config": {name: {"d3NumberFormat": ".3~g"} for name in FRACTIONS},
    }
    return "table", controls, query


# Two to a row. A chart whose dataset has no rows is left out.
CHARTS = (
    Chart(
        "Position over time",
        "Where the word lies between each pair of coordinate words. Higher is nearer the first.",
        "positions",
        True,
        *_lines("position", "triple", "position (higher: nearer the first word)"),
    ),
    Chart(
        "Tracked shifts",
        "Every tracked triple, from the one with the strongest evidence of a shift.",
        "trends",
        False,
        *_table("triple slope tested_slope q_value verdict", "p_value"),
    ),
    Chart(
        "Frequency over time",
        "The word's occurrences per million tokens.",
        "frequencies",
        True,
        *_lines("per_million", "word", "per million tokens"),
    ),
    Chart(
        "Neighbours by slice",
        "The word's eight nearest neighbours in each slice.",
        "neighbors",
        True,
        *_table("word slice neighbors", "time"),
    ),
    Chart(
        "Words that changed most",
        "The twenty highest drift scores.",
        "drift",
        False,
        *_bars("word", "score", "rank"),
    ),
    Chart(
        "Drift ranking",
        "The ranked words, from the one that changed most.",
        "drift",
        False,
        *_table("rank word score q_value cosine_drift count", "rank"),
    ),
    Chart(
        "Accepted less not accepted",
        "The twenty clearest differences. Negative: accepted documents are nearer the second word.",
        "acceptance",
        False,
        *_bars("triple", "difference", "p_value"),
    ),
    Chart(
        "Differences by acceptance",
        "Every tracked triple, from the one with the strongest evidence of a difference.",
        "acceptance",
        False,
        *_table("triple difference q_value verdict", "p_value"),
    ),
)
