"""A word's story in plain sentences."""

from semwarehouse.charts.wording import Row, counted, evidence, group_name, quoted
from semwarehouse.story import Stories, Story, label_words

GROWTHS = {
    "new": "It is a new word here",
    "rising": "It became more frequent",
    "falling": "It became less frequent",
    "gone": "It fell out of use",
    "rose and fell": "Its frequency rose and fell",
    "fell and rose": "Its frequency fell and rose",
}


def headline(story: Story) -> str:
    """The one sentence that a story opens with."""
    word, facts = quoted(story.word), story.facts
    if senses := _sense_changes(story):
        timing = story.sense_timing()
        return f"{word} {senses}{f', {timing.text}' if timing else ''}."
    if facts is None:
        return f"{word} is not among the ranked words, so its change was not tested."
    if facts["q_value"] is None and not story.stories.has_text:
        return f"{word} was not tested, as its vectors came without text{_company(story, '; ')}."
    if facts["q_value"] is None:
        uses = counted(facts["count"], "use")
        return f"{word} was not tested: too few documents have it ({uses})."
    if not facts["holds"]:
        return f"No change was detected in how {word} is used, which does not prove there is none."
    if facts["size"] == "slight":
        return f"{word} changed only slightly, as most words do in a large corpus."
    when = f" {timing.text}" if (timing := story.timing()) else ""
    amount = f", by a {facts['size']} amount" if facts["size"] else ""
    return f"{word} changed{when}{amount}{_company(story, ': ')}."


def _sense_changes(story: Story) -> str:
    clauses: list[str] = []
    for verdict in ("lost", "gained"):
        for sense in story.senses(verdict)[:1]:
            noun, whole = ("", "") if clauses else ("the sense ", " of its uses")
            shares = f"{sense['first_share']:.0%} to {sense['last_share']:.0%}{whole}"
            clauses.append(f"{verdict} {noun}({_sense_name(sense)}), {shares}")
    if passing := not clauses and story.senses("rose and fell"):
        name, peak = _sense_name(passing[0]), passing[0]["peak_share"]
        return f"had a sense ({name}) that rose to {peak:.0%} of its uses, and fell again"
    return ", and ".join(clauses)


def _sense_name(sense: Row) -> str:
    return sense["name"] or ", ".join(label_words(sense))


def _company(story: Story, joint: str) -> str:
    if (shift := story.shift()) is None:
        return ""
    relation = "beside" if shift.source == "collocates" else "like"
    sides = [("less", shift.before), ("more", shift.after)]
    told = [f"{side} {relation} ({', '.join(words)})" for side, words in sides if words]
    return f"{joint}it came to be used {' and '.join(told)}"


def particulars(story: Story) -> list[str]:
    """The rank, the test and the other figures behind the headline."""
    sentences = []
    if facts := story.facts:
        sentences.append(f"Rank {facts['rank']:,} of {facts['ranked']:,} by change.")
        if facts["holds"]:
            size = f", and the change is {facts['size']}" if facts["size"] else ""
            sentences.append(f"Its use changed more than chance explains{evidence(facts)}{size}.")
        elif facts["q_value"] is not None:
            sentences.append(f"Chance could explain its change as a whole{evidence(facts)}.")
        if facts["step_holds"]:
            step = f"from {facts['step_from']} to {facts['step_slice']}"
            sentences.append(f"Its largest step is {step}.")
        if facts["stability"] is not None:
            sentences.append(
                f"Its ten most lasting neighbours are near it in {facts['stability']:.0%} of "
                "periods, on average."
            )
    for row in story.rows("word_growth"):
        if growth := GROWTHS.get(row["verdict"]) or GROWTHS.get(row["shape"]):
            sentences.append(f"{growth}{evidence(row)}.")
    return sentences


def omissions(stories: Stories) -> list[str]:
    """What no story of this warehouse can tell, and why."""
    if not stories.has_text:
        return [
            "These vectors were imported without their text, so nothing is tested, and there are "
            "no counts, senses or examples. Words are ranked by how far their vectors moved."
        ]
    return []


def sense_trend(sense: Row) -> str:
    """What a row of word_senses.sql says."""
    if sense["first_share"] is None or sense["last_share"] is None:
        return f"{sense['share']:.0%} of uses; {sense['verdict']}."
    shares = f"{sense['first_share']:.0%} of uses at first and {sense['last_share']:.0%} at last"
    return f"{shares}; {sense['verdict']}{evidence(sense)}."


def group_sentence(row: Row) -> str:
    """What a row of word_groups.sql says."""
    if not row["holds"]:
        return f"By {row['split']}, no difference was detected in how it is used."
    a, b = (f"“{group_name(row['split'], row[side])}”" for side in ("group_a", "group_b"))
    size = f" The difference is {row['size']}." if row["size"] else ""
    return f"It is used differently in {a} and in {b}{evidence(row)}.{size}"
