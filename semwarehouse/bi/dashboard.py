"""Where the charts stand on a Superset dashboard, and the filters over them."""

from collections.abc import Sequence
from typing import Any

from semwarehouse.bi.charts import Chart

# In Superset's units: a twelfth of the width, and eight pixels.
CHART_WIDTH, CHART_HEIGHT = 6, 58
ROOT, GRID = "ROOT_ID", "GRID_ID"


def layout(charts: Sequence[Chart], uuids: Sequence[str]) -> dict[str, Any]:
    """A chart's number stands for it until the import gives it Superset's own."""
    parts: dict[str, Any] = {
        "DASHBOARD_VERSION_KEY": "v2",
        ROOT: {"id": ROOT, "type": "ROOT", "children": [GRID]},
    }

    def place(name: str, kind: str, parents: list[str], **meta: Any) -> None:
        parts[name] = {"id": name, "type": kind, "parents": parents, "children": [], "meta": meta}
        if name != GRID:
            parts[parents[-1]]["children"].append(name)

    place(GRID, "GRID", [ROOT])
    for index, (chart, uuid) in enumerate(zip(charts, uuids, strict=True)):
        row = f"ROW-{index // 2}"
        if row not in parts:
            place(row, "ROW", [ROOT, GRID], background="BACKGROUND_TRANSPARENT")
        place(
            f"CHART-{index}",
            "CHART",
            [ROOT, GRID, row],
            chartId=index + 1,
            uuid=uuid,
            sliceName=chart.title,
            width=CHART_WIDTH,
            height=CHART_HEIGHT,
        )
    return parts


def filters(charts: Sequence[Chart], words: str, model: str, word: str) -> list[dict[str, Any]]:
    """`words` is the UUID of the dataset that lists the choices."""
    of_all_words = [index + 1 for index, chart in enumerate(charts) if not chart.follows_word]
    return [
        _choice(words, "word", word, several=True, excluded=of_all_words),
        _choice(words, "model", model, several=False, excluded=[]),
    ]


def _choice(
    dataset: str, column: str, default: str, several: bool, excluded: list[int]
) -> dict[str, Any]:
    return {
        "id": f"NATIVE_FILTER-{column}",
        "type": "NATIVE_FILTER",
        "name": column.capitalize(),
        "filterType": "filter_select",
        "targets": [{"datasetUuid": dataset, "column": {"name": column}}],
        "controlValues": {
            "multiSelect": several,
            # Superset's name for "a value is required".
            "enableEmptyFilter": True,
            # Otherwise only the first thousand can be found.
            "searchAllOptions": several,
        },
        "defaultDataMask": {
            "extraFormData": {"filters": [{"col": column, "op": "IN", "val": [default]}]},
            "filterState": {"value": [default]},
        },
        "cascadeParentIds": [],
        "scope": {"rootPath": [ROOT], "excluded": excluded},
    }
