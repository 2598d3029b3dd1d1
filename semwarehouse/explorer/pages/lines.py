"""The concordance, and the passage round one of its lines."""

from semwarehouse import concordance
from semwarehouse.explorer.params import number, years
from semwarehouse.panels.site import Page, Site, table
from semwarehouse.quoting import identifier, literal
from semwarehouse_ingestion.errors import SemwarehouseError

LINES_PER_PAGE = 50


def lines(site: Site, params: dict[str, str]) -> Page:
    column, page = params.get("column"), max(number(params, "page") or 1, 1)
    where = (
        f"{identifier(column)}::varchar = {literal(params.get('value', ''))}" if column else None
    )
    found = concordance.search(
        site.database,
        params.get("word", ""),
        model=site.model,
        slice=params.get("slice"),
        where=where,
        near=params.get("near"),
        sense=number(params, "sense"),
        sort=params.get("sort", "time"),
        **years(params),
    )
    span = (page - 1) * LINES_PER_PAGE, LINES_PER_PAGE
    return table(found.page(*span).iter_rows(named=True), None) | {
        "lengths": found.uses(*span)["tokens"].to_list(),
        "total": found.total,
        "size": LINES_PER_PAGE,
    }


def passage(site: Site, params: dict[str, str]) -> Page:
    if (place := number(params, "place")) is None:
        raise SemwarehouseError("Open a passage from a line of the concordance.")
    before, match, after = concordance.passage(
        site.database, place, number(params, "length") or 1, site.model
    )
    document = site.table("report_document", id=params.get("document", ""))
    return {"before": before, "match": match, "after": after, "document": document}
