"""A word's page: the opening of its story, and a section from each panel."""

from semwarehouse.explorer.pages.lines import lines
from semwarehouse.panels.panel import Panel, charts_of, panels
from semwarehouse.panels.site import Page, Site, table
from semwarehouse.panels.story import Story, tokens_of
from semwarehouse.panels.triples import panel as triples
from semwarehouse_ingestion.errors import SemwarehouseError


def words_with_pages(site: Site) -> Page:
    """For completion. The server also has a page for any rarer word."""
    published = site.rows("report_words", every=True)["word"].to_list() if site.is_live else None
    return {"words": published or site.stories.words}


def asked_word(site: Site, params: dict[str, str]) -> Page:
    try:
        first, *others = tokens_of(site.database, site.model, params.get("word", ""))
    except SemwarehouseError as unknown:
        # A phrase or a number has no page, but may have lines.
        found = lines(site, {"word": params.get("word", "")})
        return {"lines": found} if found.get("total") else {"refusal": str(unknown)}
    if others:
        return {"members": [first, *others]}
    stories = site.stories_of(first, params.get("encoder", "corpus"), "periods" in params)
    return word(site, stories[first])


def suggested_ends(site: Site, params: dict[str, str]) -> Page:
    first, *_ = tokens_of(site.database, site.model, params.get("word", ""))
    return {"word": first, "ends": triples.suggested_ends(site.stories_of(first)[first])}


def word(site: Site, story: Story) -> Page:
    sections = {name: _section(site, story, name, panel) for name, panel in panels().items()}
    return {
        "word": story.word,
        "count": story.count,
        "headline": story.headline(),
        "details": story.details(),
        "sections": {name: section for name, section in sections.items() if section},
    }


def _section(site: Site, story: Story, name: str, panel: Panel) -> Page | None:
    if panel.layout:
        return panel.layout(site, story)
    sentences = list(panel.sentences(story))
    rows = story.rows(panel.query) if panel.query else []
    if not (sentences or rows):
        return None
    sql = story.statement(panel.query) if panel.query else ""
    draw = getattr(charts_of(name), "word_chart", None)
    figure = draw and draw(story)
    return {
        "title": panel.title,
        "sentences": sentences,
        "figure": figure and site.figure(f"panel {name}", figure, sql),
        "table": table(rows, sql),
    }
