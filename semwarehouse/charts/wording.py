"""Evidence in plain words, alike in a chart's subtitle, the report and the terminal."""

from collections.abc import Mapping
from typing import Any

Row = Mapping[str, Any]

SMALLEST_SHOWN = 0.001


def holds(trend: Row) -> bool:
    return str(trend["verdict"]).startswith("toward ")


def line_holds(trend: Row) -> bool:
    """Whether the test bears out the fitted line, which may even point the other way."""
    return holds(trend) and (trend["slope"] or 0) * trend["tested_slope"] > 0


def probability(value: float | None) -> str:
    if value is None:
        return ""
    return f"< {SMALLEST_SHOWN}" if value < SMALLEST_SHOWN else f"{value:.2g}"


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
    if not holds(trend):
        return f"{verdict[0].upper()}{verdict[1:]}{evidence(trend)}."
    return f"Moved {verdict}{evidence(trend)}."


def group_name(split: str, group: str) -> str:
    return {"true": split, "false": f"not {split}"}.get(group, f"{split}: {group}")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def word_sentences(word: Row) -> list[str]:
    """What a row of word_facts.sql says about a ranked word."""
    if word["q_value"] is None:
        test = "There is too little data to test it"
    elif word["holds"]:
        test = "Its use changed more than chance explains"
    else:
        test = "Chance could explain its change"
    sentences = [f"Rank {word['rank']:,} of {word['ranked']:,} by change. {test}{evidence(word)}."]
    if word["step_slice"] is not None:
        caveat = "" if word["step_holds"] else ", but chance could explain that step"
        sentences.append(
            f"Its largest step is from {word['step_from']} to {word['step_slice']}{caveat}."
        )
    if word["stability"] is not None:
        sentences.append(
            f"Its ten most lasting neighbours are near it in {word['stability']:.0%} of slices, "
            "on average."
        )
    return sentences
