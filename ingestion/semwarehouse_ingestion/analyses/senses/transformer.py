"""Runs a Hugging Face encoder on uses of words. PyTorch is imported when one is first loaded."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.optional import require_extra
from semwarehouse_ingestion.records import Vectors

WORDS_PER_SIDE = 16
# A target's vector is its pieces' mean in the layers between these shares of the model's depth.
LAYERS = (2 / 3, 5 / 6)
MAX_PIECES = 512
USES_PER_BATCH = 32
# XL-LEXEME was trained to give the target's meaning as the mean of a text that has it marked.
MARKS = ("<t>", "</t>")

# The text to the left of a use, the use, and the text to its right.
Quote = tuple[str, str, str]


class EncoderUnavailable(SemwarehouseError):
    """The model cannot be loaded here."""


@dataclass(frozen=True)
class Pretrained:
    tokenizer: Any
    model: Any
    marks_target: bool

    def encode(self, quotes: Sequence[Quote], advance: Callable[[int], None]) -> Vectors:
        windows = [self.window(*quote) for quote in quotes]
        # Texts of like length need little padding.
        order = np.argsort([len("".join(window)) for window in windows], kind="stable")
        batches = []
        for first in range(0, len(order), USES_PER_BATCH):
            batches.append(self._batch([windows[i] for i in order[first : first + USES_PER_BATCH]]))
            advance(len(batches[-1]))
        return np.concatenate(batches)[np.argsort(order)]

    def window(self, left: str, match: str, right: str) -> Quote:
        left = " ".join(left.split(" ")[-WORDS_PER_SIDE - 1 :])
        right = " ".join(right.split(" ")[: WORDS_PER_SIDE + 1])
        return left, f"{MARKS[0]} {match} {MARKS[1]}" if self.marks_target else match, right

    def _batch(self, windows: list[Quote]) -> Vectors:
        import torch

        inputs = self.tokenizer(
            ["".join(window) for window in windows],
            padding=True,
            truncation=True,
            max_length=min(self.tokenizer.model_max_length, MAX_PIECES),
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        starts, ends = inputs.pop("offset_mapping").unbind(dim=-1)
        spans = torch.tensor([(len(left), len(left + match)) for left, match, _ in windows])
        is_target = (starts < spans[:, 1:]) & (ends > spans[:, :1])
        weights = (inputs["attention_mask"] if self.marks_target else is_target).float()
        weights /= weights.sum(dim=1, keepdim=True).clamp(min=1)
        with torch.inference_mode():
            output = self.model(**inputs.to(self.model.device), output_hidden_states=True)
            depth = len(output.hidden_states) - 1
            low, high = (depth, depth) if self.marks_target else (round(depth * s) for s in LAYERS)
            states = torch.stack(output.hidden_states[low : high + 1]).mean(dim=0).cpu()
            return np.asarray((states * weights[..., None]).sum(dim=1))


def load(source: str) -> Pretrained:
    """`source` is a name on the hub or a folder. No code that comes with the model is run."""
    try:
        for module in ("torch", "transformers"):
            require_extra(module, "encoder", "--encoder")
    except SemwarehouseError as error:
        raise EncoderUnavailable(str(error)) from None
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        config = transformers.AutoConfig.from_pretrained(source, trust_remote_code=False)
        tokenizer = transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False)
        model = transformers.AutoModel.from_pretrained(
            source, config=config, trust_remote_code=False, weights_only=True, dtype=torch.float32
        )
    # The hub, the tokenizers and the readers of weights each have errors of their own.
    except Exception as error:
        raise EncoderUnavailable(_cannot_load(source, error)) from None
    if not tokenizer.is_fast or model.main_input_name != "input_ids":
        raise EncoderUnavailable(
            f'"{source}" is not a text encoder with a fast tokenizer. Name one to --encoder, such '
            "as google-bert/bert-base-uncased."
        )
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    tokenizer.padding_side = "right"
    model = model.get_encoder() if config.is_encoder_decoder else model
    device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
    marks = set(MARKS) <= tokenizer.get_vocab().keys() or bool(re.search("(?i)xl.?lexeme", source))
    return Pretrained(tokenizer, model.to(device).eval(), marks)


@lru_cache(maxsize=1)
def load_in_worker(source: str) -> Pretrained:
    """Kept for the worker's next task. It has one core, and results must not depend on --jobs."""
    loaded = load(source)
    import torch

    torch.set_num_threads(1)
    return loaded


def _cannot_load(source: str, error: Exception) -> str:
    if "trust_remote_code" in str(error):
        return (
            f'The encoder "{source}" needs code of its own, which semwarehouse never runs. Name '
            "one that the transformers library supports by itself."
        )
    cause = (str(error).strip() or type(error).__name__).splitlines()[0]
    return (
        f'Cannot load the encoder "{source}" ({cause}). --encoder takes the name of a model on '
        "Hugging Face, such as google-bert/bert-base-uncased, or a folder that holds one."
    )
