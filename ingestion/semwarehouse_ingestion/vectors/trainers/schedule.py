"""The epochs of a word2vec run, which both of its trainers follow."""

from collections.abc import Callable, Iterator

import numpy as np

from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.records import TokenStream, Vectors
from semwarehouse_ingestion.vectors.trainers.batches import BATCH_TOKENS, batches, cut

# gensim's defaults, and so the paper's.
FIRST_RATE = 0.025
LAST_RATE = 0.0001


def scheduled_batches(
    stream: TokenStream, epochs: int, on_progress: Callable[[int], None], limit: int = BATCH_TOKENS
) -> Iterator[tuple[TokenStream, float]]:
    """Every epoch's batches, each with its learning rate, which falls linearly."""
    pieces, _ = cut(stream, limit)
    total = pieces.tokens * epochs
    done = 0
    for _ in range(epochs):
        for batch in batches(pieces, limit):
            yield batch, FIRST_RATE + (LAST_RATE - FIRST_RATE) * done / total
            tokens = batch.tokens
            done += tokens
            on_progress(tokens)


def require_finite(values: Vectors | float) -> None:
    """Stop a run that has diverged."""
    # NaN and infinity survive a sum, which needs no second array the size of the model.
    with np.errstate(invalid="ignore", over="ignore"):
        is_finite = np.isfinite(np.sum(values))
    if not is_finite:
        raise SemwarehouseError(
            "Training diverged: its vectors or its loss are no longer finite. Use a smaller "
            "--window, fewer --negatives or a lower --sample, and look for text that repeats a "
            "few words at great length."
        )
