import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import spearmanr

from semwarehouse_ingestion.evidence import contrasts, shifts
from semwarehouse_ingestion.evidence.cells import Cells
from semwarehouse_ingestion.evidence.movement import relative_movement
from semwarehouse_ingestion.evidence.shifts import Shifts
from semwarehouse_ingestion.evidence.sizes import LENGTH_FLOOR, shift_sizes
from tests.evidence.simulated import draw_cells


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def drift(cells):
    return shifts.drift(cells, np.arange(cells.weights.shape[2], dtype=float))


def sizes_of(measured):
    words = len(measured.noise)
    return shift_sizes(measured, np.full(words, 0.1), np.ones(words, bool))


def assert_calibrated(measured):
    assert 0.02 < np.mean(measured.p_value < 0.05) < 0.07
    assert np.mean(measured.p_value < 0.001) < 0.004
    assert np.nanmean(measured.squared_length) == pytest.approx(np.nanmean(measured.noise), rel=0.1)


@pytest.mark.parametrize("documents", [[30, 120, 480], [30, 30], [200, 1, 200, 200], [25] * 15])
def test_unchanging_words_are_flagged_about_one_time_in_twenty(rng, documents):
    assert_calibrated(drift(draw_cells(rng, documents, words=1500)))


def test_steps_of_unchanging_words_are_calibrated(rng):
    assert_calibrated(shifts.steps(draw_cells(rng, [40, 160, 640] * 5, words=200)))


def test_groups_that_differ_only_in_their_years_do_not_differ(rng):
    trend = [0, 0.4, 0.8]
    first, second = (draw_cells(rng, n, trend, 1500) for n in ([400, 90, 20], [10, 30, 300]))
    assert_calibrated(shifts.gap(first, second))


def test_the_size_of_a_gap_is_its_true_length(rng):
    measured = shifts.gap(draw_cells(rng, [90, 400], 0.5), draw_cells(rng, [300, 60]))
    assert np.mean(measured.squared_length - measured.noise) == pytest.approx(0.25, rel=0.1)
    assert measured.p_value.max() < 0.001


def test_a_rise_and_fall_is_a_bend_and_no_trend(rng):
    measured = drift(draw_cells(rng, [200] * 5, [0, 0.3, 0.6, 0.3, 0]))
    trend, bend = np.mean(measured.squared_length - measured.noise, axis=0)
    assert abs(trend) < 0.01 < 0.1 < bend
    assert measured.p_value.max() < 0.001


@pytest.mark.parametrize("place", [2, 12, 13])
def test_a_real_step_outranks_the_noise_of_a_tiny_slice(rng, place):
    documents = [300] * 6 + [3] + [300] * 9
    stepping = draw_cells(rng, documents, 0.3 * (np.arange(16) >= place), words=10)
    both = Shifts.join([shifts.steps(stepping), shifts.steps(draw_cells(rng, documents))], axis=0)
    sizes = np.nan_to_num(sizes_of(both))
    assert (sizes[:10].argmax(axis=1) == place - 1).all()
    assert sizes[:10, place - 1].min() > sizes[10:].max()


def test_rare_words_are_neither_buried_nor_lifted(rng):
    truths = np.linspace(0, 0.8, 20)
    measured = [drift(draw_cells(rng, [n, n], [0, t], 25)) for n in (30, 3000) for t in truths]
    rare, frequent = sizes_of(Shifts.join(measured, axis=0).only(slice(1))).reshape(2, -1)
    assert rare.mean() == pytest.approx(frequent.mean(), rel=0.15)
    assert spearmanr(rare, truths.repeat(25)).statistic > 0.8


def test_a_lone_clear_change_keeps_most_of_its_size(rng):
    unchanging = drift(draw_cells(rng, [60, 60], words=2000))
    changed = drift(draw_cells(rng, [60, 60], [0, 0.8], words=1))
    sizes = sizes_of(Shifts.join([changed, unchanging], axis=0).only(slice(1)))[:, 0]
    assert sizes[0] > 0.8 * 0.8 / np.sqrt(0.1 * (1 + LENGTH_FLOOR))
    assert sizes[0] > 4 * sizes[1:].max()


def test_too_few_documents_give_no_p_value_and_one_slice_no_size(rng):
    cells = draw_cells(rng, [300, 300], [0, 1], words=2)
    for part in cells:
        part[0, 1:, 0] = part[1, :, 0] = 0
    measured = drift(cells)
    assert np.isnan(measured.p_value).all()
    assert np.isnan(sizes_of(measured)[:, 0]).tolist() == [False, True]


def test_the_same_text_in_both_slices_is_no_change(rng):
    measured = drift(Cells(*(part.repeat(2, axis=2) for part in draw_cells(rng, [100]))))
    assert measured.p_value.min() > 0.4
    assert np.nanmax(sizes_of(measured)) < 1e-4


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([0, 1, 2.5, 40, 10**6]), min_size=2, max_size=9))
def test_contrasts_sum_to_zero_and_skip_slices_without_the_word(amounts):
    says = np.array([amounts]) / (np.array([amounts]) + 10)
    times = 1900 + np.arange(len(amounts)) ** 2.0
    shapes = contrasts.trend_and_bend(says, times)
    for weights in (shapes, contrasts.steps(says, range(1, len(amounts)))):
        np.testing.assert_allclose(weights.sum(axis=2), 0, atol=1e-7)
        assert not weights[..., says[0] == 0].any()
    assert shapes.any(axis=2).sum() == np.clip(np.count_nonzero(amounts) - 1, 0, 2)


def test_vector_movement_is_judged_against_words_as_rare(rng):
    counts = np.geomspace(5, 5000, 3000)[:, None].repeat(2, axis=1)
    vectors = rng.normal(size=(2, 3000, 80)) / counts.T[..., None] ** 0.3
    vectors[1, ::100] *= 2.5
    slices = [(np.arange(3000), part.astype(np.float32)) for part in vectors]
    ratios = relative_movement(counts, np.arange(2.0), slices, np.ones(3000, bool))
    assert ratios[::100].min() > 1.4
    assert np.median(ratios.reshape(3, -1), axis=1) == pytest.approx(1, abs=0.03)
