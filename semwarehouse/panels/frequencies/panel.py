"""Whether a word became more or less frequent."""

from collections.abc import Iterator

from semwarehouse.panels.panel import Panel
from semwarehouse.panels.story import Story
from semwarehouse.panels.wording import evidence

GROWTHS = {
    "new": "It is a new word here",
    "rising": "It became more frequent",
    "falling": "It became less frequent",
    "gone": "It fell out of use",
    "rose and fell": "Its frequency rose and fell",
    "fell and rose": "Its frequency fell and rose",
}


def details(story: Story) -> Iterator[str]:
    for row in story.rows("word_growth"):
        if growth := GROWTHS.get(row["verdict"]) or GROWTHS.get(row["shape"]):
            yield f"{growth}{evidence(row)}."


PANEL = Panel(details=details)
