"""A word's senses, and which it gained or lost."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from semwarehouse.panels.panel import Panel, Shift, Timing
from semwarehouse.panels.site import Page, Site
from semwarehouse.panels.story import WORDS_PER_SIDE, Story
from semwarehouse.panels.wording import evidence, quoted
from semwarehouse.queries import Row
from semwarehouse_ingestion.analyses.senses.state import CORPUS
from semwarehouse_ingestion.errors import SemwarehouseError

# The label of a slice of several years.
ERA = re.compile(r"^(\d{4})-(\d{4})$")
SHOWN_COLUMNS = ("sense", "label", "name", "slice", "document_id", "snippet", "spelling")
FALLING, RISING = ("lost", "declined"), ("gained",)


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
    if not (changes := _changes(story)):
        return None
    when = timing(story)
    return f"{quoted(story.word)} {changes}{f', {when.text}' if when else ''}."


def timing(story: Story) -> Timing | None:
    for sense in (_moved(story, RISING) or _moved(story, FALLING))[:1]:
        if sense["changed_after"] is not None:
            end = ERA.sub(r"\2", sense["changed_after"])
            return Timing(f"mostly after {end}", sense["change_time"])
    return None


def shift(story: Story) -> Shift:
    sides = (_moved(story, verdicts) for verdicts in (FALLING, RISING))
    before, after = (_label_words(found[0]) if found else [] for found in sides)
    return Shift("senses", before, after)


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


def _moved(story: Story, verdicts: tuple[str, ...]) -> list[Row]:
    """The senses with one of these verdicts, the greatest change first."""
    found = [row for row in senses(story) if row["verdict"] in verdicts]
    return sorted(found, key=lambda row: -abs(row["last_share"] - row["first_share"]))


def _changes(story: Story) -> str:
    clauses: list[str] = []
    for sense in (*_moved(story, FALLING)[:1], *_moved(story, RISING)[:1]):
        noun, whole = ("", "") if clauses else ("the sense ", " of its uses")
        shares = f"{sense['first_share']:.0%} to {sense['last_share']:.0%}{whole}"
        clauses.append(f"{_verb(sense)} {noun}({_name(sense)}), {shares}")
    if passing := not clauses and _moved(story, ("rose and fell",)):
        name, peak = _name(passing[0]), passing[0]["peak_share"]
        return f"had a sense ({name}) that rose to {peak:.0%} of its uses, and fell again"
    return ", and ".join(clauses)


def _verb(sense: Row) -> str:
    """A sense that has most uses was not lost, and one that had them was not gained."""
    if sense["verdict"] == "declined":
        return "came to be used less in"
    if sense["verdict"] == "gained" and sense["first_share"] > 0.5:
        return "came to be used more in"
    return str(sense["verdict"])


def _name(sense: Row) -> str:
    return sense["name"] or ", ".join(_label_words(sense))


def _label_words(sense: Row) -> list[str]:
    return str(sense["label"]).split(", ")[:WORDS_PER_SIDE]


PANEL = Panel(
    title="Senses, which are clusters of uses labelled by a model",
    sentences=sentences,
    layout=layout,
    headline=headline,
    timing=timing,
    shift=shift,
    plots={"senses": "WORD [ENCODER]"},
)
