"""The first page: what the corpus is, what changed most, its new words, and what to distrust."""

from semwarehouse.explorer.pages import groups, rankings
from semwarehouse.panels.site import Page, Site, table
from semwarehouse.panels.summary import finding_lines, note_lines, warning_lines

LISTED_WORDS, LISTED_AXES = 12, 6
# The summary's sentences that list the words, which the page has in a table.
NAMING_WORDS = ("Changed most", "Vectors that moved")


def overview(site: Site) -> Page:
    facts = [facts for word in site.stories.words if (facts := site.stories[word].facts)]
    facts.sort(key=lambda row: row["rank"])
    has_text = site.has_text
    notable = [row for row in facts if row["is_notable"]]
    listed = notable if has_text else [row for row in facts if row["score"] is not None]
    commons = [row for row in listed if not row["is_name"]]
    shown = {row["word"]: row for row in listed[:LISTED_WORDS] + commons[:LISTED_WORDS]}
    trends = site.whole("chart_trends")
    warnings = [line.removeprefix("Warning: ") for line in warning_lines(site.database, site.model)]
    findings = list(finding_lines(site.database, site.model))
    findings = [line for line in findings if not line.startswith(NAMING_WORDS)]
    return {
        "totals": site.totals | site.rows("document_span").row(0, named=True),
        "columns": site.columns,
        "adjustments": note_lines(site.database, site.model),
        "models": site.rows("report_models")["model"].to_list(),
        "findings": findings,
        "changed": table(
            (rankings.change(site.stories[word]) for word in shown),
            site.sql("word_facts", word=None),
        ),
        "listed": LISTED_WORDS,
        "new_words": site.new_words.select("word", "slice", "is_name").to_dicts(),
        "axes": {
            "tracked": len(trends),
            "tested": trends["q_value"].count(),
            "detected": trends["is_detected"].sum(),
            "rows": trends.filter("is_detected").head(LISTED_AXES).to_dicts(),
        },
        "pairs": [groups.heading(pair) for pair in site.rows("report_pairs").to_dicts()],
        "warnings": [line[0].upper() + line[1:] for line in warnings],
    }
