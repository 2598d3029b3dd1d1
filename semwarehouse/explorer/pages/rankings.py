"""The lists that a reader sorts and filters: by change of use, by step and by frequency."""

from semwarehouse import queries
from semwarehouse.panels.drift import charts
from semwarehouse.panels.site import Page, Site, table
from semwarehouse.queries import Row

CHARTED_ROWS, LISTED_STEPS = 25, 1000


def rankings(site: Site) -> Page:
    drift = charts.drift(site.rows("chart_drift", limit=CHARTED_ROWS))
    steps = charts.change_points(site.rows("chart_change_points", limit=CHARTED_ROWS), site.slices)
    return {
        "changes": table(*changes(site)),
        "steps": site.table("chart_change_points", limit=LISTED_STEPS),
        "frequency": site.table("report_frequencies"),
        "figures": {
            "changes": site.figure("drift", drift, site.sql("chart_drift", limit=CHARTED_ROWS)),
            "steps": site.figure(
                "steps", steps, site.sql("chart_change_points", limit=CHARTED_ROWS)
            ),
        },
    }


def changes(site: Site) -> tuple[list[Row], str]:
    """Every ranked word's row, which its headline is made from too, and their query."""
    stories = site.stories
    rows = [row for word in stories.words for row in stories.rows("word_changes", word)]
    sql = queries.statement("word_changes", stories.parameters(stories.words))
    return sorted(rows, key=lambda row: row["rank"]), sql
