"""What the manifest keeps of a model's senses: the words examined, and the corrections."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, field, replace
from typing import Any

CORPUS = "corpus"
MIN_USES = 30
LABEL_WORDS = 5
# Of a sense that no word goes with.
NO_LABEL = "various"

Theme = list[str]
# By a part's number, which is text as in JSON: the keys of some of its uses, in Base64.
Anchors = dict[str, str]


@dataclass
class Block:
    """Words that are clustered by one task. `key` names its result for good, whatever is added."""

    words: list[str]
    key: str | None = None
    # Where that result is, so that it can be kept while its encoder is missing.
    folder: str | None = None
    # Its own space, if it was kept through a rebuild.
    space: str | None = None


@dataclass
class Correction:
    """Parts of a word that the user made one sense, or named, or both."""

    word: str
    # Those that the parts had then.
    themes: list[Theme]
    name: str | None
    # They keep their numbers through rebuilds. If none are given, the themes say which they are.
    parts: list[int] = field(default_factory=list)
    # Whether the last run found the word with all of these parts.
    is_placed: bool = True

    def describe(self) -> str:
        what = f'the name "{self.name}" for' if self.name else "the merging of"
        senses = " and ".join(f"({label_of([theme])})" for theme in self.themes)
        return f'{what} {senses} of "{self.word}"'


@dataclass
class EncoderState:
    # The name or the absolute folder to load, and how many uses of a word to take from a slice.
    source: str = CORPUS
    uses_a_slice: int = 0
    # Names the space that the stored senses are in.
    space: str | None = None
    # The words that the user asked for, that have been high in the ranking, and that are tracked.
    asked: list[str] = field(default_factory=list)
    ranked: list[str] = field(default_factory=list)
    tracked: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    # For each corrected word.
    anchors: dict[str, Anchors] = field(default_factory=dict)

    @property
    def corrected(self) -> set[str]:
        return {correction.word for correction in self.corrections}

    @property
    def unanchored(self) -> set[str]:
        """The corrected words whose senses are known only from their stored block."""
        return self.corrected - self.anchors.keys()

    def start_over(self) -> None:
        """Forget the stored senses, but for those that a correction still depends on."""
        if self.source == CORPUS:
            self.blocks = [
                replace(block, words=[word], space=block.space or self.space)
                for block in self.blocks
                for word in sorted(self.unanchored.intersection(block.words))
            ]
            self.space, self.ranked = None, []
        elif not self.unanchored:
            # The blocks stay, so that the encoder's stored vectors serve again.
            self.space, self.blocks = None, [Block(block.words) for block in self.blocks]

    def cover(self, words: list[str], words_per_block: int) -> None:
        """Have a block for each of the words, and none that is of no use."""
        wanted = self.unanchored.union(words)
        self.blocks = [block for block in self.blocks if wanted.intersection(block.words)]
        new = set(words).difference(*(block.words for block in self.blocks))
        alone = new & self.anchors.keys() if self.source == CORPUS else set()
        together = sorted(new - alone)
        count = -(-len(together) // words_per_block)
        self.blocks += [Block(together[first::count]) for first in range(count)]
        self.blocks += [Block([word]) for word in sorted(alone)]

    def forget(self, words: Collection[str]) -> None:
        self.corrections = [c for c in self.corrections if c.word not in words]
        self.asked = [word for word in self.asked if word not in words]
        self.anchors = {word: own for word, own in self.anchors.items() if word not in words}

    def unplaced_notice(self, words: Collection[str] = ()) -> str | None:
        """Of these words, or of all."""
        chosen = [c for c in self.corrections if c.word in words or not words]
        if not (waiting := [c.describe() for c in chosen if not c.is_placed]):
            return None
        return (
            "These corrections are kept, and will apply when their senses are found again: "
            f"{'; '.join(waiting)}. `semwarehouse senses --remove` forgets a word's."
        )


def load_states(model_state: dict[str, Any]) -> dict[str, EncoderState]:
    """By encoder."""
    states = {CORPUS: EncoderState()}
    for encoder, stored in model_state.get("senses", {}).items():
        blocks = [Block(**block) for block in stored["blocks"]]
        corrections = [Correction(**correction) for correction in stored["corrections"]]
        states[encoder] = EncoderState(**stored | {"blocks": blocks, "corrections": corrections})
    return states


def save_states(model_state: dict[str, Any], states: dict[str, EncoderState]) -> None:
    model_state["senses"] = {
        encoder: asdict(state)
        for encoder, state in states.items()
        if encoder == CORPUS or state.asked or state.corrections
    }


def label_of(themes: list[Theme]) -> str:
    """The themes of merged senses take turns."""
    turns = sorted((turn, part, w) for part, t in enumerate(themes) for turn, w in enumerate(t))
    return ", ".join(list(dict.fromkeys(word for *_, word in turns))[:LABEL_WORDS]) or NO_LABEL
