"""A word's senses, and which it gained or lost."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from semwarehouse.panels.panel import Panel
from semwarehouse.panels.site import Page, Site
from semwarehouse.panels.story import Story
from semwarehouse.panels.wording import evidence, quoted
from semwarehouse.queries import Row
from semwarehouse_ingestion.analyses.senses.state import CORPUS
from semwarehouse_ingestion.errors import SemwarehouseError

SHOWN_COLUMNS = ("sense", "label", "name", "slice", "document_id", "snippet", "spelling")


class Found(NamedTuple):
    """`story` has the word's rows of the senses' queries, if it has any. `why_not` may say why."""

    story: Story
    is_stored: bool = True
    why_not: str | None = None


def find(story: Story) -> Found:
    """The stored senses, or else those that are found now."""
    stories = story.stories
    can_find = stories.has_text and stories.encoder == CORPUS and not stories.is_batch
    if story.rows("word_senses") or not can_find:
        return Found(story)
    from semwarehouse.senses.examining import examined

    try:
        database = examined(stories.database, stories.model, story.word)
    except SemwarehouseError as error:
        return Found(story, why_not=str(error))
    return Found(replace(stories, database=database, words=[story.word])[story.word], False)


def senses(story: Story) -> list[Row]:
    """Its rows of word_senses.sql."""
    return story.once(find).story.rows("word_senses")


def headline(story: Story) -> str | None:
    if not (changes := story.once(find).story.rows("word_sense_change")):
        return None
    (change,), by_number = changes, {row["sense"]: row for row in senses(story)}
    before, after = (", ".join(change[side]) for side in ("before", "after"))
    if passing := by_number.get(change["passing_sense"]):
        rise = f"rose to {passing['peak_share']:.0%} of its uses"
        return f"{quoted(story.word)} had a sense ({after}) that {rise}, and fell again."
    clauses: list[str] = []
    for number, name in ((change["fallen_sense"], before), (change["risen_sense"], after)):
        if sense := by_number.get(number):
            noun, whole = ("", "") if clauses else ("the sense ", " of its uses")
            shares = f"{sense['first_share']:.0%} to {sense['last_share']:.0%}{whole}"
            clauses.append(f"{_verb(sense)} {noun}({name}), {shares}")
    when = f", {change['timing']}" if change["timing"] else ""
    return f"{quoted(story.word)} {', and '.join(clauses)}{when}."


def sentences(story: Story) -> Iterator[str]:
    if why_not := story.once(find).why_not:
        yield why_not
    for sense in senses(story):
        yield f"{sense['sense']}. {sense['name'] or sense['label']}: {trend_sentence(sense)}"
        if sense["snippet"]:
            yield f"   {sense['slice']}  …{sense['snippet']}…"


def trend_sentence(sense: Row) -> str:
    """What a row of word_senses.sql says."""
    if sense["first_share"] is None or sense["last_share"] is None:
        return f"{sense['share']:.0%} of uses; {sense['verdict']}."
    shares = f"{sense['first_share']:.0%} of uses at first and {sense['last_share']:.0%} at last"
    when = ""
    if sense["changed_from"] is not None:
        when = " It passed halfway between {changed_from} and {changed_until}.".format(**sense)
    return f"{shares}; {sense['verdict']}{evidence(sense)}.{when}"


def layout(site: Site, story: Story) -> Page:
    from semwarehouse.panels.senses import charts

    rows, found = senses(story), story.once(find)
    encoders = [row["encoder"] for row in story.rows("word_encoders")] if site.is_live else []
    page: Page = {"rows": [], "encoders": sorted({*encoders, CORPUS}) if encoders else []}
    command = site.command("senses", story.word, takes_model=True)
    if found.why_not:
        page["why_not"] = found.why_not
    elif not rows and site.has_text:
        page["command"] = command
    colours = charts.sense_colours(rows)
    for row in rows:
        told = {"trend": trend_sentence(row), "colour": colours[row["sense"]]}
        page["rows"].append({name: row[name] for name in SHOWN_COLUMNS} | told)
    if len(rows) > 1:
        shares = charts.sense_shares(story.word, found.story.rows("word_sense_shares"), site.slices)
        note = "" if found.is_stored else f"-- First store them: {' '.join(command.split())}\n"
        page["figure"] = site.figure("senses", shares, note + story.statement("word_sense_shares"))
    return page


def _verb(sense: Row) -> str:
    """A sense that has most uses was not lost, and one that had them was not gained."""
    if sense["verdict"] == "declined":
        return "came to be used less in"
    if sense["verdict"] == "gained" and sense["first_share"] > 0.5:
        return "came to be used more in"
    return str(sense["verdict"])


PANEL = Panel(
    title="Senses, which are clusters of uses labelled by a model",
    sentences=sentences,
    layout=layout,
    headline=headline,
    plots={"senses": "WORD [ENCODER]"},
)
