"""Dynamic Bernoulli embeddings (Rudolph and Blei, 2017), by stochastic gradient ascent.

Each word has a vector rho in every slice, tied to its neighbours in time by a random walk, and one
context vector alpha for all slices. Sharing alpha puts every slice in one space.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from semwarehouse_ingestion.config import TrainSettings
from semwarehouse_ingestion.engine.simd import aligned_zeros
from semwarehouse_ingestion.records import Integers, TokenStream, Vectors
from semwarehouse_ingestion.vectors.trainers.examples import Sampler, keep_probabilities
from semwarehouse_ingestion.vectors.trainers.learning import Learner, random_rows
from semwarehouse_ingestion.vectors.trainers.prior import ROUNDS, LazyPrior
from semwarehouse_ingestion.vectors.trainers.rounds import DatedPieces, held_out_documents
from semwarehouse_ingestion.vectors.trainers.schedule import require_finite
from semwarehouse_ingestion.vectors.trainers.settings import passes

# The first learning rates, for a context of one word. A sum of n words moves n times as far.
_ALPHA_RATE = 0.15
_RHO_RATE = 0.3
_HELD_OUT_SEED = 0


@dataclass(frozen=True)
class EpochLog:
    """The objective's terms, in nats per predicted token. All are negative; higher is better.

    Epoch 0 is the static one. A predicted token is one that survives subsampling and has a
    context; L_neg sums over its negatives. The training terms are means over the epoch as it ran.
    The others are taken at its end: the prior is divided by the epoch's predicted tokens, and the
    held-out terms use the same draws every time. They are None if no held-out token is predicted.
    """

    epoch: int
    is_static: bool
    l_pos: float
    l_neg: float
    l_prior: float
    held_out_l_pos: float | None
    held_out_l_neg: float | None


@dataclass(frozen=True)
class BernoulliFit:
    """`vectors` is rho, [slices, words, dimensions]; `contexts` is alpha, [words, dimensions]."""

    vectors: Vectors
    contexts: Vectors
    log: list[EpochLog]


@dataclass
class Likelihood:
    """Running sums of L_pos and L_neg, in float64, and the tokens that they cover."""

    learner: Learner
    l_pos: float = 0.0
    l_neg: float = 0.0
    tokens: int = 0

    def add(
        self,
        sampler: Sampler,
        batch: TokenStream,
        alpha: Vectors,
        rho: Vectors,
        rates: tuple[float, float] = (0.0, 0.0),
    ) -> None:
        """Count a batch of one slice, and learn from it if given rates for alpha and rho."""
        for examples in sampler.examples(batch):
            l_pos, l_neg = self.learner.bernoulli(examples, alpha, rho, *rates)
            self.l_pos += l_pos
            self.l_neg += l_neg
            self.tokens += int(np.count_nonzero(examples.own[:, :, 0]))
        require_finite(self.l_pos + self.l_neg)

    def per_token(self, total: float) -> float:
        return total / max(self.tokens, 1)


def train_bernoulli(
    stream: TokenStream,
    slice_of_document: Integers,
    slice_steps: NDArray[np.float64],
    counts: Integers,
    settings: TrainSettings,
    seed: int,
    on_progress: Callable[[int], None],
    is_held_out: NDArray[np.bool_] | None = None,
) -> BernoulliFit:
    """Fit one static epoch, copy its vectors to every slice, then fit `settings.epochs` more.

    slice_steps[t] is slice t's position in slice widths: the walk's variance grows with each gap.
    A single slice gives a static model. `is_held_out` replaces the usual tenth of the documents.
    The other arguments are those of `train_static_vectors`.
    """
    if settings.smoothness is None or not np.all(np.diff(slice_steps) > 0):
        raise ValueError("The Bernoulli model needs a lambda, and slices in order of time.")
    if len(counts) == 0:
        on_progress(stream.tokens * passes(settings))
        nothing = np.zeros((len(slice_steps), 0, settings.dimensions), np.float32)
        return BernoulliFit(nothing, nothing[0], [])

    if is_held_out is None:
        is_held_out = held_out_documents(stream, slice_of_document)
    training = DatedPieces.of(stream, slice_of_document, ~is_held_out)
    held_out = DatedPieces.of(stream, slice_of_document, is_held_out)
    run = _Run(training, held_out, counts, settings, seed, on_progress)
    rho = aligned_zeros(len(slice_steps), len(counts), settings.dimensions)
    ties = settings.smoothness / np.diff(slice_steps)
    log = run.fit(rho[:1], ties[:0], range(1))
    for vectors in rho[1:]:
        vectors[:] = rho[0]
    log += run.fit(rho, ties, range(1, passes(settings)))
    # Views that hide the padding: a copy would double the largest array of the whole build.
    return BernoulliFit(rho[..., : settings.dimensions], run.alpha[:, : settings.dimensions], log)


class _Run:
    """What the static and the dynamic epochs share: text, randomness, alpha and the rate."""

    def __init__(
        self,
        training: DatedPieces,
        held_out: DatedPieces,
        counts: Integers,
        settings: TrainSettings,
        seed: int,
        on_progress: Callable[[int], None],
    ) -> None:
        self._training, self._held_out = training, held_out
        self._occurrences = counts * keep_probabilities(counts, settings.sample)
        self._sampler = Sampler(counts, settings, seed)
        self._learner = Learner(settings.dimensions, settings.negatives)
        self._random = np.random.default_rng([seed % 2**64, 1])
        self._on_progress = on_progress
        self._context_size = 2 * settings.window
        self._epoch_tokens = self._training.pieces.tokens
        self._total = self._left = self._epoch_tokens * passes(settings)
        self.alpha = random_rows(len(counts), settings.dimensions, seed)

    def fit(self, rho: Vectors, ties: NDArray[np.float64], epochs: range) -> list[EpochLog]:
        """Run these epochs. Given one slice of rho, all text is read as that slice's."""
        priors = (
            LazyPrior(self.alpha[np.newaxis], ties[:0], self._occurrences),
            LazyPrior(rho, ties, self._occurrences),
        )
        log = []
        for epoch in epochs:
            training = self._train(rho, priors)
            l_prior = sum(prior.log_density() for prior in priors)
            require_finite(l_prior)
            held_out = self._evaluate(rho)
            log.append(
                EpochLog(
                    epoch=epoch,
                    is_static=epoch == 0,
                    l_pos=training.per_token(training.l_pos),
                    l_neg=training.per_token(training.l_neg),
                    l_prior=training.per_token(l_prior),
                    held_out_l_pos=held_out.per_token(held_out.l_pos) if held_out.tokens else None,
                    held_out_l_neg=held_out.per_token(held_out.l_neg) if held_out.tokens else None,
                )
            )
        return log

    def _train(self, rho: Vectors, priors: tuple[LazyPrior, LazyPrior]) -> Likelihood:
        likelihood = Likelihood(self._learner)
        self._sampler.restart(int(self._random.integers(2**63)))
        text = self._training if len(rho) > 1 else self._training.undated()
        for pieces in text.deal(ROUNDS, self._random):
            elapsed = 0.0
            for index, batch in pieces.batches():
                tokens = batch.tokens
                # The rate falls linearly to zero, and is taken at the batch's middle.
                pace = (self._left - tokens / 2) / self._total / self._context_size
                rates = _ALPHA_RATE * pace, _RHO_RATE * pace
                likelihood.add(self._sampler, batch, self.alpha, rho[index], rates)
                elapsed += pace * tokens / self._epoch_tokens
                self._left -= tokens
                self._on_progress(tokens)
            for prior, rate in zip(priors, (_ALPHA_RATE, _RHO_RATE), strict=True):
                prior.end_round(rate * elapsed)
        return likelihood

    def _evaluate(self, rho: Vectors) -> Likelihood:
        likelihood = Likelihood(self._learner)
        self._sampler.restart(_HELD_OUT_SEED)
        for index, batch in self._held_out.batches():
            likelihood.add(self._sampler, batch, self.alpha, rho[min(index, len(rho) - 1)])
            self._on_progress(batch.tokens)
        return likelihood


def train(
    stream: TokenStream,
    counts: Integers,
    settings: TrainSettings,
    seed: int,
    on_progress: Callable[[int], None],
) -> Vectors:
    """The model with a single slice."""
    one_slice = np.zeros(len(stream.starts), np.int64), np.zeros(1)
    fit = train_bernoulli(stream, *one_slice, counts, settings, seed, on_progress)
    return np.asarray(fit.vectors[0])
