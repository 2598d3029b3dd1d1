"""Evidence in plain words, alike in a chart's subtitle, the pages and the terminal."""

from decimal import Decimal

from semwarehouse.queries import Row

SMALLEST_SHOWN = 0.001
MAX_NAMED = 8


def has_moved(trend: Row) -> bool:
    return str(trend["verdict"]).startswith("toward ")


def terms(triple: Row) -> list[str]:
    return [triple["target"], triple["from_word"], triple["to_word"]]


def quoted(term: str) -> str:
    """A concept's words are listed. A bar that is a word of its own parts nothing."""
    return f"“{', '.join(filter(None, term.split('|'))) or term}”"


def probability(value: float | None) -> str:
    if value is None:
        return ""
    return f"< {SMALLEST_SHOWN}" if value < SMALLEST_SHOWN else f"{value:.2g}"


def signed(value: float) -> str:
    """To two significant digits, and never with an exponent."""
    return f"{Decimal(f'{value:.2g}'):+f}".replace("-", "−")


def chance(name: str, value: float) -> str:
    """Such as "q = 0.03" or "p < 0.001"."""
    return f"{name} {'' if value < SMALLEST_SHOWN else '= '}{probability(value)}"


def evidence(row: Row) -> str:
    """The q-value in brackets, or the p-value of a row that belongs to no family of tests."""
    for name in "qp":
        if row.get(f"{name}_value") is not None:
            return f" ({chance(name, row[f'{name}_value'])})"
    return ""


def verdict_sentence(trend: Row) -> str:
    verdict = trend["verdict"]
    if verdict == "not tested" and trend.get("note"):
        verdict = trend["note"].partition("; ")[0]
    if not has_moved(trend):
        return f"{verdict[0].upper()}{verdict[1:]}{evidence(trend)}."
    return f"Moved {verdict.replace('|', ', ')}{evidence(trend)}."


def slope_sentence(trend: Row) -> str:
    """The tested slope, which is the only one that may stand beside a verdict."""
    if trend["tested_slope"] is None or trend["tested_slope_low"] is None:
        return ""
    slope, low, high = (signed(trend[f"tested_slope{end}"]) for end in ("", "_low", "_high"))
    caveat = ""
    if not has_moved(trend) and trend["tested_slope_low"] * trend["tested_slope_high"] > 0:
        caveat = " Among this many tracked axes, chance could still give one such slope."
    span = f", in the periods {trend['since']} to {trend['until']}" if trend.get("since") else ""
    return f"Tested slope: {slope} a year ({low} to {high}){span}.{caveat}"


def group_name(split: str, group: str) -> str:
    return {"true": split, "false": f"not {split}"}.get(group, f"{split}: {group}")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(names: list[str]) -> str:
    """The first few, and how many more there are."""
    more = len(names) - MAX_NAMED
    return ", ".join(names[:MAX_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def units(totals: Row) -> str:
    """What the tests count as independent, by a row of totals.sql."""
    return (
        f"units of evidence (by {totals['cluster']})"
        if totals["cluster"]
        else "independent documents"
    )


def within(totals: Row) -> str:
    return f" within values of {totals['controls']}" if totals["controls"] else ""
