"""The table of settings. Each is a keyword in Python and, with hyphens, a flag of the command.

A row gives the keyword's type, the flag's help and default, its check, and what a change redoes.
The command's flags and the reference page are made from it. A value is stored in the field of
the same name in `semwarehouse_ingestion.config`.
"""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Enum
from functools import cache, partial
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, TypedDict, get_type_hints

import polars as pl

from semwarehouse_ingestion.checks import choice, whole_number
from semwarehouse_ingestion.config import ALIGNMENTS, NO_ALIGNMENT, TOKENIZERS
from semwarehouse_ingestion.errors import SemwarehouseError

FilePath = str | PathLike[str]
Files = FilePath | Sequence[FilePath]
Source = Files | pl.DataFrame | pl.LazyFrame
# A word, or the several words of a concept.
Term = str | Sequence[str]
Coordinates = FilePath | pl.DataFrame | Sequence[Sequence[Term]]
Names = str | Sequence[str]
# Takes the flag, for its message, and the given value. Returns the value to store.
Check = Callable[[str, Any], Any]


class Redo(Enum):
    """The first step of a build that a changed setting makes stale. Later steps follow."""

    READING = "reading"
    TOKENS = "tokens"
    VECTORS = "vectors"
    TESTS = "tests"
    NOTHING = "nothing"


@dataclass(frozen=True)
class Setting:
    # What the command parses. A list may be repeated, and a bool is a switch.
    flag_type: Any
    metavar: str | None
    help: str
    redo: Redo
    # As a user would give it. None leaves the choice to the trainer, or to the corpus.
    default: Any = None
    check: Check = lambda _, value: value
    alias: str | None = None

    @property
    def full_help(self) -> str:
        has_default = self.default not in (None, False, ())
        return f"{self.help} Default: {self.default}." if has_default else self.help


def many(value: Any) -> list[Any]:
    """An option that takes one value or several, as a list."""
    is_one = isinstance(value, str) or not isinstance(value, Iterable)
    return [value] if is_one else list(value)


def _one_of(*choices: str) -> Check:
    return partial(choice, choices=choices)


def _between(low: int, high: int) -> Check:
    return partial(whole_number, low=low, high=high)


def _several(_: str, value: Any) -> tuple[Any, ...]:
    return tuple(many(value))


def _path(_: str, value: FilePath) -> str:
    return os.fspath(value)


