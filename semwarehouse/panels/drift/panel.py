"""How much a word's use changed as a whole, and which words changed most."""

from collections.abc import Iterator

from semwarehouse.database import Database
from semwarehouse.panels import wording
from semwarehouse.panels.panel import Panel
from semwarehouse.panels.senses.panel import sense_change
from semwarehouse.panels.story import Story
from semwarehouse.panels.studies.panel import contrast_by
from semwarehouse.panels.studies.readings import LEVEL
from semwarehouse.panels.wording import MAX_NAMED, counted, evidence, quoted
from semwarehouse.queries import Row

# Where a sense gained or lost this share of a word's uses, no lesser size is quoted beside that.
MIN_LARGE_SENSE_MOVE = 0.5


def headline(story: Story) -> str:
    word, facts = quoted(story.word), story.facts
    if facts is None:
        return f"{word} is not among the ranked words{_tested_alone(story)}."
    if facts["q_value"] is None and not story.stories.has_text:
        company = _company(story.rows("word_changes")[0], "; ")
        return f"{word} was not tested, as its vectors came without text{company}."
    if facts["q_value"] is None:
        uses = counted(facts["count"], "use")
        return f"{word} was not tested: too few documents have it ({uses})."
    if not facts["is_detected"]:
        return f"No change was detected in how {word} is used, which does not prove there is none."
    if facts["size"] == "slight":
        return f"{word} changed only slightly, as most words do in a large corpus."
    (change,) = story.rows("word_changes")
    when = f" {change['when']}" if change["when"] else ""
    amount = f", by a {facts['size']} amount" if facts["size"] else ""
    driven = f", {cause}" if (cause := driver(facts)) else ""
    return f"{word} changed{when}{amount}{driven}{_company(change, ': ')}."


def _tested_alone(story: Story) -> str:
    """The end of that sentence, by a test of its contexts against the year, made now."""
    if story.stories.is_batch or not story.stories.has_text:
        return ", so its change was not tested"
    result = contrast_by(story, "year")
    row = result.rows.row(0, named=True) if result else {}
    if row.get("p_value") is None:
        return f", and too few documents have it for a test ({counted(story.count, 'use')})"
    alone = f". In a test of it alone{evidence(row)},"
    if row["p_value"] >= LEVEL:
        return f"{alone} no steady change was detected, which does not prove there is none"
    sides = {"before": row["less_like"], "after": row["more_like"]}
    change = {side: (words or "").split(", ")[:3] for side, words in sides.items()}
    return f"{alone} it changed over the years{_company(change | {'told_by': 'contexts'}, ': ')}"


def driver(finding: Row) -> str | None:
    """What drives a row of a ranking, as a clause. A general change needs none."""
    detail = finding["driver_detail"]
    clauses = {
        "name": "as a name",
        "source": f"mostly in one source ({detail})" if detail else "mostly in one source",
        "phrase": f"mostly in the phrase “{detail}”" if detail else "mostly in one phrase",
        "topic": "with the subject of its documents" + (f" ({detail})" if detail else ""),
    }
    return clauses.get(finding["driver"])


def _company(change: Row, joint: str) -> str:
    """What a row of word_changes.sql says."""
    relation = "beside" if change["told_by"] == "collocates" else "like"
    sides = [("less", change["before"]), ("more", change["after"])]
    told = [f"{side} {relation} ({', '.join(words)})" for side, words in sides if words]
    return f"{joint}it came to be used {' and '.join(told)}" if told else ""


def details(story: Story) -> Iterator[str]:
    if (facts := story.facts) is None:
        return
    yield f"Rank {facts['rank']:,} of {facts['ranked']:,} by change."
    senses = sense_change(story)
    if facts["is_detected"]:
        size = f", and the change is {facts['size']}" if facts["size"] else ""
        if senses and senses["largest_move"] >= MIN_LARGE_SENSE_MOVE and facts["size"] != "large":
            size = ""
        yield f"Its use changed more than chance explains{evidence(facts)}{size}."
        if facts["driver"]:
            cause = driver(facts)
            general = "No one phrase, source or subject was found to account for most of it."
            yield f"It changed {cause}." if cause else general
    elif facts["q_value"] is not None:
        yield f"Chance could explain its change as a whole{evidence(facts)}."
    # A story has one date, so a step at another time than the headline's is left out.
    told = senses["time"] if senses else facts["change_time"]
    if facts["is_step_detected"] and told in (None, facts["step_time"]):
        yield f"Its largest step is from {facts['step_from']} to {facts['step_slice']}."


def findings(database: Database, model: str) -> Iterator[str]:
    totals = database.select("totals", model=model).row(0, named=True)
    words = database.select("changed_words", model=model, limit=MAX_NAMED).row(0, named=True)
    if totals["slices"] == 1:
        yield "One period shows no change. projections(), weat() and angles() can describe it."
        return
    if not totals["has_text"]:
        yield "Nothing was tested, as the tests need text. Any of these may be chance."
        yield f"Vectors that moved most: {', '.join(words['highest'])}"
        return
    units, within = wording.units(totals), wording.within(totals)
    if not words["tested"]:
        yield (
            f"Nothing was tested: no word is in enough {units} to compare its slices{within}. "
            "A test needs four or more of like size, and many more to find anything."
        )
        return
    if words["notable"]:
        if words["changed"]:
            yield f"Changed most, and more than chance explains: {', '.join(words['changed'])}"
        if words["phrases"]:
            yield f"Changed mostly in one phrase: {'; '.join(dict.fromkeys(words['phrases']))}"
        if words["topics"]:
            yield f"Changed with the subject of their documents: {', '.join(words['topics'])}"
        yield "{notable:,} of {tested:,} tested words changed moderately or more.".format(**words)
        if lesser := words["names_and_sources"]:
            yield f"Of those, names and single sources' habits rank last: {lesser:,}."
    elif words["found"]:
        yield "No word changed more than slightly; drift_rankings has the slight changes."
    else:
        yield "No word changed more than chance explains."
    if untested := words["ranked"] - words["tested"]:
        yield f"Not tested: {untested:,} of {words['ranked']:,} ranked words, in too few {units}."


PANEL = Panel(
    headline=headline,
    details=details,
    findings=findings,
    plots={"drift": "", "change_points": ""},
)
