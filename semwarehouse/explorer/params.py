"""The numbers in a page's address."""

import re

from semwarehouse.concordance import MAX_YEAR
from semwarehouse_ingestion.errors import SemwarehouseError


def number(params: dict[str, str], name: str) -> int | None:
    if not (text := params.get(name, "").strip()):
        return None
    if not re.fullmatch(r"-?[0-9]{1,15}", text):
        raise SemwarehouseError(f"“{text}” is not a whole number.")
    return int(text)


def years(params: dict[str, str]) -> dict[str, int]:
    """Whichever of `since` and `until` are given."""
    given = {
        name: year for name in ("since", "until") if (year := number(params, name)) is not None
    }
    if beyond := [year for year in given.values() if abs(year) > MAX_YEAR]:
        raise SemwarehouseError(f"{beyond[0]} is not a year.")
    if len(given) == 2 and given["since"] > given["until"]:
        raise SemwarehouseError("The first year is after the last. Swap them.")
    return given
