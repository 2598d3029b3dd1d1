"""How each pair of groups differs, in words and along the tracked axes."""

from semwarehouse.panels.groups import charts, panel
from semwarehouse.panels.site import LISTED_GAPS, Page, Site, table
from semwarehouse.queries import Row

PAIR = ("split", "group_a", "group_b")
CHARTED_ROWS = 25


def groups(site: Site) -> Page:
    return {"pairs": [_pair(site, pair) for pair in site.rows("report_pairs").to_dicts()]}


def heading(pair: Row) -> Page:
    """A row of report_pairs.sql, with its groups' names and what was found."""
    notable = pair["detected"] - pair["slight"]
    return {**pair, **panel.names(pair), "notable": notable, "verdict": panel.pair_sentence(pair)}


def _pair(site: Site, pair: Row) -> Page:
    key = {name: pair[name] for name in PAIR}
    asked = list(key.values())
    gaps, compared, tests = (
        site.part(query, **key) for query in ("report_gaps", "chart_splits", "report_split_tests")
    )
    page = heading(pair) | {
        "words": table(
            [] if gaps is None else gaps.drop(PAIR).iter_rows(named=True),
            site.sql("report_gaps", pair=asked, limit=LISTED_GAPS),
        ),
        "tests": table([] if tests is None else tests.to_dicts(), site.sql("report_split_tests")),
    }
    if compared is None:
        return page
    sql = site.sql("chart_splits", pair=asked)
    told = (
        row | {"verdict": panel.axis_sentence(row) if row["is_detected"] else row["verdict"]}
        for row in compared.iter_rows(named=True)
    )
    return page | {
        "axes": table(told, sql),
        "differences": site.figure("intervals", charts.differences(compared, CHARTED_ROWS), sql),
        "cosines": site.figure("cosines", charts.split(compared), sql),
    }
