"""The inner loop of word2vec and of the Bernoulli model: logistic loss with negative samples."""

import numpy as np

from semwarehouse_ingestion.engine import simd
from semwarehouse_ingestion.engine.compiling import Kernel
from semwarehouse_ingestion.records import BLOCK, Vectors
from semwarehouse_ingestion.vectors.trainers.examples import (
    GROUP,
    MAX_EXAMPLES,
    Examples,
    Indices,
)

# gensim learns nothing from a score beyond 6, even from one that is wrong.
_WORD2VEC_LIMIT = np.float32(6)
_NO_LIMIT = np.float32(np.inf)
# A score that adds nothing to the loss or the gradient.
_IGNORED = np.float32(-simd.FLAT)
_ONE = np.float32(1)
_ONE_BLOCK = simd.row_shape(simd.aligned_zeros(BLOCK))
# How far ahead context rows are prefetched. It stays within the examples' LOOKAHEAD.
_WORDS_AHEAD = 12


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
        self._hiddens = simd.aligned_zeros(GROUP, dimensions)
        self._shape = simd.row_shape(self._hiddens[:, :dimensions])
        # Of a group's outputs: the true words, then each negative with each example.
        self._scores, self._slopes, self._steps = simd.aligned_zeros(3, GROUP * (1 + negatives))
        self._scores[:] = _IGNORED
        self._chances = simd.aligned_zeros(MAX_EXAMPLES // GROUP, len(self._scores))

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
        chances = self._chances[: len(examples.windows) // GROUP]
        # A score that has overflowed has no chance, which the caller reports.
        with np.errstate(divide="ignore"):
            logs = np.log(chances, out=chances)
        positive = float(logs[:, :GROUP].sum())
        return positive, float(logs.sum()) - positive

    def _step(
        self, examples: Examples, inputs: Vectors, outputs: Vectors, averages: bool, *rates: float
    ) -> None:
        buffers = self._hiddens, self._scores, self._slopes, self._steps, self._chances
        _learn(*examples, inputs, outputs, self._shape, *buffers, averages, *map(np.float32, rates))


@Kernel
def _learn(
    words: Indices,
    windows: Indices,
    targets: Indices,
    inputs: Vectors,
    outputs: Vectors,
    shape: simd.RowShape,
    hiddens: Vectors,
    scores: Vectors,
    slopes: Vectors,
    steps: Vectors,
    chances: Vectors,
    averages: bool,
    input_rate: np.float32,
    output_rate: np.float32,
) -> None:
    """A step of gradient ascent for each group of examples, from the rows as they were before.

    Scores are signed so that a high one is wrong. Steps are slopes times the output's rate. Unless
    it `averages`, it fills `chances` with the chance of the right answer for each score.
    """
    groups, width = len(windows) // GROUP, targets.shape[1]
    blocks = len(scores) // BLOCK
    limit = _WORD2VEC_LIMIT if averages else _NO_LIMIT
    for group in range(groups):
        for member in range(GROUP):
            example = np.uint32(member * groups + group)
            first, size, centre = windows[example, 0], windows[example, 1], windows[example, 2]
            ahead = words[np.uint32(centre + _WORDS_AHEAD)]
            simd.prefetch(inputs, ahead, shape)
            hidden = simd.zeros(shape)
            for place in range(first, first + size):
                word = words[np.uint32(place + (place >= centre))]
                hidden = simd.add(hidden, simd.load(inputs, word, shape))
            if averages and size:
                hidden = simd.scale(_ONE / np.float32(size), hidden)
            simd.store(hiddens, member, hidden)

        trues = targets[group, 0], targets[group, 1], targets[group, 2], targets[group, 3]
        simd.store_dots(scores, 0, -_ONE, hiddens, outputs, trues, shape)
        for slot in range(GROUP, width):
            word, start = targets[group, slot], np.uint32(GROUP * (slot - GROUP + 1))
            simd.prefetch(outputs, targets[group + 1, slot], shape)
            simd.store_dots(scores, start, _ONE, hiddens, outputs, (word, word, word, word), shape)
            for member in range(GROUP):
                # A word is not its own negative.
                if word == targets[group, member]:
                    scores[np.uint32(start + member)] = _IGNORED
        for member in range(GROUP):
            if windows[np.uint32(member * groups + group), 1] == 0:
                for place in range(member, len(scores), GROUP):
                    scores[place] = _IGNORED

        for block in range(blocks):
            score = simd.load(scores, block, _ONE_BLOCK)
            slope = simd.scale(-_ONE, simd.sigmoid(score, limit))
            simd.store(slopes, block, slope)
            simd.store(steps, block, simd.scale(output_rate, slope))
            if not averages:
                chance = simd.sigmoid(simd.scale(-_ONE, score), _NO_LIMIT)
                simd.store(chances, group * blocks + block, chance)

        for member in range(GROUP):
            simd.prefetch(outputs, targets[group + 1, member], shape)
            gradient = simd.scale(
                -slopes[member], simd.load(outputs, targets[group, member], shape)
            )
            for slot in range(GROUP, width):
                slope = slopes[np.uint32(GROUP * (slot - GROUP + 1) + member)]
                row = simd.load(outputs, targets[group, slot], shape)
                gradient = simd.add_scaled(gradient, slope, row)
            example = np.uint32(member * groups + group)
            first, size, centre = windows[example, 0], windows[example, 1], windows[example, 2]
            for place in range(first, first + size):
                word = words[np.uint32(place + (place >= centre))]
                simd.add_to(inputs, word, input_rate, gradient)

        for member in range(GROUP):
            word, hidden = targets[group, member], simd.load(hiddens, member, shape)
            simd.add_to(outputs, word, -steps[member], hidden)
        for slot in range(GROUP, width):
            word = targets[group, slot]
            row = simd.load(outputs, word, shape)
            for member in range(GROUP):
                step = steps[np.uint32(GROUP * (slot - GROUP + 1) + member)]
                row = simd.add_scaled(row, step, simd.load(hiddens, member, shape))
            simd.store(outputs, word, row)
