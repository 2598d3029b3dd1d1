import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.stats import gamma, spearmanr

from semwarehouse_ingestion.stats import contrasts, sign_flips
from semwarehouse_ingestion.stats.drift import PATTERNS, measure_drift
from semwarehouse_ingestion.stats.folds import FOLDS
from semwarehouse_ingestion.stats.regressions import cell_means
from semwarehouse_ingestion.stats.sign_flips import Shifts
from semwarehouse_ingestion.stats.sizes import Scales, true_lengths, window_stands_out
from tests.evidence.simulated import DIMENSIONS, draw_clusters, draw_sums, draw_table, joined


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def measured_drift(batch):
    times = np.arange(batch.cells, dtype=float)
    return measure_drift(batch, cell_means(batch, np.ones(DIMENSIONS, "f")), times)


def drift(batch):
    """The trend, with the p-value of any change."""
    measured = measured_drift(batch)
    return measured.shifts.only(slice(1))._replace(p_value=measured.p_value[:, None])


def steps(batch):
    return sign_flips.steps(batch, np.full(len(batch.weights), FOLDS))


def sizes_of(measured):
    words = len(measured.noise)
    return true_lengths(measured, np.ones(words), np.ones(words, bool))


def assert_calibrated(measured):
    assert 0.02 < np.mean(measured.p_value < 0.05) < 0.07
    assert np.mean(measured.p_value < 0.001) < 0.006
    assert np.nanmean(measured.squared_length) == pytest.approx(np.nanmean(measured.noise), rel=0.1)


@pytest.mark.parametrize("documents", [[30, 120, 480], [30, 30], [200, 1, 200, 200], [25] * 15])
def test_unchanging_words_are_flagged_about_one_time_in_twenty(rng, documents):
    assert_calibrated(drift(draw_sums(rng, documents, words=800)))


def test_steps_of_unchanging_words_are_calibrated(rng):
    assert_calibrated(steps(draw_sums(rng, [40, 160, 640] * 5, words=200)))


def test_groups_that_differ_only_in_their_years_do_not_differ(rng):
    trend = [0, 0.4, 0.8]
    first, second = (draw_table(rng, n, trend, 800) for n in ([400, 90, 20], [10, 30, 300]))
    assert_calibrated(sign_flips.gap(joined(first, second, axis=2)))


def test_the_size_of_a_gap_is_its_true_length(rng):
    measured = sign_flips.gap(draw_sums(rng, [90, 400, 300, 60], [0.5, 0.5, 0, 0]))
    assert np.mean(measured.squared_length - measured.noise) == pytest.approx(0.25, rel=0.1)
    assert measured.p_value.max() < 0.001


@pytest.mark.parametrize(("clusters", "skew"), [(5, 0), (10, 0), (30, 0), (30, 2)])
def test_few_or_unequal_clusters_are_calibrated_or_untested(rng, clusters, skew):
    table, other = (draw_clusters(rng, clusters, skew) for _ in range(2))
    batch, pair = table.batch(), joined(table, other, axis=2)
    for measured in (drift(batch), steps(batch), sign_flips.gap(pair)):
        p_values = measured.p_value[~np.isnan(measured.p_value)]
        assert (p_values < 0.05).sum() <= 0.07 * len(p_values) + 1


@pytest.mark.parametrize(
    ("truth", "timing"),
    [
        (np.linspace(0, 1, 12), ("gradual", 0, 11)),
        (np.arange(12) >= 10, ("step", 9, 10)),
        (np.arange(12) >= 1, ("step", 0, 1)),
        (np.arange(12) == 4, ("episode", 4, 4)),
        (abs(np.arange(12) - 6) <= 1, ("episode", 5, 7)),
    ],
)
def test_a_change_of_any_shape_has_its_full_size_and_its_time(rng, truth, timing):
    changed = draw_table(rng, [100] * 12, 0.5 * truth, 20)
    measured = measured_drift(joined(changed, draw_table(rng, [100] * 12, 0, 100), axis=0))
    assert {(PATTERNS[p], first, last) for p, first, last in measured.timing[:20]} == {timing}
    assert measured.p_value[:20].max() < 0.001
    scales = Scales(np.ones(120), 1.0, np.ones(120, bool))
    is_window = window_stands_out(
        measured.shifts, measured.timing[:, 0] == 0, 12, scales.is_reference
    )
    trend, window = (scales.scores(measured.shifts.only(slice(n, n + 1))) for n in range(2))
    scores = np.where(is_window[:, None], window, trend)
    assert scores[:20].mean() == pytest.approx(0.5, rel=0.1)
    assert scores[20:].max() < scores[:20].min() / 2


@pytest.mark.parametrize(("strays", "end"), [(2, 7), (22, 18)])
def test_stray_uses_do_not_stretch_a_trend(rng, strays, end):
    """A few are left out. Many are evidence together, and stand at their middle."""
    truth = 0.1 * np.arange(8 + strays)
    measured = measured_drift(draw_sums(rng, [200] * 8 + [1] * strays, truth, words=40))
    pattern, first, last = np.median(measured.timing, axis=0)
    assert (PATTERNS[int(pattern)], first, last) == ("gradual", 0, pytest.approx(end, abs=1))
    lengths = np.sqrt((measured.shifts.squared_length - measured.shifts.noise)[:, 0].mean())
    assert lengths == pytest.approx(truth[end], rel=0.15)


def test_a_distance_of_one_is_that_between_unrelated_words(rng):
    true = rng.normal(size=(1000, DIMENSIONS))
    noisy = (true + rng.normal(0, 0.5, true.shape)).astype("f")
    scales = Scales.of(noisy, np.full(1000, DIMENSIONS / 4), np.ones(1000, bool))
    apart = np.linalg.norm(true - true[::-1], axis=1) / scales.units
    assert scales.distances(apart[:, None]).mean() == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize("place", [2, 12, 13])
