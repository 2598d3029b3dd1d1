"""The studies: a form for each, and what it finds. A word's page borrows the one by any column."""

import re

import polars as pl

from semwarehouse import concordance
from semwarehouse.panels.site import Page, Site, table
from semwarehouse.panels.studies import charts
from semwarehouse.panels.studies.designs import STUDIES, Parameter, run
from semwarehouse_ingestion.errors import SemwarehouseError

# These take a word or a concept. The other parameters of words take lists.
SINGLE_WORDS = ("word", "target", "from_word", "to_word")
MAX_ROWS, MAX_VALUES = 1000, 40
SEPARATORS = re.compile(r"[\n\r\t,;|]")
SCORED_WORD = re.compile(r"(.*?\S)[\s,;:=]+([-+−]?(?:\d+[.,]?\d*|\.\d+))[\s,;]*")


def studies(site: Site, params: dict[str, str]) -> Page:
    """The form, and the result once every field that is needed is filled."""
    if (macro := params.get("study", next(iter(STUDIES)))) not in STUDIES:
        return {"refusal": f"There is no study “{macro}”."}
    # A table of the user's own cannot be typed, so it is left to SQL.
    parameters = [each for each in STUDIES[macro].parameters if each.name != "source"]
    page: Page = {
        "study": macro,
        "titles": [[name, study.title] for name, study in STUDIES.items()],
        "fields": [each._asdict() | {"kind": _kind(each)} for each in parameters],
        "lists": site.rows("published_lists").to_dicts(),
    }
    arguments, problems = {}, {}
    for each in parameters:
        try:
            arguments[each.name] = _argument(each, params.get(each.name, "").strip())
        except SemwarehouseError as mistake:
            problems[each.name] = str(mistake)
    if problems:
        is_begun = any(each.name in params for each in parameters)
        return page | {"problems": problems if is_begun else {}}
    return page | {"result": _result(site, macro, arguments)}


def comparison(site: Site, params: dict[str, str]) -> Page:
    """A word's use by a column, and how many lines each value has, whatever was detected."""
    word, column = params.get("word", ""), params.get("column", "")
    result = _result(site, "contrast", {"word": word, "covariate": column})
    try:
        counts = concordance.search(site.database, word, model=site.model).counts(column)
    except SemwarehouseError:
        return {"result": result, "values": [], "total": 0}
    return {"result": result, "values": counts.head(MAX_VALUES).to_dicts(), "total": len(counts)}


def _result(site: Site, macro: str, arguments: dict[str, object]) -> Page:
    try:
        result = run(site.database, site.model, macro, arguments)
        figure = charts.figure(site.database, result)
    except SemwarehouseError as mistake:
        return {"refusal": str(mistake)}
    rows = result.rows.head(MAX_ROWS).cast({pl.Date: pl.String})
    return {
        "sentence": result.sentence,
        "missing": result.missing,
        "figure": site.figure(None, figure, result.sql),
        "table": table(rows.iter_rows(named=True), result.sql) | {"total": len(result.rows)},
    }


def _kind(parameter: Parameter) -> str:
    return "word" if parameter.name in SINGLE_WORDS else parameter.kind


def _argument(parameter: Parameter, typed: str) -> object:
    if not typed:
        if parameter.is_required:
            raise SemwarehouseError("This is needed.")
        return None
    match _kind(parameter):
        case "words":
            words = listed_words(typed)
            # One item may be the name of a published list.
            return words if len(words) > 1 else "".join(words)
        case "columns":
            return [typed]
        case "table":
            return lexicon(typed)
    return typed


def listed_words(typed: str) -> list[str]:
    """As lists are pasted: by lines, with commas, with spaces alone, or as in a program."""
    if re.fullmatch(r"[\[(]\s*[\"'].*[\"'],?\s*[\])]", typed, re.DOTALL):
        typed = typed[1:-1]
    items = SEPARATORS.split(typed) if SEPARATORS.search(typed) else typed.split()
    unquoted = (re.sub(r"^([\"'])(.+)\1$", r"\2", item.strip()) for item in items)
    return list(filter(None, unquoted))


def lexicon(typed: str) -> dict[str, str]:
    """A word and its score on each line, perhaps under a heading."""
    lines = [line.strip() for line in typed.splitlines() if line.strip()]
    found = [SCORED_WORD.fullmatch(line) for line in lines]
    for number, (line, scored) in enumerate(zip(lines, found, strict=True)):
        is_heading = number == 0 and len(lines) > 1 and len(listed_words(line)) == 2
        if (not scored and not is_heading) or (scored and SEPARATORS.search(scored[1])):
            raise SemwarehouseError(f"Give one word and its score on each line, not “{line[:40]}”.")
    return {each[1]: each[2].replace(",", ".").replace("−", "-") for each in found if each}
