"""word2vec by gensim: the trainer that the paper used, and that the native one is held against."""

from collections.abc import Callable

import numpy as np

from semwarehouse_ingestion.config import TrainSettings
from semwarehouse_ingestion.optional import require_gensim
from semwarehouse_ingestion.records import Integers, TokenStream, Vectors
from semwarehouse_ingestion.vectors.trainers.batches import BATCH_TOKENS
from semwarehouse_ingestion.vectors.trainers.schedule import scheduled_batches

# A batch cannot be interrupted. It updates at most this many floats, about half a second's work.
_FLOATS_PER_BATCH = 10**9


def train(
    stream: TokenStream,
    counts: Integers,
    settings: TrainSettings,
    seed: int,
    on_progress: Callable[[int], None],
) -> Vectors:
    """Call the batch routines directly: `Word2Vec.train` starts threads that outlive Ctrl-C."""
    # `add` trains with stored settings, perhaps under another Python.
    require_gensim("A model of --trainer gensim")
    from gensim.models import Word2Vec
    from gensim.models.word2vec_inner import train_batch_cbow, train_batch_sg

    model = Word2Vec(
        vector_size=settings.dimensions,
        window=settings.window,
        negative=settings.negatives,
        sg=int(settings.architecture == "skip-gram"),
        # gensim would read 1 as a count of tokens, not as a share.
        sample=settings.sample if settings.sample < 1 else 0,
        min_count=0,
        sorted_vocab=0,
        seed=seed % 2**32,
    )
    model.build_vocab_from_freq(dict(enumerate(counts.tolist())))
    gradient, hidden = np.zeros((2, settings.dimensions), np.float32)
    ids = np.asarray(stream.ids)
    limit = _batch_tokens(settings)
    for batch, rate in scheduled_batches(stream, settings.epochs, on_progress, limit):
        bounds = zip(batch.starts.tolist(), batch.ends.tolist(), strict=True)
        sentences = [ids[start:end].tolist() for start, end in bounds]
        if model.sg:
            train_batch_sg(model, sentences, rate, gradient, False)
        else:
            train_batch_cbow(model, sentences, rate, gradient, hidden, False)
    vectors: Vectors = model.wv.vectors
    return vectors


def _batch_tokens(settings: TrainSettings) -> int:
    contexts, outputs = settings.window + 1, settings.negatives + 1
    rows = contexts * outputs if settings.architecture == "skip-gram" else contexts + outputs
    # A call into BLAS costs as much as a hundred floats, however short the row.
    return min(BATCH_TOKENS, _FLOATS_PER_BATCH // (rows * (settings.dimensions + 100)))