def _switch(flag: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise SemwarehouseError(f"{flag} is True or False, not {value!r}.")
    return value


def _share(flag: str, value: object) -> float:
    if not (isinstance(value, Real) and 0 <= float(value) <= 1):
        raise SemwarehouseError(f"{flag} is a share from 0 to 1, not {value!r}.")
    return float(value)


def _columns(_: str, value: Names) -> tuple[str, ...]:
    from semwarehouse_ingestion.readers import column_key

    return tuple(dict.fromkeys(map(column_key, many(value))))


def _columns_or_auto(flag: str, value: Names) -> tuple[tuple[str, ...], bool]:
    """The columns, and whether auto is among them. A column called auto or none goes in quotes."""
    names = _columns(flag, value)
    if "none" in names and len(names) > 1:
        raise SemwarehouseError(
            f"{flag} none goes with no other {flag}. A column called none is '\"none\"'."
        )
    quoted = {'"auto"': "auto", '"none"': "none"}
    columns = sorted(quoted.get(name, name) for name in names if name not in quoted.values())
    return tuple(columns), "auto" in names


def _slicing(_: str, value: Any) -> str:
    from semwarehouse_ingestion.slicing import Slicing

    return str(Slicing.parse(",".join(map(str, many(value)))))


def _seeds(flag: str, value: Any) -> tuple[int, ...]:
    seeds = many(value)
    if isinstance(value, str):
        seeds = [int(s) if s.isdecimal() else s for s in value.replace(",", " ").split()]
    checked = {whole_number(f"Each of {flag}", seed, 0, 2**31 - 1) for seed in seeds}
    if not 1 <= len(checked) <= 100:
        raise SemwarehouseError(f"{flag} takes from 1 to 100 whole numbers, such as 0,7,13,73.")
    return tuple(sorted(checked))


_YEAR = _between(-9999, 9999)
READING, TOKENS, VECTORS, TESTS, NOTHING = Redo


# fmt: off
class RunOptions(TypedDict, total=False):
    jobs: Annotated[int | None, Setting(
        int, "N", "Tasks at once. Default: all cores.", NOTHING, check=_between(1, 4096))]
    executor: Annotated[str | None, Setting(
        str, "NAME", "local (default) or ray.", NOTHING, check=_one_of("local", "ray"))]
    ray_address: Annotated[str | None, Setting(
        str, "HOST:PORT", "A Ray cluster whose nodes share the folder.", NOTHING)]
    quiet: Annotated[bool, Setting(bool, None, "Show no progress.", NOTHING)]


class ReadOptions(TypedDict, total=False):
    text: Annotated[Names | None, Setting(
        list[str], "COL", "The text column; repeat it to join several.", READING, (), _several)]
    date: Annotated[str | None, Setting(str, "COL", "The date column.", READING)]
    id: Annotated[str | None, Setting(str, "COL", "The id column.", READING)]
    date_format: Annotated[str | None, Setting(
        str, "FORMAT", "How dates are written, such as %d/%m/%Y.", READING)]
    encoding: Annotated[str | None, Setting(
        str, "NAME", "The files' encoding, if it is misread.", READING)]
    metadata: Annotated[FilePath | None, Setting(
        Path, "FILE", "A table of more columns for the files or rows.", READING, check=_path)]
    lines: Annotated[bool | None, Setting(
        bool, None, "Each line of a text file is a document.", READING, False, _switch)]
    path_columns: Annotated[str | None, Setting(
        str, "PATTERN", "Columns in the path: '{genre}/{year}_{id}.txt'.", READING)]
    where: Annotated[str | None, Setting(
        str, "SQL", "Keep the rows for which this is true.", READING)]
    derive: Annotated[Names | None, Setting(
        list[str], "NAME=SQL", "A new column; repeatable.", READING, (), _several)]
    max_rejected: Annotated[float | None, Setting(
        float, "SHARE", "Stop if more of the rows cannot be used.", NOTHING, 0.25, _share)]


class TextOptions(TypedDict, total=False):
    language: Annotated[str | None, Setting(
        str, "CODE", "The text's language, such as fr, tr or zh.", TOKENS)]
    tokenizer: Annotated[str | None, Setting(
        str, "NAME", "words, or whitespace for text already tokenized.", TOKENS, "words",
        _one_of(*TOKENIZERS))]
    lemmatize: Annotated[bool | None, Setting(
        bool, None, "Count the forms of a word as one.", TOKENS, False, _switch)]
    spellings: Annotated[FilePath | None, Setting(
        Path, "FILE", "A table of variant and standard spellings.", TOKENS)]
    phrases: Annotated[FilePath | Sequence[str] | None, Setting(
        list[str], "FILE|TEXT",
        "Keep as one token: a file with a phrase a line, 'neural network', or auto.",
        TOKENS, (), _several)]


class SliceOptions(TypedDict, total=False):
    since: Annotated[int | None, Setting(
        int, "YEAR", "The first year to use.", VECTORS, check=_YEAR)]
    until: Annotated[int | None, Setting(
        int, "YEAR", "The last year to use.", VECTORS, check=_YEAR)]
    slice: Annotated[str | Sequence[int] | None, Setting(
        str, "WIDTH", "auto, 1y, 10y, 6m, 1w, 7d, or first years: 1900,1950,2000.", VECTORS,
        "auto", _slicing)]


class EvidenceOptions(TypedDict, total=False):
    coordinates: Annotated[Coordinates | None, Setting(
        Path, "FILE", "A table of target, from_word, to_word[, category].", TESTS)]
    split: Annotated[Names | None, Setting(
        list[str], "COL", "Compare groups; repeatable. A column named accepted always is.", TESTS,
        (), _columns)]
    cluster: Annotated[Names | None, Setting(
        list[str], "COL", "Documents that share a value are one unit of evidence; repeatable. "
        "Or none.", TESTS, "auto", _columns_or_auto)]
    control: Annotated[Names | None, Setting(
        list[str], "COL", "Compare like with like, within its values; repeatable. Or none.", TESTS,
        "auto", _columns_or_auto)]
    repeats: Annotated[str | None, Setting(
        str, "once|all", "How a repeated passage counts as evidence.", TESTS, "once",
        _one_of("once", "all"))]


class ModelOptions(TypedDict, total=False):
    model: Annotated[str | None, Setting(
        str, "NAME", "Another name adds a model beside the others.", NOTHING, "main")]
    rank_words: Annotated[int | None, Setting(
        int, "N", "Rank the N most frequent words.", TESTS, 3000, _between(1, 10**6))]
    replace: Annotated[bool | None, Setting(
        bool, None, "Discard what the model holds, even where no other copy exists.", NOTHING,
        False, _switch)]


class TrainOptions(TypedDict, total=False):
    """The trainer fills and checks those that have no default here."""

    trainer: Annotated[str | None, Setting(
        str, "NAME", "native, gensim or bernoulli.", VECTORS, "native")]
    align: Annotated[str | None, Setting(
        str, "METHOD", "least-squares or procrustes.", VECTORS, "least-squares",
        _one_of(*ALIGNMENTS))]
    base: Annotated[str | None, Setting(
        str, "KIND", "shared, or paper: one a seed, on all of the text.", VECTORS, "shared",
        _one_of("shared", "paper"))]
    seeds: Annotated[int | str | Sequence[int] | None, Setting(
        str, "LIST", "The random seeds. Bernoulli takes only 0 unless told.", VECTORS, "0,7,13,73",
        _seeds)]
    architecture: Annotated[str | None, Setting(
        str, "NAME", "cbow (default) or skip-gram.", VECTORS)]
    dimensions: Annotated[int | None, Setting(int, "N", "The length of a vector.", VECTORS)]
    window: Annotated[int | None, Setting(int, "N", "Context words on each side.", VECTORS)]
    epochs: Annotated[int | None, Setting(int, "N", "Passes over the text.", VECTORS)]
    negatives: Annotated[int | None, Setting(
        int, "N", "Negative samples for each token.", VECTORS)]
    min_count: Annotated[int | None, Setting(
        int, "N", "Occurrences a word needs for a vector.", VECTORS)]
    sample: Annotated[float | None, Setting(
        float, "SHARE", "Thin out words more frequent than this.", VECTORS)]
    smoothness: Annotated[float | None, Setting(
        float, "X", "How tightly bernoulli ties its slices.", VECTORS, alias="--lambda")]


class BuildOptions(
    ReadOptions, TextOptions, SliceOptions, EvidenceOptions, ModelOptions, TrainOptions, RunOptions
):
    pass


class AddOptions(ReadOptions, RunOptions, total=False):
    model: Annotated[str | None, Setting(
        str, "NAME", "Add to this model only. Default: all models of the main corpus.", NOTHING)]


class ImportOptions(ModelOptions, RunOptions, total=False):
    align: Annotated[str | None, Setting(
        str, "METHOD", "procrustes, least-squares or none.", VECTORS, "procrustes",
        _one_of(*ALIGNMENTS, NO_ALIGNMENT))]
    trust_pickle: Annotated[bool | None, Setting(
        bool, None, "Load gensim's own files, which can run any code.", NOTHING, False, _switch)]
# fmt: on


@cache
def settings_of(options: type) -> dict[str, Setting]:
    """The rows of one of the classes above."""
    hints = get_type_hints(options, include_extras=True)
    return {name: hint.__metadata__[0] for name, hint in hints.items()}


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def checked(options: type, given: Mapping[str, Any]) -> dict[str, Any]:
    """A value for every setting of `options`: the given one, or else its default."""
    table = settings_of(options)
    for name in given.keys() - table.keys():
        close = get_close_matches(name, table, n=1)
        hint = f"Did you mean {close[0]}?" if close else f"Options: {', '.join(sorted(table))}."
        raise SemwarehouseError(f"There is no option {name}. {hint}")
    values = {}
    for name, setting in table.items():
        value = setting.default if given.get(name) is None else given[name]
        values[name] = None if value is None else setting.check(flag_of(name), value)
    return values
