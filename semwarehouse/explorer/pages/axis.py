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
from semwarehouse.panels.triples import charts
from semwarehouse.panels.triples import positions as triples
from semwarehouse.queries import Row
from semwarehouse_ingestion.errors import SemwarehouseError

TRIPLE = ("target", "from_word", "to_word")
CHARTED_ROWS, CANDIDATES, MAX_MEMBERS = 25, 12, 3


def axes(site: Site) -> Page:
    trends = charts.trends(site.rows("chart_trends"), CHARTED_ROWS)
    return {
        "tracked": site.table("chart_trends"),
        "figure": site.figure("intervals", trends, site.sql("chart_trends")),
        "candidates": site.rows("report_candidates", limit=CANDIDATES).to_dicts(),
    }


def asked_axis(site: Site, params: dict[str, str]) -> Page:
    terms = [params.get(name, "") for name in ("target", "from", "to")]
    period = years(params)
    macros = _call("trend", site, terms, **period), _call("positions", site, terms)
    with ThreadPoolExecutor() as threads:
        trends, rows = threads.map(site.database.call, macros, (None, None))
    trend = trends.row(0, named=True)
    if trend["from_word"] == trend["to_word"]:
        raise SemwarehouseError("An axis needs two different ends.")
    return _axis(site, trend, rows, period)


def tracked_axes(site: Site) -> Iterator[Page]:
    """In the order of the list of them."""
    positions = site.rows("report_positions").partition_by(*TRIPLE, as_dict=True)
    for trend in site.rows("chart_trends").iter_rows(named=True):
        yield _axis(site, trend, positions[tuple(wording.terms(trend))], {})


def _axis(site: Site, trend: Row, rows: pl.DataFrame, period: dict[str, int]) -> Page:
    terms = wording.terms(trend)
    key = dict(zip(TRIPLE, terms, strict=True))
    is_tracked = site.part("chart_trends", **key) is not None
    positions = _call("positions", site, terms)
    members = list(filter(None, terms[0].split("|")))[:MAX_MEMBERS]
    return {
        **key,
        "verdict": wording.verdict_sentence(trend),
        "is_tested": trend["p_value"] is not None,
        "note": trend["note"],
        "test_sql": f"from {_call('trend', site, terms, **period)}",
        "track": None if is_tracked else site.command("track", *terms),
        "positions": _positions(site, rows, trend, period, f"from {positions}"),
        "paths": _paths(site, key),
        "splits": _splits(site, key),
        "circles": site.rows("report_circles", **key).rows(),
        "members": [
            {"word": member, "neighbors": nearest(site.stories_of(member)[member])}
            for member in members
        ],
    }


def _call(macro: str, site: Site, terms: list[str], **options: int) -> str:
    named: dict[str, str | int] = {"model": site.model, **options}
    arguments = [*map(queries.constant, terms)]
    arguments += [f"{name} := {queries.constant(value)}" for name, value in named.items()]
    return f"{macro}({', '.join(arguments)})"


def _positions(
    site: Site, rows: pl.DataFrame, trend: Row, period: dict[str, int], sql: str
) -> Page:
    figures: Page = {}
    if triples.is_tested(rows):
        year = rows["time"].floor()
        chosen = (year >= period.get("since", year.min())) & (
            year <= period.get("until", year.max())
        )
        figures["tested"] = site.figure("positions", triples.positions(rows, trend, chosen), sql)
        numbers = rows.select("slice", *triples.TESTED).drop_nulls("tested_position")
        figures["numbers"] = table(numbers.iter_rows(named=True), sql)
    if rows["position"].count():
        figures["paper"] = site.figure("paper", triples.paper_positions(rows, trend), sql)
    return figures


def _paths(site: Site, key: dict[str, str]) -> Page | None:
    if (rows := site.part("chart_trajectories", **key)) is None:
        return None
    sql = site.sql("chart_trajectories", triple=list(key.values()))
    return site.figure("paths", charts.trajectories(rows), sql)


def _splits(site: Site, key: dict[str, str]) -> list[Page]:
    if (compared := site.part("chart_splits", **key)) is None:
        return []
    positions = site.part("chart_group_positions", **key)
    sql = site.sql("chart_group_positions", triple=list(key.values()))
    splits = []
    for rows in compared.sort("q_value", nulls_last=True, maintain_order=True).partition_by(
        "split"
    ):
        split, figure = rows["split"][0], None
        if positions is not None and len(drawn := positions.filter(split=split)):
            figure = site.figure("by group", group_charts.group_positions(drawn, site.slices), sql)
        findings = [axis_sentence(row) for row in rows.filter("is_detected").iter_rows(named=True)]
        splits.append(
            {
                "split": split,
                "figure": figure,
                "findings": findings,
                "is_tested": rows["q_value"].count() > 0,
            }
        )
    return sorted(splits, key=lambda each: each["split"])
