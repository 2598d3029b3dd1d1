import numpy as np
import pytest

from semwarehouse_ingestion.analyses.frequencies.plan import is_absent_at_first, slices_in_use
from tests.corpora import WORDS
from tests.frequencies.planted import FOOTER


def trend(words, word):
    return words.sql("from frequency_trends where word = ?", [word]).row(0, named=True)


def test_frequency_verdicts(words):
    verdicts = dict(words.sql("select word, verdict from frequency_trends").iter_rows())
    expected = {"rises": "rising", "falls": "falling", "arrives": "new", "leaves": "gone"}
    assert {word: verdicts[word] for word in expected} == expected
    unchanged = {word for word, verdict in verdicts.items() if verdict in ("steady", "unclear")}
    assert {"bursts", "bank"} <= unchanged
    assert len(set(WORDS[3:6].ravel()) - unchanged) <= 2


def test_an_author_a_venue_and_a_footer_make_no_trend(words):
    moving = words.sql("from frequency_trends where verdict not in ('steady', 'unclear')")["word"]
    assert not {"habit", "jargon", *FOOTER.split()} & set(moving)
    assert words.sql("from collocate_changes where word = 'tool' or word like 'foot%'").is_empty()
    tested = words.sql("from staging.collocate_tests where word = 'tool' and p_value > 0")
    assert {"kit", "quirk"} <= set(tested["collocate"])


def test_a_slight_or_passing_change_is_detected_but_is_no_trend(words):
    found = words.sql(
        "select word, verdict, shape from frequency_trends where word in ('creeps', 'peaks')"
    )
    assert sorted(found.rows()) == [
        ("creeps", "steady", "rose"),
        ("peaks", "unclear", "rose and fell"),
    ]


def test_growth_agrees_with_word_counts(words):
    rates = words.sql("select per_million from word_counts where word = 'rises' order by time")
    trend = words.sql("from frequency_trends where word = 'rises'").row(0, named=True)
    first, *_, last = rates["per_million"]
    assert (trend["first_per_million"], trend["growth"]) == pytest.approx(
        (first, last / first - 1), rel=0.1
    )
    assert (trend["first_slice"], trend["last_slice"]) == ("2001", "2006")


def test_steady_needs_a_change_ruled_out(words):
    constant, scarce = trend(words, "constant"), trend(words, "scarce")
    assert (constant["verdict"], scarce["verdict"]) == ("steady", "unclear")
    assert -0.2 < constant["growth_low"] < constant["growth"] < constant["growth_high"] < 0.25
    assert scarce["growth_low"] < -0.2


def test_a_new_word_is_dated_by_its_take_up(words):
    spreads = trend(words, "spreads")
    assert [spreads[c] for c in ("verdict", "first_slice", "taken_up")] == ["new", "2002", "2005"]
    assert trend(words, "leaves")["used_until"] == "2002"
    assert trend(words, "survives")["verdict"] == "rising"


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ([1, 0, 0, 9, 20, 20], (3, 5)),
        ([20, 20, 0, 0, 1, 0], (0, 1)),
        ([0, 20, 0, 20, 0, 0], (1, 3)),
        ([0, 0, 0, 0, 0, 20], (5, 5)),
    ],
)
def test_slices_in_use(counts, expected):
    first, last = slices_in_use(np.array([counts]), np.full(6, 1000.0), [0.02])
    assert (first[0], last[0]) == expected


def test_a_word_that_grows_slowly_from_little_was_not_absent():
    rates = np.array([[0, 0, 0, 50, 100, 100], [1, 3, 8, 20, 50, 100]]) / 1000
    absent = is_absent_at_first(rates, np.full(6, 1e5), rates[:, -1], np.full(2, 5000))
    assert absent.tolist() == [True, False]
