"""The first page: what the corpus is, what changed most, its new words, and what to distrust."""

from collections import defaultdict

from semwarehouse.explorer.pages import groups, rankings
from semwarehouse.panels.site import Page, Site, table
from semwarehouse.panels.summary import finding_lines, note_lines, warning_lines

LISTED_WORDS, LISTED_AXES = 12, 6
WORDS_PER_DRIVER = 6
# The summary's sentences that list the words, which the page has in tables.
NAMING_WORDS = ("Changed most", "Changed with", "Vectors that moved")


def overview(site: Site) -> Page:
    changes, sql = rankings.changes(site)
    by_driver = defaultdict(list)
    for row in changes:
        if row["is_notable"] if site.has_text else row["score"] is not None:
            by_driver[row["driver"] or "general"].append(row)
    # Another word's page would find its senses, and might tell its change by those instead.
    examined = set(site.rows("sense_words", encoder=site.stories.encoder)["word"])
    shown = [
        row
        for driver, rows in by_driver.items()
        for row in rows[: LISTED_WORDS if driver == "general" else WORDS_PER_DRIVER]
        if row["word"] in examined or not examined or driver in ("name", "source")
    ]
    trends = site.whole("chart_trends")
    warnings = [line.removeprefix("Warning: ") for line in warning_lines(site.database, site.model)]
    findings = list(finding_lines(site.database, site.model))
    findings = [line for line in findings if not line.startswith(NAMING_WORDS)]
    return {
        "totals": site.totals | site.rows("typical_document").row(0, named=True),
        "columns": site.columns,
        "adjustments": note_lines(site.database, site.model),
        "models": site.rows("report_models")["model"].to_list(),
        "findings": findings,
        "changed": table(shown, sql),
        "drivers": {driver: len(rows) for driver, rows in by_driver.items()},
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