def test_a_real_step_outranks_the_noise_of_a_tiny_slice(rng, place):
    documents = [300] * 6 + [3] + [300] * 9
    stepping = draw_sums(rng, documents, 0.3 * (np.arange(16) >= place), words=10)
    both = Shifts.join([steps(stepping), steps(draw_sums(rng, documents))], axis=0)
    sizes = np.nan_to_num(sizes_of(both))
    assert (sizes[:10].argmax(axis=1) == place - 1).all()
    assert sizes[:10, place - 1].min() > sizes[10:].max()


def test_rare_words_are_neither_buried_nor_lifted(rng):
    truths = np.linspace(0, 0.8, 20)
    measured = [drift(draw_sums(rng, [n, n], [0, t], 25)) for n in (30, 3000) for t in truths]
    rare, frequent = sizes_of(Shifts.join(measured, axis=0).only(slice(1))).reshape(2, -1)
    assert rare.mean() == pytest.approx(frequent.mean(), rel=0.15)
    assert spearmanr(rare, truths.repeat(25)).statistic > 0.8


@pytest.mark.parametrize("place", [4, 11])
def test_a_few_uses_in_one_slice_are_no_episode(rng, place):
    is_odd = np.arange(12) == place
    for documents, found in ((3, 0), (40, 1)):
        batch = draw_sums(rng, np.where(is_odd, documents, 200), 3.0 * is_odd, words=40)
        pattern, first, last = measured_drift(batch).timing.T
        alone = (pattern > 0) & (last == place) & (first >= place - (pattern == 1))
        assert alone.mean() == pytest.approx(found, abs=0.1)


def test_words_that_boomed_are_not_drawn_toward_those_that_did_not(rng):
    usual = drift(draw_sums(rng, [300, 300], [0, 0.2], words=1000))
    boomed = drift(draw_sums(rng, [6, 600], [0, 0.8], words=40))
    shifts, ones = Shifts.join([boomed, usual], axis=0).only(slice(1)), np.ones(1040)
    sizes = true_lengths(shifts, ones, ones > 0, has_boomed=np.arange(1040) < 40)
    assert np.nanmedian(sizes[:40]) == pytest.approx(0.8, rel=0.15)


def test_a_lone_clear_change_keeps_most_of_its_size(rng):
    unchanging = drift(draw_sums(rng, [60, 60], words=2000))
    changed = drift(draw_sums(rng, [60, 60], [0, 0.8], words=1))
    sizes = sizes_of(Shifts.join([changed, unchanging], axis=0).only(slice(1)))[:, 0]
    assert sizes[0] > 0.8 * 0.8
    assert sizes[0] > 4 * sizes[1:].max()


def test_too_few_documents_give_no_p_value_and_one_slice_no_size(rng):
    table = draw_table(rng, [300, 300], [0, 1], words=2)
    table.weights[0, 1:, 0] = table.weights[1, :, 0] = 0
    measured = drift(table.batch())
    assert np.isnan(measured.p_value).all()
    assert np.isnan(sizes_of(measured)[:, 0]).tolist() == [False, True]


def test_the_same_text_in_both_slices_is_no_change(rng):
    measured = drift(joined(*[draw_table(rng, [100])] * 2, axis=2))
    assert measured.p_value.min() > 0.4
    assert np.nanmax(sizes_of(measured)) < 1e-4


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([0, 1, 2.5, 40, 10**6]), min_size=2, max_size=9))
def test_contrasts_sum_to_zero_and_skip_slices_without_the_word(amounts):
    weights = np.array([amounts]) / (np.array([amounts]) + 10)
    times = 1900 + np.arange(len(amounts)) ** 2.0
    shapes = contrasts.polynomials(weights, times, degree=2)
    for contrast, slices in ((shapes, [range(len(amounts))] * 2), contrasts.steps(weights)):
        np.testing.assert_allclose(contrast.sum(axis=2), 0, atol=1e-7)
        assert not contrast[weights[:, slices] == 0].any()
    assert shapes.any(axis=2).sum() == np.clip(np.count_nonzero(amounts) - 1, 0, 2)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.sampled_from([3, 20, 200]), min_size=2, max_size=5), st.integers(0, 9))
def test_the_noise_of_a_shift_is_that_of_flipping_each_folds_sign(documents, seed):
    rng = np.random.default_rng(seed)
    table = draw_table(rng, documents, rng.random(len(documents)), words=1)
    sums, weights = (part[0].astype(float) for part in table)
    assume((weights > 0).sum(axis=0).min() > 1)
    contrast = np.arange(len(documents)) - (len(documents) - 1) / 2
    each, pool = (c / weights.sum(axis=0) for c in (contrast, abs(contrast) / abs(contrast).sum()))
    residuals = sums - weights[..., None] * (pool @ sums.sum(axis=0))
    parts = each @ residuals / np.sqrt(1 - weights @ pool)[:, None]
    agreement = parts @ parts.T * (1 - np.eye(FOLDS))
    variance = 2 * np.square(agreement).sum()
    shape = 4 / max(8 * np.trace(agreement @ agreement @ agreement) / variance**1.5, 0.2) ** 2
    squared, noise = np.square(each @ sums.sum(axis=0)).sum(), np.square(parts).sum()
    p_value = gamma.sf(shape + (squared - noise) * np.sqrt(shape / variance), shape)

    found = sign_flips.over_time(table.batch(), contrast[None, None], np.array([FOLDS]))
    assert [f.item() for f in found[:3]] == pytest.approx([squared, noise, variance], rel=1e-4)
    assert np.isnan(found.p_value) or found.p_value.item() == pytest.approx(p_value, rel=1e-2)
