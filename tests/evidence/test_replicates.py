import numpy as np
import pytest

from semwarehouse_ingestion.evidence.cells import FOLDS
from semwarehouse_ingestion.evidence.replicates import group_gaps, time_slopes
from tests.evidence.simulated import draw_cells

TIMES = np.array([1990.5, 1991.5, 1995, 2010.5])


def kept_means(cells, replicate):
    kept = np.arange(FOLDS) != replicate - 1
    weights = cells.weights[0, kept].sum(axis=0, dtype=float)
    return cells.sums[0, kept].sum(axis=0, dtype=float) / weights[:, None], weights


@pytest.mark.parametrize("replicate", [0, 1, FOLDS])
def test_slopes_are_weighted_least_squares_without_one_fold(replicate):
    cells = draw_cells(np.random.default_rng(0), [40, 90, 60, 300], words=1)
    means, weights = kept_means(cells, replicate)
    weights *= cells.says()[0] / cells.weights[0].sum(axis=0)
    line, covariance = np.polyfit(TIMES, means, 1, w=np.sqrt(weights), cov="unscaled")
    fitted = time_slopes(cells, TIMES)
    np.testing.assert_allclose(fitted.estimates[0, replicate], line[0], atol=1e-8)
    assert fitted.information[0, replicate] == pytest.approx(1 / covariance[0, 0, 0])


@pytest.mark.parametrize("replicate", [0, 7])
def test_gaps_are_regressions_with_an_intercept_for_each_slice(replicate):
    rng = np.random.default_rng(1)
    groups = [draw_cells(rng, sizes, words=1) for sizes in ([30, 50, 99, 400], [200, 90, 40, 30])]
    means, weights = map(
        np.concatenate, zip(*(kept_means(g, replicate) for g in groups), strict=True)
    )
    is_first = np.repeat([1, 0], 4)
    columns = np.c_[np.tile(np.eye(4), (2, 1)), is_first, is_first * np.tile(TIMES - 2000, 2)]
    roots = np.sqrt(weights)[:, None]
    for found, used in zip(group_gaps(*groups, TIMES), (5, 6), strict=True):
        expected = np.linalg.lstsq(columns[:, :used] * roots, means * roots)[0][-1]
        np.testing.assert_allclose(found.estimates[0, replicate], expected, atol=1e-8)


def test_a_booming_word_is_judged_on_its_early_slices_too():
    cells = draw_cells(np.random.default_rng(3), [12, 12, 400, 8000], [0.5, 0.5, 0, 0])
    slopes = time_slopes(cells, np.arange(4.0)).estimates[:, 0, 0]
    # Every slice alike gives -0.2, and every document alike -0.06.
    assert -0.2 < slopes.mean() < -0.17


def test_one_long_document_has_the_say_of_one_document():
    cells = draw_cells(np.random.default_rng(4), [0, 0, 3000], words=1)
    cells.weights[0, 0, :2] = 1, 500
    short, long, many = cells.says()[0]
    assert short < long < 2.1 * short < many / 5


def test_one_slice_or_groups_that_share_none_hold_no_information():
    rng = np.random.default_rng(2)
    early, late = draw_cells(rng, [0, 70, 0, 0]), draw_cells(rng, [0, 0, 50, 50])
    for fitted in (time_slopes(early, TIMES), *group_gaps(early, late, TIMES)):
        assert not fitted.information.any()
        assert not fitted.estimates.any()
