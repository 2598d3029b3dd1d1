"""Settings of a build, grouped by the stage whose results they change."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadSettings:
    """How sources become documents. An unset column is guessed."""

    text: tuple[str, ...] = ()
    date: str | None = None
    id: str | None = None
    date_format: str | None = None
    encoding: str | None = None
    # A table that gives the dates and other columns of a folder's files.
    metadata: str | None = None


@dataclass(frozen=True)
class TrainSettings:
    """How vectors are trained. The defaults are the paper's."""

    trainer: str = "native"
    architecture: str = "cbow"
    dimensions: int = 100
    window: int = 5
    epochs: int = 5
    negatives: int = 5
    min_count: int = 3
    sample: float = 1e-3
    # Lambda, the precision of the Bernoulli model's random walk.
    smoothness: float | None = None


@dataclass(frozen=True)
class TextSettings:
    """How a document's text becomes tokens."""

    tokenizer: str = "words"
    # Folded as tokens: neural_network.
    phrases: tuple[str, ...] = ()


@dataclass(frozen=True)
class ModelSettings:
    """Everything that makes one model of a warehouse what it is."""

    read: ReadSettings
    text: TextSettings
    train: TrainSettings
    slicing: str
    since: int | None
    until: int | None
    alignment: str
    seeds: tuple[int, ...]
    splits: tuple[str, ...]
    rank_words: int
    # The share of rows that may be unreadable before the build stops.
    max_rejected: float
