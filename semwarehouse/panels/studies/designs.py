"""The ten studies and their parameters, and how one is run."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from os import PathLike
from typing import Any, Literal, NamedTuple

import polars as pl

from semwarehouse.database import Database
from semwarehouse.panels.studies import readings
from semwarehouse.quoting import literal
from semwarehouse_ingestion.errors import SemwarehouseError

Arguments = Mapping[str, Any]


class Parameter(NamedTuple):
    """`words` may be a list or the name of one. A `table` is a name, a file or a frame."""

    name: str
    kind: Literal["words", "column", "columns", "number", "date", "table"]
    label: str
    is_required: bool = True


class Study(NamedTuple):
    title: str
    parameters: tuple[Parameter, ...]
    reading: Callable[[pl.DataFrame, Arguments], str]


def _words(**labels: str) -> tuple[Parameter, ...]:
    return tuple(Parameter(name, "words", label) for name, label in labels.items())


_ON_AXIS = _words(words="Words", from_words="One end", to_words="The other end")
_WORD = _words(word="Word")
_COVARIATE = Parameter("covariate", "column", "Column")
_SOURCE = Parameter("source", "table", "Your table of id and columns", False)

STUDIES = {
    "projections": Study("A list on an axis", _ON_AXIS, readings.projections),
    "projection_trend": Study(
        "A list’s trend on an axis",
        (
            *_ON_AXIS,
            Parameter("since", "number", "From year", False),
            Parameter("until", "number", "To year", False),
        ),
        readings.projection_trend,
    ),
    "weat": Study(
        "Association test (WEAT)",
        _words(x="First targets", y="Second targets", a="First attributes", b="Second attributes"),
        readings.weat,
    ),
    "angles": Study(
        "The angle between two axes",
        _words(
            from_1="First axis, from",
            to_1="First axis, to",
            from_2="Second axis, from",
            to_2="Second axis, to",
        ),
        readings.angles,
    ),
    "context_scores": Study(
        "A word’s contexts, scored by a lexicon",
        (*_WORD, Parameter("lexicon", "table", "Words and their scores")),
        readings.context_scores,
    ),
    "contrast": Study(
        "A word’s use by any column",
        (*_WORD, _COVARIATE, Parameter("controls", "columns", "Hold fixed", False), _SOURCE),
        readings.contrast,
    ),
    "before_after": Study(
        "Before and after an event",
        (
            *_WORD,
            Parameter("date", "date", "Date"),
            Parameter("years", "number", "Years on each side", False),
        ),
        readings.before_after,
    ),
    "document_positions": Study(
        "Each document on an axis",
        _words(target="Word", from_word="One end", to_word="The other end"),
        readings.document_positions,
    ),
    "successors": Study(
        "What replaced a word",
        (
            *_WORD,
            Parameter("from_year", "number", "As used in"),
            Parameter("to_year", "number", "Replaced by"),
            Parameter("k", "number", "How many", False),
        ),
        readings.successors,
    ),
    "adopters": Study(
        "Who led a new sense",
        (*_WORD, Parameter("sense", "number", "Sense"), _COVARIATE, _SOURCE),
        readings.adopters,
    ),
}


@dataclass(frozen=True)
class Result:
    model: str
    macro: str
    arguments: Arguments
    rows: pl.DataFrame
    # It gives the rows in any DuckDB shell, unless an argument was a frame.
    sql: str

    @property
    def sentence(self) -> str:
        return STUDIES[self.macro].reading(self.rows, self.arguments)

    @property
    def missing(self) -> list[str]:
        """The words that some row could not use."""
        lists = self.rows["missing"].drop_nulls().unique()
        return sorted({word for words in lists for word in words.split(", ")})


def run(database: Database, model: str | None, macro: str, arguments: Arguments) -> Result:
    """An argument that is None has its default. A lexicon may also map words to scores."""
    given = {name: value for name, value in arguments.items() if value is not None}
    parts, frames, before = [], {}, ""
    for parameter in STUDIES[macro].parameters:
        if (value := given.get(parameter.name)) is None:
            if parameter.is_required:
                raise SemwarehouseError(f"{macro} needs {parameter.name}.")
            continue
        if parameter.kind == "table" and isinstance(value, pl.DataFrame):
            frames[f"your_{parameter.name}"], value = value, f"your_{parameter.name}"
        elif parameter.kind == "table" and isinstance(value, Mapping):
            before, value = _lexicon(value), "your_lexicon"
        name = "" if parameter.is_required else f"{parameter.name} := "
        parts.append(name + _constant(parameter, value))
    if (model := database.model(model)) != "main":
        parts.append(f"model := {literal(model)}")
    sql = f"{before}from {macro}({', '.join(parts)})"
    with database.holding(frames):
        return Result(model, macro, given, database.sql(sql), sql)


def _lexicon(scores: Mapping[str, object]) -> str:
    if not scores:
        raise SemwarehouseError("The lexicon is empty. Give words and their scores.")
    rows = ", ".join(f"({literal(word)}, {literal(str(score))})" for word, score in scores.items())
    return f"with your_lexicon (word, score) as (values {rows})\n"


def _constant(parameter: Parameter, value: Any) -> str:
    """Users' text is only ever a quoted string."""
    if parameter.kind == "number":
        try:
            return f"{float(value):.15g}" if abs(float(value)) < 1e9 else "1000000000"
        except (TypeError, ValueError):
            raise SemwarehouseError(f'{parameter.name} must be a number, not "{value}".') from None
    if isinstance(value, str | int | date | PathLike):
        return literal(str(value))
    return f"[{', '.join(literal(str(each)) for each in value)}]"
