"""How often a word occurs."""

from semwarehouse.panels.panel import Panel
from semwarehouse.panels.site import Page, Site
from semwarehouse.panels.story import Story
from semwarehouse.queries import Row


def columns(story: Story) -> dict[str, Row]:
    return {
        row["slice"]: {"count": row["count"], "per_million": round(float(row["per_million"]), 1)}
        for row in story.rows("word_frequency")
    }


def layout(site: Site, story: Story) -> Page | None:
    from semwarehouse.panels.counts import charts

    frequency = charts.frequency(story.rows("word_frequency"), site.slices)
    return site.figure("frequency", frequency, story.statement("word_frequency"))


PANEL = Panel(
    columns=columns,
    layout=layout,
    plots={"frequency": "WORD...", "word_cloud": "SLICE [COLUMN GROUP]"},
)
