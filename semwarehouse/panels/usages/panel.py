"""A word's early and late uses."""

from collections.abc import Iterator

import polars as pl

from semwarehouse.panels.panel import Panel
from semwarehouse.panels.site import Page
from semwarehouse.panels.story import Story
from semwarehouse.usages import search_usages
from semwarehouse_ingestion.errors import SemwarehouseError


def sentences(story: Story) -> Iterator[str]:
    found = examples(story)
    if "refusal" in found:
        yield from ("", f"No snippets: {found['refusal']}")
    early_title = "Early uses" if any(row["is_late"] for row in found["rows"]) else "Uses"
    for is_late, title in ((False, early_title), (True, "Late uses")):
        if half := [row for row in found["rows"] if row["is_late"] == is_late]:
            yield from ("", title)
            yield from (f"  {r['slice']}  …{r['snippet']}…  [{r['document_id']}]" for r in half)


def examples(story: Story) -> Page:
    """The `rows`. Those of a rare word are searched for: a `refusal` if the corpus is not here."""
    stories = story.stories
    if story.rows("word_snippets") or stories.is_batch or not stories.has_text:
        return {"rows": story.rows("word_snippets")}
    each, time = stories.examples, pl.col("time")
    try:
        found = search_usages(stories.database, [story.word], each, stories.model)
    except SemwarehouseError as no_corpus:
        return {"rows": [], "refusal": str(no_corpus)}
    found = found.with_columns(is_late=time > (time.min() + time.max()) / 2)
    early, late = found.filter(is_late=False).head(each), found.filter("is_late").tail(each)
    return {"rows": [*early.iter_rows(named=True), *late.iter_rows(named=True)]}


PANEL = Panel(sentences=sentences, layout=lambda _, story: examples(story))
