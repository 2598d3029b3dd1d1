"""Each trainer's defaults, limits and cost. Importing this loads no trainer."""

from dataclasses import dataclass, fields, replace
from numbers import Integral, Real
from typing import Any

from semwarehouse_ingestion.checks import choice
from semwarehouse_ingestion.config import TrainSettings
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.optional import require_gensim
from semwarehouse_ingestion.records import padded

ARCHITECTURES = ("cbow", "skip-gram")


@dataclass(frozen=True)
class Trainer:
    defaults: TrainSettings
    # The module of this package whose `train` fits one embedding.
    module: str
    # Raise it whenever the vectors change.
    version: int
    # Whether it learns all slices at once, in one space, after an epoch that ignores time.
    is_dynamic: bool = False
    is_compiled: bool = True
    needs_gensim: bool = False


_BERNOULLI = TrainSettings(
    trainer="bernoulli", window=2, epochs=10, negatives=20, min_count=10, sample=1e-4,
    smoothness=1000.0,
)  # fmt: skip
TRAINERS = {
    "native": Trainer(TrainSettings(), "native", 3),
    "gensim": Trainer(
        TrainSettings(trainer="gensim"), "reference", 1, is_compiled=False, needs_gensim=True
    ),
    "bernoulli": Trainer(_BERNOULLI, "bernoulli", 3, is_dynamic=True),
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
    choice("--trainer", trainer, list(TRAINERS))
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
    settings = replace(TRAINERS[trainer].defaults, **chosen)
    choice("--architecture", settings.architecture, ARCHITECTURES)
    if is_dynamic(settings) and settings.architecture != "cbow":
        raise SemwarehouseError(
            "--architecture skip-gram does not apply to --trainer bernoulli, which predicts a word "
            "from its whole context. Leave it out, or use --trainer native."
        )
    if TRAINERS[trainer].needs_gensim:
        require_gensim(f"--trainer {trainer}")
    return settings


def is_dynamic(settings: TrainSettings) -> bool:
    return TRAINERS[settings.trainer].is_dynamic


def passes(settings: TrainSettings) -> int:
    """How often the text is read: progress totals this many times the stream's tokens."""
    return settings.epochs + is_dynamic(settings)


def memory_needed(settings: TrainSettings, vocabulary: int, slices: int = 1) -> int:
    """Bytes that one training task allocates. The memory-mapped tokens are not counted."""
    # Word vectors (one set a slice for Bernoulli), context vectors, and room for one copy.
    matrices = slices + 3 if is_dynamic(settings) else 3
    per_word = matrices * padded(settings.dimensions) * 4 + _BYTES_PER_WORD
    return _FIXED_BYTES + vocabulary * per_word


def _flag(name: str) -> str:
    return "--lambda" if name == "smoothness" else "--" + name.replace("_", "-")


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
    if not TRAINERS[trainer].is_dynamic:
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
