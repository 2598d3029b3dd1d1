"""What a triple's verdict stands on: a real axis, all of a concept, and named periods."""

import pytest

import semwarehouse as sw
from semwarehouse.panels import wording


@pytest.mark.parametrize("ends", [("colour", "color"), ("wireless", "radio")])
def test_ends_that_differ_only_in_their_dates_make_no_axis(words, ends):
    trend = words.trend("bank", *ends).row(0, named=True)
    assert (trend["verdict"], trend["tested_slope"], trend["since"]) == ("not tested", None, None)
    assert wording.verdict_sentence(trend).startswith("Not tested: the two ends are not told apart")
    positions = words.positions("bank", *ends)
    assert positions["tested_position"].count() == 0
    assert positions["note"].str.contains("not told apart").all()


def test_since_and_until_name_the_slices_that_were_tested(words):
    whole = words.trend("bank", "town", "law", since=1900, until=2100).row(0, named=True)
    assert (whole["since"], whole["until"]) == ("2001", "2006")
    part = words.trend("arrives", "town", "law", since=2002).row(0, named=True)
    assert (part["since"], part["until"]) == ("2005", "2006")
    assert "in the periods 2005 to 2006" in wording.slope_sentence(part)


@pytest.mark.parametrize(
    "ask",
    [
        lambda words, term: words.trend("bank", "river", term),
        lambda words, term: words.positions(term.split("|"), "river", "bank"),
        lambda words, term: words.neighbors(term),
        lambda words, term: words.usages(term),
        lambda words, term: words.concordance(term),
        lambda words, term: words.track("bank", "river", term),
        lambda words, term: words.track(coordinates=[("bank", "river", term)]),
    ],
)
def test_an_unknown_member_of_a_concept_is_an_error_that_names_it(words, ask):
    with pytest.raises(sw.SemwarehouseError, match=r'Unknown word "twon".*town'):
        ask(words, "money|twon|boom")


def test_a_concept_that_a_build_was_given_has_no_figures_without_one_of_its_words(words):
    (trend,) = words.sql("from coordinate_trends where to_word = 'money|monye'").to_dicts()
    assert (trend["verdict"], trend["slope"], trend["p_value"]) == ("not tested", None, None)
    assert 'the corpus does not have "monye"' in trend["note"]
    positions = words.sql("from coordinate_positions where to_word = 'money|monye'")
    assert positions["position"].count() == positions["tested_position"].count() == 0
    groups = words.sql("from split_comparisons where to_word = 'money|monye'")
    assert groups.select("verdict", "cosine_to_a").rows() == [("not tested", None)]


def test_ends_that_are_used_nearly_alike_give_no_scale(words):
    trend = words.trend("bank", "he", "she").row(0, named=True)
    assert (trend["verdict"], trend["tested_slope"]) == ("not tested", None)
    assert "the axis has no scale" in trend["note"]
