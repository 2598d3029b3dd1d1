"""Whether a word became more or less frequent."""

from collections.abc import Iterator

from semwarehouse.panels.panel import Panel
from semwarehouse.panels.story import Story
from semwarehouse.panels.wording import evidence

GROWTHS = {
    "new": "It is a new word here, taken up in {taken_up}",
    "rising": "It became more frequent",
    "falling": "It became less frequent",
    "gone": "It fell out of use after {used_until}",
    "rose and fell": "Its frequency rose and fell",
    "fell and rose": "Its frequency fell and rose",
}


def details(story: Story) -> Iterator[str]:
    for row in story.rows("word_growth"):
        # A peak or a dip in a steady word is too slight to mention.
        shape = row["shape"] if row["verdict"] == "unclear" else ""
        if growth := GROWTHS.get(row["verdict"]) or GROWTHS.get(shape):
            yield f"{growth.format_map(row)}{evidence(row)}."


PANEL = Panel(details=details)
