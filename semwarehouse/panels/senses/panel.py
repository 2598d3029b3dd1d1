"""A word's senses, and which it gained or lost."""

import re
from collections.abc import Iterator

from semwarehouse.panels.panel import Panel, Shift, Timing
from semwarehouse.panels.site import Page, Site
from semwarehouse.panels.story import WORDS_PER_SIDE, Story
from semwarehouse.panels.wording import evidence, quoted
from semwarehouse.queries import Row

# The label of a slice of several years, and its last year.
ERA = re.compile(r"^\d{4}-(\d{4})$")
SHOWN_COLUMNS = ("sense", "label", "name", "slice", "document_id", "snippet", "spelling")


def headline(story: Story) -> str | None:
    if not (changes := _changes(story)):
        return None
    when = timing(story)
    return f"{quoted(story.word)} {changes}{f', {when.text}' if when else ''}."


def timing(story: Story) -> Timing | None:
    for sense in (_with_verdict(story, "gained") or _with_verdict(story, "lost"))[:1]:
        if sense["changed_after"] is not None:
            end = ERA.sub(r"\1", sense["changed_after"])
            return Timing(f"mostly after {end}", sense["change_time"])
    return None


def shift(story: Story) -> Shift:
    sides = (_with_verdict(story, verdict) for verdict in ("lost", "gained"))
    before, after = (_label_words(found[0]) if found else [] for found in sides)
    return Shift("senses", before, after)


def sentences(story: Story) -> Iterator[str]:
    for sense in story.rows("word_senses"):
        yield f"{sense['sense']}. {sense['name'] or sense['label']}: {trend_sentence(sense)}"


def trend_sentence(sense: Row) -> str:
    """What a row of word_senses.sql says."""
    if sense["first_share"] is None or sense["last_share"] is None:
        return f"{sense['share']:.0%} of uses; {sense['verdict']}."
    shares = f"{sense['first_share']:.0%} of uses at first and {sense['last_share']:.0%} at last"
    return f"{shares}; {sense['verdict']}{evidence(sense)}."


def layout(site: Site, story: Story) -> Page:
    from semwarehouse.panels.senses import charts

    rows = story.rows("word_senses")
    found = story.rows("word_encoders") if site.is_live else []
    senses: Page = {"rows": [], "encoders": [row["encoder"] for row in found]}
    if not rows and site.has_text:
        senses["command"] = site.command("senses", story.word, takes_model=True)
    colours = charts.sense_colours(rows)
    for row in rows:
        told = {"trend": trend_sentence(row), "colour": colours[row["sense"]]}
        senses["rows"].append({name: row[name] for name in SHOWN_COLUMNS} | told)
    if len(rows) > 1:
        shares = charts.sense_shares(story.word, story.rows("word_sense_shares"), site.slices)
        senses["figure"] = site.figure("senses", shares, story.statement("word_sense_shares"))
    return senses


def _with_verdict(story: Story, verdict: str) -> list[Row]:
    """The senses with this verdict, the greatest change first."""
    found = [row for row in story.rows("word_senses") if row["verdict"] == verdict]
    return sorted(found, key=lambda row: -abs(row["last_share"] - row["first_share"]))


def _changes(story: Story) -> str:
    clauses: list[str] = []
    for verdict in ("lost", "gained"):
        for sense in _with_verdict(story, verdict)[:1]:
            noun, whole = ("", "") if clauses else ("the sense ", " of its uses")
            shares = f"{sense['first_share']:.0%} to {sense['last_share']:.0%}{whole}"
            clauses.append(f"{verdict} {noun}({_name(sense)}), {shares}")
    if passing := not clauses and _with_verdict(story, "rose and fell"):
        name, peak = _name(passing[0]), passing[0]["peak_share"]
        return f"had a sense ({name}) that rose to {peak:.0%} of its uses, and fell again"
    return ", and ".join(clauses)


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
