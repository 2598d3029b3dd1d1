import numpy as np
import pytest

from semwarehouse_ingestion.stats import sign_flips
from semwarehouse_ingestion.stats.controls import adjust_for_strata
from semwarehouse_ingestion.stats.drift import measure_drift
from semwarehouse_ingestion.stats.regressions import cell_means, time_slopes
from tests.evidence.simulated import DIMENSIONS, draw_table

TIMES = np.arange(4.0)
WAXING = np.array([[160, 10], [100, 40], [40, 100], [10, 160]])
APART = np.array([[80, 0], [80, 0], [0, 80], [0, 80]])


def adjusted(documents, slope=0.0, words=500, regressors=TIMES[:, None] - 1.5):
    """`documents` is [cell, stratum], and the strata lie far apart."""
    rng = np.random.default_rng(0)
    truth = slope * TIMES[:, None] + np.linspace(0, 1, documents.shape[1])
    drawn, strata = draw_table(rng, documents.ravel(), truth.ravel(), words), documents.shape[1]
    return adjust_for_strata(drawn.documents(strata), strata, regressors)


def drift(batch):
    return measure_drift(batch, cell_means(batch, np.ones(DIMENSIONS, "f")), TIMES)


@pytest.mark.parametrize("documents", [WAXING, np.tile(WAXING, 20) / 140], ids=["two", "many"])
def test_a_changing_mix_of_strata_is_no_change(documents):
    batch = adjusted(documents)
    assert 0.015 < np.mean(drift(batch).p_value < 0.05) < 0.075
    fitted = time_slopes(batch, TIMES)
    assert np.square(fitted.errors()).sum(axis=1).mean() == pytest.approx(
        np.square(fitted.estimate).mean(), rel=0.15
    )


@pytest.mark.parametrize("documents", [WAXING, APART])
def test_a_trend_within_strata_keeps_its_slope(documents):
    slopes = time_slopes(adjusted(documents, slope=-0.1), TIMES).estimate[:, 0]
    assert slopes.mean() == pytest.approx(-0.1, abs=0.005)


def test_strata_that_are_the_slices_leave_nothing_to_test():
    batch = adjusted(80 * np.eye(4), words=5)
    assert not batch.most_folds_over(TIMES).any()
    assert np.isnan(drift(batch).p_value).all()


def test_groups_are_compared_within_the_strata_that_they_share():
    groups = np.kron(np.eye(2), np.vander([-1, 1], 2))

    def p_values(documents):
        return sign_flips.gap(adjusted(documents, regressors=groups)).p_value

    assert 0.015 < np.mean(p_values(WAXING) < 0.05) < 0.075
    assert np.isnan(p_values(APART)).all()
