"""The words that came to stand beside a word, or ceased to."""

from collections.abc import Iterator

from semwarehouse.panels.panel import Panel
from semwarehouse.panels.site import Page, Site, table
from semwarehouse.panels.story import Story

DIRECTIONS = ("lost", "gained")


def sentences(story: Story) -> Iterator[str]:
    for direction in DIRECTIONS:
        if words := _changed(story, direction):
            yield f"{direction}: {', '.join(words)}"


def layout(site: Site, story: Story) -> Page | None:
    """Where none came or went, the strongest. A report has no room for those."""
    if not site.has_text:
        return None
    has_changes = bool(story.rows("word_collocates"))
    query = "word_collocates" if has_changes or not site.is_live else "word_companions"
    found = {"has_changes": has_changes, "is_tested": bool(story.rows("word_collocate_tests"))}
    return table(story.rows(query), story.statement(query)) | found


def _changed(story: Story, direction: str) -> list[str]:
    changes = story.rows("word_collocates")
    return [row["collocate"] for row in changes if row["direction"] == direction]


PANEL = Panel(title="Words beside it", sentences=sentences, layout=layout)
