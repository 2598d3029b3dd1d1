"""The lists that a reader sorts and filters: by change of use, by step and by frequency."""

from semwarehouse.panels.drift import charts
from semwarehouse.panels.site import Page, Site, table
from semwarehouse.panels.story import Story
from semwarehouse.queries import Row

CHARTED_ROWS, LISTED_STEPS = 25, 1000


def rankings(site: Site) -> Page:
    stories = (site.stories[word] for word in site.stories.words)
    changes = sorted((change(story) for story in stories if story.facts), key=lambda r: r["rank"])
    drift = charts.drift(site.rows("chart_drift", limit=CHARTED_ROWS))
    steps = charts.change_points(site.rows("chart_change_points", limit=CHARTED_ROWS), site.slices)
    return {
        "changes": table(changes, site.sql("word_facts", word=None)),
        "steps": site.table("chart_change_points", limit=LISTED_STEPS),
        "frequency": site.table("report_frequencies"),
        "figures": {
            "changes": site.figure("drift", drift, site.sql("chart_drift", limit=CHARTED_ROWS)),
            "steps": site.figure(
                "steps", steps, site.sql("chart_change_points", limit=CHARTED_ROWS)
            ),
        },
    }


def change(story: Story) -> Row:
    """A ranked word's row: how much it changed, from what, to what and when."""
    facts = story.facts or {}
    # What chance could explain, or what is slight, is not dressed up as a story.
    is_told = facts["is_notable"] or not story.stories.has_text
    shift = story.shift() if is_told else None
    turn = story.timing() if is_told else None
    return {name: facts[name] for name in ("rank", "word", "size", "is_name", "count")} | {
        "before": shift.before if shift else [],
        "after": shift.after if shift else [],
        "when": turn and turn.text,
        "time": turn and turn.time,
        "score": facts["score"],
        "q_value": facts["q_value"],
        "is_detected": facts["is_detected"],
    }
