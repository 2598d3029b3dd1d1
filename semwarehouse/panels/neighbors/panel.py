"""A word's nearest neighbours in each slice."""

from collections.abc import Iterator

from semwarehouse.panels.panel import Panel
from semwarehouse.panels.site import Page
from semwarehouse.panels.story import Story
from semwarehouse.queries import Row
from semwarehouse_ingestion.errors import SemwarehouseError

PRINTED_NEIGHBORS = 8


def details(story: Story) -> Iterator[str]:
    if story.facts and (stability := story.facts["stability"]) is not None:
        yield (
            f"Its ten most persistent neighbours appear in {stability:.0%} of periods, on average."
        )


def columns(story: Story) -> dict[str, Row]:
    def listed(row: Row) -> str:
        caveat = "(few uses) " if row["is_thin"] else ""
        return caveat + ", ".join(row["neighbors"][:PRINTED_NEIGHBORS])

    return {row["slice"]: {"neighbours": listed(row)} for row in story.once(nearest)["rows"]}


def sentences(story: Story) -> Iterator[str]:
    if refusal := story.once(nearest).get("refusal"):
        yield f"No neighbours: {refusal}"


def nearest(story: Story) -> Page:
    """The `rows` and their `sql`, or the `refusal` of a word that has no vectors."""
    is_stored = story.stories.is_batch or story.rows("word_neighbors")
    query = "word_neighbors" if is_stored else "word_nearest"
    try:
        return {"rows": story.rows(query), "sql": story.statement(query)}
    except SemwarehouseError as too_rare:
        return {"rows": [], "refusal": str(too_rare)}


PANEL = Panel(
    sentences=sentences,
    layout=lambda _, story: nearest(story),
    columns=columns,
    details=details,
    plots={"stability": ""},
)
