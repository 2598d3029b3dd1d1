"""Contexts with an effect of the speaker and one of the case, both of which go with the date."""

from dataclasses import replace

import numpy as np
import pytest

from semwarehouse_ingestion.stats import regressions, sign_flips
from semwarehouse_ingestion.stats.fold_sums import DocumentSums
from semwarehouse_ingestion.stats.folds import FOLDS, multiway_variance, shuffled
from semwarehouse_ingestion.stats.rows import padded_rows

WORDS, DOCUMENTS, SLICES, DIMENSIONS, UNITS = 400, 1200, 4, 24, 64
TIMES = np.arange(SLICES, dtype=float)


def crossed(seed, effect, slope=0.0):
    """The sums by speaker, by case and by their intersection."""
    rng = np.random.default_rng(seed)
    units = rng.integers(UNITS, size=(DOCUMENTS, 2))
    cell = shuffled(np.arange(DOCUMENTS) % SLICES, units, rng)
    contexts = rng.standard_normal((DOCUMENTS, WORDS, DIMENSIONS), np.float32)
    for unit in units.T:
        contexts += effect * rng.standard_normal((UNITS, WORDS, DIMENSIONS), np.float32)[unit]
    contexts[..., 0] += slope * cell[:, None]
    in_cells = rng.integers(FOLDS, size=(UNITS, UNITS))[*units.T]
    labels = np.c_[cell, 0 * cell, units % FOLDS, in_cells].repeat(WORDS, axis=0)
    word, sums = np.tile(np.arange(WORDS), DOCUMENTS), padded_rows(contexts.reshape(-1, DIMENSIONS))
    shape = WORDS, SLICES, DIMENSIONS
    return DocumentSums(shape, word, labels, np.ones(len(word)), sums).by_fold()


def trend_p_values(batch):
    line = np.tile(TIMES - TIMES.mean(), (WORDS, 1, 1))
    return sign_flips.over_time(batch, line, batch.most_folds_over(TIMES)).p_value


@pytest.mark.parametrize("effect", [0, 0.5])
def test_false_alarms_stay_under_one_in_twenty(effect):
    assert 0.005 < (trend_p_values(crossed(0, effect)) < 0.05).mean() < 0.06


def test_the_larger_p_value_of_two_clusterings_would_not_do():
    both = crossed(0, 0.5)
    by_speaker, by_case = (replace(both, clusterings=(runs,)) for runs in both.clusterings[:2])
    assert (np.maximum(trend_p_values(by_speaker), trend_p_values(by_case)) < 0.05).mean() > 0.3


def test_a_real_trend_is_not_taken_for_noise():
    assert np.median(trend_p_values(crossed(0, 0.5, slope=1))) < 1e-4


def test_a_slope_has_the_variance_that_its_errors_give():
    fit = regressions.time_slopes(crossed(0, 0.5), TIMES)
    assert 0.8 < np.square(fit.errors()).sum() / np.square(fit.estimate).sum() < 1.2


def test_multiway_variance_adds_the_effects_and_counts_the_rest_once():
    by_speaker, by_case, by_cell = np.array([[4.0, 4], [3, 0.5], [1, 1]])
    assert multiway_variance([by_speaker, by_case, by_cell]).tolist() == [6, 4]
    assert multiway_variance([by_case]) is by_case
