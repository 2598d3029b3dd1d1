"""How the groups of a split differ: in a word's use, and along the tracked axes."""

from collections.abc import Iterator

from semwarehouse.panels.drift.panel import driver
from semwarehouse.panels.panel import Panel
from semwarehouse.panels.site import Page, Site
from semwarehouse.panels.story import Story
from semwarehouse.panels.studies.panel import contrast_by
from semwarehouse.panels.wording import counted, evidence, group_name, quoted
from semwarehouse.queries import Row


def sentences(story: Story) -> Iterator[str]:
    for row in story.rows("word_groups"):
        yield word_sentence(row)
        for side in "ab":
            if words := row[f"words_{side}"]:
                yield f"  {names(row)[f'name_{side}']}, more often beside: {', '.join(words)}"


def word_sentence(row: Row) -> str:
    """What a row of word_groups.sql says."""
    if not row["is_detected"]:
        return f"By {row['split']}, no difference was detected in how it is used."
    a, b = names(row).values()
    driven = f", {cause}" if (cause := driver(row)) else ""
    size = f" The difference is {row['size']}." if row["size"] else ""
    return f"It is used differently in “{a}” and in “{b}”{driven}{evidence(row)}.{size}"


def pair_sentence(pair: Row) -> str:
    """What a row of report_pairs.sql says."""
    notable = pair["detected"] - pair["slight"]
    of_tested = f"of {counted(pair['tested'], 'word')} tested"
    if not pair["tested"]:
        return "There is too little data to compare them, so nothing was tested."
    if not pair["detected"]:
        return f"No difference was detected in any {of_tested}."
    if pair["slight"]:
        return (
            f"They differ moderately or greatly in {notable:,} {of_tested}, and slightly in "
            f"{pair['slight']:,}."
        )
    return f"They differ in {notable:,} {of_tested}."


def axis_sentence(row: Row) -> str:
    """What a finding of chart_splits.sql says."""
    nearer, other = names(row).values()
    if row["difference"] > 0:
        nearer, other = other, nearer
    return f"Nearer {quoted(row['to_word'])} in “{nearer}” than in “{other}”{evidence(row)}."


def names(pair: Row) -> dict[str, str]:
    return {f"name_{side}": group_name(pair["split"], pair[f"group_{side}"]) for side in "ab"}


def layout(site: Site, story: Story) -> Page | None:
    """For each split: what was found, the words beside it in each group, and a use in each."""
    if not site.groups:
        return None
    pairs = [
        {
            "split": row["split"],
            "sentence": word_sentence(row),
            "sides": [
                {"group": row[f"group_{side}"], "words": row[f"words_{side}"]}
                for side in ("ab" if row["is_detected"] else "")
            ],
        }
        for row in story.rows("word_groups")
    ]
    tested = {pair["split"] for pair in pairs}
    for split in dict.fromkeys(group["split"] for group in site.groups):
        if split not in tested:
            pairs.append({"split": split, "sentence": _tested_alone(story, split), "sides": []})
    return {"pairs": pairs, "examples": story.rows("word_group_snippets")}


def _tested_alone(story: Story, split: str) -> str:
    if story.stories.is_batch:
        return f"By {split}, it was not tested."
    result = contrast_by(story, split)
    if result is None or not result.rows["p_value"].count():
        return f"By {split}, too few documents have it for a test."
    return result.sentence


PANEL = Panel(
    title="Groups",
    sentences=sentences,
    layout=layout,
    plots={"group_positions": "TARGET FROM TO [COLUMN]", "split": "[COLUMN [GROUP GROUP]]"},
)
