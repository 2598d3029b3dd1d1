"""The steps that training takes, against finite differences of the objective written out here."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import log_expit

from semwarehouse_ingestion.engine.simd import aligned_zeros
from semwarehouse_ingestion.vectors.trainers.examples import LOOKAHEAD, Examples
from semwarehouse_ingestion.vectors.trainers.learning import Learner
from semwarehouse_ingestion.vectors.trainers.prior import ROUNDS, LazyPrior, log_prior, settle

# The pair 2, 3 shares the context 1, 1. The pair 4, 5 has none in common. Word 6 ends its document,
# so its other side is padding, as the fourth pair is. No output row is updated twice.
EXAMPLE = Examples(
    words=np.array([0, 1, 2, 3, 1, 4, 5, 6] + [0] * LOOKAHEAD, np.uint32),
    shared=np.array([[1, 2, 2], [5, 0, 5], [6, 1, 7], [0, 0, 0]], np.uint32),
    own=np.array(
        [[[4, 3, 0], [3, 2, 0]], [[1, 5, 0], [2, 4, 6]], [[1, 0, 0], [0] * 3], [[0] * 3] * 2],
        np.uint32,
    ),
    outputs=np.array(
        [[[2, 4, 6, 0, 7, 8, 9, 1], [3, 5, 6, 0, 10, 11, 12, 13]], [[0] * 8] * 2], np.uint32
    ),
)
FIRST, SECOND = [7, 8, 9, 1], [10, 11, 12, 13]
PREDICTIONS = [
    ([0, 1, 1, 3], 2, FIRST), ([1, 1, 2], 3, SECOND), ([5], 4, FIRST), ([4, 6], 5, SECOND),
    ([5], 6, FIRST),
]  # fmt: skip


def likelihood(alpha, rho, predictions=PREDICTIONS):
    positive = negative = 0
    for context, word, negatives in predictions:
        scores = rho @ alpha[context].sum(axis=0)
        positive += log_expit(scores[word])
        negative += log_expit(-scores[negatives]).sum()
    return positive, negative


def prior(walks, ties):
    steps = (np.diff(walks, axis=0) ** 2).sum(axis=(1, 2))
    return -((walks[0] ** 2).sum() + ties @ steps) / 2


def numerical_gradient(function, point):
    gradient = np.zeros(point.shape)
    for index in np.ndindex(point.shape):
        nudge = np.zeros(point.shape)
        nudge[index] = 1e-5
        gradient[index] = (function(point + nudge) - function(point - nudge)) / 2e-5
    return gradient


def parameters(dimensions):
    matrices = aligned_zeros(2, 14, dimensions)
    values = np.random.default_rng(dimensions).normal(size=(2, 14, dimensions))
    matrices[..., :dimensions] = values * dimensions**-0.25 / 1.5
    return matrices, matrices.astype(np.float64)


@pytest.mark.parametrize("dimensions", [5, 32, 100])
def test_bernoulli_step_is_the_gradient_of_the_likelihood(dimensions):
    (alpha, rho), (old_alpha, old_rho) = parameters(dimensions)
    reported = Learner(dimensions, 4).bernoulli(EXAMPLE, alpha, rho, 0.1, 0.2)
    assert reported == pytest.approx(likelihood(old_alpha, old_rho), rel=1e-5)
    by_alpha = numerical_gradient(lambda x: sum(likelihood(x, old_rho)), old_alpha)
    assert (alpha - old_alpha) / 0.1 == pytest.approx(by_alpha, abs=1e-4)
    by_rho = numerical_gradient(lambda x: sum(likelihood(old_alpha, x)), old_rho)
    assert (rho - old_rho) / 0.2 == pytest.approx(by_rho, abs=1e-4)
    assert not alpha[:, dimensions:].any() and not rho[:, dimensions:].any()


def test_a_word_is_not_its_own_negative():
    (alpha, rho), (old_alpha, old_rho) = parameters(5)
    outputs = EXAMPLE.outputs.copy()
    outputs[0, 1, -1] = 3
    predictions = [
        (context, word, [n for n in outputs[0, word % 2, 4:] if n != word])
        for context, word, _ in PREDICTIONS
    ]
    reported = Learner(5, 4).bernoulli(EXAMPLE._replace(outputs=outputs), alpha, rho, 0, 0)
    assert reported == pytest.approx(likelihood(old_alpha, old_rho, predictions), rel=1e-5)


def test_word2vec_step_gives_each_context_word_the_gradient_of_their_mean():
    (inputs, outputs), (old_inputs, old_outputs) = parameters(20)
    Learner(20, 4).word2vec(EXAMPLE, inputs, outputs, 0.1)
    by_inputs = by_outputs = 0
    for prediction in PREDICTIONS:
        size = len(prediction[0])

        def objective(inputs, outputs, prediction=prediction, size=size):
            return sum(likelihood(inputs / size, outputs, [prediction]))

        by_inputs += size * numerical_gradient(partial(objective, outputs=old_outputs), old_inputs)
        by_outputs += numerical_gradient(partial(objective, old_inputs), old_outputs)
    assert (inputs - old_inputs) / 0.1 == pytest.approx(by_inputs, abs=1e-4)
    assert (outputs - old_outputs) / 0.1 == pytest.approx(by_outputs, abs=1e-4)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.floats(0.01, 1000), max_size=5), st.floats(0.001, 2))
def test_prior_step_is_the_gradient_at_its_end(ties, step):
    ties = np.array(ties)
    before = np.random.default_rng(0).normal(size=(len(ties) + 1, 2, 3))
    after = before.copy()
    settle(after, slice(2), ties, step)
    gradient = numerical_gradient(lambda walks: prior(walks, ties), after)
    assert (after - before) / step == pytest.approx(gradient, abs=1e-5)
    assert log_prior(after, ties) == pytest.approx(prior(after, ties))


def test_the_largest_lambda_gives_the_mean_in_float32():
    walks = np.random.default_rng(0).normal(size=(46, 2, 3)).astype(np.float32)
    mean = walks.sum(axis=0) / 46.1
    settle(walks, slice(2), np.full(45, 1e9), 0.1)
    assert np.abs(walks - mean).max() < 1e-5


def test_rare_words_wait_for_the_prior_and_are_paid_in_full():
    walks = np.ones((1, 1024, 2), np.float32)
    lazy = LazyPrior(walks, np.zeros(0), np.repeat([1e6, 1.0], 512))
    for _ in range(ROUNDS - 1):
        lazy.end_round(0.01 / ROUNDS)
    assert (walks[0, :512] < 1).all() and (walks[0, 512:] == 1).all()
    lazy.end_round(0.01 / ROUNDS)
    assert walks == pytest.approx(np.exp(-0.01), abs=1e-4)


def test_lazy_steps_reach_the_exact_optimum():
    # With a Gaussian likelihood around `seen`, the optimum solves a linear system.
    ties, weight, step = np.array([4.0, 0.5, 4.0]), 2.0, 0.01
    seen = np.random.default_rng(0).normal(size=(4, 1, 3))
    differences = np.diff(np.eye(4), axis=0)
    precision = differences.T @ np.diag(ties) @ differences + np.diag([1.0, 0, 0, 0])
    optimum = np.linalg.solve(precision + weight * np.eye(4), weight * seen[:, 0])
    walks = np.zeros((4, 1, 3), np.float32)
    lazy = LazyPrior(walks, ties, np.array([2.0 * ROUNDS * 4]))
    for _ in range(800):
        walks += step * weight * (seen - walks)
        lazy.end_round(step)
    assert walks[:, 0] == pytest.approx(optimum, abs=1e-4)
