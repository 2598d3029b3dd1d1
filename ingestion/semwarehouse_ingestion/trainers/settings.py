"""Each trainer's defaults, limits and cost. Importing this loads no trainer."""

from dataclasses import fields, replace
from numbers import Integral, Real
from typing import Any

from semwarehouse_ingestion.config import TrainSettings
from semwarehouse_ingestion.errors import SemwarehouseError

TRAINERS = ("native", "gensim", "bernoulli")
ARCHITECTURES = ("cbow", "skip-gram")

# Part of the cache key: raise a trainer's number whenever its vectors change.
VERSION: dict[str, int] = {"native": 1, "gensim": 1, "bernoulli": 1}

# Rows are padded to whole blocks of this many floats: one cache line, one AVX-512 register.
BLOCK = 16

_DEFAULTS = {
    "native": TrainSettings(trainer="native"),
    "gensim": TrainSettings(trainer="gensim"),
    "bernoulli": TrainSettings(
        trainer="bernoulli",
        dimensions=100,
        window=2,
        epochs=10,
        negatives=20,
        min_count=10,
        sample=1e-4,
        smoothness=1000.0,
    ),
}

_WHOLE_NUMBERS = {
    "dimensions": (2, 1024),
    "window": (1, 100),
    "epochs": (1, 1000),
    "negatives": (1, 100),
    "min_count": (1, 10**9),
}
_SAMPLE_RANGE = (1e-8, 1.0)
_SMOOTHNESS_RANGE = (1e-3, 1e9)

# Batch buffers, and the compiler while it runs.
_FIXED_BYTES = 200 * 2**20
# Sampling tables, or gensim's dictionary, and the arrays that they are built from.
_BYTES_PER_WORD = 250


def resolve_settings(trainer: str, **given: Any) -> TrainSettings:
    """Fill what is missing or None from the trainer's defaults, and refuse nonsense."""
    _check_choice("--trainer", trainer, TRAINERS)
    names = [field.name for field in fields(TrainSettings) if field.name != "trainer"]
    for name in given:
        if name not in names:
            raise SemwarehouseError(
                f"{name!r} is not a training setting. Use one of: {', '.join(map(_flag, names))}."
            )
    chosen = {name: value for name, value in given.items() if value is not None}
    # Plain ints and floats, so that equal settings give equal cache keys.
    for name, value in chosen.items():
        if name in _WHOLE_NUMBERS:
            chosen[name] = _whole_number(name, value)
        elif name == "sample":
            chosen[name] = _sample(value)
        elif name == "smoothness":
            chosen[name] = _smoothness(trainer, value)
    settings = replace(_DEFAULTS[trainer], **chosen)
    _check_choice("--architecture", settings.architecture, ARCHITECTURES)
    if trainer == "bernoulli" and settings.architecture != "cbow":
        raise SemwarehouseError(
            "--architecture skip-gram does not apply to --trainer bernoulli, which predicts a word "
            "from its whole context. Leave it out, or use --trainer native."
        )
    return settings


def passes(settings: TrainSettings) -> int:
    """How often the text is read: progress totals this many times the stream's tokens."""
    static_epochs = 1 if settings.trainer == "bernoulli" else 0
    return static_epochs + settings.epochs


def padded(dimensions: int) -> int:
    """The floats that a row of this many dimensions takes up."""
    return -(-dimensions // BLOCK) * BLOCK


def memory_needed(settings: TrainSettings, vocabulary: int, slices: int = 1) -> int:
    """Bytes that one training task allocates. The memory-mapped tokens are not counted."""
    # Word vectors (one set a slice for Bernoulli), context vectors, and room for one copy.
    matrices = slices + 3 if settings.trainer == "bernoulli" else 3
    per_word = matrices * padded(settings.dimensions) * 4 + _BYTES_PER_WORD
    return _FIXED_BYTES + vocabulary * per_word


def _flag(name: str) -> str:
    return "--lambda" if name == "smoothness" else "--" + name.replace("_", "-")


def _check_choice(flag: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise SemwarehouseError(f"{flag} {value!r} is unknown. Use one of: {', '.join(choices)}.")


def _is_within(value: Any, low: float, high: float) -> bool:
    """False for NaN, truth values and anything that is not a number."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    return is_number and bool(low <= value <= high)


def _whole_number(name: str, value: Any) -> int:
    low, high = _WHOLE_NUMBERS[name]
    if not (_is_within(value, low, high) and isinstance(value, Integral)):
        raise SemwarehouseError(
            f"{_flag(name)} must be a whole number from {low} to {high:,}, not {value!r}."
        )
    return int(value)


def _sample(value: Any) -> float:
    if not _is_within(value, *_SAMPLE_RANGE):
        raise SemwarehouseError(
            f"--sample must be from {_SAMPLE_RANGE[0]:g} to 1, not {value!r}. It is the share of "
            "the text above which a word is thinned out: try 0.001, or 1 to keep every token."
        )
    return float(value)


def _smoothness(trainer: str, value: Any) -> float:
    if trainer != "bernoulli":
        raise SemwarehouseError(
            f"--lambda ties the slices of the Bernoulli model together, and --trainer {trainer} "
            "trains each on its own. Leave it out, or use --trainer bernoulli."
        )
    low, high = _SMOOTHNESS_RANGE
    if not _is_within(value, low, high):
        raise SemwarehouseError(
            f"--lambda must be from {low:g} to {high:g}, not {value!r}. "
            "Larger values let words move less; try 1000."
        )
    return float(value)
