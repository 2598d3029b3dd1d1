"""The axes on which a word is tracked, and ends to try for others."""

from collections.abc import Iterator

from semwarehouse.database import Database
from semwarehouse.panels import wording
from semwarehouse.panels.panel import Panel
from semwarehouse.panels.site import Page, Site, table
from semwarehouse.panels.story import Story
from semwarehouse.panels.wording import some

LISTED_AXES = 10


def sentences(story: Story) -> Iterator[str]:
    for trend in story.rows("word_trends"):
        target, from_word, to_word = wording.terms(trend)
        yield f"{target}, from {from_word} to {to_word}: {wording.verdict_sentence(trend)}"


def layout(site: Site, story: Story) -> Page:
    return {
        "axes": table(story.rows("word_trends")[:LISTED_AXES], None)["rows"],
        "ends": suggested_ends(story) if site.is_live else [],
    }


def suggested_ends(story: Story) -> list[list[str]]:
    """The ends of the axis along which the word was shown to move, if there is one."""
    facts = story.facts
    return [[facts["from_word"], facts["to_word"]]] if facts and facts["from_word"] else []


def warnings(database: Database, model: str) -> Iterator[str]:
    if absent := database.select("absent_words", model=model)["word"].to_list():
        yield (
            f"Warning: these tracked words do not occur in the corpus: {some(absent)}. "
            "A triple that has one, even within a concept, has no figures."
        )


PANEL = Panel(
    title="Tracked triples",
    sentences=sentences,
    layout=layout,
    warnings=warnings,
    plots={
        "positions": "TARGET FROM TO",
        "paper_positions": "TARGET FROM TO",
        "trajectories": "TARGET FROM TO",
        "trends": "",
        "robustness": "",
    },
)
