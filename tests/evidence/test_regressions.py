import numpy as np
import pytest

from semwarehouse_ingestion.stats.folds import FOLDS
from semwarehouse_ingestion.stats.regressions import cell_means, group_gaps, time_slopes
from tests.evidence.simulated import DIMENSIONS, SPREADS, draw_sums, draw_table, joined

TIMES = np.array([1990.5, 1991.5, 1995, 2010.5])


def kept_means(table, left_out=None):
    kept = np.arange(FOLDS) != left_out
    weights = table.weights[0, kept].sum(axis=0, dtype=float)
    return table.sums[0, kept].sum(axis=0, dtype=float) / weights[:, None], weights


def test_slopes_are_weighted_least_squares():
    table = draw_table(np.random.default_rng(0), [40, 90, 60, 300], words=1)
    batch = table.batch()
    roots = np.sqrt(batch.cell_weights[0])
    line, covariance = np.polyfit(TIMES, kept_means(table)[0], 1, w=roots, cov="unscaled")
    fitted = time_slopes(batch, TIMES)
    np.testing.assert_allclose(fitted.estimate[0], line[0], atol=1e-7)
    assert fitted.information[0] == pytest.approx(1 / covariance[0, 0, 0])
    assert fitted.leverage.sum() == pytest.approx(fitted.information[0])


@pytest.mark.parametrize(
    ("documents", "truth"), [([24, 40, 90, 300], [3, 0, 0, 0]), ([1.5] * 30, 0), ([40] * 2, 0)]
)
def test_a_slopes_errors_show_its_noise_and_not_a_sudden_change(documents, truth):
    batch = draw_sums(np.random.default_rng(5), documents, truth)
    fitted = time_slopes(batch, np.arange(len(documents), dtype=float))
    variance = np.square(fitted.errors()).sum(axis=1).mean(axis=0) / SPREADS**2
    assert variance[0] == pytest.approx(variance[1:].mean(), rel=0.3)
    assert variance[1:].mean() == pytest.approx((fitted.estimate / SPREADS)[:, 1:].var(), rel=0.2)


def test_the_variance_of_a_cells_mean_is_unbiased():
    batch = draw_sums(np.random.default_rng(6), [8, 300])
    expected = np.square(SPREADS).sum() / batch.weights.clip(1)
    found = cell_means(batch, np.ones(DIMENSIONS, "f")).variance
    assert found.mean(axis=0) == pytest.approx(expected.mean(axis=0), rel=0.06)


@pytest.mark.parametrize("left_out", [None, 7])
def test_gaps_are_regressions_with_an_intercept_for_each_slice(left_out):
    rng = np.random.default_rng(1)
    groups = [draw_table(rng, sizes, words=1) for sizes in ([30, 50, 99, 400], [200, 90, 40, 30])]
    kept = (kept_means(group, left_out) for group in groups)
    means, weights = map(np.concatenate, zip(*kept, strict=True))
    is_first = np.repeat([1, 0], 4)
    columns = np.c_[np.tile(np.eye(4), (2, 1)), is_first, is_first * np.tile(TIMES - 2000, 2)]
    roots = np.sqrt(weights)[:, None]
    for fitted, used in zip(group_gaps(joined(*groups, axis=2), TIMES), (5, 6), strict=True):
        found = fitted.estimate[0] - (fitted.errors()[0, left_out] if left_out else 0)
        expected = np.linalg.lstsq(columns[:, :used] * roots, means * roots)[0][-1]
        np.testing.assert_allclose(found, expected, atol=1e-7)


def test_a_booming_word_is_judged_on_its_early_slices_too():
    batch = draw_sums(np.random.default_rng(3), [12, 12, 400, 8000], [0.5, 0.5, 0, 0])
    slopes = time_slopes(batch, np.arange(4.0)).estimate[:, 0]
    # Every slice alike gives -0.2, and every document alike -0.06.
    assert -0.2 < slopes.mean() < -0.17


def test_one_long_document_has_the_weight_of_one_document():
    table = draw_table(np.random.default_rng(4), [0, 0, 3000], words=1)
    table.weights[0, 0, :2] = 1, 500
    short, long, many = table.batch().cell_weights[0]
    assert short < long < 2.1 * short < many / 5


def test_one_slice_or_groups_that_share_none_hold_no_information():
    rng = np.random.default_rng(2)
    early, late = draw_table(rng, [0, 70, 0, 0]), draw_table(rng, [0, 0, 50, 50])
    for fitted in (
        time_slopes(early.batch(), TIMES),
        *group_gaps(joined(early, late, axis=2), TIMES),
    ):
        assert not fitted.information.any()
        assert not fitted.estimate.any()
