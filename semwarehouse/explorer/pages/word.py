"""A word's page."""

from semwarehouse import narration
from semwarehouse.charts import wording, words
from semwarehouse.explorer.site import Page, Site, table
from semwarehouse.story import Story, tokens_of
from semwarehouse_ingestion.errors import SemwarehouseError

LISTED_AXES = 10
SENSE_COLUMNS = ("sense", "label", "name", "slice", "document_id", "snippet", "spelling")


def words_with_pages(site: Site) -> Page:
    """For completion. The server also has a page for any rarer word."""
    published = site.rows("report_words", every=True)["word"].to_list() if site.is_live else None
    return {"words": published or site.stories.words}


def asked_word(site: Site, params: dict[str, str]) -> Page:
    first, *others = tokens_of(site.database, site.model, params.get("word", ""))
    if others:
        return {"members": [first, *others]}
    stories = site.stories_of(first, params.get("encoder", "corpus"), "periods" in params)
    return word(site, stories[first])


def suggested_ends(site: Site, params: dict[str, str]) -> Page:
    first, *_ = tokens_of(site.database, site.model, params.get("word", ""))
    return {"word": first, "ends": _ends(site.stories_of(first)[first])}


def word(site: Site, story: Story) -> Page:
    frequency = words.frequency(story.rows("word_frequency"), site.slices)
    return {
        "word": story.word,
        "count": story.count,
        "headline": narration.headline(story),
        "particulars": narration.particulars(story),
        "senses": _senses(site, story),
        "frequency": site.figure("frequency", frequency, story.statement("word_frequency")),
        "collocates": table(story.rows("word_collocates"), story.statement("word_collocates")),
        "companions": _companions(site, story),
        "neighbors": neighbors(story),
        "groups": [_group(row) for row in story.rows("word_groups")],
        "axes": table(story.rows("word_trends")[:LISTED_AXES], None)["rows"],
        "ends": _ends(story) if site.is_live else [],
        "examples": _examples(site, story),
    }


def neighbors(story: Story) -> Page:
    try:
        query, rows = story.neighbors()
    except SemwarehouseError as too_rare:
        return {"rows": [], "refusal": str(too_rare)}
    return {"rows": rows, "sql": story.statement(query)}


def _companions(site: Site, story: Story) -> Page | None:
    """Where no collocate came or went, the strongest ones. A report has no room for them."""
    if not site.is_live or story.rows("word_collocates"):
        return None
    return table(story.rows("word_companions"), story.statement("word_companions"))


def _examples(site: Site, story: Story) -> Page:
    try:
        return {"rows": story.examples() if site.has_text else []}
    except SemwarehouseError as no_corpus:
        return {"rows": [], "refusal": str(no_corpus)}


def _senses(site: Site, story: Story) -> Page:
    rows = story.rows("word_senses")
    found = story.rows("word_encoders") if site.is_live else []
    senses: Page = {"rows": [], "encoders": [row["encoder"] for row in found]}
    if not rows and site.has_text:
        senses["command"] = site.command("senses", story.word, takes_model=True)
    colours = words.sense_colours(rows)
    for row in rows:
        told = {"trend": narration.sense_trend(row), "colour": colours[row["sense"]]}
        senses["rows"].append({name: row[name] for name in SENSE_COLUMNS} | told)
    if len(rows) > 1:
        shares = words.sense_shares(story.word, story.rows("word_sense_shares"), site.slices)
        senses["figure"] = site.figure("senses", shares, story.statement("word_sense_shares"))
    return senses


def _group(row: wording.Row) -> Page:
    sides = [
        {
            "group": row[f"group_{side}"],
            "name": wording.group_name(row["split"], row[f"group_{side}"]),
            "words": row[f"words_{side}"],
        }
        for side in ("ab" if row["holds"] else "")
    ]
    return {"split": row["split"], "sentence": narration.group_sentence(row), "sides": sides}


def _ends(story: Story) -> list[list[str]]:
    """Pairs of ends for an axis: single words, and concepts, from each account of its change."""
    pairs = [
        (shift.before[:size], shift.after[:size])
        for shift in story.shifts()
        for size in (1, len(shift.before))
        if shift.source != "collocates" and shift.before and shift.after
    ]
    joined = {("|".join(before), "|".join(after)): None for before, after in pairs}
    return [list(pair) for pair in joined if pair[0] != pair[1]]
