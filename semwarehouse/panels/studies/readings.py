"""One sentence on each study's rows. It selects their figures, and computes none."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from semwarehouse.panels.wording import chance, counted, some
from semwarehouse.queries import Row

Arguments = Mapping[str, Any]
LEVEL = 0.05
MAX_QUOTED = 3
UNTESTED = "by the published measure, which is not tested"


def named(term: Any, limit: int = MAX_QUOTED) -> str:
    """A word, the name of a list, or a list's first few words."""
    words = term.replace(",", "|").split("|") if isinstance(term, str) else list(map(str, term))
    words = [word.strip() for word in words if word.strip()]
    return f"“{', '.join(words[:limit])}{', …' * (len(words) > limit)}”"


def projections(rows: pl.DataFrame, asked: Arguments) -> str:
    whole = rows.filter(pl.col("word").is_null())
    subject, ends = named(asked["words"]), [named(asked[e]) for e in ("from_words", "to_words")]
    if not whole["tested_projection"].count():
        return _series(f"{subject} toward {ends[0]}, {UNTESTED}", whole, "projection", "+.3f")
    lead = f"{subject} toward {ends[0]} and from {ends[1]}, in SDs of ordinary words"
    return _series(lead, whole, "tested_projection", "+.2f")


def projection_trend(rows: pl.DataFrame, asked: Arguments) -> str:
    row, subject = rows.row(0, named=True), named(asked["words"])
    if row["tested_slope"] is None:
        return _no_figure(rows)
    end = named(asked["from_words" if row["tested_slope"] > 0 else "to_words"])
    finding = f"moved toward {end}" if row["p_value"] < LEVEL else "shows no detectable shift"
    return (
        f"{subject} {finding} from {row['first_slice']} to {row['last_slice']}: "
        f"{_interval(row, 'tested_slope', '+.2g')} SDs a year, {chance('p', row['p_value'])}."
    )


def weat(rows: pl.DataFrame, asked: Arguments) -> str:
    x, y, a, b = (named(asked[name]) for name in "xyab")
    lead = f"The effect size of {x} with {a} and {y} with {b}"
    if rows["tested_effect_size"].count():
        return _series(lead, rows, "tested_effect_size", "+.2f")
    return _series(f"{lead}, {UNTESTED}", rows, "effect_size", "+.2f")


def angles(rows: pl.DataFrame, asked: Arguments) -> str:
    first, second = (f"{named(asked[f'from_{n}'])}–{named(asked[f'to_{n}'])}" for n in "12")
    lead = f"The angle between {first} and {second}, in degrees"
    if rows["tested_angle"].count():
        return _series(lead, rows, "tested_angle", ".0f")
    return _series(f"{lead}, {UNTESTED}", rows, "angle", ".0f")


def context_scores(rows: pl.DataFrame, asked: Arguments) -> str:
    lead = f"The mean score of the words around {named(asked['word'])}, less the corpus’s drift"
    return _series(lead, rows, "score", ".3g")


def contrast(rows: pl.DataFrame, asked: Arguments) -> str:
    tested = rows.drop_nulls("p_value").sort("p_value", "term")
    if tested.is_empty():
        return _no_figure(rows)
    row, word, column = tested.row(0, named=True), named(asked["word"]), asked["covariate"]
    where = f"with a higher {column}"
    if row["baseline_documents"] is not None:
        where = f"where {column} is {row['term']} than where it is {row['baseline']}"
    among = f", the least of {len(tested):,}" if len(tested) > 1 else ""
    size = f"distance {_interval(row, 'distance', '.2f')}, {chance('p', row['p_value'])}{among}"
    # Of many values, one differs by chance.
    if row["p_value"] * len(tested) >= LEVEL:
        return f"No difference by {column} was detected in the use of {word}: {size}."
    return f"{word} is used differently {where}, {_likeness(row)}: {size}."


def before_after(rows: pl.DataFrame, asked: Arguments) -> str:
    row = rows.row(0, named=True)
    parts = []
    if row["p_value"] is not None:
        step = (
            f"changed, {_likeness(row)}" if row["p_value"] < LEVEL else "shows no detectable step"
        )
        size = f"distance {_interval(row, 'distance', '.2f')}, {chance('p', row['p_value'])}"
        parts.append(f"the use of {named(asked['word'])} {step} ({size})")
    if row["frequency_ratio"] is not None:
        whose = "its frequency" if parts else f"the frequency of {named(asked['word'])}"
        parts.append(f"{whose} was multiplied by {_interval(row, 'frequency_ratio', '.3g')}")
    if not parts:
        return _no_figure(rows)
    return f"At {asked['date']}, beyond the trend, {', and '.join(parts)}."


def document_positions(rows: pl.DataFrame, asked: Arguments) -> str:
    if not (placed := rows["position"].count()):
        return _no_figure(rows)
    target, first, second = (named(asked[name]) for name in ("target", "from_word", "to_word"))
    nearer = len(rows.filter(pl.col("position") > 0))
    return (
        f"{target} is nearer {first} than {second} in {nearer:,} of {counted(placed, 'document')}."
    )


def successors(rows: pl.DataFrame, asked: Arguments) -> str:
    use = f"the use that {named(asked['word'])} had in {asked['from_year']}"
    if rows.is_empty():
        return f"By {asked['to_year']} no word had gained {use}."
    words = some(rows["word"].head(5).to_list())
    return f"These come closest to taking over, by {asked['to_year']}, {use}: {words}."


def adopters(rows: pl.DataFrame, asked: Arguments) -> str:
    dated = rows.drop_nulls("adopted")
    if dated.is_empty():
        return _no_figure(rows)
    first, *later = dated.to_dicts()
    lead = (
        f"By {asked['covariate']}, sense {asked['sense']} of {named(asked['word'])} was taken up "
        f"first by {first['value']}, in {_interval(first, 'adopted', '.1f')}"
    )
    high = first["adopted_high"]
    rivals = [
        row["value"]
        for row in later
        if high is None or row["adopted_low"] is None or row["adopted_low"] <= high
    ]
    return f"{lead}{f', but {some(rivals)} may have been as early' * bool(rivals)}."


def _series(lead: str, rows: pl.DataFrame, column: str, style: str) -> str:
    known = rows.drop_nulls(column).to_dicts()
    if not known:
        return _no_figure(rows)
    if len(rows) == 1:
        return f"{lead}: {_interval(known[0], column, style)}."
    ends = (f"{_interval(r, column, style)} in {r['slice']}" for r in known[:1] + known[1:][-1:])
    return f"{lead}: {', and '.join(ends)}."


def _interval(row: Row, column: str, style: str) -> str:
    value, low, high = (
        None if (figure := row.get(column + end)) is None else _number(figure, style)
        for end in ("", "_low", "_high")
    )
    return f"{value} ({low} to {high})" if low and high else str(value)


def _number(value: float, style: str) -> str:
    text = format(value, style)
    if "e" in text:
        text = f"{float(text):{'+' * ('+' in style)}.12f}".rstrip("0").rstrip(".")
    return text.replace("-", "−")


def _likeness(row: Row) -> str:
    more, less = (
        named(row[column].split(", ")[:MAX_QUOTED]) for column in ("more_like", "less_like")
    )
    return f"more like {more} and less like {less}"


def _no_figure(rows: pl.DataFrame) -> str:
    notes = rows["note"].drop_nulls()
    cause = notes[0].removeprefix("not tested: ") if len(notes) else "there is too little data"
    return f"There is no figure: {cause}."
