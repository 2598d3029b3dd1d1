"""A model's stored settings, grouped by the stage whose results they change."""

from dataclasses import dataclass

# With five epochs, word2vec's vectors collapse below about 300,000 tokens.
MIN_TOKENS_PER_SLICE = 400_000
MAX_ADDED_EPOCHS = 50
TOKENIZERS = ("words", "whitespace")
ALIGNMENTS, NO_ALIGNMENT = ("least-squares", "procrustes"), "none"
# Each costs a further pass over the text.
MAX_CLUSTERINGS = 4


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
    lines: bool = False
    path_columns: str | None = None
    where: str | None = None
    # Each is NAME=SQL.
    derive: tuple[str, ...] = ()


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
    # The edition of the cleaning and tokenizing rules. A model keeps its own until it is rebuilt.
    # Whatever changes a token needs a new edition, and must keep the earlier ones as they are.
    rules: int = 3
    language: str | None = None
    lemmatize: bool = False
    # Each is a variant and its standard spelling.
    spellings: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class EvidenceSettings:
    """What the tests take as their sample. None of it bears on training."""

    clusters: tuple[str, ...] = ()
    controls: tuple[str, ...] = ()
    # Whether the build adds those that the corpus calls for.
    finds_clusters: bool = True
    finds_controls: bool = True
    repeats: str = "once"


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
    evidence: EvidenceSettings
    # The trainer's version at the build. It keys the vectors, so a newer trainer leaves them be.
    trainer_version: int
    # "paper" for a base of each seed on all of the text, or "shared" for one on a sample.
    base: str
    # Both are off in the models of earlier releases, whose slices and vectors must not move.
    joins_stubs: bool = False
    # Whether a text that is too small for `train.epochs` gets more.
    adds_epochs: bool = False
    # Stored with the model, so that a release with other limits does not retrain it.
    min_slice_tokens: int = MIN_TOKENS_PER_SLICE
    max_added_epochs: int = MAX_ADDED_EPOCHS

    def epochs_for(self, tokens: int) -> int:
        """As many updates as a slice of the least size gets, which keeps vectors from collapse."""
        epochs = self.train.epochs
        needed = round(epochs * self.min_slice_tokens / max(tokens, 1))
        return max(epochs, min(needed, self.max_added_epochs)) if self.adds_epochs else epochs
