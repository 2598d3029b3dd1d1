"""What the manifest keeps of a model's senses: the words examined, and the corrections."""

from dataclasses import asdict, dataclass, field
from typing import Any

CORPUS = "corpus"
LABEL_WORDS = 5
# The share of its theme that a sense must have in common with its successor after a rebuild.
MIN_OVERLAP = 0.3

Theme = list[str]


@dataclass
class Block:
    """Words that are clustered by one task. `key` names its result for good, whatever is added."""

    words: list[str]
    key: str | None = None
    # Where that result is, so that it can be kept while its encoder is missing.
    folder: str | None = None


@dataclass
class Correction:
    """Senses of a word that the user made one, or named, or both.

    They are known by their themes, as a rebuild numbers the senses anew.
    """

    word: str
    themes: list[Theme]
    name: str | None

    def follow(self, themes: list[Theme]) -> list[int] | None:
        """Which of the word's present themes these senses have become, if each can be told."""
        found = [_successor(theme, themes) for theme in self.themes]
        return None if None in found else sorted({place for place in found if place is not None})


@dataclass
class EncoderState:
    # The name or the absolute folder to load, and how many uses of a word to take from a slice.
    source: str = CORPUS
    uses_a_slice: int = 0
    # Names the space that the stored senses are in.
    space: str | None = None
    # The words that the user asked for, and those that have been high in the ranking.
    asked: list[str] = field(default_factory=list)
    ranked: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)

    def start_over(self) -> None:
        """The blocks stay, so that an encoder's stored vectors serve again."""
        self.space, self.ranked = None, []
        self.blocks = [Block(block.words) for block in self.blocks if self.source != CORPUS]

    def cover(self, words: list[str], words_a_block: int) -> None:
        """Have a block for each of the words, and none that has none of them."""
        wanted = set(words)
        self.blocks = [block for block in self.blocks if wanted.intersection(block.words)]
        new = sorted(wanted.difference(*(block.words for block in self.blocks)))
        count = -(-len(new) // words_a_block)
        self.blocks += [Block(new[first::count]) for first in range(count)]


def load_states(model_state: dict[str, Any]) -> dict[str, EncoderState]:
    """By encoder."""
    states = {CORPUS: EncoderState()}
    for encoder, stored in model_state.get("senses", {}).items():
        blocks = [Block(**block) for block in stored["blocks"]]
        corrections = [Correction(**correction) for correction in stored["corrections"]]
        states[encoder] = EncoderState(**stored | {"blocks": blocks, "corrections": corrections})
    return states


def save_states(model_state: dict[str, Any], states: dict[str, EncoderState]) -> None:
    model_state["senses"] = {encoder: asdict(state) for encoder, state in states.items()}


def label_of(themes: list[Theme]) -> str:
    """The themes of merged senses take turns."""
    turns = sorted((turn, part, w) for part, t in enumerate(themes) for turn, w in enumerate(t))
    return ", ".join(list(dict.fromkeys(word for *_, word in turns))[:LABEL_WORDS])


def _successor(theme: Theme, themes: list[Theme]) -> int | None:
    if theme in themes:
        return themes.index(theme)
    overlaps = [min(_covered(theme, other), _covered(other, theme)) for other in themes]
    best, second, *_ = [*sorted(overlaps, reverse=True), 0, 0]
    return overlaps.index(best) if best >= max(MIN_OVERLAP, 2 * second) else None


def _covered(theme: Theme, other: Theme) -> float:
    """The share of a theme that another has too, where its first words count most."""
    weights = {word: 1 / (place + 2) for place, word in enumerate(theme)}
    return sum(weights.get(word, 0) for word in other) / (sum(weights.values()) or 1)
