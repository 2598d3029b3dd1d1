"""The inner loop of word2vec and of the Bernoulli model: logistic loss with negative samples."""

import numpy as np

from semwarehouse_ingestion.compiling import Kernel
from semwarehouse_ingestion.records import Vectors
from semwarehouse_ingestion.trainers import simd
from semwarehouse_ingestion.trainers.examples import Examples, Indices

# The sigmoid is tabulated over scores from -_RANGE to _RANGE; beyond them it is flat.
_RANGE = 16
_CELLS_PER_UNIT = 128
_CELLS = 2 * _RANGE * _CELLS_PER_UNIT
_SCORES = (np.arange(_CELLS) + 0.5) / _CELLS_PER_UNIT - _RANGE
# Row 0 is the slope of the true word's log-likelihood at each score, and row 1 a negative's.
_SLOPES = np.array([1 / (1 + np.exp(_SCORES)), -1 / (1 + np.exp(-_SCORES))], np.float32)
# gensim learns nothing from a score beyond 6, even from one that is wrong.
_WORD2VEC_SLOPES = np.where(np.abs(_SCORES) < 6, _SLOPES, np.float32(0))

# How far ahead rows are prefetched. Both stay within the examples' LOOKAHEAD.
_OUTPUTS_AHEAD = 20
_WORDS_AHEAD = 4


def random_rows(words: int, dimensions: int, seed: int) -> Vectors:
    """Starting vectors, uniform within 1 / dimensions of zero. The padding is zero and stays so."""
    rows = simd.aligned_zeros(words, dimensions)
    values = rows[:, :dimensions]
    values[:] = np.random.default_rng(seed % 2**64).random(values.shape, np.float32)
    values -= 0.5
    values *= 2 / dimensions
    return rows


def learn_word2vec(examples: Examples, inputs: Vectors, outputs: Vectors, rate: float) -> None:
    """Steps as gensim takes them: the context is a mean, and each word gets its whole gradient."""
    step, shape = np.float32(rate), simd.row_shape(inputs)
    _learn(*examples, inputs, outputs, shape, _WORD2VEC_SLOPES, True, step, step)


def learn_bernoulli(
    examples: Examples, alpha: Vectors, rho: Vectors, alpha_rate: float, rho_rate: float
) -> tuple[float, float]:
    """Steps along the exact gradient of L_pos + L_neg; the context is a sum.

    Returns those two, each example counted before its own step. At rate zero it only measures.
    """
    rates = np.float32(alpha_rate), np.float32(rho_rate)
    scores = _learn(*examples, alpha, rho, simd.row_shape(alpha), _SLOPES, False, *rates)
    np.negative(scores[:, 0], out=scores[:, 0])
    losses = np.maximum(scores, 0) + np.log1p(np.exp(-np.abs(scores)))
    positive = float(losses[:, 0].sum())
    return -positive, positive - float(losses.sum())


@Kernel
def _learn(
    words: Indices,
    windows: Indices,
    targets: Indices,
    width: int,
    inputs: Vectors,
    outputs: Vectors,
    shape: simd.RowShape,
    slopes: Vectors,
    averages: bool,
    input_rate: np.float32,
    output_rate: np.float32,
) -> Vectors:
    """One step of gradient ascent for each example. Returns every output's score."""
    scores = np.empty((len(windows), width), np.float32)
    last_word = np.uint32(len(inputs) - 1)
    for example in range(len(windows)):
        first, size, gap = windows[example, 0], windows[example, 1], windows[example, 2]
        ahead = words[np.uint32(first + size + _WORDS_AHEAD)]
        simd.prefetch(inputs, min(ahead, last_word), shape)

        hidden = simd.zeros(shape)
        for place in range(first, first + size):
            word = words[np.uint32(place + (place >= gap))]
            hidden = simd.add(hidden, simd.load(inputs, word, shape))
        if averages:
            hidden = simd.scale(np.float32(1) / np.float32(size), hidden)

        gradient = simd.zeros(shape)
        start = example * width
        true_word = targets[np.uint32(start)]
        for slot in range(width):
            simd.prefetch(outputs, targets[np.uint32(start + slot + _OUTPUTS_AHEAD)], shape)
            word = targets[np.uint32(start + slot)]
            is_negative = slot > 0
            if is_negative and word == true_word:
                # A word is not its own negative; this score adds nothing to the loss.
                scores[example, slot] = -np.inf
                continue
            row = simd.load(outputs, word, shape)
            score = scores[example, slot] = simd.dot(hidden, row)
            cell = score * np.float32(_CELLS_PER_UNIT) + np.float32(_CELLS / 2)
            slope = slopes[np.uint32(is_negative), np.uint32(simd.clamp(cell, 0, _CELLS - 1))]
            gradient = simd.add_scaled(gradient, slope, row)
            simd.store(outputs, word, simd.add_scaled(row, slope * output_rate, hidden))

        for place in range(first, first + size):
            word = words[np.uint32(place + (place >= gap))]
            row = simd.load(inputs, word, shape)
            simd.store(inputs, word, simd.add_scaled(row, input_rate, gradient))
    return scores
