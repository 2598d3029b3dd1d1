"""How each pair of groups differs, in words and along the tracked axes."""

import polars as pl

from semwarehouse.explorer.pages.axis import CHARTED_ROWS, LISTED_AXES
from semwarehouse.panels.groups import charts, panel
from semwarehouse.panels.site import Page, Site, table
from semwarehouse.queries import Row

PAIR = ("split", "group_a", "group_b")
LISTED = {"limit": 300, "misses": 10}


def groups(site: Site) -> Page:
    gaps = site.rows("report_gaps", pair=None, **LISTED)
    return {"pairs": [_pair(site, pair, gaps) for pair in site.rows("report_pairs").to_dicts()]}


def heading(pair: Row) -> Page:
    """A row of report_pairs.sql, with its groups' names and what was found."""
    return {**pair, **panel.names(pair), "verdict": panel.pair_sentence(pair)}


def _pair(site: Site, pair: Row, gaps: pl.DataFrame) -> Page:
    key = {name: pair[name] for name in PAIR}
    asked = list(key.values())
    page = heading(pair) | {
        "words": table(
            gaps.filter(**key).drop(PAIR).iter_rows(named=True),
            site.sql("report_gaps", pair=asked, **LISTED),
        ),
        "tests": table(
            site.whole("report_split_tests").filter(**key).iter_rows(named=True),
            site.sql("report_split_tests"),
        ),
    }
    if (compared := site.whole("chart_splits").filter(**key)).is_empty():
        return page
    sql, listed = site.sql("chart_splits", pair=asked), compared.head(LISTED_AXES)
    told = (
        row | {"verdict": panel.axis_sentence(row) if row["is_detected"] else row["verdict"]}
        for row in listed.iter_rows(named=True)
    )
    return page | {
        "axes": table(told, sql) | {"total": len(compared)},
        "differences": site.figure("intervals", charts.differences(compared, CHARTED_ROWS), sql),
        "cosines": site.figure("cosines", charts.split(listed), sql),
    }
