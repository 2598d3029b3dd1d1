"""The inner loop of word2vec and of the Bernoulli model: logistic loss with negative samples."""

import numpy as np

from semwarehouse_ingestion.engine import simd
from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.records import BLOCK, Vectors
from semwarehouse_ingestion.vectors.trainers import operations
from semwarehouse_ingestion.vectors.trainers.examples import (
    GROUP,
    MAX_PAIRS,
    PAIR,
    Examples,
    Indices,
)

# gensim learns nothing from a score beyond 6, even from one that is wrong.
_WORD2VEC_LIMIT = np.float32(6)
_NO_LIMIT = np.float32(np.inf)
# A score that adds nothing to the loss or the gradient.
_IGNORED = np.float32(-operations.FLAT)
_ONE = np.float32(1)
_ONE_BLOCK = simd.row_shape(simd.aligned_zeros(BLOCK))
# How far ahead context rows are prefetched. It stays within the examples' LOOKAHEAD.
_WORDS_AHEAD = 8


def random_rows(words: int, dimensions: int, seed: int) -> Vectors:
    """Starting vectors, uniform within 1 / dimensions of zero. The padding is zero and stays so."""
    rows = simd.aligned_zeros(words, dimensions)
    values = rows[:, :dimensions]
    values[:] = np.random.default_rng(seed % 2**64).random(values.shape, np.float32)
    values -= 0.5
    values *= 2 / dimensions
    return rows


class Learner:
    """Takes the steps of one model, in buffers that it reuses."""

    def __init__(self, dimensions: int, negatives: int) -> None:
        self._hiddens, self._gradients = simd.aligned_zeros(2, PAIR, GROUP, dimensions)
        shape = simd.row_shape(self._hiddens[..., :dimensions])
        self._sizes = shape, (0,) * GROUP, (0,) * negatives
        # For each side in turn: its true words, then each negative with each example.
        self._scores_per_side = GROUP * (1 + negatives)
        self._scores, self._slopes = simd.aligned_zeros(2, PAIR * self._scores_per_side)
        self._scores[:] = _IGNORED
        self._chances = simd.aligned_zeros(MAX_PAIRS // GROUP, len(self._scores))

    def word2vec(self, examples: Examples, inputs: Vectors, outputs: Vectors, rate: float) -> None:
        """Steps as gensim takes them: the context is a mean, and each word gets its gradient."""
        self._step(examples, inputs, outputs, True, rate, rate)

    def bernoulli(
        self, examples: Examples, alpha: Vectors, rho: Vectors, alpha_rate: float, rho_rate: float
    ) -> tuple[float, float]:
        """Steps along the exact gradient of L_pos + L_neg; the context is a sum.

        Returns those two, each example counted before its own step. At rate zero it only measures.
        """
        self._step(examples, alpha, rho, False, alpha_rate, rho_rate)
        chances = self._chances[: len(examples.shared) // GROUP]
        # A score that has overflowed has no chance, which the caller reports.
        with np.errstate(divide="ignore"):
            logs = np.log(chances, out=chances)
        positive = sum(float(logs[:, at : at + GROUP].sum()) for at in (0, self._scores_per_side))
        return positive, float(logs.sum()) - positive

    def _step(
        self, examples: Examples, inputs: Vectors, outputs: Vectors, averages: bool, *rates: float
    ) -> None:
        buffers = self._hiddens, self._gradients, self._scores, self._slopes, self._chances
        _learn(*examples, inputs, outputs, self._sizes, *buffers, averages, *map(np.float32, rates))


@Kernel
def _learn(
    words: Indices,
    shared: Indices,
    own: Indices,
    targets: Indices,
    inputs: Vectors,
    outputs: Vectors,
    sizes: tuple[simd.RowShape, ...],
    hiddens: Vectors,
    gradients: Vectors,
    scores: Vectors,
    slopes: Vectors,
    chances: Vectors,
    averages: bool,
    input_rate: np.float32,
    output_rate: np.float32,
) -> None:
    """A step of gradient ascent for each GROUP of pairs, which are all scored before it.

    Scores are signed so that a high one is wrong. Unless it `averages`, it fills `chances` with
    the chance of the right answer for each score.
    """
    shape, negatives = sizes[0], len(sizes[2])
    steps, per_side = len(shared) // GROUP, GROUP * (1 + negatives)
    blocks = len(scores) // BLOCK
    limit = _WORD2VEC_LIMIT if averages else _NO_LIMIT
    for step in range(steps):
        for member in range(GROUP):
            pair = np.uint32(member * steps + step)
            first, size, centre = shared[pair, 0], shared[pair, 1], shared[pair, 2]
            hidden = simd.zeros(shape)
            for place in range(first, first + size):
                word = words[np.uint32(place + PAIR * (place >= centre))]
                hidden = simd.add(hidden, simd.load(inputs, word, shape))
            for side in range(PAIR):
                simd.prefetch(inputs, words[np.uint32(centre + side + _WORDS_AHEAD)], shape)
                whole, one, other = own[pair, side, 0], own[pair, side, 1], own[pair, side, 2]
                share = _ONE / np.float32(whole) if averages and whole else _ONE
                example = side * GROUP + member
                if whole > size + 1:
                    operations.store_sum(hiddens, example, share, hidden, inputs, (one, other))
                elif whole > size:
                    operations.store_sum(hiddens, example, share, hidden, inputs, (one,))
                else:
                    operations.store_sum(hiddens, example, share, hidden, inputs, ())

        for side in range(PAIR):
            group, rows, at = hiddens[side], targets[step, side], side * per_side
            trues = rows[0], rows[1], rows[2], rows[3]
            operations.store_dots(scores, at, -_ONE, group, outputs, trues, shape)
            for slot in range(GROUP, GROUP + negatives):
                word, start = rows[slot], at + GROUP * (slot - GROUP + 1)
                same = word, word, word, word
                operations.store_dots(scores, start, _ONE, group, outputs, same, shape)
                for member in range(GROUP):
                    # A word is not its own negative.
                    if word == rows[member]:
                        scores[start + member] = _IGNORED
            for member in range(GROUP):
                if own[np.uint32(member * steps + step), side, 0] == 0:
                    for slot in range(1 + negatives):
                        scores[at + GROUP * slot + member] = _IGNORED

        for block in range(blocks):
            score = simd.load(scores, block, _ONE_BLOCK)
            simd.store(slopes, block, simd.scale(-_ONE, operations.sigmoid(score, limit)))
            if not averages:
                chance = operations.sigmoid(simd.scale(-_ONE, score), _NO_LIMIT)
                simd.store(chances, step * blocks + block, chance)

        for side in range(PAIR):
            operations.backpropagate(
                outputs, targets[step, side], slopes[side * per_side :], output_rate,
                hiddens[side], gradients[side], targets[step + 1, side], sizes,
            )  # fmt: skip

        for member in range(GROUP):
            pair = np.uint32(member * steps + step)
            first, size, centre = shared[pair, 0], shared[pair, 1], shared[pair, 2]
            gradient = simd.zeros(shape)
            for side in range(PAIR):
                gradient = simd.load(gradients, side * GROUP + member, shape)
                if own[pair, side, 0] > size:
                    simd.add_to(inputs, own[pair, side, 1], input_rate, gradient)
                if own[pair, side, 0] > size + 1:
                    simd.add_to(inputs, own[pair, side, 2], input_rate, gradient)
            gradient = simd.add(gradient, simd.load(gradients, member, shape))
            for place in range(first, first + size):
                word = words[np.uint32(place + PAIR * (place >= centre))]
                simd.add_to(inputs, word, input_rate, gradient)
