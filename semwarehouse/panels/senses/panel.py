"""A word's senses, and which it gained or lost."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from semwarehouse.panels.panel import Panel
from semwarehouse.panels.site import Page, Site
from semwarehouse.panels.story import Story
from semwarehouse.panels.studies.readings import LEVEL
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


def sense_change(story: Story) -> Row | None:
    """Its row of word_sense_change.sql, if its senses changed."""
    return next(iter(story.once(find).story.rows("word_sense_change")), None)


def headline(story: Story) -> str | None:
    if not (change := sense_change(story)):
        return None
    by_number = {row["sense"]: row for row in senses(story)}
    before, after = (", ".join(change[side]) for side in ("before", "after"))
    if passing := by_number.get(change["passing_sense"]):
        away, back = passing["verdict"].split(" and ")
        return (
            f"{quoted(story.word)} had a sense ({after or before}) that {away} from "
            f"{passing['first_share']:.0%} to {passing['episode_share']:.0%} of its uses, "
            f"and {back} again to {passing['last_share']:.0%}: an episode {_episode(passing)}."
        )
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
    extreme, verdict, when = "", sense["verdict"], ""
    if sense["episode_share"] is not None:
        word = "highest" if verdict == "rose and fell" else "lowest"
        extreme = f", {sense['episode_share']:.0%} at its {word}"
        when = f" The episode was {_episode(sense)}."
    elif sense["changed_from"] is not None:
        when = " The change came some time from {changed_from} to {changed_until}.".format(**sense)
    elif verdict == "unclear" and sense["q_value"] < LEVEL:
        verdict = "its share varied, but which way and how much is unclear"
    elif verdict == "unclear":
        verdict = "whether its share changed is unclear"
    first, last = sense["first_share"], sense["last_share"]
    shares = f"{first:.0%} of uses at first{extreme} and {last:.0%} at last"
    return f"{shares}; {verdict}{evidence(sense)}.{when}"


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


def _episode(sense: Row) -> str:
    first, last = sense["episode_from"], sense["episode_until"]
    return f"in {first}" if first == last else f"from {first} to {last}"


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
