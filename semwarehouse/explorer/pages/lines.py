"""The concordance, and the passage round one of its lines."""

import polars as pl

from semwarehouse import concordance
from semwarehouse.explorer.params import number, years
from semwarehouse.panels.senses.panel import senses
from semwarehouse.panels.site import Page, Site, table
from semwarehouse.panels.story import tokens_of
from semwarehouse.panels.usages.panel import examples
from semwarehouse.quoting import identifier, literal
from semwarehouse_ingestion.errors import SemwarehouseError

LINES_PER_PAGE, LISTED_VALUES = 50, 200
FILTERS = {"near", "slice", "since", "until", "sense", "value"}


def lines(site: Site, params: dict[str, str]) -> Page:
    """Even a refusal has what the form needs."""
    page: Page = {}
    try:
        page["values"] = column_values(site, params.get("column"))
        site.database.require_text("Reading lines", site.model)
    except SemwarehouseError as no_text:
        is_plain = "values" in page and not FILTERS & params.keys()
        return page | {"refusal": str(no_text), "stored": is_plain and _stored(site, params)}
    try:
        return page | {"sense": _sense_name(site, params)} | _found(site, params)
    except SemwarehouseError as mistake:
        return page | {"refusal": str(mistake)}


def column_values(site: Site, column: str | None) -> list[Page]:
    if column is None:
        return []
    if column not in (names := [each["name"] for each in site.columns]):
        known = f"These do: {', '.join(names)}." if names else "None does."
        raise SemwarehouseError(f"No column “{column}” tells the documents apart. {known}")
    return site.rows("column_values", column=column, limit=LISTED_VALUES).to_dicts()


def _found(site: Site, params: dict[str, str]) -> Page:
    if not params.get("word", "").strip():
        raise SemwarehouseError("Name a word, a phrase or a number.")
    where, page = None, max(number(params, "page") or 1, 1)
    if "column" in params and "value" in params:
        where = f"{identifier(params['column'])}::varchar = {literal(params['value'])}"
    found = concordance.search(
        site.database,
        params["word"],
        model=site.model,
        slice=params.get("slice"),
        where=where,
        near=params.get("near"),
        sense=number(params, "sense"),
        sort=params.get("sort"),
        **years(params),
    )
    shown = (page - 1) * LINES_PER_PAGE, LINES_PER_PAGE
    # Python's dates begin with the year 1, and a corpus may not.
    rows = found.page(*shown).cast({pl.Date: pl.String})
    uses = found.uses(*shown).select("tokens", "span", year=pl.col("date").dt.year())
    return table(rows.iter_rows(named=True), None) | {
        "uses": uses.to_dicts(),
        "total": found.total,
        "size": LINES_PER_PAGE,
    }


def _sense_name(site: Site, params: dict[str, str]) -> str | None:
    if (sense := number(params, "sense")) is None:
        return None
    word, *_ = tokens_of(site.database, site.model, params.get("word", ""))
    found = senses(site.stories_of(word)[word])
    return next((row["name"] or row["label"] for row in found if row["sense"] == sense), None)


def _stored(site: Site, params: dict[str, str]) -> Page | None:
    """A file without its folder still has a few uses of most words."""
    try:
        word, *_ = tokens_of(site.database, site.model, params.get("word", ""))
    except SemwarehouseError:
        return None
    return {"word": word, "rows": examples(site.stories_of(word)[word])["rows"]}


def passage(site: Site, params: dict[str, str]) -> Page:
    if (place := number(params, "place")) is None:
        raise SemwarehouseError("Open a passage from a line of the concordance.")
    start, end = number(params, "start"), number(params, "end")
    span = None if start is None or end is None else (start, end)
    tokens = number(params, "length") or 1
    before, match, after = concordance.passage(site.database, place, tokens, site.model, span)
    document = site.table("report_document", id=params.get("document", ""))
    return {"before": before, "match": match, "after": after, "document": document}
