"""The page of an axis, and the list of the tracked ones."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import polars as pl

from semwarehouse import queries
from semwarehouse.explorer.params import years
from semwarehouse.panels import wording
from semwarehouse.panels.groups import charts as group_charts
from semwarehouse.panels.groups.panel import axis_sentence
from semwarehouse.panels.neighbors.panel import nearest
from semwarehouse.panels.site import Page, Site, table
from semwarehouse.panels.triples import charts, positions
from semwarehouse.queries import Row
from semwarehouse_ingestion.errors import SemwarehouseError

TRIPLE = ("target", "from_word", "to_word")
# The same three, as an address names them.
FIELDS = ("target", "from", "to")
CHARTED_ROWS, CANDIDATES, MAX_MEMBERS = 25, 12, 3
# A report has the pages of so many, the best supported.
LISTED_AXES = 300


def axes(site: Site) -> Page:
    trends, sql = site.whole("chart_trends"), site.sql("chart_trends")
    listed = trends if site.is_live else trends.head(LISTED_AXES)
    return {
        "tracked": table(listed.iter_rows(named=True), sql) | {"total": len(trends)},
        "figure": site.figure("intervals", charts.trends(trends, CHARTED_ROWS), sql),
        "candidates": site.rows("report_candidates", limit=CANDIDATES).to_dicts(),
    }


def asked_axis(site: Site, params: dict[str, str]) -> Page:
    terms = [params.get(name, "") for name in FIELDS]
    period = years(params)
    if problems := _problems(site, terms):
        return {"refusal": " ".join(problems.values()), "problems": problems}
    macros = _call("trend", site, terms, **period), _call("positions", site, terms)
    with ThreadPoolExecutor() as threads:
        trends, rows = threads.map(site.database.call, macros, (None, None))
    return _axis(site, trends.row(0, named=True), rows, period, "periods" in params)


def tracked_axes(site: Site) -> Iterator[Page]:
    """In the order of the list of them."""
    trends = site.whole("chart_trends").head(LISTED_AXES)
    rows = site.rows("report_positions", triples=list(map(list, trends.select(TRIPLE).rows())))
    by_triple = rows.partition_by(*TRIPLE, as_dict=True)
    for trend in trends.iter_rows(named=True):
        yield _axis(site, trend, by_triple.get(tuple(wording.terms(trend)), rows.clear()), {})


def _problems(site: Site, terms: list[str]) -> dict[str, str]:
    """What is wrong with each field. No word that was typed is passed over."""
    problems, taken = {}, dict[str, str]()
    for field, term in zip(FIELDS, terms, strict=True):
        members = site.rows("typed_members", term=term)
        unknown = members.filter(pl.col("word").is_null())
        if members.is_empty():
            problems[field] = "Name a word." if field == "target" else "Name a word for this end."
        elif len(unknown):
            problems[field] = _why_unknown(site, *unknown.select("typed", "form").row(0))
        elif shared := next((word for word in members["word"] if word in taken), None):
            problems[field] = f"“{shared}” is " + (
                "the word to be placed, so it cannot be an end too."
                if taken[shared] == "target"
                else "at both ends. An axis needs two different ends."
            )
        taken |= dict.fromkeys(members["word"].drop_nulls(), field)
    return problems


def _why_unknown(site: Site, typed: str, form: str) -> str:
    if "_" in form:
        return (
            f"“{typed}” is not one word here. Put commas between words, as in "
            f"“{form.replace('_', ', ')}”. A phrase counts only if the build joined it."
        )
    try:
        site.rows("chart_terms", first=typed, second=typed, third=typed)
    except SemwarehouseError as unknown:
        return str(unknown)
    return f"“{typed}” is not a word of this corpus."


def _axis(
    site: Site, trend: Row, rows: pl.DataFrame, period: dict[str, int], all_periods: bool = False
) -> Page:
    terms = wording.terms(trend)
    key = dict(zip(TRIPLE, terms, strict=True))
    is_tracked = len(site.whole("chart_trends").filter(**key)) > 0
    members = list(filter(None, terms[0].split("|")))[:MAX_MEMBERS]
    stories = (site.stories_of(member, all_periods=all_periods)[member] for member in members)
    return {
        **key,
        "verdict": wording.verdict_sentence(trend),
        "is_tested": trend["p_value"] is not None,
        "since": trend["since"],
        "until": trend["until"],
        "note": trend["note"],
        "test_sql": f"from {_call('trend', site, terms, **period)}",
        "track": None if is_tracked else site.command("track", *terms),
        "positions": _positions(site, rows, trend, period, is_tracked),
        "paths": _paths(site, key),
        "splits": _splits(site, key),
        "circles": site.rows("report_circles", **key).rows(),
        "members": [{"word": story.word, "neighbors": nearest(story)} for story in stories],
    }


def _call(macro: str, site: Site, terms: list[str], **options: int) -> str:
    named: dict[str, str | int] = {"model": site.model, **options}
    arguments = [*map(queries.constant, terms)]
    arguments += [f"{name} := {queries.constant(value)}" for name, value in named.items()]
    return f"{macro}({', '.join(arguments)})"


def _positions(
    site: Site, rows: pl.DataFrame, trend: Row, period: dict[str, int], is_tracked: bool
) -> Page:
    figures: Page = {}
    sql = f"from {_call('positions', site, wording.terms(trend))}"
    if positions.is_tested(rows):
        year = rows["time"].floor()
        since, until = period.get("since", year.min()), period.get("until", year.max())
        chosen, caveat = (year >= since) & (year <= until), _caveat(period, is_tracked)
        tested = positions.positions(rows, trend, chosen, caveat)
        figures["tested"] = site.figure("positions", tested, sql)
        numbers = rows.select("slice", *positions.TESTED).drop_nulls("tested_position")
        figures["numbers"] = table(numbers.iter_rows(named=True), sql)
    if rows["position"].count():
        figures["paper"] = site.figure("paper", positions.paper_positions(rows, trend), sql)
    return figures


def _caveat(period: dict[str, int], is_tracked: bool) -> str:
    """A saved figure leaves its page behind, so it says this itself."""
    reasons = [] if is_tracked else ["this axis is not tracked"]
    if period:
        ends = (f"{'from' if end == 'since' else 'to'} {year}" for end, year in period.items())
        reasons.append(f"the years {' '.join(ends)} were chosen")
    return f"This is exploratory: {', and '.join(reasons)}." if reasons else ""


def _paths(site: Site, key: dict[str, str]) -> Page | None:
    if (rows := site.whole("chart_trajectories").filter(**key)).is_empty():
        return None
    sql = site.sql("chart_trajectories", triple=list(key.values()))
    return site.figure("paths", charts.trajectories(rows), sql)


def _splits(site: Site, key: dict[str, str]) -> list[Page]:
    compared = site.whole("chart_splits").filter(**key)
    compared = compared.sort("split", "q_value", nulls_last=True, maintain_order=True)
    sql = site.sql("chart_group_positions", triple=list(key.values()))
    splits = []
    for rows in compared.partition_by("split"):
        split, figure = rows["split"][0], None
        if len(drawn := site.whole("chart_group_positions").filter(**key, split=split)):
            by_group = group_charts.group_positions(drawn, site.slices, pl.DataFrame(site.groups))
            figure = site.figure("by group", by_group, sql)
        findings = list(map(axis_sentence, rows.filter("is_detected").iter_rows(named=True)))
        is_tested = rows["q_value"].count() > 0
        splits.append(
            {"split": split, "figure": figure, "findings": findings, "is_tested": is_tested}
        )
    return splits
