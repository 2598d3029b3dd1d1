"""Where the charts stand on a Superset dashboard, and the filters over them."""

from collections.abc import Sequence
from typing import Any

from semwarehouse.bi.charts import MAIN, Chart

# In Superset's units: a twelfth of the width, and eight pixels.
FULL_WIDTH, CHART_HEIGHT, GUIDE_HEIGHT = 12, 58, 14
ROOT, GRID = "ROOT_ID", "GRID_ID"
# Okabe and Ito's, which colour-blind readers can tell apart.
TRIPLE_COLORS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
END_COLORS = {"(+0.5)": "#333333", "(−0.5)": "#AAAAAA"}

GUIDE = """\
Choose a **word** on the left. {position}

A **verdict** says whether its use shifts by more than chance explains. **q** is the share of false
alarms to expect among results that clear, so lower is surer. *At least* and *at most* give the
range that the documents allow (a 95% interval).
"""
POSITION = (
    "Its **position** says which of two other words it is used more like, from +0.5 at the first "
    "to −0.5 at the second. The **band** around it is its range."
)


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

    def add_row() -> str:
        name = f"ROW-{len(parts[GRID]['children'])}"
        place(name, "ROW", [ROOT, GRID], background="BACKGROUND_TRANSPARENT")
        return name

    place(GRID, "GRID", [ROOT])
    guide = GUIDE.format(position=POSITION if MAIN in charts else "")
    size = {"width": FULL_WIDTH, "height": GUIDE_HEIGHT}
    place("MARKDOWN-guide", "MARKDOWN", [ROOT, GRID, add_row()], code=guide, **size)
    room = 0
    for index, (chart, uuid) in enumerate(zip(charts, uuids, strict=True)):
        width = FULL_WIDTH if chart is MAIN or chart.is_wide else FULL_WIDTH // 2
        if room < width:
            row, room = add_row(), FULL_WIDTH
        room -= width
        place(
            f"CHART-{index}",
            "CHART",
            [ROOT, GRID, row],
            chartId=index + 1,
            uuid=uuid,
            sliceName=chart.title,
            width=width,
            height=CHART_HEIGHT,
        )
    return parts


def color(line: str, place: int) -> str:
    """Of a line of the main chart, whose triple has this place among those of its word."""
    return END_COLORS.get(line.rpartition(" ")[2], TRIPLE_COLORS[(place - 1) % len(TRIPLE_COLORS)])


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
